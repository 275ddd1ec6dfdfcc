//! A change to one file: worked out, shown if it is outside the workspace, and then made.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
    time::Duration,
};

use agent::{DiffKind, DiffLine, Output, Preview, Review, Scene};
use base::{Error, Result, text};
use serde::{Deserialize, Serialize};
use serde_json::json;
use similar::{ChangeTag, TextDiff};
use store::{ChatState, FileLink, Outcome, files};

use crate::reach::{Access, Reach, name_of};

/// After this, a diff is still right but may not be the shortest.
const DIFF_TIME: Duration = Duration::from_millis(500);

#[derive(Hash)]
pub(super) struct Change {
    path: PathBuf,
    in_workspace: bool,
    before: Option<String>,
    after: String,
}

/// The digest of the change whose diff the user was last shown. A chat writes one file at a time.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Shown(Option<u64>);

impl ChatState for Shown {
    const KEY: &'static str = "shown_change";
}

impl Change {
    /// `rewrite` makes the new text from the old, which a new file does not have.
    pub(super) fn new(
        scene: &Scene,
        path: &str,
        rewrite: impl FnOnce(Option<&str>) -> Result<String>,
    ) -> Result<Self> {
        let reach = Reach::of(scene)?;
        if reach.workspace.is_none() {
            return Err(private());
        }
        let (real, in_workspace) = match reach.resolve(path)? {
            (real, Access::Workspace) if Some(&real) != reach.workspace.as_ref() => (real, true),
            (real, Access::Writable) => (real, false),
            (_, Access::ReadOnly) => return Err(read_only(path)),
            _ => return Err(reach.out_of_reach(path)),
        };
        let before = files::read_text(&real)?;
        let after = rewrite(before.as_deref())?;
        if after.len() as u64 > files::MAX_TEXT_BYTES {
            return Err(files::too_large(path, files::MAX_TEXT_BYTES));
        }
        Ok(Self { path: real, in_workspace, before, after })
    }

    pub(super) fn review(&self, scene: &Scene) -> Result<Review> {
        let must_ask = !self.in_workspace;
        scene
            .store
            .chat_state()
            .update(scene.chat, |shown| *shown = Shown(must_ask.then(|| self.digest())))?;
        let preview = Preview::File {
            path: self.path.display().to_string(),
            hunks: hunks(self.before.as_deref().unwrap_or_default(), &self.after),
            new: self.before.is_none(),
        };
        Ok(Review { preview: Some(preview), must_ask })
    }

    pub(super) fn make(self, scene: &Scene) -> Result<Output> {
        let Self { path, before, after, .. } = &self;
        if !self.in_workspace
            && scene.store.chat_state().get::<Shown>(scene.chat)?.0 != Some(self.digest())
        {
            return Err(files::changed_meanwhile(path));
        }
        scene.store.journal().put_file(&scene.author(), path, before.as_deref(), after)?;
        let name = name_of(path);
        let line = match before {
            None => text!("Created {name}", "已创建 {name}"),
            Some(_) => text!("Edited {name}", "已修改 {name}"),
        };
        let file = FileLink { path: path.display().to_string(), bytes: after.len() as u64 };
        let data = json!({ "saved": file.path });
        Ok(Output { data, outcome: Outcome { line, files: vec![file], ..Outcome::default() } })
    }

    fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }
}

fn hunks(before: &str, after: &str) -> Vec<Vec<DiffLine>> {
    let line = |change: similar::Change<&str>| DiffLine {
        kind: match change.tag() {
            ChangeTag::Insert => DiffKind::Added,
            ChangeTag::Delete => DiffKind::Removed,
            ChangeTag::Equal => DiffKind::Same,
        },
        number: change.new_index().or(change.old_index()).unwrap_or_default() + 1,
        text: change.value().trim_end_matches(['\r', '\n']).to_owned(),
    };
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(before, after);
    diff.unified_diff().iter_hunks().map(|hunk| hunk.iter_changes().map(line).collect()).collect()
}

fn read_only(path: &str) -> Error {
    Error::new(
        "read_only",
        text!("{path} is in a folder that may only be read.", "{path} 所在的文件夹只允许读取。"),
        text!(
            "Write a copy in the workspace, or make the folder writable in Settings.",
            "请在工作区中另存一份，或在设置中将该文件夹设为可写。"
        ),
    )
}

fn private() -> Error {
    Error::new(
        "private_chat",
        text!("A private chat writes no files.", "私密对话不会写入文件。"),
        text!(
            "Put the text in the reply, or use an ordinary chat.",
            "请直接在回复中给出内容，或使用普通对话。"
        ),
    )
}
