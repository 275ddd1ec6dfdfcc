use std::path::Path;

use base::{Error, Locking, Result, text};
use rusqlite::Connection;

use super::Tally;
use crate::{
    ChatId, Lease, Store, Topic, TurnId,
    chats::{passages, workspace},
    journal,
    sql::{Db, Queries},
};

impl Store {
    /// Leaves no byte of a chat or its workspace. The tasks that it made and the memories saved from it stay.
    pub fn delete_chat(&self, lease: Lease) -> Result<()> {
        let (chat, mut tally) = (lease.chat(), Tally::default());
        let folder = self.workspace(chat)?;
        let delete = |db: &Connection| delete(db, chat, folder.as_deref());
        let erasing = (!chat.is_private()).then(|| self.begin_erasing()).transpose()?;
        if erasing.is_some() {
            self.erase_in_backups(false, &mut tally, delete)?;
        }
        folder.as_deref().map_or(Ok(()), workspace::remove)?;
        self.remove_results(chat, TurnId::default())?;
        self.write_in(chat, Topic::All, delete)?;
        self.private_results.locked().retain(|_, (owner, _)| *owner != chat);
        self.embedder.forget_queries();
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
            text!("Delete that file if you do not need it.", "如果不再需要该文件，请将其删除。"),
        ))
    }
}

/// Whether there was such a chat. Whatever has a foreign key to it goes with it.
fn delete(db: &Connection, chat: ChatId, workspace: Option<&Path>) -> Db<bool> {
    workspace.map_or(Ok(()), |folder| journal::drop_files(db, folder))?;
    passages::remove(db, chat, TurnId::default())?;
    db.run(
        "DELETE FROM memories WHERE consent IS NULL AND (chat = ?1 OR id IN
            (SELECT memory FROM memory_links JOIN turns ON turns.id = turn WHERE turns.chat = ?1))",
        [chat],
    )?;
    db.run("DELETE FROM drafts WHERE chat = ?", [chat])?;
    Ok(db.run("DELETE FROM chats WHERE id = ?", [chat])? > 0)
}
