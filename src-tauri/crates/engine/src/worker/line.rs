//! A job's line to the app: reports go up it, and Stop comes down.

use std::{
    io::{self, Write},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use base::Result;
use serde_json::Value;

use crate::{
    failure,
    protocol::{Progress, Report},
};

// These are static because llama.cpp asks about them from its own threads.
static RUNNING: AtomicU64 = AtomicU64::new(0);
static STOPPED: AtomicU64 = AtomicU64::new(0);

pub(super) struct Line(u64);

impl Line {
    pub(super) fn open(job: u64) -> Self {
        RUNNING.store(job, Relaxed);
        Self(job)
    }

    /// Fails once the job has been stopped.
    pub(super) fn check(&self) -> Result<()> {
        if is_stopped() { Err(failure::stopped()) } else { Ok(()) }
    }

    pub(super) fn report(&self, progress: Progress) {
        send(&Report::Progress(self.0, progress));
    }

    pub(super) fn close(self, result: Result<Value>) {
        send(&Report::Done(self.0, result));
    }
}

/// Stops this job and every one before it.
pub(super) fn stop(job: u64) {
    STOPPED.fetch_max(job, Relaxed);
}

pub(super) fn is_stopped() -> bool {
    STOPPED.load(Relaxed) >= RUNNING.load(Relaxed)
}

/// If the app is gone, so is standard input, and that ends the process.
pub(super) fn send(report: &Report) {
    if let Ok(line) = serde_json::to_string(report) {
        writeln!(io::stdout().lock(), "{line}").ok();
    }
}
