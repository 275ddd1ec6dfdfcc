use assistant::{Actor, Answer, Destination, Effect, Focus, RoutineDraft, TurnState};
use factotum_tests::{
    door::Door,
    provider::Script,
    tools::{StandIn, source},
};
use serde_json::json;

use super::{Told, add, finish_run, next, routine, runs, tick, tick_at};

#[tokio::test]
async fn the_answer_is_told_and_saved_and_each_run_begins_afresh() {
    let door = Door::open().await;
    door.add("Buy milk").await;
    add(&door, "Sum up my day", "every day at 8");
    let answer = "## Today\n\n-5°C\n\n- [ ] **Buy** [milk](task:1)";
    door.script([
        Script::text("Looking.").and_call("add_task", json!({ "title": "Call back" })),
        Script::text(answer),
    ]);
    tick_at(&door, "03-09T08:00");
    let turn = finish_run(&door).await;

    let told = tick(&door);
    let report = door.assistant.reports().saved_reports().unwrap().remove(0);
    let destination = Destination::Report(report.id);
    assert_eq!(told, [Told { body: "Today · -5°C · Buy milk".into(), failed: false, destination }]);
    assert_eq!(
        (&*report.title, report.summary.as_deref(), report.chat),
        ("Digest", Some(answer), Some(turn.chat))
    );
    assert_eq!(routine(&door).last.unwrap().report, Some(report.id));

    let path = door.scratch("digest.md");
    door.call("export_report", json!({ "title": "Digest", "summary": answer, "path": path })).await;
    assert_eq!(std::fs::read_to_string(path).unwrap(), format!("# Digest\n\n{answer}\n"));

    // Undo is for what the user did last, not for what ran behind their back.
    door.assistant.tasks().undo(None).unwrap();
    assert_eq!(door.titles(json!({})).await, ["Call back"]);

    door.script([Script::text("Nothing new."), Script::text("Because.")]);
    tick_at(&door, "03-10T08:00");
    finish_run(&door).await;
    assert!(!door.last_request().to_string().contains("Call back"));

    assert_eq!(runs(&door), 2);
    door.say_in(turn.chat, "Why?").await;
    assert_eq!(runs(&door), 1, "a run that the user writes in becomes their chat");
}

#[tokio::test]
async fn the_brief_needs_no_model_and_a_prompt_says_that_it_does() {
    let door = Door::open_with(|options| options.provider = None).await;
    door.add("Pay the plumber tomorrow").await;
    let brief = door.assistant.routines().suggested_routines().unwrap().remove(0);
    let id = door.assistant.routines().save_routine(None, brief).unwrap().id;
    tick_at(&door, "03-09T08:00");
    assert_eq!(finish_run(&door).await.error, None);
    assert!(!tick(&door)[0].failed);
    let summary = door.assistant.reports().saved_reports().unwrap().remove(0).summary.unwrap();
    assert!(summary.contains("Pay the plumber"), "{summary}");

    door.assistant
        .routines()
        .save_routine(Some(id), RoutineDraft::new("Digest", "Sum up", "every day"))
        .unwrap();
    let turn = door.finish(door.assistant.routines().run_routine(id).unwrap().id).await;
    let error = turn.error.unwrap();
    let body = format!("This routine didn't finish. {}", error.message.en);
    assert_eq!(&*error.code, "no_model");
    assert_eq!(
        tick(&door),
        [Told { body, failed: true, destination: Destination::Chat(turn.chat) }]
    );
    assert_eq!(door.assistant.reports().saved_reports().unwrap().len(), 1);
}

#[tokio::test]
async fn the_weekly_review_follows_its_skill() {
    let door = Door::open().await;
    let review = door.assistant.routines().suggested_routines().unwrap().remove(1);
    door.assistant.routines().save_routine(None, review).unwrap();
    door.script([Script::text("A quiet week.")]);
    tick_at(&door, "03-12T16:00");
    assert_eq!(finish_run(&door).await.skill.as_deref(), Some("weekly-review"));
}

async fn waiting_to_post() -> Door {
    let post =
        StandIn::new("post", "Post a message", |_| json!("posted")).with_effect(Effect::Outside);
    let door = Door::open_with(move |options| options.tools = vec![source([post.clone()])]).await;
    add(&door, "Post the news", "every day at 8");
    door.script([Script::call("post", json!({})), Script::text("Posted.")]);
    tick_at(&door, "03-09T08:00");
    door.question().await;
    door
}

#[tokio::test]
async fn a_run_waits_for_approval_and_is_never_overlapped() {
    let door = waiting_to_post().await;
    let (question, id) = (door.question().await, routine(&door).id);
    assert_eq!(question.asker, Actor::Routine { name: "Digest".into() });
    assert_eq!(routine(&door).last.unwrap().chat, question.chat);

    let told = tick_at(&door, "03-10T08:00");
    assert_eq!((told.len(), told[0].destination), (1, Destination::Chat(question.chat)));
    assert_eq!(door.refusal("run_routine", json!({ "id": id })).await, "routine_running");
    assert_eq!((runs(&door), door.model.requests().len()), (1, 1));
    assert_eq!(next(&door).as_deref(), Some("2027-03-11T08:00"));

    door.assistant.chats().answer(question.id, Answer::Once).unwrap();
    finish_run(&door).await;
    assert_eq!((door.last_result(), &*tick(&door)[0].body), (json!("posted"), "Posted."));
}

