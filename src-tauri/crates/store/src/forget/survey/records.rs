//! The user's own records. Each is one place together with its undo history, so that the two still
//! agree afterwards.

use std::path::Path;

use serde_json::{Value, json};

use super::Survey;
use crate::{
    forget::{edits::Cell, receipt::Place},
    moved,
    sql::{Db, Json, Queries},
};

/// The fields of a task, a project and a saved filter that hold the user's words.
const FIELDS: [&str; 10] = [
    "title",
    "notes",
    "tags",
    "waiting_for",
    "project",
    "heading",
    "name",
    "headings",
    "tag",
    "text",
];

impl Survey<'_> {
    pub(super) fn record(&mut self, cell: Cell) -> Db<()> {
        let name = match cell.table {
            "tasks" => {
                return self.row(
                    "task",
                    "'id', id || '', 'title', title, 'project', project",
                    cell,
                );
            }
            "projects" => return self.row("project", "'name', name", cell),
            "saved_filters" => {
                return self.row(
                    "filter",
                    "'id', id || '', 'name', name, 'project', project",
                    cell,
                );
            }
            "changes" | "sync_conflicts" => return self.journal_entry(cell),
            "sync_lists" => {
                let name = self.project_name(&cell.text)?;
                self.rewrite(cell, name);
                return Ok(());
            }
            "sync_items" => return self.synced_item(cell),
            "reports" => return self.report(cell, ""),
            "settings" => return self.setting(cell),
            "routines" | "calendars" => "id, name",
            "calendar_events" => "calendar, (SELECT name FROM calendars WHERE id = calendar)",
            "drafts" => "chat, ifnull((SELECT title FROM chats WHERE id = chat), '')",
            "trials" | "set_aside" => "id, skill",
            _ => "0, ''",
        };
        let sql = format!("SELECT {name} FROM {} WHERE {} = ?", cell.table, cell.key.0);
        let named: Option<(i64, String)> =
            self.db.row(&sql, [&cell.key.1], |row| row.try_into())?;
        let (id, name) = named.unwrap_or_default();
        let text = self.offer(&Place::new(cell.table, id, name), &cell.text);
        if text.is_some() && (cell.table, cell.column) == ("routines", "name") {
            self.origins()?;
        }
        self.rewrite(cell, text);
        Ok(())
    }

    fn row(&mut self, kind: &str, fields: &str, cell: Cell) -> Db<()> {
        let sql = format!("SELECT json_object({fields}) FROM {} WHERE rowid = ?", cell.table);
        let Json(record) = self.db.value(&sql, [&cell.key.1])?;
        let text = self.field((kind, &record), cell.column, &cell.text)?;
        self.rewrite(cell, text);
        Ok(())
    }

    /// A task or a filter names a project or a heading, and those are the project's to change.
    fn field(
        &mut self,
        (kind, record): (&str, &Value),
        field: &str,
        text: &str,
    ) -> Db<Option<String>> {
        let word = |name: &str| record[name].as_str().unwrap_or_default();
        if kind == "task" && !["project", "heading"].contains(&field) {
            return Ok(self.offer(&Place::new("tasks", word("id"), word("title")), text));
        }
        if kind == "filter" && field != "project" {
            return Ok(self.offer(&Place::new("saved_filters", word("id"), word("name")), text));
        }
        let project = word(if kind == "project" { "name" } else { "project" });
        let scrubbed =
            self.offer(&Place::new("projects", project.to_ascii_lowercase(), project), text);
        match scrubbed {
            Some(name) if ["project", "name"].contains(&field) => self.rename(text, name).map(Some),
            scrubbed => Ok(scrubbed),
        }
    }

    /// It goes whole, since marks could make it something that no server takes.
    fn synced_item(&mut self, cell: Cell) -> Db<()> {
        let sql = "SELECT ?1, coalesce(
                       (SELECT title FROM tasks WHERE id = ?1),
                       (SELECT coalesce(after, before) ->> '$.task.title' FROM changes
                        WHERE key = 'task ' || ?1 ORDER BY id DESC), '')";
        let named: Option<(i64, String)> = self.db.row(sql, [&cell.key.1], |row| row.try_into())?;
        let (id, title) = named.unwrap_or_default();
        if self.offer(&Place::new("tasks", id, title), &cell.text).is_some() {
            self.edits.push(cell.deletion());
        }
        Ok(())
    }

    fn project_name(&mut self, name: &str) -> Db<Option<String>> {
        self.field(("project", &json!({ "name": name })), "name", name)
    }

    /// Two projects must not become one.
    fn rename(&mut self, old: &str, scrubbed: String) -> Db<String> {
        let old = old.to_ascii_lowercase();
        if let Some(name) = self.renamed.get(&old) {
            return Ok(name.clone());
        }
        let sql = "SELECT EXISTS (SELECT 1 FROM projects WHERE name = ?1)
                       OR EXISTS (SELECT 1 FROM tasks WHERE project = ?1)";
        let (mut name, mut number) = (scrubbed.clone(), 1);
        while self.renamed.values().any(|taken| taken.eq_ignore_ascii_case(&name))
            || self.db.value(sql, [&name])?
        {
            number += 1;
            name = format!("{scrubbed} {number}");
        }
        self.renamed.insert(old, name.clone());
        Ok(name)
    }

    fn journal_entry(&mut self, cell: Cell) -> Db<()> {
        if cell.column == "renamed_from" {
            let name = self.project_name(&cell.text)?;
            self.rewrite(cell, name);
            return Ok(());
        } else if cell.column == "key" {
            // A project's is its name. A file's is its path, which never changes.
            let Some(old) = cell.text.strip_prefix("project ") else { return Ok(()) };
            let name = self.project_name(old)?;
            self.rewrite(cell, name.map(|name| format!("project {}", name.to_ascii_lowercase())));
            return Ok(());
        }
        let mut entry: Value = serde_json::from_str(&cell.text)?;
        let Some((kind, record)) = entry.as_object_mut().and_then(|entry| entry.iter_mut().next())
        else {
            return Ok(());
        };
        let was = record.clone();
        let word = |name: &str| was[name].as_str().unwrap_or_default();
        let place = match kind.as_str() {
            "task" | "project" | "filter" => {
                for field in FIELDS.into_iter().filter(|field| !was[field].is_null()) {
                    let is_text = was[field].is_string();
                    let text =
                        if is_text { word(field).to_owned() } else { was[field].to_string() };
                    if let Some(text) = self.field((kind, &was), field, &text)? {
                        record[field] =
                            if is_text { text.into() } else { serde_json::from_str(&text)? };
                    }
                }
                let text = (*record != was).then(|| entry.to_string());
                self.rewrite(cell, text);
                return Ok(());
            }
            "report" => return self.report(cell, "/report"),
            "file" => match Path::new(word("path")).strip_prefix(moved::workspaces(self.db)?) {
                Ok(inside) if was["text"].is_string() => Place::file("workspace", inside),
                _ => {
                    // Undo must not write marks into a file that is not ours, and cannot into a
                    // zipped one.
                    let place = Place::new("changes", word("path"), word("path"));
                    if self.offer(&place, &cell.text).is_some() {
                        self.edits.push(cell.deletion());
                    }
                    return Ok(());
                }
            },
            _ => Place::whole("changes"),
        };
        let text = self.offer(&place, &cell.text);
        self.rewrite(cell, text);
        Ok(())
    }

    /// A saved report, which is at `pointer` in the cell's JSON.
    fn report(&mut self, cell: Cell, pointer: &str) -> Db<()> {
        let before: Value = serde_json::from_str(&cell.text)?;
        let mut after = before.clone();
        let Some(report) = after.pointer_mut(pointer) else { return Ok(()) };
        let word = |name: &str| report[name].as_str().unwrap_or_default();
        let place = Place::new("reports", word("id"), word("title"));
        if self.scrub_summary(&place, report)? && cell.table == "reports" {
            self.tally.erase("reports", 1);
        }
        let text = if after == before { cell.text.clone() } else { after.to_string() };
        let text = self.offer(&place, &text).unwrap_or(text);
        self.rewrite(cell, Some(text));
        Ok(())
    }

    /// Only the standing instructions are prose. The others are paths, addresses and names, which
    /// would stop working.
    fn setting(&mut self, cell: Cell) -> Db<()> {
        let mut setting: Value = serde_json::from_str(&cell.text)?;
        let Some(Value::String(instructions)) = setting.get_mut("instructions") else {
            if self.words.are_in(&cell.text) {
                self.tally.leave("settings", Some(self.words.excerpt(&cell.text)));
            }
            return Ok(());
        };
        if let Some(scrubbed) = self.offer(&Place::whole("instructions"), instructions) {
            *instructions = scrubbed;
            self.rewrite(cell, Some(setting.to_string()));
        }
        Ok(())
    }

    /// Other memories name the routine that proposed them.
    fn origins(&mut self) -> Db<()> {
        let origins: Vec<(i64, String)> =
            self.db.rows("SELECT id, origin FROM memories", [], |row| row.try_into())?;
        for (id, text) in origins {
            let scrubbed = self.words.scrub(&text);
            self.rewrite(
                Cell { table: "memories", column: "origin", key: ("id", id.into()), text },
                scrubbed,
            );
        }
        Ok(())
    }
}
