//! The names that Claude Code's files use for our tools.

const NAMES: [(&str, &str); 13] = [
    ("Agent", "delegate"),
    ("Bash", "run_shell"),
    ("Edit", "edit_file"),
    ("Glob", "list_files"),
    ("Grep", "search_files"),
    ("LS", "list_files"),
    ("MultiEdit", "edit_file"),
    ("Read", "read_file"),
    ("Skill", "use_skill"),
    ("Task", "delegate"),
    ("TodoWrite", "update_plan"),
    ("WebFetch", "fetch_url"),
    ("Write", "write_file"),
];

/// Every name that a user's file may give the tool with this name on the wire, that one first.
pub(crate) fn names_of(tool: &str) -> impl Iterator<Item = &str> {
    let theirs = NAMES.iter().filter(move |(_, ours)| *ours == tool).map(|(theirs, _)| *theirs);
    [tool].into_iter().chain(theirs)
}
