//! A bound on all that one run fills in and gets back. Each value has its own, but loops multiply them.

use std::sync::atomic::{AtomicUsize, Ordering};

use base::{Error, Result, text};
use serde_json::Value;

const MAX_MEBIBYTES: usize = 128;

#[derive(Default)]
pub(super) struct Weight(AtomicUsize);

impl Weight {
    /// Gives the value back, unless the run has had too much.
    pub(super) fn add(&self, value: Value) -> Result<Value> {
        let bytes = bytes_of(&value);
        if self.0.fetch_add(bytes, Ordering::Relaxed) + bytes <= MAX_MEBIBYTES << 20 {
            return Ok(value);
        }
        Err(Error::new(
            "run_too_large",
            text!(
                "This run's arguments and results add up to more than {MAX_MEBIBYTES} MiB.",
                "本次运行的参数和结果合计超过了 {MAX_MEBIBYTES} MiB。"
            ),
            text!("Give the workflow less to do in one run.", "请减少单次运行的处理量。"),
        ))
    }
}

fn bytes_of(value: &Value) -> usize {
    let inside: usize = match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(bytes_of).sum(),
        Value::Object(fields) => fields.iter().map(|(name, it)| name.len() + bytes_of(it)).sum(),
        Value::Null | Value::Bool(_) | Value::Number(_) => 0,
    };
    size_of::<Value>() + inside
}
