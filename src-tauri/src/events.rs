//! Carries the assistant's events to the windows and to the rest of the shell.

use std::time::Duration;

use assistant::{Assistant, Event, Topic, TurnEvent, TurnId};
use tauri::{AppHandle, Emitter, async_runtime};
use tokio::{
    sync::broadcast::{Receiver, error::RecvError},
    time::{Instant, sleep_until, timeout},
};

use crate::{
    logged, notifications,
    windows::{self, Request},
};

/// Midnight, waking from sleep and a panel that starts late all come without an event.
const LOOK_AGAIN: Duration = Duration::from_secs(30);
const MOMENT: Duration = Duration::from_millis(40);

pub(crate) fn forward(app: &AppHandle, assistant: &Assistant) {
    let (app, assistant, mut events) = (app.clone(), assistant.clone(), assistant.subscribe());
    async_runtime::spawn(async move {
        let mut pace = Pace::default();
        while let Some(event) = next(&mut events).await {
            pace.emit(&app, &event);
            if must_be_seen(&event) {
                windows::request(&app, Request::Keep(event.clone()));
            }
            match event {
                Event::Reminder { task, title, body, .. } => {
                    notifications::remind(&assistant, task, title, body);
                }
                Event::Turn { event: TurnEvent::Question { question }, .. }
                    if !windows::is_watched(&app) =>
                {
                    notifications::announce(&assistant, *question);
                }
                Event::Routine { name, body, destination, .. } if !windows::is_watched(&app) => {
                    notifications::report(&assistant, name, body, destination);
                }
                Event::Reveal { .. } | Event::Show { .. } => {
                    windows::request(&app, Request::ShowMain);
                }
                _ => {}
            }
        }
    });
}

/// A page fetches a turn whole, so one event can stand for all the tokens of a moment.
#[derive(Default)]
struct Pace {
    /// The turns that have such an event on its way, and when it leaves.
    waiting: Vec<(TurnId, Instant)>,
}

impl Pace {
    fn emit(&mut self, app: &AppHandle, event: &Event) {
        let Event::Turn {
            turn, event: TurnEvent::Text { .. } | TurnEvent::Reasoning { .. }, ..
        } = event
        else {
            logged(app.emit("event", event));
            return;
        };
        let now = Instant::now();
        self.waiting.retain(|(_, leaves)| *leaves > now);
        if self.waiting.iter().all(|(other, _)| other != turn) {
            self.waiting.push((*turn, now + MOMENT));
            let (app, event) = (app.clone(), event.clone());
            async_runtime::spawn(async move {
                sleep_until(now + MOMENT).await;
                logged(app.emit("event", event));
            });
        }
    }
}

/// What a page that is loaded later could not learn by asking.
fn must_be_seen(event: &Event) -> bool {
    match event {
        Event::Changed { .. } | Event::Download { .. } => false,
        Event::Turn { event, .. } => {
            matches!(event, TurnEvent::Question { .. } | TurnEvent::Answered | TurnEvent::Ended)
        }
        _ => true,
    }
}

/// Runs `refresh` now, whenever one of `topics` changes, and every so often. It may block.
pub(crate) fn follow(
    assistant: &Assistant,
    topics: &'static [Topic],
    mut refresh: impl FnMut() + Send + 'static,
) {
    let mut events = assistant.subscribe();
    async_runtime::spawn(async move {
        loop {
            // One refresh answers all the changes that are already waiting.
            events = events.resubscribe();
            tokio::task::block_in_place(&mut refresh);
            if timeout(LOOK_AGAIN, change(&mut events, topics)).await == Ok(None) {
                break;
            }
        }
    });
}

async fn change(events: &mut Receiver<Event>, topics: &[Topic]) -> Option<()> {
    loop {
        if let Event::Changed { topic } = next(events).await?
            && (topic == Topic::All || topics.contains(&topic))
        {
            return Some(());
        }
    }
}

/// A listener that fell behind cannot know what it missed, so it hears that everything changed.
async fn next(events: &mut Receiver<Event>) -> Option<Event> {
    match events.recv().await {
        Ok(event) => Some(event),
        Err(RecvError::Lagged(_)) => Some(Event::Changed { topic: Topic::All }),
        Err(RecvError::Closed) => None,
    }
}
