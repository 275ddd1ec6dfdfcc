//! From one day to another: March 22-24, Friday 6pm to Sunday noon, 下周一到周三.

use jiff::civil::Date;

use super::{Parser, require};
use crate::{
    lexer::Word,
    syntax::{Calendar, Clock, ClockEnd, Day, DayOfMonth, Field, Moment, Needs},
};

/// In hours.
const LONGEST_STRETCH: i64 = 366 * 24;

type Ends = (Day, Day, Needs);

impl Parser<'_> {
    /// The first day, and the last with its time. One that lasts under a day is only a moment
    /// with a length.
    pub(crate) fn stretch(&mut self) -> Option<(Option<Date>, Moment, Needs)> {
        self.longest(&[Self::timed_stretch, |p| {
            let (first, last, needs) = p.day_range()?;
            p.eat(Word::Throughout);
            Some((Some(first), Moment::on(Day::On(last)), needs))
        }])
    }

    /// Whether the range since `start` tells where something moves from and to. "Move house
    /// March 22-24" does not.
    pub(super) fn is_a_move(&self, start: usize) -> bool {
        let read = &self.tokens[start..self.position];
        read.iter().any(|token| token.text == "to")
            && Self { position: start, ..*self }.comes_after(Word::Moving)
    }

    /// Consumes what opens a range, and gives the word that will link its ends.
    pub(super) fn range_opening(&mut self) -> Word {
        if self.eat(Word::Between) {
            return Word::And;
        }
        self.eat(Word::Starting);
        Word::Through
    }

    /// "Between" is as often followed by a dash as by "and".
    pub(super) fn range_link(&mut self, link: Word) -> Option<()> {
        self.expect(link).or_else(|| self.expect(Word::Through))
    }

    pub(crate) fn day_range(&mut self) -> Option<(Date, Date, Needs)> {
        let before = *self;
        take!(self, Word::On | Word::Due | Word::For => ());
        let link = self.range_opening();
        let readings = [Self::days_after_month, Self::days_before_month, Self::two_days];
        let (first, last, needs) =
            readings.iter().find_map(|read| self.attempt(|p| read(p, link)))?;
        require(!self.is_a_move(before.position))?;
        let (first, last) = self.ends(&first, &last)?;
        (first < last).then_some((first, last, needs))
    }

    /// March 22-24, 3月22到24号
    fn days_after_month(&mut self, link: Word) -> Option<Ends> {
        let year = self.year_before();
        let month = self.month()?;
        let (first, last) = self.two_numbers(link)?;
        require(!self.number_goes_on() || self.follows(Word::DayMark))?;
        require(!self.ahead(Self::month) && first < last)?;
        let year = year.or_else(|| self.year_after()).unwrap_or(Field::Open);
        Some((date(year, month, first), date(year, month, last), Needs::Nothing))
    }

    /// 22-24 March, 22-24号
    fn days_before_month(&mut self, link: Word) -> Option<Ends> {
        require(!self.follows(Word::Label))?;
        let (first, last) = self.two_numbers(link).filter(|(first, last)| first < last)?;
        let day = |day| date(Field::Open, Field::Open, day);
        if self.follows(Word::DayMark) {
            return Some((day(first), day(last), Needs::Edge));
        }
        // 19th-21st are days, where 3rd-5th may be grades or places.
        if last > 12 && self.follows(Word::OrdinalSuffix) && self.ends_clause() {
            return Some((day(first), day(last), Needs::End));
        }
        self.eat(Word::Of);
        let needs = if sees!(self, Word::Ambiguous) { Needs::End } else { Needs::Nothing };
        let month = self.month()?;
        let year = self.year_after().unwrap_or(Field::Open);
        Some((date(year, month, first), date(year, month, last), needs))
    }

    fn two_numbers(&mut self, link: Word) -> Option<(i64, i64)> {
        let first = self.day_number()?;
        self.range_link(link)?;
        Some((first, self.day_number()?))
    }

    fn day_number(&mut self) -> Option<i64> {
        self.eat(Word::The);
        let day = self.ordinal().or_else(|| self.number())?;
        self.eat(Word::DayMark);
        Some(day)
    }

    /// Consumes several days of one month: March 15, 17 and 19; 15 or 16 March; 3月15、16日.
    pub(crate) fn list_of_dates(&mut self) -> Option<()> {
        self.attempt(|p| {
            p.preposition();
            let has_month = p.month().is_some();
            let chinese = has_month && p.follows(Word::MonthMark);
            let mut last = p.day_number()?;
            let mut is_list = false;
            while let Some((day, is_joined)) = p.attempt(|p| {
                let is_paused = p.mark(",").is_some();
                let is_joined = p.mark("、").is_some() || p.eat(Word::And) || p.eat(Word::Or);
                let day = p.day_number().filter(|day| (last + 1..=31).contains(day))?;
                ((is_paused || is_joined) && !p.number_goes_on()).then_some((day, is_joined))
            }) {
                (last, is_list) = (day, is_joined);
            }
            require(is_list && (!chinese || p.follows(Word::DayMark)))?;
            if has_month {
                // The 20 of "March 15 and 20 April" has a month of its own.
                return require(!p.ahead(Self::month));
            }
            p.eat(Word::Of);
            // The month of "chapters 3 and 4 March 15" has a day of its own.
            take!(p, Word::Month(_) => ())
                .filter(|()| !p.ahead(|p| p.ordinal().or_else(|| p.plain_day())))
        })
    }

    fn two_days(&mut self, link: Word) -> Option<Ends> {
        // Alone, the 29 of "Mar 29-Apr 2" would be taken to run on into a code.
        let tight = self.attempt(|p| {
            let day = date(Field::Open, p.month()?, p.number()?);
            p.range_link(link).map(|()| (day, Needs::Nothing))
        });
        let (first, first_needs) =
            tight.or_else(|| self.day().filter(|_| self.range_link(link).is_some()))?;
        let (last, last_needs) = self.day()?;
        require(first_needs.max(last_needs) < Needs::Field)?;
        require(last_needs == Needs::Nothing || !self.is_counting())?;
        Some((first, last, first_needs.min(last_needs)))
    }

    fn timed_stretch(&mut self) -> Option<(Option<Date>, Moment, Needs)> {
        let before = *self;
        let link = self.range_opening();
        let (first, needs) = self.moment().filter(|(first, _)| first.clock.is_some())?;
        self.range_link(link)?;
        let (last, _) = self.moment().filter(|(_, needs)| *needs == Needs::Nothing)?;
        require(!self.is_a_move(before.position))?;
        let (from, to) = self.ends(first.day.as_ref()?, last.day.as_ref()?)?;
        let last = Moment { day: Some(Day::On(to)), ..last };
        let (begins, ends) = (first.timed(self.cx)?.when, last.timed(self.cx)?.when);
        require(begins < ends)?;
        match ends.time() {
            Some(end) if begins.start().duration_until(ends.start()).as_hours() < 24 => {
                let end = Clock::exactly(60 * i64::from(end.hour()) + i64::from(end.minute()));
                let clock = Clock { end: Some(ClockEnd::new(end, None)), ..first.clock? };
                Some((None, Moment { clock: Some(clock), ..first }, needs))
            }
            _ => Some((Some(from), last, needs)),
        }
    }

    fn ends(&self, first: &Day, last: &Day) -> Option<(Date, Date)> {
        let workdays = &self.cx.workdays;
        let (from, to) = if first.is_open_date() && last.names_a_month() {
            // The range may have begun already.
            let to = self.date_of(last)?;
            (first.latest_by(to, workdays)?, to)
        } else {
            let from = self.date_of(first)?;
            let after = if last.comes_round() { from } else { self.cx.now.date() };
            (from, last.resolve(after, workdays)?)
        };
        (from.duration_until(to).as_hours() < LONGEST_STRETCH).then_some((from, to))
    }
}

fn date(year: Field, month: Field, day: i64) -> Day {
    Day::Calendar(Calendar::new(year, month, DayOfMonth::Number(day)))
}
