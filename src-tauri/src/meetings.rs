//! Today's events as lines of the tray's menu.

use assistant::{AgendaEntry, Assistant, CalendarEvent, When};
use base::{Result, text};

const SHOWN: usize = 5;

#[derive(PartialEq)]
pub(crate) struct Meeting {
    pub(crate) time: String,
    pub(crate) title: String,
    pub(crate) link: Option<String>,
}

/// Those that are not over, with the ones that take the whole day last.
pub(crate) fn still_to_come(assistant: &Assistant) -> Result<Vec<Meeting>> {
    let (dates, language) = (assistant.settings().dates()?, assistant.settings().language());
    let now = When::At(dates.now);
    let mut events = Vec::new();
    for entry in assistant.agenda().agenda(now, now)?.entries {
        if let AgendaEntry::Event(event) = entry
            && (event.end.time().is_none() || event.end > now)
        {
            events.push(event);
        }
    }
    events.sort_by_key(|event| event.start.time().is_none());
    let meeting = |CalendarEvent { title, start, link, .. }| {
        let time = match start.time() {
            None => text!("All day", "全天"),
            Some(_) if start <= now => text!("Now", "进行中"),
            Some(time) => dates.spell_time(time),
        };
        Meeting { time: time.get(language).to_owned(), title, link }
    };
    Ok(events.into_iter().take(SHOWN).map(meeting).collect())
}
