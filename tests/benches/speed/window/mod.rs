//! The app beside a blank Tauri window, watched from outside: by its pixels, and through /proc.

mod seat;
mod usage;

use std::{
    cell::RefCell,
    fs,
    path::Path,
    thread::sleep,
    time::{Duration, Instant},
};

use factotum_tests::{
    desktop::{Desktop, MAIN_WINDOW},
    provider::{Script, ScriptedProvider},
};
use serde_json::json;
use tokio::runtime::Runtime;
use x11rb::protocol::xproto::Rectangle;

use crate::speed::{
    Bench,
    data::Size,
    table::{
        Figure::{Megabytes, Milliseconds, Percent},
        Row,
        Target::{AtMost, AtMostTimes},
    },
    timing::{interleaved, median},
};
use seat::Seat;

const BLANK: &str = "a blank window";
/// As the app is on a machine with no GPU, where the blank window still imitates one.
const PLAIN: &str = "a blank window drawn without OpenGL";
const LAUNCHES: usize = 5;
const QUICK_ADDS: usize = 5;
const IDLE_AFTER: Duration = Duration::from_secs(8);
/// By then the closed window has been destroyed.
const IN_THE_TRAY_AFTER: Duration = Duration::from_secs(40);
const CPU_PERIOD: Duration = Duration::from_secs(30);
const BETWEEN_KEYS: Duration = Duration::from_millis(90);
const BETWEEN_TOKENS: Duration = Duration::from_millis(4);
const SECTIONS: usize = 40;

// Both windows open in the middle of a screen of 1400 by 900.
/// Among the first rows' titles, and above anything that an empty or loading list shows.
const LIST: Rectangle = Rectangle { x: 390, y: 250, width: 160, height: 60 };
const CHAT: Rectangle = Rectangle { x: 930, y: 130, width: 360, height: 715 };
const REPLY: Rectangle = Rectangle { x: 950, y: 500, width: 200, height: 100 };
/// Plain until quick add has text. The button is drawn in the same frame as the first letter.
const ADD_BUTTON: Rectangle = Rectangle { x: 930, y: 400, width: 60, height: 34 };

pub(crate) fn measure(bench: &Bench) -> Vec<Row> {
    let runtime = Runtime::new().expect("a runtime");
    let model = runtime.block_on(ScriptedProvider::start());
    let mut desktop = runtime.block_on(Desktop::start());
    let tray = runtime.block_on(desktop.start_tray());
    desktop.set("FACTOTUM_BASE_URL", model.url());
    desktop.set("FACTOTUM_MODEL", "scripted");
    desktop.set("FACTOTUM_MODELS", &bench.models);
    stop_the_caret_blinking(&desktop.home());
    let desktop = RefCell::new(desktop);
    let mut seat = Seat::at(&desktop.borrow().display());

    let (app, blank) =
        (bench.programs.join("factotum-desktop"), bench.programs.join("examples/blank"));
    let (usual, tenfold) = (bench.home(Size::Usual), bench.home(Size::Tenfold));
    let launch = |program: &Path, home: &Path, opengl: bool| {
        let mut desktop = desktop.borrow_mut();
        desktop.end_program();
        runtime.block_on(desktop.see_no_window(MAIN_WINDOW));
        desktop.set("FACTOTUM_HOME", home);
        desktop.set("WEBKIT_DISABLE_COMPOSITING_MODE", if opengl { "0" } else { "1" });
        let start = Instant::now();
        let process = desktop.launch_program(program, &[]);
        (process, milliseconds(seat.settled(LIST).0 - start))
    };
    let [blank_launch, usual_launch, tenfold_launch] = interleaved(
        LAUNCHES,
        [
            &mut || launch(&blank, usual.path(), true).1,
            &mut || launch(&app, usual.path(), true).1,
            &mut || launch(&app, tenfold.path(), true).1,
        ],
    );
    let idle = |program, opengl| {
        let (process, _) = launch(program, usual.path(), opengl);
        sleep(IDLE_AFTER);
        (process, usage::megabytes(process))
    };
    let (blank_memory, plain_memory) = (idle(&blank, true).1, idle(&blank, false).1);
    let (process, open_memory) = idle(&app, true);

    runtime.block_on(desktop.borrow().close_window(MAIN_WINDOW));
    sleep(IN_THE_TRAY_AFTER);
    let tray_cpu = usage::cpu_percent(process, CPU_PERIOD);
    let tray_memory = usage::megabytes(process);
    let quick_adds: Vec<_> = (0..QUICK_ADDS).map(|_| type_in_quick_add(&mut seat)).collect();
    let used_memory = usage::megabytes(process);

    runtime.block_on(tray.click("Open Factotum"));
    seat.settled(LIST);
    seat.settled(CHAT);
    let (quiet_keys, streaming_keys) = type_in_the_chat(&mut seat, &model);

    let memory = |name, size, times| {
        Row::new(name, Megabytes(size))
            .against(BLANK, Megabytes(blank_memory))
            .target(AtMostTimes(times))
    };
    vec![
        Row::new("Launch to a usable list", Milliseconds(usual_launch))
            .against(BLANK, Milliseconds(blank_launch))
            .target(AtMostTimes(1.3)),
        Row::new("Launch to a usable list, at ten times the size", Milliseconds(tenfold_launch))
            .against("the usual size", Milliseconds(usual_launch))
            .target(AtMostTimes(2.0)),
        memory("Memory with the window open", open_memory, 1.3),
        Row::new("Memory with the window open", Megabytes(open_memory))
            .against(PLAIN, Megabytes(plain_memory)),
        memory("Memory in the tray", tray_memory, 1.1),
        memory("Memory in the tray, after quick add", used_memory, 1.1),
        Row::new("CPU in the tray", Percent(tray_cpu)).target(AtMost(0.2)),
        Row::new("Shortcut to a letter in quick add, the first time", Milliseconds(quick_adds[0]))
            .target(AtMost(100.0)),
        Row::new("Shortcut to a letter in quick add", Milliseconds(median(quick_adds)))
            .target(AtMost(100.0)),
        Row::new("Key to letter as a reply streams, 95th percentile", Milliseconds(streaming_keys))
            .against("with no reply", Milliseconds(quiet_keys))
            .target(AtMost(100.0)),
    ]
}

