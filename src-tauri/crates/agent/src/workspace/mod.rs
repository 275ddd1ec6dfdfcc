//! The files that a chat may use, and the tools for them.

mod change;
mod reach;
mod reading;
mod writing;

use std::{path::Path, sync::Arc};

use base::{
    Result,
    tokens::{estimate_tokens, head},
};
use serde_json::json;
use store::{Grant, Grants};

pub(crate) use self::reach::Access;
pub use self::reach::Reach;
use self::{
    reading::{ListFiles, ReadFile, SearchFiles},
    writing::{EditFile, WriteFile},
};
use crate::{
    Run, Tool,
    builtin::{Command, tool},
    notes::SEARCH_NOTES,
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
    let attachments = run.store().turns().attachments(run.turn)?;
    let saved = attachments.iter().filter(|attachment| attachment.file.is_some());
    let tokens: usize = saved.map(|attachment| estimate_tokens(&attachment.text)).sum();
    Ok(Vec::from_iter((tokens > run.budget().message).then(|| ReadFile::NAME.to_owned())))
}

/// The tools that a message may need because of the granted folders: it names one, or it asks a
/// question that the tasks do not answer.
pub(crate) fn tools_for_folders(run: &Run, message: &str, is_plain: bool) -> Result<Vec<String>> {
    let (Grants(grants), said) = (run.store().settings().get()?, search::terms(message));
    let is_named = |grant: &Grant| {
        let name = search::terms(&name_of(&grant.path));
        !name.is_empty() && name.iter().all(|term| said.contains(term))
    };
    let asks = message.contains(['?', '？']) && !is_plain && !said.is_empty();
    let wanted = grants.iter().flat_map(|grant| {
        let search = if grant.indexed { SEARCH_NOTES } else { SearchFiles::NAME };
        [is_named(grant).then_some(ListFiles::NAME), asks.then_some(search)]
    });
    Ok(wanted.flatten().map(str::to_owned).collect())
}

/// Without this, a model has no reason to look in them.
pub(crate) fn briefing(run: &Run) -> Result<String> {
    let Grants(grants) = run.store().settings().get()?;
    if grants.is_empty() {
        return Ok(String::new());
    }
    let paths = json!(grants.iter().map(|grant| &grant.path).collect::<Vec<_>>());
    Ok(head(&format!("The user's folders: {paths}"), run.budget().sample).to_owned())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}
