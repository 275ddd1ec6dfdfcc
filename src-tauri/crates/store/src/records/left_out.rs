//! The projects that are left out of sync, and what keeps their tasks off the server.
//!
//! When such a project is deleted, its tasks go to the Inbox, which may sync. They are withheld
//! there. The mark counts only in the Inbox, and stays on a task that is moved out, so that Undo
//! withholds it again. It goes when somebody moves the task to the Inbox on purpose.

use base::{Error, text};
use rusqlite::{Connection, params};

use super::project_rows;
use crate::{
    ids::TaskId,
    settings,
    sql::{Db, Queries},
    sync_account::{AccountState, SyncAccount},
};

/// How many renames in a row are followed.
const MOST_RENAMES: usize = 20;

/// The present name of a project that the user has renamed, or whose rename was undone.
pub(crate) fn renamed(db: &Connection, name: &str) -> Db<Option<String>> {
    let sql = "SELECT iif(undone, renamed_from, after ->> '$.project.name') FROM changes
               WHERE renamed_from NOT NULL AND after NOT NULL
                 AND ?1 = iif(undone, after ->> '$.project.name', renamed_from) COLLATE NOCASE
               ORDER BY +id DESC LIMIT 1";
    let mut name = name.to_owned();
    for _ in 0..MOST_RENAMES {
        let Some(next) = db.optional::<String>(sql, [&name])? else { break };
        if let Some(present) = project_rows::spelling(db, &next)? {
            return Ok(Some(present));
        }
        name = next;
    }
    Ok(None)
}

fn is_chosen(db: &Connection, project: &str) -> Db<Option<bool>> {
    db.optional("SELECT chosen FROM sync_lists WHERE project = ?", [project])
}

/// The project may have been made or renamed since the last sync.
pub(crate) fn is_left_out(db: &Connection, project: &str) -> Db<bool> {
    if let Some(chosen) = is_chosen(db, project)? {
        return Ok(!chosen);
    }
    let sql = "SELECT project, chosen FROM sync_lists ORDER BY chosen";
    let lists: Vec<(String, bool)> = db.rows(sql, [], |row| row.try_into())?;
    for (name, chosen) in &lists {
        if renamed(db, name)?.is_some_and(|present| present.eq_ignore_ascii_case(project)) {
            return Ok(!chosen);
        }
    }
    let account: SyncAccount = settings::load(db)?;
    Ok(!lists.is_empty() && !account.takes_new)
}

/// A list outlasts its project, and takes in the tasks of any other that is given its name.
pub(crate) fn check_rename(db: &Connection, project: &str, to: &str) -> Db<()> {
    let account: SyncAccount = settings::load(db)?;
    let would_sync = account.state == AccountState::On && is_chosen(db, to)? == Some(true);
    if !(would_sync && is_left_out(db, project)?) {
        return Ok(());
    }
    Err(Error::new(
        "name_taken",
        text!(
            "“{project}” is left out of sync, but “{to}” is the name of a list that syncs.",
            "“{project}”不参与同步，而“{to}”是一个正在同步的列表的名称。"
        ),
        text!(
            "Choose another name, or first turn off sync for that list in Settings > Sync.",
            "请换一个名称，或先在“设置 > 同步”中取消勾选该列表。"
        ),
    )
    .into())
}

/// Its tasks, if it is left out.
pub(crate) fn tasks_to_withhold(db: &Connection, project: &str) -> Db<Vec<TaskId>> {
    match is_left_out(db, project)? {
        true => db.values("SELECT id FROM tasks WHERE project = ?", [project]),
        false => Ok(Vec::new()),
    }
}

pub(crate) fn withhold(db: &Connection, task: TaskId) -> Db<()> {
    db.run("REPLACE INTO sync_withheld VALUES (?)", [task]).map(drop)
}

/// For the copy that a repeat makes of a task.
pub(crate) fn pass_on(db: &Connection, from: TaskId, to: TaskId) -> Db<()> {
    let sql = "REPLACE INTO sync_withheld SELECT ? FROM sync_withheld WHERE task = ?";
    db.run(sql, params![to, from]).map(drop)
}

pub(crate) fn release(db: &Connection, task: TaskId) -> Db<()> {
    db.run("DELETE FROM sync_withheld WHERE task = ?", [task]).map(drop)
}
