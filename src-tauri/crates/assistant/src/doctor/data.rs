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
    Ok(Verdict::Works(text!(
        "The whole database was checked, and no damage was found.",
        "已检查整个数据库，没有发现损坏。"
    )))
}

pub(super) fn backups(home: &Home) -> Result<Verdict> {
    let backups = Backups::of(home);
    if let Some(failure) = backups.failure {
        return Err(failure);
    }
    let Some(latest) = backups.latest() else {
        return notice(
            "no_backup",
            text!("There are no backups yet.", "还没有备份。"),
            text!(
                "The first backup is made soon after you start using Factotum. To make one now, \
                 run “factotum backup create”.",
                "开始使用后不久会自动备份。如需立即备份，请运行“factotum backup create”。"
            ),
        );
    };
    latest.check(home)?;
    let made = when::When::At(TimeZone::system().to_datetime(latest.made)).words();
    Ok(Verdict::Works(text!("The latest backup is from {made}.", "最近一次备份于 {made}。", made)))
}

/// While the file is broken no message is sent, since it may hold a guard.
pub(super) fn hooks(hooks: &Hooks) -> Result<Verdict> {
    hooks.matching(HookEvent::UserPromptSubmit, "")?;
    Ok(Verdict::Works(text!("No errors were found in hooks.json.", "hooks.json 中没有错误。")))
}

/// Writes a file through to the disk, which is when a full one says so.
pub(super) fn folder(home: &Home) -> Result<Verdict> {
    let written = tempfile::tempfile_in(home.path())
        .and_then(|mut file| file.write_all(&[1; 1 << 16]).and_then(|()| file.sync_all()));
    written.map_err(|cause| Error::file(home.path(), &cause))?;
    let path = home.path().display();
    Ok(Verdict::Works(text!("Factotum can write to {path}.", "{path} 可以写入。")))
}
