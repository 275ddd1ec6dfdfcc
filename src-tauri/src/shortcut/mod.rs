//! The global shortcut, which opens quick add.

#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(not(target_os = "linux"), path = "plugin.rs")]
mod system;

use tauri::AppHandle;

use crate::windows::{self, Request};

pub(crate) struct Shortcut {
    /// Absent on a desktop that gives out no shortcuts.
    grabber: Option<system::Grabber>,
    held: String,
}

impl Shortcut {
    pub(crate) fn new(app: &AppHandle) -> Self {
        Self { grabber: system::Grabber::start(app), held: String::new() }
    }

    /// Says whether it works. Keys that were refused are asked for again the next time.
    pub(crate) fn set(&mut self, wanted: &str) -> bool {
        let Some(grabber) = &self.grabber else { return false };
        if wanted != self.held {
            grabber.release();
            let is_taken = wanted.parse().is_ok_and(|keys| grabber.grab(keys));
            self.held = if is_taken { wanted.to_owned() } else { String::new() };
        }
        wanted == self.held
    }
}

fn on_press(app: &AppHandle) {
    windows::request(app, Request::ShowQuickAdd);
}
