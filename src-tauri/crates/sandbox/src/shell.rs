//! A shell command, confined by bubblewrap where that works.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    sync::OnceLock,
};

use base::{Error, Result, explain, text};

use crate::{
    mounts::Folders,
    process::{Finished, Limits},
};

const ISOLATION: &str =
    "--unshare-all --unshare-user --disable-userns --cap-drop ALL --die-with-parent --new-session";

/// 2 GiB for each process. Address space is left alone, since runtimes reserve far more of it than
/// they use.
const RATIONS: &str = "prlimit --data=2147483648 --nproc=1024 --core=0 --";

const SHELL: &[&str] =
    if cfg!(windows) { &["powershell", "-NoProfile", "-Command"] } else { &["bash", "-c"] };

const CONFINED_VARIABLES: [(&str, &str); 3] = [
    ("PATH", "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin"),
    ("HOME", "/tmp"),
    ("LANG", "C.UTF-8"),
];

/// Without a sandbox, programs are found and run as the user's own are.
const UNCONFINED_VARIABLES: &str =
    "PATH HOME LANG TMPDIR PATHEXT SYSTEMROOT COMSPEC TEMP TMP USERPROFILE";

#[derive(Clone, Debug)]
pub struct Sandbox {
    bubblewrap: PathBuf,
    probed: OnceLock<Result<PathBuf>>,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::using("bwrap")
    }
}

impl Sandbox {
    /// `bubblewrap` is a path, or a name to find in `PATH`.
    pub fn using(bubblewrap: impl Into<PathBuf>) -> Self {
        Self { bubblewrap: bubblewrap.into(), probed: OnceLock::new() }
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
            (Ok(bubblewrap), _) => confined(bubblewrap, folders, network),
            (Err(_), Some(working)) => unconfined(working),
            (Err(_), None) => {
                scratch =
                    tempfile::tempdir().map_err(|cause| Error::file(&env::temp_dir(), &cause))?;
                unconfined(scratch.path())
            }
        };
        command.arg(line).env("FACTOTUM_AUTOMATED", "1");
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

    fn probe(&self) -> Result<PathBuf> {
        let unavailable = |message, suggestion| Error::new("no_sandbox", message, suggestion);
        if !cfg!(target_os = "linux") {
            return Err(unavailable(
                text!(
                    "Commands can be confined only on Linux.",
                    "只有在 Linux 上才能隔离运行命令。"
                ),
                text!("Read each command before you allow it.", "请先看清每条命令，再允许运行。"),
            ));
        }
        let bubblewrap = which::which(&self.bubblewrap).map_err(|_| {
            unavailable(
                text!("bubblewrap is not installed.", "尚未安装 bubblewrap。"),
                text!("Install it, then restart Factotum.", "请安装后重启 Factotum。"),
            )
        })?;
        let cause = match confined(&bubblewrap, &Folders::default(), false).arg("true").output() {
            Ok(output) if output.status.success() => return Ok(bubblewrap),
            Ok(output) => {
                base::with_details("未能建立沙盒", String::from_utf8_lossy(&output.stderr).trim())
            }
            Err(cause) => base::explain(&cause),
        };
        Err(unavailable(
            text!(
                "bubblewrap does not work here: {cause}",
                "bubblewrap 无法在此运行：{cause}",
                cause
            ),
            text!(
                "Use version 0.8 or later, allow it user namespaces, then restart Factotum.",
                "请使用 0.8 或更高版本，并允许它使用用户命名空间，然后重启 Factotum。"
            ),
        ))
    }
}

fn confined(bubblewrap: &Path, folders: &Folders, network: bool) -> Command {
    let mut command = Command::new(bubblewrap);
    // Cleared here and not by an option, since a command can read bubblewrap's own from /proc.
    command.env_clear().envs(CONFINED_VARIABLES);
    command.args(ISOLATION.split(' ')).args(network.then_some("--share-net"));
    command.args(folders.arguments()).arg("--").args(RATIONS.split(' ')).args(SHELL);
    command
}

fn unconfined(working: &Path) -> Command {
    let kept = UNCONFINED_VARIABLES.split(' ').filter_map(|name| Some((name, env::var_os(name)?)));
    let mut command = Command::new(SHELL[0]);
    command.args(&SHELL[1..]).current_dir(working).env_clear().envs(kept);
    command
}
