//! Putting another database in the place of the one that is open.

pub(crate) mod bare_keys;
pub(crate) mod incoming;
pub(crate) mod preview;
pub(crate) mod recovery;

use std::path::PathBuf;

use base::{Code, Error, Result, text};
use rusqlite::{Connection, backup};
use serde::Serialize;
use ts_rs::TS;

use crate::{
    backups::{Backup, BackupKind, copy, find, list, making::keep, staging::BackupLock, swap},
    connection::{FILE, open_existing},
    database::{Topic, noun},
    forget::owed,
    memories::consent::Consent,
    migrate, moved,
    registry::LASTING_SETTINGS,
    sql::{Db, Fault, Queries},
    sync_account::mark_restored,
    wipe::mark_unwiped,
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Restored {
    pub restored: Backup,
    /// What was there before. It is absent only if the database had gone.
    pub kept: Option<Backup>,
    /// The newer backups that could not be used, when the latest good one was asked for.
    pub passed_over: Vec<Backup>,
}

noun! { restoring -> Restoring }

impl Restoring<'_> {
    /// Goes back to a backup, or to the latest good one. Other processes may stay open.
    pub fn restore(self, _: &Consent, name: Option<&str>) -> Result<Restored> {
        let lock = BackupLock::take(&self.store.home)?;
        let (chosen, staged) = stage(&lock, name)?;
        let files = swap::files_of(&self.store.home, &staged)?;
        let kept = self.install(&lock, &staged, files, BackupKind::BeforeRestore)?;
        Ok(Restored { kept: Some(kept), ..chosen })
    }

    /// Returns the backup of what was there. No write can come between that backup and the change,
    /// which is one transaction.
    pub(super) fn install(
        self,
        lock: &BackupLock,
        staged: &Connection,
        files: Option<PathBuf>,
        kind: BackupKind,
    ) -> Result<Backup> {
        self.refuse_while_answering()?;
        // A sync or a refresh takes many writes, which must all go to one database.
        let _sync = self.store.syncing().lock()?;
        let _calendars = self.store.calendars().lock()?;
        let path = self.store.database_path();
        let install = || -> Db<Backup> {
            let mut live = open_existing(&path)?;
            let copying = backup::Backup::new(staged, &mut live)?;
            // Copies nothing, and takes the write lock.
            copy::step(&copying, 0)?;

            let file = lock.staging()?.join("present.db");
            let present = copy::copy(&path, &file)?;
            copy::carry_ids(&present, staged)?;
            carry_settings(&present, staged)?;
            bare_keys::carry(&present, staged)?;
            // Under the lock, so that nothing can be forgotten between this and the change.
            if kind == BackupKind::BeforeRestore {
                owed::pay_in(&self.store.home, staged, files.as_deref())?;
            }
            let kind = match copy::check(&present) {
                Err(fault) if fault.is_damage() => BackupKind::Damaged,
                checked => checked.map(|()| kind)?,
            };
            drop(present);
            let kept = keep(&self.store.home, &file, kind, self.store.now().timestamp())?;
            let with_files = swap::prepare(lock, staged, files, &kept)?;
            copy::step(&copying, copy::ALL_PAGES)?;
            Ok(Backup { with_files, ..kept })
        };
        let (kept, swapped) = (install(), swap::finish(lock));
        self.store.index().forget_held();
        self.store.announce(Some(Topic::All));
        let kept = kept?;
        swapped?;
        // Without a new backup, the latest would be of the data that was just replaced.
        self.store.backups().make_of_kind(lock, BackupKind::Automatic).ok();
        Ok(kept)
    }

    fn refuse_while_answering(self) -> Result<()> {
        let sql = "SELECT chat FROM turns WHERE state = 'running'";
        // A damaged database may fail this query, and must still be restorable.
        let chats = self.store.read(|db| db.values(sql, [])).unwrap_or_default();
        let is_busy =
            |chat| self.store.turns().lease(chat).is_err_and(|error| error.code == Code::ChatBusy);
        if !chats.into_iter().any(is_busy) {
            return Ok(());
        }
        Err(Error::new(
            Code::ChatBusy,
            text!(
                "Nothing was changed, because the assistant is still writing a reply.",
                "还有回复正在生成，因此未作任何改动。"
            ),
            text!("Wait for the reply to finish, or stop it.", "请等待回复完成，或停止回复。"),
        ))
    }
}

fn carry_settings(present: &Connection, staged: &Connection) -> Db<()> {
    for key in LASTING_SETTINGS {
        let sql = "SELECT value FROM settings WHERE key = ?";
        // A damaged database may fail this query, and must still be restorable.
        match present.optional::<String>(sql, [key]).unwrap_or_default() {
            Some(value) => staged.run("REPLACE INTO settings VALUES (?, ?)", [key, value.as_str()]),
            None => staged.run("DELETE FROM settings WHERE key = ?", [key]),
        }?;
    }
    Ok(())
}

/// A checked and up-to-date copy of a backup, or of the latest that has one.
pub(super) fn stage(lock: &BackupLock, name: Option<&str>) -> Result<(Restored, Connection)> {
    let candidates = match name {
        Some(name) => vec![find(&lock.home, name)?],
        None => list(&lock.home),
    };
    let is_unusable =
        |error: &Error| matches!(error.code, Code::BackupUnusable | Code::NewerDatabase);
    let mut passed_over = Vec::new();
    for backup in candidates {
        match stage_one(lock, &backup) {
            Err(error) if name.is_none() && is_unusable(&error) => {
                if backup.kind != BackupKind::Damaged {
                    passed_over.push(backup);
                }
            }
            staged => return Ok((Restored { restored: backup, kept: None, passed_over }, staged?)),
        }
    }
    Err(Error::new(
        Code::NoBackup,
        text!("There is no usable backup to restore.", "没有可用于恢复的备份。"),
        text!(
            "If Factotum cannot open its data, run `factotum backup start-afresh`. This keeps the old database as a separate file and starts an empty one. You can then import an export.",
            "如果 Factotum 无法打开数据，请运行 `factotum backup start-afresh`。它会另行保留原数据库，并新建一个空数据库，之后你可以导入先前导出的文件。"
        ),
    ))
}

fn stage_one(lock: &BackupLock, backup: &Backup) -> Result<Connection> {
    let name = &backup.name;
    if backup.kind == BackupKind::Damaged {
        return Err(backup.damaged());
    } else if !backup.restorable {
        return Err(Error::new(
            Code::BackupUnusable,
            text!(
                "The backup {name} may still contain something that you asked Factotum to forget.",
                "备份 {name} 中可能仍有你要求 Factotum 忘记的内容。"
            ),
            text!("Choose another backup.", "请选择其他备份。"),
        ));
    }
    lock.clear()?;
    let stage = || {
        let mut staged = copy::copy(&backup.path(&lock.home), &lock.staging()?.join(FILE))?;
        copy::check(&staged)?;
        migrate::upgrade(&mut staged)?;
        mark_unwiped(&staged)?;
        moved::follow(&staged, &lock.home)?;
        mark_restored(&staged)?;
        Ok(staged)
    };
    stage().map_err(|fault: Fault| if fault.is_damage() { backup.damaged() } else { fault.0 })
}
