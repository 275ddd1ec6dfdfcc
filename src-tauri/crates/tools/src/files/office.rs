//! Workbooks and Word documents. They are only ever written whole, and a change to one is shown as
//! a change to its text.

use base::{Error, text};
use sandbox::Worker;

pub(super) const FORMULAS_ARE_TEXT: &str = "Cells that began like a formula were stored as text, \
    and will not be calculated. Write computed values instead.";

/// The old and the new text, as the same reader gives them. Of a file that cannot be read, the
/// user is still told that it is replaced.
pub(super) fn texts(
    reader: &Worker,
    name: &str,
    (before, after): (Option<&[u8]>, &[u8]),
    content: &str,
) -> (String, String) {
    let read = |bytes| documents::capped::read(reader, name, bytes).ok();
    let both = before.and_then(read).and_then(|before| Some((before, read(after)?)));
    both.unwrap_or_else(|| (String::new(), content.to_owned()))
}

pub(super) fn cannot_be_edited(path: &str) -> Error {
    Error::new(
        "not_text",
        text!(
            "{path} is not a text file, so it cannot be edited in part.",
            "{path} 不是文本文件，无法只修改其中一部分。"
        ),
        text!(
            "Read it, and write all of it again with write_file. If it is the user's own file, use a new name, since formatting and formulas are not kept.",
            "请先读取，再用 write_file 完整写入。如果是用户自己的文件，请另取文件名，因为格式和公式不会保留。"
        ),
    )
}
