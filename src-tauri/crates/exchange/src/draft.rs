//! One task while it is being read.

use base::{Text, shorten, text};
use unicode_normalization::UnicodeNormalization;

use crate::item::Item;

#[derive(Default)]
pub(crate) struct Draft {
    pub item: Item,
    /// The name by which other rows of this file point at this one, when that is not its uid.
    pub key: Option<String>,
    /// The key, uid or title of the parent, which may come later in the file.
    pub parent_key: Option<String>,
    pub warnings: Vec<Text>,
    /// Lines for the end of the notes.
    kept: Vec<String>,
}

impl Draft {
    pub(crate) fn at(line: u32) -> Self {
        Self { item: Item { line, ..Item::default() }, ..Self::default() }
    }

    pub(crate) fn add_to_notes(&mut self, paragraph: &str) {
        if !self.item.notes.is_empty() {
            self.item.notes.push_str("\n\n");
        }
        self.item.notes.push_str(paragraph.trim());
    }

    /// Keeps in the notes a field that a task has no place for.
    pub(crate) fn keep(&mut self, label: &str, value: &str) {
        if !value.is_empty() {
            self.kept.push(format!("{label}: {value}"));
        }
    }

    /// For a task whose other fields stay where they came from.
    pub(crate) fn drop_kept(&mut self) {
        self.kept.clear();
    }

    /// Keeps in the notes a value that could not be used, and says so.
    pub(crate) fn unreadable(&mut self, label: &str, value: &str) {
        self.keep(label, value);
        let (label, value) = (shorten(label, 40), shorten(value, 80));
        self.warnings.push(text!(
            "{label} “{value}” could not be used, so it is kept in the notes.",
            "无法使用 {label}“{value}”，已将其保留在备注中。"
        ));
    }

    /// Passes on what was made of `value`. When that is nothing, the value is [`Self::unreadable`].
    pub(crate) fn check<T>(&mut self, label: &str, value: &str, read: Option<T>) -> Option<T> {
        if read.is_none() {
            self.unreadable(label, value);
        }
        read
    }

    /// Puts the text in its final form.
    pub(crate) fn tidy(&mut self) {
        if !self.kept.is_empty() {
            let kept = std::mem::take(&mut self.kept).join("\n");
            self.add_to_notes(&kept);
        }
        let item = &mut self.item;
        item.title = name(&item.title).unwrap_or_default();
        item.notes = composed(paragraphs(&item.notes));
        item.fixed.take_if(|_| item.due.is_none_or(|due| due.time().is_none()));
        item.waiting_for = item.waiting_for.as_deref().and_then(name);
        item.heading = item.heading.as_deref().and_then(name);
        // A heading exists only inside a project.
        item.project = item.project.as_deref().and_then(name).or_else(|| item.heading.take());
        let mut seen = std::collections::HashSet::new();
        let tags = item.tags.iter().filter_map(|tag| name(tag));
        item.tags = tags.filter(|tag| seen.insert(tag.clone())).collect();
    }
}

/// A title or a name in its final form, unless it is empty.
pub(crate) fn name(text: &str) -> Option<String> {
    Some(composed(one_line(text))).filter(|name| !name.is_empty())
}

/// Text with no line break, control character or no-break space, and no space at its ends.
/// Files that were joined together leave a byte-order mark in the middle, which goes too.
pub(crate) fn one_line(text: &str) -> String {
    let is_unwanted = |c: char| c.is_control() || matches!(c, '\u{A0}' | '\u{FEFF}');
    text.replace(is_unwanted, " ").trim().to_owned()
}

/// Text whose only control characters are `\n` and tabs.
pub(crate) fn paragraphs(text: &str) -> String {
    let is_unwanted = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    text.replace("\r\n", "\n").replace(is_unwanted, " ").trim().to_owned()
}

/// macOS stores é as two characters, which would make two projects of one name.
fn composed(text: String) -> String {
    if text.is_ascii() { text } else { text.nfc().collect() }
}
