//! The channel on which every listener hears what happens.

use agent::Event;
use store::Topic;
use tokio::sync::broadcast;

const BACKLOG: usize = 4_096;

#[derive(Clone)]
pub struct Events(pub(crate) broadcast::Sender<Event>);

impl Events {
    pub(crate) fn new() -> Self {
        Self(broadcast::Sender::new(BACKLOG))
    }

    pub fn emit(&self, event: Event) {
        self.0.send(event).ok();
    }

    pub(crate) fn subscribe(&self) -> broadcast::Receiver<Event> {
        self.0.subscribe()
    }

    pub fn changed(&self, topic: Topic) {
        self.emit(Event::Changed { topic });
    }

    /// A callback that announces a change of `topic`.
    pub(crate) fn announcer(&self, topic: Topic) -> impl Fn() + Send + Sync + use<> {
        let events = self.clone();
        move || events.changed(topic)
    }
}

/// Waits for one of `topics` to change, or for the listener to fall behind.
pub(crate) async fn next_change(events: &mut broadcast::Receiver<Event>, topics: &[Topic]) {
    while let Ok(event) = events.recv().await {
        if matches!(event, Event::Changed { topic } if topics.contains(&topic)) {
            return;
        }
    }
}
