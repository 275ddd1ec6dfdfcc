//! Saved model providers. Their keys go to the keychain, and never come back out to a window.

use std::{collections::hash_map::Entry, hash::BuildHasher};

use agent::{Model, Models};
use async_trait::async_trait;
use base::{Error, Locking, Result, same_origin, text};
use llm::{Endpoint, Ollama, OllamaModel, PRESETS, Preset, Provider};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use store::{ModelChoice, Setting};
use ts_rs::TS;

use crate::{Assistant, Event, commands::commands};

/// A provider for this process alone, of which nothing is saved.
#[derive(Clone)]
pub struct FixedProvider {
    pub base_url: String,
    pub model: String,
    pub key: Option<SecretString>,
    pub window: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub(crate) struct SavedProvider {
    pub id: String,
    pub name: String,
    pub preset: String,
    pub base_url: String,
    pub model: String,
    pub key: KeyPlace,
    /// In tokens, where the user knows better than the provider tells.
    pub window: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum KeyPlace {
    None,
    Keychain,
    ThisRun,
}

#[derive(Clone, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub(crate) struct ProviderDraft {
    /// The saved provider being edited. With no new key, its stored key is used.
    pub id: Option<String>,
    pub preset: String,
    pub name: Option<String>,
    pub base_url: String,
    pub model: String,
    #[ts(as = "Option<String>", optional)]
    pub key: Option<SecretString>,
    /// Keeps the key in memory, for when there is no keychain.
    pub this_run_only: Option<bool>,
    pub window: Option<u32>,
}

#[derive(Clone, Serialize, TS)]
pub(crate) struct Providers {
    pub presets: &'static [Preset],
    pub saved: Vec<SavedProvider>,
    pub default: Option<ModelChoice>,
    /// The model that the `FACTOTUM_*` variables name, which overrides the rest.
    pub environment: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub(crate) struct LocalModels {
    pub base_url: String,
    pub models: Vec<OllamaModel>,
    pub suggested: &'static str,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    providers: Vec<SavedProvider>,
    default: Option<ModelChoice>,
}

impl Setting for Saved {
    const KEY: &'static str = "providers";
}

impl Saved {
    fn find(&self, id: &str) -> Option<&SavedProvider> {
        self.providers.iter().find(|provider| provider.id == id)
    }
}

commands! {
    ProviderCommand, ProviderReplies;
    blocking {
        fn providers() -> Providers;
        fn set_default_model(model: ModelChoice) -> ();
    }
    awaited {
        fn list_models(draft: ProviderDraft) -> Vec<String>;
        fn test_provider(draft: ProviderDraft) -> ();
        fn save_provider(draft: ProviderDraft) -> String;
        fn remove_provider(id: String) -> ();
        fn local_models() -> Option<LocalModels>;
        fn pull_local_model(model: String) -> ();
    }
}

impl Assistant {
    pub(crate) fn providers(&self) -> Result<Providers> {
        let Saved { providers: saved, default } = self.store().setting()?;
        let environment = self.0.options.provider.as_ref().map(|fixed| fixed.model.clone());
        Ok(Providers { presets: PRESETS, saved, default, environment })
    }

    fn set_default_model(&self, model: ModelChoice) -> Result<()> {
        self.store().update_setting(|saved: &mut Saved| {
            saved.find(&model.provider).ok_or_else(no_model)?;
            saved.default = Some(model);
            Ok(())
        })?
    }

    async fn list_models(&self, draft: ProviderDraft) -> Result<Vec<String>> {
        self.open_provider(&draft).await?.models().await
    }

    /// Makes one tiny request.
    pub(crate) async fn test_provider(&self, draft: ProviderDraft) -> Result<()> {
        let model = Model { provider: self.open_provider(&draft).await?, window: None };
        self.0.agent.prompt(&model, "Reply with one word.", "Say OK.".to_owned()).await.map(drop)
    }

