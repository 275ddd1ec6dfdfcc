//! Why a document cannot be read.

use base::{Error, NotText, text};
use sandbox::Bounds;

use crate::limits::{BOUNDS, MAX_BYTES, MAX_CELLS, MAX_TEXT, MAX_UNPACKED};

pub(crate) enum Refusal {
    TooLarge,
    UnpacksTooLarge,
    TooMuchText,
    TooManyCells,
    TooIntricate,
    TooDemanding,
    TooSlow,
    Encrypted,
    Scanned,
    UnknownFont,
    Damaged,
    Unsupported,
    OutlookMessage,
    PictureInMail,
    Binary,
    NotText(NotText),
}

impl Refusal {
    pub(crate) fn of(self, name: &str) -> Error {
        let packed = MAX_BYTES >> 20;
        let unpacked = MAX_UNPACKED >> 20;
        let written = MAX_TEXT >> 20;
        let millions = MAX_CELLS / 1_000_000;
        let wan = MAX_CELLS / 10_000;
        let Bounds { mebibytes, seconds } = BOUNDS;
        let split = text!("Split it into smaller files.", "请将其拆分为更小的文件。");
        let (code, message, suggestion) = match self {
            Self::TooLarge => (
                "too_large",
                text!("{name} is larger than {packed} MiB.", "{name} 超过了 {packed} MiB。"),
                split,
            ),
            Self::UnpacksTooLarge => (
                "unpacks_too_large",
                text!(
                    "{name} unpacks to more than {unpacked} MiB.",
                    "{name} 解压后超过了 {unpacked} MiB。"
                ),
                split,
            ),
            Self::TooMuchText => (
                "too_large",
                text!(
                    "{name} has more than {written} MiB of text.",
                    "{name} 中的文字超过了 {written} MiB。"
                ),
                split,
            ),
            Self::TooManyCells => (
                "too_large",
                text!(
                    "The sheets of {name} cover more than {millions} million cells.",
                    "{name} 的工作表范围超过了 {wan} 万个单元格。"
                ),
                text!(
                    "Copy the cells that you need into a new workbook.",
                    "请将需要的单元格复制到新的工作簿中。"
                ),
            ),
            Self::TooDemanding => (
                "too_demanding",
                text!(
                    "Reading {name} would need more than {mebibytes} MiB of memory.",
                    "读取 {name} 所需的内存超过了 {mebibytes} MiB。"
                ),
                text!(
                    "The file may be damaged. Save a new copy of it, or split it into smaller files.",
                    "文件可能已损坏。请重新另存一份，或将其拆分为更小的文件。"
                ),
            ),
            Self::TooIntricate => (
                "too_intricate",
                text!(
                    "The structure of {name} is too large or too deeply nested to read.",
                    "{name} 的结构过于庞大或嵌套过深，无法读取。"
                ),
                text!("Save it as plain text.", "请将其另存为纯文本。"),
            ),
            Self::TooSlow => (
                "too_slow",
                text!(
                    "{name} could not be read within {seconds} seconds.",
                    "未能在 {seconds} 秒内读完 {name}。"
                ),
                split,
            ),
            Self::Encrypted => (
                "encrypted",
                text!("{name} is protected by a password.", "{name} 受密码保护。"),
                text!("Save a copy without the password.", "请另存一份不带密码的副本。"),
            ),
            Self::Scanned => (
                "no_text",
                text!("{name} has no text. It may be a scan.", "{name} 中没有文字，可能是扫描件。"),
                text!(
                    "Run it through text recognition (OCR) first.",
                    "请先对其进行文字识别（OCR）。"
                ),
            ),
            Self::UnknownFont => (
                "no_text",
                text!(
                    "The text of {name} is in a font that cannot be read.",
                    "{name} 中的文字所用的字体无法读取。"
                ),
                text!(
                    "Run it through text recognition (OCR) first.",
                    "请先对其进行文字识别（OCR）。"
                ),
            ),
            Self::Unsupported => (
                "not_text",
                text!(
                    "{name} is in a format that Factotum cannot read.",
                    "Factotum 无法读取 {name} 的格式。"
                ),
                text!(
                    "Open it in the program that made it, and save it as docx, xlsx, pptx or PDF.",
                    "请用创建它的程序打开，并另存为 docx、xlsx、pptx 或 PDF。"
                ),
            ),
            Self::OutlookMessage => (
                "not_text",
                text!(
                    "{name} is in Outlook's own format, which Factotum cannot read.",
                    "{name} 是 Outlook 的专用格式，Factotum 无法读取。"
                ),
                text!("Save the email as .eml or PDF.", "请将邮件另存为 .eml 或 PDF。"),
            ),
            Self::PictureInMail => (
                "not_text",
                text!("{name} is a picture, so it was not read.", "{name} 是图片，因此没有读取。"),
                text!(
                    "If you need the picture, save it from the email and attach it separately.",
                    "如果需要这张图片，请从邮件中另存后单独添加。"
                ),
            ),
            Self::Damaged => (
                "damaged",
                text!(
                    "{name} is damaged, or was saved in a way that Factotum cannot read.",
                    "{name} 已损坏，或采用了 Factotum 不支持的保存方式。"
                ),
                text!(
                    "Open it in the program that made it, and save it again.",
                    "请用创建它的程序打开并重新保存。"
                ),
            ),
            Self::Binary => (
                "not_text",
                text!(
                    "{name} is not a type of file that Factotum can read.",
                    "无法读取 {name} 这类文件。"
                ),
                text!(
                    "Use text, Markdown, CSV, HTML, PDF, docx, xlsx, pptx or .eml.",
                    "请使用文本、Markdown、CSV、HTML、PDF、docx、xlsx、pptx 或 .eml 文件。"
                ),
            ),
            Self::NotText(fault) => {
                let suggestion = text!(
                    "Save the file as UTF-8. In Excel, choose “CSV UTF-8”.",
                    "请将文件另存为 UTF-8 编码。在 Excel 中请选择“CSV UTF-8”。"
                );
                return Error { suggestion, ..fault.in_file(name) };
            }
        };
        Error::new(code, message, suggestion)
    }
}
