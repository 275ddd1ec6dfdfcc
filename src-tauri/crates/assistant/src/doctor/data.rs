//! The checks of what is kept on the disk.

use std::{io::Write, sync::Arc};

use base::{Error, Home, Result, text};
use extensions::hooks::{HookEvent, Hooks};
use jiff::tz::TimeZone;
use store::{Backups, Store};

use super::{
    detached,
    finding::{Verdict, notice},
};

pub(super) async fn database(store: Arc<Store>) -> Result<Verdict> {
    detached(move || store.upkeep().check_database()).await?;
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
    latest.check(home)?;
    let made = latest.time_in(&TimeZone::system());
    Ok(Verdict::Works(text!("The latest is from {made}.", "最近一次备份于 {made}。")))
}

/// While the file is broken no message is sent, since it may hold a guard.
pub(super) fn hooks(hooks: &Hooks) -> Result<Verdict> {
    hooks.matching(HookEvent::UserPromptSubmit, "")?;
    Ok(Verdict::Works(text!("Nothing in hooks.json is broken.", "hooks.json 中没有错误。")))
}

/// Writes a file through to the disk, which is when a full one says so.
pub(super) fn folder(home: &Home) -> Result<Verdict> {
    let written = tempfile::tempfile_in(home.path())
        .and_then(|mut file| file.write_all(&[1; 1 << 16]).and_then(|()| file.sync_all()));
    written.map_err(|cause| Error::file(home.path(), &cause))?;
    let path = home.path().display();
    Ok(Verdict::Works(text!("{path} can be written to.", "{path} 可以写入。")))
}