    /// Returns the provider's id. The first one saved becomes the default.
    async fn save_provider(&self, draft: ProviderDraft) -> Result<String> {
        let model = draft.model.trim().to_owned();
        if model.is_empty() {
            return Err(no_model());
        }
        let preset = preset(&draft.preset)?;
        self.provider(&draft, None)?;
        check_window(draft.window)?;
        let id = draft.id.clone().unwrap_or_else(|| uuid::Uuid::new_v4().to_string());
        let key = match draft.key.clone() {
            Some(key) if draft.this_run_only == Some(true) => {
                self.0.keychain.hold(&account(&id), key);
                KeyPlace::ThisRun
            }
            Some(key) => {
                self.0.keychain.set(&account(&id), key).await.map(|()| KeyPlace::Keychain)?
            }
            None => self.saved_key_place(&draft)?,
        };
        let name = draft.name.filter(|name| !name.trim().is_empty());
        let provider = SavedProvider {
            id: id.clone(),
            name: name.unwrap_or_else(|| preset.name.to_owned()),
            preset: draft.preset,
            base_url: draft.base_url.trim().to_owned(),
            model: model.clone(),
            key,
            window: draft.window,
        };
        self.store().update_setting(|saved: &mut Saved| {
            match saved.providers.iter_mut().find(|old| old.id == id) {
                Some(old) => *old = provider,
                None => saved.providers.push(provider),
            }
            if saved.default.as_ref().is_none_or(|default| default.provider == id) {
                saved.default = Some(ModelChoice { provider: id.clone(), model });
            }
        })?;
        Ok(id)
    }

    async fn remove_provider(&self, id: String) -> Result<()> {
        let saved: Saved = self.store().setting()?;
        self.0.keychain.release(&account(&id));
        self.0.clients.locked().clear();
        if saved.find(&id).is_some_and(|provider| provider.key == KeyPlace::Keychain) {
            self.0.keychain.delete(&account(&id)).await?;
        }
        self.store().update_setting(|saved: &mut Saved| {
            saved.providers.retain(|provider| provider.id != id);
            if saved.default.take_if(|default| default.provider == id).is_some() {
                saved.default = saved.providers.first().map(|first| ModelChoice {
                    provider: first.id.clone(),
                    model: first.model.clone(),
                });
            }
        })
    }

    /// Ollama's models, or nothing if it is not running.
    async fn local_models(&self) -> Result<Option<LocalModels>> {
        let ollama = Ollama::at(self.0.options.ollama_host.as_deref())?;
        let models = ollama.models().await.ok();
        let suggested = Ollama::SUGGESTED;
        Ok(models.map(|models| LocalModels { base_url: ollama.base_url(), models, suggested }))
    }

    async fn pull_local_model(&self, model: String) -> Result<()> {
        let mut progress = |completed, total| {
            self.emit(Event::Download { model: model.clone(), completed, total })
        };
        Ollama::at(self.0.options.ollama_host.as_deref())?.pull(&model, &mut progress).await
    }

    /// One question to the default model, outside any chat.
    pub(crate) async fn prompt(&self, system: &str, text: String) -> Result<String> {
        self.0.agent.prompt(&self.connect(None, None).await?, system, text).await
    }

    /// The chosen provider, or the default one.
    pub(crate) fn resolve(&self, chosen: Option<ModelChoice>) -> Result<ProviderDraft> {
        if let Some(FixedProvider { base_url, model, key, window }) =
            self.0.options.provider.clone()
        {
            if model.is_empty() {
                return Err(no_model());
            }
            let known = PRESETS.iter().find(|preset| {
                let mut addresses = preset.china_base_url.into_iter().chain([preset.base_url]);
                addresses.any(|address| same_origin(address, &base_url))
            });
            let preset = known.map_or("custom", |preset| preset.id).to_owned();
            return Ok(ProviderDraft {
                preset,
                base_url,
                model,
                key,
                window,
                ..Default::default()
            });
        }
        let saved: Saved = self.store().setting()?;

        let mut choices = chosen.into_iter().chain(saved.default.clone());
        let found = choices.find_map(|choice| Some((saved.find(&choice.provider)?, choice.model)));
        let (provider, model) = found.ok_or_else(no_model)?;
        let SavedProvider { id, preset, base_url, window, .. } = provider.clone();
        Ok(ProviderDraft { id: Some(id), preset, base_url, model, window, ..Default::default() })
    }

