use base::{Error, Locking, Result, text};
use jiff::Timestamp;
use rusqlite::Connection;

use super::Tally;
use crate::{
    ChatId, Lease, Store, Topic, TurnId,
    chats::{passages, workspace},
    journal, moved, registry,
    sql::{Db, Queries, Seconds},
};

impl Store {
    /// Leaves no byte of a chat or its workspace. The tasks that it made and the memories saved from it stay.
    pub fn delete_chat(&self, lease: Lease) -> Result<()> {
        let (chat, mut tally) = (lease.chat(), Tally::default());
        let folder = self.workspace(chat)?;
        let erasing = (!chat.is_private()).then(|| self.begin_erasing()).transpose()?;
        if erasing.is_some() {
            self.delete_in_backups(chat, &mut tally)?;
        }
        folder.as_deref().map_or(Ok(()), workspace::remove)?;
        self.save_draft_files(Some(chat), &[])?;
        self.remove_results(chat, TurnId::default())?;
        self.write_in(chat, Topic::All, |db| delete(db, chat))?;
        self.private_results.locked().retain(|_, (owner, _)| *owner != chat);
        self.forget_held();
        lease.discard();
        erasing.map_or(Ok(()), |erasing| erasing.finish(self))?;

        let backups = tally.left_names().join(", ");
        if backups.is_empty() {
            return Ok(());
        }
        Err(Error::new(
            "backup_not_erased",
            text!(
                "The chat is deleted, but it may still be in a backup that could not be opened: {backups}",
                "对话已删除，但以下备份无法打开，其中可能仍有该对话：{backups}"
            ),
            text!(
                "If you do not need that file, delete it in Settings > Data.",
                "如果不再需要该文件，请在“设置 > 数据”中将其删除。"
            ),
        ))
    }

    fn delete_in_backups(&self, chat: ChatId, tally: &mut Tally) -> Result<()> {
        let start = self.read(|db| began(db, chat))?;
        self.name_damaged(start.unwrap_or(Timestamp::MAX), tally);
        self.erase_in_backups(false, tally, |db, kinship| {
            if !kinship.shares_ids && (start.is_none() || began(db, chat)? != start) {
                return Ok(false);
            }
            for folder in registry::BY_CHAT {
                workspace::remove(&kinship.files.join(folder).join(chat.to_string()))?;
            }
            delete(db, chat)
        })
    }
}

/// With its id, this tells a chat from another computer's.
fn began(db: &Connection, chat: ChatId) -> Db<Option<Timestamp>> {
    let sql = "SELECT started FROM turns WHERE chat = ? ORDER BY id LIMIT 1";
    Ok(db.optional(sql, [chat])?.map(|Seconds(started)| started))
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
