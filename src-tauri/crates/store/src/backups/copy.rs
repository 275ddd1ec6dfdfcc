//! Copying a database page by page, and checking it.

use std::path::Path;

use rusqlite::{
    Connection,
    backup::{Backup, StepResult},
    ffi, params,
};

use crate::{
    connection::{self, open_existing},
    database::private::FIRST_ID,
    sql::{Db, Fault, Queries},
};

/// One moment of a database that others may be writing, as a single file.
pub(crate) fn copy(from: &Path, to: &Path) -> Db<Connection> {
    let mut copy = connection::create(to)?;
    step(&Backup::new(&open_existing(from)?, &mut copy)?, ALL_PAGES)?;
    copy.pragma_update(None, "journal_mode", "DELETE")?;
    Ok(copy)
}

/// The same without the inspector's recorded requests, which can be most of a database and are
/// meant to expire, and without unused space.
pub(crate) fn lean_copy(from: &Path, to: &Path) -> Db<Connection> {
    let whole = copy(from, &to.with_extension("whole"))?;
    whole.execute_batch("PRAGMA journal_mode = OFF; DELETE FROM requests")?;
    whole.execute("VACUUM INTO CAST(? AS TEXT)", [to.as_os_str().as_encoded_bytes()])?;
    connection::create(to)
}

pub(crate) const ALL_PAGES: i32 = -1;

pub(crate) fn step(copying: &Backup, pages: i32) -> Db<()> {
    match copying.step(pages)? {
        StepResult::Done | StepResult::More => Ok(()),
        _ => Err(Fault::of_code(ffi::SQLITE_BUSY, None)),
    }
}

/// Reads every page, row and index.
pub(crate) fn check(db: &Connection) -> Db<()> {
    let is_empty = db.value::<i64>("PRAGMA user_version", [])? == 0;
    let verdict = match db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0)) {
        Ok(_) if is_empty => "it is empty".to_owned(),
        Ok(verdict) if verdict == "ok" => return Ok(()),
        Ok(verdict) => verdict,
        // A virtual table reports damage with this general code.
        Err(cause) if cause.sqlite_error_code() == Some(ffi::ErrorCode::Unknown) => {
            cause.to_string()
        }
        Err(cause) => return Err(cause.into()),
    };
    let last_line = verdict.lines().last().unwrap_or_default();
    Err(Fault::of_code(ffi::SQLITE_CORRUPT, Some(base::shorten(last_line, 200))))
}

/// Keeps `to` from giving out an id that `from` has. Files and forgetting both go by ids.
pub(crate) fn carry_ids(from: &Connection, to: &Connection) -> Db<()> {
    // `from` may be unreadable, if it is being replaced because it is damaged.
    let used = from.rows("SELECT name, seq FROM sqlite_sequence", [], |row| row.try_into());
    let used: Vec<(String, i64)> = used.unwrap_or_default();
    used.iter().try_for_each(|(table, id)| skip_ids(to, table, *id))
}

pub(crate) fn skip_ids(db: &Connection, table: &str, last: i64) -> Db<()> {
    let raise = "UPDATE sqlite_sequence SET seq = max(seq, ?2) WHERE name = ?1";
    if last < FIRST_ID && db.run(raise, params![table, last])? == 0 {
        db.run("INSERT INTO sqlite_sequence VALUES (?, ?)", params![table, last])?;
    }
    Ok(())
}
