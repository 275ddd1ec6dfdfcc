//! What can be read from a message without a model: its dates, and the tasks that it speaks of.
//! A model that is told these need not work them out or look them up.

use std::sync::LazyLock;

use agent::{Reading, Scene};
use base::{Result, shorten};
use regex::Regex;
use serde_json::json;
use store::TaskLink;
use when::{Facing, PhraseKind, When};

pub(super) const ADD_TASK: &str = "add_task";
pub(super) const UPDATE_TASK: &str = "update_task";
pub(super) const GET_TASK_REPORT: &str = "get_task_report";
const MAX_PERIODS: usize = 3;

static PRONOUN: LazyLock<Regex> = LazyLock::new(|| {
    let words = r"(?i)(?-u:\b)(?:it|that)(?-u:\b)|它|[这那][个条件]|刚才|改[成到为]";
    Regex::new(words).expect("a valid pattern")
});

pub(super) struct Meant {
    /// The tasks that a message names or, after "it", the one that the last call was about.
    pub(super) tasks: Vec<TaskLink>,
    /// Whether it has most of a task's title, or such an "it".
    pub(super) is_clear: bool,
}

pub(super) fn tasks_meant(scene: &Scene, reading: &Reading) -> Result<Meant> {
    let named = &reading.named_tasks;
    if named.is_empty()
        && PRONOUN.is_match(&reading.query)
        && let [task] = &scene.store.turns().tasks_last_touched(scene.chat)?[..]
    {
        return Ok(Meant { tasks: vec![task.clone()], is_clear: true });
    }
    Ok(Meant {
        tasks: named.iter().map(|(task, _)| TaskLink::from(task)).collect(),
        is_clear: named.iter().any(|(_, share)| *share > 0.5),
    })
}

/// The tasks that a change may mean and, for a small model, the dates that the message names.
pub(super) fn groundwork(scene: &Scene, reading: &Reading) -> Result<String> {
    let mut lines = if scene.budget.lean { dates(scene, reading) } else { Vec::new() };
    if reading.is_likely(UPDATE_TASK) {
        let tasks = tasks_meant(scene, reading)?.tasks;
        if !tasks.is_empty() {
            lines.push("Tasks that it may mean:".to_owned());
        }
        for TaskLink { id, title } in tasks {
            lines.push(json!({ "id": id, "title": shorten(&title, 120) }).to_string());
        }
    }
    Ok(lines.join("\n"))
}

fn dates(scene: &Scene, reading: &Reading) -> Vec<String> {
    let mut lines = Vec::new();
    if reading.is_likely(GET_TASK_REPORT) {
        let periods = when::periods_in(&reading.query, Facing::Past, &scene.dates());
        for (words, first, last) in periods.into_iter().take(MAX_PERIODS) {
            let days =
                if first == last { first.to_string() } else { format!("from {first} to {last}") };
            lines.push(format!("“{words}” is {days}"));
        }
    }
    if reading.is_likely(ADD_TASK) || reading.is_likely(UPDATE_TASK) {
        let read = when::quick_add(&reading.query, &scene.dates(), &[], &[]);
        let phrases = read.phrases.iter().filter(|phrase| phrase.kind == PhraseKind::Due);
        let words = phrases.map(|phrase| phrase.text.as_str()).collect::<Vec<_>>().join(" ");
        // A period has already said which day, but a task needs its time too.
        if let Some(due) = read.due
            && !words.is_empty()
            && (lines.is_empty() || matches!(due, When::At(_)))
        {
            lines.push(format!("“{words}” is {due}"));
        }
    }
    lines
}
