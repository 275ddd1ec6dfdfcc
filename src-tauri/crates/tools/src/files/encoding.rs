//! A file that is edited keeps its encoding, since the program that made it may read no other.

use base::{Error, Result, text};
use encoding_rs::{Encoding, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE};

const MARK: &str = "\u{feff}";

pub(super) struct Opened<'a> {
    bytes: &'a [u8],
    /// A UTF-8 file keeps its byte order mark here, so that it is written back.
    pub(super) text: String,
    encoding: &'static Encoding,
}

pub(super) fn open<'a>(path: &str, bytes: &'a [u8]) -> Result<Opened<'a>> {
    let (text, encoding) = base::decode_with_encoding(bytes).map_err(|_| {
        Error::new(
            "not_text",
            text!("{path} is not text, so it cannot be changed.", "{path} 不是文本，无法修改。"),
            text!("Write to a new file instead.", "请改为写入一个新文件。"),
        )
    })?;
    let mark = if bytes.starts_with(MARK.as_bytes()) { MARK } else { "" };
    Ok(Opened { bytes, text: format!("{mark}{text}"), encoding })
}

impl Opened<'_> {
    /// `new` in the file's encoding, unless that is UTF-8. What was not edited keeps its bytes.
    pub(super) fn encode(&self, path: &str, new: &str) -> Result<Option<Vec<u8>>> {
        if self.encoding == UTF_8 {
            return Ok(None);
        }
        let gives_the_file = |it| encoded(it, &self.text).is_some_and(|old| old == self.bytes);
        // GB18030 is read as GBK, of which it is a superset.
        let mut encodings =
            [self.encoding].into_iter().chain((self.encoding == GBK).then_some(GB18030));
        let bytes = encodings.find(|it| gives_the_file(it)).and_then(|it| encoded(it, new));
        bytes.map(Some).ok_or_else(|| cannot_hold(path))
    }
}

fn encoded(encoding: &'static Encoding, text: &str) -> Option<Vec<u8>> {
    let units = MARK.encode_utf16().chain(text.encode_utf16());
    if encoding == UTF_16LE {
        Some(units.flat_map(u16::to_le_bytes).collect())
    } else if encoding == UTF_16BE {
        Some(units.flat_map(u16::to_be_bytes).collect())
    } else {
        let (bytes, _, has_lost_some) = encoding.encode(text);
        (!has_lost_some).then(|| bytes.into_owned())
    }
}

fn cannot_hold(path: &str) -> Error {
    Error::new(
        "older_encoding",
        text!(
            "{path} uses an older text encoding that cannot store these characters.",
            "{path} 使用的是较旧的编码，无法用它保存这些文字。"
        ),
        text!(
            "Write to a new file instead, or save this one as UTF-8 first.",
            "请改为写入一个新文件，或先将该文件另存为 UTF-8 编码。"
        ),
    )
}
