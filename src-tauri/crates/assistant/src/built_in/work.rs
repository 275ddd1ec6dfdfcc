//! The one model that this process is getting ready: how far it has got, and how it is stopped.

use std::sync::Arc;

use agent::Event;
use base::{Locking, Result};
use store::Topic;
use tokio::sync::watch;

use super::{BuiltIn, failure, status::Progress};

/// A stage's progress is announced this many times.
const PROGRESS_STEPS: u64 = 1_000;

pub(super) struct Work {
    name: String,
    progress: Progress,
    /// Tells the work to stop. It is closed once the work has ended.
    switch: watch::Sender<bool>,
}

/// The work is under way for as long as this lasts.
pub(super) struct Claim {
    pub(super) owner: Arc<BuiltIn>,
    pub(super) name: String,
    stop: watch::Receiver<bool>,
}

impl BuiltIn {
    pub(super) fn claim(self: &Arc<Self>, name: &str, progress: Progress) -> Result<Claim> {
        let mut work = self.work.locked();
        if let Some(other) = &*work {
            return Err(failure::busy(&other.name));
        }
        let (switch, stop) = watch::channel(false);
        *work = Some(Work { name: name.to_owned(), progress, switch });
        self.failures.locked().remove(name);
        self.events.changed(Topic::Settings);
        Ok(Claim { owner: self.clone(), name: name.to_owned(), stop })
    }

    pub(super) fn progress_of(&self, name: &str) -> Option<Progress> {
        self.work.locked().as_ref().filter(|work| work.name == name).map(|work| work.progress)
    }

    /// Returns once the work has ended.
    pub(crate) async fn stop(&self) {
        let switch = self.work.locked().as_ref().map(|work| work.switch.clone());
        if let Some(switch) = switch {
            switch.send_replace(true);
            switch.closed().await;
        }
    }
}

impl Claim {
    pub(super) fn report(&self, now: Progress) {
        let mut work = self.owner.work.locked();
        let Some(work) = &mut *work else { return };
        let before = std::mem::replace(&mut work.progress, now);
        let step = |at: Progress| (at.completed * PROGRESS_STEPS).checked_div(at.total);
        if before.state != now.state {
            self.owner.events.changed(Topic::Settings);
        } else if step(before) != step(now) {
            let Progress { completed, total, .. } = now;
            self.owner.events.emit(Event::Download { model: self.name.clone(), completed, total });
        }
    }

    /// Nothing if the work was stopped. A failure is also kept, for the window to show.
    pub(super) async fn run(&self, work: impl Future<Output = Result<()>>) -> Option<Result<()>> {
        let mut stop = self.stop.clone();
        let result = tokio::select! {
            biased;
            _ = stop.wait_for(|stop| *stop) => return None,
            result = work => result,
        };
        if let Err(error) = &result {
            self.owner.failures.locked().insert(self.name.clone(), error.clone());
        }
        Some(result)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        *self.owner.work.locked() = None;
        self.owner.events.changed(Topic::Settings);
    }
}
