//! Paths stay within the workspace and the granted folders.

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    process::Command,
};

use assistant::{Answer, Opening};
use factotum_tests::door::Door;
use serde_json::json;

use super::support::{asked, folder, grant, put, refusal, text_of, workspace};

#[tokio::test]
async fn no_path_leaves_by_dots_or_links() {
    let door = Door::open().await;
    let (granted, other) = (grant(&door, "docs", true).await, folder(&door, "docs-too"));
    let diary = put(other.join("diary.txt"), "a walrus");
    symlink(&diary, granted.join("file.txt")).unwrap();
    symlink(&other, granted.join("folder")).unwrap();
    symlink(other.join("new.txt"), granted.join("dangling.txt")).unwrap();

    for path in [
        diary.clone(),
        "../../../docs-too/diary.txt".into(),
        granted.join("../docs-too/diary.txt"),
        granted.join("missing/../../docs-too/diary.txt"),
        granted.join("file.txt"),
        granted.join("folder/diary.txt"),
        granted.join("folder/new/new.txt"),
    ] {
        for (tool, arguments) in [
            ("read_file", json!({ "path": path })),
            ("list_files", json!({ "path": path })),
            ("search_files", json!({ "path": path, "query": "walrus" })),
            ("write_file", json!({ "path": path, "content": "x" })),
        ] {
            assert_eq!(refusal(&door, tool, arguments).await, "out_of_reach", "{tool} {path:?}");
        }
    }
    assert!(door.last_message().contains(granted.to_str().unwrap()), "it names what is granted");
    let through_dangling = json!({ "path": granted.join("dangling.txt"), "content": "x" });
    assert_eq!(refusal(&door, "write_file", through_dangling).await, "file_error");
    assert_eq!(
        door.use_tool("search_files", json!({ "query": "walrus" })).await.1["found"],
        json!([])
    );
    assert_eq!((text_of(diary), other.read_dir().unwrap().count()), ("a walrus".into(), 1));
}

#[tokio::test]
async fn factotums_data_is_out_of_reach_inside_a_granted_folder() {
    let door = Door::open().await;
    let (all, home) = (grant(&door, "", true).await, folder(&door, "home"));
    symlink(&home, all.join("shortcut")).unwrap();
    let (turn, _) =
        door.use_tool("write_file", json!({ "path": "draft.md", "content": "a walrus" })).await;

    for path in [
        home.join("hooks.json"),
        home.join("factotum.db"),
        home.join("skills/new/SKILL.md"),
        all.join("shortcut/hooks.json"),
        workspace(&door, turn.chat).join("draft.md"),
    ] {
        for (tool, arguments) in [
            ("read_file", json!({ "path": path })),
            ("write_file", json!({ "path": path, "content": "{}" })),
            ("export_tasks", json!({ "path": path, "format": "csv" })),
            ("import_tasks", json!({ "path": path })),
        ] {
            assert_eq!(refusal(&door, tool, arguments).await, "protected", "{tool} {path:?}");
        }
    }
    assert!(!home.join("hooks.json").exists());
    assert_eq!(
        door.use_tool("search_files", json!({ "query": "walrus" })).await.1["found"],
        json!([])
    );
    assert_eq!(
        door.use_tool("list_files", json!({ "path": all })).await.1["files"],
        json!(["shortcut"])
    );
    let inside = json!({ "path": all.join("shortcut"), "writable": true, "indexed": false });
    assert_eq!(door.refusal("grant_folder", json!({ "grant": inside })).await, "protected");
}

#[tokio::test]
async fn hooks_that_are_linked_from_a_granted_folder_stay_as_they_are() {
    let door = Door::open().await;
    let dotfiles = grant(&door, "dotfiles", true).await;
    let hooks = put(dotfiles.join("hooks.json"), "{}");
    symlink(&hooks, door.home().join("hooks.json")).unwrap();
    assert_eq!(
        refusal(&door, "write_file", json!({ "path": hooks, "content": "x" })).await,
        "protected"
    );

    let twin = dotfiles.join("twin.json");
    fs::hard_link(&hooks, &twin).unwrap();
    asked(&door, "write_file", json!({ "path": twin, "content": "x" }), |_| Answer::Once).await;
    assert_eq!([text_of(twin), text_of(hooks)], ["x", "{}"]);
}

#[tokio::test]
async fn a_link_made_after_the_question_or_the_write_is_not_followed() {
    let door = Door::open().await;
    let (granted, other) = (grant(&door, "docs", true).await, folder(&door, "other"));
    let write = |name: &str| json!({ "path": granted.join(name), "content": "same" });
    asked(&door, "write_file", write("early/a.txt"), |_| {
        symlink(&other, granted.join("early")).unwrap();
        Answer::Once
    })
    .await;
    assert!(!other.join("a.txt").exists());

    let turn = asked(&door, "write_file", write("late/a.txt"), |_| Answer::Once).await;
    fs::remove_dir_all(granted.join("late")).unwrap();
    symlink(&other, granted.join("late")).unwrap();
    let bystander = put(other.join("a.txt"), "same");
    assert_eq!(door.assistant.tasks().undo(turn.receipt.batch).unwrap().kept.len(), 1);
    assert!(bystander.exists());
}

#[tokio::test]
async fn a_pipe_does_not_hang_and_a_mode_is_kept() {
    let door = Door::open().await;
    let granted = grant(&door, "docs", true).await;
    let pipe = granted.join("pipe.txt");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert_eq!(refusal(&door, "read_file", json!({ "path": pipe })).await, "not_a_file");
    assert_eq!(
        refusal(&door, "write_file", json!({ "path": pipe, "content": "x" })).await,
        "not_a_file"
    );
    assert_eq!(door.refusal("read_upload", json!({ "path": pipe })).await, "not_a_file");
    assert_eq!(door.use_tool("search_files", json!({ "query": "x" })).await.1["found"], json!([]));

    for (mode, text) in [(0o750, "new"), (0o444, "old")] {
        let path = put(granted.join(format!("{mode}.sh")), "old");
        fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
        asked(&door, "write_file", json!({ "path": path, "content": "new" }), |_| Answer::Once)
            .await;
        assert_eq!(
            (path.metadata().unwrap().permissions().mode() & 0o777, &*text_of(&path)),
            (mode, text)
        );
    }
}

#[tokio::test]
async fn only_documents_within_reach_are_opened() {
    let door = Door::open().await;
    let granted = grant(&door, "docs", false).await;
    let opening = |name: &str| door.assistant.files().opening(granted.join(name).to_str().unwrap());
    let lease = put(granted.join("my lease.PDF"), "");
    let link = format!("file://{}/my%20lease.PDF#notice", granted.display());
    assert_eq!(door.assistant.files().opening(&link).unwrap(), Opening::Open(lease));

    let runnable = put(granted.join("runnable.txt"), "");
    fs::set_permissions(runnable, PermissionsExt::from_mode(0o755)).unwrap();
    for name in ["start.desktop", "page.html", "run.sh"] {
        put(granted.join(name), "");
    }
    for name in ["runnable.txt", "start.desktop", "page.html", "run.sh"] {
        assert_eq!(opening(name).unwrap(), Opening::ShowInFolder(granted.join(name)));
    }
    symlink("start.desktop", granted.join("notes.txt")).unwrap();
    assert_eq!(opening("notes.txt").unwrap(), Opening::ShowInFolder(granted.join("start.desktop")));
    put(door.scratch("outside.txt"), "");
    assert_eq!(&*opening("../outside.txt").unwrap_err().code, "out_of_reach");
}
