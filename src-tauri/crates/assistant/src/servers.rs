//! Commands on MCP servers. A `server` is an id or a name. Every change, of state and log too,
//! is announced as [`Topic::Servers`].

use std::sync::Arc;

use agent::{Permissions, ToolPhrases, ToolSource, mcp::ServerSource};
use base::Result;
use extensions::mcp::{
    ConfigFile, ImportEntry, ImportSource, ImportedServer, ServerDraft, ServerTest, ServerView,
    Servers, config_files,
};
use tokio::sync::broadcast::error::RecvError;

use crate::{Assistant, Event, Ground, Topic, announcer, commands::commands};

commands! {
    ServerCommand, ServerReplies;
    blocking {
        fn servers() -> Vec<ServerView>;
        fn set_server_timeout(server: String, seconds: u32) -> ();
        fn server_files() -> Vec<ConfigFile>;
        fn preview_servers(source: ImportSource) -> Vec<ImportEntry>;
    }
    awaited {
        fn save_server(draft: ServerDraft) -> String;
        fn test_server(draft: ServerDraft) -> ServerTest;
        fn set_server_enabled(server: String, enabled: bool) -> ();
        fn restart_server(server: String) -> ();
        fn remove_server(server: String) -> ();
        fn import_servers(source: ImportSource, keys: Vec<String>) -> Vec<ImportedServer>;
        fn sign_in_to_server(server: String) -> String;
        fn sign_out_of_server(server: String) -> ();
    }
}

impl Assistant {
    /// Connects to none of them.
    pub fn servers(&self) -> Result<Vec<ServerView>> {
        self.mcp().list()
    }

    /// These servers, once each has connected or failed.
    pub async fn connect_servers(&self, ids: &[String]) -> Result<Vec<ServerView>> {
        self.mcp().connect(ids).await?;
        Ok(self.servers()?.into_iter().filter(|server| ids.contains(&server.id)).collect())
    }

    /// Returns its id at once. An enabled server goes on to connect. What the user chose about its
    /// tools stays with them.
    async fn save_server(&self, draft: ServerDraft) -> Result<String> {
        let Some(id) = draft.id.clone() else { return self.mcp().save(draft).await };
        let before = self.mcp().last_tools(&id)?;
        Permissions::tie(self.store(), &before)?;
        let id = self.mcp().save(draft).await?;
        let after = self.mcp().last_tools(&id)?;
        Permissions::tie(self.store(), &after)?;
        self.store().update_setting(|ToolPhrases(phrases)| {
            for new in after {
                let old = before.iter().find(|old| old.identity == new.identity);
                let kept = old.and_then(|old| phrases.remove(&old.wire));
                phrases.extend(kept.map(|kept| (new.wire, kept)));
            }
        })?;
        Ok(id)
    }

    /// Connects once and saves nothing. It fails only if the draft is not valid.
    async fn test_server(&self, draft: ServerDraft) -> Result<ServerTest> {
        self.mcp().test(draft).await
    }

    async fn set_server_enabled(&self, server: String, enabled: bool) -> Result<()> {
        self.mcp().set_enabled(&server, enabled).await
    }

    fn set_server_timeout(&self, server: String, seconds: u32) -> Result<()> {
        self.mcp().set_timeout(&server, seconds)
    }

    /// Also connects one that is idle or has failed.
    async fn restart_server(&self, server: String) -> Result<()> {
        self.mcp().restart(&server).await
    }

    pub async fn remove_server(&self, server: String) -> Result<()> {
        self.mcp().remove(&server).await
    }

    /// Other apps' files on this machine that list servers.
    fn server_files(&self) -> Result<Vec<ConfigFile>> {
        Ok(config_files())
    }

    pub fn preview_servers(&self, source: ImportSource) -> Result<Vec<ImportEntry>> {
        self.mcp().preview(&source)
    }

    /// `keys` come from the preview, so only commands that were shown can run.
    pub async fn import_servers(
        &self,
        source: ImportSource,
        keys: Vec<String>,
    ) -> Result<Vec<ImportedServer>> {
        self.mcp().import(&source, &keys).await
    }

    /// Returns the page to open in the browser. The server connects once the user is done there.
    async fn sign_in_to_server(&self, server: String) -> Result<String> {
        self.mcp().sign_in(&server).await
    }

    async fn sign_out_of_server(&self, server: String) -> Result<()> {
        self.mcp().sign_out(&server).await
    }

    fn mcp(&self) -> &Arc<Servers> {
        &self.0.servers.0
    }
}

pub(crate) struct ServerPart(Arc<Servers>);

impl ServerPart {
    pub(crate) fn new(ground: &Ground) -> Self {
        let announce = announcer(&ground.events);
        let (store, keychain) = (ground.store.clone(), ground.keychain.clone());
        let servers = Arc::new(Servers::new(store, keychain, move || announce(Topic::Servers)));
        // A server that another process removes must stop here too.
        let (mut events, follower) = (ground.events.subscribe(), Arc::downgrade(&servers));
        tokio::spawn(async move {
            loop {
                match events.recv().await {
                    Ok(Event::Changed { topic: Topic::All }) | Err(RecvError::Lagged(_)) => {
                        follower.upgrade().map(|servers| servers.follow_settings());
                    }
                    Ok(_) => {}
                    Err(RecvError::Closed) => break,
                }
            }
        });
        Self(servers)
    }

    pub(crate) fn source(&self) -> Arc<dyn ToolSource> {
        Arc::new(ServerSource::new(self.0.clone()))
    }

    /// Starts the servers whose lists are not known, and waits for none.
    pub(crate) async fn start(&self) {
        self.source().tools().await;
    }

    pub(crate) async fn settle(&self) {
        if let Err(error) = self.0.learn_lists().await {
            tracing::warn!(code = error.code, "the servers' tools are not known");
        }
    }

    pub(crate) async fn shutdown(&self) {
        self.0.shutdown().await;
    }
}
