//! The worker's own side. Nothing here runs in the app's process.

mod backend;
mod cache;
mod calls;
mod chat;
mod convert;
mod grammar;
mod header;
mod line;
mod native;
mod shaped;
mod states;
mod template;
mod weights;

use std::{
    env, fs,
    io::{self, BufRead},
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
    time::Duration,
};

use base::{Error, Result};
use llm::Request;
use serde_json::{Value, json};

use self::{chat::Chat, line::Line, shaped::Shaped, states::States, weights::Weights};
use crate::protocol::{Answer, Job, Order, Report, WORKER_FLAG};

/// To be called first in `main`. It does not return if this process was started as the worker.
pub fn serve_if_worker() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_none_or(|argument| argument != WORKER_FLAG) {
        return;
    }
    let models = arguments.next();
    let idle = arguments.next().and_then(|idle| idle.to_str()?.parse().ok());
    if let Some((models, idle)) = models.zip(idle) {
        serve(Path::new(&models), Duration::from_millis(idle));
    }
}

fn serve(models: &Path, idle: Duration) -> ! {
    // A core dump would be gigabytes, and would hold the user's messages.
    #[cfg(unix)]
    rlimit::Resource::CORE.set(0, 0).ok();
    let (sender, jobs) = mpsc::channel();
    thread::spawn(move || take_orders(&sender));
    let mut loaded = None;
    while let Ok((number, job)) = jobs.recv_timeout(idle) {
        let line = Line::open(number);
        let result = line.check().and_then(|()| work(job, models, &mut loaded, &line));
        line.close(result);
    }
    line::send(&Report::Leaving);
    native::exit()
}

/// Ends the process when standard input closes, which the system sees to however the app ends.
fn take_orders(jobs: &mpsc::Sender<(u64, Job)>) -> ! {
    let mut conversion: Option<(u64, PathBuf)> = None;
    let lines = io::stdin().lock().lines().map_while(io::Result::ok);
    for order in lines.map_while(|line| serde_json::from_str(&line).ok()) {
        match order {
            Order::Do(number, job) => {
                if let Job::Convert { out, .. } = &job {
                    conversion = Some((number, out.clone()));
                }
                jobs.send((number, job)).ok();
            }
            Order::Stop(number) => {
                conversion.take_if(|(converting, _)| *converting == number);
                line::stop(number);
            }
        }
    }
    // An app that died while it waited cannot remove the half-made file.
    if let Some((_, out)) = conversion {
        fs::remove_file(out).ok();
    }
    native::exit()
}

fn work(job: Job, models: &Path, loaded: &mut Option<Loaded>, line: &Line) -> Result<Value> {
    match job {
        Job::ReadHeader { file } => Ok(json!(header::read(&file)?)),
        Job::Inspect { file } => Ok(json!(header::inspect(&file, models)?)),
        Job::Convert { checkpoint, out } => Ok(json!(convert::convert(&checkpoint, &out, line)?)),
        Job::Load { file } => Loaded::once(loaded, &file, models).map(|_| Value::Null),
        Job::Complete { file, request } => {
            let answer = Loaded::once(loaded, &file, models)?.complete(&request, line)?;
            serde_json::to_value(answer).map_err(Error::internal)
        }
    }
}

/// A turn makes a shaped request and then perhaps a chat's, so each has a cache of its own.
struct Loaded {
    shaped: Shaped,
    chat: Chat,
}

impl Loaded {
    fn once<'a>(place: &'a mut Option<Self>, file: &Path, models: &Path) -> Result<&'a mut Self> {
        if let Some(loaded) = place {
            return Ok(loaded);
        }
        // The caches borrow the weights, which stay until the process ends.
        let weights = Box::leak(Box::new(Weights::load(file, models)?));
        let shaped = Shaped::new(weights, States::new(models, file)?);
        Ok(place.insert(Self { shaped, chat: Chat::new(weights) }))
    }

    fn complete(&mut self, request: &Request, line: &Line) -> Result<Answer> {
        match &request.shape {
            Some(shape) => self.shaped.answer(request, shape, line),
            None => self.chat.answer(request, line),
        }
    }
}
