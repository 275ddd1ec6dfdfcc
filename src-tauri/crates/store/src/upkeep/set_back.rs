//! Keeps reminders and routines right when the clock is set back.
//!
//! Each stores its next time, worked out from the clock. If the clock was ahead, those times are too
//! late, so they are worked out again. But it may be the earlier reading that is wrong, and then
//! nothing that has gone off should do so again when the clock comes forward.

use base::Result;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use when::Context;

use super::Upkeep;
use crate::{
    clock::{Latest, advance},
    database::Topic,
    ids::{RoutineId, TaskId},
    records::alarms,
    routines,
    settings::{Setting, load, save},
    sql::Db,
};

/// After a smaller correction, what has just gone off is not repeated.
const TOLERANCE: SignedDuration = SignedDuration::from_hours(1);

/// What was brought forward when the clock last went back, until it reaches `from` again.
#[derive(Default, Serialize, Deserialize)]
struct SetBack {
    from: Option<Timestamp>,
    tasks: Vec<TaskId>,
    routines: Vec<RoutineId>,
}

impl Setting for SetBack {
    const KEY: &'static str = "clock_set_back";
}

impl Upkeep<'_> {
    /// To be called before what is due is taken. It writes only if the clock has jumped, or has
    /// never been looked at.
    pub fn follow_clock(self, dates: &Context) -> Result<()> {
        let now = self.store.now();
        let has_returned = |db: &Connection| -> Db<bool> {
            Ok(load::<SetBack>(db)?.from.is_some_and(|from| now.timestamp() >= from))
        };
        let has_gone_back = |db: &Connection| -> Db<bool> {
            let Latest(latest) = load(db)?;
            Ok(latest.is_none_or(|latest| latest.duration_since(now.timestamp()) > TOLERANCE))
        };
        if !self.store.read(|db| Ok(has_returned(db)? || has_gone_back(db)?))? {
            return Ok(());
        }
        let moved_routines = self.store.write(None, |db| {
            let passed_over = has_returned(db)? && come_forward(db, &now)?;
            let brought_forward = has_gone_back(db)? && go_back(db, &now, dates)?;
            Ok(passed_over || brought_forward)
        })?;
        self.store.announce(moved_routines.then_some(Topic::Routines));
        Ok(())
    }
}

/// Says whether any routine has moved.
fn go_back(db: &Connection, now: &ZonedDateTime, dates: &Context) -> Db<bool> {
    let Latest(from) = load(db)?;
    let was = now.time_zone().to_datetime(from.unwrap_or(now.timestamp()));
    let tasks = alarms::bring_forward(db, now)?;
    let set_back = SetBack { from, tasks, routines: routines::bring_forward(db, dates, was)? };
    save(db, &set_back)?;
    save(db, &Latest(Some(now.timestamp())))?;
    Ok(!set_back.routines.is_empty())
}

/// Says whether any routine may have moved.
fn come_forward(db: &Connection, now: &ZonedDateTime) -> Db<bool> {
    let SetBack { from, tasks, routines } = load(db)?;
    if let Some(told_until) = from.map(|from| from.to_zoned_datetime(now.time_zone().clone())) {
        tasks.into_iter().try_for_each(|task| alarms::pass_over(db, task, &told_until))?;
        routines.iter().try_for_each(|&id| routines::pass_over(db, id, told_until.datetime()))?;
    }
    save(db, &SetBack::default())?;
    advance(db, now)?;
    Ok(!routines.is_empty())
}
