//! When to be reminded of a task.

use base::{Error, Result, shorten, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    context::Context,
    parse::{parse_when, whole},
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
}

/// Reads "on time", "30 minutes before", 提前1天, or anything that [`parse_when`] reads.
pub fn parse_reminder(text: &str, cx: &Context) -> Result<Reminder> {
    let minutes = whole(text, cx, |parser| parser.notice()?.try_into().ok());
    let before = minutes.map(|minutes| Reminder::Before { minutes });
    before.or_else(|| Some(Reminder::At { at: parse_when(text, cx).ok()? })).ok_or_else(|| {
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
