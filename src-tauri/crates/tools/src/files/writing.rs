//! The tools that write a file. They keep its line endings and byte order mark, which a model
//! never sees.

use agent::{Calling, Effect, Offered, Output, Review, Scene};
use base::{Error, Result, Text, text};
use documents::writing::Office;
use schemars::JsonSchema;
use serde::Deserialize;
use store::ChatId;

use super::{
    change::{Change, is_table},
    office,
};
use crate::{
    card::Card,
    declare::{BuiltIn, Kit},
    reach::name_of,
};

const BOM: char = '\u{feff}';
/// Text under such a name would be a file that nothing opens.
const NOT_TEXT: [&str; 10] =
    [".doc", ".xls", ".xlsm", ".pptx", ".ods", ".odt", ".pdf", ".png", ".jpg", ".zip"];
const UNLESS_PRIVATE: Offered = |_, chat| Ok(!chat.is_some_and(ChatId::is_private));

#[derive(Deserialize, JsonSchema)]
pub(super) struct WriteFile {
    /// A name in the workspace, or an absolute path in a granted folder
    path: String,
    /// For .docx, Markdown. For .xlsx, CSV or Markdown tables, each sheet after a "## Name" line, with
    /// dates as YYYY-MM-DD and values rather than formulas
    content: String,
}

impl WriteFile {
    fn change(&self, scene: &Scene, kit: &Kit) -> Result<Change> {
        if let Some(kind) = Office::named(&self.path) {
            return Change::of_office_file(scene, kit, (&self.path, kind), &self.content);
        }
        let name = self.path.to_lowercase();
        if let Some(kind) = NOT_TEXT.iter().find(|kind| name.ends_with(*kind)) {
            return Err(Error::new(
                "not_text",
                text!("A {kind} file cannot be written.", "无法写入 {kind} 文件。"),
                text!(
                    "Write .docx, .xlsx, .md, .html or .csv instead.",
                    "请改为写入 .docx、.xlsx、.md、.html 或 .csv 文件。"
                ),
            ));
        }
        Change::of_text(scene, &self.path, |before| {
            // Without the mark, Excel takes a table to be in the system's old encoding.
            let needs_mark = is_table(&name) && !self.content.is_ascii();
            let is_marked = before.map_or(needs_mark, |before| before.starts_with(BOM));
            let before = before.unwrap_or_default();
            let mut after = with_endings_of(before, &self.content);
            if is_marked && !after.starts_with(BOM) {
                after.insert(0, BOM);
            }
            Ok(after)
        })
    }
}

impl BuiltIn for WriteFile {
    const NAME: &str = "write_file";
    const TITLE: [&str; 2] = ["Write a file", "写入文件"];
    const DESCRIPTION: &str =
        "Create a text, Excel (.xlsx) or Word (.docx) file, or replace all of one.";
    const EFFECT: Effect = Effect::Writes;
    const TRIGGERS: &[&str] = &[
        "save this as a file",
        "write it to a Markdown document",
        "make a CSV file of this",
        "put this in an Excel spreadsheet",
        "write it up as a Word document",
        "做成 Excel 表格",
        "生成一份 Word 文档",
        "保存成文件",
        "写成一份文档",
    ];
    const OFFERED: Offered = UNLESS_PRIVATE;
    const REPEATABLE: bool = true;

    fn doing(&self) -> Option<Text> {
        let name = name_of(&self.path);
        Some(text!("Writing {name}…", "正在写入 {name}…"))
    }

    fn review(&self, scene: &Scene, kit: &Kit) -> Result<Review> {
        self.change(scene, kit)?.review(scene, kit)
    }

    fn card(&self) -> Card {
        Card::Change
    }

    async fn run(self, call: &Calling, kit: &Kit) -> Result<Output> {
        self.change(call, kit)?.make(call)
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct EditFile {
    path: String,
    /// Exactly as in the file, where it must occur once
    old_text: String,
    new_text: String,
}

impl EditFile {
    fn change(&self, scene: &Scene) -> Result<Change> {
        let path = &self.path;
        if Office::named(path).is_some() {
            return Err(office::cannot_be_edited(path));
        }
        Change::of_text(scene, path, |before| {
            let before = before.ok_or_else(|| {
                let next = text!(
                    "Look with list_files, or use write_file.",
                    "请用 list_files 查找，或改用 write_file。"
                );
                Error::new(
                    "not_found",
                    text!("There is no file at {path}.", "{path} 不存在。"),
                    next,
                )
            })?;
            let forms = [with_endings_of(before, &self.old_text), self.old_text.clone()];
            let old = forms.iter().find(|old| before.contains(*old)).ok_or_else(|| {
                no_single_match(text!(
                    "{path} does not contain that text.",
                    "{path} 中没有这段文字。"
                ))
            })?;
            if before.find(old) != before.rfind(old) {
                return Err(no_single_match(text!(
                    "{path} contains that text more than once.",
                    "这段文字在 {path} 中出现了不止一次。"
                )));
            }
            Ok(before.replacen(old, &with_endings_of(before, &self.new_text), 1))
        })
    }
}

impl BuiltIn for EditFile {
    const NAME: &str = "edit_file";
    const TITLE: [&str; 2] = ["Edit a file", "修改文件"];
    const DESCRIPTION: &str = "Replace one passage in a text file.";
    const EFFECT: Effect = Effect::Writes;
    const TRIGGERS: &[&str] = &[
        "fix the typo in that file",
        "change a paragraph in my document",
        "add a line to the file",
        "修改文件里的这一段",
        "把文档里的错别字改掉",
    ];
    const COMPANIONS: &[&str] = &["read_file", "list_files"];
    const OFFERED: Offered = UNLESS_PRIVATE;
    const REPEATABLE: bool = true;

    fn doing(&self) -> Option<Text> {
        let name = name_of(&self.path);
        Some(text!("Editing {name}…", "正在修改 {name}…"))
    }

    fn review(&self, scene: &Scene, kit: &Kit) -> Result<Review> {
        self.change(scene)?.review(scene, kit)
    }

    fn card(&self) -> Card {
        Card::Change
    }

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        self.change(call)?.make(call)
    }
}

fn with_endings_of(file: &str, text: &str) -> String {
    match file.split_once('\n') {
        Some((first, _)) if first.ends_with('\r') => {
            text.replace("\r\n", "\n").replace('\n', "\r\n")
        }
        _ => text.to_owned(),
    }
}

fn no_single_match(message: Text) -> Error {
    let next = text!(
        "Read the file, and quote enough of it to match in exactly one place.",
        "请先读取文件，再引用足够长的原文，使其只匹配一处。"
    );
    Error::new("no_single_match", message, next)
}
