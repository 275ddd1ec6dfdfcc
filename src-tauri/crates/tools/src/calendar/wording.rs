//! Events and stretches of time, as a reply names them.

use base::{Text, escape_markdown, shorten, text};
use jiff::civil::Date;
use store::{AgendaEntry, CalendarEvent, Stretch};
use when::{Context, When};

use crate::{
    dates::{describe_day, describe_hours},
    links::task_link,
};

const TITLE: usize = 120;

/// A Markdown list. Days are named unless all is on the one that was asked about.
pub(super) fn list(entries: &[AgendaEntry], asked: Option<Date>, dates: &Context) -> Text {
    let line = |entry: &AgendaEntry| {
        let when = span(entry.start(), entry.end(), asked, dates);
        let what = match entry {
            AgendaEntry::Event(event) => described(event),
            AgendaEntry::Task(time) => Text::verbatim(task_link(time.task.id, &time.task.title)),
        };
        text!("- {when} · {what}", "- {when} · {what}", when, what)
    };
    Text::join(entries.iter().map(line), "\n", "\n")
}

fn span(start: When, end: When, asked: Option<Date>, dates: &Context) -> Text {
    let (first, last) = (start.words(), end.words());
    let is_that_day = asked == Some(start.date());
    match (start, end) {
        (When::At(start), When::At(end))
            if end <= Stretch::of_days(start.date(), start.date()).end =>
        {
            let hours = describe_hours(Stretch { start, end }, dates);
            if is_that_day {
                return hours;
            }
            let day = describe_day(start.date());
            text!("{day}, {hours}", "{day} {hours}", day, hours)
        }
        _ if start != end => text!("{first} to {last}", "{first}至{last}", first, last),
        _ if is_that_day => text!("All day", "全天"),
        _ => first,
    }
}

fn described(event: &CalendarEvent) -> Text {
    let plain =
        |text: &str| Text::verbatim(escape_markdown(&shorten(&base::one_line(text), TITLE)));
    let place = event.location.as_deref().filter(|place| Some(*place) != event.link.as_deref());
    let join = event.link.as_deref().map(|link| {
        let link = link.replace('(', "%28").replace(')', "%29");
        text!("[Join]({link})", "[加入会议]({link})")
    });
    let parts = [Some(plain(&event.title)), place.map(plain), join];
    Text::join(parts.into_iter().flatten(), " · ", " · ")
}
