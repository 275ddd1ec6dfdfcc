//! Private values leave as numbered placeholders, and come back as themselves.

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
    sync::Mutex,
};

use base::{Locking, Result, Sensitive, find_sensitive};
use llm::{Delta, Message, Reply, Request};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use store::{ChatId, ChatNote, Passage};

use super::ContextSettings;
use crate::{Agent, Run};

const LONGEST_PLACEHOLDER: usize = 16;
/// A shorter value could be anything, away from the words that gave it away.
const TELLING: usize = 6;

/// A chat's private values. Each keeps its place, and so its placeholder, and is still known when
/// the words around it that gave it away have been summarised.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Masks(Vec<Mask>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Mask {
    kind: Sensitive,
    value: String,
}

impl Mask {
    fn is_in(&self, text: &str) -> bool {
        text.contains(&self.value) || text.contains(&escaped(&self.value))
    }
}

impl ChatNote for Masks {
    const KEY: &'static str = "masks";
}

/// Digests of texts in which nothing was found, so that history is not searched at every round.
#[derive(Default)]
pub(crate) struct Clean(RandomState, Mutex<HashSet<u64>>);

impl Clean {
    fn find(&self, text: &str, wanted: &[Sensitive]) -> Vec<Mask> {
        let digest = self.0.hash_one((text, wanted));
        if self.1.locked().contains(&digest) {
            return Vec::new();
        }
        let found = find_sensitive(text, wanted);
        if found.is_empty() {
            let mut clean = self.1.locked();
            if clean.len() > 20_000 {
                clean.clear();
            }
            clean.insert(digest);
        }
        // What is found inside JSON is as JSON writes it.
        let plain =
            |found: &str| serde_json::from_str(&format!("\"{found}\"")).unwrap_or(found.to_owned());
        let is_json = text.starts_with(['{', '[']);
        let value = |found| if is_json { plain(found) } else { found.to_owned() };
        found.into_iter().map(|(range, kind)| Mask { kind, value: value(&text[range]) }).collect()
    }
}

impl Agent {
    /// Masks a request. Returns how to undo that, and the placeholders that it used.
    pub(super) fn mask(
        &self,
        request: &mut Request,
        chat: Option<ChatId>,
        local: bool,
    ) -> Result<(Masks, Vec<String>)> {
        let settings: ContextSettings = self.store.setting()?;
        let kinds = [
            (Sensitive::Secret, true),
            (Sensitive::Card, !local),
            (Sensitive::NationalId, !local),
            (Sensitive::Email, !local && settings.mask_emails),
            (Sensitive::Phone, !local && settings.mask_phones),
        ];
        let wanted: Vec<_> =
            kinds.into_iter().filter_map(|(kind, on)| on.then_some(kind)).collect();
        let mut found: Vec<_> =
            texts(request).flat_map(|text| self.clean.find(text, &wanted)).collect();
        // A password told in one chat may come back in another, as part of a task.
        let elsewhere = self.store.notes::<Masks>()?.into_iter().flat_map(|masks| masks.0);
        found.extend(elsewhere.filter(|mask| {
            mask.kind == Sensitive::Secret
                && mask.value.len() >= TELLING
                && texts(request).any(|text| mask.is_in(text))
        }));
        let learn = |masks: &mut Masks| {
            masks.learn(found);
            masks.clone()
        };
        let masks = match chat {
            Some(chat) => self.store.update_note(chat, learn)?,
            None => learn(&mut Masks::default()),
        };

        let mut pairs: Vec<_> =
            masks.pairs().filter(|(_, mask)| wanted.contains(&mask.kind)).collect();
        pairs.sort_by_key(|(_, mask)| std::cmp::Reverse(mask.value.len()));
        let mut used = Vec::new();
        for (placeholder, mask) in pairs {
            let forms = [escaped(&mask.value), mask.value.clone()];
            let mut seen = false;
            for text in texts(request) {
                for form in &forms {
                    seen |= replace_word(text, form, &placeholder);
                }
            }
            used.extend(seen.then_some(placeholder));
        }
        Ok((masks, used))
    }
}

impl Run {
    /// To be called wherever only `part` of a text is sent. The words that mark a secret, such as
    /// a private key's first line, may be in the rest.
    pub(crate) fn note_secrets(&self, whole: &str, part: &str) -> Result<()> {
        let lines = |mask: Mask| {
            let lines = mask
                .value
                .lines()
                .map(str::trim)
                .filter(|line| !line.is_empty() && !line.starts_with("-----"));
            lines.map(|line| Mask { kind: mask.kind, value: line.to_owned() }).collect::<Vec<_>>()
        };
        let found = self.agent.clean.find(whole, &[Sensitive::Secret]).into_iter().flat_map(lines);
        let found: Vec<_> = found.filter(|mask| mask.is_in(part)).collect();
        if found.is_empty() {
            return Ok(());
        }
        self.store().update_note(self.root().0, |masks: &mut Masks| masks.learn(found))
    }

