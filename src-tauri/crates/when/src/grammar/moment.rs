//! A whole date phrase: a day, a part of the day and a time, in any order, with their prepositions.

use super::{Parser, require};
use crate::{
    lexer::Word,
    syntax::{Clock, Day, Length, Meridiem, Moment, Needs, Part, Unit},
};

type Reading = (Moment, Needs);

/// A day, a part of the day, a time, and the day said over again.
const MOST_PIECES: usize = 4;

impl Parser<'_> {
    pub(crate) fn moment(&mut self) -> Option<Reading> {
        self.attempt(|p| {
            // The 22-24 of "March 22-24" is no range of hours.
            let opens = p.position == 0 && !p.ahead(Self::day_range);
            let starting = sees!(p, Word::Starting);
            let (mut moment, mut needs) = p.piece(&Moment::default())?;
            // A time does not make a date of the version in "upgrade to 3.12 at 3pm".
            let may_grow = opens || needs <= Needs::End || moment.clock.is_some();
            for _ in 1..if may_grow { MOST_PIECES } else { 0 } {
                let longer = p.attempt(|p| {
                    let longer = p.further_piece(&moment)?;
                    (needs != Needs::Company || p.is_an_hour(&longer)).then_some(longer)
                });
                let Some(longer) = longer else { break };
                (moment, needs) = (longer, Needs::Nothing);
            }
            require(needs != Needs::Company)?;
            let closed = !sees!(p, Word::Compound)
                && (p.eat(Word::Closing) || starting && p.eat(Word::Onwards));
            // 国庆后 names no day.
            if closed
                && p.follows(Word::Later)
                && matches!(moment.day, Some(Day::Annual(..)))
                && !moment.has_time()
            {
                needs = Needs::Field;
            }
            Some((
                moment,
                if closed && needs < Needs::Field { needs.min(Needs::Edge) } else { needs },
            ))
        })
    }

    /// "7 in the morning" and "7 tomorrow morning" are times; "2 tonight" and "7 tomorrow" are not.
    fn is_an_hour(mut self, moment: &Moment) -> bool {
        let part = moment.part.or_else(|| self.part(moment)?.0.part);
        moment
            .clock
            .is_some_and(|clock| part.map_or(clock.minute != 0, |part| part.suits(clock.hour)))
    }

    /// `so_far` with the next piece, if the two belong together.
    pub(super) fn further_piece(&mut self, so_far: &Moment) -> Option<Moment> {
        let iso_separator = self.is_glued() && self.peek()?.text == "t";
        self.position += usize::from(iso_separator);
        if self.mark(",").is_none() && !self.is_glued() {
            self.mark("-");
        }
        self.eat(Word::Of);
        // The first day of "9am Mon-Fri" is not the day of that time.
        require(
            so_far.day.is_some() || !self.ahead(Self::day_range) && !self.ahead(Self::listed_days),
        )?;
        let after_han = self.follows_han() && (self.is_glued() || so_far.part.is_some());
        let (mut piece, needs) = self.piece(so_far)?;
        if let (Some(first), Some(again)) = (&so_far.day, &piece.day)
            && self.date_of(first) == self.date_of(again)
        {
            piece.day = None;
        }
        // Bare hours such as 2-4 need less beside a weekday or a part of the day.
        let expects_hours = so_far.part.is_some() || matches!(so_far.day, Some(Day::OnOrAfter(..)));
        let is_range = piece.clock.is_some_and(|clock| clock.end.is_some())
            && (expects_hours || needs == Needs::Preposition || self.closes_clause());
        let fits = match needs {
            Needs::Nothing => true,
            Needs::Edge => piece.clock.is_some() || !self.is_counting(),
            Needs::End => self.closes_clause() || piece.clock.is_some() && !self.number_goes_on(),
            Needs::Preposition | Needs::Company if is_range => true,
            Needs::Preposition => self.closes_clause() && piece.clock.is_some(),
            Needs::Field => false,
            // 下午3.30接孩子
            Needs::Company if after_han && piece.clock.is_some_and(|clock| clock.minute != 0) => {
                self.closes_clause() || so_far.part.is_some() && !self.number_goes_on()
            }
            Needs::Company => self.closes_clause() && !self.at_han(),
        };
        so_far.and(&piece).filter(|_| fits)
    }

    /// One piece with its prepositions and its zone.
    pub(super) fn piece(&mut self, so_far: &Moment) -> Option<Reading> {
        let zone = self.zone_before();
        let (piece, needs) = self.governed_piece(so_far)?;
        if zone.is_some() || !piece.has_time() && !so_far.has_time() {
            return Some((Moment { zone, ..piece }, needs));
        }
        let zone = self.zone_after(needs <= Needs::Edge || so_far.day.is_some());
        let needs = if zone.is_some() && piece.clock.is_some() { Needs::Nothing } else { needs };
        Some((Moment { zone, ..piece }, needs))
    }

    fn governed_piece(&mut self, so_far: &Moment) -> Option<Reading> {
        let labelled = self.follows(Word::Label);
        let mut readings = Vec::new();
        let (mut ahead, mut prepositions) = (*self, Vec::new());
        // A preposition may also begin a piece, as in "after 3 days" and "at night".
        while prepositions.len() < 4 {
            let mut end = ahead;
            if let Some((piece, needs)) = end.bare_piece(so_far)
                && let Some(needs) = ahead.governed(&prepositions, &piece, needs)
            {
                readings.push((piece, needs, end));
            }
            let Some(preposition) = ahead.preposition() else { break };
            prepositions.push(preposition);
        }
        let (piece, needs, end) =
            readings.into_iter().rev().max_by_key(|(.., end)| end.position)?;
        require(needs != Needs::Company || !labelled)?;
        *self = end;
        Some((piece, needs))
    }

    pub(crate) fn preposition(&mut self) -> Option<Word> {
        take!(self, word @ (Word::On | Word::At | Word::Around | Word::By | Word::Due | Word::For) => word)
    }

    /// What the piece that starts here needs after these prepositions; `None` if they are not its own.
    fn governed(&self, prepositions: &[Word], piece: &Moment, needs: Needs) -> Option<Needs> {
        let Some(last) = prepositions.last() else { return Some(needs) };
        let only_time = piece.day.is_none();
        let chinese = self.follows_han();
        // Nobody says "on tomorrow" or "on 3pm": that "on" belongs to a verb.
        let relative = only_time && !sees!(self, Word::The)
            || sees!(self, Word::DaysAway(_) | Word::DayPart(..) | Word::In);
        let hour = piece
            .clock
            .filter(|clock| clock.end.is_none() && (clock.hour <= 12 || clock.minute != 0));
        let sum = self.ahead(|p| p.digits().and_then(|_| p.tight_mark(".-")));
        require(
            !(prepositions.len() > 1 && prepositions[0] == Word::For && *last != Word::Around),
        )?;
        match (last, needs) {
            // "After Christmas" names no day.
            (Word::By, _) if self.follows(Word::After) && sees!(self, Word::Holiday(_)) => {
                Some(Needs::Field)
            }
            (Word::On, _) if relative && !chinese => None,
            (Word::For, Needs::Company) => None,
            (Word::For, _) => Some(needs),
            (Word::At | Word::Around | Word::By, Needs::Preposition) if sum && !only_time => None,
            (Word::By, Needs::Company) if sum => None,
            (Word::At, Needs::Company) if hour.is_some() => Some(Needs::End),
            (_, Needs::Company) if hour.is_some() && prepositions.contains(&Word::At) => {
                Some(Needs::End)
            }
            // "By 5" and "about 5" are as often amounts.
            (Word::At, Needs::Company) => Some(Needs::Company),
            (_, Needs::Company) => hour.map(|_| Needs::Preposition),
            (_, Needs::Preposition) => Some(Needs::End),

            _ => Some(needs),
        }
    }

    fn bare_piece(&mut self, so_far: &Moment) -> Option<Reading> {
        if so_far.day.is_some() && self.eat(Word::SameTime) {
            return Some((Moment { delay: Some(0), ..Moment::default() }, Needs::Nothing));
        }
        let mut after_part = *self;
        let part = after_part.part(so_far);
        let day = |p: &mut Self| p.day().map(|(day, needs)| (Moment::on(day), needs));
        // After "at" or a day, 7.30 is a time. Elsewhere it may be July 30.
        let other = if self.is_surely_a_time()
            || self.follows(Word::At)
            || so_far.day.is_some()
            || so_far.part.is_some()
        {
            self.longest(&[Self::delay, Self::end_of_day, Self::timed, day])
        } else {
            self.longest(&[Self::delay, Self::end_of_day, day, Self::timed])
        };
        if part.is_some() && (other.is_none() || after_part.position >= self.position) {
            *self = after_part;
            return part;
        }
        other
    }

    fn timed(&mut self) -> Option<Reading> {
        let (clock, needs) = self.clock()?;
        Some((Moment { clock: Some(clock), ..Moment::default() }, needs))
    }

    /// in the morning, tonight, 下午, and after a day or a time, "morning" alone.
    pub(super) fn part(&mut self, so_far: &Moment) -> Option<Reading> {
        let with = |day, part| Moment { day, part: Some(part), ..Moment::default() };
        if let Some((days, part)) = take!(self, Word::DayPart(days, part) => (days, part)) {
            return Some((with(Some(Day::away(days, Unit::Day)), part), Needs::Nothing));
        }
        if so_far.day.is_some()
            && !so_far.has_time()
            && let Some(part) = self.attempt(Self::half_of_day)
        {
            return Some((with(None, part), Needs::Nothing));
        }
        let chinese = self.at_han();
        let this = !chinese && self.eat(Word::Step(0));
        let article = self.eat(Word::The);
        let linked = self.eat(Word::InThe)
            || so_far.clock.is_some() && self.eat(Word::In)
            || sees!(self, Word::Standalone);
        let part = take!(self, Word::Part(part) => part).or_else(|| self.short_part(so_far))?;
        require(!article || sees!(self, Word::Of))?;
        // In "3 morning slots", the number counts things and the word describes them.
        let may_be_a_count = so_far.day.is_none()
            && so_far.clock.is_some_and(|clock| clock.meridiem.is_none() && clock.minute == 0);
        let is_attached = chinese || this || linked;
        require(!may_be_a_count || is_attached || self.closes_clause() || self.ahead(Self::day))?;
        let needs = if this || so_far.day.is_some() || so_far.clock.is_some() {
            Needs::Nothing
        } else if chinese {
            Needs::Edge
        } else {
            // With no preposition or time beside it, the word is a noun, as in "movie night".
            let timed =
                part != Part::Night && self.ahead(|p| p.eat(Word::At).then(|| p.clock())?);
            require(
                linked || timed || article && self.ahead(|p| p.eat(Word::Of).then(|| p.day())?),
            )?;
            Needs::End
        };
        Some((with(this.then_some(Day::Today), part), needs))
    }

    /// The "pm" of "tomorrow pm".
    fn half_of_day(&mut self) -> Option<Part> {
        let half = take!(self, Word::Meridiem(half) => half).filter(|_| self.ends_clause())?;
        Some(if half == Meridiem::Am { Part::Morning } else { Part::Afternoon })
    }

    /// The 晚 of 周五晚 and 晚8点, but not of 晚饭.
    fn short_part(&mut self, so_far: &Moment) -> Option<Part> {
        require(!sees!(self, Word::Hint(_)))?;
        let part = take!(self, Word::ShortPart(part) => part)?;
        let timed = self.ahead(|p| p.clock().filter(|(_, needs)| *needs <= Needs::Edge));
        (timed || so_far.day.is_some() && self.closes_clause()).then_some(part)
    }

    /// the end of tomorrow
    fn end_of_day(&mut self) -> Option<Reading> {
        self.eat(Word::The);
        self.expect(Word::EndOf)?;
        require(!self.ahead(|p| p.period_away().or_else(|| p.month().map(|_| Day::Today))))?;
        let (day, _) = self.day().filter(|(_, needs)| *needs <= Needs::End)?;
        Some((
            Moment { clock: Some(Clock::exactly(24 * 60 - 1)), ..Moment::on(day) },
            Needs::Nothing,
        ))
    }

    /// in 20 minutes, 半小时后, 2 hours before noon, this time next week, now
    fn delay(&mut self) -> Option<Reading> {
        fn after(length: Length) -> Moment {
            let day = Day::Today.shifted(length);
            Moment { delay: Some(length.minutes), ..Moment::on(day) }
        }
        self.longest(&[
            |p| Some((after(p.distance_from_now().filter(|l| l.minutes != 0)?), Needs::Nothing)),
            |p| {
                let length = p.length().filter(|l| *l == Length::of(l.minutes, Unit::Minute))?;
                let delay = Some(p.directed(length)?.minutes);
                let (clock, _) = p.clock().filter(|(_, needs)| *needs <= Needs::Edge)?;
                Some((Moment { clock: Some(clock), delay, ..Moment::default() }, Needs::Nothing))
            },
            |p| {
                p.expect(Word::SameTime)?;
                let day = p.period_away().or_else(|| Some(p.day()?.0))?;
                Some((Moment { delay: Some(0), ..Moment::on(day) }, Needs::Nothing))
            },
            |p| take!(p, Word::Now => (after(Length::default()), Needs::Field)),
        ])
    }
}

impl Part {
    pub(super) fn suits(self, hour: i64) -> bool {
        match self {
            Self::Dawn | Self::Morning => (1..12).contains(&hour),
            Self::Noon | Self::Afternoon => hour == 12 || (1..7).contains(&hour),
            Self::Evening | Self::Night | Self::LateNight => (5..=12).contains(&hour),
        }
    }
}
