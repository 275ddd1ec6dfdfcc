//! A project's row, and the headings that only its tasks name.

use std::collections::BTreeMap;

use base::{Error, text};
use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::task::Task;
use crate::sql::{Db, Json, Queries, Word};

/// A project or heading exists from when a task first names it until it is deleted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Project {
    pub name: String,
    pub archived: bool,
    pub headings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub colour: Option<ProjectColour>,
    /// Its place in the user's order. Those without one follow the others, by name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub position: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProjectColour {
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Purple,
    Pink,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ProjectRow {
    #[serde(flatten)]
    pub project: Project,
    pub open: u32,
}

/// The projects that tasks name. It steps from one to the next, where `DISTINCT` would read every task.
pub(crate) const USED: &str = "WITH RECURSIVE used (name) AS (
    SELECT min(project) FROM tasks WHERE project IS NOT NULL UNION ALL
    SELECT (SELECT min(project) FROM tasks WHERE project > name) FROM used WHERE name IS NOT NULL)";

impl Project {
    /// Spells a task's heading as this project does, if the two differ only in case.
    pub(crate) fn respell_heading(&self, task: &mut Task) {
        if let Some(heading) = &mut task.heading
            && !self.headings.contains(heading)
            && let Some(known) = self.headings.iter().find(|it| it.eq_ignore_ascii_case(heading))
        {
            heading.clone_from(known);
        }
    }
}

/// In the user's order.
pub(crate) fn all(db: &Connection) -> Db<Vec<ProjectRow>> {
    let sql = format!(
        "{USED} SELECT name, 0 FROM projects UNION ALL
         SELECT name, (SELECT count(*) FROM tasks WHERE project = name AND status IN ('open', 'doing'))
         FROM used WHERE name IS NOT NULL"
    );
    let named: Vec<(String, u32)> = db.rows(&sql, [], |row| row.try_into())?;
    let by_name: BTreeMap<_, _> =
        named.into_iter().map(|(name, open)| (name.to_ascii_lowercase(), (name, open))).collect();
    let mut rows: Vec<_> = by_name
        .into_values()
        .map(|(name, open)| Ok(ProjectRow { project: whole(db, name)?, open }))
        .collect::<Db<_>>()?;
    rows.sort_by_key(|row| row.project.position.unwrap_or(u32::MAX));
    Ok(rows)
}

pub(crate) fn find(db: &Connection, name: &str) -> Db<Option<Project>> {
    spelling(db, name)?.map(|name| whole(db, name)).transpose()
}

/// A project with its stored headings, followed by those that only its tasks name.
fn whole(db: &Connection, name: String) -> Db<Project> {
    let named: Vec<String> = db.values(
        "SELECT heading FROM tasks WHERE project = ? AND heading IS NOT NULL
         GROUP BY heading ORDER BY min(id)",
        [&name],
    )?;
    let mut project = stored(db, &name)?.unwrap_or(Project { name, ..Project::default() });
    let listed = project.headings.clone();
    project.headings.extend(named.into_iter().filter(|heading| !listed.contains(heading)));
    Ok(project)
}

/// Stores a project as it is shown. Undo and earlier versions can leave a project or heading that
/// only tasks name. Nothing that can be seen changes, so it is not journalled.
pub(crate) fn keep(db: &Connection, name: &str) -> Db<Option<Project>> {
    let project = find(db, name)?;
    project.iter().try_for_each(|project| save(db, project))?;
    Ok(project)
}

/// Stores a task's project and heading, so that they stay when it leaves. Returns the project.
pub(crate) fn keep_place(db: &Connection, task: &Task) -> Db<Option<Project>> {
    let Some(name) = &task.project else { return Ok(None) };
    let has_heading =
        |project: &Project| task.heading.iter().all(|heading| project.headings.contains(heading));
    match stored(db, name)?.filter(has_heading) {
        None => keep(db, name),
        kept => Ok(kept),
    }
}

/// Refuses to put an open task where no view would show it.
pub(crate) fn check_not_archived(db: &Connection, task: &Task) -> Db<()> {
    let Some(name) = task.project.as_ref().filter(|_| !task.status.is_closed()) else {
        return Ok(());
    };
    if stored(db, name)?.is_none_or(|project| !project.archived) {
        return Ok(());
    }
    Err(Error::new(
        "project_archived",
        text!("The project “{name}” is archived.", "项目“{name}”已归档。"),
        text!("Restore it first, or choose another project.", "请先恢复该项目，或选择其他项目。"),
    )
    .into())
}

pub(crate) fn spelling(db: &Connection, name: &str) -> Db<Option<String>> {
    db.optional(
        "SELECT name FROM projects WHERE name = ?1
         UNION ALL SELECT project FROM tasks WHERE project = ?1 LIMIT 1",
        [name],
    )
}

pub(crate) fn stored(db: &Connection, name: &str) -> Db<Option<Project>> {
    db.row("SELECT * FROM projects WHERE name = ?", [name], |row: &Row<'_>| {
        let headings = row.get::<_, Json<_>>(2)?.0;
        let (Word(colour), position) = (row.get(3)?, row.get(4)?);
        Ok(Project { name: row.get(0)?, archived: row.get(1)?, headings, colour, position })
    })
}

pub(crate) fn save(db: &Connection, project: &Project) -> Db<()> {
    let Project { name, archived, headings, colour, position } = project;
    let values = params![name, archived, Json(headings), Word(colour), position];
    db.run("REPLACE INTO projects VALUES (?, ?, ?, ?, ?)", values).map(drop)
}

pub(crate) fn remove(db: &Connection, name: &str) -> Db<()> {
    db.run("DELETE FROM projects WHERE name = ?", [name]).map(drop)
}
