//! Reads the words that pick out tasks, such as "these", "everything overdue" or 明天的会.

use std::sync::LazyLock;

use agent::Scene;
use base::{Priority, Result};
use jiff::civil::Time;
use regex::Regex;
use store::{Days, Task, TaskFilter, View};
use when::{Facing, PhraseKind};

use super::{
    keys::telling_keys,
    lists,
    vocabulary::{self as words, has, take},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pointer {
    One,
    Many,
    /// From zero.
    Place(usize),
    Last,
}

/// The side of a time of day that is meant, as in "after 4pm".
#[derive(Clone, Copy)]
pub(super) enum Side {
    Before,
    After,
}

#[derive(Default)]
pub(super) struct Description {
    pub(super) pointer: Option<Pointer>,
    /// Whether the words plainly mean every task that fits, and not one of them.
    pub(super) is_plural: bool,
    /// Whether they narrow the choice in some way that was not understood.
    pub(super) is_partly_read: bool,
    pub(super) overdue: bool,
    pub(super) soonest_first: bool,
    pub(super) days: Option<Days>,
    pub(super) time: Option<Time>,
    pub(super) side: Option<Side>,
    /// The first hour of a part of the day, and the hour after its last.
    pub(super) hours: Option<(i8, i8)>,
    pub(super) priority: Option<Priority>,
    pub(super) project: Option<String>,
    /// The words that are left, if any of them could be in a title.
    pub(super) name: Option<String>,
}

impl Description {
    pub(super) fn read(scene: &Scene, said: &str) -> Result<Self> {
        let (mut rest, mut read) = (said.to_lowercase(), Self::default());
        for day in ["today", "tomorrow", "tonight"] {
            rest = rest.replace(&format!("{day}s"), day);
        }
        // "The second" would be read as a day, and "last week" as a place.
        let place = words::ORDINALS.iter().position(|list| take(&mut rest, list));
        read.take_dates(scene, &mut rest);
        read.overdue = take(&mut rest, words::OVERDUE);
        read.soonest_first = take(&mut rest, words::NEXT);
        read.priority = [(words::LOW, Priority::Low), (words::HIGH, Priority::High)]
            .into_iter()
            .find_map(|(list, priority)| take(&mut rest, list).then_some(priority));
        let pointer = take_pointer(&mut rest);
        read.pointer = place.map(Pointer::Place).or(pointer);

        let says_every = take(&mut rest, words::EVERY) | take(&mut rest, words::PLURAL_NOUNS);
        // Chinese nouns have no plural, so 今天的任务 is all of them.
        let is_bare_chinese = read.pointer.is_none() && has(&rest, "任务,待办,安排,事情,事项,日程");
        take(&mut rest, words::NOUNS);
        let names_a_list = take(&mut rest, words::LIST_NOUNS);
        read.project = lists::take_named(scene, &mut rest, names_a_list)?;
        read.is_partly_read = has(&rest, words::QUALIFIERS);
        read.is_plural = says_every
            || read.pointer.is_none() && names_a_list
            || read.pointer == Some(Pointer::Many)
            || read.pointer.is_none() && read.overdue
            || is_bare_chinese && (read.has_conditions() || has(said, words::CLOSED));
        read.name = Some(base::one_line(&rest)).filter(|rest| !telling_keys(rest).is_empty());
        Ok(read)
    }

    fn take_dates(&mut self, scene: &Scene, rest: &mut String) {
        let (said, dates) = (rest.clone(), scene.dates());
        let periods = when::periods_in(&said, Facing::Future, &dates);
        self.side = side_of_a_time(&said);
        if let (Some((_, from, _)), Some((_, _, to))) = (periods.first(), periods.last()) {
            let is_said_with =
                |words| periods.len() == 1 && self.side.is_none() && has(&said, words);
            let (from, to) = if is_said_with("after,之后,以后") {
                (to.tomorrow().ok(), None)
            } else if is_said_with("before") {
                (None, from.yesterday().ok())
            } else {
                (Some(*from).filter(|_| !is_said_with("by,until,之前,以前")), Some(*to))
            };
            self.days = Some(Days { from, to });
        }
        let read = when::quick_add(&said, &dates, &[], &[]);
        let phrases = read.phrases.iter().filter(|phrase| phrase.kind == PhraseKind::Due);
        let phrases: Vec<_> = phrases.map(|phrase| phrase.text.as_str()).collect();
        let has_an_hour = |text: &&str| {
            text.contains(|character: char| character.is_ascii_digit() || character == '点')
                || self.days.is_none()
        };
        self.time = read.due.and_then(|due| due.time()).filter(|_| phrases.iter().any(has_an_hour));
        if self.days.is_none() && self.time.is_none() {
            self.days = read.due.map(|due| Days { from: Some(due.date()), to: Some(due.date()) });
        }
        let part = words::PARTS_OF_DAY.iter().find(|(part, ..)| has(&said, part));
        if let Some((_, first, end)) = part.filter(|_| self.days.is_some() && self.time.is_none()) {
            self.hours = Some((*first, *end));
        }
        let mut spent: Vec<_> = periods.iter().map(|(words, ..)| *words).chain(phrases).collect();
        spent.sort_by_key(|words| std::cmp::Reverse(words.len()));
        for words in spent {
            *rest = rest.replace(words, " ");
        }
        take(rest, "之后,以后,之前,以前");
    }

    pub(super) fn has_conditions(&self) -> bool {
        self.overdue
            || self.days.is_some()
            || self.time.is_some()
            || self.priority.is_some()
            || self.project.is_some()
    }

    /// For telling whether two descriptions narrow the choice alike.
    pub(super) fn conditions(&self) -> impl PartialEq {
        (self.overdue, self.days, self.time, self.hours, self.priority, self.project.clone())
    }

    /// All but the time of day, which only [`Self::admits`] looks at.
    pub(super) fn filter(&self) -> TaskFilter {
        TaskFilter {
            view: self.project.is_none().then_some(View::All),
            overdue: self.overdue.then_some(true),
            due: self.days,
            priority: self.priority,
            project: self.project.clone(),
            ..TaskFilter::default()
        }
    }

    pub(super) fn admits(&self, task: &Task, scene: &Scene) -> bool {
        let now = scene.dates().now;
        let is_overdue = task.due.is_some_and(|due| match due.time() {
            Some(_) => due.start() < now,
            None => due.date() < now.date(),
        });
        let is_within = |Days { from, to }| {
            let day = task.due.map(|due| due.date());
            day.is_some() && day >= from && (to.is_none() || day <= to)
        };
        (!self.overdue || is_overdue)
            && self.days.is_none_or(is_within)
            && self.time.is_none_or(|time| task.due.and_then(|due| due.time()) == Some(time))
            && self.hours.is_none_or(|(first, end)| {
                let time = task.due.and_then(|due| due.time());
                time.is_some_and(|time| (first..end).contains(&time.hour()))
            })
            && self.priority.is_none_or(|priority| priority == task.priority)
            && (self.project.is_none() || self.project == task.project)
    }
}

/// In "after 4pm on Tuesday" the word is about the hour, and in "after 4 March" about the day.
fn side_of_a_time(said: &str) -> Option<Side> {
    static BESIDE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?x)
            (?<en>after|before|until)\ (?:noon|[0-9]{1,2}(?::[0-9]{2}|\ ?[ap]m|\ o'clock|\ on\ |\ today|\ tomorrow|[?.]?$))
            | (?:点半?|点[0-9]+分?|:[0-9]{2})[之以]?(?<zh>[前后])";
        Regex::new(pattern).expect("a valid pattern")
    });
    let found = BESIDE.captures(said)?;
    let word = found.name("en").or(found.name("zh"))?.as_str();
    Some(if matches!(word, "after" | "后") { Side::After } else { Side::Before })
}

fn take_pointer(rest: &mut String) -> Option<Pointer> {
    let pointers = [
        (words::LAST, Pointer::Last),
        (words::MANY_POINTER, Pointer::Many),
        (words::ONE_POINTER, Pointer::One),
    ];
    let found: Vec<_> = pointers.into_iter().filter(|(list, _)| take(rest, list)).collect();
    found.first().map(|(_, pointer)| *pointer)
}
