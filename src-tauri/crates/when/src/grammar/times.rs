//! Lists of times, which only a repeat can have: at 8am and 5pm, 早上8点、中午12点和晚上6点.

use super::{Parser, require};
use crate::{
    lexer::Word,
    syntax::{Clock, Day, Moment, Needs, Part},
};

/// A repeat can have at most one time in each hour.
const MOST_TIMES: usize = 24;

impl Parser<'_> {
    /// The first of two or more times, and the rest.
    pub(crate) fn times(&mut self) -> Option<(Moment, Vec<Moment>)> {
        if self.ahead(Self::parts_and_hours) {
            return self.times_of_parts();
        }
        self.attempt(|p| {
            let (first, needs) = p.time_of_day()?;
            require(first.clock.is_some() && needs <= Needs::End)?;
            let rest = p.more_times(&first)?;
            Some((first, rest))
        })
    }

    /// 早晚8点, 早中晚各一次, 早晚7点和9点
    pub(super) fn times_of_parts(&mut self) -> Option<(Moment, Vec<Moment>)> {
        self.attempt(|p| {
            let (parts, clocks) = p.parts_and_hours()?;
            // 各两片 says how much to take, and makes no sense without the parts before it.
            require(!sees!(p, Word::Each))?;
            let mut times = Vec::new();
            for (index, &part) in parts.iter().enumerate() {
                let clock = match clocks[..] {
                    [] => None,
                    [shared]
                        if parts == [Part::Morning, Part::Night] && shared.fits_both_ends() =>
                    {
                        Some(shared)
                    }
                    _ if clocks.len() == parts.len() => Some(clocks[index]),
                    _ => return None,
                };
                times.push(Moment { part: Some(part), clock, ..Moment::default() });
            }
            Some((times.remove(0), times))
        })
    }

    /// Parts of the day in one word, and the hours after them, whether or not they fit each other.
    pub(crate) fn parts_and_hours(&mut self) -> Option<(&'static [Part], Vec<Clock>)> {
        if let Some(clocks) = self.attempt(Self::clipped_hours) {
            return Some((&[Part::Morning, Part::Night], clocks));
        }
        let parts = take!(self, Word::Parts(parts) => parts)?;
        self.eat(Word::OnceEach);
        let mut clocks = Vec::new();
        while clocks.len() < MOST_TIMES
            && let Some((clock, _)) = self.attempt(|p| {
                p.list_separator();
                p.clock().filter(|(_, needs)| *needs <= Needs::Edge)
            })
        {
            clocks.push(clock);
        }
        if !self.eat(Word::OnceEach) {
            // 早晚两次 says no more than 早晚.
            self.attempt(|p| require(p.number()? == parts.len() as i64 && p.eat(Word::Times)));
        }
        Some((parts, clocks))
    }

    /// 早8晚8, 早七晚九点
    fn clipped_hours(&mut self) -> Option<Vec<Clock>> {
        let hour =
            |p: &mut Self| p.number().filter(|hour| *hour < 24).map(|hour| Clock::new(hour, 0));
        self.expect(Word::ShortPart(Part::Morning))?;
        let morning = hour(self)?;
        self.list_separator();
        self.expect(Word::ShortPart(Part::Night))?;
        let night = self.clock().map(|(clock, _)| clock).or_else(|| hour(self))?;
        // 早1晚2片 counts pills.
        (morning.hour > 4 && !self.is_counting()).then(|| vec![morning, night])
    }

    /// The times that follow `first` in a list, if any do.
    pub(crate) fn more_times(&mut self, first: &Moment) -> Option<Vec<Moment>> {
        let mut times = Vec::new();
        while times.len() < MOST_TIMES
            && let Some(time) = self.attempt(|p| p.listed_time(times.last().unwrap_or(first)))
        {
            times.push(time);
        }
        (!times.is_empty()).then_some(times)
    }

    /// Consumes the rest of a list or a choice of times, and tells whether there was any.
    pub(crate) fn skip_other_times(&mut self, first: &Moment) -> bool {
        let start = self.position;
        self.more_times(first);
        while self.other_time().is_some() {}
        self.position > start
    }

    /// The "or 4pm" of "3pm or 4pm".
    fn other_time(&mut self) -> Option<Moment> {
        self.attempt(|p| {
            p.expect(Word::Or)?;
            let (time, needs) = p.time_of_day()?;
            (time.clock.is_some() && (needs <= Needs::Edge || p.closes_clause())).then_some(time)
        })
    }

    fn listed_time(&mut self, previous: &Moment) -> Option<Moment> {
        let mark = self.mark(",、/");
        let joined = self.eat(Word::And) || mark == Some("、");
        // Chinese may run them together, as in 早8点晚5点.
        require(joined || mark.is_some() || self.at_han())?;
        let (time, needs) = self.time_of_day()?;
        let listed = match (previous.clock, time.clock) {
            (Some(_), Some(_)) => true,
            // "Every morning, at 8" is one time, but 早上晚上8点 is two.
            (None, _) => {
                joined || self.follows_han() && time.part.is_some() && time.part != previous.part
            }
            // "At 8 and evening walk" has one too.
            (Some(_), None) => joined && self.closes_clause(),
        };
        let is_a_time = needs == Needs::Nothing || self.closes_clause();
        (listed && is_a_time).then_some(time)
    }

    /// An hour, a part of the day, or one of each.
    pub(crate) fn time_of_day(&mut self) -> Option<(Moment, Needs)> {
        let (time, needs) = self.time_piece(&Moment::default())?;
        // In Chinese the part comes first, so one after an hour begins the next time.
        if time.clock.is_some() && self.at_han() {
            return Some((time, needs));
        }
        let both = self.attempt(|p| {
            let (piece, needs) = p.time_piece(&time)?;
            require(needs <= Needs::Edge || p.closes_clause())?;
            time.and(&piece)
        });
        Some(both.map_or((time, needs), |both| (both, Needs::Nothing)))
    }

    fn time_piece(&mut self, so_far: &Moment) -> Option<(Moment, Needs)> {
        // The repeat stands for the day, beside which "evening" or a bare hour can be read.
        let dated = Moment { day: Some(Day::Today), ..so_far.clone() };
        self.piece(&dated).filter(|(piece, _)| piece.day.is_none() && piece.delay.is_none())
    }
}
