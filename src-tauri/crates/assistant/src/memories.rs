//! Commands on memories. Only these hold the store's [`Consent`], and no tool can reach them.

use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

use base::{Error, Result, text};
use serde::Serialize;
use store::{
    Actor, Consent, Erasure, ForgetReceipt, Memory, MemoryId, MemorySettings, Topic, TurnId,
    TurnMemories,
};

use crate::{Assistant, Event, Ground, commands::commands};

/// How many matches by meaning or keywords a search of the list adds to the literal ones.
const LISTED_MATCHES: usize = 50;
/// How long a command, which must exit, waits for a reply that may repeat what it has forgotten.
const COMMAND_PATIENCE: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(50);

#[derive(Clone, Debug, Serialize)]
pub struct MemorySearch {
    pub hits: Vec<MemoryHit>,
    /// What a turn with this message would be given.
    pub injected: Vec<MemoryId>,
}

#[derive(Clone, Debug, Serialize)]
pub struct MemoryHit {
    pub id: MemoryId,
    pub text: String,
    pub score: f32,
}

pub(crate) struct MemoryPart {
    consent: Option<Consent>,
}

impl MemoryPart {
    pub(crate) fn new(Ground { store, options, .. }: &Ground, consent: Consent) -> Self {
        if let Err(error) = store.expire_proposals().and(store.finish_interrupted_erasing()) {
            tracing::warn!(code = error.code, "could not tidy the memories");
        }
        Self { consent: (!options.automated).then_some(consent) }
    }
}

commands! {
    MemoryCommand, MemoryReplies;
    blocking {
        fn memories(search: Option<String>) -> Vec<Memory>;
        fn memory_proposals() -> Vec<Memory>;
        fn turn_memories(turn: TurnId) -> TurnMemories;
        fn add_memory(text: String) -> Memory;
        fn edit_memory(id: MemoryId, text: String) -> Memory;
        fn pin_memory(id: MemoryId, pinned: bool) -> Memory;
        fn approve_memory(id: MemoryId, text: Option<String>, replace: bool) -> Memory;
        fn decline_memory(id: MemoryId) -> ();
        fn keep_memory(id: MemoryId) -> ();
        fn preview_forget_memory(id: MemoryId, keep_conversation: bool) -> ForgetReceipt;
        fn forget_memory(id: MemoryId, keep_conversation: bool) -> ForgetReceipt;
        fn preview_forget_all_memories(keep_conversation: bool) -> ForgetReceipt;
        fn forget_all_memories(keep_conversation: bool) -> ForgetReceipt;
        fn export_memories(path: String) -> usize;
        fn memory_settings() -> MemorySettings;
        fn set_memory_settings(settings: MemorySettings) -> ();
    }
    awaited {}
}

impl Assistant {
    /// The saved memories: pinned and then newest first, or those that match `search`, best first.
    pub fn memories(&self, search: Option<String>) -> Result<Vec<Memory>> {
        let mut memories = self.store().saved_memories()?;
        let Some(search) = search.filter(|search| !search.trim().is_empty()) else {
            return Ok(memories);
        };
        let words = search.to_lowercase();
        memories.retain(|memory| {
            let text = memory.text.to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        });
        for (memory, hit) in self.store().find_memories(&search, LISTED_MATCHES)? {
            if (hit.relevant || hit.keywords > 0.0)
                && memories.iter().all(|listed| listed.id != memory.id)
            {
                memories.push(memory);
            }
        }
        Ok(memories)
    }

    /// Proposals and suggestions that wait for an answer, newest first.
    pub fn memory_proposals(&self) -> Result<Vec<Memory>> {
        self.store().proposals()
    }

    /// What the cards under a reply show.
    pub fn turn_memories(&self, turn: TurnId) -> Result<TurnMemories> {
        self.store().turn_memories(turn)
    }

    /// The best matches, and what recall would make of them. It records no use.
    pub async fn search_memories(&self, query: &str, limit: usize) -> Result<MemorySearch> {
        let (store, asked) = (self.0.store.clone(), query.to_owned());
        let found = base::blocking(move || store.find_memories(&asked, limit)).await?.into_iter();
        let hits =
            found.map(|(Memory { id, text, .. }, hit)| MemoryHit { id, text, score: hit.score });
        let injected = self.0.agent.would_recall(query).await?;
        Ok(MemorySearch {
            hits: hits.collect(),
            injected: injected.iter().map(|one| one.id).collect(),
        })
    }

    /// Typing a memory is consent. A text that is saved already gives that memory.
    pub fn add_memory(&self, text: String) -> Result<Memory> {
        self.add_memories(&[text])?.remove(0)
    }

    /// One result for each text.
    pub fn add_memories(&self, texts: &[String]) -> Result<Vec<Result<Memory>>> {
        self.store().add_memories(self.consent()?, &self.0.options.actor, texts)
    }

