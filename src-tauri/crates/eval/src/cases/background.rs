//! Made-up tasks around a case's own, so that it can be run over a long list.

use std::sync::LazyLock;

use base::Priority;
use jiff::{ToSpan, civil::Date};
use serde::Deserialize;
use when::When;

use super::{Case, GivenTask, Moment};

/// As many as `background.yaml` makes.
pub(super) const MAX_BACKGROUND: usize = 600;
/// Nothing is due or was done this near the clock, which leaves last month and next to the case.
const CLEAR_DAYS: i64 = 62;
const SPREAD_DAYS: u64 = 240;

#[derive(Deserialize)]
struct Subject {
    list: String,
    verbs: Vec<String>,
    objects: Vec<String>,
}

/// Each title with its list, mixed so that even a few are varied.
static TITLES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let subjects: Vec<Subject> =
        serde_saphyr::from_str(include_str!("background.yaml")).unwrap_or_default();
    let mut titles = Vec::new();
    for Subject { list, verbs, objects } in &subjects {
        for verb in verbs {
            titles.extend(objects.iter().map(|object| (verb.replace('_', object), list.clone())));
        }
    }
    titles.sort_by_cached_key(|(title, _)| draw("order", title));
    titles
});

/// A number that looks random, and is the same in every run and version (FNV-1a).
fn draw(purpose: &str, title: &str) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    title.bytes().chain(purpose.bytes()).fold(0xcbf2_9ce4_8422_2325, mix) >> 32
}

fn made_up(title: &str, list: &str, today: Date) -> GivenTask {
    let roll = |purpose, sides| draw(purpose, title) % sides;
    let away = (CLEAR_DAYS + roll("day", SPREAD_DAYS) as i64).days();
    let (due, completed) = match roll("state", 10) {
        0 => (None, Some(today.saturating_sub(away))),
        1..=4 => (Some(When::Day(today.saturating_add(away))), None),
        5 => {
            let hour = 9 + roll("hour", 10) as i8;
            (Some(When::At(today.saturating_add(away).at(hour, 0, 0, 0))), None)
        }
        _ => (None, None),
    };
    GivenTask {
        title: title.to_owned(),
        // None is high, so that what is important is also left to the case.
        priority: (roll("priority", 5) == 0).then_some(Priority::Low),
        project: (roll("list", 4) != 0).then(|| list.to_owned()),
        due: due.map(Moment),
        completed,
        ..GivenTask::default()
    }
}

impl Case {
    /// Its own tasks are spread among the others, so that reading only the first or the newest
    /// does not find them.
    pub(super) fn add_background(&mut self) {
        if self.background == 0 {
            return;
        }
        let today = self.dates().now.date();
        let unused = TITLES.iter().filter(|(title, _)| self.place_of(title).is_none());
        let others: Vec<_> =
            unused.take(self.background).map(|(title, list)| made_up(title, list, today)).collect();
        let gap = others.len() / (self.tasks.len() + 1);
        let mut others = others.into_iter();
        for own in std::mem::take(&mut self.tasks) {
            self.tasks.extend(others.by_ref().take(gap).chain([own]));
        }
        self.tasks.extend(others);
    }
}
