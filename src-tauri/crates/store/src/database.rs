//! The connections, and the only two ways to use them: a read and a transaction.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use base::{Clock, Home, Locking, Result};
use jiff::{SignedDuration, ZonedDateTime};
use rusqlite::{Connection, TransactionBehavior};
use search::Embedder;
use serde::Serialize;
use ts_rs::TS;

use crate::{
    ChatId, Cleaning, MessageId, backups, migrate, moved,
    sql::{Db, Fault, Queries},
    wipe::{Patience, log},
};

pub(crate) const FILE: &str = "factotum.db";
/// Long enough to wait out another process's largest restore or upgrade on a slow machine.
const BUSY_MILLISECONDS: i32 = 15 * 60 * 1000;

/// Which part of the data changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// Tasks, projects, saved reports and receipts.
    Tasks,
    Chats,
    Settings,
    Activity,
    Servers,
    Skills,
    Memories,
    Usage,
    /// Granted folders, and how far they are indexed.
    Folders,
    Hooks,
    Agents,
    /// Their files, and their runs.
    Workflows,
    Routines,
    Evaluation,
    Backups,
    /// Another process wrote, so anything may have changed.
    All,
}

pub struct Store {
    pub(crate) home: Home,
    pub embedder: Embedder,
    clock: Arc<dyn Clock>,
    pub(crate) writer: Mutex<Connection>,
    /// Separate, so that a long write does not hold up the window.
    reader: Mutex<Connection>,
    pub(crate) private: Mutex<Option<Connection>>,
    pub(crate) private_results: Mutex<HashMap<MessageId, (ChatId, String)>>,
    pub(crate) index: crate::index::Kept,
    pub(crate) cleaning: Mutex<Option<Cleaning>>,
    seen_version: AtomicI64,
    on_change: Box<dyn Fn(Topic) + Send + Sync>,
    /// Last, so that it outlives the connections.
    _admission: backups::Admission,
}

impl Store {
    pub fn open(
        home: Home,
        embedder: Embedder,
        clock: Arc<dyn Clock>,
        on_change: impl Fn(Topic) + Send + Sync + 'static,
    ) -> Result<Self> {
        let (path, admission) = (home.path().join(FILE), backups::admit(&home)?);
        let mut writer = backups::create(&path)?;
        migrate::bring_up_to_date(&mut writer, &home)?;
        if moved::has_moved(&writer, &home)? {
            transact(&mut writer, TransactionBehavior::Immediate, |db| moved::follow(db, &home))?;
        }
        let store = Self {
            seen_version: AtomicI64::new(writer.value("PRAGMA data_version", [])?),
            reader: Mutex::new(configure(|| Connection::open(&path))?),
            writer: Mutex::new(writer),
            private: Mutex::default(),
            private_results: Mutex::default(),
            index: crate::index::Kept::default(),
            cleaning: Mutex::default(),
            on_change: Box::new(on_change),
            _admission: admission,
            home,
            embedder,
            clock,
        };
        store.recover_journal();
        store.review_marked_backups();
        Ok(store)
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    /// The time, to the second that is stored.
    pub fn now(&self) -> ZonedDateTime {
        let now = self.clock.now();
        now.saturating_sub(SignedDuration::from_nanos(now.subsec_nanosecond().into()))
    }

    /// Announces [`Topic::All`] if another process has written since the last call.
    pub fn notice_other_writers(&self) -> Result<()> {
        let Ok(writer) = self.writer.try_lock() else { return Ok(()) };
        let version = writer.value("PRAGMA data_version", [])?;
        if self.seen_version.swap(version, Ordering::Relaxed) != version {
            (self.on_change)(Topic::All);
        }
        Ok(())
    }

    /// Whether any process has written within this time. It costs far less than a query.
    pub fn was_written(&self, within: Duration) -> bool {
        let files = backups::last_written(&self.home.path().join(FILE));
        files.iter().any(|(_, written)| written.elapsed().is_ok_and(|since| since < within))
    }

    /// Moves the write-ahead log into the database's file, so that a copy of that file is whole.
    /// Another process that is using the database may keep that from happening within `patience`.
    pub fn empty_log(&self, patience: Duration) -> Result<()> {
        let path = self.home.path().join(FILE);
        if path.with_extension("db-wal").metadata().is_ok_and(|log| log.len() > 0) {
            log::empty(&path, &Patience::new(patience))?;
        }
        Ok(())
    }

    /// Reads from one snapshot.
    pub(crate) fn read<T>(&self, read: impl FnOnce(&Connection) -> Db<T>) -> Result<T> {
        let mut reader = self.reader.locked();
        let snapshot = reader.transaction().map_err(Fault::from)?;
        Ok(read(&snapshot)?)
    }

    /// Returns once the write is on the disk, having announced `topic` if there is one.
    pub(crate) fn write<T>(
        &self,
        topic: impl Into<Option<Topic>>,
        write: impl FnOnce(&Connection) -> Db<T>,
    ) -> Result<T> {
        let value = transact(&mut self.writer.locked(), TransactionBehavior::Immediate, write)?;
        self.announce(topic.into());
        Ok(value)
    }

    pub(crate) fn announce(&self, topic: Option<Topic>) {
        topic.into_iter().for_each(&self.on_change);
    }
}

pub(crate) fn transact<T>(
    connection: &mut Connection,
    behavior: TransactionBehavior,
    write: impl FnOnce(&Connection) -> Db<T>,
) -> Db<T> {
    let transaction = connection.transaction_with_behavior(behavior)?;
    let value = write(&transaction)?;
    transaction.commit()?;
    Ok(value)
}

pub(crate) fn configure(open: impl FnOnce() -> rusqlite::Result<Connection>) -> Db<Connection> {
    crate::index::register();
    let mut connection = open()?;
    connection.busy_handler(Some(wait_for_the_lock))?;
    connection.set_prepared_statement_cache_capacity(128);
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
         PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 8388608;",
    )?;
    Ok(connection)
}

/// SQLite's own handler looks ten times a second, and would miss the pauses between slices.
fn wait_for_the_lock(tries: i32) -> bool {
    std::thread::sleep(Duration::from_millis(1));
    tries < BUSY_MILLISECONDS
}
