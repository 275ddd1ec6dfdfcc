use factotum_tests::door::Door;
use serde_json::{Value, json};

use super::{add, assert_has};

async fn import(door: &Door, name: &str, text: &str) -> Value {
    let path = door.scratch(name);
    std::fs::write(&path, text).expect("a scratch file");
    door.call("import_tasks", json!({ "request": { "path": path, "dry_run": false } })).await
}

#[tokio::test]
async fn an_imported_time_with_a_zone_is_the_same_moment_after_travel() {
    let todo =
        |due| format!("BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:A\n{due}\nEND:VTODO\nEND:VCALENDAR\n");
    let (fixed, plain) = ("2027-03-10T08:00", "2027-03-10T11:00");
    for (name, text, in_los_angeles) in [
        ("a.ics", todo("DUE;TZID=Europe/Berlin:20270310T170000"), fixed),
        ("a.ics", todo("DUE;TZID=Eastern Standard Time:20270310T110000"), fixed),
        ("a.ics", todo("DUE:20270310T160000Z"), fixed),
        ("a.ics", todo("DUE:20270310T110000"), plain),
        (
            "a.csv",
            "TYPE,CONTENT,DATE,TIMEZONE\ntask,A,2027-03-10 17:00,Europe/Berlin\n".into(),
            fixed,
        ),
        ("a.csv", "title,due\nA,2027-03-10T17:00+01:00\n".into(), fixed),
        ("a.csv", "title,due\nA,2027-03-10 8am PT\n".into(), fixed),
        ("a.csv", "title,due\nA,2027-03-10 11:00\n".into(), plain),
        (
            "a.json",
            r#"[{"description":"A","status":"pending","due":"20270310T160000Z"}]"#.into(),
            fixed,
        ),
    ] {
        let door = Door::open().await;
        import(&door, name, &text).await;
        assert_eq!(door.every_task().await[0]["due"], "2027-03-10T11:00", "{text}");
        door.set_time("2027-03-08T09:00[America/Los_Angeles]");
        assert_eq!(door.every_task().await[0]["due"], in_los_angeles, "{text}");
        assert_eq!(import(&door, name, &text).await["imported"], 0, "{text}");
    }
}

#[tokio::test]
async fn an_export_carries_these_fields_to_another_zone() {
    let door = Door::open().await;
    let fields = json!({ "due": "friday 2pm PT", "work_at": "tue 10am", "minutes": 45,
                         "reminders": ["10 minutes before work", "in 2 hours"] });
    let id = add(&door, fields).await;
    for (format, name) in [("csv", "tasks.csv"), ("ical", "tasks.ics")] {
        let (path, abroad) = (door.scratch(name), Door::open().await);
        door.set_time("2027-03-08T09:00[America/New_York]");
        door.call("export_tasks", json!({ "format": format, "path": path })).await;
        for door in [&door, &abroad] {
            door.set_time("2027-03-08T22:00[Asia/Shanghai]");
        }
        import(&abroad, name, &std::fs::read_to_string(path).unwrap()).await;
        let task = door.task(&id).await;
        let names = ["due", "fixed", "work_at", "pinned", "minutes", "reminders"];
        let expected = names.into_iter().map(|name| (name, task[name].clone())).collect();
        assert_has(&abroad.every_task().await[0], &expected);
    }
}
