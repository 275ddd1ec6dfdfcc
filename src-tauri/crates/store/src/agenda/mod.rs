//! Events and tasks side by side: what is on, when the user is free, and a plan for a day.

mod entries;
mod free;
pub(crate) mod model;
mod plan;
mod scheduling;

use crate::database::noun;

noun! { agenda -> Agendas }
