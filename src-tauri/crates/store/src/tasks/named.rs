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
        let mut found = Vec::new();
        for task in self.with_any_term(said.iter().cloned(), false, SHORTLIST)? {
            let title = words(&task.title);
            found.push((title.intersection(&said).count(), title.len(), task));
        }
        found.sort_by_key(|&(shared, all, _)| (std::cmp::Reverse(shared), all));
        let most = found.first().map_or(0, |(shared, ..)| *shared);
        let near = found.into_iter().take_while(|(shared, ..)| shared * 2 > most).take(limit);
        Ok(near.map(|(shared, all, task)| (task, shared as f32 / all as f32)).collect())
    }

    /// The open or the closed tasks with one of these search terms in their title, best first.
    pub fn with_any_term(
        self,
        terms: impl Iterator<Item = String>,
        are_closed: bool,
        limit: u32,
    ) -> Result<Vec<Task>> {
        // The index is not stemmed, and a stem may end in a letter that its word lacks.
        let start = |term: String| search::phrases::all_of(term.strip_suffix('i').unwrap_or(&term));
        let starts: Vec<_> = terms.take(MAX_TERMS).map(start).collect();
        if starts.is_empty() {
            return Ok(Vec::new());
        }
        let statuses = if are_closed { "'done', 'cancelled'" } else { "'open', 'doing'" };
        let sql = format!(
            "SELECT rowid FROM task_terms WHERE task_terms MATCH ?
               AND +rowid IN (SELECT id FROM tasks WHERE status IN ({statuses}))
             ORDER BY bm25(task_terms), rowid DESC LIMIT ?"
        );
        let query = format!("title : ({})", starts.join(" OR "));
        self.store.read_tasks(|db| {
            let ids = db.values::<TaskId>(&sql, (&query, limit))?;
            ids.into_iter().map(|id| task_rows::get(db, id)).collect()
        })
    }
}

/// A single Chinese character is in too many titles to tell any apart.
fn words(text: &str) -> BTreeSet<String> {
    search::terms(text).into_iter().filter(|term| term.chars().count() > 1).collect()
}
