//! `factotum mcp`.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    pin::pin,
    time::Duration,
};

use assistant::{Assistant, ImportSource, ImportedServer, ServerState, ServerView, is_bundle};
use base::{Error, Result, text};
use clap::Subcommand;
use serde_json::json;
use tokio::time::timeout;

use crate::{
    mcp_bundle,
    output::{Output, explained},
};

const NOTICE_AFTER: Duration = Duration::from_secs(1);
const DRAFTING_LIMIT: Duration = Duration::from_secs(60);

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// Add the servers in a file or bundle, turn them on and test each connection
    #[command(
        after_help = "You can import the MCP configuration of Claude Desktop, Claude Code, Cursor, VS Code or Cherry Studio. \
        The commands in the file will be run, so read it first. For a bundle (.mcpb or .dxt), you see the details before it is installed.\n\n\
        Examples:\n  factotum mcp import ~/.cursor/mcp.json\n  factotum mcp import notes.mcpb --set folders=~/Notes"
    )]
    Import {
        /// An MCP configuration file, or a bundle
        file: PathBuf,
        /// The folder to use for ${workspaceFolder}, when a server doesn't belong to a project
        #[arg(long, value_name = "FOLDER")]
        workspace: Option<PathBuf>,
        #[command(flatten)]
        answers: mcp_bundle::Answers,
    },
    /// Connect to each enabled server, and show its state and tools
    List,
    /// Remove a server and its stored secrets
    Remove {
        /// The server's name, as shown by `factotum mcp list`
        name: String,
    },
    /// Let another app, such as Claude or Cursor, use your tasks, reports and agenda
    #[command(
        after_help = "The other app starts this command, and talks to it on standard input and \
        output. Settings > Tools has the configuration to paste into that app.\n\nExample:\n  \
        claude mcp add --transport stdio --scope user factotum -- factotum mcp serve"
    )]
    Serve {
        /// Offer only read-only tools
        #[arg(long)]
        read_only: bool,
    },
}

pub(crate) async fn run(assistant: &Assistant, output: &mut Output, verb: Verb) -> Result<()> {
    match verb {
        Verb::Import { file, workspace, answers } if is_bundle(&file) => {
            if workspace.is_some() {
                return Err(not_for_this_file("--workspace"));
            }
            let installed = mcp_bundle::install(assistant, output, file, answers).await?;
            show_imported(assistant, output, &[installed]).await?;
            draft_phrases(assistant, output).await;
            Ok(())
        }
        Verb::Import { file, workspace, answers } => {
            if !answers.settings.is_empty() {
                return Err(not_for_this_file("--set"));
            }
            import(assistant, output, ImportSource::File { path: file, workspace }).await
        }
        Verb::Serve { read_only } => {
            if io::stdin().is_terminal() {
                output.warn(&text!(
                    "This command is meant to be started by another app, and is waiting for that \
                     app to connect. See Settings > Tools for how to set it up. Press Ctrl+C to \
                     quit.",
                    "此命令应由其他应用启动，目前正在等待该应用连接。配置方法见“设置 > 工具”。按 Ctrl+C 退出。"
                ));
            }
            assistant.clients().serve((tokio::io::stdin(), tokio::io::stdout()), read_only).await
        }
        Verb::List => {
            let ids: Vec<_> =
                assistant.servers().list()?.into_iter().map(|server| server.id).collect();
            if ids.is_empty() {
                output.say(&text!(
                    "No servers yet. Add some with `factotum mcp import FILE`.",
                    "还没有服务器。可使用 `factotum mcp import 文件` 添加。"
                ));
            }
            show_connected(assistant, output, &ids).await
        }
        Verb::Remove { name } => {
            assistant.servers().remove_server(name.clone()).await?;
            output.record(&json!({ "removed": name }), || {
                text!("Removed {name}.", "已移除 {name}。")
            });
            Ok(())
        }
    }
}

