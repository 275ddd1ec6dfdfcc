//! Bytes as text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::{
    error::Error,
    text,
    text::{Text, system_locale},
};

/// Where bytes stop being text.
#[derive(Clone, Copy, Debug)]
pub struct NotText {
    pub line: usize,
}

/// The text, in whichever encoding it was saved, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    decode_with_encoding(bytes).map(|(text, _)| text)
}

/// [`decode`], with the encoding that the text was in.
pub fn decode_with_encoding(bytes: &[u8]) -> Result<(String, &'static Encoding), NotText> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let encoding = detector.guess(Some(country().as_bytes()), Utf8Detection::Allow);
    let (text, encoding, malformed) = encoding.decode(bytes);
    // Every encoding can hold a NUL, but no text has one.
    if !malformed && !text.contains('\0') {
        return Ok((text.into_owned(), encoding));
    }
    let before = text.split(['\0', char::REPLACEMENT_CHARACTER]).next().unwrap_or_default();
    Err(NotText { line: before.matches('\n').count() + 1 })
}

/// Excel and Notepad save in the encoding of the system's country, which helps with a short text.
fn country() -> String {
    let locale = system_locale().to_ascii_lowercase();
    let is_country =
        |part: &&str| part.len() == 2 && part.bytes().all(|it| it.is_ascii_lowercase());
    locale.split('-').skip(1).find(is_country).unwrap_or("us").to_owned()
}

impl NotText {
    /// The error, for where it must say which file is meant.
    pub fn in_file(self, name: impl std::fmt::Display) -> Error {
        let line = self.line;
        not_text(text!(
            "Line {line} of {name} contains data that cannot be read as text.",
            "{name} 的第 {line} 行含有无法识别为文字的内容。"
        ))
    }
}

impl From<NotText> for Error {
    fn from(NotText { line }: NotText) -> Self {
        not_text(text!(
            "Line {line} contains data that cannot be read as text.",
            "第 {line} 行含有无法识别为文字的内容。"
        ))
    }
}

fn not_text(message: Text) -> Error {
    Error::new("not_text", message, text!("Save the file as UTF-8.", "请将文件另存为 UTF-8 编码。"))
}
