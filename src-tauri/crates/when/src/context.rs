//! What the meaning of a date depends on besides its words.

use base::{Text, text};
use jiff::{
    Timestamp, ZonedDateTime,
    civil::{DateTime, Time, Weekday},
    tz::{Offset, TimeZone},
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::workdays::Workdays;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Context {
    /// The local wall-clock time.
    pub now: DateTime,
    pub zone: TimeZone,
    /// Tells apart the two hours that look alike when the clocks go back.
    pub offset: Offset,
    pub order: DateOrder,
    pub week_start: Weekday,
    /// Whether times are written as 3:00 PM. Either way is always read.
    pub twelve_hour: bool,
    pub workdays: Workdays,
}

impl Context {
    /// With weeks that begin on Monday, and no public holidays.
    pub fn new(now: &ZonedDateTime, order: DateOrder) -> Self {
        let (zone, offset) = (now.time_zone().clone(), now.offset());
        Self { zone, offset, ..Self::in_utc(now.datetime(), order) }
    }

    pub fn in_utc(now: DateTime, order: DateOrder) -> Self {
        let (week_start, workdays) = (Weekday::Monday, Workdays::default());
        Self {
            now,
            zone: TimeZone::UTC,
            offset: Offset::UTC,
            order,
            week_start,
            twelve_hour: false,
            workdays,
        }
    }

    /// A time of day on the user's clock.
    pub fn spell_time(&self, time: Time) -> Text {
        let on_dial = time.strftime("%-I:%M").to_string();
        match (self.twelve_hour, time.hour()) {
            (false, _) => Text::verbatim(time.strftime("%H:%M").to_string()),
            (true, ..12) => text!("{on_dial} AM", "上午{on_dial}"),
            (true, _) => text!("{on_dial} PM", "下午{on_dial}"),
        }
    }

    /// The same moment on another zone's clock.
    pub(crate) fn in_zone(&self, zone: &TimeZone) -> Option<Self> {
        let instant = self.instant()?;
        let (now, offset) = (zone.to_datetime(instant), zone.to_offset(instant));
        Some(Self { now, offset, zone: zone.clone(), ..self.clone() })
    }

    /// The moment that `now` is.
    pub fn instant(&self) -> Option<Timestamp> {
        let at_offset = self.offset.to_timestamp(self.now).ok();
        let at_offset = at_offset.filter(|moment| self.zone.to_offset(*moment) == self.offset);
        at_offset.or_else(|| self.zone.to_timestamp(self.now).ok())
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
