//! How the user's days and weeks are laid out.

mod regions;

use base::{Error, Result, Text, text};
use jiff::civil::{Time, Weekday};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const MOST_SPANS: usize = 3;
const LONGEST_NOTICE: u16 = 24 * 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct DaySettings {
    /// Absent to follow the system.
    pub week_start: Option<WeekStart>,
    pub clock: Option<Clock>,
    /// In order, and never overlapping.
    pub working_hours: Vec<Hours>,
    /// How many minutes ahead a task reminds once it is given a time. Absent for no reminder.
    pub default_reminder: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WeekStart {
    Monday,
    Saturday,
    Sunday,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Clock {
    TwelveHour,
    TwentyFourHour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Hours {
    #[ts(type = "string")]
    pub from: Time,
    #[ts(type = "string")]
    pub until: Time,
}

impl Default for DaySettings {
    fn default() -> Self {
        let hours = |from, until| Hours {
            from: Time::constant(from, 0, 0, 0),
            until: Time::constant(until, 0, 0, 0),
        };
        Self {
            week_start: None,
            clock: None,
            working_hours: vec![hours(9, 12), hours(13, 18)],
            default_reminder: Some(0),
        }
    }
}

impl DaySettings {
    pub fn week_start_in(&self, locale: &str) -> WeekStart {
        self.week_start.unwrap_or_else(|| regions::week_start(locale))
    }

    /// Absent if none was chosen and the locale names no region.
    pub fn clock_in(&self, locale: &str) -> Option<Clock> {
        self.clock.or_else(|| regions::clock(locale))
    }

    /// Puts the working hours in order, and refuses what cannot be used.
    pub fn checked(mut self) -> Result<Self> {
        let spans = &mut self.working_hours;
        spans.sort_by_key(|hours| hours.from);
        if !(1..=MOST_SPANS).contains(&spans.len()) {
            return Err(bad_hours(text!(
                "Working hours must have between 1 and {MOST_SPANS} time ranges.",
                "工作时间须有 1 至 {MOST_SPANS} 个时段。"
            )));
        }
        if spans.iter().any(|hours| hours.from >= hours.until) {
            return Err(bad_hours(text!(
                "Each range of working hours must end after it begins, on the same day.",
                "每个时段的结束时间须晚于开始时间，且在同一天内。"
            )));
        }
        if spans.windows(2).any(|pair| pair[0].until > pair[1].from) {
            return Err(bad_hours(text!(
                "Ranges of working hours cannot overlap.",
                "工作时间的各个时段不能重叠。"
            )));
        }
        if self.default_reminder.is_some_and(|minutes| minutes > LONGEST_NOTICE) {
            return Err(Error::new(
                "bad_reminder",
                text!(
                    "The default reminder can be at most one day early.",
                    "默认提醒最多只能提前一天。"
                ),
                text!(
                    "For an earlier reminder, set it on the task itself.",
                    "如需更早提醒，请为任务单独设置。"
                ),
            ));
        }
        Ok(self)
    }
}

fn bad_hours(message: Text) -> Error {
    let next = text!(
        "Use hours such as 09:00 to 12:00 and 13:00 to 18:00.",
        "请设置成 09:00 至 12:00、13:00 至 18:00 这样的时段。"
    );
    Error::new("bad_hours", message, next)
}

impl From<WeekStart> for Weekday {
    fn from(start: WeekStart) -> Self {
        match start {
            WeekStart::Monday => Self::Monday,
            WeekStart::Saturday => Self::Saturday,
            WeekStart::Sunday => Self::Sunday,
        }
    }
}
