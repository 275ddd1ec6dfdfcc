//! Servers from other apps' files: a preview that shows each command, and then the import.

mod cherry;
mod entry;
mod file;
mod places;
mod project;

use std::path::PathBuf;

use base::{Error, Result, text};
use secrecy::ExposeSecret;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::entry::Entry;
pub use self::places::{ConfigFile, config_files};
use super::{
    config::{Config, Endpoint, Saved},
    draft::{ServerDraft, VariableDraft},
    failure,
    manager::Servers,
    view::VariableView,
};
use crate::digest::digest;

/// `workspace` is what `${workspaceFolder}` stands for in a server that belongs to no project.
#[derive(Clone, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(rename = "ServerSource")]
pub enum ImportSource {
    Text {
        text: String,
        #[ts(optional)]
        workspace: Option<PathBuf>,
    },
    File {
        path: PathBuf,
        #[ts(optional)]
        workspace: Option<PathBuf>,
    },
}

/// One server in a file. Nothing has been saved or run.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ServerPreview")]
pub struct ImportEntry {
    /// Chooses it for the import, for as long as the file says what is shown here.
    pub key: String,
    pub name: String,
    /// None if it cannot be imported.
    pub endpoint: Option<Endpoint>,
    pub variables: Vec<VariableView>,
    pub headers: Vec<VariableView>,
    /// It would take the place of the saved server of this name.
    pub replaces: bool,
    /// Why it cannot be imported, or will not connect as it is.
    pub problem: Option<Error>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportedServer {
    pub id: String,
    pub name: String,
    /// Names the secrets that the keychain did not take, which last for this run only.
    pub warning: Option<Error>,
}

impl Servers {
    pub fn preview(&self, source: &ImportSource) -> Result<Vec<ImportEntry>> {
        Ok(self.read(source)?.into_iter().map(|(shown, ..)| shown).collect())
    }

    /// Saves the entries with these keys, and starts to connect to them.
    pub async fn import(
        &self,
        source: &ImportSource,
        keys: &[String],
    ) -> Result<Vec<ImportedServer>> {
        let mut entries = self.read(source)?;
        entries.retain(|(shown, ..)| keys.contains(&shown.key));
        if keys.iter().any(|key| entries.iter().all(|(shown, ..)| shown.key != *key)) {
            return Err(changed());
        }
        let ready =
            entries.into_iter().map(|(_, entry, old)| Ok((entry.draft?, entry.is_legacy_sse, old)));
        let mut imported = Vec::new();
        let mut refusal: Option<Error> = None;
        for (mut draft, is_legacy_sse, old) in ready.collect::<Result<Vec<_>>>()? {
            if let Some(old) = &old
                && !old.launch.endpoint.shares_secrets_with(&draft.endpoint)
            {
                draft.trusted = Some(false);
            }
            // Only the same server inherits the values that the file leaves to be entered.
            let heir_of = old.as_ref().filter(|_| draft.trusted.is_none());
            let mut config = draft.into_config(heir_of, &self.shared.keychain)?;
            config.launch.legacy_sse = is_legacy_sse;
            if let Some(old) = &old {
                config.id.clone_from(&old.id);
            }
            let left = self.keep_secrets(&mut config, old.as_ref(), &mut refusal).await;
            let warning =
                refusal.as_ref().filter(|_| !left.is_empty()).map(|cause| not_stored(&left, cause));
            let name = config.name.clone();
            imported.push(ImportedServer { id: self.commit(config, old).await?, name, warning });
        }
        Ok(imported)
    }

    fn read(&self, source: &ImportSource) -> Result<Vec<(ImportEntry, Entry, Option<Config>)>> {
        let Saved(saved) = self.shared.store.settings().get()?;
        let mut read: Vec<(ImportEntry, Entry, Option<Config>)> = Vec::new();
        for mut entry in file::entries(source)? {
            let endpoint = entry.draft.as_ref().ok().map(|draft| draft.endpoint.clone());
            let is_taken = |name: &String| {
                let is_other = |old: &Config| {
                    old.name == *name && Some(&old.launch.endpoint) != endpoint.as_ref()
                };
                // A name that we made up is no reason to replace anything.
                read.iter().any(|(shown, ..)| shown.name == *name)
                    || (!entry.is_named && saved.iter().any(is_other))
            };
            let numbered = (2..).map(|number| format!("{}-{number}", entry.name));
            let name =
                [entry.name.clone()].into_iter().chain(numbered).find(|name| !is_taken(name));
            let name = name.unwrap_or_default();
            entry.draft =
                entry.draft.and_then(|draft| ServerDraft { name: name.clone(), ..draft }.tidied());
            let old = saved.iter().find(|old| old.name == name).cloned();
            if let (Ok(draft), Some(old)) = (&mut entry.draft, &old) {
                keep_working_client(&mut draft.endpoint, old);
            }
            read.push((show(name, &entry, old.is_some()), entry, old));
        }
        Ok(read)
    }
}

/// A client that has signed in is known to be registered for the redirect address that it has here,
/// and no other app's file has our client document.
fn keep_working_client(endpoint: &mut Endpoint, old: &Config) {
    if let Endpoint::Url { url, oauth } = endpoint
        && let Endpoint::Url { url: old_url, oauth: Some(old_client) } = &old.launch.endpoint
        && (old.launch.sign_in.is_some() || old_client.document.is_some())
        && url == old_url
        && oauth.as_ref().and_then(|client| client.client_id.as_ref())
            == old_client.client_id.as_ref()
    {
        *oauth = Some(old_client.clone());
    }
}

fn show(name: String, entry: &Entry, replaces: bool) -> ImportEntry {
    let draft = entry.draft.as_ref().ok();
    let show = |drafts: Option<&Vec<VariableDraft>>, is_header| -> Vec<_> {
        let one = |draft: &VariableDraft| {
            let secret = draft.is_secret(is_header);
            let value = draft
                .value
                .as_ref()
                .filter(|_| !secret)
                .map(|value| value.expose_secret().to_owned());
            VariableView {
                name: draft.name.clone(),
                value,
                secret,
                missing: draft.value.is_none(),
                unreadable: false,
            }
        };
        drafts.into_iter().flatten().map(one).collect()
    };
    let endpoint = draft.map(|draft| draft.endpoint.clone());
    let variables = show(draft.and_then(|draft| draft.variables.as_ref()), false);
    let headers = show(draft.and_then(|draft| draft.headers.as_ref()), true);
    let problem =
        entry.draft.as_ref().err().cloned().or(entry.is_legacy_sse.then(failure::legacy_sse));
    let key = digest(&(&name, &endpoint, &variables, &headers));
    ImportEntry { key, name, endpoint, variables, headers, replaces, problem }
}

fn changed() -> Error {
    Error::new(
        "file_changed",
        text!(
            "The servers have changed since you previewed them, so none was imported.",
            "预览之后服务器配置已发生变化，因此没有导入。"
        ),
        text!("Preview them again, then import them.", "请重新预览后再导入。"),
    )
}

pub(super) fn not_stored(names: &[String], cause: &Error) -> Error {
    let names = names.join(", ");
    let reason = &cause.message;
    Error::new(
        "secrets_not_stored",
        text!(
            "These could not be saved, and will be kept only until Factotum quits: {names}. {reason}",
            "以下内容未能保存，只在 Factotum 退出前有效：{names}。{reason}",
            reason
        ),
        text!(
            "Unlock the keychain and import again, or enter ${{NAME}} as the value and set the environment variable NAME.",
            "请解锁钥匙串后重新导入，或将值写为 ${{NAME}} 并在环境变量中设置 NAME。"
        ),
    )
}
