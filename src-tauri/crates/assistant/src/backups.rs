//! Commands on backups, and on the export and import of everything.

use std::{path::PathBuf, thread, time::Duration};

use agent::Permissions;
use base::{Error, Result, Text};
use serde::Serialize;
use store::{Actor, Backup, BackupPreview, Backups, Exported, Incoming, Restored, Tidying, Topic};
use ts_rs::TS;

use crate::{Assistant, Endpoint, Event, Options, commands::commands, forgetting};

/// How long quitting waits for its own last reads and writes to end.
const QUIT_PATIENCE: Duration = Duration::from_secs(2);

/// What an export holds.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Contents {
    pub tasks: u32,
    pub chats: usize,
    pub memories: usize,
    pub files: usize,
    /// These take effect only if the user trusts the file.
    pub powers: Vec<Power>,
}

/// Something that would run, or reach a folder or a server, without asking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Power {
    pub kind: PowerKind,
    /// Its command, address, path or name.
    pub what: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PowerKind {
    Hook,
    Server,
    Provider,
    Folder,
    WritableFolder,
    SkillFolder,
    AllowedTool,
    Routine,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Imported {
    #[serde(flatten)]
    pub contents: Contents,
    pub trusted: bool,
    /// What was here before, files and all.
    pub kept: Backup,
}

commands! {
    BackupCommand, BackupReplies;
    blocking {
        fn backups() -> Backups;
        fn back_up() -> Backup;
        fn preview_backup(name: Option<String>) -> BackupPreview;
        fn restore_backup(name: Option<String>) -> Restored;
        fn delete_backup(name: String) -> ();
        fn export_everything(path: PathBuf) -> Exported;
        fn preview_everything(path: PathBuf) -> Contents;
        fn import_everything(path: PathBuf, trusted: bool) -> Imported;
    }
    awaited {}
}

impl Assistant {
    pub fn backups(&self) -> Result<Backups> {
        Ok(Backups { cleaning: self.store().cleaning(), ..Backups::of(self.store().home()) })
    }

    /// What has expired is dropped first, so that it does not live on in the copy.
    pub fn back_up(&self) -> Result<Backup> {
        self.tidy(Tidying::Whole);
        self.store().back_up()
    }

    /// Whether an automatic backup is due. Whoever is told so calls [`Self::back_up_changes`].
    pub fn claim_backup(&self) -> bool {
        self.store().claim_backup()
    }

    /// Makes none if nothing has changed since the last. A cleaning that failed is tried again first.
    pub fn back_up_changes(&self) -> Result<Option<Backup>> {
        self.finish_erasing().ok();
        self.tidy(Tidying::Whole);
        self.store().back_up_changes()
    }

    /// What to tell the user while the last backup is one that failed.
    pub fn backup_warning(&self) -> Option<Text> {
        self.store().backup_failure().as_ref().map(warning)
    }

    /// Why something that was forgotten or deleted is still in a backup.
    pub fn cleaning_failure(&self) -> Option<Error> {
        self.store().cleaning_failure()
    }

    /// What [`Self::restore_backup`] would change.
    pub fn preview_backup(&self, name: Option<String>) -> Result<BackupPreview> {
        self.store().preview_backup(name.as_deref())
    }

    /// With no name, the latest good one. What is here now is backed up first.
    pub fn restore_backup(&self, name: Option<String>) -> Result<Restored> {
        let restored = self.store().restore(self.consent()?, name.as_deref())?;
        self.clean_up_after_erasing();
        Ok(restored)
    }

    pub fn delete_backup(&self, name: String) -> Result<()> {
        self.store().delete_backup(&name)
    }

    pub fn export_everything(&self, path: PathBuf) -> Result<Exported> {
        self.tidy(Tidying::Whole);
        self.store().export_everything(&path)
    }

    /// Makes every check that an import does, and changes nothing.
    pub fn preview_everything(&self, path: PathBuf) -> Result<Contents> {
        self.look_into(&self.store().unpack(&path)?)
    }

    /// Replaces all that is here, having backed it up.
    pub fn import_everything(&self, path: PathBuf, trusted: bool) -> Result<Imported> {
        let (consent, incoming) = (self.consent()?, self.store().unpack(&path)?);
        let contents = self.look_into(&incoming)?;
        let kept = self.store().import_everything(consent, &incoming, trusted)?;
        Ok(Imported { contents, trusted, kept })
    }

    /// Leaves all the data in the database's one file, for whoever copies that. A command waits for
    /// no other process, which will do the same when it ends.
    pub fn empty_log(&self) {
        let is_app = self.0.options.actor == Actor::Window;
        self.store().empty_log(if is_app { QUIT_PATIENCE } else { Duration::ZERO }).ok();
    }

    /// On a thread of its own, so that no reminder waits for it.
    pub(crate) fn back_up_if_due(&self) {
        if self.is_erasing_due() {
            forgetting::finish_in_background(self.0.store.clone());
        }
        if self.claim_backup() {
            let assistant = self.clone();
            thread::spawn(move || {
                if let Err(error) = assistant.back_up_changes() {
                    tracing::warn!(code = error.code, "could not make a backup");
                    assistant.emit(Event::Warning { topic: Topic::Backups, text: warning(&error) });
                }
            });
        }
    }

    /// Reads it as this data would be read, by an assistant that is given nothing to do.
    fn look_into(&self, incoming: &Incoming) -> Result<Contents> {
        let mut options = Options::new(incoming.home.clone(), self.0.options.actor.clone());
        options.clock = self.0.options.clock.clone();
        let look = || {
            let theirs = Self::open(options)?;
            theirs.settings()?;
            Ok(Contents {
                tasks: incoming.tasks,
                chats: theirs.chats()?.len(),
                memories: theirs.memories(None)?.len(),
                files: incoming.files,
                powers: theirs.powers()?,
            })
        };
        look().map_err(Incoming::blame)
    }

    fn powers(&self) -> Result<Vec<Power>> {
        let mut powers = Vec::new();
        let mut add = |kind, what: String| powers.push(Power { kind, what });
        // A file that cannot be read runs nothing, and is the user's to mend.
        for hook in self.0.hooks.file().into_iter().flat_map(|file| file.hooks) {
            add(PowerKind::Hook, hook.command);
        }
        for server in self.servers()?.into_iter().filter(|server| server.enabled) {
            let target = match server.endpoint {
                Endpoint::Command { command, args, .. } => [vec![command], args].concat().join(" "),
                Endpoint::Url { url, .. } => url,
            };
            add(PowerKind::Server, format!("{}: {target}", server.name));
        }
        for provider in self.provider_choices()?.saved {
            add(PowerKind::Provider, provider.base_url);
        }
        for grant in self.folders()? {
            let kind = if grant.writable { PowerKind::WritableFolder } else { PowerKind::Folder };
            add(kind, grant.path.display().to_string());
        }
        for folder in self.0.skills.chosen_folders()? {
            add(PowerKind::SkillFolder, folder.display().to_string());
        }
        for tool in self.store().setting::<Permissions>()?.allowed() {
            add(PowerKind::AllowedTool, tool.to_owned());
        }
        for routine in self.routines()?.into_iter().filter(|routine| routine.enabled) {
            add(PowerKind::Routine, format!("{}: {}", routine.draft.name, routine.draft.message));
        }
        Ok(powers)
    }
}

fn warning(Error { message, suggestion, .. }: &Error) -> Text {
    Text {
        en: format!("The last backup failed. {} — {}", message.en, suggestion.en),
        zh: format!("上次备份失败。{} — {}", message.zh, suggestion.zh),
    }
}
