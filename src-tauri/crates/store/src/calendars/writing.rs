//! Adds, refreshes and removes calendars.
//!
//! The rows of a calendar's next generation are written a few at a time, unseen, and one last write
//! makes it the present one. So no writer waits, and a reader or a crash finds the old events or
//! the new ones.

use std::collections::HashMap;

use base::{Error, Result};
use exchange::events::{Contents, Details, Entry, Timing};
use rusqlite::{Connection, params};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{
    Calendars, checked_name,
    finding::scale,
    gone, least_used_colour,
    model::{Calendar, CalendarOrigin, SourceVersion},
    unused_name,
};
use crate::{
    database::{Topic, slices::LONG_SLICE},
    ids::CalendarId,
    lock::Lock,
    sql::{Db, Json, Queries, Word},
    sync_account,
};

/// While it is held, no other thread or process changes which events there are.
pub struct CalendarWriter<'a> {
    calendars: Calendars<'a>,
    _lock: Lock,
}

impl<'a> Calendars<'a> {
    /// Waits for other writers of calendars, and clears away what a crash left of their work.
    pub fn writer(self) -> Result<CalendarWriter<'a>> {
        let writer = CalendarWriter { calendars: self, _lock: self.lock()? };
        writer.sweep()?;
        Ok(writer)
    }

    pub(crate) fn lock(self) -> Result<Lock> {
        Lock::take(&self.store.home, "calendars")
    }

    /// Notes that the source is as it was. Like a failure, it counts only if the calendar still has
    /// the same source.
    pub fn note_unchanged(self, calendar: &Calendar) -> Result<()> {
        let sql = "UPDATE calendars SET refreshed = ?1, tried = ?1, failures = 0, error = NULL
                   WHERE id = ?2 AND key = ?3";
        let values = params![self.store.stamp(), calendar.id, calendar.following.key];
        self.store.execute(Topic::Calendars, sql, values)
    }

    /// Stops refreshing the calendars of the account. Their events stay.
    pub fn leave_account(self) -> Result<()> {
        self.store.write(Topic::Calendars, sync_account::leave_calendars)
    }

    /// The events stay. `version` is what to compare the source with from now on.
    pub fn note_failure(
        self,
        calendar: &Calendar,
        version: Option<&SourceVersion>,
        error: &Error,
    ) -> Result<()> {
        let sql = "UPDATE calendars SET tried = ?, failures = failures + 1, error = ?, version = ?
                   WHERE id = ? AND key = ?";
        let (now, key) = (self.store.stamp(), &calendar.following.key);
        let values = params![now, Json(error), Json(version), calendar.id, key];
        self.store.execute(Topic::Calendars, sql, values)
    }
}

