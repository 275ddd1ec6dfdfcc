//! The one error shape: what went wrong, and what to do next.

use std::{fmt, io, path::Path};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Code, Language, Text, explain, quote, text};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "Failure")]
pub struct Error {
    /// Stable and in snake case, for programs to match on.
    #[ts(type = "string")]
    pub code: Code,
    pub message: Text,
    pub suggestion: Text,
}

/// An error in one language, as the command line prints it and the model reads it.
#[derive(Debug, Serialize)]
pub struct PlainError<'a> {
    pub code: &'a str,
    pub message: &'a str,
    pub suggestion: &'a str,
}

impl Error {
    pub fn new(code: impl Into<Code>, message: Text, suggestion: Text) -> Self {
        Self { code: code.into(), message, suggestion }
    }

    /// A fault in Factotum itself, which no input should be able to cause.
    pub fn internal(cause: impl fmt::Display) -> Self {
        let Text { en, zh } = quote(cause);
        Self::new(
            Code::Internal,
            text!("Something went wrong inside Factotum: {en}", "Factotum 内部出错：{zh}"),
            text!(
                "Try again. If it happens again, please report the problem.",
                "请重试。如果再次出现，请向我们反馈。"
            ),
        )
    }

    pub fn disk_full() -> Self {
        Self::new(
            Code::DiskFull,
            text!(
                "The disk is full, so this could not be done. Everything that you saved earlier is safe.",
                "磁盘已满，无法完成此操作。之前保存的内容不受影响。"
            ),
            text!("Free up some disk space and try again.", "请腾出一些磁盘空间后重试。"),
        )
    }

    pub fn if_disk_full(cause: &io::Error) -> Option<Self> {
        matches!(cause.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
            .then(Self::disk_full)
    }

    pub fn file(path: &Path, cause: &io::Error) -> Self {
        if let Some(full) = Self::if_disk_full(cause) {
            return full;
        }
        let path = path.display();
        let Text { en, zh } = explain(cause);
        Self::new(
            "file_error",
            text!("Could not use {path}: {en}", "无法使用 {path}：{zh}"),
            text!(
                "Check that the path is correct and that you have permission to use it.",
                "请检查路径是否正确，以及你是否有访问权限。"
            ),
        )
    }

    pub fn plain(&self, language: Language) -> PlainError<'_> {
        PlainError {
            code: &self.code,
            message: self.message.get(language),
            suggestion: self.suggestion.get(language),
        }
    }

    /// The error as a tool's result.
    pub fn for_model(&self) -> String {
        serde_json::json!({ "error": self.plain(Language::En) }).to_string()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message.en)
    }
}

impl std::error::Error for Error {}
