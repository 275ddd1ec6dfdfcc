use factotum_tests::terminal::Terminal;
use serde_json::json;

use super::assert_has;

#[tokio::test]
async fn a_task_has_minutes_and_a_local_due_time() {
    let terminal = Terminal::open().await;
    for (line, expected) in [
        ("milk", json!({ "due": null, "minutes": null })),
        ("workshop tomorrow 9:30-11", json!({ "due": "2027-03-09T09:30", "minutes": 90 })),
        ("call tomorrow 9am UTC", json!({ "due": "2027-03-09T17:00", "minutes": null })),
    ] {
        let words = ["--json", "add", line, "--dry-run", "--now", "2027-03-08T09:00"];
        assert_has(&terminal.run(&words).await.last(), &expected);
    }
}

#[tokio::test]
async fn edit_changes_several_tasks_as_one_undo() {
    let terminal = Terminal::open().await;
    terminal.pipe("Essay 2037-03-19\nSlides\n", &["add", "-"]).await;
    let edit =
        ["--json", "edit", "1", "2", "--work-at", "2037-03-10 10am", "--length", "1.5 hours"];
    let edited = terminal.run(&edit).await.records();
    assert_eq!(edited.len(), 2);
    for task in &edited {
        assert_has(task, &json!({ "work_at": "2037-03-10T10:00", "minutes": 90, "pinned": true }));
    }
    let listed = terminal.run(&["list"]).await.stdout;
    assert!(
        listed.contains("Essay  2037-03-19  work on it 2037-03-10 10:00  1 h 30 min"),
        "{listed}"
    );
    assert_eq!(terminal.run(&["--json", "list", "--unscheduled"]).await.records().len(), 0);
    terminal.run(&["undo"]).await;
    assert_eq!(terminal.run(&["--json", "list", "--unscheduled"]).await.records().len(), 2);
}

#[tokio::test]
async fn edit_unpins_unfixes_and_clears() {
    let terminal = Terminal::open().await;
    terminal.run(&["add", "Call 2037-01-12 9am UTC for 20 min"]).await;
    terminal.run(&["edit", "1", "--work-at", "2037-01-10 10am"]).await;
    let edited = terminal.run(&["--json", "edit", "1", "--unpin", "--clear", "zone,minutes"]).await;
    let expected =
        json!({ "due": "2037-01-12T17:00", "fixed": null, "minutes": null, "pinned": false });
    assert_has(&edited.last(), &expected);
}

#[tokio::test]
async fn a_bad_edit_says_what_is_wrong() {
    let terminal = Terminal::open().await;
    terminal.run(&["add", "Essay"]).await;
    for (flags, code) in [
        (["1", "--minutes", "0"], "bad_length"),
        (["1", "--minutes", "3 days"], "bad_length"),
        (["1", "--work-at", "friday"], "no_time"),
        (["9", "--minutes", "5"], "not_found"),
    ] {
        let failed = terminal.run(&[&["--json", "edit"][..], &flags[..]].concat()).await;
        assert_eq!((failed.code, &failed.last()["code"]), (1, &json!(code)), "{flags:?}");
    }
    assert_eq!(terminal.run(&["edit", "1"]).await.code, 2);
    assert_eq!(terminal.run(&["edit", "1", "--clear", "title"]).await.code, 2);
}
