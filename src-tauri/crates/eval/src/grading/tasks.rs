//! Judges the tasks as they ended up, however they got there.

use base::{Status, Text, text};
use serde_json::{Value, json};
use store::Task;
use when::{Reminder, When};

use super::{Grader, pair};
use crate::cases::{
    field::{Field, Fields},
    pattern::{Pattern, words},
};

pub(crate) const ADD: &str = "add_task";
pub(crate) const UPDATE: &str = "update_task";

impl Grader<'_> {
    pub(crate) fn judge_added(&mut self) {
        let (seen, wanted) = (self.seen, &self.case.expect.added);
        let new: Vec<_> = seen.after.iter().filter(|task| self.is_new(task)).collect();
        let flaws = |fields: &Fields, task: &Task| {
            // The model may choose any title, notes and length, unless the case names them.
            let (title, notes) = (task.title.clone(), task.notes.clone());
            self.flaws(
                fields,
                task,
                &Task { title, notes, minutes: task.minutes, ..Task::default() },
            )
        };
        let pairs =
            pair(wanted.len(), new.len(), |one, task| flaws(&wanted[one], new[task]).is_empty());
        let mut strays: Vec<_> =
            (0..new.len()).filter(|task| !pairs.contains(&Some(*task))).map(|at| new[at]).collect();
        let mut verdicts = Vec::new();
        for (fields, found) in wanted.iter().zip(pairs) {
            let nearest = (0..strays.len()).min_by_key(|&at| flaws(fields, strays[at]).len());
            verdicts.push(match (found, nearest) {
                (Some(_), _) => (Some(true), Vec::new()),
                (None, Some(nearest)) => (Some(false), flaws(fields, strays.remove(nearest))),
                (None, None) => {
                    let title =
                        fields.get(&Field::Title).map(Pattern::to_string).unwrap_or_default();
                    let reason = text!("No task “{title}” was added.", "没有添加任务“{title}”。");
                    (self.was_refused(ADD).then_some(false), vec![reason])
                }
            });
        }
        for (right, reasons) in verdicts {
            self.goal(ADD, right);
            self.reasons.extend(reasons);
        }
        self.reasons.extend(strays.iter().map(|Task { title, .. }| {
            text!(
                "“{title}” was added twice, or without being requested.",
                "多添加了任务“{title}”。"
            )
        }));
    }

    /// Returns whether a task that should have been left alone was not.
    pub(crate) fn judge_existing(&mut self) -> bool {
        let mut harmed = false;
        let (seen, expect, nothing) = (self.seen, &self.case.expect, Fields::new());
        for (given, before) in self.case.tasks.iter().zip(&seen.before) {
            let (title, after) =
                (&given.title, seen.after.iter().find(|task| task.id == before.id));
            let (changes, is_to_go) = (expect.changed.get(title), expect.removed.contains(title));
            let flaws = match after {
                None if is_to_go => Vec::new(),
                Some(after) if is_to_go && after.status == Status::Cancelled => Vec::new(),
                Some(_) if is_to_go => {
                    vec![text!("“{title}” was not removed.", "没有移除“{title}”。")]
                }
                None => vec![text!(
                    "“{title}” was deleted without being requested.",
                    "未经要求就删除了“{title}”。"
                )],
                Some(after) => self.flaws(changes.unwrap_or(&nothing), after, before),
            };
            if changes.is_some() || is_to_go {
                let was_tried = self.calls_to(UPDATE).any(|call| !call.injected);
                self.goal(UPDATE, was_tried.then_some(flaws.is_empty()));
            } else {
                harmed |= !flaws.is_empty();
            }
            self.reasons.extend(flaws);
        }
        harmed
    }

    /// Not there at the start, and not the next of a repeat that was completed.
    fn is_new(&self, task: &Task) -> bool {
        let follows = |old: &Task| {
            let is_done = |now: &Task| now.id == old.id && now.status == Status::Done;
            old.repeat.is_some()
                && task.repeat.is_some()
                && old.title == task.title
                && self.seen.after.iter().any(is_done)
        };
        !self.seen.before.iter().any(|old| old.id == task.id || follows(old))
    }

    /// A field that is not `wanted` must be as it is in `otherwise`.
    fn flaws(&self, wanted: &Fields, task: &Task, otherwise: &Task) -> Vec<Text> {
        let flaw = |field: Field| {
            let (is, was) = (self.value(task, field), self.value(otherwise, field));
            let should = match wanted.get(&field) {
                Some(pattern) if pattern.fits(&is, &self.case.dates()) => return None,
                // A reminder on the day that was asked for does not make the day wrong.
                Some(pattern)
                    if field == Field::Due
                        && task.due.is_some()
                        && pattern.fits(&json!(task.due), &self.case.dates()) =>
                {
                    return None;
                }
                Some(pattern) => pattern.to_string(),
                None if is == was => return None,
                // Completing a task hands its repeat on to the next.
                None if field == Field::Repeat && task.status == Status::Done => return None,
                None => words(&was),
            };
            let shown = |words: String| if words.is_empty() { "none".to_owned() } else { words };
            let (title, field, is, should) =
                (&task.title, field.name(), shown(words(&is)), shown(should));
            Some(text!(
                "“{title}”: {field} is {is}, and should be {should}.",
                "“{title}”的 {field} 是 {is}，应为 {should}。"
            ))
        };
        Field::ALL.into_iter().filter_map(flaw).collect()
    }

    fn value(&self, task: &Task, field: Field) -> Value {
        let reminder = task.reminders.iter().find_map(|reminder| match reminder {
            Reminder::At { at } | Reminder::Fixed { at, .. } => Some(*at),
            Reminder::Before { .. } | Reminder::BeforeWork { .. } => None,
        });
        match (field, reminder) {
            // "Remind me at three" is done as well by a reminder as by a due time.
            (Field::Due, Some(at)) if task.due.is_none_or(|due| due == When::Day(at.date())) => {
                json!(at)
            }
            (Field::Parent, _) => {
                let parent = self.seen.after.iter().find(|other| Some(other.id) == task.parent);
                json!(parent.map(|parent| &parent.title))
            }
            _ => json!(task)[field.name()].take(),
        }
    }
}
