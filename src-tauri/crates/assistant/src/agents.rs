//! Commands on agent files, and on who holds a chat. An `id` is the one in a row.

use std::sync::Arc;

use agent::{Runner, role};
use base::Result;
use extensions::{
    agents::Profile,
    definitions::{DefinitionRow, Definitions},
};
use store::{ChatId, Store, Topic};

use crate::{commands::commands, events::Events};

pub struct Agents {
    pub(crate) store: Arc<Store>,
    pub(crate) runner: Arc<Runner>,
    pub(crate) events: Events,
    pub(crate) files: Arc<Definitions<Profile>>,
}

#[commands]
impl Agents {
    #[command("agents")]
    #[reads(Agents)]
    pub fn list(&self) -> Result<Vec<DefinitionRow>> {
        Ok(self.files.list())
    }

    fn read_agent(&self, id: String) -> Result<String> {
        self.files.read(&id)
    }

    fn save_agent(
        &self,
        id: Option<String>,
        text: String,
        previous: Option<String>,
    ) -> Result<DefinitionRow> {
        self.files.save(id.as_deref(), &text, previous.as_deref())
    }

    fn delete_agent(&self, id: String) -> Result<()> {
        self.files.delete(&id)
    }

    /// The agent that holds a chat, unless the assistant does.
    #[reads(Chats, Agents)]
    pub fn holder(&self, chat: ChatId) -> Result<Option<String>> {
        role::holder(&self.store, chat)
    }

    /// Stops the chat's turn and gives the chat to an agent or, with none, back to the assistant.
    pub async fn give_chat(&self, chat: ChatId, agent: Option<String>) -> Result<()> {
        self.runner.stop(Some(chat)).await;
        let _alone = self.store.turns().lease(chat)?;
        let profile = agent.map(|name| role::profile(&self.files, &name)).transpose()?;
        role::give_chat(&self.store, chat, profile.as_deref())?;
        self.events.changed(Topic::Chats);
        Ok(())
    }
}
