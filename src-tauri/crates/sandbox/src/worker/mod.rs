//! Parses what cannot be trusted in another process, where memory and time are capped.
//!
//! A thread cannot be stopped, and running out of memory or stack cannot be caught. So the program
//! starts itself again with [`WORKER_FLAG`], and only that copy is lost when a job goes too far.

mod failures;
mod process;
mod request;
mod serving;

use std::{
    path::PathBuf,
    sync::{Arc, Condvar, Mutex, PoisonError},
    thread,
    time::Duration,
};

use base::{Code, Error, Home, Locking, Result, text};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use self::serving::{Handler, serve};
use self::{failures::Failures, process::Process, request::Request};

pub const WORKER_FLAG: &str = "--parsing-worker";
/// How many jobs one [`Worker`] runs at once. Each may use all of its memory.
const ABREAST: usize = 3;
/// A process is kept this long for the next job.
const IDLE: Duration = Duration::from_secs(5);

/// Work whose result depends only on itself and its bytes.
pub trait Job: Serialize + DeserializeOwned {
    const NAME: &str;
    const BOUNDS: Bounds;
    type Output: Serialize + DeserializeOwned;

    /// Runs in the worker.
    fn work(self, bytes: &[u8]) -> Result<Self::Output>;

    fn explain(&self, breakdown: Breakdown) -> Error;
}

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub mebibytes: usize,
    pub seconds: u64,
}

/// How a job cost its process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Breakdown {
    /// It ran out of heap or of stack.
    Memory,
    Time,
    Panic,
}

type Reply<Output> = Result<Result<Output>, Breakdown>;

/// Starts no process until it is first used.
#[derive(Clone)]
pub struct Worker(Arc<Pool>);

struct Pool {
    program: PathBuf,
    failures: Failures,
    /// A place for each further job that may begin, with its process if it has one.
    free: Mutex<Vec<Option<Process>>>,
    freed: Condvar,
}

impl Worker {
    /// `program` must call [`serve`] when it is given [`WORKER_FLAG`].
    pub fn new(program: PathBuf, home: Home) -> Self {
        let free = Mutex::new((0..ABREAST).map(|_| None).collect());
        Self(Arc::new(Pool { program, failures: Failures(home), free, freed: Condvar::new() }))
    }

    /// This blocks. A job that has broken down before fails at once, in any later process too.
    pub fn run<J: Job>(&self, job: &J, bytes: &[u8]) -> Result<J::Output> {
        let request = Request::new(job, bytes)?;
        let digest = request.digest();
        if let Some(breakdown) = self.0.failures.recall(&digest) {
            return Err(job.explain(breakdown));
        }
        let mut place = self.take_place();
        let reply = self.exchange(&mut place, &request);
        self.0.free.locked().push(place);
        self.0.freed.notify_one();
        reply.map_err(|cause| self.unavailable(&cause))?.unwrap_or_else(|breakdown| {
            tracing::warn!(job = J::NAME, ?breakdown, "a job broke down");
            self.0.failures.remember(&digest, breakdown);
            Err(job.explain(breakdown))
        })
    }

    fn take_place(&self) -> Option<Process> {
        let free = self.0.freed.wait_while(self.0.free.locked(), |free| free.is_empty());
        free.unwrap_or_else(PoisonError::into_inner).pop().flatten()
    }

    /// Leaves the process in its place if it is fit for another job.
    fn exchange<Output: DeserializeOwned>(
        &self,
        place: &mut Option<Process>,
        request: &Request<'_>,
    ) -> std::io::Result<Reply<Output>> {
        place.take_if(|process| process.has_ended());
        let mut process = place.take().map_or_else(|| self.start(), Ok)?;
        let reply = process.ask(request)?;
        *place = reply.is_ok().then_some(process);
        Ok(reply)
    }

    /// Starts a process, and a thread that ends it once it is idle.
    fn start(&self) -> std::io::Result<Process> {
        let process = Process::start(&self.0.program)?;
        let (pool, life) = (Arc::downgrade(&self.0), process.life());
        thread::Builder::new().name("worker".into()).spawn(move || {
            while life.strong_count() > 0 {
                thread::sleep(IDLE);
                let Some(pool) = pool.upgrade() else { return };
                for place in pool.free.locked().iter_mut() {
                    place.take_if(|process| process.idle_for() >= IDLE);
                }
            }
        })?;
        Ok(process)
    }

    fn unavailable(&self, cause: &std::io::Error) -> Error {
        let (program, cause) = (self.0.program.display(), base::explain(cause));
        Error::new(
            Code::WorkerFailed,
            text!(
                "Factotum could not start {program}, which it needs to read files: {cause}",
                "Factotum 未能启动读取文件所需的 {program}：{cause}",
                cause
            ),
            text!(
                "Try again. If Factotum was just moved or updated, restart it.",
                "请重试。如果刚刚移动或更新过 Factotum，请重新启动它。"
            ),
        )
    }
}
