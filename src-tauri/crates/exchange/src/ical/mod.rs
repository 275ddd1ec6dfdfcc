//! iCalendar (RFC 5545): its lines and zones, and its tasks.

mod components;
mod lines;
mod reader;
mod until;
mod writer;
mod zone_rules;

pub(crate) use lines::{Component, Property, lines};
pub(crate) use reader::read;
pub(crate) use writer::write;

// Properties for what the standard has no place for.
const PROJECT: &str = "X-FACTOTUM-PROJECT";
const HEADING: &str = "X-FACTOTUM-HEADING";
const SOMEDAY: &str = "X-FACTOTUM-SOMEDAY";
const WAITING_FOR: &str = "X-FACTOTUM-WAITING-FOR";
const AFTER_COMPLETION: &str = "X-FACTOTUM-AFTER-COMPLETION";
/// Says that the RRULE's Monday to Friday stand for China's workdays. A rule may have no such part.
const HOLIDAYS: &str = "X-FACTOTUM-HOLIDAYS";
/// A start date that is not before the due date, which DTSTART must be.
const START: &str = "X-FACTOTUM-START";
/// Where its repeat had an occurrence that was moved.
const ORIGINAL_DUE: &str = "X-FACTOTUM-ORIGINAL-DUE";
const WORK_AT: &str = "X-FACTOTUM-WORK-AT";
/// Marks a working time that planning may move.
const PLANNED: &str = "X-FACTOTUM-PLANNED";
/// The minutes by which an alarm is ahead of the working time.
const ALARM_BEFORE_WORK: &str = "X-FACTOTUM-BEFORE-WORK";
/// An alarm's wall-clock date or time. TRIGGER can hold only UTC.
const ALARM_AT: &str = "X-FACTOTUM-AT";
