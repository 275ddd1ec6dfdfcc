//! Drops what has expired, and keeps the database's files in order.

use std::{
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use base::Result;
use store::{Actor, Store, Tidying};

use crate::{commands::Noun, settings::Preferences};

/// How long quitting waits for its own last reads and writes to end.
const QUIT_PATIENCE: Duration = Duration::from_secs(2);

pub struct Upkeep {
    pub(crate) store: Arc<Store>,
    pub(crate) actor: Actor,
    /// The minute in which expired records were last dropped.
    pub(crate) tidied: AtomicI64,
}

impl Noun for Upkeep {}

impl Upkeep {
    /// Drops what has expired. A failure, as on a full disk, must not hold up anything else.
    pub fn tidy(&self, tidying: Tidying) {
        let days = self.store.settings().get().map(|chosen: Preferences| chosen.activity_days);
        if let Err(error) = days.and_then(|days| self.store.upkeep().tidy(days, tidying)) {
            tracing::warn!(code = &*error.code, "expired records could not be dropped");
        }
    }

    /// Tidies once a minute, and says whether it did so in full. The first time it is brief, since
    /// the window needs the machine then.
    pub(crate) fn tidy_if_due(&self) -> bool {
        let minute = self.store.now().timestamp().as_second() / 60;
        let tidied = self.tidied.swap(minute, Ordering::Relaxed);
        if tidied == minute {
            return false;
        }
        let is_first = tidied == 0;
        self.tidy(if is_first { Tidying::Brief } else { Tidying::Whole });
        !is_first
    }

    /// Leaves all the data in the database's one file, for whoever copies that. The command line
    /// does not wait for other processes, since they do the same when they end.
    pub fn empty_log(&self) {
        let is_app = self.actor == Actor::Window;
        self.store.upkeep().empty_log(if is_app { QUIT_PATIENCE } else { Duration::ZERO }).ok();
    }

    /// Places that hold text and that forgetting would not know of. There should be none.
    pub fn unregistered_places(&self) -> Result<Vec<String>> {
        self.store.upkeep().unregistered()
    }
}
