//! Lunar repeats, and workdays in China.

use factotum_tests::{
    door::Door,
    terminal::{Finished, Terminal},
};
use serde_json::{Value, json};

use super::{add, alarms_at, next_dues, open_at, starts};

const WORKDAYS: &str = "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;X-HOLIDAYS=CN";
const LUNAR: &str = "RSCALE=CHINESE;FREQ=YEARLY;BYMONTH=12;BYMONTHDAY=8;SKIP=BACKWARD";
const TABLE_OF_2028: &str = "2027-12-31 至 2028-01-03 休 元旦\n2028-01-08 班\n";

async fn add_table(door: &Door, text: &str) -> Result<Value, base::Error> {
    let path = door.scratch("holidays.txt");
    std::fs::write(&path, text).expect("a file");
    door.attempt("add_holidays", json!({ "path": path })).await
}

#[tokio::test]
async fn every_workday_follows_the_holidays_only_in_china() {
    let in_china = json!(["2027-02-14", "2027-02-15"]);
    let elsewhere = json!(["2027-02-05", "2027-02-08"]);
    for (zone, chosen, expected) in [
        ("Asia/Shanghai", None, &in_china),
        ("Asia/Shanghai", Some(false), &elsewhere),
        ("Asia/Hong_Kong", None, &elsewhere),
        ("Europe/Paris", Some(true), &in_china),
    ] {
        let door = open_at(&format!("2027-02-04T08:00[{zone}]")).await;
        door.call("follow_holidays", json!({ "in_china": chosen })).await;
        door.add("每个工作日打卡").await;
        assert_eq!(&next_dues(&door, 2).await, expected, "{zone}");
    }
}

#[tokio::test]
async fn reminders_and_routines_pass_over_a_holiday_and_come_on_a_make_up_day() {
    let door = open_at("2027-02-04T08:00[Asia/Shanghai]").await;
    add(&door, json!({ "due": "2027-02-04T09:00", "repeat": WORKDAYS })).await;
    for (day, count) in [("04", 1), ("05", 0), ("12", 0)] {
        assert_eq!(alarms_at(&door, &format!("2027-02-{day}T09:00[Asia/Shanghai]")), count);
    }
    let schedule = door.call("read_schedule", json!({ "words": "每个工作日早上8点" })).await;
    assert_eq!(schedule["next"], "2027-02-14T08:00");
    assert_eq!(alarms_at(&door, "2027-02-14T09:00[Asia/Shanghai]"), 1);
}

#[tokio::test]
async fn a_year_with_no_table_says_so_until_one_is_added() {
    let door = open_at("2027-12-30T08:00[Asia/Shanghai]").await;
    let id = add(&door, json!({ "due": "2027-12-30", "repeat": WORKDAYS })).await;
    assert_eq!(next_dues(&door, 2).await, json!(["2027-12-31", "2028-01-03"]));
    assert_eq!(
        door.tasks(json!({})).await[0]["repeat_text"]["zh"],
        "每个法定工作日（没有 2028 年的节假日安排，暂按周一至周五）"
    );
    let days = json!({ "from": "2027-12-31" });
    let marks = door.call("month_marks", days.clone()).await;
    assert_eq!(marks, json!({ "days": [], "unknown_years": [2028] }));
    door.call("undo", json!({})).await;
    door.call("undo", json!({})).await;

    let years = add_table(&door, TABLE_OF_2028).await.unwrap();
    assert_eq!(years, json!([{ "year": 2028, "added": true, "days_off": 4, "workdays": 1 }]));
    let marks = door.call("month_marks", days).await;
    assert_eq!(marks["unknown_years"], json!([]));
    let name = json!({ "en": "New Year's Day", "zh": "元旦" });
    assert_eq!(marks["days"][0], json!({ "day": "2027-12-31", "kind": "off", "name": name }));
    door.edit(&id, json!({ "skip": true })).await;
    let task = door.task(&id).await;
    assert_eq!(task["due"], "2028-01-04");
    assert_eq!(task["repeat_text"]["en"], "Every workday in China");
}

