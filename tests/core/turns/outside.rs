use assistant::{Answer, Ask, Outcome};

use super::*;

fn outside(turn: &Turn) -> usize {
    let outcomes = turn.calls().filter_map(|call| call.outcome.as_ref());
    outcomes.flat_map(Outcome::outside_actions).count()
}

/// Stops a turn once the model has been given these replies and is in the middle of the next.
async fn stopped_after(door: &Door, replies: impl IntoIterator<Item = Script>) -> Turn {
    let (held, gate) = Script::text("Never finished").held();
    door.script(replies.into_iter().chain([held]));
    let turn = door.send(None, "Go");
    gate.reached().await;
    door.assistant.chats().stop(turn.chat).await.expect("the turn to stop");
    door.assistant.chats().turn(turn.id).expect("the turn")
}

#[tokio::test]
async fn what_stopped_agents_did_is_in_the_receipt_and_is_not_done_again() {
    let (door, sent) = with_mail().await;
    let steps =
        [delegate("postman", "All"), mail("Ann"), add("Stamps"), delegate("postman", "Rest")];
    let turn = stopped_after(&door, steps.into_iter().chain([mail("Bo")])).await;
    assert_eq!((lines(&turn), outside(&turn)), (vec!["This step was interrupted."], 2));

    door.script([delegate("postman", "Once more"), mail("Ann"), add("Stamps"), mail("Cy")]);
    door.script([done(), done()]);
    door.model.forget_requests();
    let turn = retry(&door, &turn).await;

    let told = door.model.requests()[0].to_string();
    assert!(["send_mail", "Ann", "Bo", "Stamps"].iter().all(|word| told.contains(word)), "{told}");
    assert_eq!(sent.all(), ["Ann", "Bo", "Cy"]);
    assert_eq!((outside(&turn), turn.receipt.count), (3, 1));
}

#[tokio::test]
async fn the_model_is_told_what_an_agent_sent_before_it_failed() {
    let (door, _) = with_mail().await;
    door.script([delegate("postman", "Mail it"), mail("Ann"), broken(), done()]);
    let turn = door.say("Go").await;
    assert_eq!(outside(&turn), 1);
    let told = door.last_message();
    assert!(told.contains("agent_failed") && told.contains("Ann"), "{told}");
}

#[tokio::test]
async fn what_a_stopped_script_sent_is_in_the_receipt_and_the_next_request() {
    let (door, _) = with_mail().await;
    door.call("set_permission", json!({ "tools": ["count_mail"], "permission": "ask" })).await;
    let code =
        "for (const query of ['A' + 'nn', 'Bo']) tools.send_mail({ query }); tools.count_mail({})";
    door.script([Script::call("run_script", json!({ "code": code })), done()]);
    let turn = door.send(None, "Go");
    door.question().await;
    door.assistant.chats().stop(turn.chat).await.unwrap();

    assert_eq!(outside(&door.assistant.chats().turn(turn.id).unwrap()), 2);
    retry(&door, &turn).await;
    assert!(door.last_message().contains("Ann"));
}

#[tokio::test]
async fn an_import_and_an_export_that_failed_are_no_outside_actions() {
    let door = Door::open().await;
    let path = door.scratch("todo.txt");
    std::fs::write(&path, "Call the bank\n").unwrap();
    for (tool, arguments, changes) in [
        ("import_tasks", json!({ "path": path }), 1),
        ("export_tasks", json!({ "path": path, "format": "csv" }), 0),
    ] {
        door.script([Script::call(tool, arguments), done()]);
        let turn = door.send(None, "Go");
        door.assistant.chats().answer(door.question().await.id, Answer::Once).unwrap();
        let turn = door.finish(turn.id).await;
        assert_eq!((outside(&turn), turn.receipt.count), (0, changes), "{tool}");
    }
}

