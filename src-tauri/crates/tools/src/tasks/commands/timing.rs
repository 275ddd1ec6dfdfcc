//! The dates, times and repeats in a message.

use jiff::{ZonedDateTime, civil::Date};
use when::{Context, Facing, PhraseKind, QuickAdd, Timed, When};

use super::{
    keys::keys,
    vocabulary::{HALVES_OF_THE_DAY, has},
};

/// A date or a repeat, with the words that it was read from.
pub(super) struct Timing {
    pub(super) words: String,
    pub(super) due: When,
    pub(super) repeat_words: Option<String>,
    /// `due` as a fixed moment, if the words name a zone or count from now.
    fixed: Option<ZonedDateTime>,
    /// The first of a range of days.
    pub(super) start: Option<Date>,
    pub(super) minutes: Option<u32>,
}

impl Timing {
    pub(super) fn read(said: &str, dates: &Context) -> Option<Self> {
        let whole = |words: &str| {
            let Timed { when: due, fixed, minutes } = when::parse_moment(words, dates).ok()?;
            let words = said.to_owned();
            Some(Self { words, due, repeat_words: None, fixed, start: None, minutes })
        };
        match Self::of(&when::quick_add(said, dates, &[], &[])) {
            Some(read) if read.repeat_words.is_some() || read.start.is_some() => Some(read),
            // A bare "3" is an hour.
            read => whole(said).or(read).or_else(|| whole(&format!("at {said}"))),
        }
    }

    pub(super) fn of(read: &QuickAdd) -> Option<Self> {
        let words = date_words(read).join(" ");
        // An RRULE cannot say that it counts from completion.
        let repeat_words = read.repeat.as_ref().map(|repeat| {
            if repeat.after_completion() { repeat.describe().en } else { repeat.rule().to_owned() }
        });
        let (fixed, start, minutes) = (read.fixed.clone(), read.start, read.minutes);
        Some(Self { words, due: read.due?, repeat_words, fixed, start, minutes })
    }

    /// A tool's argument for this time, or for `due` if it was moved there. A fixed moment stays one.
    pub(super) fn argument(&self, due: When) -> String {
        let fixed = self
            .fixed
            .as_ref()
            .and_then(|moment| moment.checked_add(self.due.start().until(due.start()).ok()?).ok());
        fixed.map_or_else(|| due.to_string(), |moment| moment.to_string())
    }

    pub(super) fn includes(&self, part: &Self) -> bool {
        keys(&part.words).is_subset(&keys(&self.words))
    }

    pub(super) fn names_a_day(&self, dates: &Context) -> bool {
        !when::periods_in(&self.words, Facing::Future, dates).is_empty()
    }

    /// A dinner at 19:00 that is moved "to 8" goes to 20:00.
    fn nearest_half_of_the_day(&self, due: When, old: When) -> When {
        let is_bare = !has(&self.words, HALVES_OF_THE_DAY)
            && !self.words.to_lowercase().ends_with('m')
            && !self.words.starts_with('0');
        let (Some(time), Some(old)) = (due.time(), old.time()) else {
            return due;
        };
        let later = time.checked_add(jiff::SignedDuration::from_hours(12)).ok().filter(|_| is_bare);
        let is_nearer = |later: &jiff::civil::Time| {
            later.duration_since(old).abs() < time.duration_since(old).abs()
        };
        later.filter(is_nearer).map_or(due, |later| When::At(due.date().to_datetime(later)))
    }

    /// A time with no day keeps the day of the `old` one, unless that has passed.
    pub(super) fn in_place_of(&self, old: Option<When>, dates: &Context) -> When {
        let an_hour_on =
            Context { now: dates.now + jiff::SignedDuration::from_secs(3_660), ..dates.clone() };
        let counts_from_now =
            Self::read(&self.words, &an_hour_on).is_some_and(|it| it.due.time() != self.due.time());
        let is_time_alone =
            self.due.time().is_some() && !self.names_a_day(dates) && !counts_from_now;
        let own_day = old.map(|old| self.nearest_half_of_the_day(self.due.on(old.date()), old));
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
