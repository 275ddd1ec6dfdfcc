//! The account that forgetting gives of itself.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
    path::{Path, PathBuf},
};

use base::{Text, one_line, shorten, text};
use serde::Serialize;
use ts_rs::TS;

use super::{labels::label, leftovers::Leftover};
use crate::{
    chats::Chat,
    files::real_path,
    ids::{ChatId, MemoryId},
};

const NAMED: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ForgetReceipt {
    pub forgotten: Vec<MemoryId>,
    pub erased: Vec<Trace>,
    /// The kinds of place on this computer that still have the words.
    pub left: Vec<Trace>,
    /// The user's own records, chats and files that have the words, or had them until ticked.
    pub elsewhere: Vec<Mention>,
    /// Files that may have the words, and cannot be changed.
    pub unerasable: Vec<Leftover>,
    /// Where it was said or used. A reply there may have put it in other words, so offer to delete them.
    pub chats: Vec<Chat>,
    pub out_of_reach: Vec<Text>,
    /// Whether the backups or the database's unused space are yet to be cleaned.
    pub cleaning: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Trace {
    /// A table's or a folder's name, for programs.
    pub place: &'static str,
    /// The same for people, such as "Messages".
    pub label: Text,
    pub count: u32,
    /// For the user's own records and files: the first few, by name.
    pub names: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Mention {
    /// What to tick it by.
    pub id: String,
    /// As in a [`Trace`].
    pub place: &'static str,
    pub label: Text,
    /// Empty where the label says it all.
    pub name: String,
    /// The words, with what is around them.
    pub excerpt: String,
    pub erased: bool,
}

impl ForgetReceipt {
    /// Says that a reply which was given the memory had not ended in time to be erased.
    pub fn note_unfinished_reply(&mut self) {
        add(&mut self.left, "running_reply", None);
    }
}

/// Something that the user can tick as a whole, such as a task or a chat.
pub(super) struct Place {
    kind: &'static str,
    key: String,
    name: String,
}

impl Place {
    pub(super) fn new(kind: &'static str, key: impl Display, name: impl Into<String>) -> Self {
        Self { kind, key: key.to_string(), name: name.into() }
    }

    /// All the rows of a table that the user does not know one by one.
    pub(super) fn whole(table: &'static str) -> Self {
        Self::new(table, "", "")
    }

    pub(super) fn file(folder: &'static str, inside: &Path) -> Self {
        Self::new(folder, inside.display(), format!("{folder}/{}", inside.display()))
    }

    pub(super) fn id(&self) -> String {
        format!("{}:{}", self.kind, self.key)
    }
}

#[derive(Default)]
pub(super) struct Tally {
    erased: Vec<Trace>,
    left: Vec<Trace>,
    elsewhere: BTreeMap<String, Mention>,
    /// Whether each file that may have the words can be erased in.
    files: BTreeMap<PathBuf, bool>,
    pub(super) chats: BTreeSet<ChatId>,
}

impl Tally {
    pub(super) fn erase(&mut self, place: &'static str, count: usize) {
        (0..count).for_each(|_| add(&mut self.erased, place, None));
    }

    pub(super) fn erase_named(&mut self, place: &'static str, name: Option<String>) {
        add(&mut self.erased, place, name);
    }

    pub(super) fn leave(&mut self, place: &'static str, name: Option<String>) {
        add(&mut self.left, place, name);
    }

    pub(super) fn offer(&mut self, place: &Place, erased: bool, excerpt: impl FnOnce() -> String) {
        self.elsewhere.entry(place.id()).or_insert_with(|| Mention {
            id: place.id(),
            place: place.kind,
            label: label(place.kind),
            name: shorten(&one_line(&place.name), 120),
            excerpt: excerpt(),
            erased,
        });
    }

    /// Names a file as one that cannot be changed, unless [`Self::can_erase`] says otherwise.
    pub(super) fn cannot_erase(&mut self, file: &Path) {
        self.files.entry(real(file)).or_insert(false);
    }

    pub(super) fn can_erase(&mut self, file: &Path) {
        self.files.insert(real(file), true);
    }

    pub(super) fn failed_to_erase(&mut self, file: &Path) {
        self.files.insert(real(file), false);
    }

    pub(super) fn unerasable(&self) -> Vec<PathBuf> {
        self.files.iter().filter(|(_, can)| !**can).map(|(path, _)| path.clone()).collect()
    }

    pub(super) fn into_receipt(
        mut self,
        forgotten: Vec<MemoryId>,
        chats: Vec<Chat>,
        unerasable: Vec<Leftover>,
    ) -> ForgetReceipt {
        let mut elsewhere: Vec<_> = std::mem::take(&mut self.elsewhere).into_values().collect();
        // By number, where the ids are numbers.
        elsewhere.sort_by_key(|mention| (mention.place, mention.id.len()));
        for Mention { place, name, erased, .. } in &elsewhere {
            let traces = if *erased { &mut self.erased } else { &mut self.left };
            add(traces, place, Some(name.clone()).filter(|name| !name.is_empty()));
        }
        self.erased.sort_by_key(|trace| trace.place != "memories");
        self.erase("free_space", 1);
        let out_of_reach = vec![
            text!(
                "Anything already sent to a model provider or a tool",
                "已经发送给模型服务商或工具的内容"
            ),
            text!(
                "Files that you exported, and your own backups of this computer",
                "你导出的文件，以及你自己为这台电脑做的备份"
            ),
        ];
        let Self { erased, left, .. } = self;
        let cleaning = false;
        ForgetReceipt {
            forgotten,
            erased,
            left,
            elsewhere,
            unerasable,
            chats,
            out_of_reach,
            cleaning,
        }
    }
}

fn real(file: &Path) -> PathBuf {
    real_path(file).unwrap_or_else(|_| file.to_owned())
}

fn add(traces: &mut Vec<Trace>, place: &'static str, name: Option<String>) {
    let index = traces.iter().position(|trace| trace.place == place).unwrap_or_else(|| {
        traces.push(Trace { place, label: label(place), count: 0, names: Vec::new() });
        traces.len() - 1
    });
    let trace = &mut traces[index];
    trace.count += 1;
    if trace.names.len() < NAMED {
        trace.names.extend(name);
    }
}
