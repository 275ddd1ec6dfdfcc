//! Adds and lists that go on meanwhile, in the app and in a terminal.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use assistant::{TaskFilter, TaskQuery, View};

use super::data::Folder;
use crate::speed::{
    Bench,
    timing::{median, output},
};

const IDLE_RUNS: usize = 5;
/// Between one's runs. It is well below the wait that is allowed, so no such wait is missed.
const PAUSE: Duration = Duration::from_millis(100);

type Act = fn(&Bench, &Folder);

const ACTS: [Act; 4] = [
    |_, folder| drop(folder.app.tasks().quick_add(vec!["Water the ferns".into()]).expect("a task")),
    |_, folder| {
        let filter = TaskFilter { view: Some(View::Inbox), ..TaskFilter::default() };
        drop(
            folder
                .app
                .tasks()
                .list_tasks(TaskQuery { filter, ..TaskQuery::default() })
                .expect("the list"),
        )
    },
    |bench, folder| drop(output(bench.factotum(folder.path()).args(["add", "Feed the cat"]))),
    |bench, folder| {
        drop(output(bench.factotum(folder.path()).args(["list", "--priority", "high"])))
    },
];

pub(super) struct Bystanders<'a> {
    bench: &'a Bench,
    folder: &'a Folder,
    /// How long each act takes when nothing else goes on.
    idle: [f64; 4],
}

impl<'a> Bystanders<'a> {
    pub(super) fn new(bench: &'a Bench, folder: &'a Folder) -> Self {
        let idle =
            ACTS.map(|act| median((0..IDLE_RUNS).map(|_| time(act, bench, folder)).collect()));
        Self { bench, folder, idle }
    }

    /// The most milliseconds by which any act took longer than it does alone.
    pub(super) fn longest_wait_during(&self, work: impl FnOnce()) -> f64 {
        let is_done = AtomicBool::new(false);
        let repeat = |act, idle: f64| {
            let mut longest: f64 = 0.0;
            while !is_done.load(Ordering::Relaxed) {
                longest = longest.max(time(act, self.bench, self.folder) - idle);
                thread::sleep(PAUSE);
            }
            longest
        };
        thread::scope(|threads| {
            let acts = ACTS.into_iter().zip(self.idle);
            let acts: Vec<_> =
                acts.map(|(act, idle)| threads.spawn(move || repeat(act, idle))).collect();
            // The others must stop even if the work fails.
            let worked = panic::catch_unwind(AssertUnwindSafe(work));
            is_done.store(true, Ordering::Relaxed);
            worked.expect("the work to succeed");
            acts.into_iter().map(|act| act.join().expect("the act to work")).fold(0.0, f64::max)
        })
    }
}

fn time(act: Act, bench: &Bench, folder: &Folder) -> f64 {
    let began = Instant::now();
    act(bench, folder);
    began.elapsed().as_secs_f64() * 1e3
}
