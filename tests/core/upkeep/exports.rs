//! An export replaces a file whole or not at all.
#![cfg(unix)]

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
};

use factotum_tests::door::Door;
use serde_json::json;

#[tokio::test]
async fn an_export_never_writes_into_the_file_that_it_replaces() {
    let door = Door::open().await;
    door.add("Milk").await;
    let [file, same_bytes, link] = ["out.md", "hard.md", "link.md"].map(|name| door.scratch(name));
    fs::write(&file, "Last week's export").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    fs::hard_link(&file, &same_bytes).unwrap();
    symlink(&file, &link).unwrap();

    door.call("export_tasks", json!({ "format": "markdown", "path": link })).await;

    assert_eq!(fs::read_to_string(same_bytes).unwrap(), "Last week's export");
    assert!(fs::read_to_string(&file).unwrap().contains("- [ ] Milk"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(link.is_symlink());
}
