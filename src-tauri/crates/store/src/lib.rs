//! Everything that Factotum keeps, in one SQLite file. No other crate knows SQL.

mod activity;
mod chats;
mod database;
mod evaluation;
pub mod files;
mod forget;
mod grants;
mod ids;
mod index;
mod journal;
mod memories;
mod migrate;
mod notes;
mod registry;
mod routines;
mod settings;
mod sql;
mod statistics;
mod tasks;
mod trials;
mod usage;
mod workflows;

pub use activity::{Activity, ActivityFilter, Attempt, Decision};
pub use chats::{
    ChatNote, Compaction, Lease, MESSAGE_BLOCKED, Stored,
    attachments::image_type,
    model::{
        Attached, Attachment, Call, Chat, FileLink, ModelChoice, Outcome, Progress, Step, Turn,
        TurnState,
    },
    passages::Passage,
};
pub use database::{Store, Topic};
pub use evaluation::{CandidateReason, CaseCandidate};
pub use forget::*;
pub use grants::{Grant, Grants};
pub use ids::{
    ActivityId, BatchId, CaseId, ChatId, EvaluationId, MemoryId, MessageId, ReportId, RoutineId,
    SetAsideId, TaskId, TrialId, TurnId,
};
pub use index::*;
pub use journal::model::{Action, Actor, Author, Change, Receipt, RecordKind, Reversal, Written};
pub use memories::*;
pub use notes::{FoundNote, Note, SkippedNote};
pub use routines::{Begun, Routine, RoutineDraft, RoutineRun, Timing};
pub use settings::Setting;
pub use statistics::{Figures, Statistic, Statistics, TrialFigures};
pub use tasks::{
    alarms::Alarm,
    model::{
        Clearable, Days, Overview, Place, Project, ProjectEdit, ProjectRow, Sort, TagRow, Task,
        TaskEdit, TaskFields, TaskFilter, TaskGroup, TaskLink, TaskPage, TaskQuery, TaskRow, View,
    },
    report_model::{Moment, Period, ProjectCount, Report, SavedReport, Timeline},
    transfer::{ImportOutcome, ImportRequest},
};
pub use trials::{Dealt, SetAside, SetAsideReason, Share, SkillVersion, Trial};
pub use usage::{Metered, UsageOf, UsageRow};
pub use workflows::{RunId, RunState, StepKind, StepState, WorkflowRun, WorkflowStep};
