//! Everything that Factotum keeps, in one SQLite file. No other crate knows SQL.
//!
//! [`Store`] has an accessor for each kind of record, as in `store.tasks().add(..)`. Its methods are in
//! the module of that name.

mod activity;
mod agenda;
mod backups;
mod calendars;
mod chat_state;
mod chats;
mod clock;
mod connection;
mod database;
mod day;
mod drafts;
mod evaluation;
pub mod files;
mod folders;
mod forget;
mod holidays;
mod ids;
mod index;
mod journal;
mod lock;
mod memories;
mod migrate;
mod moved;
mod notes;
mod open;
mod projects;
mod records;
mod registry;
mod reports;
mod requests;
mod restoring;
mod routines;
mod saved_filters;
mod settings;
mod sql;
mod sync_account;
mod syncing;
mod tasks;
mod tidying;
mod trials;
mod turns;
mod upkeep;
mod usage;
mod wipe;
mod workflow_runs;
mod workspaces;
mod zipped;

pub use activity::{
    Activity, ActivityFilter, Attempt, Decision,
    statistics::{Figures, Statistic, Statistics, TrialFigures},
};
pub use agenda::model::{
    Agenda, AgendaEntry, DayPlan, Misfit, PlannedBlock, TaskRole, TaskTime, Unplanned,
};
pub use backups::{Backup, BackupKind, Backups, Cleaning, archive::Exported};
pub use calendars::model::{
    Calendar, CalendarEdit, CalendarEvent, CalendarKind, CalendarOrigin, Following, SourceVersion,
};
pub use chat_state::{ChatState, Compaction};
pub use chats::{Chat, ModelChoice, finding::Passage};
pub use database::{Store, Topic};
pub use day::{Clock, DaySettings, Hours, WeekStart};
pub use evaluation::cases::{CandidateReason, CaseCandidate};
pub use folders::{Grant, Grants};
pub use forget::{
    erasure::{Erasure, Ticked},
    leftovers::Leftover,
    receipt::{ForgetReceipt, Mention, Trace},
};
pub use holidays::{DayMarks, HolidaySettings, HolidayYear};
pub use ids::{
    ActivityId, BatchId, CalendarId, CaseId, ChatId, ConflictId, EvaluationId, FilterId, MemoryId,
    MessageId, ReportId, RoutineId, SetAsideId, SyncListId, TaskId, TrialId, TurnId,
};
pub use index::{Collection, Document};
pub use journal::{
    aftermath::Footprint,
    clients::ClientReceipt,
    model::{
        Action, Actor, Author, Change, FieldChange, FieldValue, Receipt, RecordKind, Reversal,
        Written,
    },
};
pub use memories::{
    MEMORY_TOOLS,
    consent::Consent,
    model::{
        Evidence, Memory, MemorySettings, MemorySource, MemoryState, Proposal, Replaced,
        TurnMemories,
    },
};
pub use notes::{FoundNote, Note, NoteWords, SkippedNote};
pub use projects::ProjectEdit;
pub use records::{
    block::{Stretch, USUAL_MINUTES, describe_length},
    conflict_rows::{Clash, ConflictSubject, Side},
    criteria::{Criteria, DueIn},
    filter_rows::SavedFilter,
    project_rows::{Project, ProjectColour, ProjectRow},
    report::{Days, Moment, Period, ProjectCount, Report, SavedReport, Timeline},
    sync_fields::{Marks, SyncField},
    task::{Fixed, Task, TaskLink},
};
pub use restoring::{
    Restored,
    bare_keys::BareKeyAddresses,
    incoming::Incoming,
    preview::{BackupPreview, Difference, Sample},
    recovery::Recovery,
};
pub use routines::{
    Routine, RoutineDraft,
    runs::{Begun, Rerun, RoutineRun},
    schedule::Timing,
};
pub use search::Hit;
pub use settings::{Parsed, Setting};
pub use sync_account::{AccountState, LastSync, SyncAccount, SyncProblem, SyncQuestion};
pub use syncing::{
    SyncLock,
    arriving::{Arrival, Arrived, SyncReceipt},
    conflicts::{ConflictValue, SyncConflict},
    links::{FirstSend, SyncBase, SyncIntent, SyncLink, SyncWrite},
    lists::SyncList,
};
pub use tasks::{
    export::ExportOutcome,
    import::model::{ImportOutcome, ImportRequest, Twin, TwinChoice, UnknownTable},
    model::{
        Clearable, MoveTarget, Overview, Place, Sort, TagRow, TaskEdit, TaskFields, TaskFilter,
        TaskGroup, TaskPage, TaskQuery, TaskRow, View,
    },
    occurrences::{Occurrences, Occurring},
    postponing::shifted,
    reminders::Alarm,
    work::MAX_MINUTES,
};
pub use tidying::Tidying;
pub use trials::{Dealt, SetAside, SetAsideReason, Share, SkillVersion, Trial};
pub use turns::{
    attachments::image_type,
    history::Stored,
    images::{ToolImage, checked_image},
    lease::Lease,
    model::{Attached, Attachment, Call, FileLink, Outcome, Progress, Step, Turn, TurnState},
    outside::OutsideAction,
};
pub use usage::{Metered, UsageOf, UsageRow};
pub use workflow_runs::{
    StepKind, StepState, StepWrites, WorkflowRun, WorkflowRunId, WorkflowRunState, WorkflowStep,
};
pub use workspaces::ChatFiles;
