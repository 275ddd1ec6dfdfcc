//! Commands on trials of changed skills. Each change announces `Topic::Skills`.

use std::sync::Arc;

use assistant::commands::commands;
use base::{Error, Result, text};
use extensions::skills::{SkillRow, Skills, VersionMark, Versions};
use serde::Deserialize;
use serde_json::json;
use store::{
    ChatId, Dealt, SetAside, SetAsideId, Share, SkillVersion, Store, Trial, TrialFigures, TrialId,
    TurnId,
};

use crate::evaluations::{EvaluationRequest, EvaluationState, Evaluations, SkillUnderTest};

pub(crate) struct Trials {
    pub(crate) store: Arc<Store>,
    pub(crate) skills: Arc<Skills>,
    pub(crate) evaluations: Arc<Evaluations>,
}

#[commands]
impl Trials {
    #[command("trials")]
    #[reads(Skills)]
    fn list(&self) -> Result<Vec<Trial>> {
        self.store.trials().list()
    }

    /// Tries `text` as the `SKILL.md` of the skill with this id, in place of any other on trial.
    fn begin_trial(&self, id: String, text: String, share: Share) -> Result<Trial> {
        let Some(skill) = self.skills.in_use(&id)? else {
            return Err(Error::new(
                "skill_not_in_use",
                text!(
                    "You can try a new version only of a skill that is turned on.",
                    "只有已启用的技能才能试用新版本。"
                ),
                text!(
                    "Turn the skill on first, or just save your changes.",
                    "可以直接保存，或先启用该技能。"
                ),
            ));
        };
        let command = &skill.command;
        if skill.with_text(text.clone())?.command != *command {
            return Err(Error::new(
                "trial_renames",
                text!(
                    "The version you are trying must keep the name {command}.",
                    "试用版本必须沿用名称 {command}。"
                ),
                text!(
                    "Change the name back. You can rename the skill after the trial.",
                    "请改回名称，试用结束后再改名。"
                ),
            ));
        }
        self.store.trials().get(self.store.trials().begin(command, &text, share)?)
    }

    /// Chats in which the skill is loaded keep the version that they have.
    fn set_trial_share(&self, trial: TrialId, share: Share) -> Result<()> {
        self.store.trials().set_share(trial, share)
    }

    #[reads(Tasks, Chats, Activity)]
    fn trial_figures(&self, trial: TrialId) -> Result<TrialFigures> {
        self.store.activity().trial_figures(trial)
    }

    /// Runs the skill's cases with the old version and then the new, until either is stopped.
    async fn compare_trial(&self, trial: TrialId) -> Result<()> {
        let trial = self.store.trials().get(trial)?;
        let mut runs = Vec::new();
        self.store.trials().set_evaluations(trial.id, &runs)?;
        let (_, old) = self.skills.file_of(&trial.skill)?;
        for text in [old, trial.text] {
            let skill = Some(SkillUnderTest { name: trial.skill.clone(), text });
            let request = EvaluationRequest { skill, ..EvaluationRequest::default() };
            let run = self.evaluations.evaluate(request, |_| {}).await?;
            if run.about.state != EvaluationState::Done {
                break;
            }
            runs.push(run.id);
            self.store.trials().set_evaluations(trial.id, &runs)?;
        }
        Ok(())
    }

    /// Saves the new version. What the file holds now, which another program may have changed since
    /// the trial began, is set aside first.
    fn promote_trial(&self, trial: TrialId) -> Result<SkillRow> {
        let trial = self.store.trials().get(trial)?;
        let (id, replaced) = self.skills.file_of(&trial.skill)?;
        let kept = self.store.trials().keep_replaced(&trial.skill, &replaced)?;
        let saved = self.skills.save(&id, &trial.text, Some(&replaced));
        match saved {
            Ok(_) => self.store.trials().end(trial.id, true)?,
            Err(_) => self.store.trials().delete_set_aside(kept)?,
        }
        saved
    }

    /// Keeps the old version, and sets the new one aside.
    fn roll_back_trial(&self, trial: TrialId) -> Result<()> {
        self.store.trials().end(trial, false)
    }

    #[reads(Skills)]
    fn set_aside_versions(&self) -> Result<Vec<SetAside>> {
        self.store.trials().set_aside_versions()
    }

    fn delete_set_aside(&self, id: SetAsideId) -> Result<()> {
        self.store.trials().delete_set_aside(id)
    }
}

/// Gives each chat the old or the new version of a skill that is on trial.
pub(crate) struct Dealer {
    pub(crate) store: Arc<Store>,
}

impl Versions for Dealer {
    /// A chat keeps the version that it was dealt, even if the skill is started again.
    fn choose(
        &self,
        skill: &str,
        chat: ChatId,
        held: Option<&VersionMark>,
    ) -> Result<Option<VersionMark>> {
        let Some(trial) = self.store.trials().of_skill(skill)? else { return Ok(None) };
        if held.and_then(|mark| dealt_in(&trial, mark)).is_some() {
            return Ok(held.cloned());
        }
        Ok(self.store.trials().deal(&trial, chat)?.map(|dealt| VersionMark(json!(dealt))))
    }

    fn text(&self, skill: &str, mark: &VersionMark) -> Result<Option<String>> {
        let Some(trial) = self.store.trials().of_skill(skill)? else { return Ok(None) };
        let is_new = dealt_in(&trial, mark).is_some_and(|dealt| dealt.version == SkillVersion::New);
        Ok(is_new.then_some(trial.text))
    }

    fn record_use(
        &self,
        root: (ChatId, TurnId),
        turn: TurnId,
        skill: &str,
        mark: &VersionMark,
    ) -> Result<()> {
        let dealt = self.store.trials().of_skill(skill)?.and_then(|trial| dealt_in(&trial, mark));
        self.store.activity().record_skill_use(root, turn, skill, dealt)
    }
}

/// Nothing if the mark is from an earlier trial.
fn dealt_in(trial: &Trial, mark: &VersionMark) -> Option<Dealt> {
    Dealt::deserialize(&mark.0).ok().filter(|dealt| dealt.trial == trial.id)
}
