//! Words to dates, repeats and tasks, in English and Chinese. Nothing here reads a clock.
//!
//! `lexer` turns text into tokens, with the words of both languages as data. `grammar` descends
//! over the tokens to the shapes in `syntax`, and `resolve` puts those on the calendar.

mod annual;
mod context;
mod grammar;
mod lexer;
pub mod lunar;
mod parse;
mod quick_add;
mod range;
mod reminder;
mod repeat;
mod resolve;
mod syntax;
mod time_field;
mod when;
mod words;
mod workdays;

pub use context::{Context, DateOrder};
pub use parse::{Timed, parse_length, parse_moment, parse_reminder, parse_repeat, parse_when};
pub use quick_add::{Phrase, PhraseKind, QuickAdd, quick_add, quick_add_into};
pub use range::{Facing, parse_range, periods_in};
pub use reminder::Reminder;
pub use repeat::{Occurrence, Repeat, expand};
pub use time_field::parse_time;
pub use when::When;
pub use workdays::{DayKind, DayMark, HolidayTable, Workdays};
