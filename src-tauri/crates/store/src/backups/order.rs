//! The order in which the backups were made. Their dates cannot say, since a clock can be wrong.

use std::{fs, path::PathBuf};

use base::Home;

use super::list;

/// Their names, oldest first. A backup that is not among them counts as older than those that are.
pub(super) fn read(home: &Home) -> Vec<String> {
    fs::read_to_string(path(home)).unwrap_or_default().lines().map(str::to_owned).collect()
}

pub(super) fn append(home: &Home, name: String) {
    let (mut names, present) = (read(home), list(home));
    names.retain(|name| present.iter().any(|backup| backup.name == *name));
    names.push(name);
    // A list that lacks the newest would sort it last. Without a list, they are sorted by date.
    if base::write_file(&path(home), names.join("\n")).is_err() {
        fs::remove_file(path(home)).ok();
    }
}

fn path(home: &Home) -> PathBuf {
    home.path().join("locks/backup-order")
}
