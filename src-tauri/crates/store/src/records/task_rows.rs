//! A task's row, and the indexes that follow from it.

use std::collections::HashSet;

use base::{Error, text};
use jiff::ZonedDateTime;
use rusqlite::{Connection, Row, params};

use super::{alarms, task::Task, travel};
use crate::{
    database::{Store, slices::LONG_SLICE},
    ids::TaskId,
    sql::{Db, Json, Queries, Seconds, Word},
};

pub(crate) fn read(row: &Row<'_>) -> rusqlite::Result<Task> {
    Ok(Task {
        id: row.get(0)?,
        uid: row.get(1)?,
        title: row.get(2)?,
        notes: row.get(3)?,
        priority: row.get::<_, Word<_>>(4)?.0,
        status: row.get::<_, Word<_>>(5)?.0,
        due: row.get::<_, Word<_>>(6)?.0,
        start: row.get::<_, Word<_>>(7)?.0,
        someday: row.get(8)?,
        repeat: row.get(9)?,
        repeat_after_completion: row.get(10)?,
        reminders: row.get::<_, Json<_>>(11)?.0,
        project: row.get(12)?,
        heading: row.get(13)?,
        tags: row.get::<_, Json<_>>(14)?.0,
        parent: row.get(15)?,
        position: row.get(16)?,
        created: row.get::<_, Seconds>(17)?.0,
        completed: row.get::<_, Option<Seconds>>(18)?.map(|seconds| seconds.0),
        waiting_for: row.get(19)?,
        minutes: row.get(20)?,
        work_at: row.get::<_, Word<_>>(21)?.0,
        pinned: row.get(22)?,
        fixed: row.get::<_, Option<Json<_>>>(23)?.map(|json| json.0),
        original_due: row.get::<_, Word<_>>(24)?.0,
    })
}

pub(crate) fn find(db: &Connection, id: TaskId) -> Db<Option<Task>> {
    db.row("SELECT * FROM tasks WHERE id = ?", [id], read)
}

pub(crate) fn get(db: &Connection, id: TaskId) -> Db<Task> {
    Ok(find(db, id)?.ok_or_else(|| {
        Error::new(
            "not_found",
            text!("There is no task {id}.", "没有编号为 {id} 的任务。"),
            text!("List the tasks to find its id.", "请列出任务以查看其编号。"),
        )
    })?)
}

pub(crate) fn children(db: &Connection, id: TaskId) -> Db<Vec<Task>> {
    db.rows("SELECT * FROM tasks WHERE parent = ? ORDER BY position", [id], read)
}

/// Subtasks at every depth, each after its parent.
pub(crate) fn descendants(db: &Connection, id: TaskId) -> Db<Vec<Task>> {
    let mut found = children(db, id)?;
    let mut next = 0;
    while let Some(task) = found.get(next) {
        found.extend(children(db, task.id)?);
        next += 1;
    }
    Ok(found)
}

/// A task and those above it.
pub(crate) fn line(db: &Connection, id: TaskId) -> Db<Vec<TaskId>> {
    db.values(
        "WITH RECURSIVE line (id) AS (SELECT ? UNION SELECT parent FROM tasks JOIN line USING (id))
         SELECT id FROM line WHERE id NOT NULL",
        [id],
    )
}

/// Whether any of `others` is above this task.
pub(crate) fn is_under(db: &Connection, id: TaskId, others: &HashSet<TaskId>) -> Db<bool> {
    Ok(line(db, id)?.iter().any(|above| *above != id && others.contains(above)))
}

/// How many levels a task and its subtasks fill.
pub(crate) fn height(db: &Connection, id: TaskId) -> Db<usize> {
    let levels: u32 = db.value(
        "WITH RECURSIVE below (id, level) AS (
             SELECT ?, 1 UNION ALL SELECT tasks.id, level + 1 FROM tasks JOIN below ON parent = below.id)
         SELECT max(level) FROM below",
        [id],
    )?;
    Ok(levels as usize)
}

/// The id that SQLite would give the next row of a table.
pub(crate) fn next_id(db: &Connection, table: &str) -> Db<i64> {
    let last = db.optional("SELECT seq FROM sqlite_sequence WHERE name = ?", [table])?;
    Ok(last.unwrap_or(0) + 1)
}

