use assistant::{Answer, Ask, Effect, Event, TurnEvent};
use base::Sensitive;
use factotum_tests::{
    door::Door,
    provider::{Script, Telling},
    tools::StandIn,
};
use serde_json::{Value, json};

use super::{is_summary, open};

const KEY: &str = "sk-live-9fQ2mZ7xT4bV1nK8pL3d";
const CARD: &str = "4111 1111 1111 1111";
const ID: &str = "11010519491231002X";

async fn remote() -> Door {
    let door = Door::open().await;
    door.model.always(|_| Script::text("Ok"));
    door
}

fn everything_sent(door: &Door) -> String {
    json!(door.model.requests()).to_string()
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
    door.model.tell_window(Telling::Props, 4_096);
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
    door.assistant.chats().answer(question.id, Answer::Once).unwrap();
    door.finish(turn.id).await;
    assert!(!door.call("activity", json!({ "filter": {} })).await.to_string().contains(KEY));
}

#[tokio::test]
async fn the_inspector_shows_exactly_what_was_received_until_it_is_too_old() {
    let door = remote().await;
    door.script([Script::call("list_tasks", json!({}))]);
    let turn = door.say(&format!("What is due? {KEY}")).await;

    let requests = door.assistant.inspector().inspect(turn.id).unwrap().requests;
    let bodies: Vec<Value> =
        requests.iter().map(|sent| serde_json::from_str(&sent.body).unwrap()).collect();
    assert_eq!(bodies, door.model.requests());
    let account = &requests[1].account;
    assert_eq!(account.masked, ["[SECRET_1]"]);
    assert!(
        account.tokens.results > 0
            && account.chosen.iter().any(|chosen| chosen.name == "list_tasks")
    );

    // A leap of the clock counts once a later reading agrees with it.
    for time in ["2027-04-08T09:00[America/New_York]", "2027-04-08T22:00[America/New_York]"] {
        door.set_time(time);
        door.assistant.scheduler().tick().unwrap();
    }
    assert!(door.assistant.inspector().inspect(turn.id).unwrap().requests.is_empty());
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

#[tokio::test]
async fn a_value_that_begins_a_line_of_a_tasks_notes_is_masked_in_valid_json() {
    let door = remote().await;
    let id = &door.add("Trip").await["id"];
    door.edit(id, json!({ "notes": format!("Bring:\n{CARD}\n{ID}\n{KEY}\npw\tOtter77x") })).await;
    let listed = door.use_tool("list_tasks", json!({})).await.1;
    assert_eq!(listed["tasks"][0]["notes"], "Bring:\n[CARD_1]\n[ID_2]\n[SECRET_3]\npw\t[SECRET_4]");
}

#[tokio::test]
async fn a_value_comes_back_as_it_was_written_whatever_it_was_encoded_in() {
    let account =
        json!({ "password": "a\"b\\c77", "pin": 7305, "card": "４１１１\u{a0}1111 1111 1111" });
    let door =
        open(32_768, vec![StandIn::new("account", "Reads it", move |_| account.clone())]).await;
    let notes = "[SECRET_1] [SECRET_2] [CARD_3]";
    door.script([
        Script::call("account", json!({})).and_call("list_tasks", json!({})),
        Script::call("add_task", json!({ "title": "Keep", "notes": notes })),
        Script::text("Ok"),
    ]);
    door.say("Copy my account into a task").await;

    assert_eq!(door.every_task().await[0]["notes"], "a\"b\\c77 7305 ４１１１\u{a0}1111 1111 1111");
    let masked = json!({ "password": "[SECRET_1]", "pin": "[SECRET_2]", "card": "[CARD_3]" });
    assert_eq!(door.last_request()["messages"][3]["content"], masked.to_string());
    assert!(
        ["c77", "7305", "1111"]
            .iter()
            .all(|piece| !door.last_request().to_string().contains(piece))
    );
}

#[tokio::test]
async fn a_password_in_other_words_is_neither_sent_nor_remembered() {
    let door = remote().await;
    for (text, value) in [
        ("I changed my password to Otter77x", "Otter77x"),
        ("**Password:** Kite#4410", "Kite#4410"),
        ("SMTP_PASS=marigold", "marigold"),
        ("密码改成了Größe2031!", "Größe2031!"),
    ] {
        door.say(text).await;
        assert!(door.last_message().ends_with(&text.replace(value, "[SECRET_1]")), "{text}");
        assert_eq!(
            &*door.assistant.memories().add_memory(text.to_owned()).unwrap_err().code,
            "secret"
        );
    }
}

#[tokio::test]
async fn a_remark_about_a_password_is_sent_as_it_is() {
    let door = remote().await;
    for text in ["A strong password is important", "It is unimportant, but important to me"] {
        door.say(text).await;
        assert!(door.last_message().ends_with(text), "{}", door.last_message());
    }
}

#[tokio::test]
async fn a_plain_word_is_masked_only_whole_in_its_own_chat_and_never_in_our_own_words() {
    let door = remote().await;
    door.say("Hello").await;
    let system = door.last_request()["messages"][0].clone();

    let chat = door.say("password=computer, PIN 2027, wifi password: America").await.chat;
    door.say_in(chat, "Type computer and 2027 on both computers by 2027-04-01").await;
    let sent = door.last_message();
    assert!(
        sent.ends_with("Type [SECRET_1] and [SECRET_2] on both computers by 2027-04-01"),
        "{sent}"
    );
    assert!(sent.contains("Now: Monday 2027-03-08 09:00, America/New_York"), "{sent}");
    assert_eq!(door.last_request()["messages"][0], system);

    let elsewhere = "Buy a computer in America in 2027";
    door.say(elsewhere).await;
    assert!(door.last_message().ends_with(elsewhere), "{}", door.last_message());
}

#[tokio::test]
async fn a_column_of_passwords_stays_masked_in_a_page_without_its_heading() {
    let rows: String = (0..900).map(|row| format!("site{row},ann,Otter{row}x\n")).collect();
    let export = json!(format!("site,user,password\n{rows}"));
    let door = open(8_192, vec![StandIn::new("cat", "Reads it", move |_| export.clone())]).await;
    door.script([
        Script::call("cat", json!({})),
        Script::call("read_result", json!({ "handle": 3, "from_row": 500 })),
        Script::text("Ok"),
    ]);
    door.say("Read the export").await;
    assert!(door.last_message().contains("site500,ann,[SECRET_"), "{}", door.last_message());
    assert!(!everything_sent(&door).contains("Otter"));
}
