use factotum_tests::{door::Door, provider::Script};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};
use serde_json::{Value, json};

#[tokio::test]
async fn undoing_a_turn_leaves_a_task_that_the_user_edited_since() {
    let door = Door::open().await;
    let lines: Vec<_> =
        (1..=12).map(|number| json!({ "text": format!("Task n{number} today") })).collect();
    door.call("quick_add", json!({ "lines": lines })).await;
    let (turn, _) = door
        .use_tool("update_task", json!({ "ids": (1..=12).collect::<Vec<_>>(), "due": "friday" }))
        .await;
    door.edit(&json!("5"), json!({ "title": "Mine" })).await;

    let reversal = door.assistant.tasks().undo(turn.receipt.batch).unwrap();

    assert_eq!((reversal.count, reversal.kept.len(), reversal.kept[0].id.as_str()), (11, 1, "5"));
    assert_eq!(door.titles(json!({ "view": "upcoming" })).await, ["Mine"]);
}

#[tokio::test]
async fn an_edit_made_in_the_middle_of_a_turn_survives_its_undo() {
    let door = Door::open().await;
    door.add("Report").await;
    let (second, gate) = Script::text("One more thing to do")
        .and_call("update_task", json!({ "ids": ["1"], "priority": "high" }))
        .held();
    door.script([
        Script::call("update_task", json!({ "ids": ["1"], "due": "fri" })),
        second,
        Script::text("Ok"),
    ]);
    let turn = door.send(None, "go");
    gate.reached().await;
    door.edit(&json!("1"), json!({ "notes": "mine" })).await;
    gate.release();

    door.assistant.tasks().undo(door.finish(turn.id).await.receipt.batch).unwrap();

    let task = door.task(&json!("1")).await;
    assert_eq!([&task["notes"], &task["priority"]], ["mine", "medium"]);
}

#[tokio::test]
async fn undo_never_orphans_a_subtask_and_a_new_change_ends_redo() {
    let door = Door::open().await;
    let added = door.call("add_task", json!({ "fields": { "title": "Trip" } })).await;
    door.call("add_task", json!({ "fields": { "title": "Pack", "parent": "1" } })).await;
    let reversal = door.call("undo", json!({ "batch": added["receipt"]["batch"] })).await;
    assert_eq!((&reversal["count"], &reversal["kept"][0]["title"]), (&json!(0), &json!("Trip")));

    door.add("Something else").await;
    assert_eq!(door.refusal("redo", json!({})).await, "nothing_to_redo");
}

fn command() -> impl Strategy<Value = (&'static str, Value)> {
    let id = || (1..10_u8).prop_map(|id| id.to_string());
    let pick =
        |choices: Value| prop::sample::select(choices.as_array().cloned().unwrap_or_default());
    let lines = pick(json!([
        "Milk",
        "Rent every month #Home p1",
        "开会 明天下午3点 @work",
        "Run daily #Work"
    ]));
    let edits = pick(json!([
        { "status": "done" }, { "status": "open" }, { "status": "cancelled" }, { "title": "New" },
        { "due": "fri 9am" }, { "clear": ["due", "project"] }, { "project": "Work", "heading": "H" },
        { "add_tags": ["a"] }, { "someday": true }, { "repeat": "3 days after completion" },
        { "parent": "1" }, { "parent": "2" }, { "parent": "4" }, { "clear": ["parent"] },
    ]));
    let project_edits = pick(json!([
        { "action": "archive" }, { "action": "delete" }, { "action": "create" },
        { "action": "rename", "to": "WORK" }, { "action": "rename", "to": "Job" },
        { "action": "add_heading", "heading": "G" }, { "action": "remove_heading", "heading": "H" },
    ]));
    prop_oneof![
        3 => lines.prop_map(|text| ("quick_add", json!({ "lines": [{ "text": text }] }))),
        6 => (id(), id(), edits).prop_map(|(a, b, edit)| ("edit_tasks", json!({ "ids": [a, b], "edit": edit }))),
        1 => (id(), id()).prop_map(|(a, b)| ("edit_tasks", json!({ "ids": [a], "edit": {}, "place": { "before": b } }))),
        1 => id().prop_map(|id| ("delete_tasks", json!({ "ids": [id] }))),
        2 => project_edits.prop_map(|edit| ("edit_project", json!({ "name": "Work", "edit": edit }))),
    ]
}

async fn state(door: &Door) -> Value {
    json!([
        door.every_task().await,
        door.call("overview", json!({})).await,
        door.titles(json!({ "text": "new" })).await
    ])
}

#[tokio::test]
async fn any_sequence_of_edits_undone_restores_the_start_and_redone_the_end() {
    let mut seeded = TestRunner::deterministic();
    for _ in 0..20 {
        let commands =
            prop::collection::vec(command(), 25).new_tree(&mut seeded).unwrap().current();
        let door = Door::open().await;
        for line in ["A #Work", "B every week", "C @work", "D tomorrow 8am", "E", "F #Home"] {
            door.add(line).await;
        }
        let mut states = vec![state(&door).await];
        for (name, args) in &commands {
            let Ok(reply) = door.attempt(name, args.clone()).await else { continue };
            if reply["batch"].is_string() || reply["receipt"]["batch"].is_string() {
                states.push(state(&door).await);
            }
        }
        for expected in states.iter().rev().skip(1) {
            assert_eq!(door.assistant.tasks().undo(None).unwrap().kept, [], "{commands:?}");
            assert_eq!(&state(&door).await, expected, "{commands:?}");
        }
        for expected in &states[1..] {
            door.assistant.tasks().redo(None).unwrap();
            assert_eq!(&state(&door).await, expected, "{commands:?}");
        }
    }
}
