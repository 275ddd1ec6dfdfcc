//! What can be read from a message without a model: its date, and the tasks that it speaks of.
//! A model that is told these need not work them out or look them up.

use std::sync::LazyLock;

use base::{Result, shorten};
use regex::{RegexSet, RegexSetBuilder, SetMatches};
use serde_json::json;
use store::{Task, TaskLink};
use when::{Facing, PhraseKind, QuickAdd, When};

use crate::Run;

pub(super) const MAX_NAMED: usize = 3;

/// In the order of [`WORDS`].
#[derive(Clone, Copy)]
pub(super) enum Cue {
    Question,
    Adding,
    Remembering,
    Pronoun,
}

static WORDS: LazyLock<RegexSet> = LazyLock::new(|| {
    let words = [
        r"[?？]|^(?:what|which|when|where|who|why|how|is|are|does|did)(?-u:\b)|什么|哪|多少|怎么|是不是|有没有|[吗呢]$",
        r"(?-u:\b)(?:add|remind|(?:put|stick) .+ on my list)(?-u:\b)|添加|加[一个到]|提醒我|记一下",
        r"remember (?:that|my|i )|keep in mind|记住|记得我",
        r"(?-u:\b)(?:it|that)(?-u:\b)|它|[这那][个条件]|刚才|改[成到为]",
    ];
    RegexSetBuilder::new(words).case_insensitive(true).build().expect("valid patterns")
});

pub(crate) struct Cues {
    read: QuickAdd,
    words: SetMatches,
    /// Each day, week or month that it names, worked out as a report would mean it.
    periods: Vec<String>,
    /// Those that it names or, after "it", the one that the last call was about.
    pub(super) tasks: Vec<TaskLink>,
    /// Whether it has most of a task's title, or such an "it".
    pub(super) points_at_a_task: bool,
}

impl Cues {
    /// `named` are the tasks that it names, each with the share of its title that is there.
    pub(super) fn of(run: &Run, message: &str, named: &[(Task, f32)]) -> Result<Self> {
        let periods = when::periods_in(message, Facing::Past, &run.dates()).into_iter();
        let periods = periods.map(|(words, first, last)| match first == last {
            true => format!("“{words}” is {first}"),
            false => format!("“{words}” is from {first} to {last}"),
        });
        let mut cues = Self {
            periods: periods.take(MAX_NAMED).collect(),
            read: when::quick_add(message, &run.dates(), &[], &[]),
            words: WORDS.matches(message.trim()),
            tasks: named.iter().map(|(task, _)| TaskLink::from(task)).collect(),
            points_at_a_task: named.iter().any(|(_, share)| *share > 0.5),
        };
        if named.is_empty()
            && cues.has(Cue::Pronoun)
            && let [task] = &run.store().turns().tasks_last_touched(run.chat)?[..]
        {
            (cues.tasks, cues.points_at_a_task) = (vec![task.clone()], true);
        }
        Ok(cues)
    }

    pub(super) fn has(&self, cue: Cue) -> bool {
        self.words.matched(cue as usize)
    }

    pub(super) fn repeats(&self) -> bool {
        self.read.repeat.is_some()
    }

    pub(super) fn date(&self) -> Option<String> {
        let phrases = self.read.phrases.iter().filter(|phrase| phrase.kind == PhraseKind::Due);
        let words = phrases.map(|phrase| phrase.text.as_str()).collect::<Vec<_>>().join(" ");
        self.read.due.filter(|_| !words.is_empty()).map(|due| format!("“{words}” is {due}"))
    }

    pub(super) fn has_a_time(&self) -> bool {
        matches!(self.read.due, Some(When::At(_)))
    }

    pub(super) fn periods(&self) -> Option<String> {
        (!self.periods.is_empty()).then(|| self.periods.join("\n"))
    }

    pub(super) fn task_list(&self) -> Option<String> {
        let line = |task: &TaskLink| {
            format!("\n{}", json!({ "id": task.id, "title": shorten(&task.title, 120) }))
        };
        let lines: String = self.tasks.iter().map(line).collect();
        (!lines.is_empty()).then(|| format!("Tasks that it may mean:{lines}"))
    }
}
