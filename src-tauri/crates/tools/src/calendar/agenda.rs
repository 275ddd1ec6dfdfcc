use std::collections::HashSet;

use agent::{Calling, Effect, Output, Reading, Scene, Want};
use base::{Result, text};
use jiff::{ToSpan, civil::Date};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use store::{Agenda, AgendaEntry, CalendarEvent, Stretch, TaskRole, TaskTime};
use when::{Facing, When, parse_range};

use crate::{
    dates::{describe_day, hours, with_weekday},
    declare::{BuiltIn, Kit},
    excerpt::excerpt,
};

/// Of events, and of tasks.
const MOST_LISTED: usize = 30;
/// For how many days free time is spelt out.
const FREE_DAYS: usize = 14;
/// Notes and links are long, so they are sent only for a search that finds so few titles.
const DETAILED: usize = 3;
const NOTES: usize = 1_000;
pub(super) const SEARCHED_DAYS: i32 = 365;

#[derive(Deserialize, JsonSchema)]
pub(super) struct GetAgenda {
    /// A day or a period in the user's words ("Thursday", "next week"). Default: today
    from: Option<String>,
    /// The last day, if another
    to: Option<String>,
    /// Words in an event's title or place. With no days, the coming year is searched
    search: Option<String>,
}

impl BuiltIn for GetAgenda {
    const NAME: &str = "get_agenda";
    const TITLE: [&str; 2] = ["Look at the calendar", "查看日程"];
    const DESCRIPTION: &str = "What is on some days: calendar events (read-only), tasks, and the free time between them. Take free time from here; do not work it out.";
    const EFFECT: Effect = Effect::Reads;
    const ESSENTIALS: &[(&str, &str)] = &[("from", "the day, in the user's words")];
    const TRIGGERS: &[&str] = &[
        "what is on my calendar tomorrow",
        "am I free on Thursday afternoon",
        "when is my next meeting",
        "find a free hour in my week",
        "明天的日程是什么",
        "周四下午有空吗",
        "我下一个会是几点",
        "这周哪天有时间",
    ];

    /// Whatever is said of a day may turn on what the calendar has on it.
    fn wanted(scene: &Scene, reading: &Reading, _: &Kit) -> Result<Want> {
        let days = when::periods_in(&reading.query, Facing::Future, &scene.dates());
        Ok(Want::AsWell.when(!days.is_empty() && !scene.store.calendars().list()?.is_empty()))
    }

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let (from, to) = self.days(call)?;
        let mut agenda = call.store.agenda().between(from, to)?;
        // This comes before the search, which would otherwise reveal the hidden words.
        if call.client.is_some() {
            hide_private_details(&mut agenda);
        }
        let mut entries: Vec<_> = agenda.entries.iter().filter(|entry| !entry.is_done()).collect();
        if let Some(words) = &self.search {
            entries.retain(|entry| mentions(entry, words));
        }
        let (mut events, mut tasks) = (Vec::new(), Vec::new());
        for entry in &entries {
            match entry {
                AgendaEntry::Event(event) => events.push(event),
                AgendaEntry::Task(time) => tasks.push(time),
            }
        }
        let mut titles: HashSet<_> = events.iter().map(|event| &event.title).collect();
        let is_detailed = self.search.is_some() && titles.len() <= DETAILED;
        let listed = events.iter().take(MOST_LISTED).map(|event| {
            // A repeat gives them once.
            let is_first = titles.remove(&event.title);
            event_entry(event, is_detailed && (is_first || events.len() <= DETAILED), call)
        });
        let mut data = json!({
            "events": listed.collect::<Result<Vec<_>>>()?,
            "tasks": tasks.iter().copied().take(MOST_LISTED).map(task_entry).collect::<Vec<_>>(),
        });
        if let Some(next) = events.get(MOST_LISTED) {
            data["more_events"] =
                json!({ "count": events.len() - MOST_LISTED, "from": next.start });
        }
        if let Some(next) = tasks.get(MOST_LISTED) {
            data["more_tasks"] = json!({ "count": tasks.len() - MOST_LISTED, "from": next.start });
        }
        if self.search.is_none() {
            data["free"] = free_by_day(&agenda, (from, to), call);
            data["working_hours"] = agenda.working_time(from).into_iter().map(hours).collect();
        }
        let stale = not_refreshed(call)?;
        if !stale.is_empty() {
            data["not_refreshed"] = json!(stale);
        }
        let [first, last] = [from, to].map(describe_day);
        let line = match &self.search {
            Some(words) => text!("Searched the calendar for “{words}”", "在日程中查找了“{words}”"),
            None if from == to => text!("Looked at {first}", "查看了{first}的日程", first),
            None => {
                text!("Looked at {first} to {last}", "查看了{first}至{last}的日程", first, last)
            }
        };
        Ok(Output::new(data, line))
    }
}

