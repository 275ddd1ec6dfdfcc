//! Routines, through the door, on a clock that the test moves.

mod clock;
mod commands;
mod in_chat;
mod runs;
mod schedules;

use assistant::{Destination, Event, Routine, RoutineDraft, Turn};
use factotum_tests::door::Door;

fn add(door: &Door, message: &str, schedule: &str) -> Routine {
    let draft = RoutineDraft::new("Digest", message, schedule);
    door.assistant.routines().save_routine(None, draft).expect("the routine to be saved")
}

fn routine(door: &Door) -> Routine {
    door.assistant.routines().list().expect("the routines").remove(0)
}

fn next(door: &Door) -> Option<String> {
    routine(door).timing.next.map(|next| next.to_string())
}

/// What the user is told of a run.
#[derive(Debug, PartialEq)]
struct Told {
    body: String,
    failed: bool,
    destination: Destination,
}

/// Runs the scheduler once.
fn tick(door: &Door) -> Vec<Told> {
    let mut events = door.assistant.subscribe();
    door.assistant.scheduler().tick().expect("the scheduler to run");
    let told = |event| match event {
        Event::Routine { body, failed, destination, .. } => {
            Some(Told { body: body.en, failed, destination })
        }
        _ => None,
    };
    std::iter::from_fn(|| events.try_recv().ok()).filter_map(told).collect()
}

/// Runs the scheduler once, at this time in New York in 2027.
fn tick_at(door: &Door, time: &str) -> Vec<Told> {
    door.set_time(&format!("2027-{time}[America/New_York]"));
    tick(door)
}

async fn finish_run(door: &Door) -> Turn {
    door.finish(routine(door).last.expect("a run").turn).await
}

fn runs(door: &Door) -> usize {
    door.assistant.chats().list().expect("the chats").iter().filter(|chat| chat.unattended).count()
}
