//! Typing in quick add and in the chat, and how long the letters take to show.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use factotum_tests::provider::{Script, ScriptedProvider};
use serde_json::json;
use x11rb::protocol::xproto::Rectangle;

use super::{rig::CHAT, seat::Seat};
use crate::speed::timing::milliseconds;

const BETWEEN_KEYS: Duration = Duration::from_millis(90);
const BETWEEN_TOKENS: Duration = Duration::from_millis(4);
const SECTIONS: usize = 40;

const REPLY: Rectangle = Rectangle { x: 950, y: 500, width: 200, height: 100 };
/// Plain until quick add has text. The button is drawn in the same frame as the first letter.
const ADD_BUTTON: Rectangle = Rectangle { x: 930, y: 400, width: 60, height: 34 };

/// Typing starts as the window gets the keyboard, and goes on, since a key in that instant can be lost.
pub(super) fn type_in_quick_add(seat: &mut Seat) -> f64 {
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

/// Sends a message in a new chat. It is not a greeting, so the search model is used for it.
pub(super) fn ask_something(seat: &mut Seat, model: &ScriptedProvider) {
    model.push(Script::text("It is in the top drawer."));
    for keys in ["ctrl+shift+o", "f i n d space m y space p a s s p o r t Return"] {
        seat.echo(keys, CHAT);
        seat.settled(CHAT);
    }
    while model.requests().is_empty() {
        sleep(BETWEEN_KEYS);
    }
}

/// The slow keys' delay in a quiet chat, and then while a long reply streams.
pub(super) fn type_in_the_chat(seat: &mut Seat, model: &ScriptedProvider) -> (f64, f64) {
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
