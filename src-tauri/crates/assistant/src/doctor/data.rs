//! The checks of what is kept on the disk.

use std::io::Write;

use base::{Error, Home, Result, text};
use jiff::tz::TimeZone;
use store::Backups;

use super::{
    apart,
    finding::{Verdict, notice},
};
use crate::Assistant;

pub(super) async fn database(assistant: &Assistant) -> Result<Verdict> {
    let assistant = assistant.clone();
    apart(move || assistant.store().check_database()).await?;
    Ok(Verdict::Works(text!("Every page was read, and is sound.", "已完整读取，没有损坏。")))
}

pub(super) fn backups(home: &Home) -> Result<Verdict> {
    let backups = Backups::of(home);
    if let Some(failure) = backups.failure {
        return Err(failure);
    }
    let Some(latest) = backups.latest() else {
        return notice(
            "no_backup",
            text!("There is none yet.", "还没有备份。"),
            text!(
                "One is made soon after first use. To make one now, run “factotum backup create”.",
                "开始使用后不久会自动备份。如需立即备份，请运行“factotum backup create”。"
            ),
        );
    };
    let made = TimeZone::system().to_datetime(latest.made).strftime("%Y-%m-%d %H:%M").to_string();
    Ok(Verdict::Works(text!("The latest is from {made}.", "最近一次备份于 {made}。")))
}

/// Writes a file through to the disk, which is when a full one says so.
pub(super) fn folder(home: &Home) -> Result<Verdict> {
    let written = tempfile::tempfile_in(home.path())
        .and_then(|mut file| file.write_all(&[1; 1 << 16]).and_then(|()| file.sync_all()));
    written.map_err(|cause| Error::file(home.path(), &cause))?;
    let path = home.path().display();
    Ok(Verdict::Works(text!("{path} can be written to.", "{path} 可以写入。")))
}
