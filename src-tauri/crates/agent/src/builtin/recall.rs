//! Tools with which the model reads what is stored but was not sent.

use base::{Error, Result, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::MessageId;

use super::{Command, wording};
use crate::{Calling, Effect, Output, context::rows::Rows, router::READ_RESULT};

#[derive(Deserialize, JsonSchema)]
pub(super) struct ReadResult {
    handle: MessageId,
    /// Only rows with all these words
    search: Option<String>,
    from_row: Option<usize>,
}

impl Command for ReadResult {
    const NAME: &str = READ_RESULT;
    const DESCRIPTION: &str = "Page or search a long result or message.";
    const EFFECT: Effect = Effect::Reads;

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let handle = self.handle;
        let stored = run.store().turns().message(run.chat, handle)?.ok_or_else(|| {
            Error::new(
                "not_found",
                text!("This chat has no handle {handle}.", "此对话中没有编号为 {handle} 的内容。"),
                text!("Use a handle that a result named.", "请使用结果中给出的编号。"),
            )
        })?;
        let whole = run.store().turns().whole_text(run.chat, stored)?;
        let rows = Rows::of(&whole);
        // Under the limit for a result, or the page would be offloaded in its turn.
        let tokens = run.budget().result * 3 / 4;
        let page = rows.page(
            self.from_row.unwrap_or(1),
            self.search.as_deref().unwrap_or_default(),
            tokens,
        );
        run.note_secrets(&whole, &page)?;
        let line = match self.search {
            Some(search) => {
                text!("Searched a long result for “{search}”", "在长结果中搜索了“{search}”")
            }
            None => text!("Read more of a long result", "继续读取了长结果"),
        };
        Ok(Output { data: page.into(), outcome: wording::outcome(line, []) })
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SearchChats {
    query: String,
}

impl Command for SearchChats {
    const NAME: &str = "search_chats";
    const DESCRIPTION: &str =
        "Search the user's other chats. Only when they ask about an earlier conversation.";
    const EFFECT: Effect = Effect::Reads;
    // Or past chats would be a way around the consent that memories need.
    const ASKS: bool = true;
    const TRIGGERS: &[&str] = &[
        "what did we decide about",
        "what did I say last time",
        "we talked about this before",
        "我们之前聊过",
        "上次我们决定了什么",
        "以前的对话里说过",
    ];

    async fn run(self, run: &Calling<'_>) -> Result<Output> {
        let query = self.query;
        let mut found = run.store().chats().find_passages(None, &query, 8)?;
        found.retain(|passage| passage.turn != run.turn);
        run.note_secrets_in(&found)?;
        let passages =
            found.iter().map(|passage| json!({ "chat": passage.title, "said": passage.text }));
        let mut outcome = wording::outcome(
            text!("Searched past chats for “{query}”", "在以往对话中搜索了“{query}”"),
            [],
        );
        outcome.text = Some(
            found.iter().map(|passage| passage.text.as_str()).collect::<Vec<_>>().join("\n\n"),
        );
        Ok(Output { data: passages.collect(), outcome })
    }
}
