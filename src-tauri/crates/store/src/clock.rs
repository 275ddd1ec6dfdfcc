//! Records how far the clock has got, so that it can be seen to have been set back.

use jiff::{Timestamp, ZonedDateTime};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::{
    settings::{Setting, load, save},
    sql::Db,
};

/// The latest moment that a next time was worked out from. Travel and daylight saving do not move it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Latest(pub(crate) Option<Timestamp>);

impl Setting for Latest {
    const KEY: &'static str = "clock_latest";
}

/// To be called with each write that works out a next time.
pub(crate) fn advance(db: &Connection, now: &ZonedDateTime) -> Db<()> {
    match load::<Latest>(db)? {
        Latest(Some(latest)) if latest < now.timestamp() => {
            save(db, &Latest(Some(now.timestamp())))
        }
        _ => Ok(()),
    }
}
