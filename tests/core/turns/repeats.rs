use assistant::TurnState;

use super::*;

fn count() -> Script {
    Script::call("count_mail", "{}")
}

#[tokio::test]
async fn done_then_open_then_done_leaves_the_task_done() {
    let door = Door::open().await;
    door.add("Report").await;
    door.script([set_status("done"), set_status("open"), set_status("done"), done()]);
    door.say("Go").await;
    assert_eq!(door.task(&json!("1")).await["status"], "done");
}

#[tokio::test]
async fn an_outside_call_runs_again_after_another_for_as_long_as_there_is_progress() {
    let (door, sent) = with_mail().await;
    door.script((0..5).flat_map(|_| [mail("Ann"), count()]).chain([done()]));
    let turn = door.say("Go").await;
    assert_eq!((turn.state, sent.all().len()), (TurnState::Done, 5));
    assert_eq!(door.last_result(), 5);
}

#[tokio::test]
async fn a_round_repeated_for_ever_sends_and_adds_once_and_is_stopped() {
    let (door, sent) = with_mail().await;
    door.model.always(|_| {
        (mail("Ann").and_call("add_task", json!({ "title": "A" })))
            .and_call("add_task", json!({ "title": "B" }))
    });
    let turn = door.say("Go").await;
    assert_eq!(&*turn.error.unwrap().code, "repeating");
    assert_eq!((sent.all().len(), door.every_task().await.len()), (1, 2));
}

#[tokio::test]
async fn a_script_that_fails_after_a_write_is_not_run_again() {
    let door = Door::open().await;
    let code = "tools.add_task({ title: 'A' }); throw new Error('oops')";
    door.model.always(move |_| Script::call("run_script", json!({ "code": code })));
    door.say("Go").await;
    assert_eq!(door.titles(json!({})).await, ["A"]);
}

#[tokio::test]
async fn a_task_is_added_again_only_once_the_first_is_gone() {
    for (edit, open) in [
        (json!({ "priority": "high" }), &["Milk"][..]),
        (json!({ "delete": true }), &["Milk"]),
        (json!({ "status": "done" }), &["Milk"]),
        (json!({ "title": "Oat milk" }), &["Oat milk", "Milk"]),
    ] {
        let (door, mut arguments) = (Door::open().await, edit.clone());
        arguments["ids"] = json!(["1"]);
        door.script([add("Milk"), Script::call("update_task", arguments), add("Milk"), done()]);
        door.say("Go").await;
        assert_eq!(door.titles(json!({})).await, open, "{edit}");
    }
}

#[tokio::test]
async fn a_call_runs_again_if_the_user_has_changed_its_task_meanwhile() {
    let door = Door::open().await;
    door.add("Report").await;
    let (again, gate) = set_status("done").held();
    door.script([set_status("done"), again, done()]);
    let turn = door.send(None, "Go");
    gate.reached().await;
    door.edit(&json!("1"), json!({ "status": "open" })).await;
    gate.release();
    door.finish(turn.id).await;
    assert_eq!(door.task(&json!("1")).await["status"], "done");
}

#[tokio::test]
async fn retry_sends_and_adds_nothing_twice() {
    let (door, sent) = with_mail().await;
    let steps = || [mail("Ann"), add("A"), mail("Bo"), add("B")];
    door.script(steps().into_iter().chain([broken()]));
    let turn = door.say("Go").await;
    for last in [broken(), done()] {
        door.script(steps().into_iter().chain([last]));
        retry(&door, &turn).await;
    }
    assert_eq!(sent.all(), ["Ann", "Bo"]);
    assert_eq!(door.titles(json!({})).await, ["A", "B"]);
}

#[tokio::test]
async fn retry_after_undo_does_again_what_was_undone_and_only_that() {
    let door = Door::open().await;
    door.add("Report").await;
    let steps = || [add("Alpha"), add("Beta"), write("One"), set_status("done")];
    door.script(steps().into_iter().chain([broken()]));
    let turn = door.say("Go").await;
    door.edit(&json!("3"), json!({ "priority": "high" })).await;
    door.assistant.tasks().undo(turn.receipt.batch).unwrap();

    door.script(steps().into_iter().chain([done()]));
    let receipt = retry(&door, &turn).await.receipt;

    assert_eq!(door.titles(json!({})).await, ["Beta", "Alpha"]);
    let titles: Vec<_> = receipt.changes.iter().map(|change| change.title.as_str()).collect();
    assert_eq!((titles, receipt.undone_count), (vec!["Beta", "Alpha", "plan.md", "Report"], 0));
    assert!(door.last_request().to_string().contains(r#"added task 2 \"Alpha\""#));
    assert_eq!(door.call("undo", json!({})).await["count"], 3);
}

#[tokio::test]
async fn the_last_write_before_a_failure_is_made_again_only_if_it_was_undone() {
    for undone in [false, true] {
        let door = Door::open().await;
        let edit = json!({ "path": "plan.md", "old_text": "One", "new_text": "One more" });
        let append = || Script::call("edit_file", &edit);
        door.script([write("One"), done(), append(), broken(), append(), done()]);
        let first = door.say("Write it").await;
        let turn = door.say_in(first.chat, "Add to it").await;
        if undone {
            door.assistant.tasks().undo(turn.receipt.batch).unwrap();
        }
        retry(&door, &turn).await;
        assert_eq!(std::fs::read_to_string(&first.receipt.changes[0].id).unwrap(), "One more");
    }
}