impl GetAgenda {
    fn days(&self, scene: &Scene) -> Result<(Date, Date)> {
        let (dates, from) = (scene.dates(), self.from.as_deref());
        let today = dates.now.date();
        let to = self.to.as_deref().or(from);
        let (first, last) = parse_range(from, to, Facing::Future, &dates)?;
        let searched = self.search.is_some().then(|| today.saturating_add(SEARCHED_DAYS.days()));
        Ok((first.unwrap_or(today), last.or(searched).unwrap_or(today)))
    }
}

/// The names of the calendars whose events may be out of date.
pub(super) fn not_refreshed(scene: &Scene) -> Result<Vec<String>> {
    let calendars = scene.store.calendars().list()?.into_iter();
    let stale = calendars.filter(|calendar| calendar.shown && calendar.error.is_some());
    Ok(stale.map(|calendar| calendar.name).collect())
}

/// Leaves a private event only its time and its calendar.
fn hide_private_details(agenda: &mut Agenda) {
    for entry in &mut agenda.entries {
        if let AgendaEntry::Event(event) = entry
            && event.is_private
        {
            event.title = "Private event".to_owned();
            (event.location, event.notes, event.link) = (None, None, None);
        }
    }
}

fn mentions(entry: &AgendaEntry, words: &str) -> bool {
    let place = match entry {
        AgendaEntry::Event(event) => event.location.as_deref().unwrap_or_default(),
        AgendaEntry::Task(_) => "",
    };
    let own = search::terms(&format!("{} {place}", entry.title()));
    // "Standup" is the "Stand-up" too.
    let joined = search::terms(&entry.title().replace('-', ""));
    search::terms(words).iter().all(|term| own.contains(term) || joined.contains(term))
}

fn event_entry(event: &CalendarEvent, is_detailed: bool, scene: &Scene) -> Result<Value> {
    let mut entry = json!({
        "title": event.title,
        "start": with_weekday(event.start),
        "end": event.end,
        "calendar": event.calendar_name,
    });
    if !event.busy && event.start.time().is_some() {
        entry["leaves_time_free"] = true.into();
    }
    let notes = event.notes.as_deref().filter(|_| is_detailed).map(|notes| excerpt(notes, NOTES));
    let link = event.link.clone().filter(|_| is_detailed);
    for (name, value) in [("place", event.location.clone()), ("notes", notes), ("link", link)] {
        if let Some(value) = value {
            entry[name] = value.into();
        }
    }
    scene.learn_secrets(&json!(event).to_string(), &entry.to_string())?;
    Ok(entry)
}

fn task_entry(TaskTime { role, start, end, task, .. }: &TaskTime) -> Value {
    let (id, title, start) = (task.id, &task.title, with_weekday(*start));
    match role {
        TaskRole::Block => json!({ "id": id, "title": title, "start": start, "end": end }),
        TaskRole::Deadline => json!({ "id": id, "title": title, "due": start }),
    }
}

/// Round the clock, from now on.
fn free_by_day(agenda: &Agenda, (from, to): (Date, Date), scene: &Scene) -> Value {
    let now = scene.dates().now;
    let days = from.max(now.date()).series(1.day()).take_while(|day| *day <= to).take(FREE_DAYS);
    let free = |day| {
        let whole = Stretch::of_days(day, day);
        let free = agenda.free_in(&[Stretch { start: whole.start.max(now), ..whole }]);
        (with_weekday(When::Day(day)), free.into_iter().map(hours).collect())
    };
    Value::Object(days.map(free).collect())
}
