//! When a calendar is read again.

use std::path::Path;

use jiff::{SignedDuration, Timestamp};
use store::{Calendar, CalendarKind, Following};

use crate::file;

const INTERVAL: SignedDuration = SignedDuration::from_mins(15);
/// Short, because the network is often not back yet when the computer wakes.
const FIRST_RETRY: SignedDuration = SignedDuration::from_secs(30);
const LONGEST_RETRY: SignedDuration = SignedDuration::from_hours(1);

pub(crate) fn is_due(calendar: &Calendar, now: Timestamp) -> bool {
    let Following { version, tried, failures, .. } = &calendar.following;
    let wait = match failures.checked_sub(1) {
        Some(earlier) => {
            FIRST_RETRY.saturating_mul(2_i32.saturating_pow(earlier)).min(LONGEST_RETRY)
        }
        None => INTERVAL,
    };
    // A clock that was set back must not put it off.
    let has_waited = now < *tried || now.duration_since(*tried) >= wait;
    match calendar.kind {
        CalendarKind::Feed => has_waited,
        CalendarKind::File if !calendar.connected => false,
        CalendarKind::File => {
            let has_changed = *version != Some(file::version(Path::new(&calendar.source)));
            has_changed || (*failures > 0 && has_waited)
        }
    }
}