async fn import(assistant: &Assistant, output: &mut Output, source: ImportSource) -> Result<()> {
    let entries = assistant.servers().preview_servers(source.clone())?;
    let (usable, unusable): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| entry.endpoint.is_some());
    let keys = usable.iter().map(|entry| entry.key.clone()).collect();
    let imported = assistant.servers().import_servers(source, keys).await?;
    for name in usable.iter().filter(|entry| entry.replaces).map(|entry| &entry.name) {
        output.warn(&text!(
            "{name}: replaced the existing server with this name.",
            "{name}：已替换同名服务器。"
        ));
    }
    show_imported(assistant, output, &imported).await?;
    for entry in unusable {
        let problem = entry.problem.map(with_advice_for_a_terminal);
        show(output, &entry.name, ServerState::Failed, &[], problem.as_ref());
    }
    if imported.is_empty() {
        return Err(nothing_imported());
    }
    draft_phrases(assistant, output).await;
    Ok(())
}

async fn show_imported(
    assistant: &Assistant,
    output: &mut Output,
    imported: &[ImportedServer],
) -> Result<()> {
    for server in imported {
        if let Some(warning) = &server.warning {
            let (name, warning) = (&server.name, explained(warning));
            output.warn(&text!("{name}: {warning}", "{name}：{warning}", warning));
        }
    }
    let ids: Vec<_> = imported.iter().map(|server| server.id.clone()).collect();
    show_connected(assistant, output, &ids).await
}

async fn draft_phrases(assistant: &Assistant, output: &mut Output) {
    let mut drafting = pin!(assistant.phrasing().draft());
    if timeout(NOTICE_AFTER, &mut drafting).await.is_err() {
        output.warn(&text!(
            "Asking the chat model to suggest trigger phrases for these tools…",
            "正在请对话模型为这些工具生成触发短语…"
        ));
        // The servers work without phrases, and the app drafts any that are left.
        timeout(DRAFTING_LIMIT, drafting).await.ok();
    }
}

async fn show_connected(assistant: &Assistant, output: &mut Output, ids: &[String]) -> Result<()> {
    for ServerView { name, state, tools, failure, .. } in
        assistant.servers().connect_servers(ids).await?
    {
        let tools: Vec<_> = tools.into_iter().map(|tool| tool.name).collect();
        show(output, &name, state, &tools, failure.as_ref());
    }
    Ok(())
}

fn show(
    output: &mut Output,
    name: &str,
    state: ServerState,
    tools: &[String],
    failure: Option<&Error>,
) {
    let (error, code) = (failure.map(explained), failure.map(|failure| &failure.code));
    let record =
        json!({ "name": name, "state": state, "tools": tools, "error": error, "code": code });
    output.record(&record, || {
        let (count, tools) = (tools.len(), tools.join(", "));
        match (error, state) {
            (Some(error), _) => {
                text!("{name}: not connected\n  {error}", "{name}：未连接\n  {error}", error)
            }
            (None, ServerState::Disabled) => text!("{name}: turned off", "{name}：已停用"),
            (None, ServerState::Connected) if count == 0 => {
                text!("{name}: connected, no tools", "{name}：已连接，没有工具")
            }
            (None, ServerState::Connected) => {
                text!(
                    "{name}: connected\n  Tools ({count}): {tools}",
                    "{name}：已连接\n  工具（{count} 个）：{tools}"
                )
            }
            (None, _) => text!("{name}: connecting", "{name}：正在连接"),
        }
    });
}

fn with_advice_for_a_terminal(problem: Error) -> Error {
    if &*problem.code != "no_workspace" {
        return problem;
    }
    let suggestion = text!(
        "Import the file again with --workspace FOLDER, naming the folder that the server may use.",
        "请加上 --workspace 文件夹 重新导入，指定允许该服务器使用的文件夹。"
    );
    Error { suggestion, ..problem }
}

fn not_for_this_file(flag: &str) -> Error {
    Error::new(
        "bad_option",
        text!("{flag} cannot be used with this kind of file.", "{flag} 不适用于这类文件。"),
        text!(
            "Use --set with a bundle, and --workspace with a list of servers.",
            "--set 用于扩展包，--workspace 用于服务器列表。"
        ),
    )
}

fn nothing_imported() -> Error {
    Error::new(
        "nothing_imported",
        text!("None of the file's servers could be imported.", "文件中的服务器均无法导入。"),
        text!("Fix the problems listed above, and try again.", "请按上面的提示修改后重试。"),
    )
}
