//! A skill that is saved under another name.

use base::{Error, Result, text};

use super::{Choices, QUALIFIED, Skill, SkillSource, Skills, edit::checked, scan::Entry};
use crate::{files::command_of, frontmatter::Document};

impl Skills {
    /// Refuses a new name that another skill has, since one of the two would then be hidden.
    pub(super) fn check_name(&self, entry: &Entry, new: &str) -> Result<()> {
        // A file that did not load had no name to change, and may be meant to replace a built-in.
        let is_in_the_way = |other: &Entry| {
            other.command() == new && (entry.skill.is_ok() || other.source == SkillSource::Own)
        };
        if entry.command() == new || !self.library()?.entries.iter().any(is_in_the_way) {
            return Ok(());
        }
        Err(Error::new(
            "skill_exists",
            text!("Another skill is already named {new}.", "已有另一个技能名为 {new}。"),
            text!("Choose another name.", "请换一个名称。"),
        ))
    }

    /// What is kept by a skill's command goes with it.
    pub(super) fn follow_name(&self, old: &str, skill: &Skill) -> Result<()> {
        let new = &skill.command;
        if old == new {
            return Ok(());
        }
        self.store.trials().move_versions(old, new, |text| renamed(text, skill))?;
        self.redirect_routines(old, new)?;
        self.choose(|choices| {
            if choices.disabled.remove(old) {
                choices.disabled.insert(new.clone());
            }
            if let Some(phrases) = choices.phrases.remove(old) {
                choices.phrases.insert(new.clone(), phrases);
            }
        })
    }

    fn redirect_routines(&self, old: &str, new: &str) -> Result<()> {
        // A routine may have a bare `/name`, which starts a workflow while the skill is off.
        let is_on = !self.store.settings().get::<Choices>()?.disabled.contains(old);
        for routine in self.store.routines().list()? {
            let typed = routine.draft.message.split_whitespace().next().unwrap_or_default();
            let Some(name) = typed.strip_prefix('/') else { continue };
            let starts_it = match name.strip_prefix(QUALIFIED) {
                Some(name) => command_of(name) == old,
                None => is_on && command_of(name) == old,
            };
            if starts_it {
                self.store.routines().redirect(typed, &format!("/{QUALIFIED}{new}"))?;
            }
        }
        Ok(())
    }
}

/// Another version of `skill`, under the name that it has now. Otherwise promoting that version
/// would bring the old name back. Nothing if its name is written in a way that cannot be changed.
fn renamed(version: &str, skill: &Skill) -> Option<String> {
    let setting = serde_saphyr::to_string(&serde_json::json!({ "name": skill.name })).ok()?;
    let document = Document::parse(version).ok()?;
    let mut lines: Vec<_> = version.split_inclusive('\n').collect();
    match (document.line("name"), document.line("description")) {
        (Some(line), _) => *lines.get_mut(line - 1)? = &setting,
        (None, Some(line)) if line <= lines.len() => lines.insert(line - 1, &setting),
        (None, _) => return None,
    }
    let text = lines.concat();
    checked(&text, &skill.bundle).is_ok_and(|it| it.command == skill.command).then_some(text)
}
