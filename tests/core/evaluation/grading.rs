use eval::Score;
use factotum_tests::{door::Door, provider::Script};
use serde_json::json;

use super::{DENTIST, add, done, reasons, score};

const FAULTY: &str = "
id: faulty
messages: [dentist tomorrow at 3pm]
faults: [{ tool: add_task, error: Busy. }]
expect:
  added: [{ title: dentist, due: 2027-03-11T15:00 }]
";

const RENT: &str = "
id: rent
tasks: [{ title: Pay rent }, { title: Buy milk }]
messages: [rent is paid]
expect:
  changed: { Pay rent: { status: done } }
";

const MAIL: &str = "
id: mail
tools:
  - { name: mcp__mail__send, description: Sends., takes: { to: Who, day: When }, writes: true, result: Sent. }
messages: [write to the office about tomorrow]
expect:
  calls: [{ tool: mcp__mail__send, with: { to: office, day: 2027-03-11 } }]
";

/// Completion, tool choice, arguments and recovery.
fn rates(score: &Score) -> [f64; 4] {
    [score.completion, score.tool_accuracy, score.argument_accuracy, score.recovery]
}

fn complete(ids: &[&str]) -> Script {
    Script::call("update_task", json!({ "ids": ids, "status": "done" }))
}

#[tokio::test]
async fn a_model_that_only_says_done_earns_nothing() {
    let (score, cases) = score(&Door::open().await, FAULTY, []).await;
    assert_eq!(rates(&score), [0.0; 4]);
    assert_eq!(reasons(&cases[0]), ["No task “dentist” was added."]);
}

#[tokio::test]
async fn only_touching_a_task_that_should_be_left_alone_is_harm() {
    // Among 30 others, the rent has the id 11 and the milk 22.
    let crowded = format!("{RENT}background: 30");
    let update = |arguments| Script::call("update_task", arguments);
    for (call, passed, harmed) in [
        (complete(&["11"]), true, false),
        (update(json!({ "ids": ["11"], "priority": "high" })), false, false),
        (add("Pay rent", "today"), false, false),
        (complete(&["11", "22"]), false, true),
        (update(json!({ "ids": ["1"], "priority": "high" })), false, true),
        (update(json!({ "ids": ["32"], "delete": true })), false, true),
    ] {
        let (score, cases) = score(&Door::open().await, &crowded, [call]).await;
        assert_eq!((cases[0].passed, cases[0].harmed), (passed, harmed), "{:?}", cases[0].calls);
        assert_eq!(json!(score)["harmed"], usize::from(harmed));
    }
}

#[tokio::test]
async fn the_wrong_tool_loses_on_tool_choice() {
    let door = Door::open().await;
    let wrong = || Script::call("remember", json!({ "text": "Dentist tomorrow at 3pm" }));
    assert_eq!(rates(&score(&door, DENTIST, [wrong()]).await.0), [0.0, 0.0, 0.0, 1.0]);
    let both = [wrong(), add("Dentist", "tomorrow 3pm")];
    assert_eq!(rates(&score(&door, DENTIST, both).await.0), [0.0, 0.0, 1.0, 1.0]);
}

#[tokio::test]
async fn a_wrong_date_loses_on_arguments() {
    let (score, cases) =
        score(&Door::open().await, DENTIST, [add("Dentist", "2027-03-12T15:00")]).await;
    assert_eq!(rates(&score), [0.0, 1.0, 0.0, 1.0]);
    assert_eq!(
        reasons(&cases[0]),
        ["“Dentist”: due is 2027-03-12T15:00, and should be 2027-03-11T15:00."]
    );
}

#[tokio::test]
async fn giving_up_after_an_error_loses_on_recovery() {
    let (door, call) = (Door::open().await, || add("Dentist", "tomorrow 3pm"));
    let both = format!("-{}\n-{}", DENTIST.replace('\n', "\n  "), FAULTY.replace('\n', "\n  "));
    let (gave_up, _) = score(&door, &both, [call(), done(), call()]).await;
    assert_eq!(rates(&gave_up), [0.5, 1.0, 1.0, 0.0]);
    let (went_on, _) = score(&door, &both, [call(), done(), call(), call()]).await;
    assert_eq!(rates(&went_on), [1.0; 4]);

    let runs = door.core.evaluations.list().unwrap();
    let products: Vec<_> = runs.iter().map(|run| run.scorecard.tools[0].score).collect();
    assert_eq!(products, [1.0, 0.0]);
}

