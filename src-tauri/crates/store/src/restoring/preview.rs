//! What a backup holds, and what restoring it would change.

use std::collections::BTreeMap;

use base::Result;
use rusqlite::{Connection, types::Value};
use serde::Serialize;
use ts_rs::TS;

use super::{Restoring, stage};
use crate::{
    backups::{Backup, staging::BackupLock},
    forget::owed,
    records::travel,
    sql::{Db, Queries},
};

const NAMED: usize = 5;

#[derive(Clone, Debug, Serialize, TS)]
pub struct BackupPreview {
    pub backup: Backup,
    pub tasks: Difference,
    pub chats: Difference,
    pub memories: Difference,
}

/// One kind of record, in a backup and here.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Difference {
    pub in_backup: usize,
    pub here: usize,
    /// Those that a restore would take away, bring back, and put back as they were.
    pub lost: Sample,
    pub regained: Sample,
    pub changed: Sample,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Sample {
    pub count: usize,
    /// Of the newest few.
    pub names: Vec<String>,
}

/// Each record's name and all that tells one version of it from another, by its id.
type Records = BTreeMap<i64, (String, Vec<Value>)>;

impl Restoring<'_> {
    /// Of a backup, or of the latest good one. It makes every check that a restore does.
    pub fn preview(self, name: Option<&str>) -> Result<BackupPreview> {
        let lock = BackupLock::take(&self.store.home)?;
        let (chosen, staged) = stage(&lock, name)?;
        owed::pay_in(&self.store.home, &staged, None)?;
        // Fixed times compare equal only when both are written in one zone.
        travel::follow(&staged, self.store.now().time_zone())?;
        self.store.follow_zone().ok();
        let compare = |sql: &str| -> Result<Difference> {
            // The live database may be damaged, and is then shown as empty.
            let here = self.store.read_at_length(|db| records(db, sql)).unwrap_or_default();
            Ok(Difference::between(&records(&staged, sql)?, &here))
        };
        Ok(BackupPreview {
            backup: chosen.restored,
            tasks: compare(
                "SELECT id, title, notes, priority, status, due, start, someday, repeat, reminders,
                        project, heading, tags, parent, waiting_for, minutes, work_at, pinned,
                        fixed ->> 'zone', original_due
                 FROM tasks",
            )?,
            chats: compare(
                "SELECT id, title, (SELECT max(id) FROM turns WHERE chat = chats.id)
                 FROM chats WHERE owner IS NULL",
            )?,
            memories: compare(
                "SELECT id, text FROM memories WHERE consent NOT NULL AND replaced_by IS NULL",
            )?,
        })
    }
}

impl Difference {
    fn between(backup: &Records, here: &Records) -> Self {
        let mut difference = Self { in_backup: backup.len(), here: here.len(), ..Self::default() };
        for (id, record) in here.iter().rev() {
            match backup.get(id) {
                None => difference.lost.add(&record.0),
                Some(then) if then != record => difference.changed.add(&record.0),
                Some(_) => {}
            }
        }
        for (_, (name, _)) in backup.iter().rev().filter(|(id, _)| !here.contains_key(id)) {
            difference.regained.add(name);
        }
        difference
    }
}

impl Sample {
    fn add(&mut self, name: &str) {
        self.count += 1;
        if self.names.len() < NAMED {
            self.names.push(base::shorten(&base::one_line(name), 60));
        }
    }
}

/// `sql` selects an id and a name, and then anything else.
fn records(db: &Connection, sql: &str) -> Db<Records> {
    let rows = db.rows(sql, [], |row| {
        let rest = (2..).map_while(|column: usize| row.get(column).ok()).collect();
        Ok((row.get(0)?, (row.get(1)?, rest)))
    })?;
    Ok(rows.into_iter().collect())
}
