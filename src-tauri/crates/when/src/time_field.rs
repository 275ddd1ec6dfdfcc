//! A field that holds only a time of day, where even a bare number is one.

use base::{Error, Result, shorten, text};
use jiff::civil::Time;

use crate::{context::Context, parse::whole, syntax::Clock};

/// Reads "3pm", "15:00", "1530", "noon" or 下午3点. On a 24-hour clock, digits alone are as written.
pub fn parse_time(text: &str, twelve_hours: bool, cx: &Context) -> Result<Time> {
    read(text.trim(), twelve_hours, cx).ok_or_else(|| {
        let text = shorten(text.trim(), 60);
        Error::new(
            "bad_time",
            text!("Factotum can’t read “{text}” as a time.", "无法把“{text}”识别为时间。"),
            text!(
                "Type one time of day, such as 3pm, 15:00 or 1530.",
                "请输入一个时间，例如“下午3点”、15:00 或 1530。"
            ),
        )
    })
}

fn read(text: &str, twelve_hours: bool, cx: &Context) -> Option<Time> {
    let (mut moment, _) = whole(&with_colon(text), cx, |parser| parser.time_of_day())?;
    if moment.zone.is_some() || moment.clock.is_some_and(|clock| clock.end.is_some()) {
        return None;
    }
    if !twelve_hours && !text.chars().any(char::is_alphabetic) {
        moment.clock = moment.clock.map(|clock| Clock { padded: true, ..clock });
    }
    moment.time()
}

/// In a sentence 900 and 2000 are numbers, so the grammar needs them written as 9:00 and 20:00.
fn with_colon(text: &str) -> String {
    if !matches!(text.len(), 3 | 4) || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.to_owned();
    }
    let (hour, minute) = text.split_at(text.len() - 2);
    format!("{hour}:{minute}")
}
