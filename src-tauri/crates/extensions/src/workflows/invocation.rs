//! `/name key=value …`, the message that starts a workflow.

use serde_json::{Map, Value};

use super::{DRY_RUN, Input, Kind, Workflow};

/// Before a name, it says that the workflow is meant and not a skill.
pub const QUALIFIED: &str = "workflow:";

#[derive(Debug, Default)]
pub struct Invocation {
    /// Words that belong to no input are here as names, for the caller to refuse.
    pub arguments: Map<String, Value>,
    /// Whether an unfinished run is to be left as it is.
    pub restart: bool,
}

impl Workflow {
    /// Reads what follows the name.
    pub fn invocation(&self, words: &str) -> Invocation {
        let mut read = Invocation::default();
        let mut loose = String::new();
        let mut rest = words.trim();
        while !rest.is_empty() {
            let (word, mut after) = first_word(rest);
            match (word, self.assignment(rest)) {
                ("--dry-run", _) => drop(read.arguments.insert(DRY_RUN.to_owned(), true.into())),
                ("--restart", _) => read.restart = true,
                (_, Some((input, text))) => {
                    let value;
                    (value, after) = Self::value(text);
                    read.arguments.insert(input.name.clone(), input.kind.read(value.into()));
                }
                _ => loose += &rest[..rest.len() - after.trim_start().len()],
            }
            rest = after.trim_start();
        }
        let loose = loose.trim();
        if !loose.is_empty() {
            let (name, value) = match self.lone_input(&read.arguments) {
                // A mistyped --dry-run or input must not become a real run's value.
                Some(input) if !loose.split_whitespace().any(is_flag) && !is_assignment(loose) => {
                    (input.name.clone(), input.kind.read(loose.into()))
                }
                _ => (loose.to_owned(), true.into()),
            };
            read.arguments.insert(name, value);
        }
        read
    }

    /// Such as `day=… [size=…]`.
    pub fn usage(&self) -> String {
        let show = |Input { name, default, .. }: &Input| match default {
            None => format!("{name}=…"),
            Some(_) => format!("[{name}=…]"),
        };
        self.inputs.iter().map(show).collect::<Vec<_>>().join(" ")
    }

    fn assignment<'a>(&self, text: &'a str) -> Option<(&Input, &'a str)> {
        let (name, _) = first_word(text).0.split_once(['=', '＝'])?;
        let input = self.inputs.iter().find(|input| input.name.eq_ignore_ascii_case(name))?;
        Some((input, text[name.len()..].strip_prefix(['=', '＝'])?))
    }

    /// A value in quotes, or else all up to the next `name=` or flag; and what is left.
    fn value(text: &str) -> (String, &str) {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
        if let Some(Ok(value)) = strings.next() {
            return (value, &text[strings.byte_offset()..]);
        }
        let quoted = |(open, close)| text.strip_prefix::<char>(open)?.split_once::<char>(close);
        let (value, rest) = [('"', '"'), ('“', '”'), ('\'', '\'')]
            .into_iter()
            .find_map(quoted)
            .unwrap_or_else(|| {
                let begins_another = |at: &usize| {
                    let next = first_word(text[*at..].trim_start()).0;
                    is_flag(next) || is_assignment(next)
                };
                let mut gaps = text.match_indices(char::is_whitespace).map(|(at, _)| at);
                text.split_at(gaps.find(begins_another).unwrap_or(text.len()))
            });
        (value.trim().to_owned(), rest)
    }

    /// The only input, or the only required one, unless it has been given.
    fn lone_input(&self, given: &Map<String, Value>) -> Option<&Input> {
        let wanted = |input: &&Input| self.inputs.len() == 1 || input.default.is_none();
        match self.inputs.iter().filter(wanted).collect::<Vec<_>>()[..] {
            [input] if input.kind != Kind::Boolean && !given.contains_key(&input.name) => {
                Some(input)
            }
            _ => None,
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

fn is_assignment(text: &str) -> bool {
    text.split_once(['=', '＝']).is_some_and(|(name, _)| is_name(name))
}

/// Keyboards turn two hyphens into a dash.
fn is_flag(word: &str) -> bool {
    let name = word.strip_prefix("--").or(word.strip_prefix('—'));
    name.is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// What templates can read, and every provider takes as an argument's name.
pub(super) fn is_name(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
