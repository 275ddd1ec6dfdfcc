//! One index for all that is found by meaning and keywords together.
//!
//! Terms are written with the text, in the same transaction. Vectors follow when the model gets
//! to them, and until then a document is found by its keywords.

mod lookup;
mod resident;
mod vectors;

use std::{
    collections::HashMap,
    hash::{BuildHasher, Hash, RandomState},
    sync::Mutex,
};

use base::{Locking, Result};
use rusqlite::{
    Connection, params,
    types::{Assign, ToSql},
};
use sha2::{Digest, Sha256};

use crate::{
    database::noun,
    sql::{Db, Queries},
};

/// The numbers are stored, and each must be one digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Collection {
    /// Skills and tools.
    Catalog = 1,
    Memories = 2,
    History = 3,
    Notes = 4,
    /// What tools ask for. These are never searched, but serve as queries whose vectors are ready.
    Needs = 5,
}

impl ToSql for Collection {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        slot.assign_int(*self as i64)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    /// Unique in its collection.
    pub key: String,
    /// A part of the collection that can be searched or removed by itself, such as one chat.
    pub scope: Option<String>,
    pub text: String,
}

/// What the index holds in memory, so that a turn need not read it all again.
#[derive(Default)]
struct Cache {
    residents: Mutex<resident::Residents>,
    /// Each with the reader's `data_version` when it was taken.
    counted: Mutex<HashMap<Collection, (i64, Census)>>,
    hasher: RandomState,
    /// The hash of what each collection was last made from, and how that left it.
    synced: Mutex<HashMap<Collection, (u64, Census)>>,
}

/// A summary of a collection that differs after any change to it, by any process or a restore.
#[derive(Clone, Copy, Default, PartialEq)]
struct Census {
    documents: u32,
    terms: i64,
    checksum: i64,
}

impl Census {
    fn of(db: &Connection, collection: Collection) -> Db<Self> {
        let sql = "SELECT count(*), ifnull(sum(length), 0), ifnull(sum(id + (digest >> 32)), 0)
                   FROM documents WHERE collection = ?";
        let row = db.row(sql, [collection], |row| row.try_into())?;
        let (documents, terms, checksum) = row.unwrap_or_default();
        Ok(Self { documents, terms, checksum })
    }
}

impl Cache {
    /// Counts again only if something has been written, since a turn searches several times.
    fn census(&self, reader: &Connection, collection: Collection) -> Db<Census> {
        let version = reader.value("PRAGMA data_version", [])?;
        let mut counted = self.counted.locked();
        let census = match counted.get(&collection) {
            Some(&(then, census)) if then == version => census,
            _ => Census::of(reader, collection)?,
        };
        counted.insert(collection, (version, census));
        Ok(census)
    }
}

noun! { index -> Index }

impl Index<'_> {
    /// Drops the queries and embeddings that are held in memory.
    pub(crate) fn forget_held(self) {
        self.store.embedder.forget_queries();
        *self.store.held::<Cache>().residents.locked() = Default::default();
        self.store.held::<Cache>().synced.locked().clear();
    }

    /// Frees the memory that searching takes, the model's too, until the next search.
    pub fn rest(self) {
        self.forget_held();
        self.store.embedder.unload();
    }

    /// [`Self::sync`] for documents that follow from `source`. They are not even made if it
    /// is as it was the last time.
    pub fn sync_from(
        self,
        collection: Collection,
        source: impl Hash,
        documents: impl FnOnce() -> Vec<Document>,
    ) -> Result<()> {
        let hash = self.store.held::<Cache>().hasher.hash_one(source);
        let census = self.store.read(|db| self.store.held::<Cache>().census(db, collection))?;
        if self.store.held::<Cache>().synced.locked().get(&collection) != Some(&(hash, census)) {
            let census = self.replace_all(collection, &documents())?;
            self.store.held::<Cache>().synced.locked().insert(collection, (hash, census));
        }
        Ok(())
    }

    /// Makes these the collection's only documents. Writes nothing if they already are.
    pub fn sync(self, collection: Collection, documents: &[Document]) -> Result<()> {
        self.replace_all(collection, documents).map(drop)
    }

    fn replace_all(self, collection: Collection, documents: &[Document]) -> Result<Census> {
        let wanted: HashMap<_, _> =
            documents.iter().map(|document| (document.key.as_str(), document)).collect();
        let is_kept = |stored: &Document| wanted.get(stored.key.as_str()) == Some(&stored);
        let (stored, census) =
            self.store.read(|db| Ok((all(db, collection)?, Census::of(db, collection)?)))?;
        if stored.len() == wanted.len() && stored.iter().all(is_kept) {
            return Ok(census);
        }
        self.store.write(None, |db| {
            for Document { key, scope, text } in documents {
                put(db, collection, scope.as_deref(), key, text)?;
            }
            for stale in all(db, collection)?.into_iter().filter(|stored| !is_kept(stored)) {
                remove(db, collection, &stale.key)?;
            }
            Census::of(db, collection)
        })
    }
}

/// Adds a document or replaces the one with its key. Unchanged text keeps its vector.
pub(crate) fn put(
    db: &Connection,
    collection: Collection,
    scope: Option<&str>,
    key: &str,
    text: &str,
) -> Db<()> {
    let number = collection as u8;
    let unchanged = db.run(
        "UPDATE documents SET scope = ? WHERE collection = ? AND key = ? AND text = ?",
        params![scope, number, key, text],
    )?;
    if unchanged > 0 {
        return Ok(());
    }
    remove(db, collection, key)?;
    let terms: Vec<_> = search::terms(text).iter().map(|term| format!("{number}{term}")).collect();
    let id: i64 = db.value(
        "INSERT INTO documents (collection, key, scope, length, digest, text)
         VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
        params![number, key, scope, terms.len() as i64, digest(text), text],
    )?;
    db.run(
        "INSERT INTO document_terms (rowid, terms) VALUES (?, ?)",
        params![id, terms.join(" ")],
    )?;
    vectors::share(db, id)
}

fn digest(text: &str) -> i64 {
    i64::from_le_bytes(Sha256::digest(text).as_chunks().0[0])
}

/// Erases a document's text, terms and vectors. The write-ahead log has them until it is truncated.
pub(crate) fn remove(db: &Connection, collection: Collection, key: &str) -> Db<()> {
    let sql = "DELETE FROM documents WHERE collection = ? AND key = ? RETURNING id";
    for id in db.values::<i64>(sql, params![collection, key])? {
        db.run("DELETE FROM document_terms WHERE rowid = ?", [id])?;
        db.run("DELETE FROM document_vectors WHERE rowid = ?", [id])?;
    }
    Ok(())
}

fn all(db: &Connection, collection: Collection) -> Db<Vec<Document>> {
    db.rows("SELECT key, scope, text FROM documents WHERE collection = ?", [collection], |row| {
        Ok(Document { key: row.get(0)?, scope: row.get(1)?, text: row.get(2)? })
    })
}
