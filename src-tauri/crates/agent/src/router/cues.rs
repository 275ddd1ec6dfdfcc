//! What can be read from a message without a model: its date, and the tasks that it speaks of.
//! A model that is told these need not work them out or look them up.

use std::sync::LazyLock;

use base::{Result, shorten};
use regex::Regex;
use serde_json::json;
use store::TaskLink;
use when::{PhraseKind, QuickAdd};

use crate::Run;

const MAX_NAMED: usize = 3;

static QUESTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"[?？]|^(?:what|which|when|where|who|why|how|is|are|does|did)(?-u:\b)|什么|哪|多少|怎么|是不是|有没有|[吗呢]$",
    )
});
static PRIORITY: LazyLock<Regex> =
    LazyLock::new(|| pattern("priorit|urgent|important|asap|critical|优先|重要|急"));
static PERIOD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[0-9]|day|week|month|quarter|year|since|[天周月年]|星期|季度"));

fn pattern(words: &str) -> Regex {
    Regex::new(&format!("(?i){words}")).expect("a valid pattern")
}

pub(crate) struct Cues {
    read: QuickAdd,
    pub(super) is_question: bool,
    has_priority: bool,
    has_period: bool,
    /// Those that it names or, with none, the one that the last turn was about.
    pub(super) tasks: Vec<TaskLink>,
    /// Whether most of a task's title is in it.
    pub(super) quotes_a_task: bool,
}

impl Cues {
    pub(super) fn of(run: &Run, message: &str) -> Result<Self> {
        let named = run.store().tasks_named_in(message, MAX_NAMED)?;
        let mut tasks: Vec<_> = named.iter().map(|(task, _)| TaskLink::from(task)).collect();
        if tasks.is_empty() {
            tasks = run.store().tasks_last_touched(run.chat)?;
            tasks.truncate(if tasks.len() == 1 { 1 } else { 0 });
        }
        let read = when::quick_add(message, &run.dates(), &[], &[]);
        Ok(Self {
            is_question: QUESTION.is_match(message.trim()),
            has_priority: read.priority.is_some() || PRIORITY.is_match(message),
            has_period: PERIOD.is_match(message),
            quotes_a_task: named.iter().any(|(_, share)| *share > 0.5),
            tasks,
            read,
        })
    }

    /// Whether the message gives any ground for an argument. A small model fills in every one that
    /// it is shown.
    pub(crate) fn ground(&self, argument: &str) -> bool {
        let has_date = self.read.due.is_some();
        match argument {
            "due" | "view" => has_date,
            "repeat" => self.read.repeat.is_some(),
            "priority" => self.has_priority,
            "from" | "to" => self.has_period,
            "search" => self.quotes_a_task,
            "status" | "delete" => !has_date && !self.has_priority,
            _ => true,
        }
    }

    pub(crate) fn date(&self) -> Option<String> {
        let phrases = self.read.phrases.iter().filter(|phrase| phrase.kind == PhraseKind::Due);
        let words = phrases.map(|phrase| phrase.text.as_str()).collect::<Vec<_>>().join(" ");
        self.read.due.filter(|_| !words.is_empty()).map(|due| format!("“{words}” is {due}"))
    }

    pub(crate) fn task_list(&self) -> Option<String> {
        let line = |task: &TaskLink| {
            format!("\n{}", json!({ "id": task.id, "title": shorten(&task.title, 120) }))
        };
        let lines: String = self.tasks.iter().map(line).collect();
        (!lines.is_empty()).then(|| format!("Tasks that it may mean:{lines}"))
    }
}
