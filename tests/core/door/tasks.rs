use factotum_tests::door::Door;
use serde_json::{Value, json};

async fn with(lines: &[&str]) -> Door {
    let door = Door::open().await;
    for line in lines {
        door.add(line).await;
    }
    door
}

async fn groups(door: &Door, filter: Value) -> Value {
    door.call("list_tasks", json!({ "query": { "filter": filter, "grouped": true } })).await["groups"].take()
}

async fn subtask(door: &Door, title: &str, parent: &str) {
    door.call("add_task", json!({ "fields": { "title": title, "parent": parent } })).await;
}

#[tokio::test]
async fn each_view_holds_what_its_name_says() {
    let door = with(&[
        "Late 2027-03-01",
        "Soup today",
        "Soon fri #Work",
        "Loose",
        "Dream",
        "Begun",
        "Finished",
    ])
    .await;
    door.edit(&json!("5"), json!({ "someday": true })).await;
    door.edit(&json!("6"), json!({ "start": "today", "due": "2027-04-01" })).await;
    door.edit(&json!("7"), json!({ "status": "done" })).await;

    for (view, expected) in [
        ("today", &["Late", "Soup", "Begun"][..]),
        ("upcoming", &["Soon", "Begun"]),
        ("inbox", &["Late", "Soup", "Loose", "Begun"]),
        ("someday", &["Dream"]),
        ("done", &["Finished"]),
    ] {
        assert_eq!(door.titles(json!({ "view": view })).await, expected, "{view}");
    }
    let today = json!([{ "key": "overdue", "count": 1 }, { "key": "today", "count": 2 }]);
    assert_eq!(groups(&door, json!({ "view": "today" })).await, today);
    assert_eq!(groups(&door, json!({ "view": "upcoming" })).await[0]["key"], "2027-03-12");
    assert_eq!(groups(&door, json!({ "view": "done" })).await[0]["key"], "2027-03-08");
    let overview = door.call("overview", json!({})).await;
    assert_eq!([&overview["today"], &overview["overdue"], &overview["all"]], [3, 1, 6]);
}

#[tokio::test]
async fn short_chinese_words_and_mixed_text_are_found() {
    let door = with(&[]).await;
    for (title, notes) in
        [("周五前把Q3发票交给财务", ""), ("Café run", "ask about the 发票"), ("发财", "")]
    {
        door.call("add_task", json!({ "fields": { "title": title, "notes": notes } })).await;
    }
    for query in ["发票", "票", "Q3", "ｑ３", "发票 财务", "Q3发票"] {
        assert_eq!(
            door.titles(json!({ "text": query })).await[0],
            "周五前把Q3发票交给财务",
            "{query}"
        );
    }
    assert_eq!(door.titles(json!({ "text": "发票" })).await.len(), 2);
    assert_eq!(door.titles(json!({ "text": "cafe ru" })).await, ["Café run"]);
    for syntax in ["\"", "run OR 发财", "title:*", "(", "'; DROP TABLE tasks", "\0"] {
        assert_eq!(door.titles(json!({ "text": syntax })).await, [""; 0], "{syntax}");
    }
}

#[tokio::test]
async fn quick_add_takes_the_open_lists_defaults_only_where_the_line_is_silent() {
    let door = with(&["First #Work @Desk"]).await;
    let defaults = json!({ "due": "today", "project": "Home", "heading": "Garden" });
    let lines = json!([{ "text": "Weed", "defaults": defaults }, { "text": "File fri #work @desk", "defaults": defaults }]);
    let tasks = door.call("quick_add", json!({ "lines": lines })).await["value"].take();
    let place = |task: &Value| json!([task["due"], task["project"], task["heading"], task["tags"]]);
    assert_eq!(place(&tasks[0]), json!(["2027-03-08", "Home", "Garden", []]));
    assert_eq!(place(&tasks[1]), json!(["2027-03-12", "Work", null, ["Desk"]]));
}

