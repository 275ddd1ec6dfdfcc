//! Tasks as a reply names them, in Markdown.

use agent::{Output, Scene};
use base::{Priority, Text, escape_markdown, shorten, text};
use store::{Task, describe_length};
use when::When;

use super::{super::wording, finding::existing, meant::FEW};
use crate::links::task_link;

/// The tasks that a call touched or found, as they are now.
pub(super) fn tasks_of(scene: &Scene, output: &Output) -> Vec<Task> {
    existing(scene, output.outcome.tasks.iter().map(|link| link.id).collect())
}

pub(super) fn link(task: &Task) -> Text {
    Text::verbatim(task_link(task.id, &task.title))
}

/// A few tasks by their titles, and more by their number.
pub(super) fn name(tasks: &[Task]) -> Text {
    if tasks.len() > FEW {
        return wording::count(tasks.len());
    }
    Text::join(tasks.iter().map(link), ", ", "、")
}

/// As a quotation.
pub(super) fn notes(task: &Task) -> Text {
    if task.notes.trim().is_empty() {
        return text!("It has no notes.", "它没有备注。");
    }
    let quoted = |line: &str| format!("> {}  \n", escape_markdown(line));
    Text::verbatim(shorten(&task.notes, 2_000).lines().map(quoted).collect::<String>())
}

/// For a button.
pub(super) fn label(task: &Task) -> Text {
    with_details(Text::verbatim(shorten(&task.title, 120)), task, str::to_owned)
}

pub(super) fn list(tasks: &[Task]) -> Text {
    let line = |task| described(task).map(|line| format!("- {line}"));
    Text::join(tasks.iter().map(line), "\n", "\n")
}

pub(super) fn described(task: &Task) -> Text {
    with_details(link(task), task, escape_markdown)
}

fn with_details(title: Text, task: &Task, escape: fn(&str) -> String) -> Text {
    let work = task.work_at.map(When::words).map(|at| text!("to work on {at}", "安排在{at}", at));
    let due = task.due.map(When::words).map(|due| match work {
        Some(_) => text!("due {due}", "{due}到期", due),
        None => due,
    });
    let details: Vec<_> = [
        task.status.is_closed().then(|| text!("finished", "已结束")),
        due,
        work,
        task.minutes.map(describe_length),
        task.local_recurrence().map(|repeat| repeat.describe()),
        task.project.as_deref().map(|project| Text::verbatim(escape(project))),
        priority(task),
    ]
    .into_iter()
    .flatten()
    .collect();
    if details.is_empty() {
        return title;
    }
    let details = Text::join(details, " · ", " · ");
    text!("{title} ({details})", "{title}（{details}）", title, details)
}

fn priority(task: &Task) -> Option<Text> {
    match task.priority {
        Priority::High => Some(text!("high priority", "高优先级")),
        Priority::Medium => None,
        Priority::Low => Some(text!("low priority", "低优先级")),
    }
}

/// Such as "I've moved the task." The receipt under the reply has the titles and the dates.
pub(super) fn confirm(opening: &Text, count: usize) -> Text {
    let tasks = if count == 1 { text!("the task", "任务") } else { wording::count(count) };
    text!("{opening} {tasks}.", "{opening}{tasks}。", opening, tasks)
}

/// Also says what the receipt of a new task leaves out: its repeat and its priority.
pub(super) fn added(tasks: &[Task]) -> Text {
    let unlisted = |task: &Task| {
        let repeat = task.local_recurrence().map(|repeat| repeat.describe());
        let details: Vec<_> = repeat.into_iter().chain(priority(task)).collect();
        (!details.is_empty()).then(|| Text::join(details, " · ", " · "))
    };
    if let [task] = tasks
        && let Some(details) = unlisted(task)
    {
        return text!("I've added the task ({details}).", "已添加任务（{details}）。", details);
    }
    let remarks = tasks.iter().filter_map(|task| {
        let (task, details) = (link(task), unlisted(task)?);
        Some(text!("- {task}: {details}", "- {task}：{details}", task, details))
    });
    let opening = confirm(&text!("I've added", "已添加"), tasks.len());
    Text::join([opening].into_iter().chain(remarks), "\n", "\n")
}

/// Such as "I found" and then the tasks, with all that is set on each.
pub(super) fn report_on(opening: &Text, tasks: &[Task]) -> Text {
    const MOST_LISTED: usize = 10;
    if let [task] = tasks {
        let task = described(task);
        return text!("{opening} {task}.", "{opening}{task}。", opening, task);
    }
    let count = wording::count(tasks.len());
    if tasks.len() > MOST_LISTED {
        return text!("{opening} {count}.", "{opening}{count}。", opening, count);
    }
    let list = list(tasks);
    text!("{opening} {count}:\n\n{list}", "{opening}{count}：\n\n{list}", opening, count, list)
}

/// A word that has a capital of its own, as "iPhone" does, is left alone.
pub(super) fn capitalised(title: &str) -> String {
    let first_word = title.split(' ').next().unwrap_or_default();
    let is_plain = first_word.chars().all(|letter| letter.is_lowercase() || "'’-".contains(letter));
    let mut letters = title.chars();
    match letters.next() {
        Some(first) if is_plain => first.to_uppercase().chain(letters).collect(),
        _ => title.to_owned(),
    }
}
