//! Days named from today or from one another: tomorrow, next Friday, 3 days before May 5, 下下周三.

use jiff::civil::Weekday;

use super::{Parser, require};
use crate::{
    lexer::Word,
    syntax::{Calendar, Day, DayOfMonth, Field, Length, Needs, Unit},
};

type Reading = (Day, Needs);

impl Parser<'_> {
    pub(super) fn day(&mut self) -> Option<Reading> {
        let before = *self;
        let (day, needs) = self.longest(&[
            Self::anchor,
            Self::shifted_day,
            Self::weekday_and_date,
            Self::weekday_from_anchor,
        ])?;
        // "10.30 Saturday" is a time even in a year when October 30 is a Saturday.
        if needs == Needs::Preposition && before.is_surely_a_time() {
            return Some((day, needs));
        }
        match self.attempt(|p| p.trailing_weekday(&day, needs)) {
            Some(day) => Some((day, if needs < Needs::Field { Needs::Nothing } else { needs })),
            None => Some((day, needs)),
        }
    }

    /// A day that others can be counted from.
    fn anchor(&mut self) -> Option<Reading> {
        self.longest(&[
            |p| take!(p, Word::DaysAway(days) => (Day::away(days, Unit::Day), Needs::Nothing)),
            |p| {
                let needs = if p.at_han() { Needs::Preposition } else { Needs::End };
                take!(p, Word::NextDay => (Day::away(1, Unit::Day), needs))
            },
            Self::annual_day,
            |p| p.calendar().map(|(date, needs)| (Day::Calendar(date), needs)),
            Self::weekday_in_week,
            Self::weekend,
            Self::week,
            Self::today_in_another_period,
        ])
    }

    pub(super) fn weekday(&mut self) -> Option<Weekday> {
        let weekday = self.attempt(|p| {
            // 一周三次 is three times a week.
            take!(p, Word::Weekday(weekday) => weekday)
                .filter(|_| !(p.at_han() && sees!(p, Word::Times)))
        })?;
        self.abbreviation_dot();
        Some(weekday)
    }

    /// The "coming" of "this coming Friday", but not of "plumber coming Friday".
    pub(super) fn coming(&mut self) -> bool {
        let is_verb = self.peek().is_some_and(|next| next.text == "coming")
            && self.previous().is_some_and(|last| last.is_alphanumeric())
            && !self.follows_any(|word| {
                matches!(word, Word::The | Word::On | Word::By | Word::Due | Word::For | Word::Of)
            });
        !is_verb && self.eat(Word::Coming)
    }

    /// "This", "next" or "coming", which add nothing to a date or a month.
    pub(super) fn pointer(&mut self) -> bool {
        self.coming() || take!(self, Word::Step(0 | 1) => ()).is_some()
    }

    /// next week, the month after next, 下下周
    pub(super) fn units_away(&mut self, unit: Unit) -> Option<i64> {
        self.attempt(|p| {
            p.eat(Word::The);
            let step = p.coming().then_some(1).or_else(|| take!(p, Word::Step(step) => step));
            p.expect(Word::Unit(unit, 1))?;
            step.or_else(|| take!(p, Word::AfterNext => 2))
        })
    }

    fn weekday_in_week(&mut self) -> Option<Reading> {
        let chinese = self.at_han();
        // The Chinese names of the days count from Monday.
        let week_start = if chinese { Weekday::Monday } else { self.cx.week_start };
        let in_week = |weeks, weekday| Day::away(weeks, Unit::Week).in_week(weekday, week_start);
        if let Some(day) = self.attempt(|p| {
            let weeks = p.units_away(Unit::Week)?;
            p.mark(",-");
            let _ = p.eat(Word::Of) || p.eat(Word::On);
            Some(in_week(weeks, p.weekday()?))
        }) {
            return Some((day, Needs::Nothing));
        }
        let article = self.eat(Word::The);
        let coming = self.coming();
        let step = take!(self, Word::Step(step) => step);
        let ambiguous = sees!(self, Word::Ambiguous);
        let weekday = self.weekday()?;
        let week = self.attempt(|p| {
            require(!chinese)?;
            if p.eat(Word::AfterNext) {
                return Some(2);
            }
            let _ = p.eat(Word::Of) || p.eat(Word::In) || p.mark(",").is_some();
            p.units_away(Unit::Week)
        });
        let day = match (week, step) {
            (Some(weeks), _) => in_week(weeks, weekday),
            _ if coming => Day::away(1, Unit::Day).onward_to(weekday),
            (_, Some(0)) if !chinese => Day::Today.onward_to(weekday),
            (_, Some(-1)) if !chinese => Day::away(-1, Unit::Week).onward_to(weekday),
            (_, Some(weeks)) => Day::away(weeks, Unit::Week).same_week(weekday),
            _ if article => return None,
            _ if ambiguous => return Some((Day::Today.onward_to(weekday), Needs::End)),
            _ => Day::Today.onward_to(weekday),
        };
        Some((day, Needs::Nothing))
    }

    /// A weekend is its Saturday, or its Sunday once that has come.
    fn weekend(&mut self) -> Option<Reading> {
        let chinese = self.at_han();
        let step = take!(self, Word::TheWeekend => Some(0)).or_else(|| {
            let step = self.coming().then_some(0).or_else(|| take!(self, Word::Step(step) => step));
            self.expect(Word::Weekend).map(|()| step)
        })?;
        require(step.is_some() || !sees!(self, Word::Before | Word::After))?;
        let day = match step.unwrap_or(0) {
            0 if self.cx.now.weekday() == Weekday::Sunday => Day::Today,
            weeks => Day::away(weeks, Unit::Week).same_week(Weekday::Saturday),
        };
        Some((day, if step.is_some() || chinese { Needs::Edge } else { Needs::Field }))
    }

    /// A week to come is its Monday. The end of a week is its Friday.
    fn week(&mut self) -> Option<Reading> {
        let (chinese, topic) = (self.at_han(), self.follows(Word::For));
        let week_start = self.cx.week_start;
        let friday = |weeks| match weeks {
            0 => Day::Today.onward_to(Weekday::Friday),
            _ => Day::away(weeks, Unit::Week).in_week(Weekday::Friday, week_start),
        };
        let monday = |weeks| Day::away(weeks, Unit::Week).in_week(Weekday::Monday, week_start);
        self.eat(Word::The);
        if self.eat(Word::EndOfWeek) {
            return Some((friday(0), Needs::Nothing));
        }
        if self.eat(Word::EndOf) {
            let weeks = self.units_away(Unit::Week).or_else(|| self.bare_unit(Unit::Week, 0))?;
            return Some((friday(weeks), Needs::Edge));
        }
        self.eat(Word::StartOf);
        Some(match self.units_away(Unit::Week)? {
            0 => (friday(0), Needs::Field),
            weeks if topic => (monday(weeks), Needs::Field),
            weeks => (monday(weeks), if chinese { Needs::Edge } else { Needs::End }),
        })
    }

    /// 明年的今天, 下个月今天
    fn today_in_another_period(&mut self) -> Option<Reading> {
        let day = self.period_away()?;
        self.eat(Word::Of);
        require(self.at_han() && self.eat(Word::DaysAway(0)))?;
        Some((day, Needs::Nothing))
    }

    /// this week, March, 去年: the unit, and a day within it.
    pub(crate) fn named_period(&mut self) -> Option<(Day, Unit)> {
        self.longest(&[
            |p| Some((Day::away(p.units_away(Unit::Week)?, Unit::Week), Unit::Week)),
            |p| take!(p, Word::YearsAway(years) => (Day::away(years, Unit::Year), Unit::Year)),
            |p| Some((Day::Calendar(p.lone_month()?.0), Unit::Month)),
        ])
    }

    /// Today's like in another week, month or year.
    pub(super) fn period_away(&mut self) -> Option<Day> {
        self.longest(&[
            |p| take!(p, Word::YearsAway(years) => Day::away(years, Unit::Year)),
            |p| Some(Day::away(p.units_away(Unit::Month)?, Unit::Month)),
            |p| Some(Day::away(p.units_away(Unit::Week)?, Unit::Week)),
        ])
    }

    /// in 3 days, 3天后, the day after tomorrow, a week on Friday, two Mondays from now, 春节前一天
    fn shifted_day(&mut self) -> Option<Reading> {
        let day = self.longest(&[
            |p| Some(Day::Today.shifted(p.distance_from_now().filter(|l| l.minutes == 0)?)),
            |p| {
                let ahead = p.eat(Word::In);
                let length =
                    p.length().or_else(|| p.bare_unit(Unit::Day, Length::of(1, Unit::Day)))?;
                let british =
                    !ahead && length == Length::of(length.days / 7, Unit::Week) && p.eat(Word::On);
                let length = if british { length } else { p.directed(length)? };
                require(length.minutes == 0)?;
                Some(p.anchor().filter(|(_, needs)| *needs < Needs::Field)?.0.shifted(length))
            },
            |p| {
                let (day, _) = p.anchor()?;
                require(p.at_han())?;
                p.eat(Word::Of);
                let is_before = p.eat(Word::Ago);
                require(is_before || p.eat(Word::Later))?;
                let length = p.length().filter(|length| length.minutes == 0)?;
                Some(day.shifted(if is_before { length.backwards() } else { length }))
            },
            |p| {
                let count = p.number().filter(|count| *count > 0)?;
                let weekday = take!(p, Word::Weekdays(day) | Word::Weekday(day) => day)?;
                require(!p.at_han())?;
                p.expect(Word::Later)?;
                Some(Day::away(7 * count - 6, Unit::Day).onward_to(weekday))
            },
        ])?;
        Some((day, Needs::Nothing))
    }

    /// in 3 days, 3 days from now, 3 days ago, 过三天, 半小时后
    pub(super) fn distance_from_now(&mut self) -> Option<Length> {
        self.attempt(|p| {
            let ahead = p.eat(Word::In) || p.mark("+").is_some();
            // "After two hours of sleep" measures the sleep.
            let length = p.length().filter(|_| p.at_han() || !sees!(p, Word::Of))?;
            // 5日前 is "by the 5th".
            if !ahead && !p.follows(Word::DayMark) && p.eat(Word::Ago) {
                return Some(length.backwards());
            }
            // "In a week's time" is a date, but "a week's time" is not.
            let suffixed = !sees!(p, Word::Times);
            (!sees!(p, Word::Listed) && p.eat(Word::Later) && suffixed || ahead).then_some(length)
        })
    }

    pub(super) fn directed(&mut self, length: Length) -> Option<Length> {
        take!(self, Word::After => length)
            .or_else(|| take!(self, Word::Before => length.backwards()))
    }

    /// Friday the 13th, Mon 21, next Friday, March 5
    fn weekday_and_date(&mut self) -> Option<Reading> {
        let (chinese, pointed) = (self.at_han(), !sees!(self, Word::Weekday(_)));
        let (named, _) = self.weekday_in_week()?;
        let named = self.date_of(&named)?;
        self.mark(",-");
        let bracket = self.mark("(").is_some();
        let mut timed = *self;
        let (mut date, needs) = self.calendar().or_else(|| {
            let day = self.at_digits().then(|| self.plain_day())??;
            Some((Calendar::new(Field::Open, Field::Open, DayOfMonth::Number(day)), Needs::Company))
        })?;
        require(!bracket || self.mark(")").is_some())?;
        let ends = self.closes_clause() || self.ahead(Self::clock);
        let resolved = self.date_of(&Day::Calendar(date));
        let is_a_time = timed.clock().is_some() && timed.position >= self.position;
        match (date.month, date.day) {
            _ if needs == Needs::Field || needs > Needs::Nothing && self.is_counting() => None,
            // "Friday 12 to 1" has hours, even if that Friday is the 12th.
            (_, DayOfMonth::Number(..=12))
                if needs == Needs::Company && timed.position > self.position =>
            {
                None
            }
            _ if resolved == Some(named) => Some(()),
            // "Friday 3" is three o'clock, and "Friday 7.30" half past seven.
            (Field::Open, DayOfMonth::Number(..=12)) if needs == Needs::Company => None,
            (Field::Open, _) if pointed => None,
            (Field::Open, _) => {
                date.weekday = Some(named.weekday());
                require(ends)
            }
            // "Sat 10.30" is a time even in a year when October 30 is a Saturday. But 周六3.20,
            // which is the usual way to write a date, is one if it is a Saturday within the month.
            _ if needs >= Needs::Preposition => {
                let is_near = chinese && resolved? <= self.date_of(&Day::away(1, Unit::Month))?;
                require((is_near || !is_a_time) && resolved?.weekday() == named.weekday())
            }
            _ => require(ends || needs == Needs::Nothing),
        }?;
        Some((Day::Calendar(date), Needs::Nothing))
    }

    /// Friday in two weeks, the Monday after May 5
    fn weekday_from_anchor(&mut self) -> Option<Reading> {
        self.eat(Word::The);
        let weekday = self.weekday()?;
        self.mark(",");
        if let Some((day, _)) = self.shifted_day() {
            return Some((day.same_week(weekday), Needs::Nothing));
        }
        let days =
            if self.eat(Word::Before) { -7 } else { self.expect(Word::After).map(|()| 1)? };
        let (anchor, _) = self.anchor().filter(|(_, needs)| *needs <= Needs::End)?;
        Some((anchor.shifted(Length::of(days, Unit::Day)).onward_to(weekday), Needs::Nothing))
    }

    /// The weekday in "in two weeks on Friday" chooses a day; that in 3月5日（周五） only repeats it.
    fn trailing_weekday(&mut self, day: &Day, needs: Needs) -> Option<Day> {
        let bracket = self.mark("(,") == Some("(");
        let _ = self.eat(Word::Of) || self.eat(Word::On);
        let weekday = self.weekday()?;
        require(!bracket || self.mark(")").is_some())?;
        match day {
            Day::Shifted(_, length) if length.days != 0 && length.days % 7 == 0 => {
                Some(day.clone().same_week(weekday))
            }
            _ if day.names_a_month() && needs < Needs::Preposition => Some(day.clone()),
            _ => (self.date_of(day)?.weekday() == weekday).then(|| day.clone()),
        }
    }
}
