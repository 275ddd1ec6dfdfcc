//! Numbered, forward-only migrations. The file's `user_version` is how many it has had.

use std::fs;

use base::{Code, Error, Home, text};
use rusqlite::{Connection, MAIN_DB, TransactionBehavior};

use crate::{
    connection::{configure, transact},
    sql::{Db, Queries},
};

const MIGRATIONS: &[&str] = &[
    include_str!("../migrations/001_tasks_and_chats.sql"),
    include_str!("../migrations/002_activity.sql"),
    include_str!("../migrations/003_index.sql"),
    include_str!("../migrations/004_context.sql"),
    include_str!("../migrations/005_memories.sql"),
    include_str!("../migrations/006_notes.sql"),
    include_str!("../migrations/007_delegation.sql"),
    include_str!("../migrations/008_workflows.sql"),
    include_str!("../migrations/009_routines.sql"),
    include_str!("../migrations/010_evaluation.sql"),
    include_str!("../migrations/011_trials.sql"),
    include_str!("../migrations/012_receipts.sql"),
    include_str!("../migrations/013_retention.sql"),
    include_str!("../migrations/014_workflow_writes.sql"),
    include_str!("../migrations/015_replaced_memories.sql"),
    include_str!("../migrations/016_waiting.sql"),
    include_str!("../migrations/017_time.sql"),
    include_str!("../migrations/018_calendars.sql"),
    include_str!("../migrations/019_sync.sql"),
    include_str!("../migrations/020_sync_keeping.sql"),
    include_str!("../migrations/021_usage_prices.sql"),
    include_str!("../migrations/022_sidebar.sql"),
    include_str!("../migrations/023_private_events.sql"),
];

pub(crate) fn bring_up_to_date(connection: &mut Connection, home: &Home) -> Db<()> {
    if version(connection)? == MIGRATIONS.len() {
        return Ok(());
    }
    // SQLite's busy timeout does not cover the switch to WAL, so processes take turns here.
    let _turn = home.lock("migration")?;
    let applied = version(connection)?;
    if (1..MIGRATIONS.len()).contains(&applied) {
        let backup = home.folder("backups")?.join(format!("before-upgrade-from-{applied}.db"));
        let partial = backup.with_extension("partial");
        connection.backup(MAIN_DB, &partial, None::<fn(_)>)?;
        base::keep_private(&partial);
        fs::rename(&partial, &backup).map_err(|cause| Error::file(&backup, &cause))?;
    }
    make_shrinkable(connection)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    transact(connection, TransactionBehavior::Exclusive, |db| apply(db, applied))
}

/// Lets the file give back unused space a little at a time. It is rewritten once for that.
fn make_shrinkable(db: &Connection) -> Db<()> {
    const INCREMENTAL: i64 = 2;
    if db.value::<i64>("PRAGMA auto_vacuum", [])? != INCREMENTAL {
        db.execute_batch("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")?;
    }
    Ok(())
}

pub(crate) fn apply(db: &Connection, applied: usize) -> Db<()> {
    for migration in &MIGRATIONS[applied..] {
        db.execute_batch(migration)?;
    }
    Ok(db.execute_batch(&format!("PRAGMA user_version = {}", MIGRATIONS.len()))?)
}

/// For a copy, which needs no backup of its own.
pub(crate) fn upgrade(copy: &mut Connection) -> Db<()> {
    make_shrinkable(copy)?;
    transact(copy, TransactionBehavior::Exclusive, |db| apply(db, version(db)?))
}

/// An empty database in memory, as the first `version` migrations leave one.
pub(crate) fn blank(version: usize) -> Db<Connection> {
    let db = configure(Connection::open_in_memory)?;
    MIGRATIONS[..version].iter().try_for_each(|migration| db.execute_batch(migration))?;
    Ok(db)
}

pub(crate) fn version(connection: &Connection) -> Db<usize> {
    let version: i64 = connection.value("PRAGMA user_version", [])?;
    let known = usize::try_from(version).ok().filter(|&version| version <= MIGRATIONS.len());
    Ok(known.ok_or_else(newer)?)
}

pub(crate) fn newer() -> Error {
    Error::new(
        Code::NewerDatabase,
        text!(
            "This data was saved by a newer version of Factotum, so it has been left untouched.",
            "这些数据由更新版本的 Factotum 写入，未作任何改动。"
        ),
        text!("Update Factotum to open it.", "请升级 Factotum 后再打开。"),
    )
}
