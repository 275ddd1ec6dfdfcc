//! After forgetting, a marker is in no byte of the data folder and in no later request.

use assistant::{Event, Ticked, Topic, TurnState};
use factotum_tests::{door::Door, provider::Script, wait::eventually};
use serde_json::json;

use super::support::*;

async fn with_small_window() -> Door {
    open_with(|options| {
        options.provider.iter_mut().for_each(|provider| provider.window = Some(8_000))
    })
    .await
}

/// Puts `text` wherever text can get to, and forgets it. `marker` is a word of it.
async fn spread_and_forget(text: &str, marker: &str) {
    let door = with_small_window().await;
    let other_process = door.another();
    let kept = add(&door, "My bicycle is green");

    door.script([
        Script::call("remember", json!({ "text": text }))
            .with_reasoning(format!("They mention {marker}")),
        Script::text(format!("So {marker} matters to you.")),
    ]);
    let source = door.say(&format!("{marker}: please keep that in mind")).await;
    let memory = approve(&door, &pending(&door)[0]);

    let echo = |padding| Script::call("echo", json!({ "text": text, "padding": padding }));
    let add_task =
        Script::call("add_task", json!({ "title": "Plan", "notes": format!("Because {text}") }));
    door.script([
        echo(0),
        echo(2_000),
        add_task,
        Script::text(format!("You said: **{}**", text.to_uppercase())),
    ]);
    let used = door.say(text).await;
    assert!(door.files_holding(marker).iter().any(|path| path.contains("results")));
    let summary = format!("They spoke of {marker}.");
    door.model.always(move |request| {
        Script::text(if request["tools"].is_array() { "Ok." } else { &summary })
    });
    for _ in 0..6 {
        door.say_in(used.chat, &"Some other business entirely. ".repeat(200)).await;
    }
    assert!(door.last_request().to_string().contains("They spoke of"), "no summary was made");
    door.model.always(|_| Script::text("Ok."));
    door.assistant
        .chats()
        .save_draft(None, format!("By the way, {text}"))
        .expect("the draft to be saved");
    let private = door.assistant.chats().start_private_chat(None).expect("a private chat").id;
    door.script([echo(2_000)]);
    door.say_in(private, text).await;
    back_up(&door, "before-upgrade-from-4.db");
    assert_eq!(other_process.memories().list(Some(marker.into())).expect("the memories").len(), 1);

    let preview = door
        .assistant
        .forgetting()
        .preview_forget_memory(memory.id, false, Some(Ticked::All))
        .expect("a preview");
    assert!(door.files_holding(marker).len() >= 3 && saved(&door).len() == 2);
    let mut events = door.assistant.subscribe();
    let receipt = forget_everywhere(&door, &memory);

    assert_gone(&door, marker);
    assert_eq!((&preview.erased, &preview.left), (&receipt.erased, &receipt.left));
    let left: Vec<_> =
        receipt.left.iter().map(|trace| (trace.place, trace.names.concat())).collect();
    assert_eq!(left, [("tasks_written", "Plan".to_owned())]);
    for place in [
        "memories",
        "messages",
        "chats",
        "activity",
        "requests",
        "chat_notes",
        "backups",
        "drafts",
        "tasks",
        "titles",
    ] {
        assert!(places(&receipt.erased).contains(&place), "{place} is not in {receipt:?}");
    }
    assert_eq!(
        receipt.chats.iter().map(|chat| chat.id).collect::<Vec<_>>(),
        [used.chat, source.chat]
    );
    assert!(
        std::iter::from_fn(|| events.try_recv().ok())
            .any(|event| matches!(event, Event::Changed { topic: Topic::All }))
    );
    assert_eq!(texts(&other_process.memories().list(None).expect("the memories")), [kept.text]);
    assert_eq!(
        door.every_task().await[0]["notes"]
            .as_str()
            .expect("the notes")
            .trim_end_matches(['"', '”']),
        "Because […]"
    );

    let before = door.model.requests().len();
    for chat in [source.chat, used.chat, private] {
        assert_eq!(door.say_in(chat, "What did I tell you?").await.state, TurnState::Done);
    }
    door.assistant.tasks().undo(None).expect("an undo");
    door.assistant.tasks().redo(None).expect("a redo");
    let later = json!(door.model.requests()[before..]).to_string().to_lowercase();
    assert!(!later.contains(&marker.to_lowercase()), "{later}");
    assert_gone(&door, marker);
    assert_eq!(door.assistant.upkeep().unregistered_places().expect("the registry"), [""; 0]);
}

#[tokio::test]
async fn an_english_memory_is_gone_from_every_byte() {
    spread_and_forget("My doctor works at Quenzibarring Clinic", "Quenzibarring").await;
}

