//! Adding, changing and removing servers. Each takes effect at once.

use std::sync::Arc;

use base::{Error, Result, text};
use tokio::time::timeout;

use super::{
    catalog::{Catalog, Remembered},
    config::{Config, Launch, Saved, Stored},
    connect::Connection,
    draft::{ServerDraft, check_timeout, invalid},
    failure::{self, Failure},
    log::Log,
    manager::{Servers, patience},
    view::{ServerTest, ToolView},
};

impl Servers {
    /// Returns the server's id, having started to connect if it is enabled.
    pub async fn save(&self, draft: ServerDraft) -> Result<String> {
        let this_run_only = draft.this_run_only == Some(true);
        let old = self.edited(&draft)?;
        let mut config = draft.into_config(old.as_ref(), &self.shared.keychain)?;
        let mut refusal = None;
        if !this_run_only {
            self.keep_secrets(&mut config, old.as_ref(), &mut refusal).await;
        }
        if let Some(error) = refusal {
            self.delete_secrets(&config.launch, old.as_ref().map(|old| &old.launch)).await;
            let suggestion = text!(
                "Unlock the keychain and try again, or keep the secrets only until Factotum quits.",
                "请解锁钥匙串后重试，或只在 Factotum 退出前使用这些密钥。"
            );
            return Err(Error { suggestion, ..error });
        }
        self.commit(config, old).await
    }

    /// Connects once, beside any running copy of the server, and saves nothing.
    pub async fn test(&self, draft: ServerDraft) -> Result<ServerTest> {
        let old = self.edited(&draft)?;
        let config = draft.into_config(old.as_ref(), &self.shared.keychain)?;
        let (mut connection, log) = (Connection::default(), Arc::<Log>::default());
        let patience = patience(config.timeout_seconds);
        let attempt = async {
            let session = connection.open(&config.launch, &self.shared, &log).await?;
            Ok::<_, Failure>(Catalog::fetch(&session).await?)
        };
        let result = timeout(patience, attempt).await;
        let result = result.unwrap_or_else(|_| Err(failure::no_answer(patience.as_secs()).into()));
        let exit = connection.close().await;
        self.delete_secrets(&config.launch, old.as_ref().map(|old| &old.launch)).await;
        let tools = result.as_ref().map(|catalog| ToolView::all(&config.name, catalog));
        Ok(ServerTest {
            tools: tools.unwrap_or_default(),
            failure: result.err().map(|failure| failure.explained(exit, &log).error),
            log: log.lines(),
        })
    }

    pub async fn set_enabled(&self, server: &str, enabled: bool) -> Result<()> {
        let (_, before) = self.find(server)?;
        self.change(server, |config| config.launch.enabled = enabled)?;
        if !enabled {
            before.end().await;
        }
        self.find(server)?.1.wake();
        Ok(())
    }

    pub fn set_timeout(&self, server: &str, seconds: u32) -> Result<()> {
        check_timeout(seconds)?;
        self.change(server, |config| config.timeout_seconds = seconds)
    }

    /// Ends its connection, and starts to make a new one.
    pub async fn restart(&self, server: &str) -> Result<()> {
        self.find(server)?.1.end().await;
        self.find(server)?.1.wake();
        Ok(())
    }

    pub async fn remove(&self, server: &str) -> Result<()> {
        let (Config { id, launch, .. }, running) = self.find(server)?;
        for secret in launch.secrets() {
            secret.delete(&self.shared.keychain).await?;
        }
        self.shared.store.settings().update(|Saved(all)| all.retain(|config| config.id != id))?;
        running.end().await;
        if let Some(bundle) = launch.bundle {
            self.remove_unused_folders(bundle).await;
        }
        self.shared.store.settings().update(|Remembered(all)| drop(all.remove(&id)))?;
        self.shared.announce();
        self.follow_settings()
    }

    pub(super) fn change(&self, server: &str, change: impl FnOnce(&mut Config)) -> Result<()> {
        self.shared
            .store
            .settings()
            .update(|saved: &mut Saved| saved.find(server).map(change))??;
        self.shared.announce();
        self.follow_settings()
    }

    fn edited(&self, draft: &ServerDraft) -> Result<Option<Config>> {
        draft.id.as_deref().map(|id| Ok(self.find(id)?.0)).transpose()
    }

    /// Moves the new secrets to the keychain, and returns the names of those left in memory.
    /// After one `refusal` the keychain is not asked again, since each can mean a long wait.
    pub(super) async fn keep_secrets(
        &self,
        config: &mut Config,
        old: Option<&Config>,
        refusal: &mut Option<Error>,
    ) -> Vec<String> {
        let mut left = Vec::new();
        for variable in config.launch.variables.iter_mut().chain(&mut config.launch.headers) {
            let Stored::Secret(secret) = &mut variable.value else { continue };
            let is_old = old.is_some_and(|old| old.launch.secrets().any(|kept| kept == secret));
            if is_old || secret.in_keychain {
                continue;
            }
            if refusal.is_none() {
                *refusal = secret.keep(&self.shared.keychain).await.err();
            }
            if refusal.is_some() {
                left.push(variable.name.clone());
            }
        }
        left
    }

    pub(super) async fn commit(&self, config: Config, old: Option<Config>) -> Result<String> {
        let written = self.shared.store.settings().update(|Saved(all)| {
            if all.iter().any(|other| other.name == config.name && other.id != config.id) {
                let name = &config.name;
                return Err(invalid(text!(
                    "There is already a server called {name}.",
                    "已有名为 {name} 的服务器。"
                )));
            }
            match all.iter_mut().find(|other| other.id == config.id) {
                Some(other) => *other = config.clone(),
                None => all.push(config.clone()),
            }
            Ok(())
        });
        let old = old.map(|old| old.launch);
        if let Err(error) = written.flatten() {
            self.delete_secrets(&config.launch, old.as_ref()).await;
            return Err(error);
        }
        self.find(&config.id)?.1.wake();
        self.shared.announce();
        if let Some(old) = &old {
            self.delete_secrets(old, Some(&config.launch)).await;
            if let (Some(bundle), None) = (&old.bundle, &config.launch.bundle) {
                self.remove_unused_folders(bundle.clone()).await;
            }
        }
        Ok(config.id)
    }

    /// Tidying up, which is no reason to fail.
    async fn delete_secrets(&self, of: &Launch, except: Option<&Launch>) {
        for secret in of.secrets() {
            if except.is_none_or(|kept| kept.secrets().all(|kept| kept != secret))
                && let Err(error) = secret.delete(&self.shared.keychain).await
            {
                tracing::warn!(code = &*error.code, "an unused secret stays in the keychain");
            }
        }
    }
}
