//! What the meaning of a date depends on besides its words.

use jiff::{
    ZonedDateTime,
    civil::{DateTime, Weekday},
    tz::TimeZone,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::workdays::Workdays;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Context {
    /// The local wall-clock time.
    pub now: DateTime,
    pub zone: TimeZone,
    pub order: DateOrder,
    pub week_start: Weekday,
    pub workdays: Workdays,
}

impl Context {
    /// With weeks that begin on Monday, and no public holidays.
    pub fn new(now: &ZonedDateTime, order: DateOrder) -> Self {
        Self { zone: now.time_zone().clone(), ..Self::in_utc(now.datetime(), order) }
    }

    pub fn in_utc(now: DateTime, order: DateOrder) -> Self {
        let (week_start, workdays) = (Weekday::Monday, Workdays::default());
        Self { now, zone: TimeZone::UTC, order, week_start, workdays }
    }
}

/// Whether 3/4 is March 4 or 3 April.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    MonthFirst,
    DayFirst,
}

impl DateOrder {
    /// The usual order for a BCP 47 or POSIX locale, such as `en-GB` or `zh_CN.UTF-8`.
    pub fn of_locale(locale: &str) -> Self {
        let locale = locale.split(['.', '@']).next().unwrap_or_default().to_ascii_lowercase();
        let mut subtags = locale.split(['-', '_']);
        let language = subtags.next().unwrap_or_default();
        match (language, subtags.find(|subtag| matches!(subtag.len(), 2 | 3))) {
            ("" | "c" | "posix" | "zh" | "yue" | "ja" | "ko" | "hu" | "lt" | "mn" | "fil", _)
            | ("en", None | Some("us" | "ca" | "ph" | "pr" | "cn" | "tw" | "jp" | "kr")) => {
                Self::MonthFirst
            }
            _ => Self::DayFirst,
        }
    }
}
