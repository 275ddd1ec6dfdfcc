//! The dates, times and repeats in a message.

use store::Task;
use when::{Context, Facing, PhraseKind, QuickAdd, When};

use super::{
    keys::keys,
    vocabulary::{HALVES_OF_THE_DAY, has},
};

/// A date or a repeat, with the words that it was read from.
pub(super) struct Timing {
    pub(super) words: String,
    pub(super) due: When,
    pub(super) repeat_words: Option<String>,
}

impl Timing {
    pub(super) fn read(said: &str, dates: &Context) -> Option<Self> {
        let plain = |due| Self { words: said.to_owned(), due, repeat_words: None };
        let read = Self::of(&when::quick_add(said, dates, &[], &[]));
        match read {
            Some(read) if read.repeat_words.is_some() => Some(read),
            // A bare "3" is an hour.
            _ => when::parse_when(said, dates)
                .ok()
                .map(plain)
                .or(read)
                .or_else(|| when::parse_when(&format!("at {said}"), dates).ok().map(plain)),
        }
    }

    pub(super) fn of(read: &QuickAdd) -> Option<Self> {
        let words = date_words(read).join(" ");
        // An RRULE cannot say that it counts from completion.
        let repeat_words = read.repeat.as_ref().map(|repeat| {
            if repeat.after_completion() { repeat.describe().en } else { repeat.rule().to_owned() }
        });
        Some(Self { words, due: read.due?, repeat_words })
    }

    pub(super) fn includes(&self, part: &Self) -> bool {
        keys(&part.words).is_subset(&keys(&self.words))
    }

    pub(super) fn names_a_day(&self, dates: &Context) -> bool {
        !when::periods_in(&self.words, Facing::Future, dates).is_empty()
    }

    /// A dinner at 19:00 that is moved "to 8" goes to 20:00.
    fn nearest_half_of_the_day(&self, due: When, task: &Task) -> When {
        let is_bare = !has(&self.words, HALVES_OF_THE_DAY)
            && !self.words.to_lowercase().ends_with('m')
            && !self.words.starts_with('0');
        let (Some(time), Some(old)) = (due.time(), task.due.and_then(|old| old.time())) else {
            return due;
        };
        let later = time.checked_add(jiff::SignedDuration::from_hours(12)).ok().filter(|_| is_bare);
        let is_nearer = |later: &jiff::civil::Time| {
            later.duration_since(old).abs() < time.duration_since(old).abs()
        };
        later.filter(is_nearer).map_or(due, |later| When::At(due.date().to_datetime(later)))
    }

    /// A time with no day keeps the task's own day, unless that has passed.
    pub(super) fn due_for(&self, task: &Task, dates: &Context) -> When {
        let an_hour_on =
            Context { now: dates.now + jiff::SignedDuration::from_secs(3_660), ..dates.clone() };
        let counts_from_now =
            Self::read(&self.words, &an_hour_on).is_some_and(|it| it.due.time() != self.due.time());
        let own_day = task.due.map(|due| self.due.on(due.date()));
        let is_time_alone =
            self.due.time().is_some() && !self.names_a_day(dates) && !counts_from_now;
        let own_day = own_day.map(|due| self.nearest_half_of_the_day(due, task));
        own_day.filter(|due| is_time_alone && due.start() > dates.now).unwrap_or(self.due)
    }
}

pub(super) fn date_words(read: &QuickAdd) -> Vec<String> {
    let phrases = read.phrases.iter();
    let dates = phrases.filter(|it| matches!(it.kind, PhraseKind::Due | PhraseKind::Repeat));
    dates.map(|phrase| phrase.text.clone()).collect()
}

/// Each part of a message that is a date, a time or a repeat.
pub(super) fn date_phrases(message: &str, dates: &Context) -> Vec<String> {
    const MOST_DATES: usize = 8;
    let (mut rest, mut phrases) = (message.to_owned(), Vec::new());
    // Quick add stops at one date.
    while phrases.len() < MOST_DATES {
        let found = date_words(&when::quick_add(&rest, dates, &[], &[]));
        if found.is_empty() {
            break;
        }
        rest = found.iter().fold(rest, |rest, words| rest.replacen(words, ", ", 1));
        phrases.extend(found);
    }
    phrases
}
