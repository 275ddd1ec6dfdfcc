//! Files that are sent with a message.

use std::path::Path;

use base64::{Engine, prelude::BASE64_STANDARD};
use factotum_tests::{door::Door, provider::Script};
use serde_json::json;

use super::support::{message, send, text_of, turn_of, workspace};

#[tokio::test]
async fn a_file_rides_with_its_message_and_survives_an_edit() {
    let door = Door::open().await;
    door.model.always(|_| Script::text("Read."));
    let turn = send(&door, None, " ", &[("会议.md", "小王周五交报告".as_bytes())]).await;
    assert_eq!(turn.message, "会议.md");
    assert_eq!(text_of(&turn.attached[0].file.as_ref().unwrap().path), "小王周五交报告");

    let again =
        json!({ "turn": turn.id, "text": "Make tasks", "focus": {}, "undo_changes": false });
    assert_eq!(turn_of(&door, "resend", again).await.attached, turn.attached);
    let sent = "<attachment name=\"会议.md\">\n小王周五交报告\n</attachment>\n\nMake tasks";
    assert!(door.last_message().ends_with(sent), "{}", door.last_message());
    assert_eq!(workspace(&door, turn.chat).read_dir().unwrap().count(), 1);
}

#[tokio::test]
async fn unsent_files_outlast_a_restart_but_not_their_chat() {
    let mut door = Door::open().await;
    door.script([Script::text("Hello.")]);
    let chat = door.say("Hello").await.chat;
    let private = door.call("start_private_chat", json!({})).await["id"].clone();
    let file =
        |name: &str, text: &str| json!({ "name": name, "data": BASE64_STANDARD.encode(text) });
    let two = json!([file("租约-2.md", "lease-marker"), file("a.txt", "other")]);
    let one = json!([file("new.txt", "new-marker")]);
    let secret = json!([file("secret.txt", "private-marker")]);
    for (chat, files) in [(json!(chat), &two), (json!(null), &one), (private, &secret)] {
        door.call("save_draft_files", json!({ "chat": chat, "files": files })).await;
    }
    assert_eq!(door.files_holding("private-marker"), [""; 0]);

    door.restart().await;
    assert_eq!(door.call("draft_files", json!({ "chat": chat })).await, two);
    assert_eq!(door.call("draft_files", json!({})).await, one);

    door.call("save_draft_files", json!({ "files": [] })).await;
    assert_eq!(door.files_holding("new-marker"), [""; 0]);
    door.call("delete_chat", json!({ "chat": chat })).await;
    door.call("save_draft_files", json!({ "chat": chat, "files": two })).await;
    assert_eq!(door.files_holding("lease-marker"), [""; 0]);
}

#[tokio::test]
async fn names_are_made_safe_and_never_collide() {
    let door = Door::open().await;
    door.script([Script::text("Read.")]);
    let long = format!("{}.txt", "长".repeat(200));
    let names = ["../../hooks.json", "C:\\a\\hooks.json", "..", "a\nb?.txt", "NUL.txt", &long];
    let turn = send(&door, None, "Look", &names.map(|name| (name, &b"{}"[..]))).await;
    let shortened = format!("{}.txt", "长".repeat(60));
    let safe = ["hooks.json", "hooks (2).json", "_", "a_b_.txt", "_NUL.txt", &shortened];
    assert_eq!(turn.attached.len(), safe.len());
    for (attached, name) in turn.attached.iter().zip(safe) {
        let path = Path::new(&attached.file.as_ref().unwrap().path);
        assert_eq!((&*attached.label, path), (name, &*workspace(&door, turn.chat).join(name)));
    }
}

#[tokio::test]
async fn a_bad_file_is_refused_by_name_and_nothing_is_stored() {
    let door = Door::open().await;
    let photo = [&b"\xff\xd8\xff"[..], &vec![0; 5 << 20]].concat();
    for (name, bytes, code) in [
        ("tool.exe", &b"MZ\0\0"[..], "not_text"),
        ("lease.pdf", b"%PDF-1.7 and no more", "damaged"),
        ("photo.jpg", &photo, "too_large"),
    ] {
        let files = message(None, "Look", &[("good.txt", b"fine"), (name, bytes)]);
        let error = door.attempt("send_files", files).await.unwrap_err();
        assert!(&*error.code == code && error.message.zh.contains(name), "{error:?}");
    }
    let many = message(None, "Look", &[("a.txt", &b"a"[..]); 11]);
    assert_eq!(door.refusal("send_files", many).await, "too_many_files");
    assert!(
        door.assistant.chats().list().unwrap().is_empty()
            && !door.home().join("workspace").exists()
    );
}

#[tokio::test]
async fn each_of_several_large_files_is_sampled_and_can_be_searched() {
    for window in [4_096, 32_768] {
        let door = Door::open_with(move |options| {
            options.provider.as_mut().unwrap().window = Some(window)
        })
        .await;
        door.model.set_window(window as usize);
        let rows =
            |name: &str| (0..4_000).map(|row| format!("{name} row {row}\n")).collect::<String>();
        let (north, south, west) = (rows("north"), rows("south"), rows("west"));
        door.script([
            Script::call("read_result", json!({ "handle": "1", "search": "south 2345" })),
            Script::text("Found."),
        ]);
        let files = [
            ("n.csv", north.as_bytes()),
            ("s.csv", south.as_bytes()),
            ("note.txt", b"Short"),
            ("w.csv", west.as_bytes()),
        ];
        send(&door, None, "Compare these", &files).await;

        let first = door.model.requests()[0].to_string();
        for part in [
            "north row 0",
            "south row 0",
            "south row 3999",
            "Short",
            "west row 0",
            "Compare these",
            "handle 1",
            "read_file",
        ] {
            assert!(first.contains(part), "{part} in {first}");
        }
        assert!(
            !first.contains("south row 2345") && door.last_message().contains("south row 2345")
        );
        assert_eq!(door.model.refusals(), [""; 0]);
    }
}

#[tokio::test]
async fn a_private_chat_writes_no_file() {
    let door = Door::open().await;
    let chat = door.assistant.chats().start_private_chat(None).unwrap().id;
    door.script([
        Script::call("write_file", json!({ "path": "a.md", "content": "a walrus" })),
        Script::text("No."),
    ]);
    let turn = send(
        &door,
        Some(chat),
        "Save this",
        &[("diary.txt", b"a walrus"), ("a.gif", b"GIF89a a walrus")],
    )
    .await;

    assert_eq!(door.last_result()["error"]["code"], "private_chat");
    let first = door.model.requests()[0].to_string();
    let image = door.call("attached_image", json!({ "turn": turn.id, "index": 1 })).await;
    assert!(first.contains("a walrus") && first.contains(image.as_str().unwrap()));
    assert!(door.files_holding("walrus").is_empty() && !door.home().join("workspace").exists());
}
