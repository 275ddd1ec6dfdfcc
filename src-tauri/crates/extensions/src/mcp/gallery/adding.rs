//! From an entry and what the user entered for it, to a server like any other.

use std::collections::BTreeMap;

use base::{Code, Error, Result, shorten, text};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Entry, Field, FieldKind};
use crate::mcp::{
    config::{Endpoint, Saved},
    draft::{ServerDraft, VariableDraft, invalid},
    manager::Servers,
    process::{find_program, from_home},
    view::ServerTest,
};

/// A first start downloads the server, and a search or a mailbox can be slow.
const TIMEOUT_SECONDS: u32 = 60;

/// An entry, and how it stands on this machine.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "GalleryOffer")]
pub struct Offer {
    pub entry: Entry,
    /// Its command would not be found.
    pub lacks_program: bool,
    pub added: bool,
}

#[derive(Clone, Deserialize, TS)]
#[ts(rename = "GalleryChoice", optional_fields)]
pub struct Choice {
    /// Its name.
    pub entry: String,
    /// By each field's variable.
    #[ts(as = "BTreeMap<String, String>")]
    pub values: BTreeMap<String, SecretString>,
    /// As for any server.
    pub this_run_only: Option<bool>,
}

impl Servers {
    /// Starts and contacts none of them.
    pub async fn offers(&self, gallery: &[Entry]) -> Result<Vec<Offer>> {
        let path = self.shared.user_variables().await.get("PATH");
        let Saved(servers) = self.shared.store.settings().get()?;
        let offer = |entry: &Entry| Offer {
            entry: entry.clone(),
            lacks_program: match &entry.endpoint {
                Endpoint::Program { command, .. } => {
                    find_program(command, path, &from_home("~")).is_err()
                }
                Endpoint::Url { .. } => false,
            },
            added: servers.iter().any(|server| entry.is_source_of(&server.launch.endpoint)),
        };
        Ok(gallery.iter().map(offer).collect())
    }

    /// Connects once, and saves nothing.
    pub async fn test_choice(&self, gallery: &[Entry], choice: &Choice) -> Result<ServerTest> {
        let entry = chosen(gallery, choice)?;
        let mut test = self.test(self.draft_of(entry, choice)?).await?;
        test.failure = test.failure.map(|failure| reworded(entry, failure));
        Ok(test)
    }

    /// Returns the new server's id.
    pub async fn add_choice(&self, gallery: &[Entry], choice: &Choice) -> Result<String> {
        self.save(self.draft_of(chosen(gallery, choice)?, choice)?).await
    }

    fn draft_of(&self, entry: &Entry, choice: &Choice) -> Result<ServerDraft> {
        let mut variables: Vec<_> = entry.variables.iter().map(plain).collect();
        for field in &entry.fields {
            variables.push(entered(field, choice)?);
        }
        Ok(ServerDraft {
            variables: Some(variables),
            headers: Some(entry.headers.iter().map(plain).collect()),
            timeout_seconds: Some(TIMEOUT_SECONDS),
            this_run_only: choice.this_run_only,
            ..ServerDraft::new(self.free_name(entry)?, entry.endpoint.clone())
        })
    }

    /// A second mailbox or folder is numbered. A space would not do after `/` or `@` in a message.
    fn free_name(&self, entry: &Entry) -> Result<String> {
        let Saved(servers) = self.shared.store.settings().get()?;
        let first = entry.name.replace(' ', "-");
        let (mut name, mut number) = (first.clone(), 1);
        while servers.iter().any(|server| server.name == name) {
            number += 1;
            name = format!("{first}-{number}");
        }
        Ok(name)
    }
}

fn chosen<'a>(gallery: &'a [Entry], choice: &Choice) -> Result<&'a Entry> {
    gallery.iter().find(|entry| entry.name == choice.entry).ok_or_else(|| {
        let name = shorten(&choice.entry, 80);
        Error::new(
            "not_found",
            text!("The gallery has no server called {name}.", "可选的服务器中没有 {name}。"),
            text!("Choose one of the servers in the list.", "请从列出的服务器中选择。"),
        )
    })
}

fn plain((name, value): (&String, &String)) -> VariableDraft {
    VariableDraft { name: name.clone(), value: Some(value.as_str().into()), secret: Some(false) }
}

fn entered(field: &Field, choice: &Choice) -> Result<VariableDraft> {
    // What is pasted often brings a space or a line break with it.
    let value = choice.values.get(&field.variable).map_or("", |value| value.expose_secret().trim());
    if value.is_empty() {
        let label = &field.label;
        return Err(invalid(text!("“{label}” is empty.", "“{label}”还没有填写。", label)));
    }
    if field.kind == FieldKind::Secret && !value.is_ascii() {
        let label = &field.label;
        return Err(invalid(text!(
            "“{label}” contains characters that cannot be part of a key. Copy only the key itself.",
            "“{label}”里有密钥中不会出现的字符，请只复制密钥本身。",
            label
        )));
    }
    let value = if field.kind == FieldKind::Folder { folder(value)? } else { value.to_owned() };
    Ok(VariableDraft {
        name: field.variable.clone(),
        value: Some(value.into()),
        secret: Some(field.kind == FieldKind::Secret),
    })
}

fn folder(typed: &str) -> Result<String> {
    let path = from_home(typed);
    if path.is_absolute() && path.is_dir() {
        return Ok(path.display().to_string());
    }
    Err(Error::new(
        "no_folder",
        text!("There is no folder at {typed}.", "{typed} 处没有文件夹。"),
        text!("Choose a folder, or enter its full path.", "请选择一个文件夹，或填写完整路径。"),
    ))
}

/// The usual advice is about settings that this user has not seen, and a server that is not saved.
fn reworded(entry: &Entry, failure: Error) -> Error {
    // A server answers a wrong key as it answers no sign-in.
    let is_refusal = failure.code == Code::NeedsSignIn || failure.message.en.contains("HTTP 403");
    if is_refusal && !entry.signs_in {
        return key_refused(entry);
    }
    let suggestion = text!(
        "Nothing was saved. Check what you entered and your network, then try again.",
        "没有保存任何内容。请检查填写的内容和网络，然后重试。"
    );
    Error { suggestion, ..failure }
}

fn key_refused(entry: &Entry) -> Error {
    let title = &entry.title;
    Error::new(
        "key_refused",
        text!("{title} did not accept this key.", "“{title}”没有接受这个密钥。", title),
        text!(
            "Check that you copied the whole key, and that it has not expired.",
            "请确认已完整复制，并且它没有过期。"
        ),
    )
}
