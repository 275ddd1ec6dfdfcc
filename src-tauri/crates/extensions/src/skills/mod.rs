//! Skills: folders with a `SKILL.md` that tells the model how to do one kind of job.

mod advice;
mod bundle;
mod edit;
mod folders;
mod import;
mod listing;
mod renaming;
mod scan;
mod skill;
mod versions;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::{Arc, Mutex, OnceLock, Weak},
};

use base::{Error, Home, Locking, Result, text};
use serde::{Deserialize, Serialize};
use store::{Setting, Store};

use self::scan::{Entry, Library};
pub use self::{
    edit::{NewSkill, SkillFile},
    folders::SkillFolder,
    import::{SkillImport, SkippedSkill},
    listing::{SkillRow, SkillSource, SkillWarning, SkillWarningKind},
    skill::Skill,
    versions::{VersionMark, Versions},
};
use crate::{files::command_of, watcher::Watcher};

/// Before a name, it says that the skill is meant and not a workflow.
pub const QUALIFIED: &str = "skill:";

const MAX_PHRASES: usize = 50;
const MAX_PHRASE_LENGTH: usize = 200;

pub struct Skills {
    home: Home,
    user_home: Option<PathBuf>,
    store: Arc<Store>,
    on_change: Box<dyn Fn() + Send + Sync>,
    /// The last scan, and the choices that it was made with.
    scanned: Mutex<Option<(Choices, Arc<Library>)>>,
    watcher: Mutex<Option<Watcher>>,
    versions: OnceLock<Box<dyn Versions>>,
    this: Weak<Self>,
}

/// Kept by a skill's command, so that they pass to the user's own copy of it.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Choices {
    /// In order of precedence.
    folders: Vec<PathBuf>,
    disabled: BTreeSet<String>,
    phrases: BTreeMap<String, Vec<String>>,
}

impl Setting for Choices {
    const KEY: &'static str = "skills";
}

impl Skills {
    /// Reads nothing until it is first used. `user_home` is where `.agents` and `.claude` are.
    pub fn new(
        home: Home,
        user_home: Option<PathBuf>,
        store: Arc<Store>,
        on_change: impl Fn() + Send + Sync + 'static,
    ) -> Arc<Self> {
        Arc::new_cyclic(|this| Self {
            home,
            user_home,
            store,
            on_change: Box::new(on_change),
            scanned: Mutex::default(),
            watcher: Mutex::default(),
            versions: OnceLock::new(),
            this: this.clone(),
        })
    }

    /// From now on, follows changes that other programs make to the folders.
    pub fn watch(&self) {
        let mut watcher = self.watcher.locked();
        let this = self.this.clone();
        let started = self.store.settings().get().and_then(|choices: Choices| {
            let roots = [self.own_folder()].into_iter().chain(choices.folders).collect();
            Watcher::start(roots, move || this.upgrade().iter().for_each(|this| this.changed()))
        });
        *watcher =
            started.inspect_err(|error| tracing::warn!(code = &*error.code, "not watched")).ok();
        // Whoever read the folders before now may have missed a change.
        self.changed();
    }

    /// Has the folders read afresh at their next use.
    pub fn reread(&self) {
        *self.scanned.locked() = None;
    }

    /// The skills that loaded, are turned on and are not shadowed, in order of precedence.
    pub fn enabled(&self) -> Vec<Arc<Skill>> {
        let library =
            self.library().inspect_err(|error| tracing::warn!(code = &*error.code, "not read"));
        library.unwrap_or_default().entries.iter().filter_map(Entry::active).cloned().collect()
    }

    /// An enabled skill, by its name or else by its alias, whatever the case.
    pub fn find(&self, name: &str) -> Option<Arc<Skill>> {
        let wanted = command_of(name.strip_prefix(QUALIFIED).unwrap_or(name));
        let skills = self.enabled();
        let named = skills.iter().find(|skill| skill.command == wanted);
        named.or_else(|| skills.iter().find(|skill| skill.alias.as_ref() == Some(&wanted))).cloned()
    }

