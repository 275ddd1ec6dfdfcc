//! The embeddings of the collections that every turn searches, in memory. Reading ten thousand of
//! them from the file takes ten times as long as comparing them.

use std::collections::{BTreeMap, HashMap};

use rusqlite::Connection;
use search::{Embedding, Sketch};

use super::{Census, Collection, vectors};
use crate::sql::Db;

#[derive(Default)]
pub(super) struct Residents(HashMap<Collection, Resident>);

#[derive(Default)]
pub(super) struct Resident {
    census: Census,
    /// By the document's id, with its digest: after a restore an id may stand for another text.
    embeddings: BTreeMap<i64, (i64, Embedding)>,
    /// The same documents in the same order, to find the few that are worth comparing exactly.
    sketches: Vec<Sketch>,
}

impl Residents {
    /// The collection as `db` has it now, if it is one of those that are kept.
    pub(super) fn current(
        &mut self,
        db: &Connection,
        collection: Collection,
        census: Census,
    ) -> Db<Option<&Resident>> {
        if !matches!(collection, Collection::Catalog | Collection::Memories) {
            return Ok(None);
        }
        let resident = self.0.entry(collection).or_default();
        let embedded = census.documents - vectors::pending(db, Some(collection))?;
        if (resident.census, resident.embeddings.len()) != (census, embedded as usize) {
            let mut known = std::mem::take(resident).embeddings;
            for (id, digest) in vectors::embedded(db, collection)? {
                let embedding = match known.remove(&id) {
                    Some((same, embedding)) if same == digest => Some(embedding),
                    _ => vectors::stored(db, id)?,
                };
                resident.embeddings.extend(embedding.map(|embedding| (id, (digest, embedding))));
            }
            resident.sketches =
                resident.embeddings.values().map(|(_, one)| Sketch::of(one)).collect();
            resident.census = census;
        }
        Ok(Some(resident))
    }
}

impl Resident {
    pub(super) fn get(&self, id: i64) -> Option<&Embedding> {
        self.embeddings.get(&id).map(|(_, embedding)| embedding)
    }

    pub(super) fn nearest(&self, query: &Embedding, count: usize) -> Vec<i64> {
        let roughly = Sketch::of(query).cosines(&self.sketches).into_iter();
        let near = best(roughly.zip(self.embeddings.keys().copied()).collect(), 2 * count);
        let exactly = near.filter_map(|id| Some((query.cosine(self.get(id)?), id)));
        best(exactly.collect(), count).collect()
    }
}

/// The ids with the highest scores, in no order. The newer of equals is the better.
fn best(mut scored: Vec<(f32, i64)>, count: usize) -> impl Iterator<Item = i64> {
    if count < scored.len() {
        scored.select_nth_unstable_by(count, |a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    }
    scored.into_iter().take(count).map(|(_, id)| id)
}
