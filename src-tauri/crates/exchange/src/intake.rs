//! Collects one file's tasks and problems.

use std::collections::HashMap;

use base::{Error, Result, Text, shorten, text};
use jiff::ZonedDateTime;
use when::DateOrder;

use crate::{
    column::{Choices, Column},
    dates::Dates,
    draft::{Draft, name, one_line},
    format::Format,
    item::Project,
    reading::{Problem, Reading},
    tree,
};

const MAX_TASKS: usize = 1_000_000;

pub(crate) struct Intake {
    pub dates: Dates,
    pub events: u32,
    pub choices: Choices,
    pub columns: Vec<Column>,
    projects: Vec<Project>,
    drafts: Vec<Draft>,
    skipped: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl Intake {
    pub(crate) fn new(now: &ZonedDateTime, order: DateOrder) -> Self {
        Self {
            dates: Dates::new(now, order),
            events: 0,
            choices: Choices::new(),
            columns: Vec::new(),
            projects: Vec::new(),
            drafts: Vec::new(),
            skipped: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Notes a project, or a heading in it, that is wanted even if no task is in it.
    pub(crate) fn place(&mut self, project: Option<&str>, heading: &str, archived: bool) {
        let mut heading = name(heading);
        let Some(name) = project.and_then(name).or_else(|| heading.take()) else { return };
        let project = Project { name, headings: heading.into_iter().collect(), archived };
        if self.projects.last() != Some(&project) {
            self.projects.push(project);
        }
    }

    /// The new task's index, or `None` when it was skipped for having no title.
    pub(crate) fn add(&mut self, mut draft: Draft) -> Result<Option<usize>> {
        if one_line(&draft.item.title).is_empty() {
            draft.tidy();
            let reason = text!("The task has no title", "任务没有标题");
            return self.skip(draft.item.line, reason, &draft.item.notes).map(|()| None);
        }
        self.drafts.push(draft);
        self.within_limit().map(|()| Some(self.drafts.len() - 1))
    }

    pub(crate) fn draft(&mut self, index: usize) -> &mut Draft {
        &mut self.drafts[index]
    }

    /// Reports a row that is not imported. `reason` has no full stop; `excerpt` may be empty.
    pub(crate) fn skip(&mut self, line: u32, reason: Text, excerpt: &str) -> Result<()> {
        self.skipped.push(Problem { line, reason: quoting(reason, excerpt) });
        self.within_limit()
    }

    /// Reports text that belongs to no task, as [`Self::skip`] does.
    pub(crate) fn warn(&mut self, line: u32, reason: Text, excerpt: &str) -> Result<()> {
        self.warnings.push(Problem { line, reason: quoting(reason, excerpt) });
        within_limit(self.warnings.len())
    }

    fn within_limit(&self) -> Result<()> {
        within_limit(self.drafts.len() + self.skipped.len())
    }

    pub(crate) fn finish(self, format: Format) -> Reading {
        let Self { mut drafts, mut skipped, mut warnings, events, projects, columns, .. } = self;
        separate_uids(&mut drafts);
        tree::link(&mut drafts);
        let items = drafts.into_iter().map(|mut draft| {
            draft.tidy();
            let line = draft.item.line;
            warnings.extend(draft.warnings.into_iter().map(|reason| Problem { line, reason }));
            draft.item
        });
        let items = tree::parents_first(items.collect());
        skipped.sort_by_key(|problem| problem.line);
        warnings.sort_by_key(|problem| problem.line);
        Reading { format, items, skipped, warnings, events, projects, columns, sheets: Vec::new() }
    }
}

/// Some apps give two tasks one uid. The later ones are numbered, the same way at every reading.
fn separate_uids(drafts: &mut [Draft]) {
    let mut uses = HashMap::<String, u32>::new();
    for uid in drafts.iter_mut().filter_map(|draft| draft.item.uid.as_mut()) {
        while let Some(count) = uses.get_mut(uid) {
            *count += 1;
            *uid = format!("{uid}#{count}");
        }
        uses.insert(uid.clone(), 1);
    }
}

fn quoting(reason: Text, excerpt: &str) -> Text {
    match one_line(&shorten(excerpt.trim(), 60)) {
        excerpt if excerpt.is_empty() => text!("{reason}.", "{reason}。", reason),
        excerpt => text!("{reason}: “{excerpt}”.", "{reason}：“{excerpt}”。", reason),
    }
}

/// Readers call this with a quick count, so that a file past the limit is refused unread.
pub(crate) fn within_limit(rows: usize) -> Result<()> {
    if rows > MAX_TASKS {
        return Err(too_large(text!(
            "The file has more than {MAX_TASKS} rows.",
            "文件超过了 {MAX_TASKS} 条记录。"
        )));
    }
    Ok(())
}

pub(crate) fn too_large(message: Text) -> Error {
    let next = text!("Split the file and import each part.", "请将文件拆分后分别导入。");
    Error::new("file_too_large", message, next)
}

/// The lines of a text, numbered from 1.
pub(crate) fn numbered(text: &str) -> impl Iterator<Item = (u32, &str)> {
    (1..).zip(text.lines())
}
