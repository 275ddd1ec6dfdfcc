//! The model can propose, search, and ask to forget. The user does the rest.

use agent::{Briefing, Calling, Effect, Offered, Output, Reading, Scene};
use base::{Error, Result, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{ChatId, MEMORY_TOOLS, Memory, MemoryId, Proposal, Store, TurnMemories};

use super::{recall, suggest};
use crate::{
    card::Card,
    declare::{BuiltIn, Kit},
};

const FOUND: usize = 8;
const OFFERED_TO_FORGET: usize = 3;

/// Where they are not offered, they refuse.
fn is_offered(store: &Store, chat: Option<ChatId>) -> Result<bool> {
    chat.map_or(Ok(true), |chat| store.memories().are_on_in(chat))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Remember {
    /// One short fact, in the user's own words and language
    text: String,
    /// Id of a memory that this corrects
    replaces: Option<String>,
}

impl BuiltIn for Remember {
    const NAME: &str = MEMORY_TOOLS[0];
    const TITLE: [&str; 2] = ["Suggest a memory", "建议保存记忆"];
    const DESCRIPTION: &str =
        "Propose a lasting fact or preference about the user as a memory. The user decides.";
    const ESSENTIALS: &[(&str, &str)] = &[("text", "")];
    const TRIGGERS: &[&str] = &[
        "remember that I prefer",
        "keep in mind that my",
        "for future reference",
        "记住我喜欢",
        "请记得我的",
        "以后都这样",
    ];
    const EFFECT: Effect = Effect::Writes;
    const ALWAYS_SENT: bool = true;
    const OFFERED: Offered = is_offered;

    fn after_turn(scene: &Scene) -> Result<()> {
        suggest::after_turn(&scene.store, scene.root)
    }

    fn card(&self) -> Card {
        Card::Memory
    }

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let Memory { id, text, .. } = call.store.memories().propose(&Proposal {
            text: &self.text,
            origin: call.actor(),
            turn: call.root,
            replaces: self.replaces.and_then(|id| id.parse().ok()),
        })?;
        Ok(Output::new(
            json!({ "proposed": id, "saved": false, "note": "It is saved only if the user approves. Do not say that it is saved." }),
            text!("Asked whether to remember “{text}”", "已询问是否记住“{text}”"),
        ))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SearchMemories {
    query: String,
}

impl BuiltIn for SearchMemories {
    const NAME: &str = MEMORY_TOOLS[1];
    const TITLE: [&str; 2] = ["Search memories", "搜索记忆"];
    const DESCRIPTION: &str = "Search what the user has saved about themselves.";
    const TRIGGERS: &[&str] = &[
        "what do you remember",
        "what do you know about me",
        "did I tell you",
        "my memories",
        "你还记得",
        "你记得我什么",
        "我跟你说过",
        "我的记忆",
    ];
    const EFFECT: Effect = Effect::Reads;
    const ALWAYS_SENT: bool = true;
    const OFFERED: Offered = is_offered;

    fn briefing(scene: &Scene, reading: &Reading) -> Result<Option<Briefing>> {
        recall::recall(scene, reading)
    }

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let store = &call.store;
        store.memories().require_on(call.chat)?;
        // The model asked, so it gets the nearest even if none is near. "What do you know about
        // me?" has no keywords to match, and gets the newest.
        let mut found: Vec<_> = store
            .memories()
            .find(&self.query, FOUND)?
            .into_iter()
            .map(|(memory, _)| memory)
            .collect();
        if search::terms(&self.query).is_empty() {
            found = store.memories().newest(FOUND)?;
        }
        store
            .memories()
            .record_use(call.root.1, &found.iter().map(|memory| memory.id).collect::<Vec<_>>())?;
        let date = |memory: &Memory| store.now().time_zone().to_datetime(memory.updated).date();
        let memories = found
            .iter()
            .map(|memory| json!({ "id": memory.id, "text": memory.text, "saved": date(memory) }));
        let count = found.len();
        Ok(Output::new(
            json!({ "memories": memories.collect::<Vec<_>>() }),
            text!("Searched memories: {count} found", "已搜索记忆：找到 {count} 条"),
        ))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Forget {
    /// The memory's id or its words. Leave out for the one just mentioned
    pub(super) memory: Option<String>,
}

impl BuiltIn for Forget {
    const NAME: &str = MEMORY_TOOLS[2];
    const TITLE: [&str; 2] = ["Ask to forget a memory", "请求删除记忆"];
    const DESCRIPTION: &str = "Ask the user to confirm forgetting a memory.";
    const TRIGGERS: &[&str] = &[
        "forget that",
        "forget what I said",
        "delete that memory",
        "stop remembering",
        "忘掉",
        "忘了吧",
        "忘记这件事",
        "删除这条记忆",
        "别记了",
    ];
    const SENT_IF_THERE_IS_ROOM: bool = true;
    const EFFECT: Effect = Effect::Writes;
    const OFFERED: Offered = is_offered;

    fn card(&self) -> Card {
        Card::Memory
    }

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        call.store.memories().require_on(call.chat)?;
        let meant = self.meant(call)?;
        if meant.is_empty() {
            return Err(Error::new(
                "not_found",
                text!("No memory matches that.", "没有找到匹配的记忆。"),
                text!(
                    "Look with search_memories, or in the Memories screen.",
                    "请用 search_memories 查找，或查看“记忆”页面。"
                ),
            ));
        }
        call.store.memories().ask_to_forget(call.root.1, &meant)?;
        Ok(Output::new(
            json!({ "asked": meant, "forgotten": false, "note": "It is forgotten only if the user confirms. Do not repeat it." }),
            text!("Asked whether to forget a memory", "已询问是否忘记一条记忆"),
        ))
    }
}

impl Forget {
    pub(super) fn meant(&self, scene: &Scene) -> Result<Vec<MemoryId>> {
        let store = &scene.store;
        let Some(words) = self.memory.as_deref().filter(|words| !search::terms(words).is_empty())
        else {
            return just_mentioned(scene);
        };
        if let Ok(id) = words.trim_matches(['[', ']']).parse::<MemoryId>() {
            let known = [store.memories().among(&[id])?, store.memories().proposals()?].concat();
            if known.iter().any(|memory| memory.id == id) {
                return Ok(vec![id]);
            }
        }
        let found = store.memories().find(words, OFFERED_TO_FORGET)?.into_iter().enumerate();
        let matching =
            found.filter(|(place, (_, hit))| hit.relevant || (*place == 0 && hit.keywords > 0.0));
        Ok(matching.map(|(_, (memory, _))| memory.id).collect())
    }
}

/// What "forget that" means. A turn is given several memories whatever it is about, so one that it
/// was only given counts only if it was spoken of.
fn just_mentioned(scene: &Scene) -> Result<Vec<MemoryId>> {
    let ((chat, turn), memories) = (scene.root, scene.store.memories());
    let mut linked = memories.last_in(scene.root)?;
    let turns = scene.store.turns().of_chat(chat)?;
    for earlier in turns.iter().rev().filter(|earlier| earlier.id < turn) {
        let TurnMemories { given, proposed, to_forget } = memories.of_turn(earlier.id)?;
        let has = |list: &[Memory], id: &MemoryId| list.iter().any(|memory| memory.id == *id);
        if !linked.iter().any(|id| has(&given, id) || has(&proposed, id) || has(&to_forget, id)) {
            continue;
        }
        let found = memories.find(&format!("{}\n{}", earlier.reply(), earlier.message), FOUND)?;
        let spoken_of = found.into_iter().filter(|(_, hit)| hit.relevant || hit.keywords > 0.0);
        let raised = [spoken_of.map(|(memory, _)| memory).collect(), proposed, to_forget].concat();
        linked.retain(|id| has(&raised, id) || !has(&given, id));
        return Ok(linked);
    }
    let given = memories.of_turn(turn)?.given;
    linked.retain(|id| given.iter().all(|memory| memory.id != *id));
    Ok(linked)
}
