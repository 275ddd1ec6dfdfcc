//! An import replaces the user's files too. Those that it finds are kept beside the backup that it
//! makes, and come back with any backup of the same data.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use base::{Error, Home, Result};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{Backup, FOLDER, Turn, list, open_existing, rename};
use crate::{Setting, database::FILE, registry, settings, sql::Db};

/// Each import begins a new one. An id means the same record only within one lineage.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lineage(String);

impl Setting for Lineage {
    const KEY: &'static str = "lineage";
}

impl Lineage {
    pub(super) fn fresh() -> Self {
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
struct Plan {
    lineage: Lineage,
    /// In the backups' folder. Where the present files go, until they have.
    out: Option<PathBuf>,
    incoming: PathBuf,
}

pub(crate) fn files_beside(backup: &Path) -> PathBuf {
    backup.with_extension("files")
}

/// Where a database's files are, if they are not the ones in place.
pub(super) fn files_of(home: &Home, db: &Connection) -> Db<Option<PathBuf>> {
    let lineage: Lineage = settings::load(db)?;
    let holders = list(home).into_iter().filter(|backup| backup.restorable && backup.with_files);
    let holder = holders.map(|backup| backup.path(home)).find(|path| lineage.is_of(path));
    Ok(holder.map(|path| files_beside(&path)))
}

/// Whether there are files to swap.
pub(super) fn plan(
    turn: &Turn,
    staged: &Connection,
    incoming: Option<PathBuf>,
    kept: &Backup,
) -> Db<bool> {
    let Some(incoming) = incoming.as_deref().and_then(Path::file_name) else { return Ok(false) };
    let out = Some(files_beside(kept.name.as_ref()));
    save(&turn.home, &Plan { lineage: settings::load(staged)?, out, incoming: incoming.into() })?;
    Ok(true)
}

pub(super) fn is_planned(home: &Home) -> bool {
    plan_path(home).exists()
}

/// Carries out the plan if its database was installed, and drops it either way.
pub(super) fn finish(Turn { home, .. }: &Turn) -> Result<()> {
    let Ok(text) = fs::read(plan_path(home)) else { return Ok(()) };
    let plan = serde_json::from_slice::<Plan>(&text).ok();
    let plan = plan.filter(|plan| plan.lineage.is_of(&home.path().join(FILE)));
    let done = plan.map_or(Ok(()), |plan| carry_out(home, plan));
    fs::remove_file(plan_path(home)).map_err(|cause| Error::file(&plan_path(home), &cause))?;
    done
}

fn carry_out(home: &Home, mut plan: Plan) -> Result<()> {
    if let Some(out) = plan.out.take() {
        move_files(home.path(), &home.folder(&format!("{FOLDER}/{}", out.display()))?)?;
        save(home, &plan)?;
    }
    let incoming = home.path().join(FOLDER).join(&plan.incoming);
    move_files(&incoming, home.path())?;
    // The staging folder has more in it, and goes with the turn.
    fs::remove_dir(incoming).ok();
    Ok(())
}

fn move_files(from: &Path, to: &Path) -> Result<()> {
    let present = registry::portable().filter(|name| from.join(name).symlink_metadata().is_ok());
    present.into_iter().try_for_each(|name| rename(&from.join(name), &to.join(name)))
}

fn save(home: &Home, plan: &Plan) -> Result<()> {
    let draft = plan_path(home).with_extension("partial");
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(&serde_json::to_vec(plan)?)?;
        file.sync_all()
    };
    write().map_err(|cause| Error::file(&draft, &cause))?;
    rename(&draft, &plan_path(home))
}

fn plan_path(home: &Home) -> PathBuf {
    home.path().join("locks/swap")
}
