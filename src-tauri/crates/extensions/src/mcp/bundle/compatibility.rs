//! Whether a bundle can run on this computer. Nothing of the bundle's is run to find out.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use base::{Error, Result, shorten, text};
use regex::Regex;
use semver::{Version, VersionReq};
use tokio::{io::AsyncReadExt, time::timeout};

use super::manifest::{Command, Manifest, platform};
use crate::{
    login::Variables,
    mcp::{
        log::Log,
        process::{Process, Program, find_program, from_home},
        secrets::pattern,
    },
};

const PATIENCE: Duration = Duration::from_secs(10);

static VERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d+\.\d+\.\d+"));
static COMPARISON: LazyLock<Regex> = LazyLock::new(|| pattern(r"[<>=^~!]*\s*\d[\d.xX*]*"));

/// Debian and macOS have Python only under its longer name.
pub(super) fn use_installed_python(command: &mut Command, user: &Variables) {
    let is_found = |name| find_program(name, user.get("PATH"), &from_home("~")).is_ok();
    if command.program == "python" && !is_found("python") && is_found("python3") {
        command.program = "python3".to_owned();
    }
}

pub(super) fn check_platform(manifest: &Manifest) -> Result<()> {
    let platforms = &manifest.compatibility.platforms;
    if platforms.is_empty() || platforms.iter().any(|name| name == platform()) {
        return Ok(());
    }
    let names = platforms.iter().map(|name| match name.as_str() {
        "darwin" => "macOS",
        "win32" => "Windows",
        "linux" => "Linux",
        other => other,
    });
    let names = shorten(&names.collect::<Vec<_>>().join(", "), 80);
    Err(Error::new(
        "bundle_incompatible",
        text!("This bundle runs only on: {names}.", "该扩展包只能在以下系统中运行：{names}。"),
        text!(
            "Ask its author for a version made for this system.",
            "请向作者获取适用于此系统的版本。"
        ),
    ))
}

pub(super) async fn check_runtime(
    manifest: &Manifest,
    program: &str,
    user: &Variables,
) -> Result<()> {
    let is_in_bundle = program.contains(['/', '\\', '$']);
    if is_in_bundle {
        return Ok(());
    }
    find_program(program, user.get("PATH"), &from_home("~"))?;
    let (key, title, runtime) = match program {
        "node" | "npx" => ("node", "Node.js", "node"),
        "python" | "python3" => ("python", "Python", program),
        _ => return Ok(()),
    };
    let Some(range) = manifest.compatibility.runtimes.get(key) else { return Ok(()) };
    let Some(found) = version_of(runtime, user).await.filter(|found| !allows(range, found)) else {
        return Ok(());
    };
    let range = shorten(range, 80);
    Err(Error::new(
        "bundle_incompatible",
        text!(
            "This bundle needs {title} {range}, but this computer has {found}.",
            "该扩展包需要 {title} {range}，而这台电脑上的版本是 {found}。"
        ),
        text!(
            "Install a matching version, then restart Factotum.",
            "请安装符合要求的版本，然后重启 Factotum。"
        ),
    ))
}

async fn version_of(runtime: &str, user: &Variables) -> Option<Version> {
    let (command, args) = (runtime.to_owned(), vec!["--version".to_owned()]);
    let program = Program { command, args, cwd: None, variables: user.clone() };
    let log = Arc::<Log>::default();
    let (process, (mut messages, _)) = Process::start(program, &log).ok()?;
    // It prints no message, so all that it says is in the log once its output has ended.
    timeout(PATIENCE, messages.read_to_end(&mut Vec::new())).await.ok();
    process.end().await;
    log.lines().iter().find_map(|line| VERSION.find(line)?.as_str().parse().ok())
}

/// Ranges are written as for npm or as for pip. One that cannot be read refuses nothing.
fn allows(range: &str, version: &Version) -> bool {
    range.split("||").any(|alternative| {
        let alternative = alternative.replace("==", "=").replace("~=", ">=");
        let comparisons = COMPARISON.find_iter(&alternative).map(|found| found.as_str().trim());
        let comparisons = comparisons.collect::<Vec<_>>().join(", ");
        VersionReq::parse(&comparisons).ok().is_none_or(|wanted| wanted.matches(version))
    })
}
