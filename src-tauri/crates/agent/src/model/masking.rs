//! Private values leave as numbered placeholders.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashSet},
    hash::{BuildHasher, RandomState},
    ops::Range,
    sync::Mutex,
};

use base::{Locking, PrivateValue, Rarity, Result, Sensitive, private_values, rarity};
use llm::{Message, Reply, Request};
use serde::de::IgnoredAny;
use store::ChatId;

use super::{
    ContextSettings, Gateway,
    masks::{Mask, Masks},
};
use crate::wording::{Persona, own_words};

/// Digests of texts in which nothing was found, so that history is not searched at every round.
#[derive(Default)]
pub(super) struct Clean {
    hasher: RandomState,
    digests: Mutex<HashSet<u64>>,
}

impl Gateway {
    fn find(&self, text: &str, wanted: &[Sensitive]) -> Vec<(Range<usize>, Mask)> {
        let digest = self.clean.hasher.hash_one((text, wanted));
        if self.clean.digests.locked().contains(&digest) {
            return Vec::new();
        }
        let ours = own_words(self.persona, text);
        let is_all_ours = is_within(&(0..text.len()), &ours);
        let mut found = if is_all_ours { Vec::new() } else { private_values(text, wanted) };
        found.retain(|one| !is_within(&one.range, &ours));
        if found.is_empty() {
            let mut clean = self.clean.digests.locked();
            if clean.len() > 20_000 {
                clean.clear();
            }
            clean.insert(digest);
        }
        let mask = |PrivateValue { range, kind, value }| (range, Mask { kind, value });
        found.into_iter().map(mask).collect()
    }

    /// Masks a request. Returns how to undo that, and the placeholders that it used.
    pub(super) fn mask(
        &self,
        request: &mut Request,
        chat: Option<ChatId>,
        local: bool,
    ) -> Result<(Masks, Vec<String>)> {
        let wanted = self.kinds_to_mask(local)?;
        let found: Vec<_> = texts(request).map(|text| self.find(text, &wanted)).collect();
        let mut new: Vec<_> = found.iter().flatten().map(|(_, mask)| mask.clone()).collect();
        // A password told in one chat may come back in another, as part of a task.
        let elsewhere = self
            .store
            .chat_state()
            .of_saved_chats::<Masks>()?
            .into_iter()
            .flat_map(|masks| masks.0);
        new.extend(elsewhere.filter(|mask| {
            wanted.contains(&mask.kind)
                && rarity(&mask.value) == Rarity::Distinctive
                && texts(request).any(|text| mask.is_in(text))
        }));
        let learn = |masks: &mut Masks| {
            masks.learn(new);
            masks.clone()
        };
        let masks = match chat {
            Some(chat) => self.store.chat_state().update(chat, learn)?,
            None => learn(&mut Masks::default()),
        };

        let known: Vec<_> = masks.pairs().filter(|(_, mask)| wanted.contains(&mask.kind)).collect();
        let recognisable: Vec<_> = (known.iter().enumerate())
            .filter(|(_, (_, mask))| rarity(&mask.value) > Rarity::Everyday)
            .flat_map(|(place, (_, mask))| mask.spellings().into_iter().map(move |it| (it, place)))
            .collect();
        let mut used = BTreeSet::new();
        for (text, found) in texts(request).zip(found) {
            let placed = |(range, mask): (Range<usize>, Mask)| {
                Some((range, known.iter().position(|(_, known)| **known == mask)?))
            };
            let mut spots: Vec<_> = found.into_iter().filter_map(placed).collect();
            spots.extend(repeats(self.persona, text, &recognisable));
            spots.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));
            spots.dedup_by(|(next, _), (kept, _)| {
                let overlaps = next.start < kept.end;
                kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
                overlaps
            });
            used.extend(spots.iter().map(|(_, place)| *place));
            replace(
                text,
                spots.into_iter().map(|(range, place)| (range, &*known[place].0)).collect(),
            );
        }
        let used = used.into_iter().map(|place| known[place].0.clone()).collect();
        Ok((masks, used))
    }

    fn kinds_to_mask(&self, local: bool) -> Result<Vec<Sensitive>> {
        let settings: ContextSettings = self.store.settings().get()?;
        let kinds = [
            (Sensitive::Secret, true),
            (Sensitive::Card, !local),
            (Sensitive::NationalId, !local),
            (Sensitive::Email, !local && settings.mask_emails),
            (Sensitive::Phone, !local && settings.mask_phones),
        ];
        Ok(kinds.into_iter().filter_map(|(kind, on)| on.then_some(kind)).collect())
    }

    /// Learns the private values of `whole` that are in `part`, a line at a time.
    pub(crate) fn learn_secrets(&self, chat: ChatId, whole: &str, part: &str) -> Result<()> {
        let wanted = [Sensitive::Secret, Sensitive::Card, Sensitive::NationalId];
        let mut found = Vec::new();
        for (_, Mask { kind, value }) in self.find(whole, &wanted) {
            for line in value.lines().map(str::trim) {
                let mask = Mask { kind, value: line.to_owned() };
                if !line.is_empty() && !line.starts_with("-----") && mask.is_in(part) {
                    found.push(mask);
                }
            }
        }
        if found.is_empty() {
            return Ok(());
        }
        self.store.chat_state().update(chat, |masks: &mut Masks| masks.learn(found))
    }
}

