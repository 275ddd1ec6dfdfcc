use super::*;

#[tokio::test]
async fn search_finds_the_start_of_a_word_and_what_a_receipt_says() {
    let door = Door::open().await;
    door.script([Script::text("Here is the Summary of the meeting. Привет, 会议纪要如下。")]);
    let talked = door.say("Go on").await.id;
    door.script([add("Renew passport"), done()]);
    let added = door.say("Note that").await.id;
    let code = "tools.add_task({ title: 'Water the ' + 'orchids' })";
    door.script([Script::call("run_script", json!({ "code": code })), done()]);
    let scripted = door.say("In bulk").await.id;

    for (query, expected) in [
        ("summ", vec![talked]),
        ("MEETI summ", vec![talked]),
        ("прив", vec![talked]),
        ("纪要", vec![talked]),
        ("passport", vec![added]),
        ("added pass", vec![added]),
        ("note passp", vec![added]),
        ("orchid", vec![scripted]),
        ("ummary", vec![]),
        ("summ passp", vec![]),
        ("priority", vec![]),
        ("%", vec![]),
        (" ", vec![]),
    ] {
        let found = door.assistant.inspector().search_chats(query.into()).unwrap();
        assert_eq!(found.iter().map(|hit| hit.turn).collect::<Vec<_>>(), expected, "{query}");
    }
    assert_eq!(
        door.assistant.inspector().search_chats("orch".into()).unwrap()[0].text,
        "Water the orchids"
    );
}
