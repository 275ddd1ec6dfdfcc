//! Finding the servers in a file, whichever app wrote it.

use std::path::Path;

use base::{Code, Error, Result, decode, read_file, text};
use jsonc_parser::ParseOptions;
use serde_json::Value;

use super::{
    ImportSource,
    entry::Entry,
    project::{Origin, chosen_workspace},
};

/// Claude Code's file also holds its history.
const MAX_BYTES: u64 = 32 << 20;
const MAX_SERVERS: usize = 200;
const LISTS: [&str; 4] = ["/mcpServers", "/servers", "/mcp_servers", "/mcp/servers"];

pub(super) fn entries(source: &ImportSource) -> Result<Vec<Entry>> {
    let (json, origin) = match source {
        ImportSource::Text { text, .. } => (parse(text)?, Origin::default()),
        ImportSource::File { path, .. } => (parse(&read_text(path)?)?, Origin::of_file(path)),
    };
    let (ImportSource::Text { workspace, .. } | ImportSource::File { workspace, .. }) = source;
    let chosen = workspace.as_deref().map(chosen_workspace).transpose()?;
    let mut found = Vec::new();
    let mut gather = |list: &'_ Value, origin: &Origin| {
        let named = list
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, server)| (Some(name.clone()), server));
        let unnamed = list.as_array().into_iter().flatten().map(|server| (None, server));
        for (name, server) in named.chain(unnamed) {
            // Claude Code repeats a server under each project that uses it.
            if found.len() <= MAX_SERVERS && found.iter().all(|(a, b, _)| (a, b) != (&name, server))
            {
                let workspace = origin.workspace.clone().or(chosen.clone());
                found.push((name, server.clone(), Origin { workspace, ..origin.clone() }));
            }
        }
    };
    LISTS.iter().filter_map(|list| json.pointer(list)).for_each(|list| gather(list, &origin));
    for (project, settings) in json["projects"].as_object().into_iter().flatten() {
        gather(&settings["mcpServers"], &Origin::of_project(Path::new(project)));
    }
    // People often paste only the inside of the list, or only one server.
    let is_server =
        |value: &Value| ["command", "url", "baseUrl"].iter().any(|key| value[key].is_string());
    if is_server(&json) {
        gather(&Value::Array(vec![json.clone()]), &origin);
    } else if json.as_object().is_some_and(|fields| fields.values().all(is_server))
        || json.as_array().is_some_and(|items| items.iter().all(is_server))
    {
        gather(&json, &origin);
    }
    match found.len() {
        0 => Err(no_servers()),
        1..=MAX_SERVERS => Ok(found
            .into_iter()
            .map(|(name, server, origin)| Entry::read(name, &server, &origin))
            .collect()),
        _ => Err(too_many()),
    }
}

pub(super) fn read_text(path: &Path) -> Result<String> {
    decode(&read_file(path, MAX_BYTES)?).map_err(|fault| fault.in_file(path.display()))
}

fn parse(text: &str) -> Result<Value> {
    let text = text.trim_start_matches('\u{feff}');
    // A README's example is often copied with its fence.
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let text = fenced.map_or(text, |inside| inside.trim_start_matches(char::is_alphanumeric));
    let is_fragment = text.trim_start().starts_with('"');
    let whole = if is_fragment { &format!("{{{text}\n}}") } else { text };
    jsonc_parser::parse_to_serde_value(whole, &ParseOptions::default()).map_err(|cause| {
        let (line, column) = (cause.line_display(), cause.column_display());
        Error::new(
            "bad_json",
            text!(
                "This is not valid JSON: {cause}",
                "这不是有效的 JSON：第 {line} 行第 {column} 列的写法有误。"
            ),
            text!("Fix the JSON and try again.", "请修改该处后重试。"),
        )
    })
}

fn no_servers() -> Error {
    Error::new(
        "no_servers",
        text!(
            "No MCP servers were found in this configuration.",
            "这份配置中没有找到 MCP 服务器。"
        ),
        text!(
            r#"It should look like {{"mcpServers": {{"name": {{"command": "…", "args": []}}}}}}."#,
            r#"格式应类似 {{"mcpServers": {{"名称": {{"command": "…", "args": []}}}}}}。"#
        ),
    )
}

fn too_many() -> Error {
    Error::new(
        Code::TooLarge,
        text!(
            "This configuration lists more than {MAX_SERVERS} servers.",
            "这份配置中的服务器超过了 {MAX_SERVERS} 个。"
        ),
        text!("Paste only the servers that you need.", "请只粘贴需要的服务器。"),
    )
}
