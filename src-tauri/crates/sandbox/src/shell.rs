//! A shell command, confined by bubblewrap where that works.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    sync::OnceLock,
};

use base::{Error, Result, explain, system::System, text};
use tokio::sync::OnceCell;

use crate::{
    login::{Variables, user_variables},
    mounts::Folders,
    process::{Finished, Limits},
};

const ISOLATION: &str =
    "--unshare-all --unshare-user --disable-userns --cap-drop ALL --die-with-parent --new-session";

/// 2 GiB for each process. Address space is left alone, since runtimes reserve far more of it than
/// they use.
const RATIONS: &str = "prlimit --data=2147483648 --nproc=1024 --core=0 --";

const SHELL: &str = "bash";

const CONFINED_VARIABLES: [(&str, &str); 3] = [
    ("PATH", "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin"),
    ("HOME", "/tmp"),
    ("LANG", "C.UTF-8"),
];

#[derive(Clone, Debug)]
pub struct Sandbox {
    bubblewrap: PathBuf,
    probed: OnceLock<Result<PathBuf>>,
    unconfined_variables: OnceCell<Variables>,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::using("bwrap")
    }
}

impl Sandbox {
    /// `bubblewrap` is a path, or a name to find in `PATH`.
    pub fn using(bubblewrap: impl Into<PathBuf>) -> Self {
        Self {
            bubblewrap: bubblewrap.into(),
            probed: OnceLock::new(),
            unconfined_variables: OnceCell::new(),
        }
    }

    /// The program that confines commands, or why they cannot be confined. The first call blocks
    /// for as long as it takes to try one.
    pub fn check(&self) -> Result<&Path> {
        self.probed.get_or_init(|| self.probe()).as_deref().map_err(Error::clone)
    }

    /// Where [`check`](Self::check) fails, the command runs unconfined.
    pub async fn run(
        &self,
        line: &str,
        folders: &Folders,
        network: bool,
        limits: Limits,
    ) -> Result<Finished> {
        let scratch;
        let mut command = match (self.check(), &folders.working) {
            (Ok(bubblewrap), _) => confined(line, bubblewrap, folders, network),
            (Err(_), Some(working)) => self.unconfined(line, working).await,
            (Err(_), None) => {
                scratch =
                    tempfile::tempdir().map_err(|cause| Error::file(&env::temp_dir(), &cause))?;
                self.unconfined(line, scratch.path()).await
            }
        };
        command.env("FACTOTUM_AUTOMATED", "1");
        crate::process::run(command.into(), &[], limits).await.map_err(|cause| {
            let cause = explain(&cause);
            Error::new(
                "not_started",
                text!(
                    "The command could not be started: {cause}",
                    "无法启动该命令：{cause}",
                    cause
                ),
                text!("Check the command, then try again.", "请检查命令后重试。"),
            )
        })
    }

    /// Programs are found and run as they are in the user's terminal.
    async fn unconfined(&self, line: &str, working: &Path) -> Command {
        let variables = self.unconfined_variables.get_or_init(|| async {
            let mut variables = user_variables().await;
            variables.retain(|name, _| System::CURRENT.commands_need(name));
            variables
        });
        let (shell, arguments) = System::CURRENT.shell_line(SHELL, line);
        let mut command = Command::new(shell);
        command.args(arguments).current_dir(working).env_clear().envs(variables.await);
        command
    }

    fn probe(&self) -> Result<PathBuf> {
        let unavailable = |message, suggestion| Error::new("no_sandbox", message, suggestion);
        if !cfg!(target_os = "linux") {
            return Err(unavailable(
                text!(
                    "Commands can run in a sandbox only on Linux.",
                    "只有在 Linux 上才能在沙箱中运行命令。"
                ),
                text!("Read each command before you allow it.", "请先看清每条命令，再允许运行。"),
            ));
        }
        let bubblewrap = which::which(&self.bubblewrap).map_err(|_| {
            unavailable(
                text!("bubblewrap is not installed.", "尚未安装 bubblewrap。"),
                text!(
                    "Install bubblewrap, then restart Factotum.",
                    "请安装 bubblewrap，然后重启 Factotum。"
                ),
            )
        })?;
        let cause = match confined("true", &bubblewrap, &Folders::default(), false).output() {
            Ok(output) if output.status.success() => return Ok(bubblewrap),
            Ok(output) => {
                base::with_details("未能建立沙盒", String::from_utf8_lossy(&output.stderr).trim())
            }
            Err(cause) => base::explain(&cause),
        };
        Err(unavailable(
            text!(
                "bubblewrap does not work on this computer: {cause}",
                "bubblewrap 无法在这台电脑上运行：{cause}",
                cause
            ),
            text!(
                "Use version 0.8 or later and allow it to create user namespaces, then restart Factotum.",
                "请使用 0.8 或更高版本，并允许它使用用户命名空间，然后重启 Factotum。"
            ),
        ))
    }
}

fn confined(line: &str, bubblewrap: &Path, folders: &Folders, network: bool) -> Command {
    let mut command = Command::new(bubblewrap);
    // Cleared here and not by an option, since a command can read bubblewrap's own from /proc.
    command.env_clear().envs(CONFINED_VARIABLES);
    command.args(ISOLATION.split(' ')).args(network.then_some("--share-net"));
    command.args(folders.arguments()).arg("--").args(RATIONS.split(' ')).args([SHELL, "-c", line]);
    command
}
