//! Answers about the calendar for a small model, worded from the agenda itself.

use agent::{Order, Scene};
use base::{Result, Text, escape_markdown, text};
use jiff::{
    ToSpan,
    civil::{Date, Time},
};
use serde_json::json;
use store::{Agenda, AgendaEntry, CalendarEvent, Stretch, TaskRole};
use when::{Context, When};

use super::{
    agenda::{GetAgenda, SEARCHED_DAYS, not_refreshed},
    wording::list,
};
use crate::{
    dates::{describe_day, describe_hours},
    declare::BuiltIn,
};

const MOST_LISTED: usize = 20;
const MOST_DAYS: usize = 7;
/// A shorter gap is of no use to anyone.
const USEFUL_MINUTES: i64 = 15;
/// Whoever asks about a stretch that is no longer wants all of it.
const APPOINTMENT_MINUTES: u32 = 180;

/// The days that a question is about, and the same part of each.
#[derive(Clone, Copy)]
pub(crate) struct Period {
    pub(crate) from: Date,
    pub(crate) to: Date,
    /// When that part begins, and how many minutes it lasts.
    pub(crate) part: Option<(Time, u32)>,
}

impl Period {
    pub(crate) fn ahead(today: Date) -> Self {
        Self { from: today, to: today.saturating_add(SEARCHED_DAYS.days()), part: None }
    }

    fn part_of(self, day: Date) -> Option<Stretch> {
        self.part.map(|(start, minutes)| Stretch::lasting(day.to_datetime(start), minutes))
    }

    fn only_day(self) -> Option<Date> {
        (self.from == self.to).then_some(self.from)
    }

    fn holds(self, entry: &AgendaEntry) -> bool {
        let (When::At(start), When::At(end)) = (entry.start(), entry.end()) else { return true };
        let has_it = |part: Stretch| start < part.end && (part.start < end || part.start == start);
        let days = [start.date(), end.date()].map(|day| day.clamp(self.from, self.to));
        days.into_iter().any(|day| self.part_of(day).is_none_or(has_it))
    }
}

/// The period's events, less those that are over if it is still to come.
pub(crate) fn events(scene: &Scene, period: Period) -> Result<Vec<CalendarEvent>> {
    let now = scene.dates().now;
    let mut events = scene.store.calendars().events(period.from, period.to)?;
    let looks_ahead = period.from == now.date() && period.to > period.from;
    events.retain(|event| {
        let is_over = matches!(event.end, When::At(end) if end <= now);
        period.holds(&AgendaEntry::Event(event.clone())) && !(looks_ahead && is_over)
    });
    Ok(events)
}

/// Lists some of a period's events. With `blocks`, it adds the times set aside for tasks that are
/// due on other days, which a list of the period's tasks leaves out.
pub(crate) async fn whats_on(
    order: &Order,
    period: Period,
    events: Vec<CalendarEvent>,
    blocks: bool,
) -> Result<Option<Text>> {
    let scene = &order.scene;
    let mut entries: Vec<_> = events.into_iter().map(AgendaEntry::Event).collect();
    if blocks {
        let agenda = scene.store.agenda().between(period.from, period.to)?;
        let is_set_aside = |entry: &AgendaEntry| {
            matches!(entry, AgendaEntry::Task(time)
                if time.role == TaskRole::Block && time.task.work_at.is_some())
        };
        let open = agenda.entries.into_iter().filter(|entry| !entry.is_done());
        entries.extend(open.filter(|entry| is_set_aside(entry) && period.holds(entry)));
        entries.sort_by_key(AgendaEntry::start);
    }
    let (Some(first), Some(last)) = (entries.first(), entries.last()) else {
        return caveat(scene);
    };
    let days = [first, last].map(|entry| entry.start().date().clamp(period.from, period.to));
    look(order, days[0], days[1]).await?;
    let total = entries.len();
    entries.truncate(MOST_LISTED);
    let heading = match period.only_day().map(describe_day) {
        _ if total > MOST_LISTED => text!(
            "Your calendar has {total} entries. These are the first {MOST_LISTED}:",
            "日程里有 {total} 项，以下是前 {MOST_LISTED} 项："
        ),
        Some(day) => text!("On your calendar for {day}:", "{day}的日程：", day),
        None => text!("On your calendar:", "日程里有："),
    };
    let parts =
        [Some(heading), Some(list(&entries, period.only_day(), &scene.dates())), caveat(scene)?];
    Ok(Some(Text::join(parts.into_iter().flatten(), "\n\n", "\n\n")))
}

