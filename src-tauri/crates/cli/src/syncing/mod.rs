//! Connecting a CalDAV account, syncing with it, and settling what a sync could not.

mod words;

use std::io::{self, IsTerminal};

use assistant::{AccountState, Assistant, Side, SyncAnswer, SyncCounts, SyncLogin};
use base::{Error, Result, text};
use clap::{Args, Subcommand};
use serde_json::json;

use self::words::{as_error, name_problems, names, show_conflicts};
use crate::{
    input,
    output::{Output, explained},
};

#[derive(Args)]
pub(crate) struct Sync {
    #[command(subcommand)]
    verb: Option<Verb>,
    /// If sync is paused: restore the missing tasks or lists, on this computer or the server
    #[arg(long, conflicts_with = "accept")]
    keep: bool,
    /// If sync is paused: go ahead with the deletions, or stop syncing lists that are no longer on
    /// the server
    #[arg(long)]
    accept: bool,
}

#[derive(Subcommand)]
enum Verb {
    /// Connect an account to sync all its lists and all your projects. Asks for the password unless
    /// FACTOTUM_SYNC_PASSWORD is set
    Connect {
        /// The server's CalDAV address
        url: String,
        /// Your user name on the server
        #[arg(long, value_name = "NAME")]
        user: String,
        /// Allow your password and tasks to be sent to another computer without encryption
        #[arg(long)]
        allow_http: bool,
    },
    /// Show the account, the result of the last sync and any conflicts
    Status,
    /// Resolve some or all conflicts by choosing which version to keep
    Resolve {
        /// Use "here" to keep this computer's version, or "there" to keep the server's
        #[arg(value_parser = input::word::<Side>)]
        side: Side,
        /// The conflicts' numbers, as shown by `factotum sync status`
        #[arg(value_name = "CONFLICT", required_unless_present = "all")]
        ids: Vec<String>,
        /// Resolve all conflicts
        #[arg(long, conflicts_with = "ids")]
        all: bool,
    },
    /// Stop syncing. Your tasks are kept on this computer and on the server
    Disconnect,
}

pub(crate) async fn run(assistant: &Assistant, output: &mut Output, sync: Sync) -> Result<()> {
    match sync.verb {
        None if sync.keep => once(assistant, output, Some(SyncAnswer::Keep)).await,
        None => once(assistant, output, sync.accept.then_some(SyncAnswer::Accept)).await,
        Some(Verb::Connect { url, user, allow_http }) => {
            let password = if assistant.syncing().has_given_password() {
                None
            } else {
                Some(ask_password(output)?.into())
            };
            let login = SyncLogin { address: url, user, password, allow_plain_http: allow_http };
            connect(assistant, output, login).await
        }
        Some(Verb::Status) => show_status(assistant, output),
        Some(Verb::Resolve { side, ids, all }) => resolve(assistant, output, side, &ids, all),
        Some(Verb::Disconnect) => {
            assistant.syncing().disconnect().await?;
            output.record(&json!({ "connected": false }), || {
                text!(
                    "Disconnected. Your tasks are kept on this computer and on the server.",
                    "已断开。本机和服务器上的任务都会保留。"
                )
            });
            Ok(())
        }
    }
}

fn ask_password(output: &Output) -> Result<String> {
    let read = if io::stdin().is_terminal() {
        rpassword::prompt_password(text!("Password: ", "密码：").get(output.language))
    } else {
        io::stdin().lines().next().transpose().map(Option::unwrap_or_default)
    };
    read.map_err(|cause| Error::file("standard input".as_ref(), &cause))
}

async fn connect(assistant: &Assistant, output: &mut Output, login: SyncLogin) -> Result<()> {
    let (syncing, is_typed) = (assistant.syncing(), login.password.is_some());
    syncing.connect(login).await.map_err(|error| match error.code {
        base::Code::PlainHttp => Error {
            suggestion: text!(
                "Use an https:// address, or add --allow-http if you trust the network.",
                "请使用 https:// 地址；如果你信任该网络，可以加上 --allow-http。"
            ),
            ..error
        },
        _ => error,
    })?;
    // For the account that is connected, it only renews the password.
    if syncing.status()?.state != AccountState::On {
        syncing.choose_as_offered().await?;
    }
    if is_typed && syncing.status()?.account.is_some_and(|account| !account.password_saved) {
        output.warn(&text!(
            "The keychain is missing or locked, so the password was not saved. Set FACTOTUM_SYNC_PASSWORD when you sync.",
            "系统钥匙串不可用或已锁定，因此未能保存密码。同步时请设置 FACTOTUM_SYNC_PASSWORD。"
        ));
    }
    show_status(assistant, output)?;
    output.say(&text!("Run `factotum sync` to sync now.", "运行 `factotum sync` 即可立即同步。"));
    Ok(())
}

