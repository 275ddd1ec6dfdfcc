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
        if self.follows(Word::DayMark) {
            let day = |day| date(Field::Open, Field::Open, day);
            return Some((day(first), day(last), Needs::Edge));
        }
        self.eat(Word::Of);
        let needs = if sees!(self, Word::Ambiguous) { Needs::End } else { Needs::Nothing };
        let month = self.month()?;
        let year = self.year_after().unwrap_or(Field::Open);
        Some((date(year, month, first), date(year, month, last), needs))
    }

    fn two_numbers(&mut self, link: Word) -> Option<(i64, i64)> {
        let number = |p: &mut Self| {
            p.eat(Word::The);
            let day = p.ordinal().or_else(|| p.number())?;
            p.eat(Word::DayMark);
            Some(day)
        };
        let first = number(self)?;
        self.range_link(link)?;
        Some((first, number(self)?))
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
