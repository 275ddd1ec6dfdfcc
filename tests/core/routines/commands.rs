//! Routines that are set to a skill or a workflow, and runs that are done over.

use assistant::{Answer, Focus, RoutineDraft, Turn, TurnState};
use factotum_tests::{door::Door, provider::Script};
use serde_json::{Value, json};

use super::{add, routine, runs, tick};

async fn skill(door: &Door) -> Value {
    let skill = json!({ "name": "digest", "description": "Use when", "instructions": "Be brief" });
    door.call("create_skill", json!({ "skill": skill })).await["id"].take()
}

async fn workflow(door: &Door, steps: &str) -> Value {
    let text = format!("name: digest\nsteps: {steps}\noutput: From the workflow");
    door.call("save_workflow", json!({ "text": text })).await["id"].take()
}

async fn run(door: &Door) -> Turn {
    door.finish(door.assistant.routines().run_routine(routine(door).id).expect("a run").id).await
}

async fn assert_cannot_run(door: &Door, words: &str) {
    let problem = routine(door).problem.expect("a problem to be shown beforehand");
    assert_eq!(run(door).await.error.as_ref(), Some(&problem));
    let told = tick(door).pop().expect("a notification");
    assert!(told.failed && told.body.contains(words), "{told:?}");
    assert!(door.model.requests().is_empty());
    assert!(door.assistant.reports().saved_reports().expect("the reports").is_empty());
}

#[tokio::test]
async fn one_whose_skill_is_off_or_gone_fails_and_runs_no_workflow_of_that_name() {
    let door = Door::open().await;
    let id = skill(&door).await;
    let saved = add(&door, "/digest", "every day");
    workflow(&door, "[{ tool: list_tasks }]").await;

    door.call("enable_skill", json!({ "id": id, "enabled": false })).await;
    assert_cannot_run(&door, "The skill digest is turned off").await;
    door.call("delete_skill", json!({ "id": id })).await;
    assert_cannot_run(&door, "There is no skill called digest").await;

    let renamed = RoutineDraft { name: "Other".into(), ..saved.draft };
    door.assistant.routines().save_routine(Some(saved.id), renamed.clone()).unwrap();
    assert_eq!(door.refusal("save_routine", json!({ "draft": renamed })).await, "unknown_command");
}

#[tokio::test]
async fn one_whose_workflow_is_denied_or_gone_fails() {
    let door = Door::open().await;
    let id = workflow(&door, "[{ tool: list_tasks }]").await;
    add(&door, "/digest", "every day");
    let denial = json!({ "tools": ["workflow__digest"], "permission": "deny" });
    door.call("set_permission", denial).await;
    assert_cannot_run(&door, "The workflow digest is set to Deny").await;

    door.call("delete_workflow", json!({ "id": id })).await;
    skill(&door).await;
    assert_cannot_run(&door, "There is no workflow called digest").await;
}

#[tokio::test]
async fn one_that_is_set_to_a_workflow_keeps_it_when_a_skill_takes_the_name() {
    let door = Door::open().await;
    workflow(&door, "[{ tool: list_tasks }]").await;
    add(&door, "/digest", "every day");
    skill(&door).await;
    assert_eq!(run(&door).await.reply(), "From the workflow");
}

#[tokio::test]
async fn cancelling_its_workflow_is_not_a_failure() {
    let door = Door::open().await;
    for steps in ["[{ ask: 'Which?' }]", "[{ tool: run_shell, with: { command: ls } }]"] {
        let id = workflow(&door, steps).await;
        let saved = add(&door, "/digest", "every day");
        let turn = door.assistant.routines().run_routine(saved.id).unwrap();
        door.assistant.chats().answer(door.question().await.id, Answer::Deny).unwrap();
        door.finish(turn.id).await;

        let last = routine(&door).last.unwrap();
        assert_eq!((tick(&door), last.state, last.error), (vec![], TurnState::Stopped, None));
        door.assistant.routines().delete_routine(saved.id).await.unwrap();
        door.call("delete_workflow", json!({ "id": id })).await;
    }
}

#[tokio::test]
async fn regenerating_a_reply_replaces_its_report_once_there_is_a_new_one() {
    let door = Door::open().await;
    add(&door, "Sum up", "every day");
    door.script([Script::text("First"), Script::text("Second"), Script::status(400, "no")]);
    let mut turn = run(&door).await;
    tick(&door);
    let report = door.assistant.reports().saved_reports().unwrap()[0].id;
    for state in [TurnState::Done, TurnState::Failed] {
        let again =
            door.assistant.chats().resend(turn.id, "Sum up".into(), Focus::default(), false);
        turn = door.finish(again.unwrap().id).await;
        tick(&door);

        let reports = door.assistant.reports().saved_reports().unwrap();
        let reports: Vec<_> = reports.iter().map(|it| (it.id, it.summary.as_deref())).collect();
        assert_eq!(reports, [(report, Some("Second"))]);
        let last = routine(&door).last.unwrap();
        assert_eq!((last.turn, last.state, runs(&door)), (turn.id, state, 1));
    }
}
