//! What a check comes to.

use base::{Error, Result, Text, text};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "DoctorCheck")]
pub enum Check {
    Provider,
    Keychain,
    SearchModel,
    Server,
    Hooks,
    Sandbox,
    Tray,
    Shortcut,
    Database,
    Backups,
    Folder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Ok,
    /// It is not there, but it is optional or nothing depends on it yet.
    Notice,
    Broken,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "DoctorFinding")]
pub struct Finding {
    pub check: Check,
    /// Which MCP server.
    pub name: Option<String>,
    pub title: Text,
    pub state: Health,
    /// Absent when all is well, as is the suggestion.
    #[ts(type = "string | null")]
    pub code: Option<base::Code>,
    pub message: Text,
    pub suggestion: Option<Text>,
}

/// A check that fails has found something broken.
pub(super) enum Verdict {
    Works(Text),
    Notice(Error),
}

pub(super) fn notice(code: &str, message: Text, suggestion: Text) -> Result<Verdict> {
    Ok(Verdict::Notice(Error::new(code, message, suggestion)))
}

impl Check {
    /// In the order that they are reported.
    pub(super) const ALL: [Self; 11] = [
        Self::Provider,
        Self::Keychain,
        Self::SearchModel,
        Self::Server,
        Self::Hooks,
        Self::Sandbox,
        Self::Tray,
        Self::Shortcut,
        Self::Database,
        Self::Backups,
        Self::Folder,
    ];

    pub(super) fn found(self, verdict: Result<Verdict>) -> Finding {
        let wrong =
            |state, error: Error| (state, Some(error.code), error.message, Some(error.suggestion));
        let (state, code, message, suggestion) = match verdict {
            Ok(Verdict::Works(message)) => (Health::Ok, None, message, None),
            Ok(Verdict::Notice(error)) => wrong(Health::Notice, error),
            Err(error) => wrong(Health::Broken, error),
        };
        Finding { check: self, name: None, title: self.title(), state, code, message, suggestion }
    }

    fn title(self) -> Text {
        match self {
            Self::Provider => text!("Model provider", "模型服务商"),
            Self::Keychain => text!("Keychain", "钥匙串"),
            Self::SearchModel => text!("Search model", "搜索模型"),
            Self::Server => text!("MCP servers", "MCP 服务器"),
            Self::Hooks => text!("Hooks", "自动命令"),
            Self::Sandbox => text!("Sandbox", "沙箱"),
            Self::Tray => text!("Tray", "系统托盘"),
            Self::Shortcut => text!("Quick add shortcut", "快速添加快捷键"),
            Self::Database => text!("Database", "数据库"),
            Self::Backups => text!("Backups", "备份"),
            Self::Folder => text!("Data folder", "数据文件夹"),
        }
    }
}

impl Finding {
    pub(super) fn of_server(self, name: String) -> Self {
        let title = text!("MCP server “{name}”", "MCP 服务器“{name}”");
        Self { title, name: Some(name), ..self }
    }
}
