//! hooks.json as Settings shows and edits it.

use std::{io::ErrorKind, path::PathBuf};

use base::{Code, Error, Result, decode, read_file, text};
use serde::Serialize;
use ts_rs::TS;

use super::{Hook, HookEvent, HookProblem, Hooks, parse::Parsed};
use crate::files;

const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Serialize, TS)]
pub struct HookFile {
    pub path: PathBuf,
    /// Empty if there is no file.
    pub text: String,
    pub hooks: Vec<HookRow>,
    pub problems: Vec<HookProblem>,
    /// What turns fail with until the file is corrected.
    pub failure: Option<Error>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct HookRow {
    pub event: HookEvent,
    /// Empty if it matches everything.
    pub matcher: String,
    pub command: String,
    /// How long it may run.
    pub seconds: f64,
}

impl Hooks {
    pub fn file(&self) -> Result<HookFile> {
        let text = self.text()?;
        let parsed = Parsed::of(&text);
        let failure = parsed.failure();
        let row = |hook: &Hook| HookRow {
            event: hook.event,
            matcher: hook.matcher.text().to_owned(),
            command: hook.command_line(),
            seconds: hook.limit.as_secs_f64(),
        };
        let hooks = parsed.hooks.iter().filter(|_| failure.is_none()).map(row).collect();
        Ok(HookFile { path: self.path(), text, hooks, problems: parsed.problems, failure })
    }

    pub fn check(text: &str) -> Result<Vec<HookProblem>> {
        Ok(parse_draft(text)?.problems)
    }

    /// Replaces the text, unless it would not load or is no longer `previous`.
    pub fn save(&self, text: &str, previous: &str) -> Result<()> {
        if let Some(failure) = parse_draft(text)?.failure() {
            let suggestion = text!("Fix the problem and save again.", "请修改后重新保存。");
            return Err(Error { suggestion, ..failure });
        }
        if self.text()? != previous {
            return Err(files::changed_meanwhile());
        }
        base::write_file(&self.path(), text)?;
        (self.on_change)();
        Ok(())
    }

    pub(super) fn path(&self) -> PathBuf {
        self.home.path().join("hooks.json")
    }

    /// Only a file that is not there means no hooks: a link to nothing is a failure.
    pub(super) fn text(&self) -> Result<String> {
        let path = self.path();
        match path.symlink_metadata() {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(String::new()),
            _ => decode(&read_file(&path, MAX_BYTES as u64)?)
                .map_err(|fault| fault.in_file("hooks.json")),
        }
    }
}

fn parse_draft(text: &str) -> Result<Parsed> {
    if text.len() > MAX_BYTES {
        return Err(Error::new(
            Code::TooLarge,
            text!("The text is larger than 1 MiB.", "文本超过了 1 MiB。"),
            text!("Move long commands into script files.", "请把较长的命令移到脚本文件中。"),
        ));
    }
    Ok(Parsed::of(&decode(text.as_bytes())?))
}
