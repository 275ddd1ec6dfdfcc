//! The shortcut on macOS and Windows.

use tauri::AppHandle;
use tauri_plugin_global_shortcut::{Builder, GlobalShortcutExt, Shortcut, ShortcutState};

use crate::logged;

pub(super) struct Grabber(AppHandle);

impl Grabber {
    pub(super) fn start(app: &AppHandle) -> Option<Self> {
        let plugin = Builder::new().with_handler(|app, _, event| {
            if event.state == ShortcutState::Pressed {
                super::on_press(app);
            }
        });
        logged(app.plugin(plugin.build())).map(|()| Self(app.clone()))
    }

    pub(super) fn grab(&self, keys: Shortcut) -> bool {
        self.0.global_shortcut().register(keys).is_ok()
    }

    pub(super) fn release(&self) {
        logged(self.0.global_shortcut().unregister_all());
    }
}
