//! A day, or a minute of a day.

use std::{cmp::Ordering, fmt, str::FromStr};

use base::{Error, Result, shorten, text};
use jiff::civil::{Date, DateTime, Time};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A wall-clock date or time in the years 1 to 9999. It has no zone, so 09:00 stays 09:00 across
/// daylight saving and travel. A day sorts before the times of that day, as its text does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(into = "String", try_from = "String")]
#[ts(type = "string")]
pub enum When {
    Day(Date),
    At(DateTime),
}

impl When {
    /// `None` before the year 1. Seconds are dropped.
    pub(crate) fn new(date: Date, time: Option<Time>) -> Option<Self> {
        (date.year() >= 1).then(|| match time {
            Some(time) => Self::At(date.at(time.hour(), time.minute(), 0, 0)),
            None => Self::Day(date),
        })
    }

    pub fn date(self) -> Date {
        self.start().date()
    }

    pub fn time(self) -> Option<Time> {
        match self {
            Self::Day(_) => None,
            Self::At(moment) => Some(moment.time()),
        }
    }

    /// The same time on another day.
    pub fn on(self, date: Date) -> Self {
        self.time().map_or(Self::Day(date), |time| Self::At(date.to_datetime(time)))
    }

    /// The first moment: 00:00 for a day.
    pub fn start(self) -> DateTime {
        match self {
            Self::Day(date) => date.to_datetime(Time::midnight()),
            Self::At(moment) => moment,
        }
    }

    /// 2027-03-08 or 2027-03-08 09:00, which people and spreadsheets both read.
    pub fn spelt(self) -> String {
        self.to_string().replace('T', " ")
    }

    /// The last moment.
    pub(crate) fn end(self) -> DateTime {
        self.date().to_datetime(self.time().unwrap_or(Time::MAX))
    }
}

impl Ord for When {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.date(), self.time()).cmp(&(other.date(), other.time()))
    }
}

impl PartialOrd for When {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for When {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.date())?;
        self.time().map_or(Ok(()), |at| write!(formatter, "T{:02}:{:02}", at.hour(), at.minute()))
    }
}

/// Reads exactly what `Display` writes. [`crate::parse_when`] reads what people write.
impl FromStr for When {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let moment = text.parse::<DateTime>().ok();
        moment
            .and_then(|at| Self::new(at.date(), text.contains('T').then(|| at.time())))
            .filter(|when| when.to_string() == text)
            .ok_or_else(|| {
                let text = shorten(text, 60);
                Error::new(
                    "bad_date",
                    text!("“{text}” is not a date.", "“{text}”不是有效的日期。"),
                    text!(
                        "Write it as 2027-03-08 or 2027-03-08T09:00.",
                        "请写成 2027-03-08 或 2027-03-08T09:00。"
                    ),
                )
            })
    }
}

impl From<When> for String {
    fn from(when: When) -> Self {
        when.to_string()
    }
}

impl TryFrom<String> for When {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}
