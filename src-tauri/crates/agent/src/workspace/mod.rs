//! The files that a chat may use, and the tools for them.

mod change;
mod reach;
mod reading;
mod writing;

use std::{path::Path, sync::Arc};

use base::{Result, tokens::estimate_tokens};

pub(crate) use self::reach::Access;
pub use self::reach::Reach;
use self::{
    reading::{ListFiles, ReadFile, SearchFiles},
    writing::{EditFile, WriteFile},
};
use crate::{
    Run, Tool,
    builtin::{Command, tool},
};

pub(crate) fn tools() -> Vec<Arc<dyn Tool>> {
    vec![
        tool::<ReadFile>(),
        tool::<WriteFile>(),
        tool::<EditFile>(),
        tool::<ListFiles>(),
        tool::<SearchFiles>(),
    ]
}

/// The tools that a turn needs because its files are too long to be sent whole.
pub(crate) fn tools_for_attachments(run: &Run) -> Result<Vec<String>> {
    let attachments = run.store().attachments(run.turn)?;
    let saved = attachments.iter().filter(|attachment| attachment.file.is_some());
    let tokens: usize = saved.map(|attachment| estimate_tokens(&attachment.text)).sum();
    Ok(Vec::from_iter((tokens > run.budget().message).then(|| ReadFile::NAME.to_owned())))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}
