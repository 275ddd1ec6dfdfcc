//! Projects and their headings.

use std::collections::BTreeMap;

use base::{Error, Result, text};
use rusqlite::{Connection, Row, params};

use super::{fields, rows};
use crate::{
    Author, Project, ProjectEdit, ProjectRow, Receipt, Store, Task,
    journal::{Record, Writer},
    sql::{Db, Json, Queries},
};

/// The projects that tasks name. It steps from one to the next, where `DISTINCT` would read every task.
const USED: &str = "WITH RECURSIVE used (name) AS (
    SELECT min(project) FROM tasks WHERE project IS NOT NULL UNION ALL
    SELECT (SELECT min(project) FROM tasks WHERE project > name) FROM used WHERE name IS NOT NULL)";

impl Store {
    /// The names that quick add would otherwise cut short at a space.
    pub fn spaced_project_names(&self) -> Result<Vec<String>> {
        let sql = format!(
            "{USED} SELECT name FROM (SELECT name FROM projects UNION SELECT name FROM used)
             WHERE instr(name, ' ')"
        );
        self.read(|db| db.values(&sql, []))
    }

    pub fn archived_project_names(&self) -> Result<Vec<String>> {
        self.read(|db| db.values("SELECT name FROM projects WHERE archived", []))
    }

    pub fn edit_project(&self, author: &Author, name: &str, edit: &ProjectEdit) -> Result<Receipt> {
        Ok(self.journalled(author, |writer| writer.edit_project(name, edit))?.receipt)
    }
}

impl Writer<'_> {
    /// Runs a write that puts a task in its project and heading, and stores them if they are new.
    pub(super) fn filing<T>(
        &mut self,
        task: &Task,
        write: impl FnOnce(&mut Self) -> Db<T>,
    ) -> Db<T> {
        let Some(name) = &task.project else { return write(self) };
        let before = keep_place(self.db, task)?;
        let value = write(self)?;
        let mut project =
            before.clone().unwrap_or(Project { name: name.clone(), ..Project::default() });
        let new_heading =
            task.heading.clone().filter(|heading| !project.headings.contains(heading));
        project.headings.extend(new_heading);
        self.put(before.map(Record::Project), Some(Record::Project(project)))?;
        Ok(value)
    }

    fn edit_project(&mut self, name: &str, edit: &ProjectEdit) -> Db<()> {
        let name = required(name)?;
        let found = keep(self.db, &name)?;
        let before = found.clone().map(Record::Project);
        let mut project = match (found, edit) {
            (Some(_), ProjectEdit::Create) => return Err(taken(&name).into()),
            (Some(project), _) => project,
            (None, ProjectEdit::Create) => Project { name, ..Project::default() },
            (None, _) => return Err(missing(&name).into()),
        };
        let name = project.name.clone();
        match edit {
            ProjectEdit::Create => {}
            ProjectEdit::Archive => project.archived = true,
            ProjectEdit::Unarchive => project.archived = false,
            ProjectEdit::Delete => {
                self.change_tasks(&name, None, |task| (task.project, task.heading) = (None, None))?;
                return self.put(before, None);
            }
            ProjectEdit::Rename { to } => {
                project.name = required(to)?;
                if spelling(self.db, &project.name)?.is_some_and(|other| other != name) {
                    return Err(taken(&project.name).into());
                }
                let new = Some(project.name.clone());
                self.rename(&name, before, project)?;
                return self.change_tasks(&name, None, |task| task.project.clone_from(&new));
            }
            ProjectEdit::AddHeading { heading } => project.headings.push(project.unused(heading)?),
            ProjectEdit::RenameHeading { heading, to } => {
                let index = project.take_heading(heading)?;
                let to = project.unused(to)?;
                self.change_tasks(&name, Some(heading), |task| task.heading = Some(to.clone()))?;
                project.headings.insert(index, to);
            }
            ProjectEdit::RemoveHeading { heading } => {
                project.take_heading(heading)?;
                self.change_tasks(&name, Some(heading), |task| task.heading = None)?;
            }
            ProjectEdit::MoveHeading { heading, index } => {
                project.take_heading(heading)?;
                let index = project.headings.len().min(*index as usize);
                project.headings.insert(index, heading.clone());
            }
        }
        self.put(before, Some(Record::Project(project)))
    }

    fn change_tasks(
        &mut self,
        project: &str,
        heading: Option<&String>,
        change: impl Fn(&mut Task),
    ) -> Db<()> {
        let sql = "SELECT * FROM tasks WHERE project = ?1 AND (?2 IS NULL OR heading = ?2)";
        let tasks = self.db.rows(sql, params![project, heading], rows::read)?;
        tasks.into_iter().try_for_each(|task| self.change(task, &change))
    }
}

