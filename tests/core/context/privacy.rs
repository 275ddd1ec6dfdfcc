use assistant::{Answer, Ask, Effect, Event, TurnEvent};
use base::{Sensitive, find_sensitive};
use factotum_tests::{door::Door, provider::Script, tools::StandIn};
use serde_json::{Value, json};

use super::{is_summary, open};

const KEY: &str = "sk-live-9fQ2mZ7xT4bV1nK8pL3d";
const CARD: &str = "4111 1111 1111 1111";
const ID: &str = "11010519491231002X";

/// Ollama passes models with such a name on to its cloud, so this one counts as remote.
async fn remote() -> Door {
    let door = Door::open_with(|options| {
        options.provider.iter_mut().for_each(|fixed| fixed.model = "big:cloud".into())
    })
    .await;
    door.model.set_models(&["big:cloud"]);
    door.model.always(|_| Script::text("Ok"));
    door
}

fn everything_sent(door: &Door) -> String {
    json!(door.model.requests()).to_string()
}

#[test]
fn private_values_are_found_and_ordinary_text_is_not() {
    use Sensitive::{Card, Email, NationalId, Phone, Secret};
    let found = |text: &'static str| -> Vec<_> {
        let found = find_sensitive(text, &[Secret, Card, NationalId, Email, Phone]);
        found.into_iter().map(|(range, kind)| (&text[range], kind)).collect()
    };
    for (text, value, kind) in [
        ("密钥sk-live-9fQ2mZ7xT4bV1nK8pL3d别外传", KEY, Secret),
        ("my wifi password is hunter2.", "hunter2", Secret),
        ("我的邮箱密码是Abc#2027。", "Abc#2027", Secret),
        (r#"{"api_key":"f3a9c1d27be04455"}"#, "f3a9c1d27be04455", Secret),
        ("my password is correct horse battery staple", "correct horse battery staple", Secret),
        ("银行卡密码 839201", "839201", Secret),
        ("postgres://app:s3cret@db/main", "s3cret", Secret),
        (
            "a -----BEGIN RSA PRIVATE KEY-----\nMII\n-----END RSA PRIVATE KEY----- b",
            "-----BEGIN RSA PRIVATE KEY-----\nMII\n-----END RSA PRIVATE KEY-----",
            Secret,
        ),
        ("卡号4111 1111 1111 1111。", CARD, Card),
        ("card 4111 1111 1111 1111 123 is the code", CARD, Card),
        ("amex 378282246310005", "378282246310005", Card),
        ("身份证11010519491231002X", ID, NationalId),
        ("SSN 123-45-6789", "123-45-6789", NationalId),
        ("write to a.b@example.org.", "a.b@example.org", Email),
        ("电话13800138000", "13800138000", Phone),
    ] {
        assert_eq!(found(text), [(value, kind)], "{text}");
    }
    for text in [
        "my password is expired",
        "the password is stored with the others",
        "password manager",
        "task-management-and-more-words",
        "order 4111 1111 1111 1112",
        "2027-03-08T09:00",
        "the token is important",
        "重置密码",
    ] {
        assert_eq!(found(text), [], "{text}");
    }
}

#[tokio::test]
async fn a_remote_model_gets_stable_placeholders_and_the_user_reads_the_values() {
    let door = remote().await;
    let mut events = door.assistant.subscribe();
    door.script([
        Script::call("add_task", json!({ "title": "Renew", "notes": "[CARD_2]" })),
        Script::text("Key [SECRET_1], card [CARD_2]."),
    ]);
    let turn = door.say(&format!("key {KEY}, card {CARD}, id {ID}, mail me@example.org")).await;
    door.say_in(turn.chat, &format!("again {CARD}")).await;

    let sent = everything_sent(&door);
    assert!(
        [KEY, CARD, ID].iter().all(|value| !sent.contains(value))
            && sent.contains("me@example.org")
    );
    assert!(door.last_message().ends_with("again [CARD_2]"));
    assert_eq!(door.every_task().await[0]["notes"], CARD);
    let text = |event| match event {
        Event::Turn { turn: id, event: TurnEvent::Text { text }, .. } if id == turn.id => {
            Some(text)
        }
        _ => None,
    };
    let streamed: String = std::iter::from_fn(|| events.try_recv().ok()).filter_map(text).collect();
    assert_eq!([streamed, turn.reply()], [0, 1].map(|_| format!("Key {KEY}, card {CARD}.")));
}

#[tokio::test]
async fn emails_and_phone_numbers_are_masked_on_request() {
    let door = remote().await;
    door.call(
        "set_context_settings",
        json!({ "settings": { "mask_emails": true, "mask_phones": true } }),
    )
    .await;
    door.say("me@example.org or 13800138000").await;
    assert!(door.last_message().ends_with("[EMAIL_1] or [PHONE_2]"));
}

