//! One server as another app describes it.

use std::{
    collections::BTreeSet,
    path::{MAIN_SEPARATOR_STR, Path},
    sync::LazyLock,
};

use base::{Error, Result, shorten, text};
use regex::{Captures, Regex};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{cherry, file::read_text, project::Origin};
use crate::mcp::{
    config::{Endpoint, OAuthClient},
    draft::{MAX_NAME, ServerDraft, VariableDraft, invalid},
    oauth::CLIENT_SECRET,
    process::from_home,
    secrets::pattern,
};

/// The editors' own variables. `${NAME}` and `${NAME:-default}` mean the same to us as to them.
static EDITOR_VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\$\{(?:(env|input):([^}]+)|(userHome|workspaceFolder(?:Basename)?|pathSeparator|/))\}",
    )
});

pub(super) struct Entry {
    pub(super) name: String,
    /// Whether the file gave the name. If not, it was made from the command or address.
    pub(super) is_named: bool,
    pub(super) is_legacy_sse: bool,
    pub(super) draft: Result<ServerDraft>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    command: Option<String>,
    args: Option<Vec<Value>>,
    cwd: Option<String>,
    env: Option<Map<String, Value>>,
    env_file: Option<String>,
    #[serde(alias = "serverUrl", alias = "httpUrl")]
    url: Option<String>,
    headers: Option<Map<String, Value>>,
    oauth: Value,
    /// Cursor's form of `oauth`.
    auth: Value,
    disabled: Option<bool>,
}

impl Entry {
    pub(super) fn read(name: Option<String>, server: &Value, origin: &Origin) -> Self {
        let transport = server["type"].as_str().or(server["transport"].as_str());
        let transport = transport.unwrap_or_default().to_lowercase();
        let is_cherrys = cherry::wrote(server);
        let name = cherry::name(server).filter(|_| is_cherrys).or(name);
        let name = name.or_else(|| Some(server["name"].as_str()?.to_owned()));
        let (folder, workspace) = (origin.folder.as_deref(), origin.workspace.as_deref());
        let reader = Reader { folder, workspace, inputs: BTreeSet::new() };
        let draft = match transport.as_str() {
            "ws" | "websocket" => Err(websocket()),
            _ if is_cherrys => cherry::in_common_form(server).and_then(|common| {
                let timeout_seconds = cherry::timeout_seconds(server);
                Ok(ServerDraft { timeout_seconds, ..reader.draft(&common)? })
            }),
            _ => reader.draft(server),
        };
        let is_remote = matches!(&draft, Ok(ServerDraft { endpoint: Endpoint::Url { .. }, .. }));
        Self {
            is_named: name.is_some(),
            name: shorten(name.unwrap_or_else(|| made_up_name(&draft)).trim(), MAX_NAME),
            is_legacy_sse: is_remote && transport == "sse",
            draft,
        }
    }
}

struct Reader<'a> {
    folder: Option<&'a Path>,
    workspace: Option<&'a Path>,
    /// Values that VS Code would ask for, as the variables that the user will fill in.
    inputs: BTreeSet<String>,
}

