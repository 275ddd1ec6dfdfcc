//! Makes the desktop follow the preferences, and tells Settings what could not be done.

use std::env;

use assistant::{Assistant, Desktop, Topic};
use tauri::AppHandle;
use tauri_plugin_autostart::ManagerExt;
use tauri_plugin_global_shortcut::{GlobalShortcutExt, ShortcutState};

use crate::{
    events, logged, tray,
    windows::{self, Request},
};

pub(crate) fn follow_preferences(app: &AppHandle, assistant: &Assistant) {
    let mut applied = Applied { app: app.clone(), shortcut: String::new(), start_at_login: false };
    let source = assistant.clone();
    events::follow(assistant, &[Topic::Settings], move || {
        let Some(settings) = logged(source.settings()) else { return };
        applied.set_start_at_login(settings.preferences.start_at_login);
        let shortcut = applied.set_shortcut(&settings.preferences.shortcut);
        logged(source.set_desktop(Desktop { shortcut, tray: tray::is_shown() }));
    });
}

/// What is in force. A step that failed is not recorded, so the next refresh tries it again.
struct Applied {
    app: AppHandle,
    shortcut: String,
    start_at_login: bool,
}

impl Applied {
    fn set_start_at_login(&mut self, wanted: bool) {
        if wanted != self.start_at_login {
            let entry = self.app.autolaunch();
            if logged(if wanted { entry.enable() } else { entry.disable() }).is_some() {
                self.start_at_login = wanted;
            }
        }
    }

    /// Says whether the shortcut works.
    fn set_shortcut(&mut self, wanted: &str) -> bool {
        if is_wayland() {
            return false;
        }
        if wanted == self.shortcut {
            return true;
        }
        let shortcuts = self.app.global_shortcut();
        logged(shortcuts.unregister_all());
        self.shortcut.clear();
        if wanted.is_empty() {
            return true;
        }
        let registration = shortcuts.on_shortcut(wanted, |app, _, event| {
            if event.state == ShortcutState::Pressed {
                windows::request(app, Request::ShowQuickAdd);
            }
        });
        if registration.is_ok() {
            wanted.clone_into(&mut self.shortcut);
        }
        registration.is_ok()
    }
}

/// There, registering seems to succeed, but the keys arrive only while an X11 window has focus.
fn is_wayland() -> bool {
    env::var_os("WAYLAND_DISPLAY").is_some_and(|display| !display.is_empty())
        || env::var_os("XDG_SESSION_TYPE").is_some_and(|session| session == "wayland")
}
