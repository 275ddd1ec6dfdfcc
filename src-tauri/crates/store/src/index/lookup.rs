//! Asks both indexes for their best documents, and has them ranked together.

use std::{borrow::Cow, collections::BTreeSet, sync::Arc};

use base::{Locking, Result};
use rusqlite::{Connection, params};
use search::{Candidate, Embedding, Hit, Keywords, Query, Weights};

use super::{Cache, Census, Collection, Index, resident::Resident, vectors};
use crate::sql::{Db, Queries};

/// How many documents each index offers, at least and at most.
const SHORTLIST: (usize, usize) = (48, 1_024);
/// So that what was just saved is found by its meaning at once.
const EMBEDDED_BEFORE_A_SEARCH: usize = 8;

impl Index<'_> {
    /// The documents that best match `query`, best first: in one scope, or with `None` in all.
    /// Without the model, only documents that share a term with the query are found.
    pub fn search(
        self,
        collection: Collection,
        scope: Option<&str>,
        query: &str,
        limit: usize,
    ) -> Result<Vec<Hit>> {
        let number = collection as u8;
        let is_empty = |db: &Connection| {
            db.value("SELECT NOT EXISTS (SELECT 1 FROM documents WHERE collection = ?)", [number])
        };
        if query.trim().is_empty() || self.store.read(is_empty)? {
            return Ok(Vec::new());
        }
        let (weights, catch_up) = match collection {
            // A tool without a vector would lose to every tool that has one.
            Collection::Catalog => (Weights::ROUTING, usize::MAX),
            // Thousands may be waiting, and each is found by all its words meanwhile.
            Collection::Notes => (Weights::RECALL, 0),
            _ => (Weights::RECALL, EMBEDDED_BEFORE_A_SEARCH),
        };
        self.embed_some(Some(collection), catch_up)?;
        let embedding = self.embedding_of(query)?;
        let size = limit.clamp(SHORTLIST.0, SHORTLIST.1) as i64;
        let mut hits = self.store.read(|db| {
            let kept = self.store.held::<Cache>();
            let census = kept.census(db, collection)?;
            let mut residents = kept.residents.locked();
            let resident = match (&embedding, scope) {
                (Some(_), None) => residents.current(db, collection, census)?,
                _ => None,
            };
            let lookup = Lookup { db, collection: number, scope, size, resident };
            let keywords = &lookup.keywords(query, census)?;
            lookup.hits(&Query { text: query, keywords, embedding: embedding.as_deref() }, &weights)
        })?;
        hits.truncate(limit);
        Ok(hits)
    }

    /// A query that is itself in the index, as a tool's needs are, need not go through the model.
    fn embedding_of(self, query: &str) -> Result<Option<Arc<Embedding>>> {
        if !self.store.embedder.is_ready() {
            return Ok(None);
        }
        let stored = self.store.read(|db| vectors::of_text(db, query))?;
        Ok(stored.map(Arc::new).or_else(|| self.store.embedder.embed_query(query)))
    }
}

struct Lookup<'a> {
    db: &'a Connection,
    collection: u8,
    scope: Option<&'a str>,
    size: i64,
    resident: Option<&'a Resident>,
}

impl Lookup<'_> {
    fn hits(&self, query: &Query, weights: &Weights) -> Db<Vec<Hit>> {
        let mut ids = BTreeSet::from_iter(self.by_keywords(query.keywords)?);
        if let Some(embedding) = query.embedding {
            ids.extend(self.by_meaning(embedding)?);
        }
        let mut found = Vec::new();
        // Ranking keeps the order of equals, so the newest of them comes first.
        for id in ids.into_iter().rev() {
            let text: Option<(String, String)> = self.db.row(
                "SELECT key, terms FROM documents, document_terms
                 WHERE id = ?1 AND document_terms.rowid = ?1",
                [id],
                |row| row.try_into(),
            )?;
            let stored = match (query.embedding, self.resident) {
                (None, _) => None,
                (_, Some(resident)) => resident.get(id).map(Cow::Borrowed),
                (_, None) => vectors::stored(self.db, id)?.map(Cow::Owned),
            };
            found.extend(text.map(|(key, terms)| (key, terms, stored)));
        }
        let candidates = found.iter().map(|(key, terms, embedding)| Candidate {
            key,
            terms: terms.split(' ').filter_map(|term| term.get(1..)).collect(),
            embedding: embedding.as_deref(),
        });
        Ok(search::rank(query, &candidates.collect::<Vec<_>>(), weights))
    }

    fn keywords(&self, query: &str, census: Census) -> Db<Keywords> {
        let Self { db, collection, .. } = self;
        let mean_length = census.terms as f32 / census.documents.max(1) as f32;
        Keywords::new(query, census.documents, mean_length, |term| {
            let sql = "SELECT doc FROM document_vocabulary WHERE term = ?";
            Ok(db.optional(sql, [format!("{collection}{term}")])?.unwrap_or(0))
        })
    }

    fn by_keywords(&self, keywords: &Keywords) -> Db<Vec<i64>> {
        let Self { db, collection, scope, size, .. } = self;
        // A term has only letters and digits, so nothing in it can end the quotes.
        let terms: Vec<_> =
            keywords.telling().map(|term| format!("\"{collection}{term}\"")).collect();
        if terms.is_empty() {
            return Ok(Vec::new());
        }
        db.values(
            "SELECT rowid FROM document_terms WHERE document_terms MATCH ?1 AND (?3 IS NULL
                OR +rowid IN (SELECT id FROM documents WHERE collection = ?2 AND scope = ?3))
             ORDER BY bm25(document_terms) LIMIT ?4",
            params![terms.join(" OR "), collection, scope, size],
        )
    }

    fn by_meaning(&self, query: &Embedding) -> Db<Vec<i64>> {
        let Self { db, collection, scope, size, resident } = self;
        if let Some(resident) = resident {
            return Ok(resident.nearest(query, *size as usize));
        }
        let nearest = "SELECT rowid FROM document_vectors WHERE vector MATCH ?1 AND collection = ?2 AND k = ?3";
        let vector = query.vector_bytes();
        match scope {
            None => db.values(nearest, params![vector, collection, size]),
            Some(scope) => db.values(
                &format!(
                    "{nearest} AND rowid IN
                        (SELECT id FROM documents WHERE collection = ?2 AND scope = ?4)"
                ),
                params![vector, collection, size, scope],
            ),
        }
    }
}
