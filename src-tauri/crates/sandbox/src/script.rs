//! JavaScript on a thread of its own. Its only way out is to ask its owner to call a tool.

use std::{
    cell::Cell,
    rc::Rc,
    thread,
    time::{Duration, Instant},
};

use base::{Code, Error, Language, Result, shorten, text};
use rquickjs::{
    Coerced, Context, Ctx, Function, Object, Promise, Runtime, context::EvalOptions,
    promise::MaybePromise, qjs,
};
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

/// Waiting for a tool does not count.
const TIME: Duration = Duration::from_secs(5);
const MEMORY_MIB: usize = 64;
const STACK: usize = 1 << 20;
const VALUE_MIB: usize = 1;
const FILE: &str = "script.js";

/// Dropping it ends the script.
pub struct Script(mpsc::UnboundedReceiver<Step>);

pub enum Step {
    /// The script waits for the reply. `arguments` is JSON.
    Call { tool: String, arguments: String, reply: oneshot::Sender<Result<Value>> },
    /// The script ended. The value is the first that there is of these: what it returned, its last
    /// expression, what it logged, null.
    Ended(Result<Value>),
}

impl Script {
    pub fn start(code: String) -> Result<Self> {
        let (steps, taken) = mpsc::unbounded_channel();
        let work = move || {
            let value = run(&code, steps.clone()).map_err(Error::internal).flatten();
            steps.send(Step::Ended(value)).ok();
        };
        let thread = thread::Builder::new().name(FILE.to_owned()).stack_size(STACK * 8);
        thread.spawn(work).map_err(Error::internal)?;
        Ok(Self(taken))
    }

    pub async fn step(&mut self) -> Step {
        let died = || Step::Ended(Err(Error::internal("the script's engine ended")));
        self.0.recv().await.unwrap_or_else(died)
    }
}

/// The script's side of the conversation.
struct Host {
    steps: mpsc::UnboundedSender<Step>,
    deadline: Cell<Instant>,
    interruptions: Cell<u32>,
    engine: *mut qjs::JSRuntime,
}

impl Host {
    fn call(&self, tool: String, arguments: String) -> String {
        let (asked, (reply, answer)) = (Instant::now(), oneshot::channel());
        self.steps.send(Step::Call { tool, arguments, reply }).ok();
        let answer = answer.blocking_recv().unwrap_or_else(|gone| Err(Error::internal(gone)));
        self.deadline.set(self.deadline.get() + asked.elapsed());
        match answer {
            Ok(value) => json!({ "value": value }).to_string(),
            Err(error) => json!({ "error": error.plain(Language::En) }).to_string(),
        }
    }

    fn must_end(&self) -> bool {
        if !self.steps.is_closed() && Instant::now() < self.deadline.get() {
            return false;
        }
        self.interruptions.update(|count| count + 1);
        if self.interruptions.get() > 1 {
            self.forbid_calls();
        }
        true
    }

    /// `new Promise` and its kind swallow an interruption of what they call, so a loop around one
    /// would never unwind. With no stack they call nothing, and the loop itself is interrupted.
    #[allow(unsafe_code, reason = "the safe setter needs the lock that the running script holds")]
    fn forbid_calls(&self) {
        // SAFETY: only the engine's interrupt handler comes here, so the engine is alive and on
        // this thread. The call sets two of its numbers.
        unsafe { qjs::JS_SetMaxStackSize(self.engine, 1) }
    }
}

/// The outer error is the engine's, and the inner the script's.
fn run(code: &str, steps: mpsc::UnboundedSender<Step>) -> rquickjs::Result<Result<Value>> {
    let deadline = Cell::new(Instant::now() + TIME);
    let runtime = Runtime::new()?;
    runtime.set_memory_limit(MEMORY_MIB << 20);
    runtime.set_max_stack_size(STACK);
    let context = Context::full(&runtime)?;
    let engine = context.get_runtime_ptr();
    let host = Rc::new(Host { steps, deadline, interruptions: Cell::new(0), engine });
    let (watcher, caller) = (host.clone(), host.clone());
    runtime.set_interrupt_handler(Some(Box::new(move || watcher.must_end())));
    context.with(|context| {
        let call = Function::new(context.clone(), move |tool, given| caller.call(tool, given))?;
        let prelude: Function = context.eval(include_str!("prelude.js"))?;
        let to_json: Function = prelude.call((call,))?;
        let json = evaluate(&context, code).and_then(|value| to_json.call((value,)));
        let value = json.map_err(|cause| explain(&context, &cause)).and_then(read_value);
        Ok(match value {
            Err(error) if error.code == Code::Timeout => Err(error),
            _ if host.interruptions.get() > 0 => Err(too_slow("")),
            value => value,
        })
    })
}