#[tokio::test]
async fn a_table_reaches_reminders_and_routines_that_were_already_waiting() {
    let door = open_at("2027-12-30T08:00[Asia/Shanghai]").await;
    add(&door, json!({ "due": "2027-12-30T09:00", "repeat": WORKDAYS })).await;
    assert_eq!(alarms_at(&door, "2027-12-30T09:00[Asia/Shanghai]"), 1);
    let draft = json!({ "name": "Brief", "message": "Hello", "schedule": "每个工作日早上8点",
                        "max_tokens": 50_000 });
    door.call("save_routine", json!({ "draft": draft })).await;
    add_table(&door, TABLE_OF_2028).await.unwrap();
    let routines = door.call("routines", json!({})).await;
    assert_eq!(routines[0]["timing"]["next"], "2028-01-04T08:00");
    assert_eq!(alarms_at(&door, "2027-12-31T09:00[Asia/Shanghai]"), 0);
}

#[tokio::test]
async fn a_bad_table_changes_nothing_and_a_correction_keeps_the_rest_of_its_year() {
    let door = open_at("2027-03-01T08:00[Asia/Shanghai]").await;
    let before = door.call("holidays", json!({})).await;
    let error = add_table(&door, "2028-01-01 off\n2028-02-30 off\n").await.unwrap_err();
    assert_eq!(error.message.en, "Line 2 (“2028-02-30 off”) has a date that does not exist.");
    assert_eq!(door.refusal("remove_holidays", json!({ "year": 2027 })).await, "not_found");
    assert_eq!(door.call("holidays", json!({})).await, before);

    add_table(&door, "2027-04-06 off").await.unwrap();
    add(&door, json!({ "due": "2027-04-02", "repeat": WORKDAYS })).await;
    assert_eq!(next_dues(&door, 1).await, json!(["2027-04-07"]));
    door.call("remove_holidays", json!({ "year": 2027 })).await;
    assert_eq!(door.call("holidays", json!({})).await, before);
}

#[tokio::test]
async fn a_lunar_repeat_keeps_its_lunar_day() {
    let door = open_at("2027-01-01T08:00[Asia/Shanghai]").await;
    assert_eq!(door.add("每年农历腊月初八煮粥").await["due"], "2027-01-15");
    assert_eq!(next_dues(&door, 2).await, json!(["2028-01-04", "2029-01-22"]));
}

#[tokio::test]
async fn every_export_of_these_repeats_reads_back_the_same() {
    let terminal = Terminal::open().await;
    for line in ["每年农历腊月初八煮粥", "每个工作日打卡"] {
        terminal.run(&["add", line]).await;
    }
    for (format, name, written, warning) in [
        ("ical", "a.ics", "BYDAY=MO,TU,WE,TH,FR\r\n", "will repeat “打卡” from Monday to Friday"),
        ("todoist", "a.csv", WORKDAYS, "“煮粥”, “打卡” will repeat only in Factotum"),
        ("todotxt", "todo.txt", WORKDAYS, "will repeat only in Factotum"),
        ("markdown", "a.md", WORKDAYS, "will repeat only in Factotum"),
        ("csv", "a.csv", WORKDAYS, ""),
    ] {
        let Finished { stdout: exported, stderr, .. } =
            terminal.run(&["export", "--format", format]).await;
        assert!(exported.contains(written), "{format}: {exported}");
        assert!(stderr.contains(warning), "{format}: {stderr}");
        assert_eq!(stderr.is_empty(), warning.is_empty(), "{format}: {stderr}");
        let other = Terminal::open().await;
        let path = other.folder.path().join(name);
        std::fs::write(&path, exported).unwrap();
        other.run(&["import", path.to_str().unwrap()]).await;
        let tasks = other.run(&["--json", "list"]).await.records();
        let mut read: Vec<_> = tasks.iter().map(|it| json!([it["repeat"], it["notes"]])).collect();
        read.sort_by_key(Value::to_string);
        assert_eq!(read, [json!([WORKDAYS, ""]), json!([LUNAR, ""])], "{format}");
    }
}

