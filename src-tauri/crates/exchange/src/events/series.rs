//! Puts each event together with the changes to its occurrences, and takes it apart into entries.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::civil::Date;

use super::{
    Entry,
    event::Event,
    time::{DAY, Instant, Length, Time, Zone, later},
    timing::{Repeats, Timing},
};

#[derive(Default)]
pub(super) struct Series {
    /// Someone who is invited to single occurrences gets only those.
    main: Option<Event>,
    changes: Vec<Event>,
}

/// How an exception or a change names an occurrence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    At(Instant),
    /// Whichever are on this day.
    Day(Date),
}

/// The events of each UID, in the file's order. An older version of one is dropped.
pub(super) fn gather(events: Vec<Event>) -> Vec<Series> {
    let mut all = Vec::<Series>::new();
    let mut by_uid = HashMap::new();
    let mut namesakes = BTreeSet::new();
    for event in events {
        let uid = event.uid.clone();
        let place = uid.map_or(all.len(), |uid| *by_uid.entry(uid).or_insert(all.len()));
        if place == all.len() {
            all.push(Series::default());
        }
        let series = &mut all[place];
        match &series.main {
            _ if event.replaces.is_some() => series.changes.push(event),
            Some(main) if main.version() > event.version() => {}
            // Some programs give all their events one UID.
            Some(main) if main.version() == event.version() => {
                let name = |it: &Event| (place, it.start.instant(), it.details.title.clone());
                if name(main) != name(&event) && namesakes.insert(name(&event)) {
                    all.push(Series { main: Some(event), changes: Vec::new() });
                }
            }
            _ => series.main = Some(event),
        }
    }
    all
}

impl Series {
    pub(super) fn add_to(mut self, entries: &mut Vec<Entry>) {
        if let Some(main) = &mut self.main {
            main.choose_clocks(&self.changes);
            // Cancelling a series also cancels the occurrences that were moved before then.
            self.changes.retain(|change| !main.is_cancelled || change.sequence >= main.sequence);
        }
        let mut changes = BTreeMap::<Mark, Event>::new();
        for mut change in self.changes {
            let Some(replaced) = &change.replaces else { continue };
            let origin = self.main.as_ref().map_or(replaced, |main| &main.start);
            let mark = mark(origin, replaced);
            if let Some(main) = self.main.as_ref().filter(|_| change.details.title.is_empty()) {
                change.details.title = main.details.title.clone();
            }
            change.is_private |= self.main.as_ref().is_some_and(|main| main.is_private);
            if changes.get(&mark).is_none_or(|other| other.version() < change.version()) {
                changes.insert(mark, change);
            }
        }
        if let Some(main) = &self.main {
            let removed: BTreeSet<_> =
                main.removed.iter().map(|it| mark(&main.start, it)).collect();
            let dates = listed_dates(main);
            changes.retain(|mark, change| !is_stale(change, *mark, main, &dates));
            let gone = removed.iter().chain(changes.keys()).copied().collect();
            add_unchanged(main, dates, &changes, &gone, entries);
            changes.retain(|mark, _| !removed.contains(mark));
        }
        for change in changes.values() {
            add(change, change.start.clone(), change.length, None, entries);
        }
    }
}

fn mark(origin: &Time, named: &Time) -> Mark {
    match (origin.is_day, named.is_day) {
        (true, _) => Mark::At(Time::day(named.day_meant()).instant()),
        (false, true) => Mark::Day(named.at.date()),
        (false, false) => Mark::At(named.instant_in(&origin.zone)),
    }
}

/// The occurrences that no rule is needed for: the first, and each RDATE.
fn listed_dates(main: &Event) -> BTreeMap<Instant, (Time, Option<Length>)> {
    let origin = &main.start;
    // This is what is left when a series is deleted from its first occurrence on.
    let ends_unbegun = !main.rules.is_empty()
        && main.rules.iter().all(|rule| rule.last().is_some_and(|it| it < origin.at));
    let first = (!ends_unbegun).then(|| (origin.clone(), None));
    let added = main.added.iter().map(|(time, length)| match (origin.is_day, time.is_day) {
        (true, _) => (Time::day(time.day_meant()), None),
        (false, true) => {
            (Time { at: time.at.date().to_datetime(origin.at.time()), ..origin.clone() }, *length)
        }
        _ if time.zone.is_floating() => (Time { at: time.at, ..origin.clone() }, *length),
        _ => (time.clone(), *length),
    });
    first.into_iter().chain(added).map(|date| (date.0.instant_in(&origin.zone), date)).collect()
}

