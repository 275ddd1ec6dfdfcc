//! The built-in model as a choice beside the saved providers.

use std::path::Path;

use agent::ContextSettings;
use base::{Code, Error, Result, text};
use search::Source;
use store::{ChatId, ModelChoice};

use super::{Providers, Resolved, Saved, SavedProvider};
use crate::built_in::{Getting, Installed};

/// Stands where a saved provider's id would.
const BUILT_IN: &str = "built-in";

pub(super) fn choice(model: &str) -> ModelChoice {
    ModelChoice { provider: BUILT_IN.to_owned(), model: model.to_owned() }
}

pub(super) fn is_built_in(choice: &ModelChoice) -> bool {
    choice.provider == BUILT_IN
}

impl Providers {
    /// The model becomes the default, unless a provider's is. `source` is a mirror or a folder for
    /// this download alone.
    pub fn get_built_in_model(&self, name: Option<&str>, source: Option<&str>) -> Result<Getting> {
        let source = source.map(|source| Source::parse(Some(source))).transpose()?;
        let getting = self.built_in.begin_download(name, source)?;
        self.store.settings().update(|saved: &mut Saved| {
            if saved.default.as_ref().is_none_or(|old| is_built_in(old) && name.is_some()) {
                saved.default = Some(choice(getting.name()));
            }
        })?;
        Ok(getting)
    }

    /// The model becomes the default. Its file stays where it is.
    pub async fn get_model_file(&self, file: &Path) -> Result<Getting> {
        let getting = self.built_in.begin_own_file(file).await?;
        self.set_default_model(choice(getting.name()))?;
        Ok(getting)
    }

    /// With no provider's model as the default, it is whichever built-in model is there.
    pub(super) fn default_of(&self, saved: &Saved) -> Result<Option<ModelChoice>> {
        match &saved.default {
            Some(default) if !is_built_in(default) => Ok(Some(default.clone())),
            default => {
                let preferred = default.as_ref().map(|default| &*default.model);
                Ok(self.built_in.usual(preferred)?.as_deref().map(choice))
            }
        }
    }

    /// Also a name that the user typed, or the word for the kind.
    pub(super) fn built_in_called(&self, name: &str) -> Result<Option<ModelChoice>> {
        if name.eq_ignore_ascii_case(BUILT_IN) {
            let default = self.store.settings().get::<Saved>()?.default.filter(is_built_in);
            let preferred = default.as_ref().map(|default| &*default.model);
            return Ok(self.built_in.usual(preferred)?.as_deref().map(choice));
        }
        let mut installed = self.built_in.installed()?.into_iter();
        Ok(installed.find(|it| it.name.eq_ignore_ascii_case(name)).map(|it| choice(&it.name)))
    }

    pub(crate) fn is_on_its_way(&self, choice: &ModelChoice) -> bool {
        is_built_in(choice) && self.built_in.why_not_ready(&choice.model).is_some()
    }

    pub(super) fn find_built_in(&self, name: &str) -> Result<Installed> {
        self.built_in.find(name)?.ok_or_else(|| removed(name))
    }

    /// A chat that the built-in model answers by default is given that model for good. What was said
    /// to it must not follow a later default off this computer.
    pub(crate) fn keep_with_built_in(&self, chat: ChatId) -> Result<()> {
        match (self.store.chats().get(chat)?.model, self.resolve(None)) {
            (None, Ok(Resolved::BuiltIn(model))) => {
                self.store.chats().set_model(chat, Some(choice(&model.name)))
            }
            _ => Ok(()),
        }
    }

    /// Its chats pass to another built-in model if there is one, and otherwise go nowhere until the
    /// user gives them a model.
    pub(super) fn stop_using(&self, gone: &ModelChoice) -> Result<()> {
        let heir = self.built_in.installed()?.first().map(|model| choice(&model.name));
        self.store.settings().update(|context: &mut ContextSettings| {
            if context.summariser.as_ref() == Some(gone) {
                context.summariser = heir.clone();
            }
        })?;
        if let Some(heir) = &heir {
            return self.store.chats().replace_model(Some(gone), heir);
        }
        let saved: Saved = self.store.settings().get()?;
        let was_default = saved.default.as_ref().is_some_and(is_built_in);
        match saved.providers.first().map(SavedProvider::choice) {
            Some(provider) if was_default => self.set_default_model(provider),
            _ => Ok(()),
        }
    }
}

fn removed(model: &str) -> Error {
    Error::new(
        Code::ProviderRemoved,
        text!(
            "This chat used the built-in model {model}, which has been removed. Nothing was sent.",
            "此对话使用的内置模型 {model} 已被移除，因此没有发送任何内容。"
        ),
        text!(
            "Download it again in Settings, or choose another model below the message box. That \
             model will receive this chat's history.",
            "请在设置中重新下载，或在输入框下方另选一个模型。所选模型将收到此对话的历史记录。"
        ),
    )
}
