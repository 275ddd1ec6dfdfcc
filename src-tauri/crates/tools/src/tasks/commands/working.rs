//! What a message says of how long a task takes, and of when to work on it.

use std::sync::LazyLock;

use regex::Regex;
use when::{Context, When};

use super::{
    timing::date_phrases,
    vocabulary::{EARLIER, LASTING, LATER, WORKING, has},
};

/// A pattern for such words as "two days" or 半小时.
pub(super) const AMOUNT: &str = r"(?xi: (?:half\ an|a\ couple\ of|[a-z]+|[0-9.]+)\ (?:min|minute|hour|hr|day|week|fortnight|month)s?(?-u:\b)
    | [0-9一二两三四五六七八九十半]+个?半?(?:分钟|小时|钟头|天|周|星期|礼拜)半? | [0-9一二两三四五六七八九十半]+个月)";

pub(super) fn amounts_in(message: &str) -> impl Iterator<Item = &str> {
    static AMOUNTS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(AMOUNT).expect("a valid pattern"));
    AMOUNTS.find_iter(message).map(|found| found.as_str())
}

/// Whether it asks outright for a time to work on something.
pub(super) fn asks_for_work(message: &str) -> bool {
    static SETS_ASIDE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!("(?i)^(?:please )?block |[留抽]{AMOUNT}")).expect("a valid pattern")
    });
    has(message, WORKING) || SETS_ASIDE.is_match(message)
}

/// In "the report will take two hours" the amount is a length, and in "push it two hours" it is not.
pub(super) fn length_in(message: &str, dates: &Context) -> Option<u32> {
    let phrases = date_phrases(message, dates);
    let may_be_a_length = has(message, LASTING) || asks_for_work(message) || !phrases.is_empty();
    if !may_be_a_length || has(message, LATER) || has(message, EARLIER) {
        return None;
    }
    when::quick_add(message, dates, &[], &[]).minutes.or_else(|| {
        let rest = phrases.iter().fold(message.to_owned(), |rest, date| rest.replace(date, " "));
        let is_a_length = has(message, LASTING) || asks_for_work(message);
        let amount = amounts_in(&rest).next().filter(|_| is_a_length)?;
        when::parse_length(amount, dates).ok()
    })
}

/// The working time, if quick add finds one that the message gives outright.
pub(super) fn work_in(message: &str, dates: &Context) -> Option<When> {
    let read = when::quick_add(message, dates, &[], &[]);
    read.work_at.filter(|_| !read.work_is_implied)
}
