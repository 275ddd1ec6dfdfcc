//! When to be reminded of a task.

use base::{Error, Result, shorten, text};
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    context::Context,
    parse::{Timed, parse_moment, whole},
    when::When,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Reminder {
    /// Before the task is due, or after it if negative.
    Before {
        minutes: i32,
    },
    At {
        at: When,
    },
    /// Before the time to work on it.
    BeforeWork {
        minutes: i32,
    },
    /// One moment everywhere, written as the local time `at`, which is `offset` seconds ahead of UTC.
    Fixed {
        at: When,
        offset: i32,
    },
}

impl Reminder {
    /// At a time that was read in the zone `here`. It is fixed if that time is.
    pub(crate) fn at(Timed { when, fixed, .. }: &Timed, here: &TimeZone) -> Self {
        match fixed {
            Some(moment) => {
                Self::Fixed { at: *when, offset: here.to_offset(moment.timestamp()).seconds() }
            }
            None => Self::At { at: *when },
        }
    }

    /// At another time on the clocks of `zone`, and fixed if this one is.
    pub fn moved_to(self, at: When, zone: &TimeZone) -> Self {
        if matches!(self, Self::Fixed { .. }) { Self::fixed(at, zone) } else { Self::At { at } }
    }

    /// At the moment when the clocks of `zone` show `at`.
    pub fn fixed(at: When, zone: &TimeZone) -> Self {
        match at.time().and(zone.to_timestamp(at.start()).ok()) {
            Some(moment) => Self::Fixed {
                at: When::At(zone.to_datetime(moment)),
                offset: zone.to_offset(moment).seconds(),
            },
            None => Self::At { at },
        }
    }
}

/// Reads "on time", "30 minutes before", "1h before work", 提前1天, or what [`parse_moment`] reads.
pub fn parse_reminder(text: &str, cx: &Context) -> Result<Reminder> {
    let at = || Some(Reminder::at(&parse_moment(text, cx).ok()?, &cx.zone));
    whole(text, cx, |parser| parser.notice()).or_else(at).ok_or_else(|| {
        let text = shorten(text.trim(), 60);
        Error::new(
            "bad_reminder",
            text!("“{text}” is not a time for a reminder.", "无法把“{text}”识别为提醒时间。"),
            text!(
                "Write “on time”, “30 minutes before”, “2 days before” or “tomorrow 9am”.",
                "请写成“准时”“提前半小时”“提前2天”或“明天上午9点”。"
            ),
        )
    })
}
