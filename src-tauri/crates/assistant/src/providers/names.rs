//! What saved providers are called. No two are shown under one name.

use base::{Error, Result, one_line, text};
use llm::Preset;
use url::{Position, Url};

use super::{ProviderDraft, SavedProvider};

const LONGEST_NAME: usize = 100;

/// Gives each provider the name that it is shown under. The user's own names come first, and a
/// name that is taken gets a number.
pub(super) fn tell_apart(providers: &mut [SavedProvider]) {
    let mut in_order: Vec<_> = providers.iter_mut().collect();
    in_order.sort_by_key(|provider| !has_own_name(provider));
    let mut taken: Vec<String> = Vec::new();
    for provider in in_order {
        let stem =
            if has_own_name(provider) { provider.name.clone() } else { usual_name(provider) };
        let (mut name, mut number) = (stem.clone(), 1);
        while taken.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
            number += 1;
            name = format!("{stem} ({number})");
        }
        taken.push(name.clone());
        provider.name = name;
    }
}

/// The name to store, which is empty while the user has given none.
pub(super) fn name_for(draft: &ProviderDraft, saved: &[SavedProvider]) -> Result<String> {
    let name = one_line(draft.name.as_deref().unwrap_or_default());
    let mut shown = saved.to_vec();
    tell_apart(&mut shown);
    let is_edited = |provider: &SavedProvider| draft.id.as_ref() == Some(&provider.id);
    // A name that was made from the old address is not kept, so that it follows the new one.
    if let Some((old, _)) =
        saved.iter().zip(&shown).find(|(old, it)| is_edited(old) && it.name == name)
    {
        return Ok(old.name.clone());
    }
    if name.chars().count() > LONGEST_NAME {
        return Err(too_long());
    }
    let is_taken = shown.iter().any(|it| !is_edited(it) && it.name.eq_ignore_ascii_case(&name));
    if is_taken && !is_presets(&draft.preset, &name) {
        return Err(taken(&name));
    }
    Ok(name)
}

/// Only their addresses tell custom ones apart.
fn usual_name(provider: &SavedProvider) -> String {
    match (Preset::find(&provider.preset), Url::parse(&provider.base_url)) {
        (Some(preset), _) if !preset.base_url.is_empty() => preset.name.to_owned(),
        (_, Ok(url)) => url[Position::BeforeHost..Position::AfterPort].to_owned(),
        (_, Err(_)) => provider.preset.clone(),
    }
}

fn has_own_name(provider: &SavedProvider) -> bool {
    !provider.name.is_empty() && !is_presets(&provider.preset, &provider.name)
}

fn is_presets(preset: &str, name: &str) -> bool {
    Preset::find(preset).is_some_and(|preset| preset.name == name)
}

fn taken(name: &str) -> Error {
    Error::new(
        "name_taken",
        text!("Another provider is already called “{name}”.", "已有一个名为“{name}”的服务商。"),
        text!("Choose a different name.", "请换一个名称。"),
    )
}

fn too_long() -> Error {
    Error::new(
        "too_long",
        text!(
            "A provider's name can have at most {LONGEST_NAME} characters.",
            "服务商名称最多 {LONGEST_NAME} 个字符。"
        ),
        text!("Choose a shorter name.", "请换一个短一些的名称。"),
    )
}
