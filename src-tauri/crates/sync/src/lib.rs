//! Keeps what is stored in step with calendars elsewhere: feeds on the web, and files.

mod address;
mod addresses;
mod feed;
mod file;
mod reading;
mod schedule;
mod source;
mod subscriptions;

pub use reading::HANDLERS;
pub use source::CalendarSource;
pub use subscriptions::Subscriptions;
