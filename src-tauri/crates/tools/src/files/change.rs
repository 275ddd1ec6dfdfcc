//! A change to one file: worked out, shown if it may be the user's own work, and then made.

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
    time::Duration,
};

use agent::{DiffKind, DiffLine, Output, Preview, Review, Scene};
use base::{Error, Result, text};
use documents::writing::{Made, Office, without_formulas};
use serde::{Deserialize, Serialize};
use serde_json::json;
use similar::{ChangeTag, TextDiff};
use store::{ChatState, FileLink, Outcome, files};

use super::{encoding, office};
use crate::{
    declare::Kit,
    reach::{Access, Reach, name_of},
};

/// After this, a diff is still right but may not be the shortest.
const DIFF_TIME: Duration = Duration::from_millis(500);

pub(super) struct Change {
    path: PathBuf,
    must_ask: bool,
    before: Option<Vec<u8>>,
    /// The new text, or what a workbook or Word document is made from.
    content: String,
    /// That text, for a file that is not in UTF-8.
    encoded: Option<Vec<u8>>,
    /// That workbook or document.
    made: Option<Vec<u8>>,
    had_formulas: bool,
}

/// The digest of the change whose diff the user was last shown. A chat writes one file at a time.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Shown(Option<u64>);

impl ChatState for Shown {
    const KEY: &'static str = "shown_change";
}

/// The digests of the workbooks and Word documents that a chat has made.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct MadeHere(BTreeSet<u64>);

impl ChatState for MadeHere {
    const KEY: &'static str = "made_office_files";
}

impl Change {
    /// `rewrite` makes the new text from the old, which a new file does not have.
    pub(super) fn of_text(
        scene: &Scene,
        path: &str,
        rewrite: impl FnOnce(Option<&str>) -> Result<String>,
    ) -> Result<Self> {
        let (real, in_workspace) = place(scene, path)?;
        let before = files::read_whole(&real)?;
        let opened = before.as_deref().map(|bytes| encoding::open(path, bytes)).transpose()?;
        let old = opened.as_ref().map(|file| file.text.as_str());
        let (mut content, mut had_formulas) = (rewrite(old)?, false);
        check_size(path, content.as_bytes())?;
        let name = name_of(&real);
        if is_table(&name) {
            let guarded = without_formulas(&name, old.unwrap_or_default(), &content)?;
            check_size(path, guarded.as_bytes())?;
            had_formulas = guarded != content;
            content = guarded;
        }
        let encoded = opened.map_or(Ok(None), |file| file.encode(path, &content))?;
        check_size(path, encoded.as_deref().unwrap_or_default())?;
        let must_ask = !in_workspace;
        Ok(Self { path: real, must_ask, before, content, encoded, made: None, had_formulas })
    }

    pub(super) fn of_office_file(
        scene: &Scene,
        kit: &Kit,
        (path, kind): (&str, Office),
        content: &str,
    ) -> Result<Self> {
        let (real, in_workspace) = place(scene, path)?;
        check_size(path, content.as_bytes())?;
        let before = files::read_whole(&real)?;
        let Made { bytes, had_formulas } = kind.make(&kit.reader, content)?;
        check_size(path, &bytes)?;
        let content = content.to_owned();
        // The user may have added formulas or formatting to it, which the model cannot write back.
        let MadeHere(ours) = scene.store.chat_state().get(scene.chat)?;
        let is_theirs = before.as_deref().is_some_and(|old| !ours.contains(&digest_of(old)));
        Ok(Self {
            path: real,
            must_ask: is_theirs || !in_workspace,
            before,
            content,
            encoded: None,
            made: Some(bytes),
            had_formulas,
        })
    }

