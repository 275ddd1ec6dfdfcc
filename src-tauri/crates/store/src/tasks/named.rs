//! The tasks that a sentence speaks of.

use std::collections::BTreeSet;

use base::Result;

use super::Tasks;
use crate::{
    ids::TaskId,
    records::{task::Task, task_rows},
    sql::Queries,
};

const MAX_TERMS: usize = 48;
const SHORTLIST: u32 = 40;

impl Tasks<'_> {
    /// The open tasks whose titles share most words with `text`, each with the share of its title
    /// that is in it.
    pub fn named_in(self, text: &str, limit: usize) -> Result<Vec<(Task, f32)>> {
        let said = words(text);
        // The index is not stemmed, and a stem may end in a letter that its word lacks.
        let start = |word: &String| search::phrases::all_of(word.strip_suffix('i').unwrap_or(word));
        let starts: Vec<_> = said.iter().take(MAX_TERMS).map(start).collect();
        if starts.is_empty() {
            return Ok(Vec::new());
        }
        let sql = "SELECT rowid FROM task_terms WHERE task_terms MATCH ?
                     AND +rowid IN (SELECT id FROM tasks WHERE status IN ('open', 'doing'))
                   ORDER BY bm25(task_terms) LIMIT ?";
        let query = format!("title : ({})", starts.join(" OR "));
        let mut found = Vec::new();
        self.store.read(|db| {
            for id in db.values::<TaskId>(sql, (&query, SHORTLIST))? {
                found.extend(task_rows::find(db, id)?.map(|task| {
                    let title = words(&task.title);
                    (title.intersection(&said).count(), title.len(), task)
                }));
            }
            Ok(())
        })?;
        found.sort_by_key(|&(shared, all, _)| (std::cmp::Reverse(shared), all));
        let most = found.first().map_or(0, |(shared, ..)| *shared);
        let near = found.into_iter().take_while(|(shared, ..)| shared * 2 > most).take(limit);
        Ok(near.map(|(shared, all, task)| (task, shared as f32 / all as f32)).collect())
    }
}

/// A single Chinese character is in too many titles to tell any apart.
fn words(text: &str) -> BTreeSet<String> {
    search::terms(text).into_iter().filter(|term| term.chars().count() > 1).collect()
}
