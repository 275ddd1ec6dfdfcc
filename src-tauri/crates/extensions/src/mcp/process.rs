//! A server's process, and all that it starts. None of it outlives the app.

use std::{
    env, io,
    path::{Path, PathBuf},
    process::{ExitStatus, Stdio},
    sync::Arc,
    time::Duration,
};

use base::{Error, Result, text};
use directories::BaseDirs;
use process_wrap::tokio::{ChildWrapper, CommandWrap, KillOnDrop};
use sandbox::Tree;
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream},
    process::{ChildStdin, Command},
    task::JoinHandle,
    time::timeout,
};

use super::log::Log;
use crate::login::Variables;

/// How long a server has to leave by itself once its input is closed.
const GRACE: Duration = Duration::from_secs(1);
const PIECE: usize = 16 * 1024;

pub(super) struct Process {
    child: Box<dyn ChildWrapper>,
    tree: Tree,
    errors: JoinHandle<()>,
}

pub(super) struct Program {
    pub(super) command: String,
    pub(super) args: Vec<String>,
    pub(super) cwd: Option<String>,
    pub(super) variables: Variables,
}

impl Process {
    /// Also returns its messages and its input. All else that it prints goes to the log.
    pub(super) fn start(
        program: Program,
        log: &Arc<Log>,
    ) -> Result<(Self, (DuplexStream, ChildStdin))> {
        let folder = from_home(program.cwd.as_deref().unwrap_or("~"));
        if !folder.is_dir() {
            return Err(no_folder(&folder));
        }
        let path = program.variables.get("PATH");
        let executable = find_program(&program.command, path, &folder)?;
        let mut command = Command::new(&executable);
        command.args(&program.args).current_dir(folder).env_clear().envs(&program.variables);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        command.wrap(KillOnDrop);
        let failed = |cause| Error::file(&executable, &cause);
        let tree = Tree::around(&mut command).map_err(failed)?;
        let mut child = command.spawn().map_err(failed)?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(input), Some(output), Some(errors)) = pipes else {
            return Err(Error::internal("a server has no pipes"));
        };
        let (sorted, messages) = tokio::io::duplex(PIECE);
        tokio::spawn(sort_lines(output, Some(sorted), log.clone()));
        let errors = tokio::spawn(sort_lines(errors, None, log.clone()));
        Ok((Self { child, tree, errors }, (messages, input)))
    }

    /// Waits for the server itself, not for what it started.
    pub(super) async fn exited(&mut self) -> io::Result<ExitStatus> {
        self.child.inner_mut().wait().await
    }

    /// Ends the program once its input is closed. Returns its status if it exited by itself.
    pub(super) async fn end(mut self) -> Option<ExitStatus> {
        let status = timeout(GRACE, self.exited()).await.ok().and_then(Result::ok);
        self.tree.end(status.is_none()).await;
        self.child.start_kill().ok();
        timeout(GRACE, self.child.inner_mut().wait()).await.ok();
        timeout(GRACE, self.errors).await.ok();
        status
    }
}

/// Passes on the lines that are messages, and logs the start of each of the others.
async fn sort_lines(
    pipe: impl AsyncRead + Unpin,
    mut messages: Option<DuplexStream>,
    log: Arc<Log>,
) {
    let mut pipe = BufReader::new(pipe);
    let mut piece = Vec::new();
    let mut starts_line = true;
    let mut is_message = false;
    while let Ok(1..) = (&mut pipe).take(PIECE as u64).read_until(b'\n', &mut piece).await {
        let ends_line = piece.ends_with(b"\n");
        if starts_line {
            let text = String::from_utf8_lossy(&piece);
            is_message = messages.is_some()
                && text.trim_start_matches(['\u{feff}', ' ']).starts_with('{')
                && (text.contains("\"jsonrpc\"") || !ends_line);
            if !is_message {
                log.push(&text);
            }
        }
        if let Some(messages) = messages.as_mut().filter(|_| is_message) {
            messages.write_all(&piece).await.ok();
        }
        starts_line = ends_line;
        piece.clear();
        // A flood fills the buffer with many lines at a time, and must not starve other tasks.
        tokio::task::consume_budget().await;
    }
}

pub(super) fn find_program(command: &str, path: Option<&String>, folder: &Path) -> Result<PathBuf> {
    which::which_in(from_home(command), path, folder).map_err(|_| not_found(command, path))
}

pub(super) fn from_home(path: &str) -> PathBuf {
    match (Path::new(path).strip_prefix("~"), BaseDirs::new()) {
        (Ok(rest), Some(folders)) => folders.home_dir().join(rest),
        _ => path.into(),
    }
}

fn not_found(command: &str, path: Option<&String>) -> Error {
    let folders = path.into_iter().flat_map(env::split_paths);
    let mut seen = std::collections::HashSet::new();
    let folders = folders.map(|folder| folder.display().to_string());
    let folders: Vec<_> = folders.filter(|folder| seen.insert(folder.clone())).collect();
    let folders = folders.join(", ");
    let message = if command.contains(['/', '\\']) {
        text!("There is no program at {command}.", "{command} 处没有可运行的程序。")
    } else {
        text!("{command} was not found in: {folders}", "在以下文件夹中未找到 {command}：{folders}")
    };
    let suggestion = match command {
        "npx" | "node" => {
            text!("Install Node.js, then restart Factotum.", "请安装 Node.js，然后重启 Factotum。")
        }
        "uvx" | "uv" => {
            text!("Install uv, then restart Factotum.", "请安装 uv，然后重启 Factotum。")
        }
        _ if command.contains(' ') => text!(
            "Enter only the program as the command, and enter the rest as arguments.",
            "命令中只填写程序本身，其余内容请作为参数填写。"
        ),
        _ => text!(
            "Install the program, or enter its full path.",
            "请安装该程序，或填写它的完整路径。"
        ),
    };
    Error::new("command_not_found", message, suggestion)
}

fn no_folder(folder: &Path) -> Error {
    let folder = folder.display();
    Error::new(
        "no_folder",
        text!(
            "The server's working folder {folder} does not exist.",
            "服务器的工作文件夹 {folder} 不存在。"
        ),
        text!(
            "Create the folder, or choose another one in Settings > Tools.",
            "请创建该文件夹，或在“设置 > 工具”中另选一个。"
        ),
    )
}
