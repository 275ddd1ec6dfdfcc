use base64::{Engine, prelude::BASE64_STANDARD};

use super::*;

fn uploads(numbers: impl IntoIterator<Item = u32>) -> Value {
    let upload = |number: u32| json!({ "name": format!("{number}.txt"), "data": BASE64_STANDARD.encode(number.to_string()) });
    numbers.into_iter().map(upload).collect()
}

#[tokio::test]
async fn an_edit_outlasts_a_restart_until_it_is_sent() {
    let mut door = Door::open().await;
    door.script([done(), broken()]);
    let turn = door.say("first").await;
    door.call("save_edit", json!({ "turn": turn.id, "text": "first, reworded" })).await;

    door.restart().await;

    let edit = || door.assistant.chats().turn(turn.id).unwrap().edit;
    let sent =
        door.assistant.chats().resend(turn.id, edit().unwrap(), Focus::default(), false).unwrap();
    assert_eq!((door.finish(sent.id).await.message.as_str(), edit()), ("first, reworded", None));
}

#[tokio::test]
async fn more_attachments_than_can_be_sent_outlast_a_restart() {
    let mut door = Door::open().await;
    for files in [uploads(1..=11), uploads(2..=12), uploads([5, 3]), uploads([])] {
        door.call("save_draft_files", json!({ "files": files })).await;
        door.restart().await;
        assert_eq!(door.call("draft_files", json!({})).await, files);
    }
    let too_many = json!({ "files": uploads(1..=101) });
    assert_eq!(door.refusal("save_draft_files", too_many).await, "too_many_files");
    assert_eq!(door.call("draft_files", json!({})).await, uploads(1..=100));
}

#[tokio::test]
async fn a_chat_names_the_files_that_would_go_with_it() {
    let door = Door::open().await;
    door.script([done(), write("One"), done()]);
    let chat = door.say("Hello").await.chat;
    assert_eq!(door.call("chat_files", json!({ "chat": chat })).await["count"], 0);
    let path = door.say_in(chat, "Write it").await.receipt.changes.remove(0).id;
    door.call("save_draft_files", json!({ "chat": chat, "files": uploads([7]) })).await;

    assert_eq!(
        door.call("chat_files", json!({ "chat": chat })).await,
        json!({ "count": 1, "files": [{ "path": path, "bytes": 3 }], "unsent": ["7.txt"] })
    );
}
