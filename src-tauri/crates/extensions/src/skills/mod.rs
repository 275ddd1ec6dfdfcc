//! Skills: folders with a `SKILL.md` that tells the model how to do one kind of job.

mod advice;
mod bundle;
mod edit;
mod folders;
mod import;
mod listing;
mod scan;
mod skill;
mod trial;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::{Arc, Mutex, Weak},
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
};
use crate::{files::command_of, watcher::Watcher};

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
            this: this.clone(),
        })
    }

    /// From now on, follows changes that other programs make to the folders.
    pub fn watch(&self) {
        let mut watcher = self.watcher.locked();
        let this = self.this.clone();
        let started = self.store.setting().and_then(|choices: Choices| {
            let roots = [self.own_folder()].into_iter().chain(choices.folders).collect();
            Watcher::start(roots, move || this.upgrade().iter().for_each(|this| this.changed()))
        });
        *watcher =
            started.inspect_err(|error| tracing::warn!(code = error.code, "not watched")).ok();
        *self.scanned.locked() = None;
    }

    /// The skills that loaded, are turned on and are not shadowed, in order of precedence.
    pub fn enabled(&self) -> Vec<Arc<Skill>> {
        let library =
            self.library().inspect_err(|error| tracing::warn!(code = error.code, "not read"));
        library.unwrap_or_default().entries.iter().filter_map(Entry::active).cloned().collect()
    }

    /// An enabled skill, by its name or else by its alias, whatever the case.
    pub fn find(&self, name: &str) -> Option<Arc<Skill>> {
        let (wanted, skills) = (command_of(name), self.enabled());
        let aliased =
            |skill: &&Arc<Skill>| skill.alias.as_deref().is_some_and(|a| command_of(a) == wanted);
        let named = skills.iter().find(|skill| skill.command == wanted);
        named.or_else(|| skills.iter().find(aliased)).cloned()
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
        let choices: Choices = self.store.setting()?;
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
        self.store.update_setting(choose)?;
        self.changed();
        Ok(())
    }

    fn changed(&self) {
        *self.scanned.locked() = None;
        (self.on_change)();
    }
}

fn gone() -> Error {
    Error::new(
        "no_skill",
        text!("That skill is no longer there.", "该技能已不存在。"),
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
                "There is room for {MAX_PHRASES} phrases of up to {MAX_PHRASE_LENGTH} characters.",
                "最多可有 {MAX_PHRASES} 条触发语，每条不超过 {MAX_PHRASE_LENGTH} 个字符。"
            ),
            text!("Keep the few that you would really say.", "请只保留你真正会说的几条。"),
        ));
    }
    Ok(skill::distinct(phrases))
}
