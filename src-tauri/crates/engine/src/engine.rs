//! Starts the worker when it is needed, and gives it one job at a time.

use std::{
    collections::HashMap,
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, Weak},
    time::Duration,
};

use base::{Error, Locking, Result};
use serde::de::DeserializeOwned;
use tokio::sync::mpsc::UnboundedReceiver;

use crate::{
    failure,
    machine::check_machine,
    process::Process,
    protocol::{Facts, Header, Job, Order, Progress, Report},
    stored::{self, Identity},
};

const IDLE: Duration = Duration::from_secs(5 * 60);

/// Starts no process until it is first used. Its clones share one worker.
#[derive(Clone)]
pub struct Engine {
    program: PathBuf,
    models: PathBuf,
    idle: Duration,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    /// Held for the length of a job, so that jobs queue.
    worker: tokio::sync::Mutex<Option<Worker>>,
    /// The same worker's process, for those who cannot wait for the job.
    process: Mutex<Weak<Process>>,
    /// The file that it has been told to load.
    loaded: Mutex<Option<PathBuf>>,
    headers: Mutex<HashMap<Identity, Header>>,
}

struct Worker {
    process: Arc<Process>,
    reports: UnboundedReceiver<Report>,
    /// A worker only ever loads one model.
    model: Option<Identity>,
    last_job: u64,
}

impl Engine {
    /// `program` must begin with [`crate::serve_if_worker`]. What the engine stores goes in `models`.
    pub fn new(program: PathBuf, models: PathBuf) -> Self {
        Self { program, models, idle: IDLE, shared: Arc::default() }
    }

    /// Sets how long the worker keeps its memory without work.
    pub fn with_idle_limit(self, idle: Duration) -> Self {
        Self { idle, ..self }
    }

    /// Quantises a folder of safetensors into the GGUF file `out`. `progress` hears the bytes done
    /// and their total. Dropping the future stops the work and leaves no file.
    pub async fn convert(
        &self,
        checkpoint: &Path,
        out: &Path,
        progress: &mut (dyn FnMut(u64, u64) + Send),
    ) -> Result<()> {
        let partial = Partial::create(out)?;
        let job = Job::Convert { checkpoint: checkpoint.into(), out: partial.path.clone() };
        let mut hear = |heard| {
            if let Progress::Converted { done, total } = heard {
                progress(done, total);
            }
        };
        self.run::<()>(job, &mut hear).await?;
        fs::rename(&partial.path, out).map_err(|cause| Error::file(out, &cause))
    }

    /// Fails unless `file` is a whole GGUF file of a chat model that the engine can run.
    pub async fn inspect(&self, file: &Path) -> Result<Facts> {
        self.run(Job::Inspect { file: file.into() }, &mut drop).await
    }

    /// Ends the worker, which gives its memory back. A job that it was doing fails.
    pub fn unload(&self) {
        if let Some(process) = self.shared.process.locked().upgrade() {
            process.end();
        }
    }

    /// The same, but only if the worker holds the model at `file`, so that other work goes on.
    pub fn unload_model(&self, file: &Path) {
        if self.shared.loaded.locked().as_deref() == Some(file) {
            self.unload();
        }
    }

    /// Removes the saved states of the model at `file`, which need not exist any more.
    pub fn forget_states(&self, file: &Path) {
        fs::remove_dir_all(stored::states_folder(&self.models, file)).ok();
    }

    /// The worker's process id, while there is one.
    pub fn worker_id(&self) -> Option<u32> {
        let process = self.shared.process.locked().upgrade()?;
        (!process.has_ended()).then_some(process.id)
    }

    pub(crate) async fn header(&self, file: &Path) -> Result<Header> {
        let identity = Identity::of(file)?;
        if let Some(header) = self.shared.headers.locked().get(&identity) {
            return Ok(*header);
        }
        let header = self.run(Job::ReadHeader { file: file.into() }, &mut drop).await?;
        self.shared.headers.locked().insert(identity, header);
        Ok(header)
    }