impl Reader<'_> {
    fn draft(mut self, server: &Value) -> Result<ServerDraft> {
        let fields: Fields = serde_path_to_error::deserialize(server)
            .map_err(|cause| wrong_kind(&cause.path().to_string()))?;
        let mut variables = match &fields.env_file {
            Some(file) => self.env_file(file)?,
            None => Vec::new(),
        };
        for variable in self.pairs(fields.env)? {
            variables.retain(|earlier| earlier.name != variable.name);
            variables.push(variable);
        }
        let endpoint = match (fields.command, fields.url) {
            (Some(command), _) => {
                self.command(&command, &fields.args.unwrap_or_default(), fields.cwd)?
            }
            (None, Some(url)) => {
                if let Some(secret) =
                    fields.oauth.get("clientSecret").or(fields.auth.get("CLIENT_SECRET"))
                {
                    variables.push(self.variable(CLIENT_SECRET.to_owned(), secret)?);
                }
                let oauth = oauth_client(&fields.oauth, &fields.auth);
                Endpoint::Url { url: self.translate(&url)?, oauth }
            }
            (None, None) => {
                return Err(invalid(text!(
                    "This entry has neither a command nor a url.",
                    "此条目既没有 command，也没有 url。"
                )));
            }
        };
        let headers = self.pairs(fields.headers)?;
        for name in self.inputs {
            variables.retain(|variable| variable.name != name);
            variables.push(VariableDraft { name, value: None, secret: Some(true) });
        }
        Ok(ServerDraft {
            variables: Some(variables),
            headers: Some(headers),
            enabled: Some(fields.disabled != Some(true)),
            ..ServerDraft::new("", endpoint)
        })
    }

    fn command(&mut self, command: &str, args: &[Value], cwd: Option<String>) -> Result<Endpoint> {
        let command = self.translate(command)?;
        let args = args
            .iter()
            .map(|argument| self.translate(&scalar(argument).ok_or_else(|| wrong_kind("args"))?));
        let args: Vec<_> = args.collect::<Result<_>>()?;
        let cwd = match cwd {
            Some(cwd) => Some(self.path(&cwd)?),
            // Such a command counts on being started in its project.
            None => {
                let is_there = |folder: &&Path| {
                    args.iter()
                        .chain([&command])
                        .any(|word| Path::new(word).is_relative() && folder.join(word).exists())
                };
                self.folder.filter(is_there).map(|folder| folder.display().to_string())
            }
        };
        Ok(Endpoint::Program { command, args, cwd })
    }

    fn pairs(&mut self, pairs: Option<Map<String, Value>>) -> Result<Vec<VariableDraft>> {
        let given = pairs.into_iter().flatten().filter(|(_, value)| !value.is_null());
        given.map(|(name, value)| self.variable(name, &value)).collect()
    }

    fn variable(&mut self, name: String, value: &Value) -> Result<VariableDraft> {
        let value = self.translate(&scalar(value).ok_or_else(|| wrong_kind(&name))?)?;
        Ok(VariableDraft { name, value: Some(value.into()), secret: None })
    }

    fn env_file(&mut self, file: &str) -> Result<Vec<VariableDraft>> {
        let path = from_home(&self.path(file)?);
        let text = read_text(&path)?;
        let mut variables: Vec<VariableDraft> = Vec::new();
        for pair in dotenvy::from_read_iter(text.as_bytes()) {
            // The library's error quotes the line, which may hold a secret.
            let (name, value) = pair.map_err(|_| {
                let path = path.display();
                invalid(text!(
                    "{path} has a line that is not NAME=value. A value with spaces needs quotes.",
                    "{path} 中有一行不是 NAME=value 格式。含空格的值需要加引号。"
                ))
            })?;
            variables.retain(|earlier| earlier.name != name);
            variables.push(VariableDraft { name, value: Some(value.into()), secret: None });
        }
        Ok(variables)
    }

    fn path(&mut self, path: &str) -> Result<String> {
        let path = self.translate(path)?;
        let folder = self.folder.filter(|_| !path.starts_with(['~', '$']));
        Ok(folder.map_or(path.clone(), |folder| folder.join(&path).display().to_string()))
    }

    fn translate(&mut self, text: &str) -> Result<String> {
        if self.workspace.is_none() && text.contains("${workspaceFolder") {
            return Err(no_workspace());
        }
        let folder = self.workspace.unwrap_or(Path::new(""));
        let translated = EDITOR_VARIABLE.replace_all(text, |found: &Captures| {
            match found.get(1).or(found.get(3)).map_or("", |kind| kind.as_str()) {
                "env" => format!("${{{}}}", &found[2]),
                "input" => {
                    let id = found[2]
                        .to_ascii_uppercase()
                        .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
                    let name = if id.starts_with(|c: char| c.is_ascii_digit()) {
                        format!("_{id}")
                    } else {
                        id
                    };
                    let reference = format!("${{{name}}}");
                    self.inputs.insert(name);
                    reference
                }
                "userHome" => from_home("~").components().as_path().display().to_string(),
                "workspaceFolder" => folder.display().to_string(),
                "workspaceFolderBasename" => {
                    folder.file_name().unwrap_or_default().display().to_string()
                }
                _ => MAIN_SEPARATOR_STR.to_owned(),
            }
        });
        Ok(translated.into_owned())
    }
}

