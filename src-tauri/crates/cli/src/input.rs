//! Reads arguments' values. Where one is `-`, each line of standard input is one input.

use std::{
    io::{self, BufRead, Read},
    path::Path,
};

use base::{Code, Error, Result, text};
use serde::de::DeserializeOwned;

use crate::output::Output;

/// Well past the longest message. Such a line may never end, so nothing after it is read.
const MAX_LINE_MIB: usize = 16;

/// Reads an enum by the name that it has in JSON.
pub(crate) fn word<T: DeserializeOwned>(word: &str) -> serde_json::Result<T> {
    serde_json::from_value(word.to_lowercase().replace('-', "_").into())
}

pub(crate) fn inputs(argument: &str) -> Box<dyn Iterator<Item = Result<String>>> {
    if argument != "-" {
        return Box::new([Ok(argument.to_owned())].into_iter());
    }
    Box::new(std::iter::from_fn(|| next_line().transpose()))
}

fn next_line() -> Result<Option<String>> {
    let (mut bytes, limit) = (Vec::new(), MAX_LINE_MIB << 20);
    let read = io::stdin().lock().take(limit as u64 + 1).read_until(b'\n', &mut bytes);
    if read.map_err(|cause| Error::file(Path::new("standard input"), &cause))? > limit {
        return Err(endless());
    }
    bytes.lines().next().transpose().map_err(|_| not_text())
}

fn endless() -> Error {
    Error::new(
        "too_long",
        text!(
            "A line of the input is longer than {MAX_LINE_MIB} MiB, so the rest was not read.",
            "输入中有一行超过了 {MAX_LINE_MIB} MiB，其余内容未读取。"
        ),
        text!("Put each item on its own line.", "请将每条输入单独写成一行。"),
    )
}

fn not_text() -> Error {
    Error::new(
        Code::BadEncoding,
        text!("This line is not UTF-8 text.", "这一行不是 UTF-8 文本。"),
        text!("Convert the input to UTF-8.", "请将输入转换为 UTF-8 编码。"),
    )
}

/// Reports a line that is not text and returns `None` for it, so that later lines still run.
pub(crate) fn readable(input: Result<String>, output: &mut Output) -> Result<Option<String>> {
    match input {
        Err(error) if error.code == Code::BadEncoding => {
            output.fail(&error);
            Ok(None)
        }
        input => input.map(Some),
    }
}

/// Handles every input. One that fails gets its error line, and the rest still run.
pub(crate) fn each(
    argument: &str,
    output: &mut Output,
    mut handle: impl FnMut(&str, &mut Output) -> Result<()>,
) -> Result<()> {
    for (number, input) in (1_u64..).zip(inputs(argument)) {
        let Some(input) = readable(input, output)? else { continue };
        if let Err(mut error) = handle(&input, output) {
            // A script has one record for each line, so only people need the number.
            if argument == "-" && !output.json {
                let message = error.message;
                error.message =
                    text!("Line {number}: {message}", "第 {number} 行：{message}", message);
            }
            output.fail(&error);
        }
        output.show();
    }
    Ok(())
}