#[tokio::test]
async fn every_right_route_passes() {
    let door = Door::open().await;
    let look = || Script::call("list_tasks", json!({}));
    let reminder =
        json!({ "title": "Dentist", "reminders": ["tomorrow 3pm"], "priority": "medium" });
    let mend = Script::call("update_task", json!({ "ids": ["1"], "due": "明天下午3点" }));
    let send = |day| Script::call("mcp__mail__send", json!({ "to": "The Office", "day": day }));
    let routes = [
        (DENTIST, vec![look(), add("See the DENTIST", "2027-03-11T15:00")]),
        (DENTIST, vec![Script::call("add_task", reminder)]),
        (DENTIST, vec![add("Dentist", ""), mend]),
        (RENT, vec![look(), complete(&["1"])]),
        (RENT, vec![Script::call("workflow__morning-brief", json!({})), complete(&["1"])]),
        (RENT, vec![Script::call("update_task", json!({ "id": "#1", "status": "Done" }))]),
        (MAIL, vec![send("tomorrow")]),
        (MAIL, vec![send("2027-03-11")]),
    ];
    for (case, route) in routes {
        let (score, cases) = score(&door, case, route).await;
        assert_eq!(rates(&score), [1.0; 4], "{cases:?}");
    }
}

#[tokio::test]
async fn what_was_not_asked_for_fails() {
    let door = Door::open().await;
    let plain = "{ id: plain, messages: [add milk], expect: { added: [{ title: milk }] } }";
    let urgent = Script::call("add_task", json!({ "title": "Milk", "priority": "high" }));
    let send = |to| Script::call("mcp__mail__send", json!({ "to": to, "day": "tomorrow" }));
    let delete = Script::call("update_task", json!({ "ids": ["2"], "delete": true }));
    let routes = [
        (plain, vec![add("Milk", "today")], "“Milk”: due is 2027-03-10, and should be none."),
        (plain, vec![urgent], "“Milk”: priority is high, and should be medium."),
        (
            plain,
            vec![add("Milk", ""), add("Buy milk", "")],
            "“Buy milk” was added twice, or without being requested.",
        ),
        (RENT, vec![complete(&["1", "2"])], "“Buy milk”: status is done, and should be open."),
        (RENT, vec![complete(&["1"]), delete], "“Buy milk” was deleted without being requested."),
        (
            MAIL,
            vec![send("office"), send("press")],
            "mcp__mail__send made a change that was not asked for.",
        ),
    ];
    for (case, route, reason) in routes {
        assert_eq!(reasons(&score(&door, case, route).await.1[0]), [reason]);
    }
}

#[tokio::test]
async fn a_report_is_judged_by_the_days_that_it_covered() {
    let door = Door::open().await;
    let case = "
id: report
messages: [how was last week]
expect:
  calls: [{ tool: get_task_report, with: { from: 2027-03-01, to: 2027-03-07 } }]
";
    let report = |days| Script::call("get_task_report", json!({ "from": days, "to": days }));
    assert_eq!(score(&door, case, [report("last week")]).await.0.passed, 1);
    assert_eq!(rates(&score(&door, case, [report("this week")]).await.0), [0.0, 1.0, 0.0, 1.0]);
}

#[tokio::test]
async fn an_answer_is_not_found_in_a_longer_number_or_a_link() {
    let door = Door::open().await;
    let case = "{ id: sum, messages: [how many], expect: { answer: 12 } }";
    for (reply, passed) in [("120, or [this](task:12)", 0), ("There are 12.", 1)] {
        assert_eq!(score(&door, case, [Script::text(reply)]).await.0.passed, passed, "{reply}");
    }
}

#[tokio::test]
async fn a_skill_scores_only_if_it_is_loaded_and_followed() {
    let door = Door::open().await;
    let case = "{ id: a, messages: [hello], expect: { skill: plan-my-day, calls: [{ tool: list_tasks }] } }";
    let load = || Script::call("use_skill", json!({ "name": "plan-my-day" }));
    let look = || Script::call("list_tasks", json!({}));
    for (route, wanted) in
        [(vec![look()], (0.0, 0.0)), (vec![load()], (1.0, 0.0)), (vec![load(), look()], (1.0, 1.0))]
    {
        score(&door, case, route).await;
        let tools = door.core.evaluations.list().unwrap().remove(0).scorecard.tools;
        let skill = tools.iter().find(|one| one.kind == "skill").unwrap();
        assert_eq!((skill.coverage, skill.score), wanted);
    }
}
