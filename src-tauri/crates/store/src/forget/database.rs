//! Erases from one database: the live one, a backup or the private chats'.

use std::collections::BTreeSet;

use base::shorten;
use rusqlite::{Connection, params, types::Value};

use super::{Erasure, Needles, Tally, linked_turns, turns};
use crate::{
    ChatId, Collection, MemoryId, TurnId, index,
    registry::{self, Forgetting, Table},
    sql::{Db, Json, Queries},
};

pub(super) fn erase(db: &Connection, erasure: &Erasure, tally: &mut Tally) -> Db<()> {
    let needles = &erasure.needles;
    let memories = doomed_memories(db, erasure, tally)?;
    // A backup may have turns that the live database has since lost.
    let (mut sources, mut touched) = linked_turns(db, &memories)?;
    sources.extend(&erasure.sources);
    touched.extend(&erasure.linked);
    for id in memories {
        tally.erase(
            "memory_versions",
            db.run("DELETE FROM memory_versions WHERE memory = ?", [id])?,
        );
        let sql = "DELETE FROM memories WHERE id = ? RETURNING chat, consent NOT NULL";
        let (chat, was_indexed): (Option<ChatId>, bool) =
            db.row(sql, [id], |row| row.try_into())?.unwrap_or_default();
        tally.chats.extend(chat);
        tally.erase("documents", was_indexed.into());
        tally.erase("memories", 1);
        index::remove(db, Collection::Memories, &id.to_string())?;
    }

    turns::retitle(
        db,
        needles,
        if erasure.keep_conversation { None } else { Some(&sources) },
        tally,
    )?;
    for &turn in &sources {
        turns::blank(db, turn, erasure.keep_conversation, tally)?;
    }
    for table in registry::tables() {
        let rows = scrub_table(db, table, needles, tally)?;
        follow(db, table, &rows, &mut touched)?;
    }
    for &turn in &touched {
        turns::drop_derived(db, turn, tally)?;
    }
    scrub_origins(db, needles)?;
    name_tasks_written(db, &erasure.linked, tally)?;
    scrub_documents(db, needles, tally)
}

/// Other memories name the routine or agent that proposed them.
fn scrub_origins(db: &Connection, needles: &Needles) -> Db<()> {
    for origin in db.values::<String>("SELECT DISTINCT origin FROM memories", [])? {
        if let Some(scrubbed) = needles.scrub(&origin) {
            db.run("UPDATE memories SET origin = ? WHERE origin = ?", [scrubbed, origin])?;
        }
    }
    Ok(())
}

/// A turn that knew the memory may have put some of it in a task, in words of its own.
fn name_tasks_written(db: &Connection, turns: &BTreeSet<TurnId>, tally: &mut Tally) -> Db<()> {
    let sql = "SELECT title FROM tasks WHERE id IN (
                   SELECT CAST(after ->> '$.task.id' AS INTEGER) FROM changes JOIN batches ON batches.id = batch
                   WHERE turn IN (SELECT CAST(value AS INTEGER) FROM json_each(?)))";
    for title in db.values::<String>(sql, [Json(turns)])? {
        tally.leave("tasks_written", Some(shorten(&title, 80)));
    }
    Ok(())
}

/// The planned memories, their twins in a backup, and proposals that repeat them. Any other memory
/// that has the words is the user's to decide on.
fn doomed_memories(db: &Connection, erasure: &Erasure, tally: &mut Tally) -> Db<Vec<MemoryId>> {
    let planned = BTreeSet::from_iter(&erasure.memories);
    let texts = BTreeSet::from_iter(&erasure.texts);
    let sql = "SELECT id, text, consent IS NULL FROM memories";
    let all: Vec<(MemoryId, String, bool)> = db.rows(sql, [], |row| row.try_into())?;
    let mut doomed = Vec::new();
    for (id, text, is_pending) in all {
        let is_repeat = is_pending && erasure.needles.scrub_statements(&text).is_some();
        if planned.contains(&id)
            || is_repeat
            || ((erasure.is_total || texts.contains(&text)) && !erasure.spared.contains(&id))
        {
            doomed.push(id);
        } else if erasure.needles.are_in(&text) {
            tally.leave("memories", Some(shorten(&text, 80)));
        }
    }
    Ok(doomed)
}

