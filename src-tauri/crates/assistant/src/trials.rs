//! Commands on trials of changed skills. Each change announces `Topic::Skills`.

use base::Result;
use extensions::skills::SkillRow;
use store::{SetAside, SetAsideId, Share, Trial, TrialFigures, TrialId};

use crate::{Assistant, EvaluationRequest, EvaluationState, SkillUnderTest, commands::commands};

commands! {
    TrialCommand, TrialReplies;
    blocking {
        fn trials() -> Vec<Trial>;
        fn begin_trial(id: String, text: String, share: Share) -> Trial;
        fn set_trial_share(trial: TrialId, share: Share) -> ();
        fn trial_figures(trial: TrialId) -> TrialFigures;
        fn promote_trial(trial: TrialId) -> SkillRow;
        fn roll_back_trial(trial: TrialId) -> ();
        fn set_aside_versions() -> Vec<SetAside>;
        fn delete_set_aside(id: SetAsideId) -> ();
    }
    awaited {
        fn compare_trial(trial: TrialId) -> ();
    }
}

impl Assistant {
    fn trials(&self) -> Result<Vec<Trial>> {
        self.store().trials()
    }

    /// Tries `text` as the `SKILL.md` of the skill with this id, in place of any other on trial.
    fn begin_trial(&self, id: String, text: String, share: Share) -> Result<Trial> {
        self.0.skills.begin_trial(&id, &text, share)
    }

    /// Chats in which the skill is loaded keep the version that they have.
    fn set_trial_share(&self, trial: TrialId, share: Share) -> Result<()> {
        self.store().set_share(trial, share)
    }

    fn trial_figures(&self, trial: TrialId) -> Result<TrialFigures> {
        self.store().trial_figures(trial)
    }

    /// Runs the skill's cases with the old version and then the new, until either is stopped.
    async fn compare_trial(&self, trial: TrialId) -> Result<()> {
        let trial = self.store().trial(trial)?;
        let mut runs = Vec::new();
        self.store().set_trial_runs(trial.id, &runs)?;
        for text in [self.0.skills.old_version(&trial)?, trial.text] {
            let skill = Some(SkillUnderTest { name: trial.skill.clone(), text });
            let request = EvaluationRequest { skill, ..EvaluationRequest::default() };
            let run = self.evaluate(request, |_| {}).await?;
            if run.about.state != EvaluationState::Done {
                break;
            }
            runs.push(run.id);
            self.store().set_trial_runs(trial.id, &runs)?;
        }
        Ok(())
    }

    /// Saves the new version, and sets the old one aside.
    fn promote_trial(&self, trial: TrialId) -> Result<SkillRow> {
        self.0.skills.promote(trial)
    }

    /// Keeps the old version, and sets the new one aside.
    fn roll_back_trial(&self, trial: TrialId) -> Result<()> {
        self.store().end_trial(trial, false)
    }

    fn set_aside_versions(&self) -> Result<Vec<SetAside>> {
        self.store().set_aside_versions()
    }

    fn delete_set_aside(&self, id: SetAsideId) -> Result<()> {
        self.store().delete_set_aside(id)
    }
}