#[tokio::test]
async fn a_chinese_memory_is_gone_from_every_byte() {
    spread_and_forget("我的医生在麒麟璀璨诊所上班", "麒麟璀璨").await;
}

#[tokio::test]
async fn a_memory_with_quotes_and_newlines_is_gone_from_every_byte() {
    spread_and_forget("Xylvorant is \"the boss\"\nof C:\\new\\teams\tand says \"hi\"", "Xylvorant")
        .await;
}

#[tokio::test]
async fn earlier_versions_and_replaced_memories_go_too() {
    let door = open().await;
    let first =
        approve(&door, &propose(&door, "I moved to Quenzibar", "My city is Quenzibar").await.1);
    door.assistant.memories().edit_memory(first.id, "My city is Xylvorant".into()).unwrap();
    door.say("He wrote that my city is Xylvorant").await;
    let last = approve(&door, &propose(&door, "Now Brontivale", "My city is Brontivale").await.1);
    assert_eq!(saved(&door), ["My city is Brontivale"]);
    forget_everywhere(&door, &last);
    ["Quenzibar", "Xylvorant", "Brontivale"].iter().for_each(|word| assert_gone(&door, word));
}

#[tokio::test]
async fn vectors_go_with_their_text() {
    let models = factotum_tests::models::real_models().await;
    let door = open_with(move |options| options.models = models.clone()).await;
    let memory = add(&door, "My doctor works at Quenzibar Clinic");
    door.assistant.embedding().finish_indexing().unwrap();
    let read = "SELECT vector FROM document_vectors WHERE collection = 2";
    let vector: Vec<u8> = database(&door).query_row(read, [], |row| row.get(0)).unwrap();
    let is_on_disk = || {
        let files = ["factotum.db", "factotum.db-wal"]
            .map(|name| std::fs::read(door.home().join(name)).unwrap_or_default());
        vector
            .chunks(64)
            .any(|part| files.iter().any(|bytes| bytes.windows(64).any(|window| window == part)))
    };
    let other = add(&door, "My bicycle is green");
    door.assistant.embedding().finish_indexing().unwrap();
    assert!(is_on_disk());
    forget(&door, &memory);
    assert!(!is_on_disk());
    assert_eq!(
        door.assistant.memories().search_memories("自行车的颜色", 3).unwrap().hits[0].id,
        other.id
    );
}

#[tokio::test]
async fn no_stale_copy_survives_in_a_database_of_many_pages() {
    let door = open().await;
    let name = |number: usize| format!("quenz{:04}ibar", number * 7_919 % 1_500);
    let lines: Vec<_> = (0..1_500).map(|number| format!("{} is a friend", name(number))).collect();
    let added = door.assistant.memories().add_memories(&lines).unwrap();
    for number in (0..1_500).step_by(190) {
        forget(&door, added[number].as_ref().unwrap());
        assert_gone(&door, &name(number));
    }
    door.assistant.backups().back_up().expect("the database to be sound");
    for number in (1..1_500).step_by(37).filter(|number| number % 190 != 0) {
        assert_eq!(
            door.assistant.memories().search_memories(&name(number), 1).unwrap().hits[0].text,
            lines[number]
        );
    }
    let receipt = door.assistant.forgetting().forget_all_memories(false, None).unwrap();
    assert_eq!(receipt.forgotten.len(), 1_492);
    assert_gone(&door, "quenz");
}

#[tokio::test]
async fn forget_that_only_raises_the_card_and_its_turn_is_blanked_too() {
    let door = open().await;
    let (source, proposal) =
        propose(&door, "Remember Quenzibar", "My doctor works at Quenzibar").await;
    let memory = approve(&door, &proposal);
    add(&door, "My bicycle is green");
    for arguments in
        [json!({}), json!({ "memory": memory.id }), json!({ "memory": "the Quenzibar doctor" })]
    {
        door.script([
            Script::call("forget", arguments),
            Script::text("Confirm, and Quenzibar goes."),
        ]);
        let turn = door.say_in(source.chat, "Forget that about Quenzibar").await;
        let card = || texts(&door.assistant.memories().turn_memories(turn.id).unwrap().to_forget);
        assert_eq!((card(), saved(&door).len()), (vec![memory.text.clone()], 2));
        door.assistant.memories().keep_memory(memory.id).unwrap();
        assert_eq!(card(), [""; 0]);
    }
    forget(&door, &memory);
    assert_gone(&door, "Quenzibar");
    assert_eq!(
        door.use_tool("forget", json!({ "memory": "the doctor" })).await.1["error"]["code"],
        "not_found"
    );
}

