//! Commands that forget memories, and the cleaning that follows them and the deletion of a chat.

use std::{
    path::PathBuf,
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use base::Result;
use store::{Actor, Erasure, ForgetReceipt, MemoryId, Store, Ticked};

use crate::{commands::commands, person::Person};

/// How long the command line, which must exit, waits for a reply that may repeat what it has forgotten.
const COMMAND_PATIENCE: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(50);
/// How long the window waits for the backups to be cleaned, so that a few small ones need no notice.
const WINDOW_PATIENCE: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub struct Forgetting {
    pub(crate) store: Arc<Store>,
    pub(crate) person: Arc<Person>,
    pub(crate) actor: Actor,
}

#[commands]
impl Forgetting {
    /// The receipt that forgetting would give. Nothing is changed.
    pub fn preview_forget_memory(
        &self,
        id: MemoryId,
        keep_conversation: bool,
        ticked: Option<Ticked>,
    ) -> Result<ForgetReceipt> {
        self.store.forgetting().preview(&self.erasure(Some(id), keep_conversation, ticked)?)
    }

    /// It cannot be undone. With `keep_conversation`, the turns that the memory came from lose only
    /// its exact words. Any other place that has them stays as it is, unless it is `ticked`.
    pub fn forget_memory(
        &self,
        id: MemoryId,
        keep_conversation: bool,
        ticked: Option<Ticked>,
    ) -> Result<ForgetReceipt> {
        self.forget(self.erasure(Some(id), keep_conversation, ticked)?)
    }

    pub fn preview_forget_all_memories(
        &self,
        keep_conversation: bool,
        ticked: Option<Ticked>,
    ) -> Result<ForgetReceipt> {
        self.store.forgetting().preview(&self.erasure(None, keep_conversation, ticked)?)
    }

    /// Proposals go too.
    pub fn forget_all_memories(
        &self,
        keep_conversation: bool,
        ticked: Option<Ticked>,
    ) -> Result<ForgetReceipt> {
        self.forget(self.erasure(None, keep_conversation, ticked)?)
    }

    /// Deletes a file that a receipt named as one that cannot be erased in.
    pub fn delete_leftover(&self, path: PathBuf) -> Result<()> {
        self.store.forgetting().delete_leftover(self.person.consent()?, &path)
    }

    /// Returns once no file has a byte of what was forgotten or deleted.
    pub fn finish_erasing(&self) -> Result<()> {
        self.store.forgetting().finish()
    }
}

impl Forgetting {
    /// Whether an erasure is unfinished, and nobody is finishing it.
    pub fn is_erasing_due(&self) -> bool {
        self.store.forgetting().is_due()
    }

    /// Cleans the backups of what was erased. The command line waits for that, and the window does
    /// not. The store records a failure.
    pub(crate) fn clean_up(&self) {
        let store = &self.store;
        if self.actor != Actor::Window {
            store.forgetting().finish().ok();
        } else if store.forgetting().is_unfinished() && !store.forgetting().try_to_finish() {
            finish_in_background(store.clone()).recv_timeout(WINDOW_PATIENCE).ok();
        }
    }

    fn erasure(
        &self,
        id: Option<MemoryId>,
        keep_conversation: bool,
        ticked: Option<Ticked>,
    ) -> Result<Erasure> {
        self.store.forgetting().prepare(id, keep_conversation, ticked.unwrap_or_default())
    }

    /// A reply that is being written may still repeat the text, so it is erased again after that.
    fn forget(&self, mut erasure: Erasure) -> Result<ForgetReceipt> {
        let mut receipt = self.store.forgetting().forget(self.person.consent()?, &mut erasure)?;
        if erasure.met_a_reply() && self.actor == Actor::Window {
            let forgetting = self.clone();
            thread::spawn(move || match forgetting.forget_after_reply(erasure, Duration::MAX) {
                Ok(_) => forgetting.clean_up(),
                Err(error) => tracing::warn!(code = &*error.code, "could not erase a late reply"),
            });
        } else if erasure.met_a_reply() && !self.forget_after_reply(erasure, COMMAND_PATIENCE)? {
            receipt.note_unfinished_reply();
        }
        self.clean_up();
        self.store.forgetting().update_receipt(&mut receipt);
        Ok(receipt)
    }

    /// Whether the reply ended in time.
    fn forget_after_reply(&self, mut erasure: Erasure, patience: Duration) -> Result<bool> {
        let started = Instant::now();
        while self.store.forgetting().is_still_answering(&erasure) {
            if started.elapsed() > patience {
                return Ok(false);
            }
            thread::sleep(POLL);
        }
        self.store.forgetting().forget(self.person.consent()?, &mut erasure).map(|_| true)
    }
}

/// The receiver hears when it has ended.
pub(crate) fn finish_in_background(store: Arc<Store>) -> mpsc::Receiver<()> {
    let (ended, end) = mpsc::channel();
    thread::spawn(move || {
        if let Err(error) = store.forgetting().finish() {
            tracing::warn!(code = &*error.code, "could not clean the backups");
        }
        drop(store);
        ended.send(()).ok();
    });
    end
}
