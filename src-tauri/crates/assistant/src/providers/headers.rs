//! A provider's extra headers. Their names are settings, and their values are kept like its key.

use std::collections::BTreeMap;

use base::{Error, Result, same_origin, text};
use llm::Headers;
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{KeyPlace, ProviderDraft, Providers, SavedProvider, key_origin::origin_of};

#[derive(Clone, Deserialize, TS)]
pub(crate) struct HeaderDraft {
    pub name: String,
    /// Absent to keep the value that is saved under this name.
    #[ts(as = "Option<String>", optional)]
    pub value: Option<SecretString>,
}

/// All of one provider's values, as one secret.
#[derive(Default, Serialize, Deserialize)]
struct HeaderValues {
    /// Where they may be sent. A restore can give their provider another address.
    origin: String,
    /// By name, in lower case.
    values: BTreeMap<String, String>,
}

impl Providers {
    /// All the extra headers that go with the draft's requests.
    pub(super) async fn headers_for(&self, draft: &ProviderDraft) -> Result<Headers> {
        let old = self.edited(draft)?;
        let wanted = wanted(draft, old.as_ref());
        checked(draft, &wanted)?;
        let kept = self.values_for(draft, &wanted, old.as_ref()).await?;
        let pairs = kept.values.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        in_workspace(Headers::secret(pairs)?, draft)
    }

    /// Where the values really are. After a restore, those that are there may be the wrong ones.
    pub(super) async fn find_header_values(&self, provider: &SavedProvider) -> KeyPlace {
        let place = self.find_secret(&secret_of(&provider.id), provider.header_values);
        if place.is_at_hand() && self.headers_for(&provider.draft()).await.is_err() {
            return KeyPlace::Missing;
        }
        place
    }

    /// Checks the draft's headers, with a stand-in for each value that was not retyped.
    pub(super) fn check_headers(&self, draft: &ProviderDraft) -> Result<Headers> {
        checked(draft, &wanted(draft, self.edited(draft)?.as_ref()))
    }

    /// Returns the names, and where their values are. The keychain is left alone if nothing changes.
    pub(super) async fn keep_headers(
        &self,
        id: &str,
        draft: &ProviderDraft,
    ) -> Result<(Vec<String>, KeyPlace)> {
        let old = self.edited(draft)?;
        let wanted = wanted(draft, old.as_ref());
        let names: Vec<_> = wanted.iter().map(|header| header.name.trim().to_owned()).collect();
        let was = old.as_ref().map_or(KeyPlace::None, |old| old.header_values);
        let is_unchanged = old.as_ref().is_some_and(|old| {
            old.headers == names
                && same_origin(&old.base_url, &draft.base_url)
                && wanted.iter().all(|header| header.value.is_none())
        });
        let place = if names.is_empty() {
            self.discard_secret(&secret_of(id), was).await?;
            KeyPlace::None
        } else if is_unchanged {
            was
        } else {
            let values = self.values_for(draft, &wanted, old.as_ref()).await?;
            let secret = serde_json::to_string(&values).map_err(Error::internal)?;
            self.keep_secret(&secret_of(id), secret.into(), was, draft).await?
        };
        Ok((names, place))
    }

    /// The typed values, and the saved ones for the rest. Those never follow to another address.
    async fn values_for(
        &self,
        draft: &ProviderDraft,
        wanted: &[HeaderDraft],
        old: Option<&SavedProvider>,
    ) -> Result<HeaderValues> {
        let mut kept = HeaderValues { origin: origin_of(&draft.base_url), ..Default::default() };
        let mut saved = HeaderValues::default();
        if let Some(old) = old.filter(|_| wanted.iter().any(|header| header.value.is_none()))
            && let Some(secret) = self.read_secret(&secret_of(&old.id), old.header_values).await?
        {
            saved = serde_json::from_str(secret.expose_secret()).unwrap_or_default();
        }
        for HeaderDraft { name, value } in wanted {
            let lower = name.trim().to_ascii_lowercase();
            let value = match value {
                Some(typed) => Some(typed.expose_secret().trim().to_owned()),
                None => saved.values.remove(&lower).filter(|_| saved.origin == kept.origin),
            };
            kept.values.insert(lower, value.ok_or_else(|| no_value(name.trim()))?);
        }
        Ok(kept)
    }
}

/// The name under which a provider's values are kept.
pub(super) fn secret_of(provider: &str) -> String {
    format!("{provider}/headers")
}

fn wanted(draft: &ProviderDraft, old: Option<&SavedProvider>) -> Vec<HeaderDraft> {
    let names = old.into_iter().flat_map(|old| &old.headers);
    let as_saved = names.map(|name| HeaderDraft { name: name.clone(), value: None });
    draft.headers.clone().unwrap_or_else(|| as_saved.collect())
}

fn checked(draft: &ProviderDraft, wanted: &[HeaderDraft]) -> Result<Headers> {
    let pairs = wanted.iter().map(|HeaderDraft { name, value }| {
        (name.as_str(), value.as_ref().map_or("saved", |value| value.expose_secret()))
    });
    in_workspace(Headers::secret(pairs)?, draft)
}

fn in_workspace(headers: Headers, draft: &ProviderDraft) -> Result<Headers> {
    match draft.workspace() {
        Some(workspace) => headers.in_workspace(workspace),
        None => Ok(headers),
    }
}

fn no_value(name: &str) -> Error {
    Error::new(
        "no_header_value",
        text!(
            "No value is saved for this provider's {name} header at this address.",
            "该服务商的 {name} 请求头在此地址下没有可用的值。"
        ),
        text!(
            "Enter its value in Settings, under the provider's More options, or remove the header.",
            "请在设置中该服务商的“更多选项”里填写它的值，或删除该请求头。"
        ),
    )
}