#[tokio::test]
async fn a_run_that_quitting_cut_off_says_so() {
    let mut door = waiting_to_post().await;
    door.another().shutdown().await;
    assert_eq!(
        routine(&door).last.unwrap().state,
        TurnState::Running,
        "another process leaves it alone"
    );

    door.restart().await;
    assert_eq!(&*routine(&door).last.unwrap().error.unwrap().code, "interrupted");
    assert!(tick(&door)[0].body.contains("Factotum closed"));
    assert_eq!((tick(&door), runs(&door)), (vec![], 1));
}

#[tokio::test]
async fn a_run_that_a_crash_left_running_is_ended_and_holds_nothing_up() {
    let door = waiting_to_post().await;
    stop_run(&door).await;
    let database = rusqlite::Connection::open(door.home().join("factotum.db")).unwrap();
    database.execute("UPDATE turns SET state = 'running'", []).unwrap();

    let told = tick_at(&door, "03-10T08:00");
    assert!(told[0].failed && told[0].body.contains("Factotum closed"), "{told:?}");
    assert_eq!(runs(&door), 2);
}

async fn stop_run(door: &Door) {
    let run = routine(door).last.expect("a run");
    door.assistant.chats().stop(run.chat).await.expect("it to stop");
}

#[tokio::test]
async fn stopping_is_not_told_and_deleting_stops() {
    let door = waiting_to_post().await;
    stop_run(&door).await;
    assert_eq!(tick(&door), []);

    let door = waiting_to_post().await;
    door.assistant.routines().delete_routine(routine(&door).id).await.unwrap();
    assert!(door.assistant.chats().questions().unwrap().is_empty());
    assert_eq!((tick_at(&door, "03-10T08:00"), runs(&door)), (vec![], 1));
}

#[tokio::test]
async fn a_run_ends_at_its_limit_and_retry_keeps_the_limit() {
    let door = Door::open().await;
    let draft =
        RoutineDraft { max_tokens: Some(10), ..RoutineDraft::new("Digest", "Sum up", "every day") };
    let id = door.assistant.routines().save_routine(None, draft.clone()).unwrap().id;
    door.script([Script::call("list_tasks", json!({})), Script::text("Nothing to do.")]);
    let turn = door.assistant.routines().run_routine(id).unwrap().id;
    for _ in 0..2 {
        assert_eq!(&*door.finish(turn).await.error.unwrap().code, "routine_limit");
        assert_eq!((tick(&door)[0].failed, door.model.requests().len()), (true, 1));
        door.assistant.chats().retry(turn, Focus::default()).unwrap();
    }
    door.finish(turn).await;

    door.assistant
        .routines()
        .save_routine(Some(id), RoutineDraft { max_tokens: None, ..draft })
        .unwrap();
    door.assistant.chats().retry(turn, Focus::default()).unwrap();
    door.finish(turn).await;
    assert_eq!(tick(&door)[0].body, "Nothing to do.");
}

#[tokio::test]
async fn a_run_can_only_propose_a_memory_and_is_named_as_its_origin() {
    let door = Door::open().await;
    let id = add(&door, "Remember that I like oolong", "every day").id;
    door.script([
        Script::call("remember", json!({ "text": "I like oolong" })),
        Script::text("Asked."),
    ]);
    door.finish(door.assistant.routines().run_routine(id).unwrap().id).await;

    let proposals = door.call("memory_proposals", json!({})).await;
    assert_eq!(proposals[0]["origin"], json!({ "kind": "routine", "name": "Digest" }));
    assert!(door.assistant.memories().list(None).unwrap().is_empty());
}

#[tokio::test]
async fn forgetting_reaches_a_routines_name_prompt_and_reports() {
    let door = Door::open().await;
    let secret = "My cousin Zorblatt lives in Quimperle";
    let memory = door.call("add_memory", json!({ "text": secret })).await;
    let draft = RoutineDraft::new(secret, &format!("{secret}. Check the weather."), "every day");
    let id = door.assistant.routines().save_routine(None, draft).unwrap().id;
    door.script([
        Script::call("add_task", json!({ "title": "Pack a coat" }))
            .and_call("remember", json!({ "text": "I like oolong" })),
        Script::text(format!("{secret}. It is sunny.")),
    ]);
    door.finish(door.assistant.routines().run_routine(id).unwrap().id).await;
    tick(&door);

    door.call(
        "forget_memory",
        json!({ "id": memory["id"], "keep_conversation": true, "ticked": "all" }),
    )
    .await;
    assert_eq!(door.files_holding("Zorblatt"), [""; 0]);
    assert!(routine(&door).draft.message.ends_with("Check the weather."));
    assert_eq!(door.assistant.upkeep().unregistered_places().unwrap(), [""; 0]);
}