fn stop_the_caret_blinking(home: &Path) {
    let folder = home.join(".config/gtk-3.0");
    fs::create_dir_all(&folder).expect("a folder in the desktop's home");
    fs::write(folder.join("settings.ini"), "[Settings]\ngtk-cursor-blink=false\n")
        .expect("GTK's settings");
}

/// Typing starts as the window gets the keyboard, and goes on, since a key in that instant can be lost.
fn type_in_quick_add(seat: &mut Seat) -> f64 {
    let start = seat.press("ctrl+shift+space");
    seat.wait_for_window(true);
    let shown = seat.repeat_until_drawn("w", ADD_BUTTON);
    seat.settled(ADD_BUTTON);
    seat.echo("ctrl+a BackSpace", ADD_BUTTON);
    seat.press("Escape");
    seat.wait_for_window(false);
    sleep(Duration::from_millis(500));
    milliseconds(shown - start)
}

/// The slow keys' delay in a quiet chat, and then while a long reply streams.
fn type_in_the_chat(seat: &mut Seat, model: &ScriptedProvider) -> (f64, f64) {
    let mut picture_after = |keys| {
        seat.echo(keys, CHAT);
        seat.settled(CHAT).1
    };
    model.push(Script::text("Hello."));
    picture_after("ctrl+shift+o");
    picture_after("h i Return");
    let letter = picture_after("a").difference(&picture_after("w"));
    picture_after("BackSpace");
    let quiet = slow_key(seat, letter, Duration::from_secs(4));

    let (reply, lasts) = long_reply();
    model.push(reply.paced(BETWEEN_TOKENS));
    let asked = model.requests().len();
    seat.echo("Return", CHAT);
    while model.requests().len() == asked {
        sleep(BETWEEN_KEYS);
    }
    seat.press("a");
    sleep(Duration::from_secs(1));
    let before = seat.look(REPLY);
    let streaming = slow_key(seat, letter, lasts - Duration::from_secs(1));
    assert!(seat.look(REPLY) != before, "no reply was streaming");
    seat.settled(CHAT);
    (quiet, streaming)
}

/// Types a letter and deletes it for a while. One key in twenty is slower than the result.
fn slow_key(seat: &mut Seat, letter: Rectangle, period: Duration) -> f64 {
    let (start, mut delays) = (Instant::now(), Vec::new());
    while start.elapsed() < period {
        for key in ["w", "BackSpace"] {
            delays.push(seat.echo(key, letter));
            sleep(BETWEEN_KEYS);
        }
    }
    delays.sort();
    milliseconds(delays[delays.len() * 95 / 100])
}

/// About 12,000 characters of Markdown in tokens of four, and the least time that they take.
fn long_reply() -> (Script, Duration) {
    let section = |number| {
        format!(
            "## Week {number}\n\nStart with the **hardest** task while the morning is quiet, and \
             leave `email` for later.\n\n- Book the ferry\n- 给房东打电话\n- Read [the lease](task:1)\n\n\
             | Day | Hours |\n|---|---|\n| Monday | {number} |\n| Friday | 2 |\n\n\
             ```sh\nfactotum list --json\n\nfactotum add \"Week {number}\"\n```\n\n"
        )
    };
    let text: Vec<char> = (1..=SECTIONS).map(section).collect::<String>().chars().collect();
    let chunk = |delta, finish: Option<&str>| json!({ "choices": [{ "index": 0, "delta": delta, "finish_reason": finish }] });
    let tokens = text.chunks(4).map(String::from_iter);
    let lasts = BETWEEN_TOKENS * tokens.len() as u32;
    let events = tokens.map(|token| chunk(json!({ "content": token }), None));
    (Script::events(events.chain([chunk(json!({}), Some("stop"))])), lasts)
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
