//! What the files that users edit have in common.

use base::{Error, text};

/// `Excel / XLSX` becomes `excel-xlsx`, which is also safe as a folder's name.
pub(crate) fn command_of(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric() && !"+#".contains(letter));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// The error for a save that would overwrite another program's edit.
pub(crate) fn changed_meanwhile() -> Error {
    Error::new(
        "file_changed",
        text!(
            "Another program changed this file while you were editing it.",
            "在你编辑期间，其他程序修改了这个文件。"
        ),
        text!(
            "Copy your changes somewhere safe, then open the file again.",
            "请先复制你修改的内容，再重新打开该文件。"
        ),
    )
}
