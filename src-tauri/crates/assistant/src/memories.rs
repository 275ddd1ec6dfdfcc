//! Commands on memories. Only these hold the store's [`Consent`], and no tool can reach them.

use std::path::Path;

use base::{Error, Result, text};
use serde::Serialize;
use store::{Actor, Consent, Memory, MemoryId, MemorySettings, Topic, TurnId, TurnMemories};

use crate::{Assistant, Event, Ground, commands::commands, forgetting};

/// How many matches by meaning or keywords a search of the list adds to the literal ones.
const LISTED_MATCHES: usize = 50;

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
        if options.actor == Actor::Window && store.is_erasing() {
            forgetting::finish_in_background(store.clone());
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
        fn restore_memory(id: MemoryId) -> Memory;
        fn decline_memory(id: MemoryId) -> ();
        fn keep_memory(id: MemoryId) -> ();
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
    /// `replaces` is set aside; without, both are kept.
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

    /// Brings back a memory that another replaced, and keeps both.
    pub fn restore_memory(&self, id: MemoryId) -> Result<Memory> {
        self.store().restore_memory(self.consent()?, id)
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
