//! The worker's own side: it runs each job within its bounds, and answers with a line of JSON.

use std::{
    alloc::System,
    io::{self, Write},
    process,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use base::Error;
use cap::Cap;

use super::{Bounds, Breakdown, Job, Reply, Request};

const STACK: usize = 8 << 20;

/// Only a worker lowers the limit. The parsers are all Rust, so it holds alike on every system,
/// which the systems' own limits do not.
#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

/// How to do one kind of job.
#[derive(Clone, Copy)]
pub struct Handler {
    name: &'static str,
    bounds: Bounds,
    answer: fn(Request<'static>) -> serde_json::Result<Vec<u8>>,
}

impl Handler {
    pub const fn of<J: Job>() -> Self {
        Self { name: J::NAME, bounds: J::BOUNDS, answer: answer::<J> }
    }

    fn run(self, request: Request<'static>) -> io::Result<Vec<u8>> {
        let (sender, answered) = mpsc::channel();
        ALLOCATOR.set_limit(ALLOCATOR.allocated() + (self.bounds.mebibytes << 20)).ok();
        let work = move || drop(sender.send((self.answer)(request)));
        thread::Builder::new().stack_size(STACK).spawn(work)?;
        let breakdown = match answered.recv_timeout(Duration::from_secs(self.bounds.seconds)) {
            Ok(answer) => {
                ALLOCATOR.set_limit(usize::MAX).ok();
                return Ok(answer?);
            }
            Err(RecvTimeoutError::Timeout) => Breakdown::Time,
            Err(RecvTimeoutError::Disconnected) => Breakdown::Panic,
        };
        Ok(serde_json::to_vec(&Reply::<()>::Err(breakdown))?)
    }
}

fn answer<J: Job>(request: Request<'static>) -> serde_json::Result<Vec<u8>> {
    let job = serde_json::from_slice::<J>(&request.job).map_err(Error::internal);
    let reply: Reply<J::Output> = Ok(job.and_then(|job| job.work(&request.bytes)));
    serde_json::to_vec(&reply)
}

/// Does jobs until standard input closes, which the system sees to however the app ends.
pub fn serve(handlers: &[Handler]) -> ! {
    // A core dump would be large, and would hold the user's document.
    #[cfg(unix)]
    rlimit::Resource::CORE.set(0, 0).ok();
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        while let Ok(request) = Request::read(&mut io::stdin().lock()) {
            sender.send(request).ok();
        }
        process::exit(0)
    });
    let served = requests.into_iter().try_for_each(|request| {
        let handler = handlers.iter().find(|handler| handler.name == request.name);
        let line = handler.ok_or(io::ErrorKind::Unsupported)?.run(request)?;
        let mut output = io::stdout().lock();
        output.write_all(&line)?;
        output.write_all(b"\n")?;
        output.flush()
    });
    process::exit(served.is_err().into())
}
