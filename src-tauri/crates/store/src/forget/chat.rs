use std::path::Path;

use base::{Error, Locking, Result, text};
use jiff::Timestamp;
use rusqlite::Connection;

use super::{
    Forgetting,
    owed::{Act, Debt, Ledger},
};
use crate::{
    backups::{self, BackupKind},
    database::{Topic, slices::SHORT_SLICE},
    files,
    ids::{ChatId, TurnId},
    journal, moved, registry,
    sql::{Db, Queries, Seconds},
    turns::{lease::Lease, offloaded::PrivateResults, passages},
};

impl Forgetting<'_> {
    /// Deletes a chat and its workspace. The tasks that it made and the memories saved from it
    /// stay. No byte of it is left after [`Self::finish`].
    pub fn delete_chat(self, lease: Lease) -> Result<()> {
        let chat = lease.chat();
        if chat.is_private() {
            self.remove_chat(chat)?;
            lease.discard();
            return Ok(());
        }
        let began = self.store.read(|db| began(db, chat))?;
        let debt =
            Debt { lineage: self.store.settings().get()?, act: Act::DeleteChat { chat, began } };
        Ledger::open(&self.store.home)?.record(&debt, || self.remove_chat(chat))?;
        lease.discard();

        // Nothing can be erased in a damaged database.
        let damaged = backups::list(&self.store.home).into_iter().filter(|kept| {
            kept.kind == BackupKind::Damaged && began.is_some_and(|began| kept.made >= began)
        });
        let paths: Vec<_> =
            damaged.map(|kept| kept.path(&self.store.home).display().to_string()).collect();
        if paths.is_empty() {
            return Ok(());
        }
        let backups = paths.join(", ");
        Err(Error::new(
            "backup_not_erased",
            text!(
                "The chat was deleted, but a copy may remain in a backup that could not be opened: {backups}",
                "对话已删除，但以下备份无法打开，其中可能仍有该对话：{backups}"
            ),
            text!(
                "If you do not need that backup, delete it in Settings > Data.",
                "如果不再需要该备份，请在“设置 > 数据”中将其删除。"
            ),
        ))
    }

    pub(super) fn remove_chat(self, chat: ChatId) -> Result<()> {
        if !chat.is_private() {
            self.unindex(chat)?;
        }
        self.store.workspaces().of_chat(chat)?.as_deref().map_or(Ok(()), files::remove_folder)?;
        self.store.drafts().save_files(Some(chat), &[])?;
        self.store.turns().remove_results(chat, ..)?;
        self.store.write_in(chat, Topic::All, |db| delete(db, chat))?;
        self.store.held::<PrivateResults>().0.locked().retain(|_, (owner, _)| *owner != chat);
        self.store.index().forget_held();
        Ok(())
    }

    /// The slow part of deleting a long chat, which goes a turn at a time.
    fn unindex(self, chat: ChatId) -> Result<()> {
        let sql = "SELECT id FROM turns WHERE chat = ? ORDER BY id";
        let mut turns: Vec<TurnId> = self.store.read(|db| db.values(sql, [chat]))?;
        self.store.in_slices(SHORT_SLICE, None, |db| {
            let Some(turn) = turns.pop() else { return Ok(false) };
            passages::remove(db, chat, turn)?;
            db.run("DELETE FROM requests WHERE turn = ?", [turn])?;
            Ok(true)
        })
    }
}

/// When a chat's first turn began. It tells the chat from an imported one that has the same id.
pub(super) fn began(db: &Connection, chat: ChatId) -> Db<Option<Timestamp>> {
    let sql = "SELECT started FROM turns WHERE chat = ? ORDER BY id LIMIT 1";
    Ok(db.optional(sql, [chat])?.map(|Seconds(started)| started))
}

/// In a backup, and in the files that were kept with it.
pub(super) fn delete_in_copy(db: &Connection, chat: ChatId, files: Option<&Path>) -> Db<bool> {
    if let Some(files) = files {
        for folder in registry::BY_CHAT {
            files::remove_folder(&files.join(folder).join(chat.to_string()))?;
        }
    }
    delete(db, chat)
}

/// Whether there was such a chat. Whatever has a foreign key to it goes with it.
fn delete(db: &Connection, chat: ChatId) -> Db<bool> {
    journal::drop_files(db, &moved::workspaces(db)?.join(chat.to_string()))?;
    passages::remove(db, chat, TurnId::default())?;
    db.run(
        "DELETE FROM memories WHERE consent IS NULL AND (chat = ?1 OR id IN
            (SELECT memory FROM memory_links JOIN turns ON turns.id = turn WHERE turns.chat = ?1))",
        [chat],
    )?;
    db.run("DELETE FROM drafts WHERE chat = ?", [chat])?;
    Ok(db.run("DELETE FROM chats WHERE id = ?", [chat])? > 0)
}
