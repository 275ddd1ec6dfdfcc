//! The time by which records expire. What expires is gone for good, so a clock that has leapt ahead
//! is believed only once a later reading, by any process, agrees with it.

use std::fs;

use base::Result;
use serde::{Deserialize, Serialize};

use super::Upkeep;
use crate::sql::Queries;

const HOUR: i64 = 60 * 60;
/// A reading that is further than this past the trusted time is a leap.
const LEAP: i64 = 24 * HOUR;
/// How long the clock must have gone on from a leap before that is believed.
const DOUBT: i64 = 12 * HOUR;
/// Not in the database, where each reading would count as a change to back up.
const FILE: &str = "locks/time";

/// In Unix seconds.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Readings {
    trusted: i64,
    /// The first reading after a leap, while it is in doubt.
    leap: Option<i64>,
}

impl Readings {
    fn after(self, now: i64) -> Self {
        let Self { trusted, leap } = match self.leap {
            Some(leap) if now >= leap + DOUBT => Self { trusted: leap, leap: None },
            _ => self,
        };
        if now <= trusted + LEAP {
            Self { trusted: now, leap: None }
        } else {
            Self { trusted, leap: Some(leap.unwrap_or(now).min(now)) }
        }
    }
}

impl Upkeep<'_> {
    /// In Unix seconds. It is never later than the clock.
    pub(crate) fn trusted_time(self) -> Result<i64> {
        let now = self.store.now().timestamp().as_second();
        let path = self.store.home.path().join(FILE);
        let stored: Option<Readings> =
            serde_json::from_slice(&fs::read(&path).unwrap_or_default()).ok();
        let readings = match stored {
            Some(stored) => stored.after(now),
            None => {
                Readings { trusted: self.oldest_record()?.unwrap_or(now), leap: None }.after(now)
            }
        };
        let is_news = stored.is_none_or(|stored| {
            stored.leap != readings.leap || (readings.trusted - stored.trusted).abs() >= HOUR
        });
        if is_news && let Ok(text) = serde_json::to_vec(&readings) {
            // A full disk must not keep records from expiring.
            base::write_file(&path, text).ok();
        }
        Ok(readings.trusted)
    }

    /// When the oldest record that can expire was written.
    fn oldest_record(self) -> Result<Option<i64>> {
        let sql = "SELECT min(at) FROM (
                       SELECT min(at) AS at FROM batches WHERE bytes > 0
                       UNION ALL SELECT min(at) FROM activity UNION ALL SELECT min(at) FROM requests
                       UNION ALL SELECT min(updated) FROM memories WHERE expires NOT NULL)";
        self.store.read(|db| db.value(sql, []))
    }
}
