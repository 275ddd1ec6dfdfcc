//! Where each provider's key is kept.

use base::{Error, Presence, Result, same_origin, text};
use secrecy::SecretString;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{ProviderDraft, Providers, Saved, SavedProvider};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum KeyPlace {
    None,
    Keychain,
    ThisRun,
    /// It is not where it was put, as after an import or a restore. Never stored.
    Missing,
    /// The keychain that should have it cannot be read. Never stored.
    Unreadable,
}

impl Providers {
    /// Blocks.
    pub(super) fn find_key(&self, provider: &SavedProvider) -> KeyPlace {
        let (keychain, account) = (&self.keychain, account(&provider.id));
        match provider.key {
            KeyPlace::ThisRun if keychain.held(&account).is_none() => KeyPlace::Missing,
            KeyPlace::Keychain => match keychain.presence(&account) {
                Presence::Present => KeyPlace::Keychain,
                Presence::Absent => KeyPlace::Missing,
                Presence::Unknown => KeyPlace::Unreadable,
            },
            place => place,
        }
    }

    /// The draft's own key, or else that of the provider being edited.
    pub(super) async fn key_for(&self, draft: &ProviderDraft) -> Result<Option<SecretString>> {
        if draft.key.is_some() {
            return Ok(draft.key.clone());
        }
        let account = account(draft.id.as_deref().unwrap_or_default());
        let key = match self.saved_key_place(draft)? {
            KeyPlace::None => return Ok(None),
            KeyPlace::Keychain => self.keychain.get(&account).await?,
            _ => self.keychain.held(&account),
        };
        key.map(Some).ok_or_else(no_key)
    }

    pub(super) async fn keep_key(&self, id: &str, draft: &ProviderDraft) -> Result<KeyPlace> {
        let Some(key) = draft.key.clone() else { return self.saved_key_place(draft) };
        if draft.this_run_only != Some(true) {
            self.keychain.set(&account(id), key).await?;
            self.store
                .settings()
                .update(|saved: &mut Saved| saved.leftover_keys.retain(|it| it != id))?;
            return Ok(KeyPlace::Keychain);
        }
        self.store.settings().update(|saved: &mut Saved| {
            if saved.find(id).is_some_and(|old| old.key == KeyPlace::Keychain) {
                saved.leftover_keys.push(id.to_owned());
            }
        })?;
        self.delete_leftover_keys().await?;
        self.keychain.hold(&account(id), key);
        Ok(KeyPlace::ThisRun)
    }

    pub(super) async fn delete_key(&self, provider: &SavedProvider) -> Result<()> {
        self.keychain.release(&account(&provider.id));
        if provider.key == KeyPlace::Keychain {
            self.keychain.delete(&account(&provider.id)).await?;
        }
        self.delete_leftover_keys().await
    }

    /// Those that the keychain still refuses to delete are tried again the next time.
    pub(super) async fn delete_leftover_keys(&self) -> Result<()> {
        for id in self.store.settings().get::<Saved>()?.leftover_keys {
            if self.keychain.delete_stored(&account(&id)).await.is_ok() {
                self.store
                    .settings()
                    .update(|saved: &mut Saved| saved.leftover_keys.retain(|it| *it != id))?;
            }
        }
        Ok(())
    }

    /// Where the edited provider's key is. A key never follows its provider to another address.
    fn saved_key_place(&self, draft: &ProviderDraft) -> Result<KeyPlace> {
        let saved: Saved = self.store.settings().get()?;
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
}

fn account(provider: &str) -> String {
    format!("provider/{provider}")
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
