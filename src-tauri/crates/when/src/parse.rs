//! Text that is known to be wholly a date or a repeat: a field, a cell or a tool's argument.

use base::{Error, Result, shorten, text};
use jiff::civil::date;

use crate::{
    context::{Context, DateOrder},
    grammar::Parser,
    lexer::lex,
    repeat::Repeat,
    syntax::Recurrence,
    when::When,
};

/// The most bytes that a date or a repeat may have.
const LONGEST_TEXT: usize = 600;

/// Reads an ISO date or words. Unlike quick add, it takes the past and vague dates such as "March".
pub fn parse_when(text: &str, cx: &Context) -> Result<When> {
    text.parse().ok().or_else(|| when_in_words(text, cx)).ok_or_else(|| {
        let text = shorten(text.trim(), 60);
        Error::new(
            "bad_date",
            text!("“{text}” is not a date that Factotum can read.", "无法把“{text}”识别为日期。"),
            text!(
                "Write a local date such as 2027-03-08, 2027-03-08T09:00, “tomorrow 3pm” or “next Friday”.",
                "请使用本地日期，例如 2027-03-08、2027-03-08T09:00、“明天下午3点”或“下周五”。"
            ),
        )
    })
}

/// Reads an RRULE or words, and gives the first occurrence too.
pub fn parse_repeat(text: &str, cx: &Context) -> Result<(Repeat, When)> {
    let read = if text.contains('=') {
        let repeat = Repeat::new(text, false)?;
        let today = When::Day(cx.now.date());
        let first = match repeat.first(today) {
            Some(When::At(_)) => repeat.upcoming(cx.now),
            first => first,
        };
        first.map(|first| (repeat, first))
    } else {
        repeat_in_words(text, cx)
    };
    read.ok_or_else(|| {
        let text = shorten(text.trim(), 60);
        Error::new(
            "bad_repeat",
            text!(
                "“{text}” is not a repeat that Factotum can read, or it has already ended.",
                "无法把“{text}”识别为重复规则，或者它已经结束。"
            ),
            text!(
                "Write “every other Tuesday”, “3 days after completion” or an RRULE. Hourly is the most often.",
                "请写成“每两周的周二”“完成后3天”或 RRULE，最频繁为每小时一次。"
            ),
        )
    })
}

impl Repeat {
    /// English words in Todoist's manner that [`parse_repeat`] reads back to this same rule.
    pub fn todoist_words(&self) -> Option<String> {
        let cx = Context::in_utc(date(1900, 1, 1).at(0, 0, 0, 0), DateOrder::MonthFirst);
        let mut wordings = self.todoist_wordings().into_iter();
        wordings.find(|words| parse_repeat(words, &cx).is_ok_and(|(read, _)| read == *self))
    }
}

/// What a rule of the grammar reads, if it reads all of the text.
pub(crate) fn whole<T>(
    text: &str,
    cx: &Context,
    rule: impl FnOnce(&mut Parser) -> Option<T>,
) -> Option<T> {
    let tokens = (text.len() <= LONGEST_TEXT).then(|| lex(text))?;
    let mut parser = Parser::new(&tokens, 0, cx);
    rule(&mut parser).filter(|_| parser.is_done())
}

fn when_in_words(text: &str, cx: &Context) -> Option<When> {
    // After an ISO date, 09:00-10:00 ends in a UTC offset, though in words it would be a range.
    if text.trim().replace(" -", "-").parse::<jiff::Timestamp>().is_ok() {
        return None;
    }
    whole(text, cx, |parser| parser.moment())?.0.resolve(cx.now)
}

fn repeat_in_words(text: &str, cx: &Context) -> Option<(Repeat, When)> {
    // The start may come first: "at 9 every day", 从明天开始每天.
    let start_first = |parser: &mut Parser| {
        let (start, more_times) =
            parser.times().or_else(|| Some((parser.moment()?.0, Vec::new())))?;
        parser.mark(",");
        let (recurrence, _) = parser.recurrence()?;
        let more_times = [recurrence.more_times, more_times].concat();
        Some(Recurrence { start: recurrence.start.and(&start)?, more_times, ..recurrence })
    };
    let recurrence = whole(text, cx, |parser| Some(parser.recurrence()?.0));
    recurrence.or_else(|| whole(text, cx, start_first))?.resolve(cx.now)
}
