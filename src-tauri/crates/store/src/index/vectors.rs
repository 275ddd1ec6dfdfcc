//! Gives documents their vectors, after the writes that added them.

use base::Result;
use rusqlite::{Connection, params};
use search::{Embedding, Model};

use super::{Collection, Index, digest};
use crate::sql::{Db, Queries};

/// Each batch is one commit, and the longest that a search can be kept waiting.
const BATCH: usize = 8;
/// Long texts, such as notes, fill a batch sooner.
const BATCH_BYTES: usize = 600;
/// `!=` could not use the index.
const PENDING: &str = "FROM documents INDEXED BY documents_by_model
    WHERE (model < ?1 OR model > ?1) AND (?2 IS NULL OR collection = ?2)";

impl Index<'_> {
    /// Embeds up to `limit` of the documents that have no vector from the current model, and says
    /// how many are left. Without the model it only counts.
    pub fn embed_pending(self, limit: usize) -> Result<usize> {
        self.embed_some(None, limit)?;
        Ok(self.store.read(|db| pending(db, None))? as usize)
    }

    /// Embeds all that a turn is about to search, and a few notes, of which thousands may wait.
    pub fn embed_for_a_turn(self) -> Result<()> {
        use Collection::{Catalog, History, Memories, Needs};
        for collection in [Catalog, Needs, Memories, History] {
            self.embed_some(Some(collection), usize::MAX)?;
        }
        self.embed_some(Some(Collection::Notes), BATCH)
    }

    pub(super) fn embed_some(self, collection: Option<Collection>, limit: usize) -> Result<()> {
        let mut left = limit;
        while left > 0
            && self.store.embedder.is_ready()
            && !self.next_batch(collection, 1)?.is_empty()
        {
            // Threads and processes take turns, so that no two embed one text.
            let _turn = self.store.home.lock("embedding")?;
            let mut texts = self.next_batch(collection, left.min(BATCH))?;
            let mut bytes = 0;
            texts.retain(|(_, text)| {
                bytes += text.len();
                bytes - text.len() < BATCH_BYTES
            });
            left -= texts.len();
            texts.sort_by(|a, b| a.1.cmp(&b.1));
            texts.dedup_by(|a, b| a.1 == b.1);
            let embed = |(id, text): &(i64, String)| Some((*id, self.store.embedder.embed(text)?));
            let embedded: Vec<_> = texts.iter().map_while(embed).collect();
            self.store.write(None, |db| {
                embedded.iter().try_for_each(|(id, embedding)| attach(db, *id, embedding))
            })?;
        }
        Ok(())
    }

    fn next_batch(self, collection: Option<Collection>, size: usize) -> Result<Vec<(i64, String)>> {
        let which = params![Model::CURRENT.id(), collection, size as i64];
        let sql = format!("SELECT id, text {PENDING} LIMIT ?3");
        self.store.read(|db| db.rows(&sql, which, |row| row.try_into()))
    }
}

pub(super) fn pending(db: &Connection, collection: Option<Collection>) -> Db<u32> {
    let which = params![Model::CURRENT.id(), collection];
    db.value(&format!("SELECT count(*) {PENDING}"), which)
}

/// Gives a new document the vector of another with the same text.
pub(super) fn share(db: &Connection, id: i64) -> Db<()> {
    let twin = db.optional(
        "SELECT twin.id FROM documents new CROSS JOIN documents twin USING (digest, text)
         WHERE new.id = ? AND +twin.model = ?",
        params![id, Model::CURRENT.id()],
    )?;
    match twin.map(|twin| stored(db, twin)).transpose()?.flatten() {
        Some(embedding) => attach(db, id, &embedding),
        None => Ok(()),
    }
}

/// The embedding of any document that has just this text.
pub(super) fn of_text(db: &Connection, text: &str) -> Db<Option<Embedding>> {
    let sql = "SELECT id FROM documents WHERE digest = ? AND text = ? AND +model = ?";
    let id = db.optional(sql, params![digest(text), text, Model::CURRENT.id()])?;
    Ok(id.map(|id| stored(db, id)).transpose()?.flatten())
}

/// The ids and digests of a collection's documents that have an embedding from the current model.
pub(super) fn embedded(db: &Connection, collection: Collection) -> Db<Vec<(i64, i64)>> {
    let sql = "SELECT id, digest FROM documents WHERE model = ? AND collection = ?";
    db.rows(sql, params![Model::CURRENT.id(), collection], |row| row.try_into())
}

/// A document's embedding, if the current model made it.
pub(super) fn stored(db: &Connection, id: i64) -> Db<Option<Embedding>> {
    db.row(
        "SELECT vector, words FROM documents, document_vectors
         WHERE id = ?1 AND model = ?2 AND document_vectors.rowid = ?1",
        params![id, Model::CURRENT.id()],
        |row| Ok(Embedding::from_bytes(row.get_ref(0)?.as_blob()?, row.get_ref(1)?.as_blob()?)),
    )
}

/// Stores an embedding with each waiting document that has this one's text: with none, if it was
/// removed meanwhile.
fn attach(db: &Connection, id: i64, embedding: &Embedding) -> Db<()> {
    let documents: Vec<(i64, u8)> = db.rows(
        "UPDATE documents SET model = ?2, words = ?3
         WHERE (digest, text) = (SELECT digest, text FROM documents WHERE id = ?1) AND model != ?2
         RETURNING id, collection",
        params![id, Model::CURRENT.id(), embedding.word_bytes()],
        |row| row.try_into(),
    )?;
    for (id, collection) in documents {
        db.run("DELETE FROM document_vectors WHERE rowid = ?", [id])?;
        db.run(
            "INSERT INTO document_vectors (rowid, collection, vector) VALUES (?, ?, ?)",
            params![id, collection, embedding.vector_bytes()],
        )?;
    }
    Ok(())
}
