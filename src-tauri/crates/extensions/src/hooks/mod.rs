//! The user's own commands, run at points of a turn. They are listed in Claude Code's format.

mod file;
mod hook;
mod launch;
mod parse;
mod reply;

use std::sync::{Arc, Mutex};

use base::{Home, Locking, Result, Text};
use tokio::sync::OnceCell;

use self::parse::Parsed;
pub use self::{
    file::{HookFile, HookRow},
    hook::{Hook, HookEvent},
    parse::HookProblem,
    reply::HookReply,
};
use crate::{login::Variables, watcher::Watcher};

pub struct Hooks {
    home: Home,
    on_change: Arc<dyn Fn() + Send + Sync>,
    /// The text that was last read, and what it says.
    last: Mutex<(String, Parsed)>,
    /// Asked of the login shell when the first hook runs.
    variables: OnceCell<Variables>,
    watcher: Mutex<Option<Watcher>>,
}

impl Hooks {
    pub fn new(home: Home, on_change: impl Fn() + Send + Sync + 'static) -> Arc<Self> {
        let (last, variables, watcher) = Default::default();
        Arc::new(Self { home, on_change: Arc::new(on_change), last, variables, watcher })
    }

    /// Announces changes that other programs make to the file.
    pub fn watch(&self) {
        let on_change = self.on_change.clone();
        let started = Watcher::start(vec![self.path()], move || on_change());
        *self.watcher.locked() =
            started.inspect_err(|error| tracing::warn!(code = &*error.code, "not watched")).ok();
        // Whoever read the file before now may have missed a change.
        (self.on_change)();
    }

    /// The hooks to run now, each command once. `subject` is what the event's matchers are about.
    /// This fails while the file is broken, since it may hold a guard.
    pub fn matching(&self, event: HookEvent, subject: &str) -> Result<Vec<Hook>> {
        self.with_current(|parsed| {
            if let Some(failure) = parsed.failure() {
                return Err(failure);
            }
            let applies = |hook: &&Hook| {
                hook.event == event
                    && hook.name_for(subject).is_some()
                    && !launch::is_above_us(hook)
            };
            let mut hooks: Vec<Hook> = Vec::new();
            for hook in parsed.hooks.iter().filter(applies) {
                match hooks.iter_mut().find(|kept| kept.command_line() == hook.command_line()) {
                    Some(kept) => kept.blocks_on_failure |= hook.blocks_on_failure,
                    None => hooks.push(hook.clone()),
                }
            }
            Ok(hooks)
        })?
    }

    /// What is left out of the file. Each is told only once, until the file changes.
    pub fn take_warnings(&self) -> Vec<Text> {
        let take = |parsed: &mut Parsed| {
            let warnings = parsed.problems.extract_if(.., |problem| !problem.fatal);
            warnings.map(|problem| problem.described()).collect()
        };
        self.with_current(take).unwrap_or_default()
    }

    /// Reads the file each time, so that no edit is missed, and parses it only if it has changed.
    fn with_current<T>(&self, look: impl FnOnce(&mut Parsed) -> T) -> Result<T> {
        let (text, mut last) = (self.text()?, self.last.locked());
        if last.0 != text {
            last.1 = Parsed::of(&text);
            last.0 = text;
        }
        Ok(look(&mut last.1))
    }
}
