//! Attachments and the journal name a workspace's files by their whole paths, which must follow
//! when the data folder is moved, copied or imported.

use std::path::{MAIN_SEPARATOR, PathBuf};

use base::Home;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::{
    files::real_path,
    registry::WORKSPACES,
    settings::{self, Setting},
    sql::{Db, Queries},
};

/// Where the workspaces were when the database was last opened, with a closing separator.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Place(String);

impl Setting for Place {
    const KEY: &'static str = "place";
}

impl Place {
    fn of(home: &Home) -> Db<Self> {
        let path = real_path(&home.path().join(WORKSPACES))?;
        Ok(Self(format!("{}{MAIN_SEPARATOR}", path.display())))
    }

    /// How a stored path under it begins. Inside a stored text the quotes would be escaped.
    fn in_json(&self) -> Db<String> {
        let quoted = serde_json::to_string(&self.0)?;
        Ok(format!("\"path\":{}", &quoted[..quoted.len() - 1]))
    }
}

/// Where this database, which may be a backup, takes the workspaces to be.
pub(crate) fn workspaces(db: &Connection) -> Db<PathBuf> {
    Ok(settings::load::<Place>(db)?.0.into())
}

pub(crate) fn has_moved(db: &Connection, home: &Home) -> Db<bool> {
    Ok(settings::load::<Place>(db)? != Place::of(home)?)
}

pub(crate) fn follow(db: &Connection, home: &Home) -> Db<()> {
    let (was, is) = (settings::load::<Place>(db)?, Place::of(home)?);
    if !was.0.is_empty() && was != is {
        let in_json = [was.in_json()?, is.in_json()?];
        let in_key = [&was, &is].map(|place| format!("file {}", place.0));
        for (table, column, [from, to]) in [
            ("turns", "attachments", &in_json),
            ("messages", "outcome", &in_json),
            ("changes", "before", &in_json),
            ("changes", "after", &in_json),
            ("changes", "key", &in_key),
        ] {
            let sql = format!(
                "UPDATE OR IGNORE {table} SET \"{column}\" = replace(\"{column}\", ?1, ?2)
                 WHERE instr(\"{column}\", ?1)"
            );
            db.run(&sql, [from, to])?;
        }
    }
    settings::save(db, &is)
}
