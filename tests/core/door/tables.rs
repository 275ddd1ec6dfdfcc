//! Importing workbooks and other tables, and what an export keeps of projects.

use std::{fs, path::Path, process::Command};

use factotum_tests::{door::Door, peers, terminal::Terminal};
use serde_json::{Value, json};

fn write_work_plan(path: &Path) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/peers/work_plan.py");
    let status = Command::new(peers::program("python")).arg(script).arg(path).status();
    assert!(status.expect("Python to run").success());
}

async fn import(door: &Door, mut request: Value) -> Value {
    request["dry_run"] = json!(false);
    door.call("import_tasks", json!({ "request": request })).await
}

async fn projects(door: &Door) -> Value {
    let overview = door.call("overview", json!({})).await;
    let rows = overview["projects"].as_array().expect("projects").iter();
    rows.map(|it| json!([it["name"], it["headings"], it["archived"]])).collect()
}

#[tokio::test]
async fn a_workbook_gives_the_tasks_of_its_sheets_together_or_one_by_one() {
    let door = Door::open().await;
    let path = door.scratch("计划.xlsx");
    write_work_plan(&path);
    let outcome = import(&door, json!({ "path": path })).await;
    assert_eq!(outcome["sheets"], json!(["说明", "三月", "April"]));
    let row = |it: &Value| json!([it["title"], it["project"], it["due"], it["status"]]);
    let sample: Value = outcome["sample"].as_array().unwrap().iter().map(row).collect();
    let expected = json!([
        ["盘点库存", "仓库", "2027-03-05", "done"],
        ["更换货架", "仓库", "2027-03-12T15:30", "doing"],
        ["Order boxes", null, "2027-04-02", "open"],
    ]);
    assert_eq!(sample, expected);
    assert_eq!(import(&door, json!({ "path": path, "sheet": "April" })).await["duplicates"], 1);

    door.assistant.tasks().undo(None).unwrap();
    for (sheet, count) in [("April", 1), ("三月", 2)] {
        assert_eq!(import(&door, json!({ "path": path, "sheet": sheet })).await["imported"], count);
    }
}

#[tokio::test]
async fn the_terminal_names_the_columns_in_doubt_and_takes_corrections() {
    let terminal = Terminal::open().await;
    let path = terminal.folder.path().join("plan.csv");
    fs::write(&path, "Task,Owner,Planned\nCount stock,Stores,2027-03-05\n").unwrap();
    let path = path.to_str().unwrap();
    let preview = terminal.run(&["import", path, "--dry-run"]).await;
    assert!(preview.stdout.contains("“Task” was read as “title”"), "{}", preview.stdout);
    for named in
        ["“Owner” does not match any task field", "guessed that the column “Planned”", "--column"]
    {
        assert!(preview.stderr.contains(named), "{}", preview.stderr);
    }
    assert_eq!(terminal.run(&["import", path, "--column", "Owner=boss"]).await.code, 2);
    let sheet = terminal.run(&["import", path, "--sheet", "March"]).await;
    assert!(sheet.stderr.contains("Sheets can only be chosen for a workbook"), "{}", sheet.stderr);

    let choices = ["--column", "Owner=project", "--column", "planned=start"];
    let run = terminal.run(&[&["--json", "import", path], &choices[..]].concat()).await;
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    let task = terminal.run(&["--json", "list", "--all"]).await.last();
    assert_eq!(
        json!([task["project"], task["due"], task["start"]]),
        json!(["Stores", null, "2027-03-05"])
    );
}

#[tokio::test]
async fn the_assistant_is_told_of_a_guess_and_can_name_a_column() {
    let door = Door::open().await;
    let path = door.scratch("plan.csv");
    fs::write(&path, "Aufgabe,Termin\nMilch holen,2027-03-15\n").unwrap();
    door.call("set_permission", json!({ "tools": ["import_tasks"], "permission": "allow" })).await;
    let arguments = json!({ "path": path, "columns": { "Aufgabe": "title" } });
    let (_, result) = door.use_tool("import_tasks", arguments).await;
    assert_eq!(
        result["problems"],
        json!(["Factotum guessed that the column “Termin” is the “due” field."])
    );
    assert_eq!(door.every_task().await[0]["due"], "2027-03-15");
}

