//! Times as a calendar writes them: what a clock shows, and whose clock that is.

use std::sync::Arc;

use jiff::{
    SignedDuration, Span, Timestamp,
    civil::{Date, DateTime, date},
    fmt::temporal::Pieces,
    tz::{AmbiguousOffset, Offset, TimeZone},
};
use serde::{Deserialize, Serialize};

use super::defined_zone::DefinedZone;

pub(super) const DAY: i64 = 24 * 60 * 60;
const EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);

/// Seconds since 1970. Unlike a `Timestamp` it has room for the year 9999, which stands for "never".
pub(super) type Instant = i64;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Zone {
    /// Wherever the user is. Where instants are compared, it counts as UTC.
    Floating,
    Known(#[serde(with = "jiff::fmt::serde::tz::required")] TimeZone),
    Defined(Arc<DefinedZone>),
}

impl Zone {
    pub(super) const UTC: Self = Self::Known(TimeZone::UTC);

    pub(super) fn fixed(seconds: i32) -> Option<Self> {
        Some(Self::Known(TimeZone::fixed(Offset::from_seconds(seconds).ok()?)))
    }

    pub(super) fn is_floating(&self) -> bool {
        matches!(self, Self::Floating)
    }

    pub(super) fn is_utc(&self) -> bool {
        matches!(self, Self::Known(zone) if *zone == TimeZone::UTC)
    }

    /// A time that the clocks skip or show twice has the offset from before they changed.
    pub(super) fn instant(&self, at: DateTime) -> Instant {
        let offset = match self {
            Self::Floating => 0,
            Self::Known(zone) => match zone.to_ambiguous_timestamp(at).offset() {
                AmbiguousOffset::Unambiguous { offset } => offset.seconds(),
                AmbiguousOffset::Gap { before, .. } | AmbiguousOffset::Fold { before, .. } => {
                    before.seconds()
                }
            },
            Self::Defined(zone) => zone.offset(at),
        };
        at.duration_since(EPOCH).as_secs() - i64::from(offset)
    }

    /// What its clocks show then.
    pub(super) fn clock(&self, instant: Instant) -> DateTime {
        let utc = later(EPOCH, instant);
        let offset = match self {
            Self::Floating => 0,
            Self::Known(zone) => {
                Timestamp::from_second(instant).map_or(0, |at| zone.to_offset(at).seconds())
            }
            Self::Defined(zone) => zone.offset(later(utc, zone.offset(utc).into())),
        };
        later(utc, offset.into())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Time {
    pub at: DateTime,
    pub zone: Zone,
    /// A whole day is the same day everywhere, so it floats.
    pub is_day: bool,
}

impl Time {
    pub(super) fn day(day: Date) -> Self {
        Self { at: day.into(), zone: Zone::Floating, is_day: true }
    }

    /// A time without a `Z` or an offset floats.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let text = text.strip_suffix('Z').filter(|day| day.len() == 8).unwrap_or(text);
        let pieces = Pieces::parse(text).ok().filter(|pieces| pieces.date().year() > 1)?;
        let Some(time) = pieces.time() else { return Some(Self::day(pieces.date())) };
        let zone = pieces.to_numeric_offset().map(TimeZone::fixed);
        let at = pieces.date().at(time.hour(), time.minute(), time.second(), 0);
        Some(Self { at, zone: zone.map_or(Zone::Floating, Zone::Known), is_day: false })
    }

    pub(super) fn instant(&self) -> Instant {
        self.zone.instant(self.at)
    }

    /// Programs name a whole day by its local midnight, and some give that in UTC.
    pub(super) fn day_meant(&self) -> Date {
        if self.zone.is_utc() { later(self.at, DAY / 2 - 1).date() } else { self.at.date() }
    }

    /// What the clocks of `zone` show at this time. Where either floats, it is as it was written.
    pub(super) fn clock_in(&self, zone: &Zone) -> DateTime {
        if self.zone.is_floating() || zone.is_floating() {
            return self.at;
        }
        zone.clock(self.instant())
    }

    /// Its instant among times in `zone`.
    pub(super) fn instant_in(&self, zone: &Zone) -> Instant {
        if self.zone.is_floating() || zone.is_floating() {
            return zone.instant(self.at);
        }
        self.instant()
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Length {
    /// Days of the calendar, which a change of the clocks makes longer or shorter.
    pub days: i64,
    pub seconds: i64,
}

impl Length {
    pub(super) fn days(days: i64) -> Self {
        Self { days, seconds: 0 }
    }

    pub(super) fn seconds(seconds: i64) -> Self {
        Self { days: 0, seconds }
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        // Some programs write P1DT for a day.
        let span: Span = text.trim().trim_end_matches('T').parse().ok()?;
        let days = i64::from(span.get_weeks()) * 7 + i64::from(span.get_days());
        let time = SignedDuration::try_from(span.weeks(0).days(0)).ok()?;
        Some(Self { days, seconds: time.as_secs() })
    }

    pub(super) fn total(self) -> i64 {
        self.days.saturating_mul(DAY).saturating_add(self.seconds)
    }
}

/// It stops at the ends of the calendar.
pub(super) fn later(at: DateTime, seconds: i64) -> DateTime {
    at.saturating_add(SignedDuration::from_secs(seconds))
}
