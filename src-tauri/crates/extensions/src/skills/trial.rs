//! Trying a changed skill. Its file stays as it is until the new version is promoted.

use std::sync::Arc;

use base::{Error, Result, text};
use store::{Dealt, Share, SkillVersion, Trial, TrialId};

use super::{Skill, SkillRow, Skills, edit::checked, gone, scan::Entry};

impl Skills {
    pub fn begin_trial(&self, id: &str, text: &str, share: Share) -> Result<Trial> {
        let entry = self.entry(id)?;
        let (changed, command) = (checked(text, &entry.bundle)?, entry.command());
        if entry.active().is_none() {
            return Err(Error::new(
                "skill_not_in_use",
                text!("Only a skill that is in use can be tried.", "只能试用正在使用的技能。"),
                text!("Save it instead, or turn it on first.", "可以直接保存，或先启用该技能。"),
            ));
        }
        if changed.command != command {
            return Err(Error::new(
                "trial_renames",
                text!(
                    "A version on trial must keep the name {command}.",
                    "试用版本必须沿用名称 {command}。"
                ),
                text!(
                    "Put the name back, and change it after the trial.",
                    "请改回名称，试用结束后再改名。"
                ),
            ));
        }
        self.store.trial(self.store.begin_trial(&command, text, share)?)
    }

    /// Makes the new version the skill. What the file held, which another program may have changed
    /// since the trial began, is set aside first.
    pub fn promote(&self, id: TrialId) -> Result<SkillRow> {
        let trial = self.store.trial(id)?;
        let bundle = self.foremost(&trial.skill)?.bundle;
        let replaced = bundle.manifest()?;
        let kept = self.store.keep_replaced(&trial.skill, &replaced)?;
        let saved = self.save(&bundle.id(), &trial.text, Some(&replaced));
        match saved {
            Ok(_) => self.store.end_trial(id, true)?,
            Err(_) => self.store.delete_set_aside(kept)?,
        }
        saved
    }

    /// The text that a trial's version would replace.
    pub fn old_version(&self, trial: &Trial) -> Result<String> {
        self.foremost(&trial.skill)?.bundle.manifest()
    }

    /// The skill as a chat was dealt it. Once that trial has ended, nothing is left of the deal.
    pub fn as_dealt(
        &self,
        skill: Arc<Skill>,
        dealt: Option<Dealt>,
    ) -> Result<(Arc<Skill>, Option<Dealt>)> {
        let trial = self.store.trial_of(&skill.command)?;
        let Some((trial, dealt)) =
            trial.zip(dealt).filter(|(trial, dealt)| trial.id == dealt.trial)
        else {
            return Ok((skill, None));
        };
        let skill = match dealt.version {
            SkillVersion::Old => skill,
            SkillVersion::New => {
                let changed = checked(&trial.text, &skill.bundle)?;
                Arc::new(Skill { on_trial: Some(trial.text), ..changed })
            }
        };
        Ok((skill, Some(dealt)))
    }

    /// The skill that answers to a command, whether or not it is turned on.
    fn foremost(&self, command: &str) -> Result<Entry> {
        let library = self.library()?;
        let answers = |entry: &&Entry| entry.skill.is_ok() && entry.command() == command;
        library.entries.iter().find(answers).cloned().ok_or_else(gone)
    }
}
