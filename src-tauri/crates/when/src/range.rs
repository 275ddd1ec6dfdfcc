//! A stretch of days, from the words for its two ends.

use base::Result;
use jiff::{
    ToSpan,
    civil::{Date, Weekday},
};

use crate::{
    context::Context,
    grammar::Parser,
    lexer::{Word, lex},
    parse::{parse_when, whole},
    syntax::{Day, Needs, Unit},
};

/// Whether "Monday" and "March" are the last ones, as in a report, or the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    Past,
    Future,
}

/// The first and the last day. A week, a month or a year at either end is taken whole.
pub fn parse_range(
    from: Option<&str>,
    to: Option<&str>,
    facing: Facing,
    cx: &Context,
) -> Result<(Option<Date>, Option<Date>)> {
    let first = from.map(|from| days(from, facing, cx)).transpose()?.map(|(first, _)| first);
    let last = |to| match (days(to, facing, cx)?.1, first) {
        // Asked on a Wednesday, "Monday to Friday" ends on the Friday after that Monday.
        (last, Some(first)) if last < first => {
            let now = if is_a_weekday(to, cx) { first.into() } else { cx.now };
            Ok(days(to, Facing::Future, &Context { now, ..cx.clone() })?.1)
        }
        (last, _) => Result::<_>::Ok(last),
    };
    Ok((first, to.map(last).transpose()?))
}

fn is_a_weekday(text: &str, cx: &Context) -> bool {
    let day = whole(text, cx, |parser| parser.moment()?.0.day);
    day.is_some_and(|day| matches!(day, Day::OnOrAfter(..)) && day.comes_round())
}

/// The days, weeks, months and years that a sentence names: their words, and first and last day.
pub fn periods_in<'a>(text: &'a str, facing: Facing, cx: &Context) -> Vec<(&'a str, Date, Date)> {
    let tokens = lex(text);
    let (mut periods, mut start) = (Vec::new(), 0);
    while start < tokens.len() {
        let (mut period, mut day) =
            (Parser::new(&tokens, start, cx), Parser::new(&tokens, start, cx));
        let is_day =
            day.moment().is_some_and(|(at, needs)| at.day.is_some() && needs < Needs::Field);
        let end =
            period.named_period().map(|_| period.position).max(is_day.then_some(day.position));
        let end = end.filter(|_| !tokens[start].inside_word);
        if let Some(end) = end {
            let words = &text[tokens[start].bytes.start..tokens[end - 1].bytes.end];
            periods.extend(days(words, facing, cx).ok().map(|(first, last)| (words, first, last)));
        }
        start = end.unwrap_or(start + 1);
    }
    periods
}

fn days(text: &str, facing: Facing, cx: &Context) -> Result<(Date, Date)> {
    let read = whole(text, cx, |parser| parser.named_period())
        .or_else(|| whole(text, cx, |parser| Some((parser.moment()?.0.day?, Unit::Day))))
        .filter(|(day, unit)| *unit != Unit::Day || day.comes_round())
        .and_then(|(day, unit)| around(day.facing(facing, unit, cx)?, unit, cx))
        .or_else(|| {
            let (first, last, _) = whole(text, cx, |parser| parser.day_range())?;
            Some((first, last)).filter(|_| facing == Facing::Future || first <= cx.now.date())
        });
    let (first, last) =
        read.map_or_else(|| parse_when(text, cx).map(|when| (when.date(), when.date())), Ok)?;
    // A task for the weekend is due on Saturday, but a question about it takes in Sunday.
    let tokens = lex(text);
    let is_weekend = last.weekday() == Weekday::Saturday
        && Parser::new(&tokens, tokens.len(), cx)
            .has_read(0, |word| matches!(word, Word::Weekend | Word::TheWeekend));
    Ok((first, if is_weekend { last.saturating_add(1.day()) } else { last }))
}

fn around(date: Date, unit: Unit, cx: &Context) -> Option<(Date, Date)> {
    Some(match unit {
        Unit::Week => {
            let first = date.checked_sub(date.weekday().since(cx.week_start).days()).ok()?;
            (first, first.checked_add(6.days()).ok()?)
        }
        Unit::Month => (date.first_of_month(), date.last_of_month()),
        Unit::Year => (date.first_of_year(), date.last_of_year()),
        _ => (date, date),
    })
}

impl Day {
    fn facing(&self, facing: Facing, unit: Unit, cx: &Context) -> Option<Date> {
        let (today, workdays) = (cx.now.date(), &cx.workdays);
        match facing {
            _ if !self.comes_round() => self.resolve(today, workdays),
            Facing::Future => self.resolve(around(today, unit, cx)?.0, workdays),
            Facing::Past => self.latest_by(today, workdays),
        }
    }
}
