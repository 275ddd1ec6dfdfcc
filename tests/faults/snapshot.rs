//! What is on the disk. It is read from a copy, so that recovery is left to Factotum itself.

use std::{fs, path::Path};

use factotum_tests::door::Door;
use rusqlite::{Connection, types::FromSql};
use tempfile::TempDir;
use tokio::sync::OnceCell;

/// Each call that has not exactly one result, with the state of its turn.
const UNPAIRED: &str = "
    SELECT state FROM turns JOIN messages AS reply ON reply.turn = turns.id,
        json_each(reply.body, '$.calls') AS call
    WHERE 1 != (SELECT count(*) FROM messages
                WHERE turn = turns.id AND body ->> 'call_id' = call.value ->> 'id')";

pub(crate) struct Snapshot {
    database: Connection,
    _folder: TempDir,
}

/// Opening an assistant adds the store's extensions to this process's SQLite.
pub(crate) async fn open_database(path: &Path) -> Connection {
    static EXTENDED: OnceCell<()> = OnceCell::const_new();
    EXTENDED.get_or_init(async || drop(Door::open().await)).await;
    Connection::open(path).expect("a database")
}

impl Snapshot {
    /// Fails unless the file is sound. Nothing may be writing to it.
    pub(crate) async fn of(home: &Path) -> Self {
        let folder = TempDir::new().expect("a scratch folder");
        for name in ["factotum.db", "factotum.db-wal", "factotum.db-journal"] {
            if home.join(name).exists() {
                fs::copy(home.join(name), folder.path().join(name)).expect("a copy");
            }
        }
        let database = open_database(&folder.path().join("factotum.db")).await;
        let snapshot = Self { database, _folder: folder };
        assert_eq!(snapshot.all::<String>("PRAGMA integrity_check"), ["ok"]);
        assert_eq!(snapshot.all::<String>("PRAGMA foreign_key_check"), [""; 0]);
        snapshot
    }

    pub(crate) fn all<T: FromSql>(&self, sql: &str) -> Vec<T> {
        let mut statement = self.database.prepare(sql).expect("valid SQL");
        let rows = statement.query_map([], |row| row.get(0)).expect("a query");
        rows.collect::<Result<_, _>>().expect("its rows")
    }

    pub(crate) fn count(&self, rows: &str) -> u32 {
        self.all(&format!("SELECT count(*) FROM {rows}"))[0]
    }

    /// Each title is there once, and no task lacks its journal entry or its place in the index.
    pub(crate) fn assert_holds(&self, titles: &[String]) {
        let stored = self.all::<String>("SELECT title FROM tasks ORDER BY title");
        let twice: Vec<_> = stored.windows(2).filter(|pair| pair[0] == pair[1]).collect();
        let lost: Vec<_> = titles.iter().filter(|one| stored.binary_search(one).is_err()).collect();
        assert!(lost.is_empty() && twice.is_empty(), "lost {lost:?}, doubled {twice:?}");
        let tasks = self.count("tasks");
        let journalled = self.count("changes WHERE key LIKE 'task %'");
        assert_eq!([journalled, self.count("task_terms")], [tasks, tasks]);
    }

    /// How many calls wait in a turn that has not been ended. No other may lack its one result.
    pub(crate) fn waiting_calls(&self) -> usize {
        let states = self.all::<String>(UNPAIRED);
        assert!(states.iter().all(|state| state == "running"), "{states:?}");
        states.len()
    }

    pub(crate) fn assert_at_rest(&self) {
        assert_eq!((self.waiting_calls(), self.count("turns WHERE state = 'running'")), (0, 0));
    }
}
