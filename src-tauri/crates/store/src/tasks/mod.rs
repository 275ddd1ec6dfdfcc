//! Tasks: their lists, their edits, their reminders, and their way in and out of files.

mod dating;
mod delete;
pub(crate) mod export;
pub(crate) mod fields;
pub(crate) mod filter;
pub(crate) mod import;
mod losses;
pub(crate) mod model;
mod moves;
mod named;
pub(crate) mod occurrences;
mod order;
pub(crate) mod postponing;
mod query;
pub(crate) mod reminders;
mod reminding;
mod repeats;
mod shifting;
pub(crate) mod work;
mod write;

use crate::database::noun;

noun! { tasks -> Tasks }