/// Returns the keys of the rows that it changed.
fn scrub_table(
    db: &Connection,
    table: &Table,
    needles: &Needles,
    tally: &mut Tally,
) -> Db<Vec<Value>> {
    let (name, forgetting) = (table.name, table.forgetting());
    if table.words.is_empty() || matches!(forgetting, Forgetting::Apart) {
        return Ok(Vec::new());
    }
    let has_rowid: bool =
        db.value("SELECT NOT wr FROM pragma_table_list WHERE name = ?", [name])?;
    let (mut changed, mut left) = (Vec::new(), Vec::new());
    for column in table.words {
        let key = if has_rowid { "rowid" } else { column };
        let mut holding: Vec<(Value, String)> = Vec::new();
        db.rows(&format!("SELECT {key}, \"{column}\" FROM {name}"), [], |row| {
            if let Ok(text) = row.get_ref(1)?.as_str()
                && needles.are_in(text)
            {
                holding.push((row.get(0)?, text.to_owned()));
            }
            Ok(())
        })?;
        for (row, text) in holding {
            let scrubbed = match forgetting {
                Forgetting::UsersOwn => needles.scrub_statements(&text),
                _ => needles.scrub(&text),
            };
            let remaining = scrubbed.as_ref().unwrap_or(&text);
            let shown = (forgetting == Forgetting::UsersOwn && !text.starts_with(['{', '[']))
                .then(|| shorten(remaining, 80));
            if needles.are_in(remaining) && !left.contains(&row) {
                tally.leave(name, shown.clone());
                left.push(row.clone());
            }
            let Some(scrubbed) = scrubbed else { continue };
            if forgetting == Forgetting::Disposable {
                db.run(&format!("DELETE FROM {name} WHERE {key} = ?"), [&row])?;
            } else {
                update(db, (name, column, key), &row, &scrubbed)?;
            }
            if !changed.contains(&row) {
                tally.erase_own(name, shown);
                changed.push(row);
            }
        }
    }
    Ok(changed)
}

fn update(
    db: &Connection,
    (table, column, key): (&str, &str, &str),
    row: &Value,
    text: &str,
) -> Db<()> {
    let sql = format!("UPDATE OR IGNORE {table} SET \"{column}\" = ? WHERE {key} = ?");
    db.run(&sql, params![text, row])?;
    // Where the column is unique, another row may have been scrubbed to the same.
    let sql = format!(
        "UPDATE {table} SET \"{column}\" = ?1 || ' ' || hex(randomblob(3)) WHERE {key} = ?2 AND \"{column}\" != ?1"
    );
    db.run(&sql, params![text, row]).map(drop)
}

/// Brings along what follows from a table's changed rows.
fn follow(
    db: &Connection,
    table: &Table,
    rows: &[Value],
    touched: &mut BTreeSet<TurnId>,
) -> Db<()> {
    for row in rows {
        match table.name {
            "messages" => touched
                .extend(db.optional::<TurnId>("SELECT turn FROM messages WHERE id = ?", [row])?),
            "turns" => {
                touched.extend(db.optional::<TurnId>("SELECT id FROM turns WHERE id = ?", [row])?)
            }
            "tasks" => {
                let sql = "SELECT title, notes FROM tasks WHERE id = ?";
                let words: Option<(String, String)> = db.row(sql, [row], |row| row.try_into())?;
                let [title, notes] = <[_; 2]>::from(words.unwrap_or_default())
                    .map(|text| search::phrases::spaced(&text));
                db.run(
                    "REPLACE INTO task_terms (rowid, title, notes) VALUES (?, ?, ?)",
                    params![row, title, notes],
                )?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// Memories and passages have followed their rows by now. What else is indexed comes from the
/// user's own files, and is treated as they are.
fn scrub_documents(db: &Connection, needles: &Needles, tally: &mut Tally) -> Db<()> {
    for collection in
        [Collection::Catalog, Collection::Needs, Collection::History, Collection::Notes]
    {
        let sql = "SELECT key, scope, text FROM documents WHERE collection = ?";
        let documents: Vec<(String, Option<String>, String)> =
            db.rows(sql, [collection as i64], |row| row.try_into())?;
        for (key, scope, text) in documents {
            if let Some(scrubbed) = needles.scrub_statements(&text) {
                index::put(db, collection, scope.as_deref(), &key, &scrubbed)?;
                tally.erase("documents", 1);
            }
        }
    }
    Ok(())
}