    pub(super) fn review(&self, scene: &Scene, kit: &Kit) -> Result<Review> {
        let must_ask = self.must_ask;
        scene
            .store
            .chat_state()
            .update(scene.chat, |shown| *shown = Shown(must_ask.then(|| self.digest())))?;
        let before = self.before.as_deref();
        let hunks = match &self.made {
            Some(made) => {
                let name = name_of(&self.path);
                let (old, new) = office::texts(&kit.reader, &name, (before, made), &self.content);
                hunks(&old, &new)
            }
            None => {
                let old = encoding::open(&name_of(&self.path), before.unwrap_or_default())?;
                hunks(&old.text, &self.content)
            }
        };
        let preview = Preview::File {
            path: self.path.display().to_string(),
            hunks,
            new: before.is_none(),
            loses_formatting: before.is_some() && self.made.is_some(),
        };
        Ok(Review { preview: Some(preview), must_ask, verb: None })
    }

    pub(super) fn make(self, scene: &Scene) -> Result<Output> {
        let Self { path, before, content, made, .. } = &self;
        if self.must_ask
            && scene.store.chat_state().get::<Shown>(scene.chat)?.0 != Some(self.digest())
        {
            return Err(files::changed_meanwhile(path));
        }
        let after = made.as_deref().or(self.encoded.as_deref()).unwrap_or(content.as_bytes());
        scene.store.journal().put_file(&scene.author(), path, before.as_deref(), after)?;
        if let Some(made) = made {
            let note = |ours: &mut MadeHere| ours.0.insert(digest_of(made.as_slice()));
            scene.store.chat_state().update(scene.chat, note)?;
        }
        let name = name_of(path);
        let line = match (before, made) {
            (None, _) => text!("Created {name}", "已创建 {name}"),
            (Some(_), None) => text!("Edited {name}", "已修改 {name}"),
            (Some(_), Some(_)) => text!("Replaced {name}", "已替换 {name}"),
        };
        let file = FileLink { path: path.display().to_string(), bytes: after.len() as u64 };
        let mut data = json!({ "saved": file.path });
        if self.had_formulas {
            data["note"] = office::FORMULAS_ARE_TEXT.into();
        }
        Ok(Output { data, outcome: Outcome { line, files: vec![file], ..Outcome::default() } })
    }

    /// It leaves out `made`, which holds the time at which it was made.
    fn digest(&self) -> u64 {
        digest_of((&self.path, &self.before, &self.content))
    }
}

fn digest_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Whether a spreadsheet is what opens a text file of this name.
pub(super) fn is_table(name: &str) -> bool {
    [".csv", ".tsv"].iter().any(|kind| name.to_lowercase().ends_with(kind))
}

/// The real path that may be written, and whether it is in the workspace.
fn place(scene: &Scene, path: &str) -> Result<(PathBuf, bool)> {
    let reach = Reach::of(scene)?;
    if reach.workspace.is_none() {
        return Err(private());
    }
    match reach.resolve(path)? {
        (real, Access::Workspace) if Some(&real) != reach.workspace.as_ref() => Ok((real, true)),
        (real, Access::Writable) => Ok((real, false)),
        (_, Access::ReadOnly) => Err(read_only(path)),
        _ => Err(reach.out_of_reach(path)),
    }
}

fn check_size(path: &str, bytes: &[u8]) -> Result<()> {
    if bytes.len() as u64 > files::MAX_TEXT_BYTES {
        return Err(files::too_large(path, files::MAX_TEXT_BYTES));
    }
    Ok(())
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
        text!("{path} is in a read-only folder.", "{path} 位于只读文件夹中。"),
        text!(
            "Write a copy in the workspace, or make the folder writable in Settings.",
            "请在工作区中另存一份，或在设置中将该文件夹设为可写。"
        ),
    )
}

fn private() -> Error {
    Error::new(
        "private_chat",
        text!("Files cannot be written in a private chat.", "私密对话中不能写入文件。"),
        text!(
            "Put the text in the reply, or use a regular chat.",
            "请直接在回复中给出内容，或使用普通对话。"
        ),
    )
}
