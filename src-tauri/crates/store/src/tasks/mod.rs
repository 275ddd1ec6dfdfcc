//! Tasks and their projects, reminders and reports.

pub(crate) mod alarms;
mod delete;
mod export;
mod fields;
mod filter;
pub(crate) mod import;
pub(crate) mod model;
mod moves;
mod named;
mod order;
pub(crate) mod projects;
mod query;
mod repeats;
mod report;
pub(crate) mod report_model;
pub(crate) mod rows;
pub(crate) mod saved_reports;
mod write;