    /// [`Self::note_secrets`] for passages, which are parts of their turns.
    pub(crate) fn note_secrets_in(&self, passages: &[Passage]) -> Result<()> {
        passages.iter().try_for_each(|passage| {
            let turn = self.store().turn(passage.turn)?;
            self.note_secrets(&format!("{}\n{}", turn.message, turn.reply()), &passage.text)
        })
    }
}

impl Masks {
    fn learn(&mut self, found: Vec<Mask>) {
        for mask in found {
            if !self.0.contains(&mask) {
                self.0.push(mask);
            }
        }
    }

    /// The kinds of private value that are in a call's arguments.
    pub(crate) fn within(&self, arguments: &Value) -> Vec<Sensitive> {
        let arguments = arguments.to_string();
        let present = self.0.iter().filter(|mask| mask.is_in(&arguments));
        let mut kinds: Vec<_> = present.map(|mask| mask.kind).collect();
        kinds.sort();
        kinds.dedup();
        kinds
    }

    pub(super) fn restore(&self, reply: &mut Reply) {
        reply.text = self.restored(&reply.text, str::to_owned);
        reply.reasoning = self.restored(&reply.reasoning, str::to_owned);
        for call in &mut reply.calls {
            call.arguments = self.restored(&call.arguments, escaped);
        }
    }

    pub(super) fn stream<'a>(
        &'a self,
        on_delta: &'a mut (dyn FnMut(Delta) + Send),
    ) -> Restoring<'a> {
        Restoring { masks: self, on_delta, held: String::new(), is_reasoning: false }
    }

    fn restored(&self, text: &str, written: fn(&str) -> String) -> String {
        let pairs = self.pairs().filter(|_| text.contains('['));
        pairs.fold(text.to_owned(), |text, (placeholder, mask)| {
            text.replace(&placeholder, &written(&mask.value))
        })
    }

    fn pairs(&self) -> impl Iterator<Item = (String, &Mask)> {
        self.0.iter().zip(1..).map(|(mask, number)| {
            let kind = match mask.kind {
                Sensitive::Secret => "SECRET",
                Sensitive::Card => "CARD",
                Sensitive::NationalId => "ID",
                Sensitive::Email => "EMAIL",
                Sensitive::Phone => "PHONE",
            };
            (format!("[{kind}_{number}]"), mask)
        })
    }
}

/// Restores a stream, holding back what may be the first half of a placeholder.
pub(super) struct Restoring<'a> {
    masks: &'a Masks,
    on_delta: &'a mut (dyn FnMut(Delta) + Send),
    held: String,
    is_reasoning: bool,
}

impl Restoring<'_> {
    pub(super) fn push(&mut self, delta: Delta) {
        let is_reasoning = matches!(delta, Delta::Reasoning(_));
        if is_reasoning != self.is_reasoning {
            self.finish();
            self.is_reasoning = is_reasoning;
        }
        let (Delta::Text(text) | Delta::Reasoning(text)) = delta;
        self.held.push_str(&text);
        let is_open = |start: &usize| {
            let rest = &self.held[*start..];
            !self.masks.0.is_empty() && !rest.contains(']') && rest.len() < LONGEST_PLACEHOLDER
        };
        self.release(self.held.rfind('[').filter(is_open).unwrap_or(self.held.len()));
    }

    pub(super) fn finish(&mut self) {
        self.release(self.held.len());
    }

    fn release(&mut self, end: usize) {
        if end > 0 {
            let text = self.masks.restored(self.held.drain(..end).as_str(), str::to_owned);
            (self.on_delta)(if self.is_reasoning {
                Delta::Reasoning(text)
            } else {
                Delta::Text(text)
            });
        }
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

fn escaped(text: &str) -> String {
    let quoted = Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}

/// A short value, such as a PIN, is left alone inside a longer number or word.
fn replace_word(text: &mut String, word: &str, with: &str) -> bool {
    let joins = |neighbour: Option<char>| {
        word.len() < 8 && neighbour.is_some_and(|c| c.is_ascii_alphanumeric())
    };
    let apart = |start: &usize| {
        !joins(text[..*start].chars().next_back())
            && !joins(text[start + word.len()..].chars().next())
    };
    let starts: Vec<_> = text.match_indices(word).map(|(start, _)| start).filter(apart).collect();
    starts.iter().rev().for_each(|&start| text.replace_range(start..start + word.len(), with));
    !starts.is_empty()
}
