use assistant::{Event, Topic};
use eval::EvaluationState;
use factotum_tests::{door::Door, provider::Script, wait::eventually};
use serde_json::json;

use super::{DENTIST, add, attempt, done, list, reasons, score, suite};

const TWO: &str = "
- { id: first, messages: [add milk], expect: { added: [{ title: milk }] } }
- { id: second, messages: [add eggs], expect: { added: [{ title: eggs }] } }
";

#[tokio::test]
async fn a_run_shows_progress_and_can_be_stopped() {
    let door = Door::open().await;
    let (held, _gate) = done().held();
    door.script([add("Milk", ""), done(), held]);
    let (request, mut events) =
        (json!({ "request": { "suite": suite(&door, TWO).suite } }), door.assistant.subscribe());
    let id = door.call("start_evaluation", request.clone()).await["id"].take();
    eventually("the second case", async || (door.model.requests().len() == 3).then_some(())).await;

    let run = door.another_core().evaluations.list().unwrap().remove(0);
    assert_eq!(
        (run.about.state, run.scorecard.score.cases, run.about.total),
        (EvaluationState::Running, 1, 2)
    );
    let events = std::iter::from_fn(|| events.try_recv().ok());
    assert_eq!(
        events.filter(|event| matches!(event, Event::Changed { topic: Topic::Evaluation })).count(),
        2
    );
    assert_eq!(door.refusal("start_evaluation", request).await, "evaluation_running");
    assert_eq!(door.refusal("delete_evaluation", json!({ "id": id })).await, "evaluation_running");

    door.call("stop_evaluation", json!({})).await;
    let report = door.call("evaluation", json!({ "id": id })).await;
    assert_eq!(
        (&report["run"]["state"], &report["cases"][0]["passed"]),
        (&json!("stopped"), &json!(true))
    );
    door.call("delete_evaluation", json!({ "id": id })).await;
    assert!(list(&door, "evaluations").await.is_empty());
}

#[tokio::test]
async fn two_runs_are_compared_case_by_case() {
    let mut door = Door::open().await;
    score(&door, TWO, [done(), add("Eggs", "")]).await;
    let three = format!("{TWO}- {{ id: third, messages: [hello], expect: {{}} }}");
    score(&door, &three, [add("Milk", "")]).await;
    door.restart().await;

    let runs = list(&door, "evaluations").await;
    let compared = door
        .call("compare_evaluations", json!({ "before": runs[1]["id"], "after": runs[0]["id"] }))
        .await;
    let changes = compared["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| json!([case["id"], case["change"]]));
    assert_eq!(
        json!(changes.collect::<Vec<_>>()),
        json!([["second", "broken"], ["first", "fixed"], ["third", "unmatched"]])
    );
}

#[tokio::test]
async fn a_provider_that_is_down_is_an_error_and_no_score() {
    let door = Door::open().await;
    for (status, code) in [(500, "provider_error"), (401, "wrong_key")] {
        door.model.always(move |_| Script::status(status, json!({ "error": { "message": "no" } })));
        assert_eq!(&*attempt(&door, suite(&door, TWO)).await.unwrap_err().code, code);
        let run = door.core.evaluations.list().unwrap().remove(0);
        assert_eq!((run.about.state, run.scorecard.score.cases), (EvaluationState::Failed, 0));
    }
}

#[tokio::test]
async fn a_case_that_runs_out_of_time_fails_and_the_run_goes_on() {
    let door = Door::open().await;
    let (held, _gate) = done().held();
    let slow = "- { id: slow, seconds: 2, messages: [hello], expect: {} }\n- { id: next, messages: [hi], expect: {} }";
    door.model.always(
        move |request| if request.to_string().contains("hello") { held.clone() } else { done() },
    );
    let (_, cases) = attempt(&door, suite(&door, slow)).await.unwrap();
    assert_eq!((reasons(&cases[0]), cases[1].passed), (vec!["The case took more than 2 s."], true));
}

#[tokio::test]
async fn the_chosen_model_answers_with_its_own_key_and_is_named() {
    let door = Door::open_with(|options| options.provider = None).await;
    door.model.require_key("the-key");
    door.model.set_models(&["usual", "other"]);
    door.model.always(|_| done());
    let draft = json!({ "preset": "custom", "base_url": door.model.url(), "model": "usual", "key": "the-key", "this_run_only": true });
    let provider = door.call("save_provider", json!({ "draft": draft })).await;
    let model = serde_json::from_value(json!({ "provider": provider, "model": "other" })).unwrap();

    let request = eval::EvaluationRequest { model, ..suite(&door, DENTIST) };
    let run = door.core.evaluations.evaluate(request, |_| {}).await.unwrap();
    assert_eq!((&*run.about.model, run.about.address), ("other", door.model.url()));
    assert_eq!(door.last_request()["model"], "other");
}

#[tokio::test]
async fn a_start_removes_the_scratch_data_of_dead_runs_only() {
    let door = Door::open().await;
    let (held, _gate) = done().held();
    door.script([held]);
    let request = json!({ "request": { "suite": suite(&door, TWO).suite } });
    door.call("start_evaluation", request).await;
    eventually("the first case", async || (door.model.requests().len() == 1).then_some(())).await;
    let folders = || door.home().join("scratch").read_dir().unwrap().count();
    let (in_use, left_behind) = (folders(), door.home().join("scratch/99-killed"));
    std::fs::create_dir(&left_behind).unwrap();
    std::fs::write(left_behind.join("factotum.db"), "a case").unwrap();

    door.another();
    assert_eq!((left_behind.exists(), folders()), (false, in_use));
    door.call("stop_evaluation", json!({})).await;
    assert!(in_use > 0 && folders() == 0);
}
