//! The files of a chat's workspace, and of the folders that the user has granted.

mod change;
mod reading;
mod writing;

pub(crate) use self::reading::may_be_in_folders;
use crate::declare::{Declaration, declare};

pub(crate) const TOOLS: &[Declaration] = &[
    declare::<reading::ReadFile>(),
    declare::<writing::WriteFile>(),
    declare::<writing::EditFile>(),
    declare::<reading::ListFiles>(),
    declare::<reading::SearchFiles>(),
];
