use std::{fs, path::Path};

use factotum_tests::door::Door;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

#[test]
fn bindings_match_the_rust_types() {
    let (path, wanted) =
        (Path::new(ROOT).join("ui/src/ipc/bindings.ts"), eval::typescript_bindings());
    if std::env::var_os("UPDATE_BINDINGS").is_some() {
        fs::write(&path, &wanted).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == wanted,
        "stale: its first line says how to refresh it"
    );
}

#[test]
fn each_outside_library_is_known_to_one_crate() {
    let users = |library: &str| -> Vec<String> {
        let crates = fs::read_dir(Path::new(ROOT).join("src-tauri/crates")).unwrap().flatten();
        let using = crates.filter(|folder| {
            let manifest = fs::read_to_string(folder.path().join("Cargo.toml")).unwrap();
            manifest.lines().any(|line| line.starts_with(library))
        });
        using.map(|folder| folder.file_name().into_string().unwrap()).collect()
    };
    assert_eq!(users("tauri"), [""; 0]);
    assert_eq!(users("rusqlite"), ["store"]);
    assert_eq!(users("async-openai"), ["llm"]);
    assert_eq!(users("keyring"), ["base"]);
}

#[tokio::test]
async fn the_registry_names_every_place_that_holds_text() {
    let door = Door::open().await;
    assert_eq!(door.assistant.upkeep().unregistered_places().unwrap(), [""; 0]);

    let database = rusqlite::Connection::open(door.home().join("factotum.db")).unwrap();
    database
        .execute_batch("CREATE TABLE diary (entry TEXT); ALTER TABLE chats ADD mood TEXT")
        .unwrap();
    fs::create_dir(door.home().join("scraps")).unwrap();
    let mut found = door.assistant.upkeep().unregistered_places().unwrap();
    found.sort();
    assert_eq!(found, ["chats.mood", "diary.entry", "scraps"]);
}

#[test]
fn the_loop_names_no_tool() {
    let files = walkdir::WalkDir::new(Path::new(ROOT).join("src-tauri/crates/agent/src"));
    for file in files.into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let text = fs::read_to_string(file.path()).unwrap();
        for name in tools::titles().into_keys() {
            // A name that is an ordinary word counts only where it is compared or defined.
            let spelling =
                if name.contains('_') { name.to_owned() } else { format!("= \"{name}\"") };
            let is_whole =
                |(at, _)| !text[at + spelling.len()..].starts_with(char::is_alphanumeric);
            assert!(!text.match_indices(&spelling).any(is_whole), "{name} in {file:?}");
        }
    }
}
