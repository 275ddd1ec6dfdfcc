//! Applies an edit to a task in memory, and checks what a task may hold.

use base::{Error, Result, Text, text};
use when::{Context, Reminder, When};

use super::model::{Clearable, TaskEdit, TaskFields};
use crate::{day::DaySettings, records::task::Task};

const MAX_TITLE: usize = 2_000;
const MAX_NOTES: usize = 100_000;
const MAX_NAME: usize = 200;
const MAX_LIST: usize = 100;
const MAX_LEVELS: usize = 100;

impl TaskEdit {
    /// For an edit that moves tasks: what is left of it for subtasks, which go with their parent.
    pub(super) fn without_move(&self) -> Option<Self> {
        let mut rest = self.clone();
        let TaskFields { project, heading, parent, .. } = &mut rest.fields;
        let given = [project.take().is_some(), heading.take().is_some(), parent.take().is_some()];
        let clear = rest.clear.get_or_insert_default();
        let moves = given.contains(&true)
            || clear.contains(&Clearable::Project)
            || clear.contains(&Clearable::Heading);
        clear.retain(|field| {
            !matches!(field, Clearable::Project | Clearable::Heading | Clearable::Parent)
        });
        moves.then_some(rest)
    }
}

impl Task {
    /// Everything but the status, whose change reaches other tasks.
    pub(super) fn apply(
        &mut self,
        edit: &TaskEdit,
        dates: &Context,
        day: &DaySettings,
    ) -> Result<()> {
        for field in edit.clear.iter().flatten() {
            self.clear(*field, day);
        }
        if edit.fields.someday == Some(true) {
            self.clear(Clearable::Due, day);
            self.clear_work();
        }
        self.fill(&edit.fields, dates, day)?;
        if let Some(line) = said(&edit.append_notes) {
            if !self.notes.is_empty() && !self.notes.ends_with('\n') {
                self.notes.push('\n');
            }
            self.notes.push_str(line);
        }
        if edit.skip == Some(true) {
            self.skip(dates)?;
        }
        if let Some(amount) = said(&edit.shift) {
            self.shift(amount, dates)?;
        }
        if let Some(day) = said(&edit.snooze_until) {
            self.snooze_until(day, dates)?;
        }
        self.tags.extend(edit.add_tags.iter().flatten().cloned());
        for unwanted in edit.remove_tags.iter().flatten() {
            self.tags.retain(|tag| !tag.eq_ignore_ascii_case(bare(unwanted, '@')));
        }
        Ok(())
    }

    /// Sets the fields that are given, reading their dates from words or ISO text.
    pub fn fill(&mut self, fields: &TaskFields, dates: &Context, day: &DaySettings) -> Result<()> {
        let before = self.clone();
        self.fill_undated(fields);
        self.fill_dates(fields, dates)?;
        match &fields.reminders {
            Some(words) => self.read_reminders(words, dates)?,
            None => self.remind_by_default(&before, day),
        }
        Ok(())
    }

    fn fill_undated(&mut self, fields: &TaskFields) {
        let before = self.clone();
        self.title = fields.title.clone().unwrap_or(before.title);
        self.notes = fields.notes.clone().unwrap_or(before.notes);
        self.priority = fields.priority.unwrap_or(before.priority);
        self.tags = fields.tags.clone().unwrap_or(before.tags);
        self.parent = fields.parent.or(before.parent);
        self.waiting_for = fields.waiting_for.clone().or(before.waiting_for);
        if let Some(project) = &fields.project {
            self.project = Some(bare(project, '#').to_owned());
            let moved = before.project.is_none_or(|old| !old.eq_ignore_ascii_case(project));
            self.heading.take_if(|_| moved);
        }
        self.heading = fields.heading.clone().or(self.heading.take());
    }

