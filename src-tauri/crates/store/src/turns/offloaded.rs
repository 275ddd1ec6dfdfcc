//! Tool results too large for a request, kept whole as `results/CHAT/TURN-MESSAGE.txt`.
//! A sub-agent's are with those of the chat that owns it.

use std::{collections::HashMap, fs, io::Write, ops::RangeBounds, path::PathBuf, sync::Mutex};

use base::{Error, Locking, Result};
use llm::Message;

use super::{Turns, children, history::Stored};
use crate::{
    files,
    ids::{ChatId, MessageId, TurnId},
};

const FOLDER: &str = "results";

/// Those of private chats, which are kept in memory.
#[derive(Default)]
pub(crate) struct PrivateResults(pub(crate) Mutex<HashMap<MessageId, (ChatId, String)>>);

impl Turns<'_> {
    /// All of a message: its file if it was offloaded, or else what the chat holds.
    pub fn whole_text(self, chat: ChatId, stored: Stored) -> Result<String> {
        if stored.outcome.is_some_and(|outcome| outcome.offloaded.is_some()) {
            if let Some((_, text)) = self.store.held::<PrivateResults>().0.locked().get(&stored.id)
            {
                return Ok(text.clone());
            }
            let owner = self.store.read_in(chat, |db| children::owner(db, chat))?;
            let path = self.result_path(owner, stored.turn, stored.id);
            return fs::read_to_string(&path).map_err(|cause| Error::file(&path, &cause));
        }
        Ok(match stored.message {
            Message::User { text, .. } | Message::Tool { content: text, .. } => text,
            Message::Assistant(reply) => reply.text,
        })
    }

    pub(super) fn offload(
        self,
        chat: ChatId,
        turn: TurnId,
        id: MessageId,
        text: &str,
    ) -> Result<()> {
        if chat.is_private() {
            self.store.held::<PrivateResults>().0.locked().insert(id, (chat, text.to_owned()));
            return Ok(());
        }
        self.store.home.folder(&format!("{FOLDER}/{chat}"))?;
        let path = self.result_path(chat, turn, id);
        (base::private_file().write(true).create(true).truncate(true).open(&path))
            .and_then(|mut file| file.write_all(text.as_bytes()).and_then(|()| file.sync_all()))
            .inspect_err(|_| drop(fs::remove_file(&path)))
            .map_err(|cause| Error::file(&path, &cause))
    }

    /// Removes the files of some of a chat's turns.
    pub(crate) fn remove_results(
        self,
        chat: ChatId,
        turns: impl RangeBounds<TurnId>,
    ) -> Result<()> {
        let folder = self.store.home.path().join(FOLDER).join(chat.to_string());
        for path in files::entries(&folder) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let turn = name.split('-').next().and_then(|turn| turn.parse::<TurnId>().ok());
            if turn.is_some_and(|turn| turns.contains(&turn)) {
                files::remove(&path)?;
            }
        }
        // This fails, as it should, if other turns still have files.
        fs::remove_dir(folder).ok();
        Ok(())
    }

    fn result_path(self, chat: ChatId, turn: TurnId, id: MessageId) -> PathBuf {
        self.store.home.path().join(FOLDER).join(chat.to_string()).join(format!("{turn}-{id}.txt"))
    }
}
