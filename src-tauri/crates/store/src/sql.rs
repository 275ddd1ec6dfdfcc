//! Carries our types and errors across the SQLite boundary.

use base::{Code, Error, text};
use jiff::Timestamp;
use rusqlite::{
    Connection, ErrorCode, OptionalExtension, Params, Row,
    types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

pub(crate) type Db<T> = Result<T, Fault>;

/// In a statement, a list of ids that is bound as [`Json`].
pub(crate) const IDS: &str = "(SELECT CAST(value AS INTEGER) FROM json_each(?))";

/// An [`Error`] that `?` can make from SQLite's errors, which `base` does not know.
pub(crate) struct Fault(pub(crate) Error);

impl Fault {
    /// The fault that SQLite reports with this result code.
    pub(crate) fn of_code(code: i32, words: Option<String>) -> Self {
        rusqlite::Error::SqliteFailure(rusqlite::ffi::Error::new(code), words).into()
    }

    pub(crate) fn is_damage(&self) -> bool {
        self.0.code == Code::DatabaseDamaged
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        fault.0
    }
}

impl From<serde_json::Error> for Fault {
    fn from(cause: serde_json::Error) -> Self {
        Self(Error::internal(cause))
    }
}

impl From<jiff::Error> for Fault {
    fn from(cause: jiff::Error) -> Self {
        Self(Error::new(
            "bad_date",
            text!("That date is out of range: {cause}", "日期超出范围。"),
            text!("Use a date closer to today.", "请使用离今天更近的日期。"),
        ))
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(cause: rusqlite::Error) -> Self {
        let number = cause.sqlite_error().map_or(0, |cause| cause.extended_code.get());
        // On a full disk even a read fails, for want of room for the log's index.
        let no_room = number == rusqlite::ffi::SQLITE_IOERR_SHMSIZE;
        Self(match cause.sqlite_error_code() {
            code if no_room || code == Some(ErrorCode::DiskFull) => Error::disk_full(),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Error::new(
                Code::DatabaseBusy,
                text!(
                    "Another Factotum process is saving changes.",
                    "另一个 Factotum 进程正在保存更改。"
                ),
                text!("Try again when it has finished.", "请等它完成后重试。"),
            ),
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Error::new(
                Code::DatabaseDamaged,
                text!("The database is damaged: {cause}", "数据库已损坏。"),
                text!(
                    "Restore a backup in Settings > Data, or run `factotum backup restore`. If you have no backup, run `factotum backup start-afresh`. The damaged file will be kept.",
                    "请在“设置 > 数据”中恢复备份，或运行 `factotum backup restore`；没有备份时可运行 `factotum backup start-afresh`。损坏的文件会另行保留。"
                ),
            ),
            _ => Error::new(
                "database_error",
                text!("There was a database error: {cause}", "数据库出错（错误代码 {number}）。"),
                text!(
                    "Check that the data folder is writable, and try again.",
                    "请确认数据文件夹可写，然后重试。"
                ),
            ),
        })
    }
}

/// A column of JSON.
pub(crate) struct Json<T>(pub(crate) T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        slot.assign_transient_text(serde_json::to_string(&self.0)?)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

/// A text column for what serialises as a string or as null: a date, a plain enum.
pub(crate) struct Word<T>(pub(crate) T);

impl<T: Serialize> ToSql for Word<T> {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        match serde_json::to_value(&self.0)? {
            Value::String(word) => slot.assign_transient_text(word),
            _ => slot.assign_null(),
        }
    }
}

impl<T: DeserializeOwned> FromSql for Word<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_value(value.as_str_or_null()?.into())
            .map(Self)
            .map_err(FromSqlError::other)
    }
}

/// A timestamp's column.
pub(crate) struct Seconds(pub(crate) Timestamp);

impl ToSql for Seconds {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        slot.assign_int(self.0.as_second())
    }
}

impl FromSql for Seconds {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Timestamp::from_second(value.as_i64()?).map(Self).map_err(FromSqlError::other)
    }
}

/// The shapes of statement that the store uses, each prepared once.
pub(crate) trait Queries {
    fn run(&self, sql: &str, params: impl Params) -> Db<usize>;

    fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Db<Vec<T>>;

    fn row<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Db<Option<T>>;

    fn values<T: FromSql>(&self, sql: &str, params: impl Params) -> Db<Vec<T>> {
        self.rows(sql, params, |row| row.get(0))
    }

    fn optional<T: FromSql>(&self, sql: &str, params: impl Params) -> Db<Option<T>> {
        self.row(sql, params, |row| row.get(0))
    }

    fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Db<T> {
        Ok(self.optional(sql, params)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?)
    }
}

impl Queries for Connection {
    fn run(&self, sql: &str, params: impl Params) -> Db<usize> {
        Ok(self.prepare_cached(sql)?.execute(params)?)
    }

    fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Db<Vec<T>> {
        Ok(self.prepare_cached(sql)?.query_map(params, read)?.collect::<Result<_, _>>()?)
    }

    fn row<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Db<Option<T>> {
        Ok(self.prepare_cached(sql)?.query_row(params, read).optional()?)
    }
}