#[tokio::test]
async fn completing_a_repeat_makes_the_next_once_with_fresh_subtasks() {
    let door = with(&[]).await;
    let fields = json!({ "title": "Close the books", "due": "2027-03-31", "start": "2027-03-29", "repeat": "every month" });
    door.call("add_task", json!({ "fields": fields })).await;
    subtask(&door, "Invoices", "1").await;

    for status in ["done", "open", "done"] {
        door.edit(&json!("1"), json!({ "status": status })).await;
    }

    let open = door.tasks(json!({})).await;
    assert_eq!(open.len(), 2);
    assert_eq!([&open[0]["due"], &open[0]["start"]], ["2027-04-30", "2027-04-28"]);
    assert_eq!((&open[1]["title"], &open[1]["parent"]), (&json!("Invoices"), &open[0]["id"]));
    door.edit(&open[0]["id"], json!({ "status": "done" })).await;
    assert_eq!(door.tasks(json!({})).await[0]["due"], "2027-05-31");
}

#[tokio::test]
async fn subtasks_follow_their_parent_and_cannot_form_a_loop() {
    let door = with(&["Trip #Travel"]).await;
    subtask(&door, "Pack", "1").await;
    subtask(&door, "Socks", "2").await;
    assert_eq!(door.titles(json!({ "top_level": true })).await, ["Trip"]);
    assert_eq!(
        door.refusal("edit_tasks", json!({ "ids": ["1"], "edit": { "parent": "3" } })).await,
        "bad_parent"
    );

    door.edit(&json!("1"), json!({ "project": "Summer" })).await;
    assert_eq!(door.titles(json!({ "project": "Summer" })).await, ["Trip", "Pack", "Socks"]);
    assert_eq!(door.call("delete_tasks", json!({ "ids": ["1", "2"] })).await["count"], 3);
}

#[tokio::test]
async fn the_manual_order_holds_however_often_one_gap_is_split() {
    let door = with(&["First", "Last", "A", "B"]).await;
    for round in 0..40 {
        let place = if round % 4 < 2 { json!({ "after": "1" }) } else { json!({ "before": "2" }) };
        let id = ["3", "4"][round % 2];
        door.call("edit_tasks", json!({ "ids": [id], "edit": {}, "place": place })).await;
        let titles = door.titles(json!({})).await;
        assert_eq!(
            titles[if round % 4 < 2 { 1 } else { 2 }],
            ["A", "B"][round % 2],
            "round {round}"
        );
        assert_eq!(titles[0], "First");
    }
    door.call("edit_tasks", json!({ "ids": ["2", "3"], "edit": {}, "place": { "before": "1" } }))
        .await;
    assert_eq!(door.titles(json!({})).await, ["Last", "A", "First", "B"]);
}

#[tokio::test]
async fn projects_have_headings_and_can_be_renamed_and_archived() {
    let door = with(&["Plan today #Work", "Ship #Work", "Other #Home"]).await;
    let edit = async |name: &str, edit: Value| {
        door.attempt("edit_project", json!({ "name": name, "edit": edit })).await
    };
    for heading in ["Now", "Later"] {
        edit("Work", json!({ "action": "add_heading", "heading": heading })).await.unwrap();
    }
    door.edit(&json!("1"), json!({ "heading": "Later" })).await;
    door.edit(&json!("2"), json!({ "heading": "Now" })).await;
    edit("Work", json!({ "action": "rename_heading", "heading": "Now", "to": "Soon" }))
        .await
        .unwrap();
    assert_eq!(
        &*edit("Work", json!({ "action": "rename", "to": "home" })).await.unwrap_err().code,
        "name_taken"
    );
    edit("Work", json!({ "action": "rename", "to": "Job" })).await.unwrap();
    let expected = json!([{ "key": "Soon", "count": 1 }, { "key": "Later", "count": 1 }]);
    assert_eq!(groups(&door, json!({ "project": "Job" })).await, expected);

    edit("Job", json!({ "action": "archive" })).await.unwrap();
    assert_eq!(door.titles(json!({ "view": "today" })).await, [""; 0]);
    assert_eq!(door.titles(json!({ "project": "Job" })).await.len(), 2);
    edit("Job", json!({ "action": "delete" })).await.unwrap();
    assert_eq!(door.titles(json!({ "view": "inbox" })).await, ["Plan", "Ship"]);
}

#[tokio::test]
async fn a_line_that_is_only_a_date_or_too_long_is_refused_with_its_neighbours() {
    let door = with(&[]).await;
    for (text, code) in [("tomorrow".to_owned(), "empty_title"), ("x".repeat(3_000), "too_long")] {
        let lines = json!({ "lines": [{ "text": "Fine" }, { "text": text }] });
        assert_eq!(door.refusal("quick_add", lines).await, code);
    }
    assert!(door.every_task().await.is_empty());
}

