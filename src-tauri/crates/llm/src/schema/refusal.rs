//! What is done when a provider refuses a request because of a tool's schema.

use std::{borrow::Cow, collections::HashSet, sync::Mutex};

use base::{Code, Error, Locking, text};

use crate::{
    Request, ToolDefinition,
    calls::is_legal,
    failure::{Failure, Kind},
};

/// What a refusal of a schema says, and other refusals do not. It is in lower case.
const TELLTALES: &[&str] = &["schema", "function.parameters", "failed to parse grammar"];
/// llama.cpp reports it as a fault of its own. Other such faults may pass, and may speak of a
/// database's schema.
const TELLTALES_OF_A_FAULT: &[&str] = &["json schema", "failed to parse grammar"];
/// What comes before a tool's place in the list. Gemini has all its functions in `tools[0]`.
const BEFORE_PLACE: &[&str] =
    &["function_declarations[", "functiondeclarations[", "tools[", "tools."];

/// The tools that a provider is sent in their plain form.
#[derive(Debug, Default)]
pub(crate) struct Simplified(Mutex<HashSet<String>>);

impl Simplified {
    /// Takes note of the tool that `failure` blames, or of them all if it does not say which.
    pub(crate) fn learn(&self, failure: &Failure, tools: &[ToolDefinition]) {
        match blame(failure, tools) {
            Some(Blame::Tool(name)) => drop(self.0.locked().insert(name.to_owned())),
            Some(Blame::Unknown) => self.0.locked().extend(tools.iter().map(|it| it.name.clone())),
            None => {}
        }
    }

    /// The request with those tools in their plain form, or else with `every` tool so.
    pub(crate) fn applied<'a>(&self, request: &'a Request, every: bool) -> Cow<'a, Request> {
        let (names, mut applied) = (self.0.locked(), Cow::Borrowed(request));
        for (place, tool) in request.tools.iter().enumerate() {
            if every || names.contains(&tool.name) {
                applied.to_mut().tools[place] = super::plain(tool);
            }
        }
        applied
    }
}

/// `error`, marked so that the caller can ask again without the tool, if a tool was the cause.
pub(crate) fn tool_refused(
    failure: &Failure,
    tools: &[ToolDefinition],
    error: Error,
) -> Option<Error> {
    let tool = match blame(failure, tools)? {
        Blame::Tool(name) => Some(name.into()),
        Blame::Unknown => None,
    };
    let suggestion = text!(
        "This model does not accept the tools that Factotum offered it. Choose another model.",
        "这个模型不支持 Factotum 提供的工具，请换一个模型。"
    );
    Some(Error { code: Code::ToolRefused { tool }, suggestion, ..error })
}

enum Blame<'a> {
    Tool(&'a str),
    Unknown,
}

fn blame<'a>(failure: &Failure, tools: &'a [ToolDefinition]) -> Option<Blame<'a>> {
    let telltales = match failure.kind {
        _ if tools.is_empty() => return None,
        Kind::Refused => TELLTALES,
        Kind::ServerFault => TELLTALES_OF_A_FAULT,
        _ => return None,
    };
    let words = failure.words().to_lowercase();
    let place = BEFORE_PLACE.iter().find_map(|before| {
        let (_, after) = words.split_once(before)?;
        after.split(|it: char| !it.is_ascii_digit()).next()?.parse::<usize>().ok()
    });
    if place.is_none() && !telltales.iter().any(|telltale| words.contains(telltale)) {
        return None;
    }
    let quoted: HashSet<_> = failure.words().split(|it| !is_legal(it)).collect();
    let named = tools.iter().filter(|tool| quoted.contains(tool.name.as_str()));
    // A short name, such as `undo`, may be there as a mere word.
    let tool = named.max_by_key(|tool| tool.name.len()).or_else(|| tools.get(place?));
    Some(tool.map_or(Blame::Unknown, |tool| Blame::Tool(&tool.name)))
}
