//! A desktop on which the app and the blank window take turns.

use std::{
    cell::RefCell,
    fs,
    path::{Path, PathBuf},
    thread::sleep,
    time::{Duration, Instant},
};

use factotum_tests::{
    desktop::{Desktop, MAIN_WINDOW, Tray},
    provider::ScriptedProvider,
};
use tokio::runtime::Runtime;
use x11rb::protocol::xproto::Rectangle;

use super::{seat::Seat, usage};
use crate::speed::{Bench, timing::milliseconds};

const IDLE_AFTER: Duration = Duration::from_secs(8);

// Both windows open in the middle of a screen of 1400 by 900.
/// Among the first rows' titles, and above anything that an empty or loading list shows.
const LIST: Rectangle = Rectangle { x: 390, y: 250, width: 160, height: 60 };
pub(super) const CHAT: Rectangle = Rectangle { x: 930, y: 130, width: 360, height: 715 };

pub(super) struct Rig {
    pub(super) app: PathBuf,
    pub(super) blank: PathBuf,
    pub(super) seat: Seat,
    pub(super) model: ScriptedProvider,
    tray: Tray,
    desktop: RefCell<Desktop>,
    runtime: Runtime,
}

pub(super) struct Launch {
    pub(super) process: u32,
    pub(super) milliseconds: f64,
}

impl Rig {
    pub(super) fn start(bench: &Bench) -> Self {
        let runtime = Runtime::new().expect("a runtime");
        let model = runtime.block_on(ScriptedProvider::start());
        let mut desktop = runtime.block_on(Desktop::start());
        let tray = runtime.block_on(desktop.start_tray());
        desktop.set("FACTOTUM_BASE_URL", model.url());
        desktop.set("FACTOTUM_MODEL", "scripted");
        desktop.set("FACTOTUM_MODELS", &bench.models);
        // With no GPU the app draws without OpenGL, so the blank window must too.
        desktop.set("WEBKIT_DISABLE_COMPOSITING_MODE", "1");
        stop_the_caret_blinking(&desktop.home());
        Self {
            app: bench.programs.join("factotum-desktop"),
            blank: bench.programs.join("examples/blank"),
            seat: Seat::at(&desktop.display()),
            model,
            tray,
            desktop: RefCell::new(desktop),
            runtime,
        }
    }

    /// Ends the program that is running, and starts another on the data in `home`.
    pub(super) fn launch(&self, program: &Path, home: &Path) -> Launch {
        let mut desktop = self.desktop.borrow_mut();
        desktop.end_program();
        self.runtime.block_on(desktop.see_no_window(MAIN_WINDOW));
        desktop.set("FACTOTUM_HOME", home);
        let start = Instant::now();
        let process = desktop.launch_program(program, &[]);
        Launch { process, milliseconds: milliseconds(self.seat.settled(LIST).0 - start) }
    }

    /// Launches a program, and gives its memory once it has settled.
    pub(super) fn idle_megabytes(&self, program: &Path, home: &Path) -> f64 {
        let launch = self.launch(program, home);
        sleep(IDLE_AFTER);
        usage::megabytes(launch.process)
    }

    pub(super) fn close_window(&self) {
        self.runtime.block_on(self.desktop.borrow().close_window(MAIN_WINDOW));
    }

    pub(super) fn open_from_the_tray(&self) {
        self.runtime.block_on(self.tray.click("Open Factotum"));
        self.seat.settled(LIST);
        self.seat.settled(CHAT);
    }
}

fn stop_the_caret_blinking(home: &Path) {
    let folder = home.join(".config/gtk-3.0");
    fs::create_dir_all(&folder).expect("a folder in the desktop's home");
    fs::write(folder.join("settings.ini"), "[Settings]\ngtk-cursor-blink=false\n")
        .expect("GTK's settings");
}