fn evaluate<'js>(context: &Ctx<'js>, code: &str) -> rquickjs::Result<rquickjs::Value<'js>> {
    let compile = |source: &str| {
        let mut options = EvalOptions::default();
        (options.promise, options.strict, options.filename) = (true, false, Some(FILE.to_owned()));
        context.eval_with_options::<Promise, _>(source, options)
    };
    // Only a syntax error is thrown at once, before anything has run. `return` is one, outside a
    // function; but inside one, the last expression has no value.
    let started = compile(code).or_else(|cause| {
        let thrown = context.catch();
        match property(&thrown, "name").as_deref() {
            Some("SyntaxError") => compile(&format!("(async () => {{{code}\n}})()")),
            Some(_) => Err(context.throw(thrown)),
            None => Err(cause),
        }
    })?;
    let value = started.finish::<Object>()?.get::<_, MaybePromise>("value")?.finish()?;
    // Finishes what was begun and not awaited, as by `forEach(async …)`.
    Promise::new(context)?.0.finish::<()>().or_else(|cause| match cause {
        rquickjs::Error::WouldBlock => Ok(()),
        cause => Err(cause),
    })?;
    Ok(value)
}

fn read_value(json: Option<String>) -> Result<Value> {
    let json = json.unwrap_or_else(|| "null".to_owned());
    if json.len() > VALUE_MIB << 20 {
        return Err(Error::new(
            Code::TooLarge,
            text!(
                "The script returned more than {VALUE_MIB} MiB of data.",
                "脚本的返回值超过 {VALUE_MIB} MiB。"
            ),
            text!("Return only what is needed.", "请只返回需要的内容。"),
        ));
    }
    serde_json::from_str(&json).map_err(|cause| failed("", &cause.to_string()))
}

fn property(thrown: &rquickjs::Value<'_>, name: &str) -> Option<String> {
    thrown.as_object()?.get(name).ok()
}

fn explain(context: &Ctx<'_>, cause: &rquickjs::Error) -> Error {
    let thrown = match cause {
        rquickjs::Error::Exception => context.catch(),
        rquickjs::Error::WouldBlock => return failed("", "it awaits a promise that never settles"),
        cause => return failed("", &cause.to_string()),
    };
    let stack = property(&thrown, "stack").unwrap_or_default();
    let place = stack.split_once(&format!("{FILE}:")).map_or("", |(_, place)| place);
    let line = place.split(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
    let said = thrown.get::<Coerced<String>>().map(|said| said.0).unwrap_or_default();
    // The engine throws null when it has no room even for an error.
    if thrown.is_null() || said.ends_with("out of memory") {
        return Error::new(
            "out_of_memory",
            text!(
                "The script needed more than {MEMORY_MIB} MiB of memory.",
                "脚本所需内存超过 {MEMORY_MIB} MiB。"
            ),
            text!("Keep less data in memory at a time.", "请减少同时保留在内存中的数据。"),
        );
    }
    if thrown.is_uncatchable_error() && said.ends_with("interrupted") {
        return too_slow(line);
    }
    let advice = property(&thrown, "suggestion").unwrap_or_default();
    failed(line, format!("{} {}", shorten(&said, 1_000), shorten(&advice, 300)).trim_end())
}

fn at(line: &str) -> base::Text {
    if line.is_empty() {
        base::Text::default()
    } else {
        text!(" at line {line}", "在第 {line} 行")
    }
}

fn failed(line: &str, cause: &str) -> Error {
    let place = at(line);
    let cause = base::with_details("代码未能运行完", cause);
    Error::new(
        "script_failed",
        text!("The script failed{place}: {cause}", "脚本{place}出错：{cause}", place, cause),
        text!(
            "Fix the script, then run only the part that is still to be done.",
            "请修改脚本，然后只运行尚未完成的部分。"
        ),
    )
}

fn too_slow(line: &str) -> Error {
    let (place, seconds) = (at(line), TIME.as_secs());
    Error::new(
        Code::Timeout,
        text!(
            "The script was stopped{place} after computing for {seconds} seconds.",
            "脚本运算超过 {seconds} 秒，已{place}终止。",
            place
        ),
        text!("Look for a loop that never ends.", "请检查是否有死循环。"),
    )
}
