//! Lets a layer above give a chat another text of a skill than the one in its file.

use std::sync::Arc;

use base::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use store::{ChatId, TurnId};

use super::{Skill, Skills, edit::checked};

/// Says which version of a skill a chat has. The chat keeps it, and only [`Versions`] reads it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct VersionMark(pub Value);

/// A `skill` is named by its command.
pub trait Versions: Send + Sync {
    /// The version for a chat that is loading the skill. `held` is the mark that it has so far.
    fn choose(
        &self,
        skill: &str,
        chat: ChatId,
        held: Option<&VersionMark>,
    ) -> Result<Option<VersionMark>>;

    /// The whole of `SKILL.md` in this version, unless the file itself is to be read.
    fn text(&self, skill: &str, mark: &VersionMark) -> Result<Option<String>>;

    /// Records a use of this version, in place of the plain record of a use.
    fn record_use(
        &self,
        root: (ChatId, TurnId),
        turn: TurnId,
        skill: &str,
        mark: &VersionMark,
    ) -> Result<()>;
}

impl Skills {
    /// Only the first call counts. Without one, every chat gets the files.
    pub fn set_versions(&self, versions: impl Versions + 'static) {
        self.versions.set(Box::new(versions)).ok();
    }

    pub fn choose_version(
        &self,
        skill: &Skill,
        chat: ChatId,
        held: Option<&VersionMark>,
    ) -> Result<Option<VersionMark>> {
        self.versions.get().map_or(Ok(None), |versions| versions.choose(&skill.command, chat, held))
    }

    pub fn in_version(&self, skill: Arc<Skill>, mark: Option<&VersionMark>) -> Result<Arc<Skill>> {
        if let Some((versions, mark)) = self.versions.get().zip(mark)
            && let Some(text) = versions.text(&skill.command, mark)?
        {
            return skill.with_text(text).map(Arc::new);
        }
        Ok(skill)
    }

    /// Records that a skill guided `turn`, which is the turn `root` or works for it.
    pub fn record_use(
        &self,
        root: (ChatId, TurnId),
        turn: TurnId,
        skill: &Skill,
        mark: Option<&VersionMark>,
    ) -> Result<()> {
        match self.versions.get().zip(mark) {
            Some((versions, mark)) => versions.record_use(root, turn, &skill.command, mark),
            None => self.store.activity().record_skill_use(root, turn, &skill.command, None),
        }
    }

    /// The skill with this id, unless it is off, shadowed or failed to load.
    pub fn in_use(&self, id: &str) -> Result<Option<Arc<Skill>>> {
        Ok(self.entry(id)?.active().cloned())
    }

    /// The id and the `SKILL.md` of the skill that answers to a command, even if it is turned off.
    pub fn file_of(&self, command: &str) -> Result<(String, String)> {
        let library = self.library()?;
        let mut loaded = library.entries.iter().filter(|entry| entry.skill.is_ok());
        let entry = loaded.find(|entry| entry.command() == command).ok_or_else(super::gone)?;
        Ok((entry.bundle.id(), entry.bundle.manifest()?))
    }
}

impl Skill {
    /// The skill as it would be if its `SKILL.md` held this text.
    pub fn with_text(&self, text: String) -> Result<Self> {
        let changed = checked(&text, &self.bundle)?;
        Ok(Self { other_text: Some(text), ..changed })
    }
}
