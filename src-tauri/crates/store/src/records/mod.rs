//! The records that the journal can take back, and their rows. Nothing here writes a journal entry.

pub(crate) mod alarms;
pub(crate) mod block;
pub(crate) mod conflict_rows;
pub(crate) mod criteria;
pub(crate) mod filter_rows;
pub(crate) mod fixed;
pub(crate) mod left_out;
pub(crate) mod project_rows;
pub(crate) mod report;
pub(crate) mod report_rows;
mod series;
pub(crate) mod sync_fields;
pub(crate) mod task;
pub(crate) mod task_rows;
pub(crate) mod travel;
pub(crate) mod uids;