/// Says when the user is free, in the part of the day that they named or else in their working hours.
pub(crate) async fn free_time(order: &Order, period: Period) -> Result<Text> {
    let dates = order.scene.dates();
    let now = dates.now;
    let from = period.from.max(now.date()).min(period.to);
    let days: Vec<_> =
        from.series(1.day()).take_while(|day| *day <= period.to).take(MOST_DAYS).collect();
    let period = Period { from, to: days.last().copied().unwrap_or(from), ..period };
    let agenda = look(order, period.from, period.to).await?;
    let verdicts = days.iter().map(|day| free_on(&agenda, period, *day, &dates));
    let mut parts = vec![match period.only_day() {
        Some(_) => Text::join(verdicts, "", ""),
        None => Text::join(verdicts.map(|line| line.map(|line| format!("- {line}"))), "\n", "\n"),
    }];
    let is_worth_naming = |entry: &AgendaEntry| match entry {
        AgendaEntry::Event(_) => true,
        AgendaEntry::Task(_) => entry.busy().is_some() && !entry.is_done(),
    };
    let mut entries = agenda.entries;
    entries.retain(|entry| is_worth_naming(entry) && period.holds(entry));
    if period.only_day().is_some() && !entries.is_empty() {
        entries.truncate(MOST_LISTED);
        parts.push(list(&entries, period.only_day(), &dates));
    }
    parts.extend(caveat(&order.scene)?);
    Ok(Text::join(parts, "\n\n", "\n\n"))
}

fn free_on(agenda: &Agenda, period: Period, day: Date, dates: &Context) -> Text {
    let now = dates.now;
    let mut wanted =
        period.part_of(day).map_or_else(|| agenda.working_time(day), |part| vec![part]);
    // Asked in the evening, "today" is what is left of it.
    if period.part.is_none() && wanted.iter().all(|hours| hours.end <= now) {
        wanted = vec![Stretch::of_days(day, day)];
    }
    wanted.iter_mut().for_each(|stretch| stretch.start = stretch.start.max(now));
    wanted.retain(|stretch| stretch.start < stretch.end);
    let spelt = |stretches: &[Stretch]| {
        Text::join(stretches.iter().map(|stretch| describe_hours(*stretch, dates)), ", ", "、")
    };
    let mut free = agenda.free_in(&wanted);
    let is_all_free = free == wanted;
    free.retain(|stretch| stretch.minutes() >= USEFUL_MINUTES);
    let (day, asked, gaps) = (describe_day(day), spelt(&wanted), spelt(&free));
    if wanted.is_empty() {
        text!("That time on {day} has passed.", "{day}的这段时间已经过去了。", day)
    } else if is_all_free {
        text!("On {day} you are free for all of {asked}.", "{day} {asked} 都有空。", day, asked)
    } else if free.is_empty() {
        text!(
            "On {day} you have no free time during {asked}.",
            "{day} {asked} 没有空。",
            day,
            asked
        )
    } else if period.part.is_some_and(|(_, minutes)| minutes <= APPOINTMENT_MINUTES) {
        text!(
            "On {day} only part of {asked} is free: {gaps}.",
            "{day} {asked} 只有 {gaps} 有空。",
            day,
            asked,
            gaps
        )
    } else {
        text!("On {day} you are free {gaps}.", "{day}有空的时间是 {gaps}。", day, gaps)
    }
}

/// The call makes it one of the turn's steps, and lets the user's permissions and hooks refuse it.
async fn look(order: &Order, from: Date, to: Date) -> Result<Agenda> {
    order.call(GetAgenda::NAME, json!({ "from": from, "to": to })).await?;
    order.scene.store.agenda().between(from, to)
}

/// Why the agenda may be missing something.
pub(super) fn caveat(scene: &Scene) -> Result<Option<Text>> {
    let names: Vec<_> = not_refreshed(scene)?.iter().map(|name| escape_markdown(name)).collect();
    let listed = Text::join(names.iter().map(|name| text!("“{name}”", "“{name}”")), ", ", "、");
    Ok((!names.is_empty()).then(|| {
        text!(
            "{listed} could not be refreshed, so this may be out of date. See [Calendars](screen:settings/calendars).",
            "{listed}未能刷新，以上内容可能不是最新的。详见[日历](screen:settings/calendars)。",
            listed
        )
    }))
}

/// For a request to change an event.
pub(crate) fn read_only(event: &CalendarEvent) -> Text {
    let (title, calendar) = (escape_markdown(&event.title), escape_markdown(&event.calendar_name));
    text!(
        "“{title}” is an event in your calendar “{calendar}”. I can only read that calendar, so nothing was changed. Please change the event in the app that it comes from.",
        "“{title}”是日历“{calendar}”里的日程，我只能查看，所以没有做任何更改。请到它所在的应用里修改。"
    )
}
