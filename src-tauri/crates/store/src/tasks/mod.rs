//! Tasks: their lists, their edits, their reminders, and their way in and out of files.

mod delete;
mod export;
pub(crate) mod fields;
pub(crate) mod filter;
pub(crate) mod import;
pub(crate) mod model;
mod moves;
mod named;
mod order;
mod query;
pub(crate) mod reminders;
mod repeats;
mod write;

use crate::database::noun;

noun! { tasks -> Tasks }