#[tokio::test]
async fn another_column_of_titles_gives_other_tasks() {
    let door = Door::open().await;
    let path = door.scratch("plan.csv");
    fs::write(&path, "Task,Step\n,Measure\nPaint,Buy paint\n").unwrap();
    assert_eq!(import(&door, json!({ "path": path })).await["imported"], 1);
    let steps = json!({ "path": path, "columns": { "Step": "title" } });
    assert_eq!(import(&door, steps.clone()).await["imported"], 2);
    assert_eq!(import(&door, steps).await["duplicates"], 2);
}

async fn with_empty_and_archived_projects() -> Door {
    let door = Door::open().await;
    door.add("Sell the bike #Old").await;
    let heading = |heading| json!({ "action": "add_heading", "heading": heading });
    for (name, edit) in [
        ("Old", json!({ "action": "archive" })),
        ("Ideas", json!({ "action": "create" })),
        ("Trip", json!({ "action": "create" })),
        ("Trip", heading("Before")),
        ("Trip", heading("After")),
    ] {
        door.call("edit_project", json!({ "name": name, "edit": edit })).await;
    }
    let unpack = door.add("Unpack #Trip").await;
    door.edit(&unpack["id"], json!({ "heading": "After" })).await;
    door
}

#[tokio::test]
async fn our_own_csv_keeps_archived_and_empty_projects_and_headings_in_their_order() {
    let door = with_empty_and_archived_projects().await;
    let path = door.scratch("tasks.csv");
    let exported = door.call("export_tasks", json!({ "format": "csv", "path": path })).await;
    assert_eq!(exported, json!({ "exported": 2, "warnings": [] }));

    let other = Door::open().await;
    let outcome = import(&other, json!({ "path": path })).await;
    assert_eq!(
        json!([outcome["empty_places"], outcome["warnings"], outcome["skipped"]]),
        json!([2, [], []])
    );
    assert_eq!(projects(&other).await, projects(&door).await);
    assert_eq!(import(&other, json!({ "path": path })).await["receipt"]["count"], 0);
    other.assistant.tasks().undo(None).unwrap();
    assert_eq!(projects(&other).await, json!([]));

    other.add("Oil the chain #Old").await;
    import(&other, json!({ "path": path })).await;
    assert_eq!(projects(&other).await[1], json!(["Old", [], false]), "it is in use here");
}

#[tokio::test]
async fn an_export_says_what_its_format_could_not_hold() {
    let door = with_empty_and_archived_projects().await;
    door.add("Call the bank tomorrow 10am for 20 minutes remind me 5 minutes before").await;
    let paid = door.add("Pay rent").await;
    door.edit(&paid["id"], json!({ "status": "done" })).await;
    let (reminder, length) = (
        "not support reminders, so the reminders for “Call the bank”",
        "length of “Call the bank”",
    );
    let (archived, empty) = ("so “Old” will become active", "left out: “Ideas”, “Before”");
    for (format, expected) in [
        ("ical", vec!["only if you import the file into Factotum", archived, empty]),
        ("todotxt", vec![reminder, length, archived, empty]),
        ("markdown", vec![reminder, length, archived, empty]),
        ("todoist", vec!["“Pay rent” will be open", reminder, archived, empty]),
    ] {
        let path = door.scratch(format);
        let outcome = door.call("export_tasks", json!({ "format": format, "path": path })).await;
        let warnings = outcome["warnings"].as_array().unwrap();
        assert_eq!(warnings.len(), expected.len(), "{outcome}");
        for (warning, part) in warnings.iter().zip(expected) {
            assert!(warning["en"].as_str().unwrap().contains(part), "{warning}");
        }
    }
}