    /// Why the skill of this name or alias cannot be started by typing it, if there is such a skill.
    pub fn problem_of(&self, name: &str) -> Option<Error> {
        let wanted = command_of(name.strip_prefix(QUALIFIED).unwrap_or(name));
        let is_named =
            |row: &SkillRow| row.command == wanted || row.alias.as_ref() == Some(&wanted);
        let row = self.list().ok()?.into_iter().find(is_named)?;
        let name = &row.command;
        if let Some(problem) = row.problems.first() {
            let cause = &problem.message;
            let message = text!(
                "The skill {name} could not be loaded. {cause}",
                "技能 {name} 未能加载。{cause}",
                cause
            );
            return Some(Error { message, ..problem.clone() });
        }
        if !row.enabled {
            return Some(Error::new(
                "skill_off",
                text!("The skill {name} is turned off.", "技能 {name} 已停用。"),
                text!("Turn it on in Skills.", "请在“技能”中启用它。"),
            ));
        }
        (!row.user_invocable).then(|| {
            Error::new(
                "skill_not_typed",
                text!(
                    "The skill {name} can only be started by the assistant.",
                    "技能 {name} 只能由助手启动。"
                ),
                text!(
                    "Ask for it in your own words, or remove user-invocable: false from its file.",
                    "请直接用文字提出请求，或从它的文件中删除 user-invocable: false。"
                ),
            )
        })
    }

    pub fn set_enabled(&self, id: &str, enabled: bool) -> Result<()> {
        let command = self.entry(id)?.command();
        self.choose(|choices| {
            if enabled {
                choices.disabled.remove(&command);
            } else {
                choices.disabled.insert(command);
            }
        })
    }

    /// Sets the user's own trigger phrases, which add to those in the skill's file.
    pub fn set_phrases(&self, id: &str, phrases: &[String]) -> Result<()> {
        let (command, phrases) = (self.entry(id)?.command(), checked_phrases(phrases)?);
        self.choose(|choices| {
            choices.phrases.insert(command, phrases);
            choices.phrases.retain(|_, phrases| !phrases.is_empty());
        })
    }

    fn own_folder(&self) -> PathBuf {
        self.home.path().join("skills")
    }

    fn library(&self) -> Result<Arc<Library>> {
        let choices: Choices = self.store.settings().get()?;
        // Held while scanning, so that a change made meanwhile discards this scan.
        let mut scanned = self.scanned.locked();
        if let Some((_, library)) = scanned.as_ref().filter(|(used, _)| *used == choices) {
            return Ok(library.clone());
        }
        let library = Arc::new(Library::scan(&self.own_folder(), &choices));
        *scanned = Some((choices, library.clone()));
        Ok(library)
    }

    fn entry(&self, id: &str) -> Result<Entry> {
        let library = self.library()?;
        library.entries.iter().find(|entry| entry.bundle.id() == id).cloned().ok_or_else(gone)
    }

    fn choose(&self, choose: impl FnOnce(&mut Choices)) -> Result<()> {
        self.store.settings().update(choose)?;
        self.changed();
        Ok(())
    }

    fn changed(&self) {
        self.reread();
        (self.on_change)();
    }
}

fn gone() -> Error {
    Error::new(
        "no_skill",
        text!("That skill no longer exists.", "该技能已不存在。"),
        text!("Choose one from the list of skills.", "请从技能列表中选择。"),
    )
}

/// The user's trigger phrases for a skill or a tool, without blanks and repeats.
pub fn checked_phrases(phrases: &[String]) -> Result<Vec<String>> {
    let too_long = |phrase: &String| phrase.chars().nth(MAX_PHRASE_LENGTH).is_some();
    if phrases.len() > MAX_PHRASES || phrases.iter().any(too_long) {
        return Err(Error::new(
            "too_many_phrases",
            text!(
                "A skill can have up to {MAX_PHRASES} trigger phrases, each up to {MAX_PHRASE_LENGTH} characters long.",
                "最多可有 {MAX_PHRASES} 条触发语，每条不超过 {MAX_PHRASE_LENGTH} 个字符。"
            ),
            text!("Keep only the phrases that you would really say.", "请只保留你真正会说的几条。"),
        ));
    }
    Ok(skill::distinct(phrases))
}