impl Project {
    /// Spells a task's heading as this project does, if the two differ only in case.
    pub(super) fn respell_heading(&self, task: &mut Task) {
        if let Some(heading) = &mut task.heading
            && !self.headings.contains(heading)
            && let Some(known) = self.headings.iter().find(|it| it.eq_ignore_ascii_case(heading))
        {
            heading.clone_from(known);
        }
    }

    fn unused(&self, heading: &str) -> Result<String> {
        let heading = required(heading)?;
        if self.headings.contains(&heading) { Err(taken(&heading)) } else { Ok(heading) }
    }

    /// Removes a heading, and says where it was.
    fn take_heading(&mut self, heading: &str) -> Result<usize> {
        let index = self.headings.iter().position(|known| known == heading);
        let index = index.ok_or_else(|| missing(heading))?;
        self.headings.remove(index);
        Ok(index)
    }
}

pub(super) fn all(db: &Connection) -> Db<Vec<ProjectRow>> {
    let sql = format!(
        "{USED} SELECT name, 0 FROM projects UNION ALL
         SELECT name, (SELECT count(*) FROM tasks WHERE project = name AND status IN ('open', 'doing'))
         FROM used WHERE name IS NOT NULL"
    );
    let named: Vec<(String, u32)> = db.rows(&sql, [], |row| row.try_into())?;
    let by_name: BTreeMap<_, _> =
        named.into_iter().map(|(name, open)| (name.to_ascii_lowercase(), (name, open))).collect();
    by_name
        .into_values()
        .map(|(name, open)| Ok(ProjectRow { project: whole(db, name)?, open }))
        .collect()
}

pub(super) fn find(db: &Connection, name: &str) -> Db<Option<Project>> {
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
pub(super) fn keep(db: &Connection, name: &str) -> Db<Option<Project>> {
    let project = find(db, name)?;
    project.iter().try_for_each(|project| save(db, project))?;
    Ok(project)
}

/// Sees that a task's project and heading will outlast its stay, and returns the project.
pub(super) fn keep_place(db: &Connection, task: &Task) -> Db<Option<Project>> {
    let Some(name) = &task.project else { return Ok(None) };
    let has_heading =
        |project: &Project| task.heading.iter().all(|heading| project.headings.contains(heading));
    match stored(db, name)?.filter(has_heading) {
        None => keep(db, name),
        kept => Ok(kept),
    }
}

/// Refuses to put an open task where no view would show it.
pub(super) fn check_not_archived(db: &Connection, task: &Task) -> Db<()> {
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

pub(super) fn spelling(db: &Connection, name: &str) -> Db<Option<String>> {
    db.optional(
        "SELECT name FROM projects WHERE name = ?1
         UNION ALL SELECT project FROM tasks WHERE project = ?1 LIMIT 1",
        [name],
    )
}

pub(crate) fn stored(db: &Connection, name: &str) -> Db<Option<Project>> {
    db.row("SELECT * FROM projects WHERE name = ?", [name], |row: &Row<'_>| {
        let headings = row.get::<_, Json<_>>(2)?.0;
        Ok(Project { name: row.get(0)?, archived: row.get(1)?, headings })
    })
}

pub(crate) fn save(db: &Connection, project: &Project) -> Db<()> {
    let values = params![project.name, project.archived, Json(&project.headings)];
    db.run("REPLACE INTO projects VALUES (?, ?, ?)", values).map(drop)
}

pub(crate) fn remove(db: &Connection, name: &str) -> Db<()> {
    db.run("DELETE FROM projects WHERE name = ?", [name]).map(drop)
}

fn required(name: &str) -> Result<String> {
    fields::name(Some(name))?.ok_or_else(|| {
        Error::new(
            "empty_name",
            text!("The name is empty.", "名称为空。"),
            text!("Type a name.", "请输入名称。"),
        )
    })
}

fn taken(name: &str) -> Error {
    Error::new(
        "name_taken",
        text!("“{name}” already exists.", "“{name}”已存在。"),
        text!("Choose another name.", "请换一个名称。"),
    )
}

fn missing(name: &str) -> Error {
    Error::new(
        "not_found",
        text!("There is no project or heading called “{name}”.", "没有名为“{name}”的项目或分组。"),
        text!("Check its spelling.", "请检查名称是否正确。"),
    )
}