/// Every text of a request that can hold the user's words. Opaque data is what the model itself
/// wrote, before anything was restored.
fn texts(request: &mut Request) -> impl Iterator<Item = &mut String> {
    let messages = request.messages.iter_mut().flat_map(|message| match message {
        Message::User { text, .. } | Message::Tool { content: text, .. } => vec![text],
        Message::Assistant(Reply { text, reasoning, calls, .. }) => {
            calls.iter_mut().map(|call| &mut call.arguments).chain([text, reasoning]).collect()
        }
    });
    messages.chain([&mut request.system])
}

/// Where known values come again, away from the words that gave them away.
fn repeats(persona: Persona, text: &str, known: &[(String, usize)]) -> Vec<(Range<usize>, usize)> {
    let mut repeats = Vec::new();
    for (spelling, place) in known {
        let ranges = text.match_indices(spelling).map(|(start, _)| start..start + spelling.len());
        let ranges = ranges.filter(|range| {
            stands_alone(text, range)
                || rarity(spelling) == Rarity::Distinctive && spelling.len() >= 8
        });
        repeats.extend(ranges.map(|range| (range, *place)));
    }
    if !repeats.is_empty() {
        let ours = own_words(persona, text);
        repeats.retain(|(range, _)| !is_within(range, &ours));
    }
    repeats
}

/// Not a piece of a longer word, a date or an amount, and not the name of a JSON field.
fn stands_alone(text: &str, range: &Range<usize>) -> bool {
    if text[range.end..].starts_with("\":") {
        return false;
    }
    let is_number = text[range.clone()].bytes().all(|byte| byte.is_ascii_digit());
    let joins = |next: Option<char>, beyond: Option<char>| match next {
        Some('-' | '.' | ':' | '/') => is_number && beyond.is_some_and(|c| c.is_ascii_digit()),
        next => next.is_some_and(|c| c.is_ascii_alphanumeric() || c == '_'),
    };
    let (before, mut after) = (&text[..range.start], text[range.end..].chars());
    let follows_an_escape = ["\\n", "\\r", "\\t"].iter().any(|escape| before.ends_with(escape));
    let mut before = before.chars().rev();
    (follows_an_escape || !joins(before.next(), before.next()))
        && !joins(after.next(), after.next())
}

fn is_within(range: &Range<usize>, parts: &[Range<usize>]) -> bool {
    parts.iter().any(|part| part.start <= range.start && range.end <= part.end)
}

/// `spots` are in order. A placeholder for a JSON number is quoted, so that the JSON stays valid.
fn replace(text: &mut String, spots: Vec<(Range<usize>, &str)>) {
    if spots.is_empty() {
        return;
    }
    let is_json = text.starts_with(['{', '[']) && serde_json::from_str::<IgnoredAny>(text).is_ok();
    let (mut masked, mut done, mut is_in_string) = (String::new(), 0, false);
    for (range, placeholder) in spots {
        let passed = &text[done..range.start];
        is_in_string ^=
            passed.replace("\\\\", "").replace("\\\"", "").matches('"').count() % 2 == 1;
        let quote = if is_json && !is_in_string { "\"" } else { "" };
        masked.extend([passed, quote, placeholder, quote]);
        done = range.end;
    }
    *text = masked + &text[done..];
}