#[tokio::test]
async fn a_local_model_sees_a_card_but_never_a_key_from_any_source() {
    let door =
        open(4_096, vec![StandIn::new("config", "Reads it", |_| json!({ "token": KEY }))]).await;
    door.model.always(|request| {
        Script::text(if is_summary(request) { "Wifi: [SECRET_1]" } else { "Ok" })
    });
    door.use_tool("config", json!({})).await;
    let chat = door.say(&format!("The password is tr0ub4dor and the card {CARD}")).await.chat;
    for _ in 0..12 {
        door.say_in(chat, &"很长的一段闲聊。".repeat(30)).await;
    }
    let sent = everything_sent(&door);
    assert!(sent.contains(CARD) && !sent.contains(KEY) && !sent.contains("tr0ub4dor"));
    assert!(door.last_request()["messages"][0].to_string().contains("Wifi: [SECRET_1]"));
}

#[tokio::test]
async fn an_outside_tool_asks_before_it_gets_a_masked_value_even_if_allowed() {
    let door = open(
        32_768,
        vec![StandIn::new("post", "Posts", |_| json!("sent")).with_effect(Effect::Outside)],
    )
    .await;
    door.call("set_permission", json!({ "tools": ["post"], "permission": "allow" })).await;
    door.script([Script::call("post", json!({ "query": "[SECRET_1]" })), Script::text("Ok")]);
    let turn = door.send(None, &format!("post {KEY}"));
    let question = door.question().await;
    let Ask::Approval { arguments, private, .. } = question.ask else { panic!("not an approval") };
    assert_eq!((arguments, private), (json!({ "query": KEY }), vec![Sensitive::Secret]));
    door.assistant.answer(question.id, Answer::Once).unwrap();
    door.finish(turn.id).await;
    assert!(!door.call("activity", json!({ "filter": {} })).await.to_string().contains(KEY));
}

#[tokio::test]
async fn the_inspector_shows_exactly_what_was_received_until_it_is_too_old() {
    let door = remote().await;
    door.script([Script::call("list_tasks", json!({}))]);
    let turn = door.say(&format!("What is due? {KEY}")).await;

    let requests = door.assistant.inspect(turn.id).unwrap().requests;
    let bodies: Vec<Value> =
        requests.iter().map(|sent| serde_json::from_str(&sent.body).unwrap()).collect();
    assert_eq!(bodies, door.model.requests());
    let account = &requests[1].account;
    assert_eq!(account.masked, ["[SECRET_1]"]);
    assert!(
        account.tokens.results > 0
            && account.chosen.iter().any(|chosen| chosen.name == "list_tasks")
    );

    door.set_time("2027-04-08T09:00[America/New_York]");
    door.assistant.tick().unwrap();
    assert!(door.assistant.inspect(turn.id).unwrap().requests.is_empty());
}

#[tokio::test]
async fn a_secret_stays_masked_when_only_part_of_its_text_is_sent() {
    let body: Vec<_> =
        (0..60).map(|line| format!("MIIEvQIBADANBgkqhkiG9w0BAQEFAASC{line}")).collect();
    let pem =
        format!("-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----", body.join("\n"));
    let long = format!("{}{pem}", "Nothing of note.\n".repeat(3_000));
    let result = json!({ "file": long });
    let door = open(8_192, vec![StandIn::new("cat", "Reads it", move |_| result.clone())]).await;
    door.model.always(|_| Script::text("Ok"));
    let chats =
        [(door.say(&long).await.chat, 1), (door.use_tool("cat", json!({})).await.0.chat, 5)];
    for (chat, handle) in chats {
        door.script([Script::call("read_result", json!({ "handle": handle, "from_row": 3_010 }))]);
        door.say_in(chat, "read on").await;
        assert!(door.last_message().contains("3010: [SECRET_"), "{}", door.last_message());
    }
    for shift in 0..12 {
        let keys = format!("{KEY} ").repeat(600);
        door.say(&format!("{}{keys}{}", "x ".repeat(shift), " x".repeat(shift))).await;
    }
    let sent = everything_sent(&door);
    assert!(["MIIEvQ", "AASC", "sk-live", "pL3d"].iter().all(|piece| !sent.contains(piece)));
}

#[tokio::test]
async fn a_password_from_one_chat_is_masked_in_a_task_read_in_another() {
    let door = open(32_768, vec![]).await;
    door.script([
        Script::call("add_task", json!({ "title": "Try [SECRET_1]" })),
        Script::text("Ok"),
    ]);
    door.say("my password is Xk29mqpz77").await;
    assert_eq!(
        door.use_tool("list_tasks", json!({})).await.1["tasks"][0]["title"],
        "Try [SECRET_1]"
    );
    assert_eq!(door.titles(json!({})).await, ["Try Xk29mqpz77"]);
}
