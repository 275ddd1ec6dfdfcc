//! What the models were asked to do, in tokens and time.

use base::Result;
use jiff::civil::Date;
use llm::Usage;
use rusqlite::{params, types::Value};

use crate::{
    database::{Store, Topic, noun},
    ids::{ChatId, TurnId},
    sql::{Queries, Word},
};

pub struct Metered<'a> {
    pub turn: Option<(ChatId, TurnId)>,
    pub model: &'a str,
    pub local: bool,
    pub usage: Usage,
    /// Whether the provider reported nothing, so that the counts are ours.
    pub estimated: bool,
    pub milliseconds: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum UsageOf {
    Turn(TurnId),
    Chat(ChatId),
    /// The month that this day is in.
    Month(Date),
}

/// The sum for one model, in one chat, on one day.
#[derive(Clone, Debug)]
pub struct UsageRow {
    pub day: Date,
    pub chat: Option<ChatId>,
    pub model: String,
    pub local: bool,
    pub requests: i64,
    pub input: i64,
    pub cached: i64,
    pub output: i64,
    pub estimated: bool,
    pub milliseconds: i64,
}

noun! { usage -> UsageLog }

impl UsageLog<'_> {
    /// A private chat's use counts towards the month, and is tied to nothing.
    pub fn record(self, metered: &Metered<'_>) -> Result<()> {
        let Metered { turn, model, local, usage, estimated, milliseconds } = metered;
        let (chat, turn) = turn.filter(|(chat, _)| !chat.is_private()).unzip();
        let (day, Usage { input, cached, output }) = (Word(self.store.now().date()), usage);
        self.store.write(Topic::Usage, |db| {
            let values = params![
                chat,
                turn,
                day,
                model,
                local,
                input,
                cached,
                output,
                estimated,
                milliseconds
            ];
            db.run("INSERT INTO usage VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
                .map(drop)
        })
    }

    pub fn of(self, of: UsageOf) -> Result<Vec<UsageRow>> {
        let (column, from, to) = match of {
            UsageOf::Turn(id) => ("turn", id.to_string(), id.to_string()),
            UsageOf::Chat(id) => ("chat", id.to_string(), id.to_string()),
            UsageOf::Month(day) => {
                ("day", day.first_of_month().to_string(), day.last_of_month().to_string())
            }
        };
        let sql = format!(
            "SELECT day, chat, model, local, count(*), sum(input), sum(cached), sum(output),
                    max(estimated), sum(milliseconds)
             FROM usage WHERE {column} BETWEEN ? AND ? GROUP BY 1, 2, 3, 4"
        );
        self.store.read(|db| {
            db.rows(&sql, [from, to], |row| {
                Ok(UsageRow {
                    day: row.get::<_, Word<_>>(0)?.0,
                    chat: row.get(1)?,
                    model: row.get(2)?,
                    local: row.get(3)?,
                    requests: row.get(4)?,
                    input: row.get(5)?,
                    cached: row.get(6)?,
                    output: row.get(7)?,
                    estimated: row.get(8)?,
                    milliseconds: row.get(9)?,
                })
            })
        })
    }

    /// Counts all that was spent in `scratch` as spent here, today.
    pub fn take_on(self, scratch: &Store) -> Result<()> {
        let sql = "SELECT model, local, input, cached, output, estimated, milliseconds FROM usage";
        let rows: Vec<Vec<Value>> =
            scratch.read(|db| db.rows(sql, [], |row| (0..7).map(|at| row.get(at)).collect()))?;
        let today = Value::Text(self.store.now().date().to_string());
        self.store.write(Topic::Usage, |db| {
            rows.iter().try_for_each(|row| {
                let values = rusqlite::params_from_iter([&today].into_iter().chain(row));
                db.run(
                    "INSERT INTO usage VALUES (NULL, NULL, NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                    values,
                )
                .map(drop)
            })
        })
    }
}