    async fn open_provider(&self, draft: &ProviderDraft) -> Result<Provider> {
        if draft.key.is_some() {
            return self.provider(draft, draft.key.clone());
        }
        let account = account(draft.id.as_deref().unwrap_or_default());
        let key = match self.saved_key_place(draft)? {
            KeyPlace::None => None,
            KeyPlace::Keychain => Some(self.0.keychain.get(&account).await?.ok_or_else(no_key)?),
            KeyPlace::ThisRun => Some(self.0.keychain.held(&account).ok_or_else(no_key)?),
        };
        self.provider(draft, key)
    }

    /// Where the edited provider's key is. A key never follows its provider to another address.
    fn saved_key_place(&self, draft: &ProviderDraft) -> Result<KeyPlace> {
        let saved: Saved = self.store().setting()?;
        match draft.id.as_deref().and_then(|id| saved.find(id)) {
            Some(old)
                if old.key == KeyPlace::None || same_origin(&old.base_url, &draft.base_url) =>
            {
                Ok(old.key)
            }
            Some(_) => Err(no_key()),
            None => Ok(KeyPlace::None),
        }
    }

    fn provider(&self, draft: &ProviderDraft, key: Option<SecretString>) -> Result<Provider> {
        let (base_url, model) = (draft.base_url.clone(), draft.model.trim().to_owned());
        let mut clients = self.0.clients.locked();
        let secret = key.as_ref().map(ExposeSecret::expose_secret);
        let name = clients.hasher().hash_one((&draft.preset, &base_url, &model, secret));
        let fixed = self.0.options.provider.as_ref();
        let from_variables = fixed.is_some_and(|fixed| fixed.base_url == base_url);
        let endpoint =
            Endpoint { preset: preset(&draft.preset)?, base_url, key, model, from_variables };
        Ok(match clients.entry(name) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                new.insert(Provider::new(endpoint, self.0.options.patience)?).clone()
            }
        })
    }
}

#[async_trait]
impl Models for Assistant {
    async fn connect(&self, choice: Option<ModelChoice>, instead: Option<&str>) -> Result<Model> {
        let mut draft = self.resolve(choice)?;
        draft.model = instead.map_or(draft.model, str::to_owned);
        Ok(Model { provider: self.open_provider(&draft).await?, window: draft.window })
    }
}

pub(crate) fn check_window(tokens: Option<u32>) -> Result<()> {
    const SMALLEST: u32 = 4_000;
    if tokens.is_none_or(|tokens| tokens >= SMALLEST) {
        return Ok(());
    }
    Err(Error::new(
        "bad_window",
        text!(
            "A context window must be a number of tokens, at least {SMALLEST}.",
            "上下文窗口必须是不小于 {SMALLEST} 的词元数。"
        ),
        text!(
            "Give one such as 32768, in Settings or in FACTOTUM_CONTEXT_TOKENS.",
            "请在设置或 FACTOTUM_CONTEXT_TOKENS 中填写，例如 32768。"
        ),
    ))
}

fn account(provider: &str) -> String {
    format!("provider/{provider}")
}

fn preset(id: &str) -> Result<&'static Preset> {
    Preset::find(id).ok_or_else(|| Error::internal(format!("no provider preset is called {id}")))
}

fn no_model() -> Error {
    Error::new(
        "no_model",
        text!("No model has been chosen.", "尚未选择模型。"),
        text!(
            "Choose one in Settings, or set FACTOTUM_BASE_URL and FACTOTUM_MODEL.",
            "请在设置中选择模型，或设置 FACTOTUM_BASE_URL 和 FACTOTUM_MODEL。"
        ),
    )
}

fn no_key() -> Error {
    Error::new(
        "no_key",
        text!(
            "There is no key for this provider at this address.",
            "该服务商在此地址下没有可用的密钥。"
        ),
        text!("Enter its key again in Settings.", "请在设置中重新输入密钥。"),
    )
}