    fn clear(&mut self, field: Clearable, day: &DaySettings) {
        match field {
            Clearable::Due => {
                self.clear_time();
                self.due = None;
                self.clear(Clearable::Repeat, day);
                self.reminders.retain(|reminder| !matches!(reminder, Reminder::Before { .. }));
            }
            Clearable::Time => {
                if self.due.and_then(When::time).is_some() {
                    self.clear_time();
                    self.drop_default_reminder(day);
                }
            }
            Clearable::Zone => self.make_plain(),
            Clearable::Minutes => self.clear_length(),
            Clearable::WorkAt => self.clear_work(),
            Clearable::Start => self.start = None,
            Clearable::Repeat => {
                self.set_recurrence(None);
                self.original_due = None;
            }
            Clearable::Reminders => self.reminders.clear(),
            Clearable::Notes => self.notes.clear(),
            Clearable::Project => (self.project, self.heading) = (None, None),
            Clearable::Heading => self.heading = None,
            Clearable::Tags => self.tags.clear(),
            Clearable::Parent => self.parent = None,
            Clearable::WaitingFor => self.waiting_for = None,
        }
    }

    /// Trims what was typed, and refuses what is empty or past a limit.
    pub fn tidy(&mut self) -> Result<()> {
        self.title = one_line(&self.title);
        if self.title.is_empty() {
            return Err(Error::new(
                "empty_title",
                text!("A task needs a title.", "任务需要标题。"),
                text!(
                    "Enter a title that says what needs to be done.",
                    "请输入标题，写明要做什么。"
                ),
            ));
        }
        within(self.title.chars().count(), MAX_TITLE, text!("characters in a title", "标题字数"))?;
        within(self.notes.chars().count(), MAX_NOTES, text!("characters in notes", "备注字数"))?;
        within(self.tags.len(), MAX_LIST, text!("tags on a task", "任务的标签数"))?;
        within(self.reminders.len(), MAX_LIST, text!("reminders on a task", "任务的提醒数"))?;
        self.tidy_work()?;
        self.project = name(self.project.as_deref())?;
        self.heading = name(self.heading.as_deref())?;
        self.waiting_for = name(self.waiting_for.as_deref())?;
        for tag in std::mem::take(&mut self.tags) {
            let tag = name(Some(bare(&tag, '@')))?;
            let tag = tag.filter(|tag| !self.tags.iter().any(|had| had.eq_ignore_ascii_case(tag)));
            self.tags.extend(tag);
        }
        Ok(())
    }
}

fn said(words: &Option<String>) -> Option<&str> {
    words.as_deref().map(str::trim).filter(|words| !words.is_empty())
}

/// A project's, heading's, tag's or person's name as it is stored; absent if it is blank.
pub(crate) fn name(typed: Option<&str>) -> Result<Option<String>> {
    let name = one_line(typed.unwrap_or_default());
    within(name.chars().count(), MAX_NAME, text!("characters in a name", "名称字数"))?;
    Ok(Some(name).filter(|name| !name.is_empty()))
}

/// Control characters go too, as they would reach a terminal or a notification.
fn one_line(text: &str) -> String {
    let words = text.split(|character: char| character == ' ' || character.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").trim().to_owned()
}

pub(super) fn bare(name: &str, sign: char) -> &str {
    name.trim().strip_prefix(sign).unwrap_or(name.trim())
}

/// A task with no parent is on the first level.
pub(crate) fn check_level(level: usize) -> Result<()> {
    if level <= MAX_LEVELS {
        return Ok(());
    }
    Err(Error::new(
        "too_deep",
        text!(
            "Subtasks can be nested at most {MAX_LEVELS} levels deep.",
            "子任务最多只能嵌套 {MAX_LEVELS} 层。"
        ),
        text!("Move the deepest subtasks up a level.", "请将最深的子任务上移一层。"),
    ))
}

fn within(count: usize, limit: usize, what: Text) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::new(
        "too_long",
        text!("There can be at most {limit} {what}.", "{what}不能超过 {limit}。", what),
        text!("Shorten it, or split the task.", "请精简内容，或拆分任务。"),
    ))
}
