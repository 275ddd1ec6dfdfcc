//! Where each provider's secrets are kept: its key, under its id, and the values of its headers.

use base::{Error, Presence, Result, same_origin, text};
use secrecy::SecretString;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    ProviderDraft, Providers, Saved, SavedProvider,
    headers::secret_of,
    key_origin::{tie, untie},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum KeyPlace {
    #[default]
    None,
    Keychain,
    ThisRun,
    /// It is not where it was put, as after an import or a restore. Never stored.
    Missing,
    /// The keychain that should have it cannot be read. Never stored.
    Unreadable,
}

impl KeyPlace {
    pub(super) fn is_at_hand(self) -> bool {
        matches!(self, Self::Keychain | Self::ThisRun)
    }
}

impl Providers {
    /// Where the key really is. After a restore, the one that is there may be another server's.
    pub(super) async fn find_key(&self, provider: &SavedProvider) -> KeyPlace {
        let place = self.find_secret(&provider.id, provider.key);
        if place.is_at_hand() && self.key_for(&provider.draft()).await.is_err() {
            return KeyPlace::Missing;
        }
        place
    }

    /// Where a secret really is. Blocks.
    pub(super) fn find_secret(&self, name: &str, put: KeyPlace) -> KeyPlace {
        let (keychain, account) = (&self.keychain, account(name));
        match put {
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
        match self.saved_key_place(draft)? {
            KeyPlace::None => Ok(None),
            place => {
                let id = draft.id.as_deref().unwrap_or_default();
                let kept = self.read_secret(id, place).await?.ok_or_else(no_key)?;
                untie(&self.store, id, kept, &draft.base_url)?.map(Some).ok_or_else(no_key)
            }
        }
    }

    pub(super) fn has_key(&self, draft: &ProviderDraft) -> Result<bool> {
        Ok(draft.key.is_some() || self.saved_key_place(draft)? != KeyPlace::None)
    }

    pub(super) async fn keep_key(&self, id: &str, draft: &ProviderDraft) -> Result<KeyPlace> {
        let Some(key) = &draft.key else { return self.saved_key_place(draft) };
        let was = self.edited(draft)?.map_or(KeyPlace::None, |old| old.key);
        self.keep_secret(id, tie(key, &draft.base_url)?, was, draft).await
    }

    pub(super) async fn delete_secrets(&self, provider: &SavedProvider) -> Result<()> {
        self.keychain.release(&account(&provider.id));
        if provider.key == KeyPlace::Keychain {
            self.keychain.delete(&account(&provider.id)).await?;
        }
        self.discard_secret(&secret_of(&provider.id), provider.header_values).await?;
        self.delete_leftover_keys().await
    }

    pub(super) async fn read_secret(
        &self,
        name: &str,
        place: KeyPlace,
    ) -> Result<Option<SecretString>> {
        match place {
            KeyPlace::None => Ok(None),
            KeyPlace::Keychain => self.keychain.get(&account(name)).await,
            _ => Ok(self.keychain.held(&account(name))),
        }
    }

    /// Puts a secret where the draft asks, in place of the one that `was` kept under its name.
    pub(super) async fn keep_secret(
        &self,
        name: &str,
        secret: SecretString,
        was: KeyPlace,
        draft: &ProviderDraft,
    ) -> Result<KeyPlace> {
        if draft.this_run_only == Some(true) {
            self.discard_secret(name, was).await?;
            self.keychain.hold(&account(name), secret);
            return Ok(KeyPlace::ThisRun);
        }
        self.keychain.set(&account(name), secret).await?;
        self.store
            .settings()
            .update(|saved: &mut Saved| saved.leftover_keys.retain(|it| it != name))?;
        Ok(KeyPlace::Keychain)
    }

    /// One that a locked keychain will not give up is deleted later.
    pub(super) async fn discard_secret(&self, name: &str, was: KeyPlace) -> Result<()> {
        self.keychain.release(&account(name));
        if was != KeyPlace::Keychain {
            return Ok(());
        }
        self.store
            .settings()
            .update(|saved: &mut Saved| saved.leftover_keys.push(name.to_owned()))?;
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
        match self.edited(draft)? {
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

fn account(secret: &str) -> String {
    format!("provider/{secret}")
}

fn no_key() -> Error {
    Error::new(
        "no_key",
        text!(
            "No API key is saved for this provider at this address.",
            "该服务商在此地址下没有已保存的 API 密钥。"
        ),
        text!("Enter the API key again in Settings.", "请在设置中重新输入 API 密钥。"),
    )
}
