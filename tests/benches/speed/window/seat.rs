//! A person at the display: presses keys, and notes when the pixels change.

use std::{
    io::Write,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use x11rb::{
    connection::Connection,
    protocol::xproto::{ConnectionExt, ImageFormat, Rectangle, Window},
    rust_connection::RustConnection,
};

const GLANCE: Duration = Duration::from_millis(2);
/// A picture that has not changed for this long is finished.
const STILL: Duration = Duration::from_millis(700);
const REPEAT: Duration = Duration::from_millis(20);
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Picture {
    area: Rectangle,
    pixels: Vec<[u8; 4]>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.pixels == other.pixels
    }
}

impl Picture {
    fn is_plain(&self) -> bool {
        self.pixels.iter().all(|pixel| *pixel == self.pixels[0])
    }

    /// The smallest area that holds all that differs in a later picture.
    pub(super) fn difference(&self, later: &Self) -> Rectangle {
        let width = usize::from(self.area.width);
        let changed =
            (0..self.pixels.len()).filter(|&index| self.pixels[index] != later.pixels[index]);
        let (xs, ys): (Vec<_>, Vec<_>) =
            changed.map(|index| ((index % width) as i16, (index / width) as i16)).unzip();
        let span = |all: Vec<i16>| {
            let (first, last) = all.iter().min().zip(all.iter().max()).expect("a change on screen");
            (*first, (last - first + 1).unsigned_abs())
        };
        let ((x, width), (y, height)) = (span(xs), span(ys));
        Rectangle { x: self.area.x + x, y: self.area.y + y, width, height }
    }
}

pub(super) struct Seat {
    server: RustConnection,
    root: Window,
    /// One xdotool for all keys, because starting it takes longer than a key does.
    keyboard: Child,
}

impl Seat {
    pub(super) fn at(display: &str) -> Self {
        let (server, screen) = RustConnection::connect(Some(display)).expect("the display");
        let mut keyboard = Command::new("xdotool");
        keyboard.arg("-").env("DISPLAY", display).stdin(Stdio::piped());
        let root = server.setup().roots[screen].root;
        Self { server, root, keyboard: keyboard.spawn().expect("xdotool is installed") }
    }

    /// Keys by their X11 names. Returns the moment before the first.
    pub(super) fn press(&mut self, keys: &str) -> Instant {
        let (line, start) = (format!("key --delay 0 {keys}\n"), Instant::now());
        let input = self.keyboard.stdin.as_mut().expect("xdotool's input");
        input.write_all(line.as_bytes()).expect("xdotool is running");
        start
    }

    pub(super) fn look(&self, area: Rectangle) -> Picture {
        let Rectangle { x, y, width, height } = area;
        let asked =
            self.server.get_image(ImageFormat::Z_PIXMAP, self.root, x, y, width, height, !0);
        let image = asked.expect("the display").reply().expect("an area of the screen");
        Picture { area, pixels: image.data.as_chunks().0.to_vec() }
    }

    /// Waits for something to be drawn in the area and stay. Says when it first looked so.
    pub(super) fn settled(&self, area: Rectangle) -> (Instant, Picture) {
        let (mut picture, mut since) = (self.look(area), Instant::now());
        wait_for("a finished picture", || {
            let now = self.look(area);
            if now != picture {
                (picture, since) = (now, Instant::now());
            }
            since.elapsed() > STILL && !picture.is_plain()
        });
        (since, picture)
    }

    /// Presses keys, and says how long the area then took to change.
    pub(super) fn echo(&mut self, keys: &str, area: Rectangle) -> Duration {
        let before = self.look(area);
        let start = self.press(keys);
        wait_for("a key to show", || self.look(area) != before);
        start.elapsed()
    }

    /// Presses a key again and again until the area has something in it, and says when that was.
    pub(super) fn repeat_until_drawn(&mut self, key: &str, area: Rectangle) -> Instant {
        let mut pressed = self.press(key);
        wait_for("a key to be taken", || {
            if pressed.elapsed() > REPEAT {
                pressed = self.press(key);
            }
            !self.look(area).is_plain()
        });
        Instant::now()
    }

    /// Waits for a window on the screen to have the keyboard, or for none to.
    pub(super) fn wait_for_window(&self, focused: bool) {
        let on_screen = || {
            let focus = self.server.get_input_focus().ok()?.reply().ok()?.focus;
            let place = self.server.translate_coordinates(focus, self.root, 0, 0).ok()?;
            Some(place.reply().ok()?.dst_x > 0)
        };
        wait_for("the keyboard to move", || on_screen().unwrap_or(false) == focused);
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.keyboard.wait().ok();
    }
}

fn wait_for(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep(GLANCE);
    }
}
