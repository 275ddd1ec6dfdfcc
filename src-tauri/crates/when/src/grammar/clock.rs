//! Times of day: 3pm, 15:30, half past three, noon, 三点一刻.

use super::{Parser, require};
use crate::{
    lexer::Word,
    syntax::{Clock, ClockEnd, Meridiem, Needs, Unit},
};

type Reading = (Clock, Needs);

impl Parser<'_> {
    /// A time, or a range of times, which is due at its start.
    pub(super) fn clock(&mut self) -> Option<Reading> {
        let listed = self.first_of_hours().map(|clock| (clock, Needs::Nothing));
        listed.or_else(|| self.longest(&[Self::single_clock, Self::clock_range]))
    }

    pub(super) fn is_surely_a_time(&self) -> bool {
        self.ahead(|p| p.clock().filter(|(_, needs)| *needs == Needs::Nothing))
    }

    /// 3-4pm, from 9:00 to 10:30, between two and four, 三点到五点
    fn clock_range(&mut self) -> Option<Reading> {
        let before = *self;
        let link = self.range_opening();
        let opened = self.position > before.position;
        // "Ten to five" is one time.
        require(
            opened || !self.ahead(|p| p.minutes_from_hour().filter(|(clock, _)| clock.minute < 0)),
        )?;
        let (mut start, start_needs) =
            self.longest(&[Self::hour_first, Self::named_time, Self::han_clock, |p| {
                p.minutes_from_hour().filter(|(clock, _)| clock.minute > 0)
            }])?;
        let tight = self.ahead(|p| p.tight_mark("-~"));
        self.range_link(link)?;
        let overnight = self.at_han() && self.eat(Word::NextDay);
        let part = take!(self, Word::Part(part) | Word::ShortPart(part) => part);
        let (end, end_needs) = self.single_clock()?;
        require(!self.is_a_move(before.position))?;
        // A UTC offset is not the end of a range, but a night shift has one.
        let runs_back = start.padded && end.padded && end.hour < start.hour;
        let is_iso = before.previous().is_some_and(|last| last.text == "t");
        require(!runs_back || overnight || !is_iso && start.hour - end.hour >= 12)?;
        let needs = if end_needs <= Needs::Edge {
            require(
                end_needs == Needs::Nothing || !self.is_counting() || sees!(self, Word::Throughout),
            )?;
            start_needs.min(end_needs)
        } else {
            let goes_on = self.closes_clause() || self.ahead(|p| p.zone_after(true));
            require(!self.number_goes_on() && (goes_on || tight || opened))?;
            let is_of_a_meeting = !before.follows(Word::Label)
                && before.comes_after(Word::Meeting)
                && (self.precedes_a_day() || before.follows(Word::At));
            // "From 1 to 5" and "2-4" are amounts, unless a day is beside them.
            start_needs.min(match (is_of_a_meeting, opened) {
                (true, _) => Needs::Nothing,
                (_, true) => Needs::Preposition,
                _ => Needs::Company,
            })
        };
        self.eat(Word::Throughout);
        if part.is_none() {
            start = start.in_the_half_before(end);
        }
        Some((Clock { end: Some(ClockEnd::new(end, part)), ..start }, needs))
    }

    pub(super) fn single_clock(&mut self) -> Option<Reading> {
        self.attempt(|p| {
            let reading = p.longest(&[
                Self::named_time,
                Self::hour_first,
                Self::minutes_from_hour,
                Self::han_clock,
            ])?;
            let (Clock { hour, minute, meridiem, .. }, _) = reading;
            require(minute.abs() < 60 && (hour < 24 || hour == 24 && minute <= 0))?;
            require(hour <= 12 || meridiem != Some(Meridiem::Am))?;
            if !p.eat(Word::Sharp) {
                p.attempt(|p| p.expect(Word::OrSo).filter(|()| p.closes_clause()));
            }
            Some(reading)
        })
    }

    fn named_time(&mut self) -> Option<Reading> {
        self.attempt(|p| {
            p.eat(Word::The);
            take!(p, Word::Deadline(minutes) => (Clock::exactly(minutes), Needs::Edge))
        })
        .or_else(|| take!(self, Word::NamedTime(minutes) => (Clock::exactly(minutes), Needs::Edge)))
        .inspect(|_| _ = self.eat(Word::Ish))
    }

    /// 3, 3:30, 3.30, 330, 15h30, three thirty; each with am, pm, o'clock or ish.
    fn hour_first(&mut self) -> Option<Reading> {
        let (mut clock, mut needs) = self.digital().or_else(|| self.spoken())?;
        if self.eat(Word::OClock) {
            needs = Needs::Nothing;
        }
        if self.eat(Word::Ish) {
            needs = needs.min(Needs::End);
        }
        if let Some(meridiem) = take!(self, Word::Meridiem(meridiem) => meridiem) {
            (clock.meridiem, needs) = (Some(meridiem), Needs::Nothing);
            self.eat(Word::Ish);
        } else if self.is_glued()
            && clock.hour <= 12
            && let Some(meridiem) = take!(self, Word::MeridiemLetter(meridiem) => meridiem)
        {
            // 7a may be a seat or an exercise.
            let at_most = if meridiem == Meridiem::Pm { Needs::End } else { Needs::Preposition };
            (clock.meridiem, needs) = (Some(meridiem), needs.min(at_most));
        } else if clock.padded && needs == Needs::Nothing {
            self.eat(Word::Unit(Unit::Hour, 1));
        }
        require(needs != Needs::Field)?;
        require(clock.meridiem.is_some() || !self.is_counting())?;
        Some((clock, needs))
    }

    /// `Needs::Field` marks what is a time only with am or pm after it.
    fn digital(&mut self) -> Option<Reading> {
        self.attempt(|p| {
            let zero = p.peek()?.text.starts_with('0');
            let is_named = p.follows(Word::Label) || p.follows(Word::For);
            let (first, width) = p.digits()?;
            if matches!(width, 3 | 4) {
                let military = width == 4 && (zero || matches!(first % 100, 15 | 30 | 45));
                let clock = Clock { padded: width == 4, ..Clock::new(first / 100, first % 100) };
                return Some((clock, if military { Needs::Company } else { Needs::Field }));
            }
            require(width <= 2)?;
            let clock = |minute| Clock { padded: zero || first > 12, ..Clock::new(first, minute) };
            let french = |p: &mut Self| {
                require(p.is_glued() && p.peek()?.text == "h" && p.eat(Word::Unit(Unit::Hour, 1)))?;
                p.digits().filter(|(_, width)| *width == 2 && first > 6).map(|(minute, _)| minute)
            };
            if let Some(minute) = p.attempt(french) {
                return Some((Clock { padded: true, ..clock(minute) }, Needs::Company));
            }
            if let Some(minute) = p.sixtieths(":") {
                if p.sixtieths(":").is_some() {
                    p.attempt(|p| p.tight_mark(".").and_then(|_| p.digits()));
                }
                p.eat(Word::MinuteMark);
                return Some((clock(minute), Needs::Nothing));
            }
            // "10.30 Saturday" is a time, though "10.50 tomorrow" may be a price.
            let round = |p: &mut Self| {
                p.sixtieths(".").filter(|minute| minute % 15 == 0 && p.precedes_a_day())
            };
            if !is_named && let Some(minute) = p.attempt(round) {
                return Some((clock(minute), Needs::Nothing));
            }
            let minute = p.sixtieths(".").or_else(|| {
                p.attempt(|p| {
                    let (minute, _) = p.digits().filter(|(_, width)| *width == 2)?;
                    sees!(p, Word::Meridiem(_)).then_some(minute).filter(|minute| *minute > 12)
                })
            });
            Some((clock(minute.unwrap_or(0)), Needs::Company))
        })
    }

    pub(super) fn sixtieths(&mut self, separator: &str) -> Option<i64> {
        self.attempt(|p| {
            p.tight_mark(separator)?;
            p.digits().filter(|(_, width)| *width == 2).map(|(value, _)| value)
        })
    }

    /// nine, nine thirty, five-oh-five
    fn spoken(&mut self) -> Option<Reading> {
        let hour = self.english_number()?;
        let minute = self.attempt(|p| {
            p.mark("-");
            let small = p.eat(Word::Oh);
            p.mark("-");
            p.english_number().filter(|minute| small == (*minute < 10))
        });
        let familiar = hour <= 12 && matches!(minute, Some(15 | 30 | 45));
        Some((
            Clock::new(hour, minute.unwrap_or(0)),
            if familiar { Needs::End } else { Needs::Company },
        ))
    }

    /// half past three, ten to five, 20 minutes past 8, half seven
    fn minutes_from_hour(&mut self) -> Option<Reading> {
        require(!self.at_han())?;
        let in_digits = self.at_digits();
        let fraction = take!(self, Word::Half => 30).or_else(|| take!(self, Word::Quarter => 15));
        let minutes = fraction.or_else(|| self.number())?;
        let explicit = fraction.is_some() || self.eat(Word::Unit(Unit::Minute, 1));
        let (minutes, needs) = if self.eat(Word::Past) {
            require(explicit || minutes % 5 == 0)?;
            (minutes, if explicit { Needs::Nothing } else { Needs::End })
        } else if self.eat(Word::ToTheHour) {
            // "10 to 11" is more often a range.
            require(explicit || !in_digits && minutes % 5 == 0)?;
            (-minutes, if explicit { Needs::End } else { Needs::Company })
        } else {
            (fraction.filter(|minutes| *minutes == 30)?, Needs::Company)
        };
        let (hour, hour_needs) = self.longest(&[Self::named_time, Self::hour_first])?;
        require(hour.minute == 0 && !sees!(self, Word::Unit(..)))?;
        Some((Clock { minute: minutes, ..hour }, needs.min(hour_needs)))
    }

    /// 3点, 三点半, 15时20分, 八点一刻, 差五分八点, 八点差五分
    fn han_clock(&mut self) -> Option<Reading> {
        let short_of = self.han_short_of();
        let after_part = self.follows_any(|word| matches!(word, Word::Part(_) | Word::DayPart(..)));
        let in_digits = self.at_digits();
        let zero = self.peek()?.text.starts_with('0');
        let hour = self.number()?;
        let mark = self.position;
        self.expect(Word::HourMark)?;
        let bare = self.position == mark + 1;
        let minute = short_of.or_else(|| self.han_short_of()).or_else(|| self.han_minutes());
        // Without minutes, 三点 is also "three points", and 一点 "a little".
        let needs = match hour {
            _ if minute.is_some() || !bare || after_part || sees!(self, Word::Sharp) => {
                Needs::Nothing
            }
            _ if sees!(self, Word::Listed) => return None,
            _ if self.is_glued()
                && self.ahead(|p| p.number().filter(|_| !sees!(p, Word::Measure))) =>
            {
                return None;
            }
            _ if in_digits || hour >= 7 => Needs::Nothing,
            1 => Needs::Preposition,
            _ => Needs::Edge,
        };
        Some((Clock { padded: zero, ..Clock::new(hour, minute.unwrap_or(0)) }, needs))
    }

    fn han_short_of(&mut self) -> Option<i64> {
        self.attempt(|p| {
            p.expect(Word::ShortOf)?;
            Some(-p.han_minutes()?)
        })
    }

    fn han_minutes(&mut self) -> Option<i64> {
        // 3点半小时 is at three, for half an hour.
        require(!self.ahead(|p| p.duration().filter(|_| p.follows(Word::Unit(Unit::Hour, 1)))))?;
        take!(self, Word::Half => 30).or_else(|| {
            self.attempt(|p| {
                p.eat(Word::Past);
                let padded = p.eat(Word::Oh) || p.peek()?.text.starts_with('0');
                let count = p.number()?;
                if p.eat(Word::QuarterMark) {
                    return Some(15 * count);
                }
                if p.eat(Word::MinuteMark) {
                    p.attempt(|p| p.number().filter(|_| p.eat(Word::SecondMark)));
                    return Some(count);
                }
                ((padded || count >= 10) && count < 60 && !p.number_goes_on()).then_some(count)
            })
        })
    }
}

impl Clock {
    /// Takes its am or pm, if it needs one, from a later time: the 11 before 1pm is 11am.
    pub(super) fn in_the_half_before(self, later: Self) -> Self {
        if self.meridiem.is_some() || self.padded {
            return self;
        }
        let crosses_noon = self.hour % 12 > later.hour % 12;
        let other = |half| if half == Meridiem::Am { Meridiem::Pm } else { Meridiem::Am };
        let meridiem = later.meridiem.map(|half| if crosses_noon { other(half) } else { half });
        Self { meridiem, ..self }
    }
}
