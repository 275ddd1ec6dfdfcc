//! Answers a request that has a shape: fixed examples, one message, and a grammar for the reply.

use base::{Error, Result};
use llama_cpp_2::token::{LlamaToken, data::LlamaTokenData};
use llm::{Message, Reply, Request, Shape, Usage};

use super::{cache::Cache, grammar::Grammar, line::Line, states::States, weights::Weights};
use crate::{
    failure,
    protocol::{Answer, Progress},
};

const END: &str = "\n\n";
const OPENINGS: usize = 5;
/// For a usual message and its reply, so that the cache is seldom made anew.
const SPARE_ROOM: usize = 256;
const LONGEST_DRAFT: usize = 3;

pub(super) struct Shaped {
    weights: &'static Weights,
    states: States,
    cache: Option<Cache>,
    /// The last prefix and its tokens.
    prefix: (String, Vec<LlamaToken>),
}

impl Shaped {
    pub(super) fn new(weights: &'static Weights, states: States) -> Self {
        Self { weights, states, cache: None, prefix: Default::default() }
    }

    pub(super) fn answer(
        &mut self,
        request: &Request,
        shape: &Shape,
        line: &Line,
    ) -> Result<Answer> {
        let weights = self.weights;
        let (last, examples) =
            request.messages.split_last().ok_or_else(|| Error::internal("no message to answer"))?;
        let rules = format!("{}\nroot ::= reply {END:?}\n", shape.grammar);
        let grammar = Grammar::new(weights, &rules, "root")?;
        let prefix = transcript(&request.system, examples);
        if self.prefix.0 != prefix {
            let tokens = [weights.beginning(), weights.tokens(&prefix)].concat();
            self.prefix = (prefix, tokens);
        }
        let prefix = &self.prefix.1;
        let message = weights.tokens(&format!(" {}\n", text_of(last)));

        let needed = prefix.len() + message.len() + shape.most_tokens as usize + LONGEST_DRAFT;
        if needed > super::header::WINDOW.min(weights.model.n_ctx_train()) as usize {
            return Err(failure::too_long(None));
        }
        self.cache.take_if(|cache| cache.room() < needed);
        let cache = match &mut self.cache {
            Some(cache) => cache,
            place => place.insert(Cache::new(weights, needed.max(prefix.len() + SPARE_ROOM))?),
        };
        let cached = hold_prefix(cache, &self.states, prefix, line)?;
        cache.read(&message, line)?;

        let input = (prefix.len() + message.len()) as u32;
        let usage = Usage { input, cached: cached as u32, output: 0 };
        let source = format!(" {}{END}", text_of(last));
        Writer { weights, cache, grammar, source, written: Vec::new(), usage }.write(shape, line)
    }
}

/// No chat template, whose tokens would double the length. It ends where the message begins.
fn transcript(system: &str, examples: &[Message]) -> String {
    let mut transcript = format!("{system}{END}");
    for example in examples {
        transcript += &match example {
            Message::Assistant(reply) => format!("{}{END}", reply.text),
            other => format!("> {}\n", text_of(other)),
        };
    }
    transcript + ">"
}

fn text_of(message: &Message) -> &str {
    match message {
        Message::User { text, .. } => text,
        Message::Assistant(reply) => &reply.text,
        Message::Tool { content, .. } => content,
    }
}

/// Leaves exactly `prefix` in the cache, and tells how much of it did not have to be read.
fn hold_prefix(
    cache: &mut Cache,
    states: &States,
    prefix: &[LlamaToken],
    line: &Line,
) -> Result<usize> {
    if cache.keep_shared(prefix) == prefix.len() || states.restore(cache, prefix) {
        return Ok(prefix.len());
    }
    let kept = cache.held().len();
    cache.read(&prefix[kept..], line)?;
    // On a full disk the answer still comes, and the next worker reads the prefix again.
    states.save(cache).ok();
    Ok(kept)
}

struct Writer<'a> {
    weights: &'a Weights,
    cache: &'a mut Cache,
    grammar: Grammar,
    /// What the reply is likely to copy from.
    source: String,
    written: Vec<u8>,
    usage: Usage,
}

impl Writer<'_> {
    fn write(mut self, shape: &Shape, line: &Line) -> Result<Answer> {
        let choices = self.grammar.choices(self.cache.scores(0)?)?;
        let mut token = choices[0].id();
        // Guessed tokens that the model has read, and that are yet to be checked. The next is last.
        let mut unchecked = Vec::new();
        let cut_short = loop {
            self.grammar.accept(token)?;
            self.written.extend(self.weights.bytes(token));
            self.usage.output += 1;
            if self.grammar.is_complete() {
                break false;
            }
            if self.usage.output >= shape.most_tokens {
                break true;
            }
            if unchecked.pop_if(|guess| *guess == token).is_none() {
                self.cache.keep(self.cache.held().len() - unchecked.len());
                let (bytes, usage) = (self.written.len(), self.usage);
                line.report(Progress::Wrote { text: String::new(), bytes, usage });
                unchecked = self.draft()?;
                let batch = [&[token], &unchecked[..]].concat();
                self.cache.read_scoring(&batch, batch.len(), line)?;
                unchecked.reverse();
            }
            token = self.grammar.best(self.cache.scores(unchecked.len())?)?;
        };
        let text = String::from_utf8_lossy(&self.written);
        let text = text.strip_suffix(END).unwrap_or(&text).to_owned();
        let reply = Reply { text, ..Reply::default() };
        Ok(Answer { reply, usage: self.usage, cut_short, openings: self.openings(&choices) })
    }

    /// Guesses that the reply goes on copying. Several tokens are read in little more time than one.
    fn draft(&self) -> Result<Vec<LlamaToken>> {
        let model = &self.weights.model;
        let mut draft = Vec::new();
        if model.is_recurrent() || model.is_hybrid() {
            return Ok(draft);
        }
        let mut grammar = self.grammar.clone();
        for token in self.weights.tokens(continuation(&self.source, &self.written)) {
            if draft.len() == LONGEST_DRAFT || !grammar.allows(token) {
                break;
            }
            grammar.accept(token)?;
            // Nothing follows the last token, so it need not be read.
            if grammar.is_complete() {
                break;
            }
            draft.push(token);
        }
        Ok(draft)
    }

    fn openings(&self, choices: &[LlamaTokenData]) -> Vec<(String, f32)> {
        let weight = |choice: &LlamaTokenData| (choice.logit() - choices[0].logit()).exp();
        let total: f32 = choices.iter().map(weight).sum();
        let text = |token| String::from_utf8_lossy(&self.weights.bytes(token)).into_owned();
        let best = choices.iter().take(OPENINGS);
        best.map(|choice| (text(choice.id()), weight(choice) / total)).collect()
    }
}

/// What follows, in `source`, the longest end of `written` that is in it.
fn continuation<'a>(source: &'a str, written: &[u8]) -> &'a str {
    // One letter in common is chance.
    const SHORTEST: usize = 2;
    const LONGEST: usize = 24;
    let found = (SHORTEST..=LONGEST.min(written.len())).rev().find_map(|length| {
        let end = &written[written.len() - length..];
        let start = source.as_bytes().windows(length).position(|window| window == end)?;
        source.get(start + length..)
    });
    found.unwrap_or_default()
}
