//! Lists of times, which only a repeat can have: at 8am and 5pm, 早上8点、中午12点和晚上6点.

use super::{Parser, require};
use crate::{
    lexer::Word,
    syntax::{Day, Moment, Needs},
};

/// One in each hour.
const MOST_TIMES: usize = 24;

impl Parser<'_> {
    /// The first of two or more times, and the rest.
    pub(crate) fn times(&mut self) -> Option<(Moment, Vec<Moment>)> {
        self.attempt(|p| {
            let (first, needs) = p.time_of_day()?;
            require(first.clock.is_some() && needs <= Needs::End)?;
            let rest = p.more_times(&first)?;
            Some((first, rest))
        })
    }

    /// The times that follow `first` in a list, if any do.
    pub(super) fn more_times(&mut self, first: &Moment) -> Option<Vec<Moment>> {
        let mut times = Vec::new();
        while times.len() < MOST_TIMES
            && let Some(time) = self.attempt(|p| p.listed_time(times.last().unwrap_or(first)))
        {
            times.push(time);
        }
        (!times.is_empty()).then_some(times)
    }

    fn listed_time(&mut self, previous: &Moment) -> Option<Moment> {
        let mark = self.mark(",、/");
        let joined = self.eat(Word::And) || mark == Some("、");
        // Chinese may run them together, as in 早8点晚5点.
        require(joined || mark.is_some() || self.at_han())?;
        let (time, needs) = self.time_of_day()?;
        let listed = match (previous.clock, time.clock) {
            (Some(_), Some(_)) => true,
            // "Every morning, at 8" is one time.
            (None, _) => joined,
            // "At 8 and evening walk" has one too.
            (Some(_), None) => joined && self.closes_clause(),
        };
        let is_a_time = needs == Needs::Nothing || self.closes_clause();
        (listed && is_a_time).then_some(time)
    }

    /// An hour, a part of the day, or one of each.
    fn time_of_day(&mut self) -> Option<(Moment, Needs)> {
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
