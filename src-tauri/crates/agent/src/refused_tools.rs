//! Goes on without a server's tool when the provider will not take a request that offers it.

use std::{cmp::Reverse, collections::VecDeque, time::Duration};

use base::{Code, Error, Locking, Result, text};
use llm::{Completion, Delta, Request, ToolDefinition};
use store::{Attempt, Decision, Outcome, Topic};

use crate::{
    asking,
    model::{Account, ChosenKind, Connection, definition_tokens},
    tool::{Origin, Scene},
};

/// How many tools are left out one at a time, when the provider does not say which it refused.
const MOST_GUESSES: usize = 16;

#[derive(Clone, Copy)]
struct Suspect<'a> {
    name: &'a str,
    origin: &'a Origin,
}

/// Asks for a reply, without the tools that this model refuses. A refused request costs nothing.
pub(crate) async fn complete(
    scene: &Scene,
    connection: &Connection,
    request: Request,
    account: Account,
    on_delta: &mut (dyn FnMut(Delta) + Send),
) -> Result<Completion> {
    let memory = &scene.gateway.refused_tools;
    let key = |tool: &Suspect<'_>| {
        (connection.model.id(), tool.name.to_owned(), tool.origin.fingerprint.clone())
    };
    let (known, suspects): (Vec<_>, Vec<_>) =
        suspects(scene, &request).into_iter().partition(|it| memory.locked().contains(&key(it)));
    let mut search = Search::among(suspects);
    loop {
        let left_out = [known.clone(), search.left_out()].concat();
        let (request, account) = without(&left_out, request.clone(), account.clone());
        match asking::complete(scene, connection, request, account, on_delta).await {
            Err(error) => search.narrow(error)?,
            Ok(completion) => {
                for suspect in search.to_blame() {
                    if let Some(refusal) = &search.first_refusal
                        && memory.locked().insert(key(&suspect))
                    {
                        tell_the_user(scene, connection.model.name(), suspect.origin, refusal)?;
                    }
                }
                return Ok(completion);
            }
        }
    }
}

/// Finds out which tools a provider refuses, from one refusal after another.
#[derive(Default)]
struct Search<'a> {
    /// Those that the provider has not named.
    suspects: Vec<Suspect<'a>>,
    named: Vec<Suspect<'a>>,
    /// Where it names none, each suspect is left out in turn, and then more and more of them at once.
    guesses: VecDeque<Vec<Suspect<'a>>>,
    guess: Vec<Suspect<'a>>,
    first_refusal: Option<Error>,
}

impl<'a> Search<'a> {
    fn among(suspects: Vec<Suspect<'a>>) -> Self {
        let singly = suspects.iter().take(MOST_GUESSES).map(|suspect| vec![*suspect]);
        let together = (2..=suspects.len()).map(|count| suspects[..count].to_vec());
        let guesses = singly.chain(together).collect();
        Self { suspects, guesses, ..Self::default() }
    }

    fn left_out(&self) -> Vec<Suspect<'a>> {
        [self.named.clone(), self.guess.clone()].concat()
    }

    /// Of several that were left out at once, only the last is known to have made the difference.
    /// The next request finds out about the others.
    fn to_blame(&self) -> Vec<Suspect<'a>> {
        self.named.iter().chain(self.guess.last()).copied().collect()
    }

    /// Gives the error back if no tool caused it, or if there is nothing left to try.
    fn narrow(&mut self, error: Error) -> Result<()> {
        let Code::ToolRefused { tool } = &error.code else { return Err(error) };
        match self.suspects.iter().position(|suspect| Some(suspect.name) == tool.as_deref()) {
            Some(place) => self.named.push(self.suspects.remove(place)),
            None => self.guess = self.guesses.pop_front().ok_or_else(|| error.clone())?,
        }
        self.first_refusal.get_or_insert(error);
        Ok(())
    }
}

/// The servers' tools in a request, with the largest and so the likeliest to be refused first.
fn suspects<'a, 'r>(scene: &'a Scene, request: &'r Request) -> Vec<Suspect<'a>> {
    let with_suspect = |tool: &'r ToolDefinition| {
        let spec = scene.tools.find(&tool.name)?.spec();
        Some((tool, Suspect { name: spec.name(), origin: spec.origin.as_ref()? }))
    };
    let mut tools: Vec<_> = request.tools.iter().filter_map(with_suspect).collect();
    tools.sort_by_cached_key(|(tool, _)| Reverse(definition_tokens(tool)));
    tools.into_iter().map(|(_, suspect)| suspect).collect()
}

/// The model is told too, so that it does not pretend or search for the tool.
fn without(
    tools: &[Suspect<'_>],
    mut request: Request,
    mut account: Account,
) -> (Request, Account) {
    let mut names: Vec<_> = tools.iter().map(|tool| tool.name).collect();
    if names.is_empty() {
        return (request, account);
    }
    names.sort_unstable();
    names.dedup();
    request.tools.retain(|tool| !names.contains(&tool.name.as_str()));
    request.opens_with.retain(|name| !names.contains(&name.as_str()));
    request.system += &format!(
        "\n\nYour provider refuses these tools, so you do not have them: {}. If one is needed, say \
         that it takes another model.",
        names.join(", ")
    );
    account.chosen.retain(|it| it.kind != ChosenKind::Tool || !names.contains(&it.name.as_str()));
    account.tokens.definitions = request.tools.iter().map(definition_tokens).sum();
    (request, account)
}

/// At once, and in the activity log for later.
fn tell_the_user(scene: &Scene, model: &str, origin: &Origin, refusal: &Error) -> Result<()> {
    let Origin { server, tool, .. } = origin;
    let line = text!(
        "{model} does not accept the tool “{tool}” from {server}, so the chat will continue without it. To use that tool, choose another model.",
        "{model} 不接受 {server} 的工具“{tool}”，对话将在没有该工具的情况下继续。如需使用它，请换一个模型。"
    );
    scene.live.warn(Topic::Servers, line.clone());
    let entry = scene.store.activity().log_attempt(&Attempt {
        chat: scene.audited_chat(),
        actor: scene.actor(),
        tool: tool.clone(),
        source: Some(server.clone()),
        arguments: serde_json::json!({}),
        decision: Decision::Invalid,
    })?;
    let error = Error { suggestion: line.clone(), ..refusal.clone() };
    let outcome = Outcome { line, error: Some(error), ..Outcome::default() };
    scene.store.activity().log_outcome(entry, &outcome, Duration::ZERO)
}
