//! Events and tasks, day by day.

use assistant::{AgendaEntry, Assistant, TaskRole, When};
use base::{Result, Text, one_line, text};
use serde_json::{Value, json};

use crate::{holidays::no_table, output::Output};

pub(crate) fn show(
    assistant: &Assistant,
    output: &mut Output,
    from: Option<&str>,
    to: Option<&str>,
) -> Result<()> {
    let (from, to) = assistant.agenda().read_days(from, to)?;
    let agenda = assistant.agenda().agenda(from, to)?;
    let mut entries = agenda.entries;
    entries.retain(|entry| !entry.is_done());
    if entries.is_empty() {
        output.say(&match from == to {
            true => text!("Nothing is scheduled on {from}.", "{from} 没有日程。"),
            false => {
                text!("Nothing is scheduled from {from} to {to}.", "{from} 至 {to} 没有日程。")
            }
        });
    }
    let mut day = None;
    for entry in &entries {
        let own = entry.start().date().max(from.date());
        if day.replace(own) != Some(own) {
            output.say(&assistant::describe_day(own).map(one_line));
        }
        output.record(&record(entry), || line(entry));
    }
    let follows_holidays = |entry: &AgendaEntry| {
        matches!(entry, AgendaEntry::Task(time)
            if time.task.recurrence().is_some_and(|repeat| repeat.follows_holidays()))
    };
    if entries.iter().any(follows_holidays) {
        agenda.marks.unknown_years.into_iter().for_each(|year| output.warn(&no_table(year)));
    }
    for calendar in assistant.store().calendars().list()? {
        if let Some(failure) = calendar.error.filter(|_| calendar.shown) {
            let (name, cause) = (calendar.name, failure.message);
            output.warn(&text!(
                "“{name}” may be out of date. {cause}",
                "“{name}”可能不是最新的。{cause}",
                cause
            ));
        }
    }
    Ok(())
}

fn record(entry: &AgendaEntry) -> Value {
    let (title, start, end) = (entry.title(), entry.start(), entry.end());
    match entry {
        AgendaEntry::Event(event) => json!({
            "kind": "event", "title": title, "start": start, "end": end,
            "calendar": event.calendar_name, "busy": event.busy,
            "location": event.location, "link": event.link, "notes": event.notes,
        }),
        AgendaEntry::Task(time) => json!({
            "kind": "task", "title": title, "start": start, "end": end,
            "id": time.task.id, "role": time.role,
        }),
    }
}

fn line(entry: &AgendaEntry) -> Text {
    let (title, start, end) = (entry.title(), entry.start(), entry.end());
    let clock = |when: When| when.time().map(|time| time.strftime("%H:%M").to_string());
    let is_one_day = start.date() == end.date();
    let hours = match (clock(start), clock(end)) {
        (Some(first), Some(last)) if start != end && is_one_day => format!("{first}–{last}"),
        (first, _) => first.unwrap_or_default(),
    };
    let (first, last) = (start.spelt(), end.spelt());
    let details = [
        (!is_one_day).then(|| text!("{first} to {last}", "{first} 至 {last}")),
        Some(match entry {
            AgendaEntry::Event(event) => Text::verbatim(&event.calendar_name),
            AgendaEntry::Task(time) => {
                let id = time.task.id;
                match time.role {
                    TaskRole::Block => text!("task {id}", "任务 {id}"),
                    TaskRole::Deadline => text!("task {id} is due", "任务 {id} 到期"),
                }
            }
        }),
    ];
    let details = Text::join(details.into_iter().flatten(), ", ", "，");
    text!("  {hours:<11}  {title} ({details})", "  {hours:<11}  {title}（{details}）", details)
}
