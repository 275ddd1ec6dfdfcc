//! Tools with which the model reads what is stored but was not sent.

use agent::{Calling, Duty, Effect, Output, Rows};
use base::{Error, Result, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::MessageId;

use crate::declare::{BuiltIn, Declaration, Kit, declare};

pub(crate) const TOOLS: &[Declaration] = &[declare::<ReadResult>(), declare::<SearchChats>()];

#[derive(Deserialize, JsonSchema)]
struct ReadResult {
    handle: MessageId,
    /// Only rows with all these words
    search: Option<String>,
    from_row: Option<usize>,
}

impl BuiltIn for ReadResult {
    const NAME: &str = "read_result";
    const TITLE: [&str; 2] = ["Read a long result", "读取较长的结果"];
    const DESCRIPTION: &str = "Page or search a long result or message.";
    const EFFECT: Effect = Effect::Reads;
    const DUTY: Option<Duty> = Some(Duty::ReadsResults);

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let handle = self.handle;
        let stored = call.store.turns().message(call.chat, handle)?.ok_or_else(|| {
            Error::new(
                "not_found",
                text!("This chat has no handle {handle}.", "此对话中没有编号为 {handle} 的内容。"),
                text!(
                    "Use a handle that appeared in an earlier result.",
                    "请使用结果中给出的编号。"
                ),
            )
        })?;
        let whole = call.store.turns().whole_text(call.chat, stored)?;
        let rows = Rows::of(&whole);
        // Under the limit for a result, or the page would be offloaded in its turn.
        let tokens = call.budget.result * 3 / 4;
        let page = rows.page(
            self.from_row.unwrap_or(1),
            self.search.as_deref().unwrap_or_default(),
            tokens,
        );
        call.learn_secrets(&whole, &page)?;
        let line = match self.search {
            Some(search) => {
                text!("Searched a long result for “{search}”", "在长结果中搜索了“{search}”")
            }
            None => text!("Read more of a long result", "继续读取了长结果"),
        };
        Ok(Output::new(page, line))
    }
}

#[derive(Deserialize, JsonSchema)]
struct SearchChats {
    query: String,
}

impl BuiltIn for SearchChats {
    const NAME: &str = "search_chats";
    const TITLE: [&str; 2] = ["Search past chats", "搜索历史对话"];
    const DESCRIPTION: &str =
        "Search the user's other chats. Only when they ask about an earlier conversation.";
    const EFFECT: Effect = Effect::Reads;
    const SENT_IF_THERE_IS_ROOM: bool = true;
    // It asks, since past chats would otherwise be a way around the consent that memories need.
    const ASKS: bool = true;
    const TRIGGERS: &[&str] = &[
        "what did we decide about",
        "what did I say last time",
        "we talked about this before",
        "我们之前聊过",
        "上次我们决定了什么",
        "以前的对话里说过",
    ];

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let query = self.query;
        let mut found = call.store.chats().find_passages(None, &query, 8)?;
        found.retain(|passage| passage.turn != call.turn);
        call.learn_secrets_in(&found)?;
        let passages =
            found.iter().map(|passage| json!({ "chat": passage.title, "said": passage.text }));
        let line = text!("Searched past chats for “{query}”", "在以往对话中搜索了“{query}”");
        let texts: Vec<_> = found.iter().map(|passage| passage.text.as_str()).collect();
        Ok(Output::new(passages.collect::<Vec<_>>(), line).showing(texts.join("\n\n")))
    }
}