pub(crate) fn save(
    db: &Connection,
    before: Option<&Task>,
    task: &Task,
    now: &ZonedDateTime,
) -> Db<()> {
    // Undo may bring back a task that was written in another zone.
    let local = task.has_fixed_times().then(|| task.clone().seen_from(now.time_zone()));
    let task = local.as_ref().unwrap_or(task);
    let sql = if before.is_some() {
        "UPDATE tasks SET uid = ?2, title = ?3, notes = ?4, priority = ?5, status = ?6, due = ?7,
            start = ?8, someday = ?9, repeat = ?10, repeat_after_completion = ?11, reminders = ?12,
            project = ?13, heading = ?14, tags = ?15, parent = ?16, position = ?17, created = ?18,
            completed = ?19, waiting_for = ?20, minutes = ?21, work_at = ?22, pinned = ?23,
            fixed = ?24, original_due = ?25
         WHERE id = ?1"
    } else {
        "INSERT INTO tasks
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    };
    db.run(
        sql,
        params![
            task.id,
            task.uid,
            task.title,
            task.notes,
            Word(task.priority),
            Word(task.status),
            Word(task.due),
            Word(task.start),
            task.someday,
            task.repeat,
            task.repeat_after_completion,
            Json(&task.reminders),
            task.project,
            task.heading,
            Json(&task.tags),
            task.parent,
            task.position,
            Seconds(task.created),
            task.completed.map(Seconds),
            task.waiting_for,
            task.minutes,
            Word(task.work_at),
            task.pinned,
            task.fixed.as_ref().map(Json),
            Word(task.original_due),
        ],
    )?;
    let blank = Task::default();
    let before = before.unwrap_or(&blank);
    if before.tags != task.tags {
        index_tags(db, task)?;
    }
    if (&before.title, &before.notes) != (&task.title, &task.notes) {
        index_words(db, task)?;
    }
    if local.is_some() {
        travel::settle_in(db, now.time_zone())?;
    }
    alarms::follow(db, before, task, now)
}

pub(crate) fn index_tags(db: &Connection, task: &Task) -> Db<()> {
    db.run("DELETE FROM task_tags WHERE task = ?", [task.id])?;
    for tag in &task.tags {
        db.run("INSERT OR IGNORE INTO task_tags VALUES (?, ?)", params![task.id, tag])?;
    }
    Ok(())
}

pub(crate) fn index_words(db: &Connection, task: &Task) -> Db<()> {
    let [title, notes] = [&task.title, &task.notes].map(|text| search::phrases::spaced(text));
    let sql = "REPLACE INTO task_terms (rowid, title, notes) VALUES (?, ?, ?)";
    db.run(sql, params![task.id, title, notes]).map(drop)
}

pub(crate) fn remove(db: &Connection, id: TaskId) -> Db<()> {
    db.run("DELETE FROM task_terms WHERE rowid = ?", [id])?;
    db.run("DELETE FROM tasks WHERE id = ?", [id]).map(drop)
}

/// Erasing one task's words from the search index takes longer the larger the index is. So a write
/// that removes many leaves their words there, and the index is rewritten once afterwards.
pub(crate) fn erasing_later<T>(db: &Connection, write: impl FnOnce() -> Db<T>) -> Db<T> {
    let erase_each = "INSERT INTO task_terms (task_terms, rank) VALUES ('secure-delete', ?)";
    db.run(erase_each, [false])?;
    let value = write()?;
    db.run(erase_each, [true])?;
    Ok(value)
}

/// Rewrites the search index without the words that [`erasing_later`] left there.
pub(crate) fn erase_removed(store: &Store) -> Db<()> {
    // FTS5 starts a full merge for a negative number, and changes under two rows once it is done.
    let mut pages: i32 = -32;
    Ok(store.in_slices(LONG_SLICE, None, |db| {
        let before = db.total_changes();
        db.run("INSERT INTO task_terms (task_terms, rank) VALUES ('merge', ?)", [pages])?;
        pages = pages.abs();
        Ok(db.total_changes() - before >= 2)
    })?)
}
