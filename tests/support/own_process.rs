//! Runs a test again in a process with its own home folder and session bus, so that it can have
//! its own variables, and never reaches the keychain of whoever runs it.

use std::{env, fs, path::Path, process::Stdio, time::Duration};

use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{Child, Command},
};

const MARK: &str = "IN_OWN_PROCESS";

#[derive(PartialEq)]
pub enum Keychain {
    Absent,
    Unlocked,
}

/// In the outer process this runs the test, and returns true: there is nothing more to do.
pub async fn ran_apart(keychain: Keychain, variables: &[(&str, &str)]) -> bool {
    if env::var_os(MARK).is_some() {
        return false;
    }
    let home = TempDir::new().expect("a scratch folder");
    let _services = match keychain {
        Keychain::Unlocked => start_keychain(home.path()).await,
        Keychain::Absent => Vec::new(),
    };
    let test = std::thread::current().name().expect("the test's name").to_owned();
    let mut again = command(env::current_exe().expect("the test's own path"), home.path());
    again.args(["--exact", &test]).env(MARK, "1").envs(variables.iter().copied());
    let output = again.output().await.expect("the test to run");
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains(" 1 passed"), "{printed}");
    true
}

pub fn command(program: impl AsRef<Path>, home: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    command.env_clear().env("PATH", env::var_os("PATH").expect("a PATH")).kill_on_drop(true);
    command
        .env("HOME", home)
        .env("XDG_RUNTIME_DIR", home)
        .env("DBUS_SESSION_BUS_ADDRESS", bus(home));
    command
}

fn bus(home: &Path) -> String {
    format!("unix:path={}", home.join("bus").display())
}

async fn start_keychain(home: &Path) -> Vec<Child> {
    let config = include_str!("desktop/bus.conf")
        .replace("{socket}", &home.join("bus").display().to_string())
        .replace("{services}", &home.display().to_string());
    fs::write(home.join("bus.conf"), config).expect("a scratch file");
    let mut daemon = command("dbus-daemon", home);
    daemon.args(["--nofork", "--print-address", "--config-file"]).arg(home.join("bus.conf"));
    let mut daemon =
        daemon.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("dbus-daemon");
    let mut address = BufReader::new(daemon.stdout.take().expect("a pipe")).lines();
    address.next_line().await.expect("the bus to start");

    let mut keyring = command("gnome-keyring-daemon", home);
    keyring.args(["--foreground", "--unlock", "--components=secrets"]);
    keyring.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut keyring = keyring.spawn().expect("gnome-keyring-daemon");
    keyring.stdin.take().expect("a pipe").write_all(b"login").await.expect("it to read its input");
    for _ in 0..1_200 {
        if secrets_in(home).await.is_some() {
            return vec![keyring, daemon];
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    panic!("the keychain did not start")
}

/// The app's secrets, as another program reads them.
pub async fn stored_secrets() -> Vec<String> {
    assert!(env::var_os(MARK).is_some());
    secrets_in(Path::new(&env::var_os("HOME").expect("a home"))).await.expect("a keychain")
}

async fn secrets_in(home: &Path) -> Option<Vec<String>> {
    let mut search = command("secret-tool", home);
    let found = search
        .args(["search", "--all", "service", "factotum"])
        .output()
        .await
        .expect("secret-tool");
    let lines = String::from_utf8_lossy(&found.stdout);
    let secrets =
        lines.lines().filter_map(|line| line.strip_prefix("secret = ")).map(str::to_owned);
    found.status.success().then(|| secrets.collect())
}
