//! The zone of a time: EST, London time, UTC+8, Asia/Tokyo, 北京时间.

use jiff::tz::{Offset, TimeZone};

use super::{Parser, require};
use crate::lexer::{AT_HOME, Word};

impl Parser<'_> {
    /// Only a zone that is written out may come first.
    pub(super) fn zone_before(&mut self) -> Option<TimeZone> {
        self.attempt(|p| {
            let start = p.position;
            let zone = p.named_zone().filter(|_| p.position > start + 1)?;
            p.mark(",:");
            Some(zone)
        })
    }

    /// `is_time` tells that the number before is surely a time, as that of "12 pt" is not.
    pub(super) fn zone_after(&mut self, is_time: bool) -> Option<TimeZone> {
        self.attempt(|p| {
            let bracket = p.mark("(,") == Some("(");
            let (start, ambiguous) = (p.position, sees!(p, Word::Ambiguous));
            let zone = p.longest(&[Self::named_zone, Self::zone_by_id, Self::zone_by_offset])?;
            if ambiguous && p.position == start + 1 {
                // "3pm Central Park" is a place.
                require(is_time && (p.previous()?.text.len() == 2 || p.closes_clause()))?;
            }
            require(!bracket || p.mark(")").is_some())?;
            Some(zone)
        })
    }

    fn named_zone(&mut self) -> Option<TimeZone> {
        let spelt = self.peek()?.text.as_str();
        let name = take!(self, Word::Zone(name) => name)?;
        if name == "UTC" {
            return Some(self.attempt(Self::offset).map_or(TimeZone::UTC, TimeZone::fixed));
        }
        let home = self.cx.zone.iana_name().filter(|home| AT_HOME.contains(&(spelt, home)));
        TimeZone::get(home.unwrap_or(name)).ok()
    }

    /// Only in full and with a plus, since "3pm +1" counts guests and "3pm -05:30" may be a range.
    fn zone_by_offset(&mut self) -> Option<TimeZone> {
        let mut full = *self;
        full.mark("+")?;
        require(full.digits()?.1 == 2 && full.sixtieths(":").is_some())?;
        self.offset().map(TimeZone::fixed)
    }

    /// +8, -05:30, +0800
    fn offset(&mut self) -> Option<Offset> {
        let sign = if self.mark("+").is_some() { 1 } else { self.tight_mark("-").map(|_| -1)? };
        let minutes = match self.digits()? {
            (both, 4) => 60 * (both / 100) + both % 100,
            (hours, _) => 60 * hours + self.sixtieths(":").unwrap_or(0),
        };
        require(minutes <= 14 * 60)?;
        Offset::from_seconds((60 * sign * minutes).try_into().ok()?).ok()
    }

    fn zone_by_id(&mut self) -> Option<TimeZone> {
        let mut id = self.peek()?.text.clone();
        self.expect(Word::Continent)?;
        // The longest is like America/Argentina/Rio_Gallegos.
        for _ in 0..4 {
            let Some(mark) = self.tight_mark("/_") else { break };
            id = id + mark + &self.peek()?.text;
            self.position += 1;
        }
        id.contains('/').then(|| TimeZone::get(&id).ok())?
    }
}