    pub fn edit_memory(&self, id: MemoryId, text: String) -> Result<Memory> {
        self.store().edit_memory(self.consent()?, id, &text)
    }

    pub fn pin_memory(&self, id: MemoryId, pinned: bool) -> Result<Memory> {
        self.store().pin_memory(self.consent()?, id, pinned)
    }

    /// Saves a proposal, with `text` if the user edited it. With `replace`, the memory that it
    /// `replaces` goes; without, both are kept.
    pub fn approve_memory(
        &self,
        id: MemoryId,
        text: Option<String>,
        replace: bool,
    ) -> Result<Memory> {
        self.store().approve_memory(
            self.consent()?,
            &self.0.options.actor,
            id,
            text.as_deref(),
            replace,
        )
    }

    /// Says no to a proposal or a suggestion.
    pub fn decline_memory(&self, id: MemoryId) -> Result<()> {
        self.consent()?;
        self.store().decline_memory(id)
    }

    /// Says no to a card that asks whether to forget a memory.
    pub fn keep_memory(&self, id: MemoryId) -> Result<()> {
        self.consent()?;
        self.store().keep_memory(id)
    }

    /// The receipt that forgetting would give. Nothing is changed.
    pub fn preview_forget_memory(
        &self,
        id: MemoryId,
        keep_conversation: bool,
    ) -> Result<ForgetReceipt> {
        self.store().preview_forgetting(&self.store().plan_forgetting(Some(id), keep_conversation)?)
    }

    /// It cannot be undone. With `keep_conversation`, the turns that the memory came from lose only
    /// its exact words.
    pub fn forget_memory(&self, id: MemoryId, keep_conversation: bool) -> Result<ForgetReceipt> {
        self.forget(self.store().plan_forgetting(Some(id), keep_conversation)?)
    }

    pub fn preview_forget_all_memories(&self, keep_conversation: bool) -> Result<ForgetReceipt> {
        self.store().preview_forgetting(&self.store().plan_forgetting(None, keep_conversation)?)
    }

    /// Proposals go too.
    pub fn forget_all_memories(&self, keep_conversation: bool) -> Result<ForgetReceipt> {
        self.forget(self.store().plan_forgetting(None, keep_conversation)?)
    }

    /// Writes the saved memories as a JSON file, and says how many there are.
    pub fn export_memories(&self, path: String) -> Result<usize> {
        let memories = self.store().saved_memories()?;
        base::write_file(Path::new(&path), format!("{:#}\n", serde_json::json!(memories)))?;
        Ok(memories.len())
    }

    pub fn memory_settings(&self) -> Result<MemorySettings> {
        self.store().setting()
    }

    pub fn set_memory_settings(&self, settings: MemorySettings) -> Result<()> {
        self.consent()?;
        if !(1..=20).contains(&settings.count) || !(20..=4_000).contains(&settings.tokens) {
            return Err(Error::new(
                "out_of_range",
                text!("Those limits are out of range.", "这些上限超出了允许范围。"),
                text!(
                    "Choose 1 to 20 memories, and 20 to 4,000 tokens.",
                    "请选择 1 到 20 条记忆、20 到 4000 个 token。"
                ),
            ));
        }
        self.store().update_setting(|stored| *stored = settings)?;
        self.emit(Event::Changed { topic: Topic::Memories });
        Ok(())
    }

    /// A reply that is being written may still repeat the text, so it is erased again after that.
    fn forget(&self, mut erasure: Erasure) -> Result<ForgetReceipt> {
        let mut receipt = self.store().forget(self.consent()?, &mut erasure)?;
        if erasure.met_a_reply() && self.0.options.actor == Actor::Window {
            let assistant = self.clone();
            thread::spawn(move || {
                if let Err(error) = assistant.forget_after_reply(erasure, Duration::MAX) {
                    tracing::warn!(code = error.code, "could not erase a late reply");
                }
            });
        } else if erasure.met_a_reply() && !self.forget_after_reply(erasure, COMMAND_PATIENCE)? {
            receipt.note_unfinished_reply();
        }
        Ok(receipt)
    }

    /// Whether the reply ended in time.
    fn forget_after_reply(&self, mut erasure: Erasure, patience: Duration) -> Result<bool> {
        let started = Instant::now();
        while self.store().is_still_answering(&erasure) {
            if started.elapsed() > patience {
                return Ok(false);
            }
            thread::sleep(POLL);
        }
        self.store().forget(self.consent()?, &mut erasure).map(|_| true)
    }

    pub(crate) fn consent(&self) -> Result<&Consent> {
        self.0.memory.consent.as_ref().ok_or_else(|| {
            Error::new(
                "needs_a_person",
                text!(
                    "Only you can change memories or replace your data, and this was run by a hook or a tool.",
                    "只有你本人才能更改记忆或替换数据，而此命令是由钩子或工具运行的。"
                ),
                text!(
                    "Use the window, or your own terminal.",
                    "请在应用窗口或你自己的终端中操作。"
                ),
            )
        })
    }
}
