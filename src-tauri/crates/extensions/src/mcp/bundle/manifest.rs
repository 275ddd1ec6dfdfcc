//! A bundle's `manifest.json`, versions 0.1 to 0.4. What only a store would show is passed over.

use std::collections::BTreeMap;

use base::{Error, Result, Text, decode, shorten, text};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::options::Declared;

const MAX_OPTIONS: usize = 100;

#[derive(Deserialize)]
pub(super) struct Manifest {
    pub(super) name: String,
    pub(super) display_name: Option<String>,
    pub(super) version: String,
    #[serde(default)]
    pub(super) description: String,
    pub(super) author: Author,
    pub(super) server: Server,
    #[serde(default)]
    pub(super) compatibility: Compatibility,
    #[serde(default)]
    user_config: Map<String, Value>,
    /// `user_config`, in its own order.
    #[serde(skip)]
    pub(super) options: Vec<(String, Declared)>,
}

#[derive(Deserialize)]
pub(super) struct Author {
    pub(super) name: String,
}

#[derive(Deserialize)]
pub(super) struct Server {
    #[serde(rename = "type")]
    kind: String,
    entry_point: Option<String>,
    #[serde(default)]
    mcp_config: Commands,
}

#[derive(Default, Deserialize)]
struct Commands {
    command: Option<String>,
    args: Option<Vec<String>>,
    env: Option<BTreeMap<String, String>>,
    #[serde(default)]
    platform_overrides: BTreeMap<String, Commands>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Compatibility {
    pub(super) platforms: Vec<String>,
    pub(super) runtimes: BTreeMap<String, String>,
}

/// What to run on this system, with the manifest's variables still in it.
pub(super) struct Command {
    pub(super) program: String,
    pub(super) args: Vec<String>,
    pub(super) env: BTreeMap<String, String>,
}

/// This system, as a manifest names it.
pub(super) fn platform() -> &'static str {
    match std::env::consts::OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    }
}

impl Manifest {
    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let text = decode(bytes).map_err(|fault| fault.in_file("manifest.json"))?;
        let json: Value = serde_json::from_str(&text).map_err(|cause| {
            let line = cause.line();
            bad_manifest(text!("line {line} is not valid JSON", "第 {line} 行不是有效的 JSON"))
        })?;
        let mut manifest: Self = serde_path_to_error::deserialize(&json).map_err(unfit)?;
        if manifest.name.trim().is_empty() {
            return Err(bad_manifest(text!("its name is empty", "名称为空")));
        }
        manifest.display_name.take_if(|name| name.trim().is_empty());
        if manifest.user_config.len() > MAX_OPTIONS {
            return Err(bad_manifest(text!(
                "it has more than {MAX_OPTIONS} settings",
                "设置项超过了 {MAX_OPTIONS} 个"
            )));
        }
        for (key, option) in std::mem::take(&mut manifest.user_config) {
            let declared = serde_path_to_error::deserialize(option)
                .map_err(|cause| unfit(format!("user_config.{key}: {cause}")))?;
            manifest.options.push((key, declared));
        }
        Ok(manifest)
    }

    /// An override replaces a whole field, as it does in the format's own library.
    pub(super) fn command(&self) -> Result<Command> {
        let Server { kind, entry_point, mcp_config: general } = &self.server;
        let own = general.platform_overrides.get(platform()).unwrap_or(general);
        let env = own.env.as_ref().or(general.env.as_ref()).cloned().unwrap_or_default();
        match (own.command.as_ref().or(general.command.as_ref()), entry_point) {
            (Some(program), _) => {
                let args = own.args.as_ref().or(general.args.as_ref()).cloned().unwrap_or_default();
                Ok(Command { program: program.clone(), args, env })
            }
            // Only this kind may leave its command to the app.
            (None, Some(script)) if kind == "uv" => {
                let args = vec!["run".to_owned(), format!("${{__dirname}}/{script}")];
                Ok(Command { program: "uv".to_owned(), args, env })
            }
            (None, _) => Err(bad_manifest(text!(
                "it has no command for this system",
                "其中没有适用于此系统的命令"
            ))),
        }
    }
}

fn unfit(cause: impl ToString) -> Error {
    let cause = shorten(&cause.to_string(), 200);
    bad_manifest(text!("{cause}", "有字段缺失或类型不对（{cause}）"))
}

fn bad_manifest(why: Text) -> Error {
    Error::new(
        "bad_bundle",
        text!(
            "The bundle’s manifest.json cannot be used: {why}.",
            "无法使用该扩展包的 manifest.json：{why}。",
            why
        ),
        text!(
            "Get a newer copy from its author, or add the server by entering its command.",
            "请向作者获取新版本，或通过命令添加该服务器。"
        ),
    )
}
