//! Reading a workflow and filling in its templates, in a worker. A template is a program, and even
//! reading one works out its constants.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use base::{Code, Error, Result, Text, text};
use sandbox::{Bounds, Breakdown, Handler, Job, Worker};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::{
    Template, Workflow, as_text,
    template::{Values, Way},
};
use crate::definitions::Definition;

const BOUNDS: Bounds = Bounds { mebibytes: 256, seconds: 10 };
/// How often a wait for a template looks for Stop.
const POLL: Duration = Duration::from_millis(20);
pub const HANDLERS: [Handler; 2] = [Handler::of::<ReadWorkflow>(), Handler::of::<FillIn>()];

/// The inputs, and the results of the steps so far, by name. A copy shares the values.
#[derive(Clone)]
pub struct Scope {
    worker: Worker,
    stop: CancellationToken,
    values: Values,
}

impl Scope {
    pub fn new(worker: Worker) -> Self {
        Self { worker, stop: CancellationToken::new(), values: BTreeMap::new() }
    }

    /// Once `stop` is cancelled, templates are no longer waited for.
    pub fn until(self, stop: CancellationToken) -> Self {
        Self { stop, ..self }
    }

    pub fn insert(&mut self, name: &str, value: Value) {
        self.values.insert(name.to_owned(), Arc::new(value));
    }

    pub fn remove(&mut self, name: &str) {
        self.values.remove(name);
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.get(name).map(|value| &**value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }
}

impl Workflow {
    pub fn parse_in(worker: &Worker, stem: &str, text: &str) -> Result<Self> {
        worker.run(&ReadWorkflow { stem: stem.to_owned() }, text.as_bytes())
    }
}

impl Template {
    /// Whether all that it reads is there yet.
    pub fn is_known(&self, scope: &Scope) -> bool {
        self.names().all(|name| scope.has(name))
    }

    pub fn fill(&self, scope: &Scope) -> Result<Value> {
        self.evaluate_in(scope, Way::Fill)
    }

    pub fn text(&self, scope: &Scope) -> Result<String> {
        Ok(as_text(&self.fill(scope)?).trim().to_owned())
    }

    pub fn holds(&self, scope: &Scope) -> Result<bool> {
        Ok(self.evaluate_in(scope, Way::Condition)? == true)
    }

    pub fn sketch(&self, scope: &Scope) -> Result<Value> {
        self.evaluate_in(scope, Way::Sketch)
    }

    fn evaluate_in(&self, scope: &Scope, way: Way) -> Result<Value> {
        let read = |name: &str| Some((name.to_owned(), scope.values.get(name)?.clone()));
        let values = self.names().filter_map(read).collect();
        let (worker, job) = (scope.worker.clone(), FillIn { template: self.clone(), way, values });
        // This blocks rather than awaits, so that steps that are ready together begin in order.
        let (sender, filled) = mpsc::channel();
        thread::spawn(move || sender.send(worker.run(&job, &[])).ok());
        loop {
            match filled.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) if scope.stop.is_cancelled() => {
                    return Err(stopped());
                }
                Err(RecvTimeoutError::Timeout) => {}
                ended => return ended.map_err(Error::internal)?,
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
struct ReadWorkflow {
    stem: String,
}

impl Job for ReadWorkflow {
    const NAME: &str = "read_workflow";
    const BOUNDS: Bounds = BOUNDS;
    type Output = Workflow;

    fn work(self, bytes: &[u8]) -> Result<Workflow> {
        Workflow::parse(&self.stem, str::from_utf8(bytes).map_err(Error::internal)?)
    }

    fn explain(&self, breakdown: Breakdown) -> Error {
        let (_, cause) = reason(breakdown);
        let message =
            text!("The workflow could not be read: {cause}.", "无法读取该工作流：{cause}。", cause);
        Error::new("bad_workflow", message, next_step())
    }
}

#[derive(Serialize, Deserialize)]
struct FillIn {
    template: Template,
    way: Way,
    values: Values,
}

impl Job for FillIn {
    const NAME: &str = "fill_in";
    const BOUNDS: Bounds = BOUNDS;
    type Output = Value;

    fn work(self, _: &[u8]) -> Result<Value> {
        self.template.evaluate(self.way, &self.values)
    }

    fn explain(&self, breakdown: Breakdown) -> Error {
        let line = self.template.line;
        let (code, cause) = reason(breakdown);
        let message = text!(
            "The template on line {line} could not be filled in: {cause}.",
            "无法填写第 {line} 行的模板：{cause}。",
            cause
        );
        Error::new(code, message, next_step())
    }
}

fn reason(breakdown: Breakdown) -> (&'static str, Text) {
    let Bounds { mebibytes, seconds } = BOUNDS;
    match breakdown {
        Breakdown::Memory => (
            "too_demanding",
            text!(
                "it is nested too deeply or needs more than {mebibytes} MiB of memory",
                "它嵌套过深，或需要超过 {mebibytes} MiB 的内存"
            ),
        ),
        Breakdown::Time => {
            ("too_slow", text!("it takes more than {seconds} seconds", "它耗时超过了 {seconds} 秒"))
        }
        Breakdown::Panic => (
            "too_demanding",
            text!("the template engine could not process it", "模板引擎无法处理它"),
        ),
    }
}

fn stopped() -> Error {
    let message = text!(
        "The workflow was stopped while a template was being filled in.",
        "工作流在填写模板时被停止。"
    );
    Error::new(Code::Interrupted, message, text!("Retry to continue.", "如需继续，请重试。"))
}

fn next_step() -> Text {
    text!(
        "Look for a template that builds a very large value, and make it smaller.",
        "请查找会生成极大内容的模板，并将其改小。"
    )
}