/// Some programs copy a series' rule into each change, and leave the change behind when the series
/// is given other dates.
fn is_stale<T>(change: &Event, mark: Mark, main: &Event, dates: &BTreeMap<Instant, T>) -> bool {
    let Mark::At(instant) = mark else { return false };
    let at = main.start.zone.clock(instant);
    change.repeats()
        && change.sequence < main.sequence
        && !dates.contains_key(&instant)
        && !main.rules.iter().any(|rule| rule.gives(main.start.at, at))
}

/// Adds the occurrences that have no change of their own. A change that goes on starts a new part
/// of the series, which takes after it.
fn add_unchanged(
    main: &Event,
    dates: BTreeMap<Instant, (Time, Option<Length>)>,
    changes: &BTreeMap<Mark, Event>,
    gone: &BTreeSet<Mark>,
    entries: &mut Vec<Entry>,
) {
    let origin = &main.start;
    let (mut skipped, mut skipped_days) = (BTreeSet::new(), BTreeSet::new());
    for mark in gone {
        match *mark {
            Mark::At(instant) => skipped.insert(instant),
            Mark::Day(day) => skipped_days.insert(day),
        };
    }
    let mut models = BTreeMap::from([(Instant::MIN, main)]);
    for (mark, change) in changes.iter().filter(|(_, change)| change.goes_on) {
        let since = match *mark {
            Mark::At(instant) => instant,
            Mark::Day(day) => origin.zone.instant(day.to_datetime(origin.at.time())),
        };
        models.insert(since, change);
    }
    let ends = models.keys().skip(1).copied().chain([Instant::MAX]);
    for ((&since, &model), end) in models.iter().zip(ends) {
        let part = since..end;
        let start = on_the_clocks_of(&origin.zone, &model.start);
        let was = if model.replaces.is_some() { origin.zone.clock(since) } else { start.at };
        let shift = was.duration_until(start.at).as_secs();
        let mut skipped: BTreeSet<_> = skipped.range(part.clone()).copied().collect();
        for (&instant, (time, length)) in dates.range(part.clone()) {
            let at = time.clock_in(&origin.zone);
            let is_removed = skipped_days.contains(&at.date())
                || main.removing_rules.iter().any(|rule| rule.gives(origin.at, at));
            if skipped.insert(instant) && !is_removed {
                let moved = Time { at: later(at, shift), ..start.clone() };
                let time = if model.replaces.is_some() { moved } else { time.clone() };
                let length = length.filter(|_| !time.is_day).unwrap_or(model.length);
                add(model, time, length, None, entries);
            }
        }
        for (index, rule) in main.rules.iter().enumerate() {
            let repeats = Repeats {
                rule: rule.moved_by(shift),
                origin: origin.clone(),
                part: part.clone(),
                shift,
                skipped: skipped.clone(),
                skipped_days: skipped_days.clone(),
                skipped_rules: [&main.rules[..index], &main.removing_rules].concat(),
            };
            add(model, start.clone(), model.length, Some(repeats), entries);
        }
    }
}

/// A change may be written in UTC, but what follows it keeps to the series' own clocks.
fn on_the_clocks_of(zone: &Zone, start: &Time) -> Time {
    if start.is_day || zone.is_floating() {
        return start.clone();
    }
    Time { at: start.clock_in(zone), zone: zone.clone(), is_day: false }
}

fn add(
    model: &Event,
    mut start: Time,
    mut length: Length,
    repeats: Option<Repeats>,
    entries: &mut Vec<Entry>,
) {
    if model.is_cancelled {
        return;
    }
    // A zone's whole definition is too much to keep with each single event.
    if repeats.is_none() && matches!(start.zone, Zone::Defined(_)) {
        let end = start.zone.instant(later(start.at, length.days * DAY)) + length.seconds;
        length = Length::seconds(end - start.instant());
        start = on_the_clocks_of(&Zone::UTC, &start);
    }
    let timing = Timing { start, length, repeats: repeats.map(Box::new) };
    entries.push(Entry { details: model.details.clone(), timing, is_private: model.is_private });
}