#[tokio::test]
async fn the_conversation_can_be_kept_without_the_exact_words() {
    let door = open().await;
    let (turn, proposal) =
        propose(&door, "I moved! My city is Quenzibar now", "My city is Quenzibar").await;
    door.assistant.forgetting().forget_memory(approve(&door, &proposal).id, true, None).unwrap();
    let turn = door.assistant.chats().turn(turn.id).unwrap();
    assert_eq!(
        (turn.message.as_str(), turn.reply().as_str()),
        ("I moved! […] now", "Shall I save it?")
    );
    assert_gone(&door, "Quenzibar");
}

#[tokio::test]
async fn a_memory_forgotten_during_a_turn_leaves_its_next_request_and_its_reply() {
    let door = open().await;
    let memory = add(&door, "My doctor works at Quenzibar");
    let (held, gate) = Script::call("list_tasks", json!({})).held();
    door.script([held, Script::text("I recall that my doctor works at Quenzibar.")]);
    let turn = door.send(None, "Where does my doctor work?");
    gate.reached().await;
    assert!(door.last_message().contains("Quenzibar"));
    forget(&door, &memory);
    gate.release();
    door.finish(turn.id).await;
    assert!(!door.last_request().to_string().contains("Quenzibar"));
    eventually("the late reply to be erased", async || {
        door.files_holding("uenzibar").is_empty().then_some(())
    })
    .await;
    assert_eq!(door.assistant.chats().turn(turn.id).unwrap().reply(), "I recall that […].");
}

#[tokio::test]
async fn an_old_backup_is_upgraded_and_erased_and_a_damaged_one_is_named() {
    let door = open().await;
    let memory = add(&door, "My doctor works at Quenzibar");
    let folder = door.home().join("backups");
    std::fs::create_dir_all(&folder).unwrap();
    let old = rusqlite::Connection::open(folder.join("before-upgrade-from-1.db")).unwrap();
    old.execute_batch(include_str!(
        "../../../src-tauri/crates/store/migrations/001_tasks_and_chats.sql"
    ))
    .unwrap();
    old.execute_batch("PRAGMA user_version = 1; INSERT INTO drafts VALUES (0, 'Hello, my doctor works at Quenzibar')").unwrap();
    std::fs::write(folder.join("cut-short.partial"), &memory.text).unwrap();
    std::fs::write(folder.join("damaged.db"), "not a database, and long enough to be known for it")
        .unwrap();

    forget_everywhere(&door, &memory);
    assert_gone(&door, "Quenzibar");
    assert_eq!(
        old.query_row("SELECT text FROM drafts", [], |row| row.get::<_, String>(0)).unwrap(),
        "Hello, […]"
    );
    assert_eq!(forget(&door, &add(&door, "Another")).unerasable[0].name, "damaged.db");
}

#[tokio::test]
async fn a_deleted_chat_leaves_no_byte_but_what_was_saved_from_it() {
    let door = with_small_window().await;
    let _other_process = door.another();
    let (turn, proposal) =
        propose(&door, "Quenzibar 麒麟璀璨 is on my mind", "I drink oolong tea").await;
    approve(&door, &proposal);
    door.script([
        Script::call("echo", json!({ "text": "Quenzibar", "padding": 2_000 })),
        Script::call("remember", json!({ "text": "I visit Quenzibar" })),
    ]);
    door.say_in(turn.chat, "More on Quenzibar").await;
    door.assistant.chats().save_draft(Some(turn.chat), "Quenzibar again".into()).unwrap();
    let other = door.say("Something else").await;
    back_up(&door, "before-upgrade-from-4.db");

    door.assistant.chats().delete_chat(turn.chat).await.unwrap();
    assert_gone(&door, "Quenzibar");
    assert_gone(&door, "麒麟璀璨");
    assert_eq!(saved(&door), ["I drink oolong tea"]);
    assert_eq!(door.assistant.chats().turn(other.id).unwrap().message, "Something else");
}

#[tokio::test]
async fn the_receipt_names_a_task_that_was_written_with_the_memory() {
    let door = Door::open().await;
    let memory =
        door.assistant.memories().add_memory("My therapist is Dr Zorblatt".into()).unwrap();
    door.add("Unrelated").await;
    door.script([
        Script::call("add_task", json!({ "title": "Call Dr Zorblatt" })),
        Script::text("Ok"),
    ]);
    door.say("remind me to call my therapist").await;
    let receipt =
        door.call("forget_memory", json!({ "id": memory.id, "keep_conversation": false })).await;
    assert_eq!(receipt["left"][0]["names"], json!(["Call Dr Zorblatt"]));
}
