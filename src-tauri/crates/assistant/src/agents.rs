//! Commands on agent files, and on who holds a chat. An `id` is the one in a row.

use base::Result;
use extensions::definitions::DefinitionRow;
use store::ChatId;

use crate::{Assistant, Event, Topic, commands::commands};

commands! {
    AgentCommand, AgentReplies;
    blocking {
        fn agents() -> Vec<DefinitionRow>;
        fn read_agent(id: String) -> String;
        fn save_agent(id: Option<String>, text: String, previous: Option<String>) -> DefinitionRow;
        fn delete_agent(id: String) -> ();
        fn holder(chat: ChatId) -> Option<String>;
    }
    awaited {
        fn give_chat(chat: ChatId, agent: Option<String>) -> ();
    }
}

impl Assistant {
    pub fn agents(&self) -> Result<Vec<DefinitionRow>> {
        Ok(self.0.profiles.list())
    }

    fn read_agent(&self, id: String) -> Result<String> {
        self.0.profiles.read(&id)
    }

    fn save_agent(
        &self,
        id: Option<String>,
        text: String,
        previous: Option<String>,
    ) -> Result<DefinitionRow> {
        self.0.profiles.save(id.as_deref(), &text, previous.as_deref())
    }

    fn delete_agent(&self, id: String) -> Result<()> {
        self.0.profiles.delete(&id)
    }

    /// The agent that holds a chat, unless the assistant does.
    pub fn holder(&self, chat: ChatId) -> Result<Option<String>> {
        self.0.agent.holder(chat)
    }

    /// Stops the chat's turn and gives the chat to an agent or, with none, back to the assistant.
    pub async fn give_chat(&self, chat: ChatId, agent: Option<String>) -> Result<()> {
        self.stop(chat).await?;
        let _alone = self.store().lease(chat)?;
        self.0.agent.give_chat(chat, agent.as_deref())?;
        self.emit(Event::Changed { topic: Topic::Chats });
        Ok(())
    }
}