async fn once(
    assistant: &Assistant,
    output: &mut Output,
    answer: Option<SyncAnswer>,
) -> Result<()> {
    let counts = assistant.syncing().sync(answer).await?;
    let status = assistant.syncing().status()?;
    name_problems(output, &status);
    if let Some(question) = &status.question {
        output.fail_with(&as_error(question), json!({ "question": question }));
        return Ok(());
    }
    let SyncCounts { pulled, pushed, conflicts } = counts;
    let mut record = json!(counts);
    if !status.problems.is_empty() {
        record["problems"] = json!(status.problems);
    }
    output.record(&record, || {
        text!(
            "Synced: {pulled} received, {pushed} sent.",
            "已同步：收到 {pulled} 项，发出 {pushed} 项。"
        )
    });
    if conflicts > 0 {
        show_conflicts(output, &assistant.syncing().conflicts()?);
    }
    Ok(())
}

fn show_status(assistant: &Assistant, output: &mut Output) -> Result<()> {
    let (status, conflicts) = (assistant.syncing().status()?, assistant.syncing().conflicts()?);
    let mut record = json!(status);
    (record["connected"], record["choices"]) = (json!(status.account.is_some()), json!(conflicts));
    output.record(&record, || {
        let Some(account) = &status.account else {
            return text!("Sync is not set up.", "尚未设置同步。");
        };
        let (user, address, projects) = (&account.user, &account.address, names(&account.projects));
        let zone = assistant.store().now().time_zone().clone();
        let synced = match status.synced.map(|at| zone.to_datetime(at).strftime("%F %H:%M")) {
            Some(at) => text!("{at}", "{at}"),
            None => text!("never", "从未同步"),
        };
        text!(
            "Account: {user} at {address}\nProjects: {projects}\nLast synced: {synced}",
            "账户：{user}（{address}）\n项目：{projects}\n上次同步：{synced}",
            projects,
            synced
        )
    });
    let question = status.question.as_ref().map(as_error);
    for error in status.error.iter().chain(&question) {
        output.say(&explained(error));
    }
    if let Some(count) = status.account.as_ref().map(|_| status.withheld).filter(|it| *it > 0) {
        output.say(&text!(
            "Inbox tasks that aren't synced, because they came from a deleted project that \
             wasn't synced: {count}. To sync a task, move it to a synced project.",
            "收件箱中有 {count} 项任务只保留在这台电脑上，因为它们来自已删除且不参与同步的项目。如需同步，请将任务移到参与同步的项目。"
        ));
        for task in &status.withheld_tasks {
            let (id, title) = (task.id, &task.title);
            output.say(&text!("  Task {id} “{title}”", "  任务 {id}“{title}”"));
        }
    }
    name_problems(output, &status);
    show_conflicts(output, &conflicts);
    Ok(())
}

fn resolve(
    assistant: &Assistant,
    output: &mut Output,
    side: Side,
    ids: &[String],
    all: bool,
) -> Result<()> {
    let waiting: Vec<_> = assistant.syncing().conflicts()?.iter().map(|it| it.id).collect();
    let ids = if all {
        waiting.clone()
    } else {
        ids.iter().map(|id| id.parse()).collect::<Result<_>>()?
    };
    if let Some(id) = ids.iter().find(|id| !waiting.contains(id)) {
        return Err(Error::new(
            "not_found",
            text!("There is no conflict {id}.", "没有编号为 {id} 的冲突。"),
            text!(
                "Run `factotum sync status` to see the conflicts.",
                "可用 `factotum sync status` 查看冲突。"
            ),
        ));
    }
    let resolved = ids.len();
    assistant.syncing().resolve(ids, side)?;
    output.record(&json!({ "resolved": resolved }), || {
        text!(
            "Conflicts resolved: {resolved}. Your choices will be sent with the next sync.",
            "已解决 {resolved} 个冲突，下次同步时会发送。"
        )
    });
    Ok(())
}
