//! A calendar's events, read and expanded. The expected times are model-labelled.

mod reading;
mod repeats;
mod zones;

use factotum_exchange::events::{self, Contents, Timing};
use jiff::tz::TimeZone;

/// `head` and each event are given as their lines, with `|` between them.
fn calendar(head: &str, events: &[&str]) -> String {
    let events: String = events.iter().map(|it| format!("BEGIN:VEVENT|{it}|END:VEVENT|")).collect();
    format!("BEGIN:VCALENDAR|{head}|{events}END:VCALENDAR|").replace('|', "\r\n")
}

fn read(head: &str, events: &[&str]) -> Contents {
    events::read(calendar(head, events).as_bytes()).expect("a readable calendar")
}

/// Each occurrence on those days as its start, end and title, after a round trip through storage.
fn shown(contents: &Contents, zone: &str, from: &str, to: &str) -> Vec<String> {
    let zone = TimeZone::get(zone).expect("a zone");
    let [from, to] = [from, to].map(|day| day.parse().expect("a day"));
    let mut shown = Vec::new();
    for entry in &contents.entries {
        let stored = serde_json::to_string(&entry.timing).expect("JSON");
        let timing: Timing = serde_json::from_str(&stored).expect("its own JSON");
        for (start, end) in timing.occurrences(from, to, &zone) {
            shown.push(format!("{start} {end} {}", entry.details.title).trim_end().to_owned());
        }
    }
    shown.sort();
    shown
}

/// The starts in 2027, in UTC and without the year, of a calendar that must give no problem.
fn starts(head: &str, events: &[&str]) -> Vec<String> {
    let contents = read(head, events);
    assert!(contents.problems.is_empty(), "{:?}", contents.problems);
    let shown = shown(&contents, "UTC", "2027-01-01", "2027-12-31");
    shown.iter().filter_map(|it| Some(it.split_once(' ')?.0.replace("2027-", ""))).collect()
}
