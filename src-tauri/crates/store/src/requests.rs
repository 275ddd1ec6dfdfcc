//! Requests as they were sent, for the inspector.

use base::Result;
use rusqlite::params;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    database::noun,
    ids::TurnId,
    sql::{Json, Queries},
    tidying::Tidying,
};

const MAX_BYTES: i64 = 32 << 20;
const MAX_COUNT: i64 = 300;
const MAX_SECONDS: i64 = 14 * 24 * 60 * 60;

noun! { requests -> Requests }

impl Requests<'_> {
    /// `account` says how the request came to be as it is.
    pub fn record(self, turn: TurnId, account: &impl Serialize, body: &Value) -> Result<()> {
        let now = self.store.now().timestamp().as_second();
        self.store.write_in(turn, None, |db| {
            db.run(
                "INSERT INTO requests (turn, at, bytes, account, body)
                 VALUES (?1, ?2, octet_length(?4), ?3, ?4)",
                params![turn, now, Json(account), Json(body)],
            )?;
            db.run(
                "DELETE FROM requests WHERE id IN (
                    SELECT id FROM (
                        SELECT id, sum(bytes) OVER newer AS bytes, count(*) OVER newer AS count
                        FROM requests WINDOW newer AS (ORDER BY id DESC))
                    WHERE count > ?1 OR (count > 1 AND bytes > ?2))",
                [MAX_COUNT, MAX_BYTES],
            )
            .map(drop)
        })
    }

    /// A turn's requests that are still kept, in order, each with its account.
    pub fn of_turn<A: DeserializeOwned>(self, turn: TurnId) -> Result<Vec<(A, Value)>> {
        let sql = "SELECT account, body FROM requests WHERE turn = ? ORDER BY id";
        self.store.read_in(turn, |db| {
            db.rows(sql, [turn], |row| {
                Ok((row.get::<_, Json<_>>(0)?.0, row.get::<_, Json<_>>(1)?.0))
            })
        })
    }

    pub(crate) fn expire(self, now: i64, tidying: Tidying) -> Result<()> {
        tidying.delete_older(self.store, "requests", now - MAX_SECONDS, None)
    }
}