#[tokio::test]
async fn what_a_stopped_workflow_sent_is_in_the_receipt_and_the_next_request() {
    let (door, sent) = with_mail().await;
    let workflow = "name: post\ndescription: Posts.\nsteps:\n\
        - { id: first, tool: send_mail, with: { query: Ann } }\n\
        - { id: more, after: [first], agent: postman, task: Write the next }\n";
    door.call("save_workflow", json!({ "text": workflow })).await;
    let (held, gate) = Script::text("Never finished").held();
    door.script([mail("Bo"), held, done()]);
    let turn = door.send(None, "/post");
    door.assistant.chats().answer(door.question().await.id, Answer::Once).unwrap();
    gate.reached().await;
    door.assistant.chats().stop(turn.chat).await.unwrap();

    assert_eq!(sent.all(), ["Ann", "Bo"]);
    assert_eq!(outside(&door.assistant.chats().turn(turn.id).unwrap()), 2);
    door.say_in(turn.chat, "How far did it get?").await;
    let told = door.last_request()["messages"].to_string();
    assert!(told.contains("Ann") && told.contains("Bo"), "{told}");
}

#[tokio::test]
async fn a_page_whose_server_could_not_be_reached_is_no_outside_action() {
    let door = Door::open().await;
    // The port is ours, and refuses connections because nothing listens on it.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let url = format!("http://{}/", closed.local_addr().unwrap());
    door.script([Script::call("fetch_url", json!({ "url": url })), done()]);
    let turn = door.send(None, "Go");
    door.assistant.chats().answer(door.question().await.id, Answer::Once).unwrap();
    let turn = door.finish(turn.id).await;
    assert_eq!((outside(&turn), &door.last_result()["error"]["code"]), (0, &json!("unreachable")));
}

#[tokio::test]
async fn the_user_is_told_when_a_call_would_send_the_same_thing_again() {
    let (door, sent) = with_mail().await;
    door.call("set_permission", json!({ "tools": ["send_mail"], "permission": "ask" })).await;
    door.script([mail("Ann"), mail("Bo"), mail("Ann"), done()]);
    let turn = door.send(None, "Go");
    for is_repeat in [false, false, true] {
        let question = door.question().await;
        assert!(matches!(question.ask, Ask::Approval { repeated, .. } if repeated == is_repeat));
        let answer = if is_repeat { Answer::Deny } else { Answer::Once };
        door.assistant.chats().answer(question.id, answer).unwrap();
    }
    door.finish(turn.id).await;
    assert_eq!(sent.all(), ["Ann", "Bo"]);
}

#[tokio::test]
async fn a_script_that_was_cut_off_starts_over_only_if_none_of_it_stands() {
    let adding = "tools.add_task({ title: 'Stamps' }); tools.send_mail({ query: 'Ann' })";
    for (undo, expected) in [(false, "partly_done"), (true, "denied")] {
        let (door, _) = with_mail().await;
        door.call("set_permission", json!({ "tools": ["send_mail"], "permission": "ask" })).await;
        let script = || Script::call("run_script", json!({ "code": adding }));
        door.script([script(), script(), done()]);
        let turn = door.send(None, "Go");
        door.question().await;
        door.assistant.chats().stop(turn.chat).await.unwrap();
        if undo {
            let batch = door.assistant.chats().turn(turn.id).unwrap().receipt.batch;
            door.call("undo", json!({ "batch": batch })).await;
        }
        door.call("set_permission", json!({ "tools": ["send_mail"], "permission": "deny" })).await;

        retry(&door, &turn).await;
        assert_eq!(door.last_result()["error"]["code"], expected);
        assert_eq!(door.titles(json!({})).await, ["Stamps"]);
    }
}

#[tokio::test]
async fn a_script_that_was_stopped_before_it_changed_anything_runs_again() {
    let (door, sent) = with_mail().await;
    door.call("set_permission", json!({ "tools": ["send_mail"], "permission": "ask" })).await;
    let script =
        || Script::call("run_script", json!({ "code": "tools.send_mail({ query: 'Ann' })" }));
    door.script([script(), script(), done()]);
    let turn = door.send(None, "Go");
    door.question().await;
    door.assistant.chats().stop(turn.chat).await.unwrap();

    door.call("set_permission", json!({ "tools": ["send_mail"], "permission": "allow" })).await;
    retry(&door, &turn).await;
    assert_eq!(sent.all(), ["Ann"]);
}
