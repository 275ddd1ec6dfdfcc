//! A calendar's events (VEVENT in RFC 5545).
//!
//! A file is read into [`Entry`]s that stand alone. Moved, added and cancelled occurrences are
//! settled here, so what is left for later is to expand one entry's [`Timing`] over some days.

mod defined_zone;
mod details;
mod event;
mod links;
mod lookalikes;
mod parts;
mod reach;
mod rule;
mod series;
mod time;
mod timing;
mod zones;

use std::borrow::Cow;

use base::{Error, Result, Text, one_line, shorten, text};
use serde::{Deserialize, Serialize};

pub(crate) use self::lookalikes::defined_zones;
pub use self::{details::Details, reach::Reach, timing::Timing};
use self::{event::Event, parts::Outline, zones::Zones};
use crate::{ical::BLOCK, reading::Problem};

/// The largest calendar that [`read`] takes.
pub const MAX_BYTES: u64 = 100 << 20;
const MAX_ENTRIES: usize = 500_000;
/// How many events that were left out are named.
const MAX_PROBLEMS: usize = 100;

#[derive(Debug, Serialize, Deserialize)]
pub struct Contents {
    /// What the calendar calls itself.
    pub name: Option<String>,
    /// How many events it has. One that repeats counts once.
    pub events: u32,
    pub entries: Vec<Entry>,
    /// How many events could not be read.
    pub skipped: u32,
    /// The first of those, and of what else the user should know.
    pub problems: Vec<Problem>,
}

/// One occurrence, or a run of them that differ only in their dates.
#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    pub details: Details,
    pub timing: Timing,
    /// Its calendar marks it as private or confidential.
    pub is_private: bool,
}

/// An event that cannot be read is named and left out. The file is refused if that leaves none.
pub fn read(bytes: &[u8]) -> Result<Contents> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(too_large());
    }
    let text = base::decode(&mend_folds(bytes))?.replace("\r\n", "\n").replace('\r', "\n");
    let outline = Outline::of(&text)?;
    within_limit(outline.events)?;
    let mut zones = Zones::of(&outline);
    let (mut events, mut problems) = (Vec::new(), Vec::new());
    parts::each_event(&text, |line, part| match Event::read(line, &part, &mut zones) {
        // The agenda already has the task that it stands for.
        _ if part.get(BLOCK).is_some() => {}
        Ok(event) => events.push(event),
        Err(why) => problems.push(left_out(line, part.value("SUMMARY"), &why)),
    });
    if let Some(first) = problems.first().filter(|_| events.is_empty()) {
        return Err(nothing_readable(first));
    }
    let skipped = problems.len() as u32;
    problems.extend(zones.into_problems());
    problems.sort_by_key(|problem| problem.line);
    problems.truncate(MAX_PROBLEMS);

    let (mut entries, mut count) = (Vec::new(), 0);
    for series in series::gather(events) {
        let before = entries.len();
        series.add_to(&mut entries);
        count += u32::from(entries.len() > before);
        within_limit(entries.len())?;
    }
    Ok(Contents { name: outline.name(), events: count, entries, skipped, problems })
}

/// Some programs fold a line in the middle of a character.
fn mend_folds(bytes: &[u8]) -> Cow<'_, [u8]> {
    if str::from_utf8(bytes).is_ok() {
        return bytes.into();
    }
    let mut mended = Vec::with_capacity(bytes.len());
    for &byte in bytes {
        let continues_a_character = byte & 0xC0 == 0x80;
        let folds: [&[u8]; 4] = [b"\r\n ", b"\r\n\t", b"\n ", b"\n\t"];
        if continues_a_character && let Some(fold) = folds.iter().find(|it| mended.ends_with(it)) {
            mended.truncate(mended.len() - fold.len());
        }
        mended.push(byte);
    }
    mended.into()
}

fn left_out(line: u32, title: Option<&str>, why: &Text) -> Problem {
    let reason = match title.map(|title| one_line(&shorten(title, 60))) {
        Some(title) => text!("“{title}” was left out: {why}.", "“{title}”未能读取：{why}。", why),
        None => text!("An event was left out: {why}.", "有一项日程未能读取：{why}。", why),
    };
    Problem { line, reason }
}

fn nothing_readable(Problem { line, reason }: &Problem) -> Error {
    Error::new(
        "no_readable_events",
        text!(
            "None of the calendar's events could be read. Line {line}: {reason}",
            "日历中没有任何可以读取的日程。第 {line} 行：{reason}",
            reason
        ),
        text!(
            "Fix the events in the app that they came from, then try again.",
            "请在原来的应用中修改这些日程后重试。"
        ),
    )
}

fn within_limit(entries: usize) -> Result<()> {
    if entries > MAX_ENTRIES { Err(too_large()) } else { Ok(()) }
}

/// The refusal of a calendar that is past the limits.
pub fn too_large() -> Error {
    let size = MAX_BYTES >> 20;
    Error::new(
        "calendar_too_large",
        text!(
            "The calendar is larger than {size} MiB, or has more than {MAX_ENTRIES} events.",
            "日历超过了 {size} MiB，或含有超过 {MAX_ENTRIES} 项日程。"
        ),
        text!("Publish or export a shorter range of dates.", "请缩小发布或导出的日期范围。"),
    )
}
