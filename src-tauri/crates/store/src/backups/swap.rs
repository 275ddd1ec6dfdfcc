//! An import replaces the user's files too. Those that it finds are kept beside the backup that it
//! makes, and come back with any backup of the same data.

use std::{
    fs,
    path::{Path, PathBuf},
};

use base::{Error, Home, Result};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{Backup, FOLDER, list, rename, staging::BackupLock, sync_folder};
use crate::{
    connection::{FILE, open_existing},
    files, registry,
    settings::{self, Setting},
    sql::Db,
};

/// Each import begins a new one. An id means the same record only within one lineage.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lineage(String);

impl Setting for Lineage {
    const KEY: &'static str = "lineage";
}

impl Lineage {
    pub(crate) fn fresh() -> Self {
        Self(uuid::Uuid::new_v4().to_string())
    }

    fn is_of(&self, database: &Path) -> bool {
        open_existing(database)
            .and_then(|db| settings::load(&db))
            .is_ok_and(|its: Self| its == *self)
    }
}

/// Written before the database changes, so that after a crash the files can still follow it.
#[derive(Serialize, Deserialize)]
struct Swap {
    lineage: Lineage,
    /// In the backups' folder. Where the present files go, until they have.
    out: Option<PathBuf>,
    incoming: PathBuf,
}

pub(crate) fn files_beside(backup: &Path) -> PathBuf {
    backup.with_extension("files")
}

/// Where a database's files are, if they are not the ones in place.
pub(crate) fn files_of(home: &Home, db: &Connection) -> Db<Option<PathBuf>> {
    let lineage: Lineage = settings::load(db)?;
    let holders = list(home).into_iter().filter(|backup| backup.restorable && backup.with_files);
    let holder = holders.map(|backup| backup.path(home)).find(|path| lineage.is_of(path));
    Ok(holder.map(|path| files_beside(&path)))
}

/// Whether there are files to swap.
pub(crate) fn prepare(
    lock: &BackupLock,
    staged: &Connection,
    incoming: Option<PathBuf>,
    kept: &Backup,
) -> Db<bool> {
    let Some(incoming) = incoming.as_deref().and_then(Path::file_name) else { return Ok(false) };
    let out = Some(files_beside(kept.name.as_ref()));
    save(&lock.home, &Swap { lineage: settings::load(staged)?, out, incoming: incoming.into() })?;
    Ok(true)
}

pub(crate) fn is_pending(home: &Home) -> bool {
    pending_path(home).exists()
}

/// Carries out the swap if its database was installed, and drops it either way.
pub(crate) fn finish(BackupLock { home, .. }: &BackupLock) -> Result<()> {
    let Ok(text) = fs::read(pending_path(home)) else { return Ok(()) };
    let swap = serde_json::from_slice::<Swap>(&text).ok();
    let swap = swap.filter(|swap| swap.lineage.is_of(&home.path().join(FILE)));
    let done = swap.map_or(Ok(()), |swap| carry_out(home, swap));
    files::remove(&pending_path(home))?;
    done
}

fn carry_out(home: &Home, mut swap: Swap) -> Result<()> {
    if let Some(out) = swap.out.take() {
        move_files(home.path(), &home.folder(&format!("{FOLDER}/{}", out.display()))?)?;
        save(home, &swap)?;
    }
    let incoming = home.path().join(FOLDER).join(&swap.incoming);
    move_files(&incoming, home.path())?;
    // The staging folder has more in it, and is cleared when the lock is released.
    fs::remove_dir(incoming).ok();
    Ok(())
}

fn move_files(from: &Path, to: &Path) -> Result<()> {
    let present = registry::portable().filter(|name| from.join(name).symlink_metadata().is_ok());
    present.into_iter().try_for_each(|name| rename(&from.join(name), &to.join(name)))
}

fn save(home: &Home, swap: &Swap) -> Result<()> {
    base::write_file(&pending_path(home), serde_json::to_vec(swap).map_err(Error::internal)?)?;
    sync_folder(&home.path().join("locks"));
    Ok(())
}

fn pending_path(home: &Home) -> PathBuf {
    home.path().join("locks/swap")
}
