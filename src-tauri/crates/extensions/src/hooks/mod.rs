//! The user's own commands, run at points of a turn.

use std::sync::Arc;

use base::Home;

pub struct Hooks {}

impl Hooks {
    pub fn new(_home: Home, _on_change: impl Fn() + Send + Sync + 'static) -> Arc<Self> {
        Arc::new(Self {})
    }

    /// Announces changes that other programs make to the file.
    pub fn watch(self: &Arc<Self>) {}
}
