//! Cherry Studio's form of a server, put into the form that other apps share.

use base::{Error, Result, text};
use serde_json::{Value, json};

use crate::mcp::draft::MAX_TIMEOUT_SECONDS;

/// The variables through which each runner is told of a mirror.
const MIRRORS: [(&str, &str); 4] = [
    ("npx", "NPM_CONFIG_REGISTRY"),
    ("bun", "NPM_CONFIG_REGISTRY"),
    ("uvx", "UV_DEFAULT_INDEX"),
    ("uv", "UV_DEFAULT_INDEX"),
];

pub(super) fn wrote(server: &Value) -> bool {
    ["isActive", "baseUrl"].iter().any(|key| server.get(key).is_some())
        || server["type"] == "inMemory"
}

/// It lists a server under a random id, and keeps the name inside.
pub(super) fn name(server: &Value) -> Option<String> {
    filled(server, "name").map(str::to_owned)
}

/// Other apps have a `timeout` too, but some count it in milliseconds.
pub(super) fn timeout_seconds(server: &Value) -> Option<u32> {
    let seconds = server["timeout"].as_f64().filter(|seconds| *seconds >= 1.0)?;
    Some((seconds as u32).min(MAX_TIMEOUT_SECONDS))
}

/// Its form keeps the fields of every kind of server, blank or left over from an earlier kind.
pub(super) fn in_common_form(server: &Value) -> Result<Value> {
    if server["type"] == "inMemory" {
        return Err(built_into_it());
    }
    let mut common =
        json!({ "disabled": server["isActive"] == false || server["disabled"] == true });
    let url = filled(server, "baseUrl").or(filled(server, "url"));
    let command = filled(server, "command").filter(|_| url.is_none() || server["type"] == "stdio");
    let Some(command) = command else {
        common["url"] = json!(url);
        common["headers"] = server["headers"].clone();
        return Ok(common);
    };
    for key in ["command", "args", "env", "cwd"] {
        common[key] = server[key].clone();
    }
    if let Some(mirror) = filled(server, "registryUrl")
        && let Some((_, variable)) = MIRRORS.iter().find(|(runner, _)| *runner == command)
        && (common["env"].is_object() || common["env"].is_null())
    {
        common["env"][*variable] = mirror.into();
    }
    Ok(common)
}

fn filled<'a>(server: &'a Value, key: &str) -> Option<&'a str> {
    server[key].as_str().map(str::trim).filter(|text| !text.is_empty())
}

fn built_into_it() -> Error {
    Error::new(
        "unsupported_transport",
        text!(
            "This server is built into Cherry Studio, and runs only there.",
            "该服务器内置于 Cherry Studio，只能在其中运行。"
        ),
        text!(
            "Look for a similar server under “Add a server” in Settings > Tools.",
            "可以在“设置 > 工具”的“添加服务器”中查找类似的服务器。"
        ),
    )
}
