use std::fs;

use factotum_tests::{provider::Script, terminal::Terminal};
use serde_json::json;

use super::{DENTIST, add, done};

#[tokio::test]
async fn it_prints_each_case_and_then_the_scorecard() {
    let terminal = Terminal::open().await;
    terminal.model.always(|_| done());
    terminal.model.push(add("Descale the kettle", ""));
    let finished = terminal.run(&["eval", "--only", "en-add-plain,zh-add-plain", "--json"]).await;
    let [first, second, last] = &finished.records()[..] else { panic!("{finished:?}") };
    assert_eq!((&first["passed"], &first["calls"][0]["tool"]), (&json!(true), &json!("add_task")));
    assert_eq!(second["reasons"], json!(["No task “猫砂” was added."]));
    let fields = [
        "cases",
        "completion",
        "tool_accuracy",
        "argument_accuracy",
        "recovery",
        "model",
        "address",
    ];
    assert_eq!(
        json!(fields.map(|field| &last[field])),
        json!([2, 0.5, 0.5, 1.0, 1.0, "scripted", terminal.model.url()])
    );
    assert_eq!(
        (&last["parts"]["tuning"]["passed"], &last["cost"]["requests"], finished.code),
        (&json!(1), &json!(3), 0)
    );
}

#[tokio::test]
async fn a_folder_is_a_suite_and_people_are_told_who_answered() {
    let terminal = Terminal::open().await;
    terminal.model.always(|_| Script::text("Done!\u{1b}[2J"));
    let folder = terminal.folder.path().join("cases");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("a.yaml"), DENTIST).unwrap();
    fs::write(folder.join("held-out.yaml"), DENTIST.replace("id: dentist", "id: aside")).unwrap();
    let shown =
        terminal.run(&["eval", folder.to_str().unwrap(), "--part", "held-out"]).await.stdout;
    assert!(shown.starts_with("FAIL aside · No task “dentist” was added."), "{shown}");
    assert!(shown.contains(&format!("answered by scripted at {}", terminal.model.url())));
    assert!(shown.contains("completed 0 of 1") && !shown.contains('\u{1b}'));
}

#[tokio::test]
async fn a_provider_that_is_down_ends_in_an_error() {
    let terminal = Terminal::open().await;
    terminal.model.always(|_| Script::status(401, "{}"));
    let finished = terminal.run(&["eval", "regression", "--json"]).await;
    assert_eq!(
        (finished.code, finished.records().len(), &finished.last()["type"]),
        (1, 1, &json!("error"))
    );
}