impl CalendarWriter<'_> {
    /// Makes a calendar that is not listed until it has been filled. A `name` that the user gave
    /// must be free; without one it is called after `fallback`.
    pub fn begin(&self, name: Option<&str>, fallback: &str) -> Result<CalendarId> {
        self.calendars.store.write(None, |db| {
            let name = match name {
                Some(name) => checked_name(db, None, name)?,
                None => unused_name(db, fallback)?,
            };
            let sql =
                "INSERT INTO calendars (name, colour, kind, source, key, fingerprint, connected)
                       VALUES (?, ?, 'file', '', '', '', false) RETURNING id";
            db.value(sql, params![name, least_used_colour(db)?])
        })
    }

    /// Makes these the calendar's origin and events. Only the events that changed are written.
    pub fn fill(
        &self,
        id: CalendarId,
        origin: &CalendarOrigin,
        version: &SourceVersion,
        contents: &Contents,
    ) -> Result<Calendar> {
        let store = self.calendars.store;
        let (generation, mut stored) = store.read_at_length(|db| stored_rows(db, id))?;
        let next = generation + 1;
        let (mut new, mut marked) = (Vec::new(), Vec::new());
        for entry in &contents.entries {
            let digest = digest(entry)?;
            match stored.get_mut(&digest).and_then(Vec::pop) {
                None => new.push((digest, entry)),
                Some(row) if row.is_private == entry.is_private => {}
                Some(row) => marked.push(StoredRow { is_private: entry.is_private, ..row }),
            }
        }
        self.each(marked, |db, StoredRow { id, is_private }| {
            db.run("UPDATE calendar_events SET private = ? WHERE id = ?", params![is_private, id])
        })?;
        // What is read together is then stored together.
        new.sort_by_cached_key(|(_, entry)| entry.timing.reach().first);
        self.each(new, |db, (digest, entry)| insert(db, id, next, digest, entry))?;
        self.each(stored.into_values().flatten().collect(), |db, row| {
            db.run("UPDATE calendar_events SET dropped = ? WHERE id = ?", [next, row.id])
        })?;

        let sql = "UPDATE calendars
                   SET kind = ?, source = ?, key = ?, fingerprint = ?, connected = ?, version = ?,
                       generation = ?, events = ?, skipped = ?, problems = ?,
                       refreshed = ?11, tried = ?11, failures = 0, error = NULL
                   WHERE id = ?12";
        let CalendarOrigin { kind, source, key, fingerprint, connected } = origin;
        let Contents { events, skipped, problems, .. } = contents;
        let values = params![
            Word(kind),
            source,
            key,
            fingerprint,
            connected,
            Json(version),
            next,
            events,
            skipped,
            Json(problems),
            store.stamp(),
            id
        ];
        store.execute(Topic::Calendars, sql, values)?;
        self.sweep()?;
        self.calendars.get(id)
    }

    pub fn remove(&self, id: CalendarId) -> Result<()> {
        let sql = "UPDATE calendars SET generation = 0 WHERE id = ?";
        self.calendars.store.execute(Topic::Calendars, sql, [id])?;
        self.sweep()
    }

    /// Leaves only the rows of each calendar's present generation.
    fn sweep(&self) -> Result<()> {
        let (unseen, kept, unlisted) = self.calendars.store.read_at_length(|db| {
            let rows = |which: &str| {
                let sql = format!(
                    "SELECT calendar_events.id FROM calendar_events
                     JOIN calendars ON calendars.id = calendar WHERE {which}"
                );
                db.values::<i64>(&sql, [])
            };
            let unseen = rows("added > generation OR dropped <= generation")?;
            let kept = rows("added <= generation AND dropped > generation")?;
            Ok((
                unseen,
                kept,
                db.values::<i64>("SELECT id FROM calendars WHERE generation = 0", [])?,
            ))
        })?;
        self.each(unseen, |db, row| db.run("DELETE FROM calendar_events WHERE id = ?", [row]))?;
        self.each(kept, |db, row| {
            db.run("UPDATE calendar_events SET dropped = NULL WHERE id = ?", [row])
        })?;
        self.each(unlisted, |db, id| db.run("DELETE FROM calendars WHERE id = ?", [id]))
    }

    fn each<T>(&self, items: Vec<T>, write: impl Fn(&Connection, T) -> Db<usize>) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        let mut items = items.into_iter();
        self.calendars.store.in_slices(LONG_SLICE, None, |db| {
            items.next().map_or(Ok(false), |item| write(db, item).map(|_| true))
        })
    }
}

struct StoredRow {
    id: i64,
    is_private: bool,
}

/// A calendar's generation, and its rows by their digests.
fn stored_rows(db: &Connection, id: CalendarId) -> Db<(i64, HashMap<i64, Vec<StoredRow>>)> {
    let generation = db.optional("SELECT generation FROM calendars WHERE id = ?", [id])?;
    let mut rows = HashMap::<i64, Vec<StoredRow>>::new();
    db.rows("SELECT digest, id, private FROM calendar_events WHERE calendar = ?", [id], |row| {
        let stored = StoredRow { id: row.get(1)?, is_private: row.get(2)? };
        rows.entry(row.get(0)?).or_default().push(stored);
        Ok(())
    })?;
    Ok((generation.ok_or_else(gone)?, rows))
}

/// It leaves out whether the event is private. Writing the row again for that alone would bring
/// back any words that the user has erased from it.
fn digest(Entry { details, timing, .. }: &Entry) -> Result<i64> {
    #[derive(Serialize)]
    struct Content<'a> {
        details: &'a Details,
        timing: &'a Timing,
    }
    let content = serde_json::to_vec(&Content { details, timing }).map_err(Error::internal)?;
    let digest = Sha256::digest(content);
    Ok(i64::from_le_bytes(std::array::from_fn(|index| digest[index])))
}

fn insert(db: &Connection, id: CalendarId, added: i64, digest: i64, entry: &Entry) -> Db<usize> {
    let Entry { details, timing, is_private } = entry;
    let reach = timing.reach();
    let sql = "INSERT INTO calendar_events (calendar, added, digest, first_day, last_day, scale,
                                            seasons, busy, timing, title, location, link, notes,
                                            private)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let values = params![
        id,
        added,
        digest,
        reach.first,
        reach.last,
        scale(reach),
        reach.seasons,
        details.busy,
        Json(timing),
        details.title,
        details.location,
        details.link,
        details.notes,
        is_private
    ];
    db.run(sql, values)
}
