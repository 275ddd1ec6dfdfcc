//! Carries the assistant's events to the windows and to the rest of the shell.

use std::time::Duration;

use assistant::{Assistant, Event, Topic, TurnEvent};
use tauri::{AppHandle, Emitter, async_runtime};
use tokio::{
    sync::broadcast::{Receiver, error::RecvError},
    time::timeout,
};

use crate::{
    logged, notifications,
    windows::{self, Request},
};

/// Midnight, waking from sleep and a panel that starts late all come without an event.
const LOOK_AGAIN: Duration = Duration::from_secs(30);

pub(crate) fn forward(app: &AppHandle, assistant: &Assistant) {
    let (app, assistant, mut events) = (app.clone(), assistant.clone(), assistant.subscribe());
    async_runtime::spawn(async move {
        while let Some(event) = next(&mut events).await {
            logged(app.emit("event", &event));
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