#[tokio::test]
async fn quick_add_finds_a_project_whose_name_has_spaces() {
    let door = with(&["Flights #\"Japan trip\"", "Hotel #japan trip"]).await;
    assert_eq!(door.titles(json!({ "project": "Japan trip" })).await, ["Flights", "Hotel"]);
}

#[tokio::test]
async fn a_refused_line_among_many_is_named_and_a_pasted_one_keeps_its_words() {
    let door = with(&[]).await;
    let lines = json!({ "lines": [{ "text": "Fine" }, { "text": "tomorrow #Work" }] });
    let refusal = door.attempt("quick_add", lines).await.unwrap_err();
    assert_eq!(refusal.message.en, "Line 2, “tomorrow #Work”: A task needs a title.");

    let lines = ["Friday", "Pack fri"].map(|text| json!({ "text": text, "pasted": true }));
    let tasks = door.call("quick_add", json!({ "lines": lines })).await["value"].take();
    let read = |task: &Value| json!([task["title"], task["due"]]);
    assert_eq!(read(&tasks[0]), json!(["Friday", null]));
    assert_eq!(read(&tasks[1]), json!(["Pack", "2027-03-12"]));
}

#[tokio::test]
async fn a_subtask_keeps_a_name_that_it_cannot_use_as_its_project() {
    let door = with(&["Launch #Work"]).await;
    let line =
        json!({ "text": "post in #general or #random fri @chat", "defaults": { "parent": "1" } });
    let task = door.call("quick_add", json!({ "lines": [line] })).await["value"][0].take();
    assert_eq!(
        json!([task["title"], task["project"], task["due"], task["tags"]]),
        json!(["post in #general or #random", "Work", "2027-03-12", ["chat"]])
    );
}

#[tokio::test]
async fn notes_saved_as_they_are_typed_are_one_undo_until_something_comes_between() {
    let door = with(&["Essay"]).await;
    let type_notes = async |notes: &str, earlier: Value| {
        let args = json!({ "id": "1", "edit": { "notes": notes }, "earlier": earlier });
        door.call("amend_task", args).await["batch"].take()
    };
    let mut batch = Value::Null;
    for notes in ["O", "On", "Once"] {
        batch = type_notes(notes, batch).await;
    }
    door.add("Between").await;
    type_notes("Once upon", batch).await;

    for expected in ["Once", "Once", ""] {
        door.call("undo", json!({})).await;
        assert_eq!(door.task(&json!("1")).await["notes"], expected);
    }
}

#[tokio::test]
async fn inbox_and_someday_count_only_the_subtasks_that_they_list() {
    let door = with(&["Boat", "House"]).await;
    for (title, parent) in [("Hull", "1"), ("Paint", "3"), ("Attic", "2")] {
        subtask(&door, title, parent).await;
    }
    door.call("edit_tasks", json!({ "ids": ["1", "5"], "edit": { "someday": true } })).await;

    let rows = async |view: &str| door.titles(json!({ "view": view, "top_level": true })).await;
    assert_eq!(rows("inbox").await, ["House"]);
    assert_eq!(rows("someday").await, ["Boat", "Attic"]);
    assert_eq!(door.titles(json!({ "view": "someday" })).await, ["Boat", "Hull", "Paint", "Attic"]);
    let overview = door.call("overview", json!({})).await;
    assert_eq!([&overview["inbox"], &overview["someday"]], [1, 4]);
}

#[tokio::test]
async fn someday_clears_the_dates_and_no_task_starts_after_it_is_due() {
    let door = with(&["Gym every monday 7pm", "Essay 2027-04-01"]).await;
    let (gym, essay) = (json!("1"), json!("2"));
    door.edit(&gym, json!({ "someday": true })).await;
    let task = door.task(&gym).await;
    assert_eq!(json!([task["due"], task["repeat"], task["reminders"]]), json!([null, null, []]));

    door.edit(&essay, json!({ "start": "2027-03-20" })).await;
    door.edit(&essay, json!({ "due": "today" })).await;
    assert_eq!(door.task(&essay).await["start"], "2027-03-08");
    let late_start = json!({ "ids": [essay], "edit": { "start": "friday" } });
    assert_eq!(door.refusal("edit_tasks", late_start).await, "starts_after_due");
}
