//! The real `factotum` command, on a scratch folder and with a scripted model.

use std::{path::PathBuf, process::Stdio};

use serde_json::Value;
use tempfile::TempDir;
use tokio::{io::AsyncWriteExt, process::Command};

use crate::{build_folder, provider::ScriptedProvider};

/// Windows needs the last three to find programs, open sockets and make temporary files.
const PASSED_ON: [&str; 4] = ["PATH", "PATHEXT", "SYSTEMROOT", "TEMP"];

pub struct Terminal {
    pub model: ScriptedProvider,
    pub folder: TempDir,
}

#[derive(Debug)]
pub struct Finished {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// Standard output, which must be JSON Lines and nothing else.
    pub fn records(&self) -> Vec<Value> {
        let parse =
            |line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {self:?}"));
        self.stdout.lines().map(parse).collect()
    }

    pub fn last(&self) -> Value {
        self.records().pop().unwrap_or_else(|| panic!("no output: {self:?}"))
    }
}

impl Terminal {
    pub async fn open() -> Self {
        Self {
            model: ScriptedProvider::start().await,
            folder: TempDir::new().expect("a scratch folder"),
        }
    }

    pub fn home(&self) -> PathBuf {
        self.folder.path().join("home")
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        // With no address, the usual bus of whoever runs the tests would be tried.
        let no_bus = format!("unix:path={}", self.folder.path().join("no-bus").display());
        let mut command = Command::new(build_folder().join("factotum"));
        command
            .args(arguments)
            .env_clear()
            .envs(PASSED_ON.iter().filter_map(|name| Some((name, std::env::var_os(name)?))))
            .envs([("HOME", self.folder.path()), ("USERPROFILE", self.folder.path())])
            .env("FACTOTUM_HOME", self.home())
            .env("FACTOTUM_BASE_URL", self.model.url())
            .env("FACTOTUM_MODEL", "scripted")
            .env("DBUS_SESSION_BUS_ADDRESS", no_bus)
            .env("TZ", "Asia/Shanghai")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true);
        command
    }

    pub async fn run(&self, arguments: &[&str]) -> Finished {
        finish(&mut self.command(arguments), "").await
    }

    pub async fn pipe(&self, input: &str, arguments: &[&str]) -> Finished {
        finish(&mut self.command(arguments), input).await
    }

    /// Types `input` at a real terminal, which util-linux's `script` provides. `arguments` go to a shell.
    pub async fn type_into(&self, input: &str, arguments: &str) -> Finished {
        let factotum = self.command(&[]);
        let factotum = factotum.as_std();
        let line = format!("'{}' {arguments}", factotum.get_program().display());
        let mut script = Command::new("script");
        script.args(["-qec", &line, "/dev/null"]).env_clear();
        script.envs(factotum.get_envs().filter_map(|(name, value)| Some((name, value?))));
        script.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        finish(&mut script, input).await
    }
}

pub async fn finish(command: &mut Command, input: &str) -> Finished {
    let mut child = command.spawn().expect("factotum to be built: cargo build --workspace --bins");
    let mut stdin = child.stdin.take().expect("a pipe");
    let feed = async move { stdin.write_all(input.as_bytes()).await.ok() };
    let output = tokio::join!(feed, child.wait_with_output()).1.expect("factotum to end");
    let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
    Finished {
        code: output.status.code().unwrap_or(-1),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}
