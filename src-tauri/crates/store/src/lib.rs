//! Everything that Factotum keeps, in one SQLite file. No other crate knows SQL.

mod activity;
mod backups;
mod chats;
mod clock;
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
mod moved;
mod notes;
mod registry;
mod routines;
mod settings;
mod slices;
mod sql;
mod statistics;
mod tasks;
mod trials;
mod trusted_time;
mod upkeep;
mod usage;
mod wipe;
mod workflows;

pub use activity::{Activity, ActivityFilter, Attempt, Decision};
pub use backups::{
    Backup, BackupKind, BackupPreview, Backups, Difference, Exported, Incoming, Recovery, Restored,
    Sample,
};
pub use chats::{
    ChatNote, Compaction, Lease, MESSAGE_BLOCKED, Stored,
    attachments::image_type,
    model::{
        Attached, Attachment, Call, Chat, FileLink, ModelChoice, Outcome, Progress, Step, Turn,
        TurnState,
    },
    outside::OutsideAction,
    passages::Passage,
    workspace::ChatFiles,
};
pub use database::{Store, Topic};
pub use evaluation::{CandidateReason, CaseCandidate};
pub use forget::{Cleaning, Erasure, ForgetReceipt, Leftover, Mention, Ticked, Trace};
pub use grants::{Grant, Grants};
pub use ids::{
    ActivityId, BatchId, CaseId, ChatId, EvaluationId, MemoryId, MessageId, ReportId, RoutineId,
    SetAsideId, TaskId, TrialId, TurnId,
};
pub use index::{Collection, Document, Hit};
pub use journal::{
    aftermath::Footprint,
    model::{Action, Actor, Author, Change, Receipt, RecordKind, Reversal, Written},
};
pub use memories::{
    Consent, Evidence, MEMORY_TOOLS, Memory, MemorySettings, MemorySource, MemoryState, Proposal,
    Replaced, TurnMemories,
};
pub use notes::{FoundNote, Note, NoteWords, SkippedNote};
pub use routines::{Begun, Rerun, Routine, RoutineDraft, RoutineRun, Timing};
pub use settings::{Parsed, Setting};
pub use statistics::{Figures, Statistic, Statistics, TrialFigures};
pub use tasks::{
    alarms::Alarm,
    import::model::{ImportOutcome, ImportRequest, Twin, TwinChoice},
    model::{
        Clearable, Days, MoveTarget, Overview, Place, Project, ProjectEdit, ProjectRow, Sort,
        TagRow, Task, TaskEdit, TaskFields, TaskFilter, TaskGroup, TaskLink, TaskPage, TaskQuery,
        TaskRow, View,
    },
    report_model::{Moment, Period, ProjectCount, Report, SavedReport, Timeline},
};
pub use trials::{Dealt, SetAside, SetAsideReason, Share, SkillVersion, Trial};
pub use upkeep::Tidying;
pub use usage::{Metered, UsageOf, UsageRow};
pub use workflows::{RunId, RunState, StepKind, StepState, StepWrites, WorkflowRun, WorkflowStep};
