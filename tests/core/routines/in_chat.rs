use assistant::{Answer, Ask, Preview, RoutineAction};
use factotum_tests::models::real_models;
use factotum_tests::{door::Door, provider::Script, tools::offered};
use serde_json::{Value, json};

use super::{add, next, routine};

fn proposal(schedule: &str) -> [Script; 2] {
    let arguments = json!({ "name": "Brief", "schedule": schedule, "prompt": "/morning-brief" });
    [Script::call("add_routine", arguments), Script::text("Done.")]
}

#[tokio::test]
async fn it_is_confirmed_every_time_and_a_no_makes_nothing() {
    let door = Door::open().await;
    door.call("set_permission", json!({ "tools": ["add_routine"], "permission": "allow" })).await;
    for (answer, count) in [(Answer::Deny, 0), (Answer::Always, 1), (Answer::Deny, 1)] {
        door.script(proposal("every weekday at 8"));
        let turn = door.send(None, "every weekday at 8, brief me");
        let question = door.question().await;
        let Ask::Approval {
            preview: Some(Preview::Routine { message, timing, .. }),
            every_time: true,
            ..
        } = question.ask
        else {
            panic!("{question:?}")
        };
        assert_eq!(
            (&*message, &*timing.words.zh),
            ("/morning-brief", "每个工作日（周一至周五），08:00")
        );
        door.assistant.chats().answer(question.id, answer).unwrap();
        door.finish(turn.id).await;
        assert_eq!(door.assistant.routines().list().unwrap().len(), count);
    }
    assert_eq!(
        (&*routine(&door).draft.name, next(&door).as_deref()),
        ("Brief", Some("2027-03-09T08:00"))
    );
}

#[tokio::test]
async fn a_bad_schedule_goes_back_to_the_model_without_a_question() {
    let door = Door::open().await;
    door.script(proposal("every minute"));
    door.say("Brief me every minute").await;
    assert!(door.last_message().contains("more than once an hour"), "{}", door.last_message());
}

#[tokio::test]
async fn a_routine_cannot_make_another() {
    let door = Door::open().await;
    let id = add(&door, "Set up a routine", "every day").id;
    door.script(proposal("every hour"));
    door.finish(door.assistant.routines().run_routine(id).unwrap().id).await;
    assert!(door.last_message().contains("cannot set up or change"));
    assert_eq!(door.assistant.routines().list().unwrap().len(), 1);
}

#[tokio::test]
async fn work_for_the_assistant_is_routed_to_it_and_a_reminder_is_not() {
    let by_words = Door::open().await;
    let models = real_models().await;
    let by_meaning = Door::open_with(move |options| options.models.clone_from(&models)).await;
    for door in [by_words, by_meaning] {
        door.assistant.settle().await.unwrap();
        door.model.always(|_| Script::text("OK."));
        for message in [
            "every weekday at 8, brief me",
            "Every Friday afternoon, send me a summary of what I finished",
            "每个工作日早上八点给我一份简报",
            "每天晚上帮我总结今天的任务",
        ] {
            door.say(message).await;
            assert!(offered(&door.last_request()).contains(&"add_routine"), "{message}");
        }
        for message in ["remind me every Monday to water the plants", "每周一提醒我交周报"]
        {
            let route = door.call("route", json!({ "query": message })).await;
            assert_eq!(route["candidates"][0]["key"], "add_task", "{route}");
        }
    }
}

#[tokio::test]
async fn a_command_that_does_not_exist_is_refused_with_those_that_do() {
    let door = Door::open().await;
    let routine =
        json!({ "name": "Brief", "schedule": "every day at 8", "prompt": "/morning-breif" });
    let (_, result) = door.use_tool("add_routine", routine).await;
    assert!(result["error"]["suggestion"].as_str().unwrap().contains("/morning-brief"));
}

/// The model edits the routine, and the user answers. Returns what they were asked.
async fn edit(door: &Door, mut arguments: Value, answer: Answer) -> Preview {
    arguments["routine"] = "digest".into();
    door.script([Script::call("edit_routine", arguments), Script::text("Done.")]);
    let turn = door.send(None, "change my digest");
    let question = door.question().await;
    door.assistant.chats().answer(question.id, answer).expect("the answer to be taken");
    door.finish(turn.id).await;
    let Ask::Approval { preview: Some(preview), every_time: true, .. } = question.ask else {
        panic!("{question:?}")
    };
    preview
}

#[tokio::test]
async fn it_is_changed_paused_and_deleted_only_after_a_yes() {
    let door = Door::open().await;
    door.call("set_permission", json!({ "tools": ["edit_routine"], "permission": "allow" })).await;
    add(&door, "Sum up my day", "every day at 8pm");

    let asked = edit(&door, json!({ "schedule": "every Friday at 5pm" }), Answer::Once).await;
    let Preview::Routine { action: RoutineAction::Change, timing, .. } = asked else { panic!() };
    assert_eq!(timing.next, routine(&door).timing.next);
    assert_eq!(next(&door).as_deref(), Some("2027-03-12T17:00"));
    assert!(offered(&door.last_request()).contains(&"edit_routine"));

    edit(&door, json!({ "paused": true }), Answer::Once).await;
    edit(&door, json!({ "prompt": "Sum up my week" }), Answer::Once).await;
    let listed = door.use_tool("list_routines", json!({})).await.1["routines"][0].take();
    assert_eq!([&listed["paused"], &listed["prompt"]], [&json!(true), &json!("Sum up my week")]);
    let both = json!({ "routine": "Digest", "paused": false, "prompt": "Something else" });
    assert_eq!(door.use_tool("edit_routine", both).await.1["error"]["code"], "invalid_arguments");
    edit(&door, json!({ "paused": false }), Answer::Once).await;

    edit(&door, json!({ "delete": true }), Answer::Deny).await;
    assert_eq!(next(&door).as_deref(), Some("2027-03-12T17:00"));
    edit(&door, json!({ "delete": true }), Answer::Once).await;
    assert!(door.assistant.routines().list().unwrap().is_empty());
}

#[tokio::test]
async fn a_name_that_two_routines_have_changes_neither() {
    let door = Door::open().await;
    add(&door, "Sum up my day", "every day at 8pm");
    add(&door, "Sum up my week", "every Friday at 5pm");
    let result =
        door.use_tool("edit_routine", json!({ "routine": "Digest", "delete": true })).await.1;
    assert!(result["error"]["message"].as_str().unwrap().starts_with("Several"));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn at_a_terminal_it_is_created_only_after_a_yes() {
    for (answer, is_created) in [("\n", false), ("a\n", false), ("y\n", true), ("是\n", true)] {
        let terminal = factotum_tests::terminal::Terminal::open().await;
        proposal("every weekday at 8").into_iter().for_each(|step| terminal.model.push(step));
        let shown = terminal.type_into(answer, "ask 'set up a routine'").await.stdout;
        assert!(shown.contains("Create? [y]es, [N]o"), "{shown}");
        assert_eq!(shown.contains("Created the routine"), is_created, "{shown}");
        assert_eq!(shown.contains("Nothing changed"), !is_created, "{shown}");
    }
}