#[tokio::test]
async fn the_commands_say_when_a_year_has_no_table() {
    let terminal = Terminal::open().await;
    terminal.run(&["add", "每个工作日打卡"]).await;
    let edited = terminal.run(&["edit", "1", "1", "--due", "2099-03-02"]).await.stdout;
    assert_eq!(edited.matches("no holiday schedule for 2099").count(), 1, "{edited}");
    let agenda = terminal.run(&["agenda", "--from", "2099-03-03"]).await;
    assert!(
        agenda.stderr.starts_with("There is no holiday schedule for 2099"),
        "{}",
        agenda.stderr
    );
}

#[tokio::test]
async fn the_command_adds_lists_and_removes_a_table() {
    let terminal = Terminal::open().await;
    let path = terminal.folder.path().join("2028.txt");
    std::fs::write(&path, TABLE_OF_2028).unwrap();
    let added = terminal.run(&["holidays", "add", path.to_str().unwrap()]).await;
    assert_eq!(added.stdout, "2028 (added by you): days off 4, make-up workdays 1\n");
    assert_eq!(terminal.run(&["--json", "holidays", "list"]).await.last()["year"], 2028);
    terminal.run(&["holidays", "remove", "2028"]).await;
    assert_eq!(terminal.run(&["--json", "holidays", "list"]).await.last()["year"], 2027);
    let chosen = terminal.run(&["--json", "holidays", "follow", "none"]).await;
    assert_eq!(chosen.last(), json!({ "in_china": false }));
}

#[tokio::test]
async fn an_export_warns_of_the_reminders_zones_and_moved_occurrences_that_it_loses() {
    let door = open_at("2027-03-01T08:00[Asia/Shanghai]").await;
    door.add("Call tomorrow 2pm EST").await;
    let id = add(&door, json!({ "due": "2027-03-02", "repeat": "every week" })).await;
    door.edit(&id, json!({ "shift": "1 day" })).await;
    let path = door.scratch("tasks");
    for (format, count) in [("csv", 0), ("ical", 0), ("todoist", 2), ("markdown", 3)] {
        let outcome = door.call("export_tasks", json!({ "format": format, "path": path })).await;
        assert_eq!(outcome["warnings"].as_array().unwrap().len(), count, "{outcome}");
        if count == 0 {
            let other = open_at("2027-03-01T08:00[Asia/Shanghai]").await;
            let request = json!({ "path": path, "dry_run": false });
            other.call("import_tasks", json!({ "request": request })).await;
            let expected = starts(&door, "2027-03-01", "2027-03-14").await;
            assert_eq!(starts(&other, "2027-03-01", "2027-03-14").await, expected, "{format}");
        }
    }
}

#[tokio::test]
async fn a_rule_that_another_app_gave_other_days_no_longer_follows_the_holidays() {
    let door = open_at("2027-03-01T08:00[Asia/Shanghai]").await;
    add(&door, json!({ "repeat": WORKDAYS })).await;
    let path = door.scratch("tasks.ics");
    door.call("export_tasks", json!({ "format": "ical", "path": path })).await;
    let edited = std::fs::read_to_string(&path).unwrap().replace("MO,TU,WE,TH,FR", "MO");
    std::fs::write(&path, edited).unwrap();
    let other = Door::open().await;
    other.call("import_tasks", json!({ "request": { "path": path, "dry_run": false } })).await;
    assert_eq!(other.tasks(json!({})).await[0]["repeat"], "FREQ=WEEKLY;BYDAY=MO");
}
