//! How long before a task to be reminded: on time, 30 minutes before work, 提前1天.

use super::{Parser, require};
use crate::{
    lexer::Word,
    reminder::Reminder,
    syntax::{Day, Length, Moment, Unit},
};

/// In minutes.
const DAY: i32 = 24 * 60;

impl Parser<'_> {
    pub(crate) fn notice(&mut self) -> Option<Reminder> {
        if self.eat(Word::AtWorkTime) {
            return Some(Reminder::BeforeWork { minutes: 0 });
        }
        if self.eat(Word::OnTime) {
            return Some(Reminder::Before { minutes: 0 });
        }
        if self.eat(Word::DaysEarly(1, None)) {
            return Some(Reminder::Before { minutes: DAY });
        }
        let before_work = self.eat(Word::BeforeWork);
        let advance = before_work || self.eat(Word::InAdvance);
        let sign = if self.mark("-").is_some() { -1 } else { 1 };
        let mut length = self.length().or_else(|| self.one_day_or_week())?;
        if sees!(self, Word::Before)
            || !(advance || self.eat(Word::InAdvance) || self.at_han() && self.eat(Word::Ago))
        {
            length = self.directed(length)?.backwards();
            self.eat(Word::DueTime);
        }
        let minutes = sign * in_minutes(length)?;
        Some(if before_work || self.eat(Word::WorkTime) {
            Reminder::BeforeWork { minutes }
        } else {
            Reminder::Before { minutes }
        })
    }

    /// The "the day" of "the day before".
    fn one_day_or_week(&mut self) -> Option<Length> {
        let units = [Unit::Day, Unit::Week];
        units.into_iter().find_map(|unit| self.bare_unit(unit, Length::of(1, unit)))
    }

    /// A notice with the words that ask for it: remind me 30 min before, 提前一天提醒我.
    pub(crate) fn reminder(&mut self) -> Option<Reminder> {
        self.longest(&[
            |p| {
                p.eat(Word::And);
                p.expect(Word::Alert)?;
                // "Remind me 2 days before May 5" gives a date.
                let mut dated = *p;
                let notice = p.notice()?;
                require(dated.moment().is_none() || dated.position < p.position)?;
                // And so does "remind me 10 minutes after".
                (!p.follows(Word::After)).then_some(notice)
            },
            |p| {
                require(sees!(
                    p,
                    Word::InAdvance | Word::BeforeWork | Word::OnTime | Word::DaysEarly(..)
                ))?;
                p.notice().filter(|_| p.eat(Word::Alert))
            },
            |p| {
                p.eat(Word::WithA);
                let minutes = in_minutes(p.length()?)?;
                require(!p.at_han() && p.eat(Word::Alert) && p.ends_clause())?;
                Some(Reminder::Before { minutes })
            },
        ])
    }

    /// So many days early, at a time of day: remind me the day before at 6pm, 前一天晚上8点提醒我.
    pub(crate) fn timed_reminder(&mut self) -> Option<(i64, Moment)> {
        self.attempt(|p| {
            p.eat(Word::And);
            let is_asked = p.eat(Word::Alert);
            let early = take!(p, Word::DaysEarly(days, part) => (days, part));
            let (days, part) = early.or_else(|| match p.notice()? {
                Reminder::Before { minutes } if minutes > 0 && minutes % DAY == 0 => {
                    Some(((minutes / DAY).into(), None))
                }
                _ => None,
            })?;
            // With a day beside it, a bare hour can be read.
            let mut time = Moment { part, ..Moment::on(Day::Today) };
            // A part of the day, and an hour.
            for _ in 0..2 {
                time = p.attempt(|p| p.further_piece(&time)).unwrap_or(time);
            }
            require(time.has_time() && (p.eat(Word::Alert) || is_asked && p.ends_clause()))?;
            Some((days, Moment { day: None, ..time }))
        })
    }
}

fn in_minutes(length: Length) -> Option<i32> {
    require(length.months == 0 && length.workdays == 0)?;
    (24 * 60 * length.days + length.minutes).try_into().ok()
}
