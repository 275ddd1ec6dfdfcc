//! The rules and examples that come before the message. They are the same for every user, so a model
//! need read them only once.

use base::Language;
use llm::{Message, Reply, Request, Shape};
use sha2::{Digest, Sha256};

use super::{Ability, Command, grammar, pass::OWN_VERBS, words};
use crate::wording::language_of;

const RULES: &str = "Write each message to a to-do assistant as commands. Copy the words of the \
    message exactly, and add nothing that it does not say.";
const OWN_EXAMPLES: &str = include_str!("examples.txt");

/// `masked` is the message as the model will see it, and `hint` names a tool or skill that it is like.
pub(super) fn request(
    abilities: &[Ability],
    message: &str,
    masked: &str,
    hint: Option<&str>,
) -> Request {
    let commands = commands(abilities);
    let meanings = commands.iter().map(|command| (command.verb, command.meaning)).chain(OWN_VERBS);
    let meanings: String = meanings.map(|(verb, meaning)| format!("\n{verb}: {meaning}")).collect();

    let mut messages = Vec::new();
    for (said, written) in examples(abilities, language_of(message)) {
        let reply = Reply { text: written.to_owned(), ..Reply::default() };
        messages.extend([Message::user(said), Message::Assistant(reply)]);
    }
    let hint = hint.map(|name| format!(" [tool: {name}]")).unwrap_or_default();
    messages.push(Message::user(format!("{message}{hint}")));

    let most_tokens = 64 + 4 * words::pieces(masked).len() as u32;
    let shape = Shape { grammar: grammar::for_message(&commands, masked), most_tokens };
    Request { system: format!("{RULES}\n{meanings}"), messages, tools: vec![], shape: Some(shape) }
}

pub(super) fn commands(abilities: &[Ability]) -> Vec<&'static Command> {
    abilities.iter().flat_map(|ability| ability.commands).collect()
}

/// Only those in one language, since with both a model translates. They are shuffled, since it leans
/// towards whatever it saw last.
fn examples(abilities: &[Ability], language: Language) -> Vec<(&'static str, &'static str)> {
    let files = abilities.iter().map(|ability| ability.examples).chain([OWN_EXAMPLES]);
    let paragraphs = files.flat_map(|file| file.split("> ").skip(1));
    let mut examples: Vec<_> = paragraphs
        .filter_map(|paragraph| paragraph.trim().split_once('\n'))
        .filter(|(said, _)| language_of(said) == language)
        .collect();
    examples.sort_by_cached_key(|(said, _)| Sha256::digest(said).to_vec());
    examples
}
