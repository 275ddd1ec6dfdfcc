//! A running turn holds its chat, against this process and others. The hold is a file lock, which
//! the system drops when a process dies; that is how a dead turn is told from a slow one.

use std::{fs, path::PathBuf};

use base::{Code, Error, Result, text};

use super::{Turns, children, model::TurnState};
use crate::{ids::ChatId, lock::Lock, sql::Queries};

#[derive(Debug)]
pub struct Lease {
    chat: ChatId,
    _lock: Lock,
    path: PathBuf,
}

impl Lease {
    pub fn chat(&self) -> ChatId {
        self.chat
    }

    /// The error of a turn whose process died.
    pub fn lost() -> Error {
        Error::new(
            Code::Interrupted,
            text!(
                "Factotum closed before this reply was finished.",
                "回复尚未完成，Factotum 就已关闭。"
            ),
            text!("Retry to continue from here.", "点击重试即可从这里继续。"),
        )
    }

    pub(crate) fn discard(self) {
        fs::remove_file(&self.path).ok();
    }
}

impl Turns<'_> {
    /// Takes a chat, and ends any turn that died in it.
    pub fn lease(self, chat: ChatId) -> Result<Lease> {
        let chat = self.store.read_in(chat, |db| children::owner(db, chat))?;
        let lease = self.hold(chat)?;
        self.store.journal().recover();
        // Newest first, so that a sub-agent's turn ends before the turn that it works for.
        let sql = "SELECT id FROM turns WHERE state = 'running'
                     AND chat IN (SELECT id FROM chats WHERE id = ?1 OR owner = ?1)
                   ORDER BY id DESC";
        for turn in self.store.read_in(chat, |db| db.values(sql, [chat]))? {
            self.end(turn, TurnState::Failed, Some(&Lease::lost()))?;
        }
        Ok(lease)
    }

    pub(super) fn hold(self, chat: ChatId) -> Result<Lease> {
        let name = format!("chat-{chat}");
        let Some(lock) = Lock::try_take(&self.store.home, &name)? else {
            return Err(Error::new(
                Code::ChatBusy,
                text!("The assistant is still replying in this chat.", "助手仍在回复此对话。"),
                text!("Wait for the reply to finish, or stop it.", "请等待回复完成，或停止回复。"),
            ));
        };
        Ok(Lease { chat, _lock: lock, path: self.store.home.path().join("locks").join(name) })
    }
}
