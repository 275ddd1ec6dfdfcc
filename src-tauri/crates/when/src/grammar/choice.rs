//! Hours that take their meaning from the last of a list: 3 or 4pm, 8 or 9 tonight, 3或4点.

use super::{Parser, require};
use crate::{
    lexer::Word,
    syntax::{Clock, Meridiem, Moment, Needs, Part},
};

const MOST_LATER_HOURS: usize = 4;
/// Hours further apart, as in "8 and 8pm", may be in different halves of the day.
const NEAR_HOURS: i64 = 2;

impl Parser<'_> {
    /// The 3 of "3 or 4pm", which is 3pm. The rest of the list is left to be read.
    pub(super) fn first_of_hours(&mut self) -> Option<Clock> {
        self.attempt(|p| {
            require(!p.follows(Word::Label))?;
            let after_part =
                p.follows_any(|word| matches!(word, Word::Part(_) | Word::DayPart(..)));
            let (first, _) = p.listed_hour()?;
            require(first.meridiem.is_none())?;
            let last = p.last_of_hours(first, after_part)?;
            require(first.hour <= 12 || first.hour < last.hour)?;
            Some(first.in_the_half_before(last))
        })
    }

    fn last_of_hours(mut self, mut previous: Clock, after_part: bool) -> Option<Clock> {
        for _ in 0..MOST_LATER_HOURS {
            let is_paused = self.mark(",").is_some();
            let is_choice = self.eat(Word::Or);
            let is_joined = is_choice || self.eat(Word::And);
            let (clock, needs) = self.listed_hour()?;
            let is_near = (1..=NEAR_HOURS).contains(&(clock.hour - previous.hour).rem_euclid(12));
            require(is_choice || is_near && (is_joined || is_paused))?;
            let half = clock.meridiem.or_else(|| self.half_named_after(clock));
            let is_a_time = half.is_some()
                || needs == Needs::Nothing
                || needs == Needs::Edge && (self.closes_clause() || after_part && is_choice);
            if is_a_time {
                // A comma alone makes no list: "party of 3, 4pm".
                return is_joined.then_some(Clock { meridiem: half, ..clock });
            }
            previous = clock;
        }
        None
    }

    fn listed_hour(&mut self) -> Option<(Clock, Needs)> {
        self.single_clock().or_else(|| {
            require(self.at_han())?;
            let hour = self.number().filter(|hour| *hour < 24)?;
            Some((Clock::new(hour, 0), Needs::Company))
        })
    }

    /// What "in the afternoon" or "tonight" says of the hour before it.
    fn half_named_after(mut self, clock: Clock) -> Option<Meridiem> {
        require(!self.at_han())?;
        let (named, _) = self.part(&Moment { clock: Some(clock), ..Moment::default() })?;
        match named.part.filter(|part| part.suits(clock.hour) && self.closes_clause())? {
            Part::Dawn | Part::Morning => Some(Meridiem::Am),
            Part::Evening | Part::Night | Part::LateNight if clock.hour == 12 => Some(Meridiem::Am),
            _ => Some(Meridiem::Pm),
        }
    }
}
