//! The model can propose, search, and ask to forget. The user does the rest.

use std::sync::Arc;

use base::{Error, Result, Text, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use store::{ChatId, MEMORY_TOOLS, Memory, MemoryId, Outcome, Proposal, Store};

use crate::{
    Calling, Effect, Output, Run, Tool,
    builtin::{Command, tool},
    tools::Offered,
};

const FOUND: usize = 8;
const OFFERED_TO_FORGET: usize = 3;

pub(crate) fn tools() -> Vec<Arc<dyn Tool>> {
    vec![tool::<Remember>(), tool::<SearchMemories>(), tool::<Forget>()]
}

/// Where they are not offered, they refuse.
fn is_offered(store: &Store, chat: Option<ChatId>) -> Result<bool> {
    chat.map_or(Ok(true), |chat| store.memories().are_on_in(chat))
}

#[derive(Deserialize, JsonSchema)]
struct Remember {
    /// One short fact, in the user's own words and language
    text: String,
    /// Id of a memory that this corrects
    replaces: Option<String>,
}

impl Command for Remember {
    const NAME: &str = MEMORY_TOOLS[0];
    const DESCRIPTION: &str =
        "Propose a lasting fact or preference about the user as a memory. The user decides.";
    const ESSENTIALS: Option<&[(&str, &str)]> = Some(&[("text", "")]);
    const TRIGGERS: &[&str] = &[
        "remember that I prefer",
        "keep in mind that my",
        "for future reference",
        "记住我喜欢",
        "请记得我的",
        "以后都这样",
    ];
    const EFFECT: Effect = Effect::Writes;
    const OFFERED: Offered = is_offered;

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let Memory { id, text, .. } = run.store().memories().propose(&Proposal {
            text: &self.text,
            origin: run.actor(),
            turn: run.root(),
            replaces: self.replaces.and_then(|id| id.parse().ok()),
        })?;
        Ok(output(
            json!({ "proposed": id, "saved": false, "note": "It is saved only if the user approves. Do not say that it is saved." }),
            text!("Asked whether to remember “{text}”", "已询问是否记住“{text}”"),
        ))
    }
}

#[derive(Deserialize, JsonSchema)]
struct SearchMemories {
    query: String,
}

impl Command for SearchMemories {
    const NAME: &str = MEMORY_TOOLS[1];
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
    const OFFERED: Offered = is_offered;

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let store = run.store();
        store.memories().require_on(run.chat)?;
        // The model asked, so it gets the nearest even if none is near. "What do you know about
        // me?" has no keywords to match, and gets the newest.
        let mut found: Vec<_> = store
            .memories()
            .find(&self.query, FOUND)?
            .into_iter()
            .map(|(memory, _)| memory)
            .collect();
        if search::terms(&self.query).is_empty() {
            found = store.memories().saved()?.into_iter().take(FOUND).collect();
        }
        store
            .memories()
            .record_use(run.root().1, &found.iter().map(|memory| memory.id).collect::<Vec<_>>())?;
        let date = |memory: &Memory| store.now().time_zone().to_datetime(memory.updated).date();
        let memories = found
            .iter()
            .map(|memory| json!({ "id": memory.id, "text": memory.text, "saved": date(memory) }));
        let count = found.len();
        Ok(output(
            json!({ "memories": memories.collect::<Vec<_>>() }),
            text!("Searched memories: {count} found", "已搜索记忆：找到 {count} 条"),
        ))
    }
}

#[derive(Deserialize, JsonSchema)]
struct Forget {
    /// The memory's id or its words. Leave out for the one just mentioned
    memory: Option<String>,
}

impl Command for Forget {
    const NAME: &str = MEMORY_TOOLS[2];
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
    const EFFECT: Effect = Effect::Writes;
    const OFFERED: Offered = is_offered;

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        run.store().memories().require_on(run.chat)?;
        let meant = self.meant(run)?;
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
        run.store().memories().ask_to_forget(run.root().1, &meant)?;
        Ok(output(
            json!({ "asked": meant, "forgotten": false, "note": "It is forgotten only if the user confirms. Do not repeat it." }),
            text!("Asked whether to forget a memory", "已询问是否忘记一条记忆"),
        ))
    }
}

impl Forget {
    fn meant(&self, run: &Run) -> Result<Vec<MemoryId>> {
        let store = run.store();
        let Some(words) = self.memory.as_deref().filter(|words| !search::terms(words).is_empty())
        else {
            return store.memories().last_in(run.root());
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

fn output(data: Value, line: Text) -> Output {
    Output { data, outcome: Outcome { line, ..Outcome::default() } }
}
