//! Bytes as text.

use crate::{error::Error, text, text::Text};

/// Where bytes stop being text.
#[derive(Clone, Copy, Debug)]
pub struct NotUtf8 {
    pub line: usize,
}

/// The text without its byte-order mark. A NUL is valid UTF-8, but no text has one.
pub fn decode(bytes: &[u8]) -> Result<String, NotUtf8> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if !malformed && !text.contains('\0') {
        return Ok(text.into_owned());
    }
    let before = text.split(['\0', char::REPLACEMENT_CHARACTER]).next().unwrap_or_default();
    Err(NotUtf8 { line: before.matches('\n').count() + 1 })
}

impl NotUtf8 {
    /// The error, for where it must say which file is meant.
    pub fn in_file(self, name: impl std::fmt::Display) -> Error {
        let line = self.line;
        not_utf8(text!(
            "Line {line} of {name} has bytes that are not UTF-8 text.",
            "{name} 的第 {line} 行含有不属于 UTF-8 文本的字节。"
        ))
    }
}

impl From<NotUtf8> for Error {
    fn from(NotUtf8 { line }: NotUtf8) -> Self {
        not_utf8(text!(
            "Line {line} has bytes that are not UTF-8 text.",
            "第 {line} 行含有不属于 UTF-8 文本的字节。"
        ))
    }
}

fn not_utf8(message: Text) -> Error {
    Error::new("not_utf8", message, text!("Save the file as UTF-8.", "请将文件另存为 UTF-8 编码。"))
}
