//! Every skill as the Skills screen and `factotum skills list` show it.

use base::{Error, Result, Text};
use serde::Serialize;
use ts_rs::TS;

use super::{Skills, advice, gone, scan::Entry};

/// In order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SkillSource {
    /// The user's skills folder: the only one that Factotum writes to.
    Own,
    /// A further folder that the user turned on.
    Folder,
    BuiltIn,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SkillRow {
    /// The path of its `SKILL.md`. A built-in one's begins with `built-in:`.
    pub id: String,
    /// The folder's name, for a skill that failed to load.
    pub name: String,
    /// What to type after `/`.
    pub command: String,
    pub alias: Option<String>,
    pub argument_hint: Option<String>,
    pub description: String,
    /// Its name for people.
    pub title: Text,
    /// What it does, in a sentence for people.
    pub summary: Text,
    pub source: SkillSource,
    /// The user's switch.
    pub enabled: bool,
    /// Loaded, enabled and not shadowed.
    pub active: bool,
    /// The id of the skill that is used in its place.
    pub shadowed_by: Option<String>,
    pub user_invocable: bool,
    pub model_invocable: bool,
    /// Every trigger phrase: the file's, then the user's.
    pub triggers: Vec<String>,
    /// The user's own trigger phrases.
    pub phrases: Vec<String>,
    /// Why it failed to load.
    pub problems: Vec<Error>,
    pub warnings: Vec<SkillWarning>,
}

/// Advice about a skill that did load.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SkillWarning {
    pub kind: SkillWarningKind,
    pub message: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SkillWarningKind {
    NoDescription,
    TooLong,
    NoOccasion,
    Collides,
    Shadowed,
    AliasTaken,
    NameMismatch,
}

impl Skills {
    /// In order of precedence, with those that failed to load.
    pub fn list(&self) -> Result<Vec<SkillRow>> {
        let entries = &self.library()?.entries;
        Ok(entries.iter().zip(advice::warnings(entries)).map(row).collect())
    }

    pub(super) fn row(&self, id: &str) -> Result<SkillRow> {
        self.list()?.into_iter().find(|row| row.id == id).ok_or_else(gone)
    }
}

fn row((entry, warnings): (&Entry, Vec<SkillWarning>)) -> SkillRow {
    let skill = entry.skill.as_deref().ok();
    SkillRow {
        id: entry.bundle.id(),
        name: skill.map_or_else(|| entry.bundle.folder_name(), |skill| skill.name.clone()),
        command: entry.command(),
        alias: skill.and_then(|skill| skill.alias.clone()),
        argument_hint: skill.and_then(|skill| skill.argument_hint.clone()),
        description: skill.map(|skill| skill.description.clone()).unwrap_or_default(),
        title: skill.map_or_else(
            || Text::verbatim(entry.bundle.folder_name()),
            |skill| skill.title.clone(),
        ),
        summary: skill.map(|skill| skill.summary.clone()).unwrap_or_default(),
        source: entry.source,
        enabled: entry.enabled,
        active: entry.active().is_some(),
        shadowed_by: entry.shadowed_by.clone(),
        user_invocable: skill.is_some_and(|skill| skill.user_invocable),
        model_invocable: skill.is_some_and(|skill| skill.model_invocable),
        triggers: skill.map(|skill| skill.triggers.clone()).unwrap_or_default(),
        phrases: entry.phrases.clone(),
        problems: entry.skill.clone().err().into_iter().collect(),
        warnings,
    }
}
