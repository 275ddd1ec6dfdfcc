//! The checks of what a turn relies on.

use std::path::PathBuf;

use base::{Code, Error, Keychain, Result, text};
use extensions::mcp::{ServerState, ServerView};
use sandbox::Sandbox;
use search::{Embedder, Model};

use super::{
    Doctor, detached,
    finding::{Verdict, notice},
};
use crate::{
    providers::{KeyPlace, Providers},
    servers::Servers,
};

/// Sends the default model one tiny request, since a list of models can often be had with no key.
pub(super) async fn provider(providers: &Providers) -> Result<Verdict> {
    let default = providers.provider_choices()?.default.filter(|_| providers.fixed.is_none());
    let model = match providers.resolve(None) {
        Err(error) if error.code == Code::NoModel && providers.fixed.is_none() => {
            return Ok(Verdict::Notice(error));
        }
        Err(error) if default.is_some_and(|default| providers.is_on_its_way(&default)) => {
            let message =
                text!("The built-in model has not finished downloading.", "内置模型还没有下载完。");
            return Ok(Verdict::Notice(Error { message, ..error }));
        }
        other => other?.into_name(),
    };
    match providers.prompt(None, "Reply with one word.", "Say OK.".to_owned()).await {
        Err(error) if error.code == Code::SpendLimit => Ok(Verdict::Notice(error)),
        other => {
            other.map(|_| Verdict::Works(text!("{model} is responding.", "{model} 可以正常回复。")))
        }
    }
}

/// Writes an entry and deletes it: a keychain that can keep nothing still answers a read.
pub(super) async fn keychain(doctor: Option<&Doctor>) -> Result<Verdict> {
    const ACCOUNT: &str = "doctor";
    let keychain = Keychain::default();
    let error = match keychain.set(ACCOUNT, "a test, safe to delete".into()).await {
        Ok(()) => {
            keychain.delete(ACCOUNT).await?;
            return Ok(Verdict::Works(text!(
                "API keys and passwords can be saved.",
                "可以保存 API 密钥和密码。"
            )));
        }
        Err(error) => error,
    };
    let suggestion = if cfg!(target_os = "linux") {
        text!(
            "Unlock the keychain, or install one such as GNOME Keyring (any Secret Service \
             works), then restart Factotum.",
            "请解锁钥匙串，或安装 GNOME Keyring 等 Secret Service 服务，然后重启 Factotum。"
        )
    } else {
        text!(
            "Unlock the keychain, and allow Factotum to use it.",
            "请解锁钥匙串，并允许 Factotum 使用。"
        )
    };
    let error = Error { suggestion, ..error };
    if doctor.is_some_and(has_secrets) { Err(error) } else { Ok(Verdict::Notice(error)) }
}

fn has_secrets(doctor: &Doctor) -> bool {
    let of_server = |server: &ServerView| {
        let mut values = server.variables.iter().chain(&server.headers);
        server.enabled && (server.signed_in || values.any(|value| value.secret && !value.missing))
    };
    let providers =
        doctor.providers.provider_choices().map(|providers| providers.saved).unwrap_or_default();
    providers.iter().any(|it| [it.key, it.header_values].contains(&KeyPlace::Keychain))
        || doctor.servers.list().is_ok_and(|servers| servers.iter().any(of_server))
}

/// Uses a copy of its own, which leaves memory when the check ends.
pub(super) async fn search_model(models: Option<PathBuf>) -> Result<Verdict> {
    let embedder = match models.map(Embedder::new) {
        Some(embedder) if embedder.verify().await? => embedder,
        _ => {
            return notice(
                "no_search_model",
                text!(
                    "The model isn't downloaded, so search uses keywords only.",
                    "尚未下载，目前只按关键词搜索。"
                ),
                text!(
                    "To search by meaning too, download it in Settings or run “factotum models fetch”.",
                    "如需按含义搜索，请在设置中下载，或运行“factotum models fetch”。"
                ),
            );
        }
    };
    detached(move || {
        embedder.embed("test");
        let (problem, name) = (embedder.problem(), Model::CURRENT.name);
        embedder.unload();
        problem.map_or(
            Ok(Verdict::Works(text!(
                "{name} is installed and working.",
                "{name} 已安装，运行正常。"
            ))),
            Err,
        )
    })
    .await
}

pub(super) async fn server(servers: &Servers, id: String) -> Result<Verdict> {
    match servers.connect_servers(&[id]).await?.pop() {
        Some(ServerView { state: ServerState::Connected, tools, .. }) => {
            let count = tools.len();
            Ok(Verdict::Works(text!("Connected. Tools: {count}.", "已连接，共 {count} 个工具。")))
        }
        Some(ServerView { failure: Some(failure), .. }) => Err(failure),
        _ => notice(
            "not_checked",
            text!(
                "The server was changed or restarted during the check.",
                "此服务器在检查期间被修改或重启了。"
            ),
            text!("Check again.", "请重新检查。"),
        ),
    }
}

pub(super) fn no_servers() -> Result<Verdict> {
    notice(
        "no_servers",
        text!("No servers are turned on.", "没有已启用的服务器。"),
        text!(
            "For more tools, add a server in Settings or run “factotum mcp import FILE”.",
            "如需更多工具，请在设置中添加服务器，或运行“factotum mcp import 文件”。"
        ),
    )
}

/// Without one, each command is asked about and runs unconfined, so nothing is broken.
pub(super) async fn sandbox(sandbox: Sandbox) -> Result<Verdict> {
    detached(move || {
        Ok(match sandbox.check() {
            Ok(_) => Verdict::Works(text!(
                "The assistant's commands run in a bubblewrap sandbox.",
                "助手的命令在 bubblewrap 沙箱中运行。"
            )),
            Err(error) => Verdict::Notice(error),
        })
    })
    .await
}
