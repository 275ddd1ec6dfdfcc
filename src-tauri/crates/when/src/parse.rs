//! Text that is known to be wholly a date or a repeat: a field, a cell or a tool's argument.

use base::{Error, Result, shorten, text};
use jiff::{ZonedDateTime, civil::date, tz::TimeZone};

use crate::{
    context::{Context, DateOrder},
    grammar::Parser,
    lexer::lex,
    reminder::Reminder,
    repeat::Repeat,
    syntax::Recurrence,
    when::When,
};

/// The most bytes that a date or a repeat may have.
const LONGEST_TEXT: usize = 600;

/// Reads an ISO date or words. Unlike quick add, it takes the past and vague dates such as "March".
pub fn parse_when(text: &str, cx: &Context) -> Result<When> {
    parse_moment(text, cx).map(|timed| timed.when)
}

/// Reads what [`parse_when`] reads, and keeps its zone and its length.
pub fn parse_moment(text: &str, cx: &Context) -> Result<Timed> {
    let plain = text.parse::<When>().ok().map(Timed::from);
    let zoned = || Timed::fixed(text.trim().parse().ok()?, cx);
    plain.or_else(zoned).or_else(|| moment_in_words(text, cx)).ok_or_else(|| {
        let text = shorten(text.trim(), 60);
        Error::new(
            "bad_date",
            text!("Factotum does not recognise “{text}” as a date.", "无法把“{text}”识别为日期。"),
            text!(
                "Write a local date such as 2027-03-08, 2027-03-08T09:00, “tomorrow 3pm” or “next Friday”.",
                "请使用本地日期，例如 2027-03-08、2027-03-08T09:00、“明天下午3点”或“下周五”。"
            ),
        )
    })
}

/// A date with all that its words say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timed {
    /// In the user's zone.
    pub when: When,
    /// The same as a fixed moment, if the words name a zone or count hours from now.
    pub fixed: Option<ZonedDateTime>,
    /// The length of a range of times.
    pub minutes: Option<u32>,
}

impl From<When> for Timed {
    fn from(when: When) -> Self {
        Self { when, fixed: None, minutes: None }
    }
}

impl Timed {
    pub(crate) fn fixed(moment: ZonedDateTime, cx: &Context) -> Option<Self> {
        let local = cx.zone.to_datetime(moment.timestamp());
        Some(Self { fixed: Some(moment), ..When::new(local.date(), Some(local.time()))?.into() })
    }

    /// When the clocks of `zone` show `when`. A day is the same everywhere.
    pub(crate) fn in_zone(when: When, zone: &TimeZone, cx: &Context) -> Option<Self> {
        let When::At(at) = when else { return Some(when.into()) };
        Self::fixed(ZonedDateTime::new(zone.to_timestamp(at).ok()?, zone.clone()), cx)
    }

    /// A reminder at this time, which was read in the zone `here`. It is fixed if this time is.
    pub(crate) fn reminder(&self, here: &TimeZone) -> Reminder {
        let at = self.when;
        self.fixed.as_ref().map_or(Reminder::At { at }, |moment| Reminder::Fixed {
            at,
            offset: here.to_offset(moment.timestamp()).seconds(),
        })
    }

    /// On the clock that it was given by.
    pub(crate) fn in_its_zone(&self) -> When {
        self.fixed.as_ref().map_or(self.when, |moment| When::At(moment.datetime()))
    }
}

/// Reads "45 min", "1h30", 一个半小时, or a bare number of minutes.
pub fn parse_length(text: &str, cx: &Context) -> Result<u32> {
    let in_words = || whole(text, cx, |parser| parser.duration());
    let bare = text.trim().parse().ok().filter(|minutes| (1..=24 * 60).contains(minutes));
    bare.or_else(in_words).ok_or_else(|| {
        let text = shorten(text.trim(), 60);
        Error::new(
            "bad_length",
            text!(
                "“{text}” is not a length of time between 1 minute and 24 hours.",
                "“{text}”不是 1 分钟到 24 小时之间的时长。"
            ),
            text!("Try “45 min”, “2 hours” or “1h30”.", "请写成“45分钟”“2小时”或“一个半小时”。"),
        )
    })
}

/// Reads "on time", "30 minutes before", "1h before work", 提前1天, or what [`parse_moment`] reads.
pub fn parse_reminder(text: &str, cx: &Context) -> Result<Reminder> {
    let at = || Some(parse_moment(text, cx).ok()?.reminder(&cx.zone));
    whole(text, cx, |parser| parser.notice()).or_else(at).ok_or_else(|| {
        let text = shorten(text.trim(), 60);
        Error::new(
            "bad_reminder",
            text!(
                "Factotum does not recognise “{text}” as a reminder time.",
                "无法把“{text}”识别为提醒时间。"
            ),
            text!(
                "Try “on time”, “30 minutes before”, “2 days before” or “tomorrow 9am”.",
                "请写成“准时”“提前半小时”“提前2天”或“明天上午9点”。"
            ),
        )
    })
}

/// Reads an RRULE or words, and gives the first occurrence too.
pub fn parse_repeat(text: &str, cx: &Context) -> Result<(Repeat, When)> {
    let read = if text.contains('=') {
        let repeat = Repeat::new(text, false)?;
        let today = When::Day(cx.now.date());
        let first = match repeat.first(today, &cx.workdays) {
            Some(When::At(_)) => repeat.upcoming(cx.now, &cx.workdays),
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
                "Factotum does not recognise “{text}” as a repeat rule, or the rule has already ended.",
                "无法把“{text}”识别为重复规则，或者该规则已经结束。"
            ),
            text!(
                "Try “every other Tuesday”, “3 days after completion” or an RRULE. A task cannot repeat more than once an hour.",
                "请写成“每两周的周二”“完成后3天”或 RRULE。任务最多每小时重复一次。"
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

fn moment_in_words(text: &str, cx: &Context) -> Option<Timed> {
    let timed = whole(text, cx, |parser| parser.moment())?.0.timed(cx)?;
    // 2027-03-08T03:00-05:00 ends in a UTC offset. With a space for the T, it is a range.
    let has_offset = text.trim().replace(" -", "-").parse::<jiff::Timestamp>().is_ok();
    let is_typed = !text.contains(['T', 't']) && text.matches(':').count() <= 2;
    (!has_offset || is_typed && timed.minutes.is_some()).then_some(timed)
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
    let (repeat, first) = recurrence.or_else(|| whole(text, cx, start_first))?.resolve(cx)?;
    Some((repeat.on_another_clock(first.in_its_zone().start(), first.when.start())?, first.when))
}
