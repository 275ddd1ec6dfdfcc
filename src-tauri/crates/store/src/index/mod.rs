//! One index for all that is found by meaning and keywords together.
//!
//! Terms are written with the text, in the same transaction. Vectors follow when the model gets
//! to them, and until then a document is found by its keywords.

mod lookup;
mod vectors;

use std::{collections::HashMap, sync::Once};

use base::Result;
use rusqlite::{Connection, auto_extension, params};
pub use search::Hit;
use sha2::{Digest, Sha256};

use crate::{
    Store,
    registry::Table,
    sql::{Db, Queries},
};

pub(crate) const TABLES: &[Table] = &[
    Table { name: "documents", words: &["key", "scope", "text", "words"], codes: &["model"] },
    Table { name: "notes", words: &["folder", "path", "problem"], codes: &["stamp"] },
    Table { name: "note_terms", words: &["terms"], codes: &[] },
    Table { name: "document_terms", words: &["terms"], codes: &[] },
    Table { name: "document_vocabulary", words: &["term"], codes: &["doc", "cnt"] },
    Table { name: "document_vectors", words: &["vector"], codes: &["rowid", "collection"] },
    Table { name: "document_vectors_vector_chunks00", words: &["vectors"], codes: &["rowid"] },
];

/// The numbers are stored, and each must be one digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    /// Skills and tools.
    Catalog = 1,
    Memories = 2,
    History = 3,
    Notes = 4,
}

impl Collection {
    fn number(self) -> u8 {
        self as u8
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

impl Store {
    /// Makes these the collection's only documents. Writes nothing if they already are.
    pub fn sync_index(&self, collection: Collection, documents: &[Document]) -> Result<()> {
        let wanted: HashMap<_, _> =
            documents.iter().map(|document| (document.key.as_str(), document)).collect();
        let is_kept = |stored: &Document| wanted.get(stored.key.as_str()) == Some(&stored);
        let stored = self.read(|db| all(db, collection))?;
        if stored.len() == wanted.len() && stored.iter().all(is_kept) {
            return Ok(());
        }
        self.write(None, |db| {
            for Document { key, scope, text } in documents {
                put(db, collection, scope.as_deref(), key, text)?;
            }
            let stale = all(db, collection)?.into_iter().filter(|stored| !is_kept(stored));
            stale.into_iter().try_for_each(|stale| remove(db, collection, &stale.key))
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
    let number = collection.number();
    let unchanged = db.run(
        "UPDATE documents SET scope = ? WHERE collection = ? AND key = ? AND text = ?",
        params![scope, number, key, text],
    )?;
    if unchanged > 0 {
        return Ok(());
    }
    remove(db, collection, key)?;
    let terms: Vec<_> = search::terms(text).iter().map(|term| format!("{number}{term}")).collect();
    let digest = i64::from_le_bytes(Sha256::digest(text).as_chunks().0[0]);
    let id: i64 = db.value(
        "INSERT INTO documents (collection, key, scope, length, digest, text)
         VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
        params![number, key, scope, terms.len() as i64, digest, text],
    )?;
    db.run(
        "INSERT INTO document_terms (rowid, terms) VALUES (?, ?)",
        params![id, terms.join(" ")],
    )?;
    vectors::share(db, id)
}

/// Erases a document's text, terms and vectors. The write-ahead log has them until it is truncated.
pub(crate) fn remove(db: &Connection, collection: Collection, key: &str) -> Db<()> {
    let sql = "DELETE FROM documents WHERE collection = ? AND key = ? RETURNING id";
    erase(db, db.values(sql, params![collection.number(), key])?)
}

fn erase(db: &Connection, ids: Vec<i64>) -> Db<()> {
    for id in ids {
        db.run("DELETE FROM document_terms WHERE rowid = ?", [id])?;
        db.run("DELETE FROM document_vectors WHERE rowid = ?", [id])?;
    }
    Ok(())
}

fn all(db: &Connection, collection: Collection) -> Db<Vec<Document>> {
    db.rows(
        "SELECT key, scope, text FROM documents WHERE collection = ?",
        [collection.number()],
        |row| Ok(Document { key: row.get(0)?, scope: row.get(1)?, text: row.get(2)? }),
    )
}

/// Gives sqlite-vec to every connection opened from now on.
#[allow(unsafe_code, reason = "sqlite-vec is a C library")]
pub(crate) fn register() {
    static REGISTERED: Once = Once::new();
    // SAFETY: the crate declares its entry point without parameters, but the C function has those
    // of an extension's. It opens no database and leaves the list of extensions alone.
    REGISTERED.call_once(|| unsafe {
        let entry = std::mem::transmute::<unsafe extern "C" fn(), auto_extension::RawAutoExtension>(
            sqlite_vec::sqlite3_vec_init,
        );
        auto_extension::register_auto_extension(entry).expect("memory for one more extension");
    });
}
