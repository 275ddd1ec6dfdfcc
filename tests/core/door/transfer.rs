use std::fs;

use factotum_tests::door::Door;
use serde_json::{Value, json};

const TODOIST: &str = "TYPE,CONTENT,PRIORITY,INDENT,DATE,DATE_LANG
section,Kitchen,,,,
task,Descale the kettle @chores,1,1,in 5 days,en
task,Buy vinegar,4,2,,en
task,Wipe,4,1,,en
task,Wipe,4,1,,en
task,,4,1,,en
";

async fn import(door: &Door, name: &str, contents: &str, dry_run: bool) -> Value {
    fs::write(door.scratch(name), contents).expect("a scratch file");
    door.call(
        "import_tasks",
        json!({ "request": { "path": door.scratch(name), "dry_run": dry_run } }),
    )
    .await
}

#[tokio::test]
async fn an_import_is_previewed_reports_bad_rows_and_is_one_undo() {
    let door = Door::open().await;
    assert_eq!(import(&door, "Home.csv", TODOIST, true).await["imported"], 4);
    assert!(door.every_task().await.is_empty());

    let outcome = import(&door, "Home.csv", TODOIST, false).await;
    assert_eq!([&outcome["imported"], &outcome["skipped"][0]["line"]], [4, 7]);
    let vinegar = &door.every_task().await[1];
    assert_eq!(
        [&vinegar["parent_title"], &vinegar["project"], &vinegar["heading"]],
        ["Descale the kettle", "Home", "Kitchen"]
    );

    assert_eq!(door.assistant.tasks().undo(None).unwrap().count, 5, "the tasks and their project");
    assert!(door.every_task().await.is_empty());
}

#[tokio::test]
async fn importing_again_adds_only_what_is_new() {
    let door = Door::open().await;
    import(&door, "Home.csv", TODOIST, false).await;
    let longer = format!("{TODOIST}task,Mop,4,1,,en\n");
    assert_eq!(import(&door, "Home.csv", &longer, false).await["imported"], 1);

    door.edit(&json!("3"), json!({ "title": "Wipe the hob" })).await;
    door.set_time("2027-04-01T09:00[America/New_York]");
    let again = import(&door, "Home.csv", TODOIST, false).await;
    assert_eq!([&again["imported"], &again["duplicates"]], [0, 4]);
}

#[tokio::test]
async fn an_export_adds_nothing_here_and_rebuilds_the_tasks_elsewhere() {
    let door = Door::open().await;
    for line in ["=SUM(A1) every friday 9am #Work @desk p1", "交房租 下周三", "Finished"] {
        door.add(line).await;
    }
    door.call("add_task", json!({ "fields": { "title": "Step", "parent": "1", "notes": "a\nb" } }))
        .await;
    door.edit(&json!("3"), json!({ "status": "done" })).await;
    let essentials = |tasks: Vec<Value>| {
        let fields = [
            "title",
            "notes",
            "due",
            "repeat",
            "reminders",
            "project",
            "tags",
            "priority",
            "status",
            "parent_title",
        ];
        let mut rows: Vec<_> =
            tasks.iter().map(|task| json!(fields.map(|field| &task[field])).to_string()).collect();
        rows.sort();
        rows
    };
    for (format, name) in
        [("csv", "a.csv"), ("ical", "a.ics"), ("markdown", "a.md"), ("todotxt", "todo.txt")]
    {
        door.call("export_tasks", json!({ "format": format, "path": door.scratch(name) })).await;
        let exported = fs::read_to_string(door.scratch(name)).unwrap();
        assert_eq!(import(&door, name, &exported, false).await["imported"], 0, "{format}");
        let elsewhere = Door::open().await;
        assert_eq!(import(&elsewhere, name, &exported, false).await["imported"], 4, "{format}");
        if ["csv", "ical"].contains(&format) {
            assert_eq!(
                essentials(elsewhere.every_task().await),
                essentials(door.every_task().await)
            );
        }
    }
}

#[tokio::test]
async fn a_file_that_is_missing_or_too_large_is_refused_by_name() {
    let door = Door::open().await;
    fs::File::create(door.scratch("huge.csv")).unwrap().set_len(1 << 30).unwrap();
    for (name, code) in [("missing.csv", "file_error"), ("huge.csv", "too_large")] {
        let request = json!({ "request": { "path": door.scratch(name), "dry_run": false } });
        let error = door.attempt("import_tasks", request).await.unwrap_err();
        assert!(&*error.code == code && error.message.en.contains(name), "{error:?}");
    }
}

fn database(door: &Door) -> rusqlite::Connection {
    rusqlite::Connection::open(door.home().join("factotum.db")).expect("the database")
}

#[tokio::test]
async fn a_preview_does_not_wait_for_another_writer() {
    let door = Door::open().await;
    let other = database(&door);
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(import(&door, "list.md", "- [ ] Milk\n", true).await["imported"], 1);
}

#[tokio::test]
async fn undoing_a_large_import_leaves_none_of_its_words_in_the_index() {
    let door = Door::open().await;
    door.add("Kept").await;
    import(&door, "list.md", &"- [ ] zanzibar\n".repeat(600), false).await;
    let count = |sql| database(&door).query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap();
    let holding =
        "SELECT count(*) FROM task_terms_data WHERE instr(block, CAST('anzibar' AS BLOB))";
    assert!(count(holding) > 0);

    door.call("undo", json!({ "batch": null })).await;
    assert_eq!(count(holding), 0);
    assert_eq!(count("SELECT v FROM task_terms_config WHERE k = 'secure-delete'"), 1);
    assert_eq!(door.titles(json!({ "text": "kept" })).await, ["Kept"]);
}

#[tokio::test]
async fn an_offset_after_a_space_counts_on_both_sides_of_greenwich() {
    let door = Door::open().await;
    let file = "title,due\nUTC,2027-03-08T14:00:00Z\nEast,2027-03-08 22:00:00 +0800\n\
                West,2027-03-08 06:00:00 -0800\n";
    import(&door, "tasks.csv", file, false).await;
    let due: Vec<_> = door.every_task().await.iter().map(|task| task["due"].clone()).collect();
    assert_eq!(due, ["2027-03-08T09:00"; 3]);
}
