//! What is written straight to the database, because a hundred thousand real turns and their
//! vectors would take an hour.

use std::{path::Path, sync::Arc};

use base::{Home, SystemClock};
use fastrand::Rng;
use jiff::Timestamp;
use llm::{Message, Reply};
use rusqlite::{Connection, Params, params, types::FromSql};
use search::{Embedder, Embedding, Model};
use serde_json::json;
use store::{Actor, Collection, Store};

use super::words::either;

const TURNS_IN_A_CHAT: usize = 10;
/// In each dimension. It leaves a stand-in at a cosine of about 0.9 with its original.
const NOISE: f32 = 0.09;

pub(crate) fn schema(home: &Path) -> Vec<Option<String>> {
    values(&open(home), "SELECT sql FROM sqlite_schema", [])
}

pub(crate) fn add_chats(home: &Path, messages: usize, random: &mut Rng) {
    let (db, history) = (open(home), Collection::History as u8);
    let (turns, now) = (messages / 2, Timestamp::now().as_second());
    let mut chat = 0;
    for number in 0..turns {
        let (message, text) = (either("message", random), either("reply", random));
        let at = now - 600 * (turns - number) as i64;
        if number.is_multiple_of(TURNS_IN_A_CHAT) {
            chat = run(&db, "INSERT INTO chats (title, updated) VALUES (?, ?)", (&message, at));
        }
        let sql = "INSERT INTO turns (chat, actor, state, model, started) VALUES (?, ?, 'done', 'scripted', ?)";
        let turn = run(&db, sql, (chat, json!(Actor::Window), at));

        let passage = format!("» {message}\n« {text}");
        let terms: Vec<_> =
            search::terms(&passage).iter().map(|term| format!("{history}{term}")).collect();
        let id = run(
            &db,
            "INSERT INTO documents (collection, key, scope, length, digest, text) VALUES (?, ?, ?, ?, ?, ?)",
            params![
                history,
                format!("{turn}:0"),
                chat.to_string(),
                terms.len() as i64,
                random.i64(..),
                passage
            ],
        );
        run(&db, "INSERT INTO document_terms (rowid, terms) VALUES (?, ?)", (id, terms.join(" ")));
        for said in [Message::user(message), Message::Assistant(Reply { text, ..Reply::default() })]
        {
            run(&db, "INSERT INTO messages (turn, body) VALUES (?, ?)", (turn, json!(said)));
        }
    }
    db.execute_batch("COMMIT").expect("the chats to be stored");
}

/// Gives each waiting document a blurred copy of a real embedding: one from its own collection,
/// or for a chat's passage a memory's.
pub(crate) fn add_stand_in_vectors(home: &Path, random: &mut Rng) {
    use Collection::{Catalog, History, Memories, Needs};
    let (db, model) = (open(home), Model::CURRENT.id());
    for (collection, like) in
        [(Catalog, Catalog), (Needs, Needs), (History, Memories), (Memories, Memories)]
    {
        let of = |column| {
            let sql = format!(
                "SELECT {column} FROM documents CROSS JOIN document_vectors ON document_vectors.rowid = id
                 WHERE documents.collection = ? AND model = ? ORDER BY id"
            );
            values::<Vec<u8>>(&db, &sql, (like as u8, &model))
        };
        let (vectors, words) = (of("vector"), of("words"));
        assert!(!vectors.is_empty(), "run `factotum models fetch` first");
        let waiting = "SELECT id FROM documents WHERE collection = ? AND model = '' ORDER BY id";
        for id in values::<i64>(&db, waiting, [collection as u8]) {
            let original = random.usize(..vectors.len());
            let sql = "UPDATE documents SET model = ?, words = ? WHERE id = ?";
            run(&db, sql, (&model, &words[original], id));
            let sql = "INSERT INTO document_vectors (rowid, collection, vector) VALUES (?, ?, ?)";
            run(&db, sql, (id, collection as u8, blurred(&vectors[original], random)));
        }
    }
    db.execute_batch("COMMIT").expect("the vectors to be stored");
}

fn blurred(vector: &[u8], random: &mut Rng) -> Vec<u8> {
    let original = Embedding::from_bytes(vector, &[]);
    let blur = |value: &f32| value + NOISE * (random.f32() - 0.5);
    let values: Vec<_> = original.vector().iter().map(blur).collect();
    let length = values.iter().map(|value| value * value).sum::<f32>().sqrt();
    let mut bytes = Vec::with_capacity(vector.len());
    values.iter().for_each(|value| bytes.extend_from_slice(&(value / length).to_le_bytes()));
    bytes
}

/// A connection in a transaction.
fn open(home: &Path) -> Connection {
    // Opening a store gives sqlite-vec to every connection.
    let (folder, embedder) = (Home::at(home).expect("a home"), Embedder::new(home.into()));
    Store::open(folder, embedder, Arc::new(SystemClock), drop).expect("the store");
    let db = Connection::open(home.join("factotum.db")).expect("the database");
    db.execute_batch("PRAGMA cache_size = -500000; PRAGMA temp_store = MEMORY; BEGIN")
        .expect("a transaction");
    db
}

/// Returns the id of the last row added.
fn run(db: &Connection, sql: &str, params: impl Params) -> i64 {
    db.prepare_cached(sql).and_then(|mut statement| statement.execute(params)).expect(sql);
    db.last_insert_rowid()
}

fn values<T: FromSql>(db: &Connection, sql: &str, params: impl Params) -> Vec<T> {
    let mut statement = db.prepare(sql).expect(sql);
    statement.query_map(params, |row| row.get(0)).and_then(Iterator::collect).expect(sql)
}
