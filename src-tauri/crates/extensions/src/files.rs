//! Naming and saving the files that users edit.

use std::{io::Write, path::Path};

use base::{Error, Result, text};
use tempfile::NamedTempFile;

/// `Excel / XLSX` becomes `excel-xlsx`, which is also safe as a folder's name.
pub(crate) fn command_of(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric() && !"+#".contains(letter));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// Writes a file whole or not at all. A link stays a link, and permissions stay as they were.
pub(crate) fn replace(path: &Path, text: &str) -> Result<()> {
    let write = || {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut file = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        file.write_all(text.as_bytes())?;
        if let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(&path)?;
        Ok(())
    };
    write().map_err(|cause| Error::file(path, &cause))
}

/// For a save that would overwrite another program's edit.
pub(crate) fn changed_meanwhile() -> Error {
    Error::new(
        "file_changed",
        text!(
            "Another program changed this file while you were editing it.",
            "在你编辑期间，其他程序修改了这个文件。"
        ),
        text!("Copy your text, then open it again.", "请先复制你写的内容，再重新打开。"),
    )
}
