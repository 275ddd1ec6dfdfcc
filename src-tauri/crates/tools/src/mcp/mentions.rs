//! A message can begin with `/server:prompt arguments`, and name resources as `@server:uri`.

use base::{Code, Error, Result, text};
use extensions::mcp::{Available, Content, Prompt, PromptArgument};
use serde_json::{Map, Value};
use store::Attachment;

const MAX_CHARACTERS: usize = 200_000;
/// Chinese runs on without a space, so its marks end an address as a space would.
const CHINESE_MARKS: &str = "，。；：！？、（）“”";

pub(super) async fn prompt(server: &Available, message: &str) -> Result<Option<Attachment>> {
    let start = format!("/{}:", server.name());
    let Some(rest) = message.trim_start().strip_prefix(&start) else { return Ok(None) };
    let named = server.catalog.prompts.iter().filter_map(|prompt| {
        let after = rest.strip_prefix(&prompt.name)?;
        after.chars().next().is_none_or(char::is_whitespace).then_some((prompt, after))
    });
    let (prompt, words) =
        named.min_by_key(|(_, after)| after.len()).ok_or_else(|| no_prompt(server))?;
    let label = format!("{start}{}", prompt.name);
    let arguments = arguments(prompt, words);
    let is_missing =
        |argument: &&PromptArgument| argument.required && !arguments.contains_key(&argument.name);
    if let Some(PromptArgument { name, .. }) = prompt.arguments.iter().find(is_missing) {
        let hint = hint(prompt);
        return Err(Error::new(
            "missing_argument",
            text!("{label} needs {name}.", "{label} 需要参数 {name}。"),
            text!("Write it as: {label} {hint}", "请按此格式输入：{label} {hint}"),
        ));
    }
    attach(label, server.prompt(&prompt.name, arguments).await?).map(Some)
}

/// Each is `name=value` or a value in order, in quotes if it has spaces. The last needs none.
fn arguments(prompt: &Prompt, words: &str) -> Map<String, Value> {
    let (mut given, mut rest) = (Map::new(), words.trim());
    while !rest.is_empty() {
        let names = prompt.arguments.iter().map(|argument| &argument.name);
        let open: Vec<_> = names.filter(|name| !given.contains_key(*name)).collect();
        let named = open
            .iter()
            .find_map(|name| Some((*name, rest.strip_prefix(*name)?.strip_prefix('=')?)));
        let Some((name, text)) = named.or(open.first().map(|name| (*name, rest))) else { break };
        let quoted = [('"', '"'), ('“', '”')]
            .into_iter()
            .find_map(|(start, end)| text.strip_prefix(start)?.split_once(end));
        let (value, after) = match quoted {
            Some(split) if open.len() > 1 || split.1.is_empty() => split,
            _ if open.len() > 1 => text.split_once(char::is_whitespace).unwrap_or((text, "")),
            _ => (text, ""),
        };
        given.insert(name.clone(), value.into());
        rest = after.trim_start();
    }
    given
}

pub(crate) fn hint(prompt: &Prompt) -> String {
    let one = |PromptArgument { name, required }: &PromptArgument| {
        if *required { format!("<{name}>") } else { format!("[{name}]") }
    };
    prompt.arguments.iter().map(one).collect::<Vec<_>>().join(" ")
}

pub(super) fn uris<'a>(server: &Available, message: &'a str) -> Vec<&'a str> {
    let start = format!("@{}:", server.name());
    let is_word = |character: char| character.is_ascii_alphanumeric();
    // In `git@github:me/repo` the sign belongs to another kind of address.
    let places =
        message.match_indices(&start).filter(|(place, _)| !message[..*place].ends_with(is_word));
    let uri_at = |(place, _)| {
        let rest: &str = &message[place + start.len()..];
        let typed = rest.split(|c: char| c.is_whitespace() || CHINESE_MARKS.contains(c)).next()?;
        let typed = typed.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '"']);
        let listed = server.catalog.resources.iter().filter_map(|resource| {
            let after = rest.strip_prefix(&resource.uri)?;
            let is_whole = resource.uri.len() >= typed.len() || after.starts_with(base::is_cjk);
            is_whole.then_some(&rest[..resource.uri.len()])
        });
        Some(listed.max_by_key(|uri| uri.len()).unwrap_or(typed)).filter(|uri| !uri.is_empty())
    };
    places.filter_map(uri_at).collect()
}

pub(super) async fn resource(server: &Available, uri: &str) -> Result<Attachment> {
    attach(format!("@{}:{uri}", server.name()), server.resource(uri).await?)
}

fn attach(label: String, contents: Vec<Content>) -> Result<Attachment> {
    let texts = contents.into_iter().map(|content| match content {
        Content::Text(text) => text,
        Content::Image { .. } => "[An image, which cannot be attached.]".to_owned(),
    });
    let text = texts.collect::<Vec<_>>().join("\n\n");
    if text.chars().nth(MAX_CHARACTERS).is_some() {
        return Err(Error::new(
            Code::TooLarge,
            text!(
                "{label} is longer than {MAX_CHARACTERS} characters.",
                "{label} 超过了 {MAX_CHARACTERS} 个字符。"
            ),
            text!("Attach something smaller.", "请改为附加较小的内容。"),
        ));
    }
    Ok(Attachment { label, text, ..Attachment::default() })
}

fn no_prompt(server: &Available) -> Error {
    let server = server.name();
    Error::new(
        "not_found",
        text!("{server} has no prompt with that name.", "{server} 没有这个名称的提示词。"),
        text!("Type /{server}: to see its prompts.", "输入 /{server}: 可查看它的提示词。"),
    )
}
