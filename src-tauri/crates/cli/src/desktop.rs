//! Starts the app, which hands over to its first instance if there is one.

use std::{
    io,
    path::PathBuf,
    process::{Command, Stdio},
};

use base::{Error, Result, explain, system::in_background, text};

pub(crate) fn launch(arguments: &[&str]) -> Result<()> {
    detach(assistant::app_program(), arguments).map_err(|cause| {
        let cause = explain(&cause);
        Error::new(
            "no_app",
            text!(
                "The Factotum app could not be started: {cause}",
                "无法启动 Factotum 应用：{cause}",
                cause
            ),
            text!(
                "Put factotum-desktop in the same folder as factotum, or on your PATH.",
                "请将 factotum-desktop 放在 factotum 所在的文件夹中，或加入 PATH。"
            ),
        )
    })
}

/// Starts a program that outlives this one.
pub(crate) fn detach(program: PathBuf, arguments: &[&str]) -> io::Result<()> {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    in_background(&mut command).spawn().map(drop)
}
