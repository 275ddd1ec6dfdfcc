//! Private chats live in a second database that is only ever in memory. Their ids begin far above
//! the file's, so an id alone says which database it belongs to, and all else is shared.

use base::{Locking, Result};
use rusqlite::{Connection, Params, TransactionBehavior};

use super::{Store, Topic};
use crate::{
    connection::{configure, transact},
    ids::{ActivityId, ChatId, TurnId},
    migrate,
    sql::{Db, Queries},
};

pub(crate) const FIRST_ID: i64 = 1 << 40;

pub(crate) trait ChatData: Copy {
    fn in_memory(self) -> bool;
}

macro_rules! chat_data {
    ($($id:ty),*) => {$(
        impl ChatData for $id {
            fn in_memory(self) -> bool {
                self.0 >= FIRST_ID
            }
        }
    )*};
}

chat_data!(ChatId, TurnId, ActivityId);

impl ChatId {
    /// Stands for the private chats as a whole.
    pub(crate) const PRIVATE: Self = Self(FIRST_ID);

    pub fn is_private(self) -> bool {
        self.in_memory()
    }
}

impl Store {
    /// [`Self::read`], in the database that `owner` belongs to.
    pub(crate) fn read_in<T>(
        &self,
        owner: impl ChatData,
        read: impl FnOnce(&Connection) -> Db<T>,
    ) -> Result<T> {
        if owner.in_memory() { self.write_in(owner, None, read) } else { self.read(read) }
    }

    /// [`Self::write`], in the database that `owner` belongs to.
    pub(crate) fn write_in<T>(
        &self,
        owner: impl ChatData,
        topic: impl Into<Option<Topic>>,
        write: impl FnOnce(&Connection) -> Db<T>,
    ) -> Result<T> {
        if !owner.in_memory() {
            return self.write(topic, write);
        }
        let mut private = self.private.locked();
        let connection = match &mut *private {
            Some(connection) => connection,
            None => private.insert(create()?),
        };
        let value = transact(connection, TransactionBehavior::Deferred, write)?;
        drop(private);
        self.announce(topic.into());
        Ok(value)
    }

    /// [`Self::execute`], in the database that `owner` belongs to.
    pub(crate) fn execute_in(
        &self,
        owner: impl ChatData,
        topic: impl Into<Option<Topic>>,
        sql: &str,
        values: impl Params,
    ) -> Result<()> {
        self.write_in(owner, topic, |db| db.run(sql, values).map(drop))
    }

    pub(crate) fn has_private_chats(&self) -> bool {
        self.private.locked().is_some()
    }
}

fn create() -> Db<Connection> {
    let connection = configure(Connection::open_in_memory)?;
    migrate::apply(&connection, 0)?;
    // The journal, reports and usage name chats and turns on the disk, and outlast this database.
    // So those ids begin at random, and no other launch or computer will have the same.
    let unique = FIRST_ID + connection.value::<i64>("SELECT random() & ((1 << 52) - 1)", [])?;
    let starts =
        [("chats", unique), ("turns", unique), ("messages", FIRST_ID), ("activity", FIRST_ID)];
    for start in starts {
        connection.run("INSERT INTO sqlite_sequence VALUES (?, ?)", start)?;
    }
    Ok(connection)
}