/// Claude Code's clients are registered for `http://localhost:PORT/callback`, and so are Cursor's,
/// whose port is always the same.
fn oauth_client(claude_code: &Value, cursor: &Value) -> Option<OAuthClient> {
    const CURSOR_PORT: u16 = 8787;
    let port = claude_code["callbackPort"].as_u64().and_then(|port| port.try_into().ok());
    let (id, port) = match (claude_code["clientId"].as_str(), cursor["CLIENT_ID"].as_str()) {
        (None, Some(id)) => (Some(id), port.or(Some(CURSOR_PORT))),
        (id, _) => (id, port),
    };
    let client =
        OAuthClient { client_id: id.map(str::to_owned), port, localhost: true, document: None };
    (id.is_some() || port.is_some()).then_some(client)
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// The package, script or host that it stands for, such as `server-filesystem`.
fn made_up_name(draft: &Result<ServerDraft>) -> String {
    const RUNNERS: [&str; 13] = [
        "npx", "node", "uvx", "uv", "python", "python3", "bun", "bunx", "deno", "docker", "run",
        "sh", "bash",
    ];
    let stem = |word: &str| {
        let last = word.rsplit(['/', '\\']).next().unwrap_or_default();
        last.split(['@', '.', ':', '=', ' ']).next().unwrap_or_default().to_owned()
    };
    let name = match draft.as_ref().map(|draft| &draft.endpoint) {
        Ok(Endpoint::Program { command, args, .. }) => {
            let words = [command].into_iter().chain(args).filter(|word| !word.starts_with('-'));
            // A package's entry point is named for its role, and its folder for the package.
            let parts = words.flat_map(|word| {
                word.rsplit(['/', '\\'])
                    .take(3)
                    .map(stem)
                    .find(|part| !["index", "main", "dist", "build", "src"].contains(&&**part))
            });
            parts.into_iter().find(|word| !word.is_empty() && !RUNNERS.contains(&&**word))
        }
        Ok(Endpoint::Url { url, .. }) => {
            url::Url::parse(url).ok().and_then(|url| Some(url.host_str()?.replace('.', "-")))
        }
        Err(_) => None,
    };
    name.unwrap_or_else(|| "server".to_owned())
}

/// Says where, and not what is there, which may be a secret.
fn wrong_kind(field: &str) -> Error {
    let field = shorten(field, 40);
    invalid(text!(
        "“{field}” has the wrong type of value. The command must be a string, args must be a list of strings, and env and headers must map names to strings.",
        "“{field}”的值类型不对。command 应为文本，args 应为文本列表，env 和 headers 应为名称到文本的映射。"
    ))
}

fn no_workspace() -> Error {
    Error::new(
        "no_workspace",
        text!(
            "This server works on the folder that is open in a code editor, but Factotum has no open folder.",
            "该服务器使用编辑器当前打开的文件夹，而 Factotum 没有这样的文件夹。"
        ),
        text!(
            "Choose a folder for it to use instead of ${{workspaceFolder}}.",
            "请选择允许它使用的文件夹，用来代替 ${{workspaceFolder}}。"
        ),
    )
}

fn websocket() -> Error {
    Error::new(
        "unsupported_transport",
        text!(
            "This server uses WebSocket, which Factotum does not support.",
            "该服务器使用 WebSocket，Factotum 不支持。"
        ),
        text!(
            "Use its command or its Streamable HTTP address.",
            "请改用它的命令或 Streamable HTTP 地址。"
        ),
    )
}
