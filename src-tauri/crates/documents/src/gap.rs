//! The parts of a document that cannot be read, though the rest can.

use base::{Error, text};

/// More runs of pages than these are not listed.
const MAX_RUNS: usize = 12;

pub(crate) enum Gap {
    ScannedPages(Vec<u32>),
    PagesInUnknownFont(Vec<u32>),
    DamagedPages(Vec<u32>),
    PictureSlides(Vec<u32>),
    PictureBody,
    EnclosedFiles,
    UnsolvedFormulas,
    DynamicForm,
    RichText,
}

impl Gap {
    pub(crate) fn of(self, name: &str) -> Error {
        let recognise = text!(
            "The rest of the file can be read. To include everything, run the file through text recognition (OCR).",
            "其余内容可以读取。如需全部内容，请先对文件进行文字识别（OCR）。"
        );
        let (message, suggestion) = match self {
            Self::ScannedPages(pages) => {
                let (en, zh) = listed(&pages);
                let message = if pages.len() == 1 {
                    text!(
                        "Page {en} of {name} is a scan or a picture, and cannot be read.",
                        "{name} 的第 {zh} 页是扫描件或图片，无法读取。"
                    )
                } else {
                    text!(
                        "Pages {en} of {name} are scans or pictures, and cannot be read.",
                        "{name} 的第 {zh} 页是扫描件或图片，无法读取。"
                    )
                };
                (message, recognise)
            }
            Self::PagesInUnknownFont(pages) => {
                let (en, zh) = listed(&pages);
                let noun = if pages.len() == 1 { "page" } else { "pages" };
                let message = text!(
                    "Some text on {noun} {en} of {name} is in a font that cannot be read.",
                    "{name} 第 {zh} 页的部分文字所用的字体无法读取。"
                );
                (message, recognise)
            }
            Self::DamagedPages(pages) => {
                let (en, zh) = listed(&pages);
                let noun = if pages.len() == 1 { "page" } else { "pages" };
                (
                    text!(
                        "{name} is damaged on {noun} {en}, where some text may be missing.",
                        "{name} 的第 {zh} 页已损坏，可能缺少部分文字。"
                    ),
                    text!(
                        "The rest of the file can be read. To include everything, print the file to a new PDF.",
                        "其余内容可以读取。如需全部内容，请将文件打印为新的 PDF。"
                    ),
                )
            }
            Self::PictureBody => (
                text!(
                    "The pages of {name} contain only pictures, which cannot be read.",
                    "{name} 的正文只有图片，无法读取。"
                ),
                recognise,
            ),
            Self::EnclosedFiles => (
                text!(
                    "{name} has other files attached to it, which Factotum does not read.",
                    "{name} 内附有其他文件，这些文件不会被读取。"
                ),
                text!(
                    "If you need those files, save them from the PDF and attach them separately.",
                    "如果需要这些文件，请从 PDF 中另存后单独添加。"
                ),
            ),
            Self::PictureSlides(slides) => {
                let (en, zh) = listed(&slides);
                let noun = if slides.len() == 1 { "slide" } else { "slides" };
                (
                    text!(
                        "{name} has only pictures on {noun} {en}, which cannot be read.",
                        "{name} 的第 {zh} 张幻灯片只有图片，无法读取。"
                    ),
                    text!(
                        "The rest of the file can be read. If you need a picture, attach it separately.",
                        "其余内容可以读取。如果需要某张图片，请单独添加。"
                    ),
                )
            }
            Self::UnsolvedFormulas => (
                text!(
                    "{name} has formulas whose results were not saved.",
                    "{name} 中有些公式的结果没有保存。"
                ),
                text!(
                    "Factotum sees only the formulas. To include their results, open the file in a spreadsheet program and save it.",
                    "Factotum 只能读到公式本身。如需计算结果，请用表格软件打开并保存该文件。"
                ),
            ),
            Self::DynamicForm => (
                text!(
                    "{name} is an XFA form, whose fields cannot be read.",
                    "{name} 是 XFA 表单，其中的字段无法读取。"
                ),
                text!(
                    "Open it in Adobe Reader, and print it to a new PDF.",
                    "请用 Adobe Reader 打开，并将其打印为新的 PDF。"
                ),
            ),
            Self::RichText => (
                text!(
                    "{name} is in Rich Text Format. Factotum can read only unaccented Latin letters in this format.",
                    "{name} 是 RTF 格式，其中的中文和带重音的字母无法读取。"
                ),
                text!("Save it as docx or PDF.", "请将其另存为 docx 或 PDF。"),
            ),
        };
        Error::new("partly_read", message, suggestion)
    }
}

/// As `2, 5–7`, in English and in Chinese.
fn listed(numbers: &[u32]) -> (String, String) {
    let runs = numbers.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    });
    let mut runs: Vec<_> = runs.collect();
    if runs.len() > MAX_RUNS {
        runs.splice(MAX_RUNS - 1..runs.len() - 1, ["…".to_owned()]);
    }
    (runs.join(", "), runs.join("、"))
}
