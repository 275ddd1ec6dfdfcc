//! Standard output: JSON Lines for scripts, or plain lines for people.

use std::{
    io::{self, BufWriter, Stdout, Write},
    process::ExitCode,
};

use base::{Error, Language, Text, explain, text};
use serde::Serialize;
use serde_json::{Value, json};

pub(crate) struct Output {
    pub(crate) json: bool,
    pub(crate) language: Language,
    stdout: BufWriter<Stdout>,
    failed: bool,
}

impl Output {
    pub(crate) fn new(json: bool, language: Language) -> Self {
        Self { json, language, stdout: BufWriter::new(io::stdout()), failed: false }
    }

    /// One record: as JSON, or as the line that `for_people` makes.
    pub(crate) fn record(&mut self, record: &impl Serialize, for_people: impl FnOnce() -> Text) {
        if self.json {
            self.json_line(record);
        } else {
            self.say(&for_people());
        }
    }

    pub(crate) fn json_line(&mut self, record: &impl Serialize) {
        let mut line = serde_json::to_string(record).expect("a record is JSON");
        // Taking a record apart is slow, and most have no text in two languages.
        if line.contains(r#""zh":"#) {
            let mut record = json!(record);
            self.localise(&mut record);
            line = record.to_string();
        }
        line.push('\n');
        self.raw(&line);
    }

    /// A line for people only.
    pub(crate) fn say(&mut self, text: &Text) {
        self.words(&format!("{}\n", text.get(self.language)));
    }

    /// Words for people only. Control characters go, so that no text can steer the terminal.
    pub(crate) fn words(&mut self, words: &str) {
        if !self.json {
            self.raw(&printable(words));
        }
    }

    pub(crate) fn raw(&mut self, text: &str) {
        let written = self.stdout.write_all(text.as_bytes());
        self.check(written);
    }

    /// Shows what has been written so far.
    pub(crate) fn show(&mut self) {
        let flushed = self.stdout.flush();
        self.check(flushed);
    }

    pub(crate) fn warn(&mut self, text: &Text) {
        self.show();
        eprintln!("{}", printable(text.get(self.language)));
    }

    pub(crate) fn fail(&mut self, error: &Error) {
        self.fail_with(error, json!({}));
    }

    /// Reports a failure, with `more` fields in its JSON.
    pub(crate) fn fail_with(&mut self, error: &Error, more: Value) {
        self.failed = true;
        tracing::warn!(code = &*error.code, "a command failed");
        if self.json {
            let mut line = json!({ "type": "error" });
            for fields in [json!(error), more] {
                for (name, value) in fields.as_object().into_iter().flatten() {
                    line[name] = value.clone();
                }
            }
            self.json_line(&line);
            self.show();
        } else {
            self.warn(&error.message);
            self.warn(&error.suggestion);
        }
    }

    pub(crate) fn finish(mut self) -> ExitCode {
        self.show();
        if self.failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    /// A reader that left early, such as `head`, is no failure.
    fn check(&mut self, written: io::Result<()>) {
        if let Err(cause) = written
            && cause.kind() != io::ErrorKind::BrokenPipe
            && !std::mem::replace(&mut self.failed, true)
        {
            let cause = explain(&cause);
            let message =
                text!("The output could not be written: {cause}", "无法写入输出：{cause}", cause);
            eprintln!("{}", message.get(self.language));
        }
    }

    /// Replaces each text in two languages with the user's.
    fn localise(&self, value: &mut Value) {
        match value {
            Value::Object(fields) if fields.keys().eq(["en", "zh"]) => {
                *value = value[if self.language == Language::En { "en" } else { "zh" }].take();
            }
            // A call's arguments are the model's, whatever they are named.
            Value::Object(fields) => fields
                .iter_mut()
                .filter(|(name, _)| *name != "arguments")
                .for_each(|(_, value)| self.localise(value)),
            Value::Array(items) => items.iter_mut().for_each(|value| self.localise(value)),
            _ => {}
        }
    }
}

pub(crate) fn printable(text: &str) -> String {
    text.chars()
        .filter(|character| !character.is_control() || "\n\t".contains(*character))
        .collect()
}

/// What went wrong and what to do, on one line.
pub(crate) fn explained(Error { message, suggestion, .. }: &Error) -> Text {
    text!("{message} {suggestion}", "{message}{suggestion}", message, suggestion)
}