    /// Begins a job that nobody waits for, unless the worker is busy or has to be replaced.
    pub(crate) fn begin(&self, job: Job) -> Result<()> {
        let Ok(mut place) = self.shared.worker.try_lock() else { return Ok(()) };
        let model = job.model().map(|file| Identity::of(file)).transpose()?;
        if place.as_ref().is_none_or(|worker| worker.suits(&model) || worker.process.has_ended()) {
            self.give(&mut place, job, model)?;
        }
        Ok(())
    }

    pub(crate) async fn run<T: DeserializeOwned>(
        &self,
        job: Job,
        hear: &mut (dyn FnMut(Progress) + Send),
    ) -> Result<T> {
        let mut place = self.shared.worker.lock().await;
        let model = job.model().map(|file| Identity::of(file)).transpose()?;
        loop {
            if let Some(unfit) = place.as_mut().filter(|worker| !worker.suits(&model)) {
                // Its memory must be back before the next one's is asked for.
                unfit.process.end();
                while unfit.reports.recv().await.is_some() {}
            }
            let worker = self.give(&mut place, job.clone(), model.clone())?;
            let number = worker.last_job;
            let _stop = StopOnDrop(&worker.process, number);
            loop {
                let report = worker.reports.recv().await;
                match report.ok_or_else(|| why_it_ended(&worker.process))? {
                    Report::Progress(of, progress) if of == number => hear(progress),
                    Report::Done(of, result) if of == number => {
                        return serde_json::from_value(result?).map_err(Error::internal);
                    }
                    Report::Progress(..) | Report::Done(..) => {}
                    Report::Leaving => break worker.process.end(),
                }
            }
        }
    }

    fn give<'a>(
        &self,
        place: &'a mut Option<Worker>,
        job: Job,
        model: Option<Identity>,
    ) -> Result<&'a mut Worker> {
        place.take_if(|worker| !worker.suits(&model));
        if place.as_ref().is_none_or(|worker| worker.model.is_none()) {
            check_machine(model.as_ref().map_or(0, |model| model.bytes))?;
        }
        let worker = match place {
            Some(worker) => worker,
            None => place.insert(self.start()?),
        };
        worker.model = worker.model.take().or(model);
        *self.shared.loaded.locked() = worker.model.as_ref().map(|model| model.path.clone());
        worker.last_job += 1;
        worker.process.send(&Order::Do(worker.last_job, job)).map_err(Error::internal)?;
        Ok(worker)
    }

    fn start(&self) -> Result<Worker> {
        let (process, reports) = Process::start(&self.program, &self.models, self.idle)
            .map_err(|cause| failure::cannot_start(&self.program, &cause))?;
        let process = Arc::new(process);
        *self.shared.process.locked() = Arc::downgrade(&process);
        Ok(Worker { process, reports, model: None, last_job: 0 })
    }
}

impl Worker {
    fn suits(&self, model: &Option<Identity>) -> bool {
        self.process.takes_orders()
            && (model.is_none() || self.model.is_none() || self.model == *model)
    }
}

fn why_it_ended(process: &Process) -> Error {
    if process.was_told_to_end() { failure::unloaded() } else { failure::worker_stopped() }
}

/// Stopping a job that is done has no effect.
struct StopOnDrop<'a>(&'a Process, u64);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.send(&Order::Stop(self.1)).ok();
    }
}

/// A file that is being made. Its name is fixed, so what a power cut leaves is reused.
struct Partial {
    path: PathBuf,
    _lock: File,
}

impl Partial {
    fn create(out: &Path) -> Result<Self> {
        let path = out.with_added_extension("converting");
        let failed = |cause| Error::file(&path, &cause);
        out.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
        let file = File::options().create(true).append(true).open(&path).map_err(failed)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(failure::already_converting()),
            _ => Ok(Self { path, _lock: file }),
        }
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}
