//! Projects and their headings.

mod order;

use base::{Error, Result, text};
use rusqlite::params;
use serde::Deserialize;
use ts_rs::TS;

use crate::{
    database::noun,
    journal::{
        Writer,
        model::{Author, Receipt},
        record::{Record, project_key},
    },
    records::{
        filter_rows, left_out,
        project_rows::{self, Project, ProjectColour, ProjectRow, USED},
        task::Task,
        task_rows,
    },
    sql::{Db, Queries},
    tasks::fields,
};

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum ProjectEdit {
    Create,
    Rename {
        to: String,
    },
    SetColour {
        colour: Option<ProjectColour>,
    },
    /// In front of another project, or to the end.
    Move {
        before: Option<String>,
    },
    Archive,
    Unarchive,
    /// Its tasks go to the Inbox.
    Delete,
    AddHeading {
        heading: String,
    },
    RenameHeading {
        heading: String,
        to: String,
    },
    /// Its tasks stay in the project.
    RemoveHeading {
        heading: String,
    },
    MoveHeading {
        heading: String,
        index: u32,
    },
}

noun! { projects -> Projects }

impl Projects<'_> {
    /// Those that are not archived.
    pub fn active(self) -> Result<Vec<ProjectRow>> {
        let mut projects = self.store.read(project_rows::all)?;
        projects.retain(|row| !row.project.archived);
        Ok(projects)
    }

    /// The names that quick add would otherwise cut short at a space.
    pub fn spaced_names(self) -> Result<Vec<String>> {
        let sql = format!(
            "{USED} SELECT name FROM (SELECT name FROM projects UNION SELECT name FROM used)
             WHERE instr(name, ' ')"
        );
        self.store.read(|db| db.values(&sql, []))
    }

    pub fn archived_names(self) -> Result<Vec<String>> {
        self.store.read(|db| db.values("SELECT name FROM projects WHERE archived", []))
    }

    /// What the project that had this name is called now. None if it was deleted.
    pub fn present_name(self, name: &str) -> Result<Option<String>> {
        // A name that a rename set free may since have gone to another project, which was deleted.
        let was_deleted = "SELECT after IS NULL AND batch NOT IN
                               (SELECT batch FROM changes WHERE renamed_from NOT NULL)
                           FROM changes WHERE key = ? AND NOT undone ORDER BY id DESC LIMIT 1";
        self.store.read(|db| match project_rows::spelling(db, name)? {
            Some(present) => Ok(Some(present)),
            None if db.optional(was_deleted, [project_key(name)])? == Some(true) => Ok(None),
            None => left_out::renamed(db, name),
        })
    }

    pub fn edit(self, author: &Author, name: &str, edit: &ProjectEdit) -> Result<Receipt> {
        Ok(self.store.journal().write(author, |writer| writer.edit_project(name, edit))?.receipt)
    }
}

impl Writer<'_> {
    fn edit_project(&mut self, name: &str, edit: &ProjectEdit) -> Db<()> {
        let name = required(name)?;
        let found = project_rows::keep(self.db, &name)?;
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
            ProjectEdit::SetColour { colour } => project.colour = *colour,
            ProjectEdit::Move { before } => return self.move_project(project, before.as_deref()),
            ProjectEdit::Archive => project.archived = true,
            ProjectEdit::Unarchive => project.archived = false,
            ProjectEdit::Delete => {
                let withheld = left_out::tasks_to_withhold(self.db, &name)?;
                self.change_tasks(&name, None, |task| (task.project, task.heading) = (None, None))?;
                withheld.into_iter().try_for_each(|task| left_out::withhold(self.db, task))?;
                return self.put(before, None);
            }
            ProjectEdit::Rename { to } => {
                project.name = required(to)?;
                if project_rows::spelling(self.db, &project.name)?
                    .is_some_and(|other| other != name)
                {
                    return Err(taken(&project.name).into());
                }
                left_out::check_rename(self.db, &name, &project.name)?;
                let new = project.name.clone();
                self.rename(&name, before, project)?;
                self.rename_in_filters(&name, &new)?;
                return self.change_tasks(&name, None, |task| task.project = Some(new.clone()));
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

    fn rename_in_filters(&mut self, old: &str, new: &str) -> Db<()> {
        for filter in filter_rows::of_project(self.db, old)? {
            let mut after = filter.clone();
            after.criteria.project = Some(new.to_owned());
            self.put(Some(Record::Filter(filter)), Some(Record::Filter(after)))?;
        }
        Ok(())
    }

    fn change_tasks(
        &mut self,
        project: &str,
        heading: Option<&String>,
        change: impl Fn(&mut Task),
    ) -> Db<()> {
        let sql = "SELECT * FROM tasks WHERE project = ?1 AND (?2 IS NULL OR heading = ?2)";
        let tasks = self.db.rows(sql, params![project, heading], task_rows::read)?;
        tasks.into_iter().try_for_each(|task| self.change(task, &change))
    }
}

impl Project {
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

pub(crate) fn required(name: &str) -> Result<String> {
    fields::name(Some(name))?.ok_or_else(|| {
        Error::new(
            "empty_name",
            text!("The name is empty.", "名称为空。"),
            text!("Type a name.", "请输入名称。"),
        )
    })
}

pub(crate) fn taken(name: &str) -> Error {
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
