//! Fixed moments, after travel and across daylight saving. In January Shanghai is 16 hours ahead
//! of Los Angeles, and 13 ahead of New York.

use factotum_tests::{
    door::Door,
    terminal::{Terminal, finish},
};
use serde_json::{Value, json};

use super::{add, alarms_at, complete, next_dues, open_at, starts};

const SHANGHAI: &str = "2027-01-12T10:00[Asia/Shanghai]";
/// The same moment.
const LOS_ANGELES: &str = "2027-01-11T18:00[America/Los_Angeles]";

fn in_los_angeles(door: &Door, time: &str) -> usize {
    alarms_at(door, &format!("2027-01-{time}[America/Los_Angeles]"))
}

async fn due(door: &Door, id: &Value) -> Value {
    door.task(id).await["due"].take()
}

#[tokio::test]
async fn in_two_hours_is_two_hours_later_wherever_that_is() {
    let door = open_at(SHANGHAI).await;
    let id = door.add("Check the oven in 2 hours").await["id"].take();
    let plain = door.add("Pills 9pm").await["id"].take();
    door.set_time(LOS_ANGELES);
    assert_eq!(door.titles(json!({ "view": "today" })).await, ["Check the oven"]);
    assert_eq!(due(&door, &id).await, "2027-01-11T20:00");
    assert_eq!(due(&door, &plain).await, "2027-01-12T21:00");
    for (time, count) in [("11T19:59", 0), ("11T20:00", 1), ("12T12:00", 0), ("12T21:00", 1)] {
        assert_eq!(in_los_angeles(&door, time), count, "{time}");
    }
}

#[tokio::test]
async fn a_fixed_reminder_is_not_early_in_the_east_nor_repeated_back_in_the_west() {
    let door = open_at(LOS_ANGELES).await;
    door.add("Check the oven in 2 hours").await;
    assert_eq!(alarms_at(&door, SHANGHAI), 0);
    assert_eq!(alarms_at(&door, "2027-01-12T12:00[Asia/Shanghai]"), 1);
    assert_eq!(in_los_angeles(&door, "11T20:01") + in_los_angeles(&door, "12T12:00"), 0);
}

#[tokio::test]
async fn a_snooze_and_a_reminder_in_two_hours_are_fixed_too() {
    let door = open_at("2027-01-12T09:00[Asia/Shanghai]").await;
    let id = door.add("Pills 10am").await["id"].take();
    assert_eq!(alarms_at(&door, SHANGHAI), 1);
    door.call("snooze", json!({ "id": id, "minutes": 60 })).await;
    let other = add(&door, json!({ "reminders": ["in 2 hours"] })).await;
    door.set_time(LOS_ANGELES);
    // The editor sends back what it was shown.
    let shown = door.task(&other).await["reminders"][0]["at"].take();
    assert_eq!(shown, "2027-01-11T20:00");
    door.edit(&other, json!({ "reminders": [shown, "2027-02-01T09:00"] })).await;
    assert_eq!(door.task(&other).await["reminders"][0]["kind"], "fixed");
    for (time, count) in [("11T18:59", 0), ("11T19:00", 1), ("11T20:00", 1), ("12T12:00", 0)] {
        assert_eq!(in_los_angeles(&door, time), count, "{time}");
    }
}

#[tokio::test]
async fn a_change_can_be_undone_and_redone_after_travel() {
    let door = open_at(SHANGHAI).await;
    let id = door.add("Check the oven in 2 hours").await["id"].take();
    door.edit(&id, json!({ "shift": "1 hour" })).await;
    door.set_time(LOS_ANGELES);
    door.call("undo", json!({})).await;
    assert_eq!(due(&door, &id).await, "2027-01-11T20:00");
    door.call("undo", json!({})).await;
    assert_eq!(door.every_task().await.len(), 0);
    door.set_time("2027-01-11T21:00[America/New_York]");
    door.call("redo", json!({})).await;
    door.call("redo", json!({})).await;
    assert_eq!(due(&door, &id).await, "2027-01-12T00:00");
    assert_eq!(in_los_angeles(&door, "11T20:59"), 0);
    assert_eq!(in_los_angeles(&door, "11T21:00"), 1);
}

#[tokio::test]
async fn a_fixed_time_repeats_by_its_own_zones_clock() {
    let door = open_at("2027-03-01T09:00[Asia/Shanghai]").await;
    let id = door.add("Call every monday 2pm EST").await["id"].take();
    let weeks = json!(["2027-03-02T03:00", "2027-03-09T03:00", "2027-03-16T02:00"]);
    assert_eq!(starts(&door, "2027-03-01", "2027-03-21").await, weeks);
    let before = door.every_task().await;
    complete(&door).await;
    door.edit(&id, json!({ "status": "open" })).await;
    assert_eq!(door.every_task().await, before);

    assert_eq!(alarms_at(&door, "2027-03-09T03:00[Asia/Shanghai]"), 1);
    assert_eq!(alarms_at(&door, "2027-03-16T01:59[Asia/Shanghai]"), 0);
    assert_eq!(alarms_at(&door, "2027-03-16T02:00[Asia/Shanghai]"), 1);
    assert_eq!(next_dues(&door, 2).await, json!(["2027-03-16T02:00", "2027-03-23T02:00"]));
}

#[tokio::test]
async fn a_time_that_daylight_saving_skips_is_put_off_on_that_day_only() {
    let door = open_at("2027-03-12T12:00[America/New_York]").await;
    door.add("Backup every day 2:30am ET").await;
    assert_eq!(next_dues(&door, 2).await, json!(["2027-03-14T03:30", "2027-03-15T02:30"]));
}

#[tokio::test]
async fn a_repeat_that_is_moved_onto_a_skipped_hour_goes_back_to_its_time() {
    let door = open_at("2027-03-08T12:00[America/New_York]").await;
    let id = door.add("Backup every day 2:30am ET").await["id"].take();
    door.edit(&id, json!({ "due": "2027-03-14" })).await;
    assert_eq!(next_dues(&door, 1).await, json!(["2027-03-15T02:30"]));
}

#[tokio::test]
async fn in_two_hours_is_exact_on_the_nights_when_the_clocks_change() {
    for (typed, early, meant) in [
        ("2027-03-14T01:00-05:00", "2027-03-14T03:59-04:00", "2027-03-14T04:00-04:00"),
        ("2027-11-06T23:30-04:00", "2027-11-07T01:29-04:00", "2027-11-07T01:30-04:00"),
        ("2027-11-07T00:30-04:00", "2027-11-07T01:29-05:00", "2027-11-07T01:30-05:00"),
        ("2027-11-07T01:30-05:00", "2027-11-07T03:29-05:00", "2027-11-07T03:30-05:00"),
    ] {
        let door = open_at(&format!("{typed}[America/New_York]")).await;
        door.add("Feed the baby in 2 hours").await;
        let counts = [early, meant].map(|at| alarms_at(&door, &format!("{at}[America/New_York]")));
        assert_eq!(counts, [0, 1], "{typed}");
    }
}

#[tokio::test]
async fn another_day_keeps_it_fixed_and_a_plain_time_does_not() {
    for (edit, in_shanghai, in_new_york) in [
        (json!({ "due": "2027-03-20" }), "2027-03-20T02:00", "2027-03-19T14:00"),
        (json!({ "shift": "2 weeks" }), "2027-03-20T02:00", "2027-03-19T14:00"),
        (json!({ "snooze_until": "2027-03-20" }), "2027-03-20T02:00", "2027-03-19T14:00"),
        (json!({ "due": "2027-03-20T09:00" }), "2027-03-20T09:00", "2027-03-20T09:00"),
    ] {
        let door = open_at(SHANGHAI).await;
        let id = add(&door, json!({ "due": "March 5 2pm EST" })).await;
        door.edit(&id, edit.clone()).await;
        assert_eq!(due(&door, &id).await, in_shanghai, "{edit}");
        door.set_time("2027-01-11T21:00[America/New_York]");
        assert_eq!(due(&door, &id).await, in_new_york, "{edit}");
    }
}

#[tokio::test]
async fn the_command_gives_local_times_under_any_zone() {
    let terminal = Terminal::open().await;
    terminal.run(&["add", "Call 2037-01-12 2pm EST"]).await;
    for (zone, due) in [
        ("America/Los_Angeles", "2037-01-12T11:00"),
        ("Asia/Shanghai", "2037-01-13T03:00"),
        ("XYZ-2", "2037-01-12T21:00"),
    ] {
        let listed = finish(terminal.command(&["--json", "list"]).env("TZ", zone), "").await;
        assert_eq!(listed.last()["due"], due, "{zone}");
    }
}

#[tokio::test]
async fn a_fixed_moment_is_right_after_a_restart_and_a_restore_in_another_zone() {
    let mut door = open_at(SHANGHAI).await;
    let id = door.add("Check the oven in 2 hours").await["id"].take();
    let backup = door.assistant.backups().back_up().unwrap().name;
    door.set_time(LOS_ANGELES);
    door.restart().await;
    assert_eq!(due(&door, &id).await, "2027-01-11T20:00");
    let preview = door.call("preview_backup", json!({ "name": backup })).await;
    assert_eq!(preview["tasks"]["changed"]["count"], 0);

    door.edit(&id, json!({ "status": "done" })).await;
    door.assistant.backups().restore_backup(Some(backup)).unwrap();
    assert_eq!(due(&door, &id).await, "2027-01-11T20:00");
    assert_eq!(["11T19:59", "11T20:00"].map(|time| in_los_angeles(&door, time)), [0, 1]);
}

#[tokio::test]
async fn everything_exported_in_one_zone_is_right_on_a_computer_in_another() {
    let door = open_at(SHANGHAI).await;
    let id = door.add("Check the oven in 2 hours").await["id"].take();
    let file = door.assistant.backups().export_everything(door.scratch("all.zip")).unwrap().path;
    let other = open_at(LOS_ANGELES).await;
    other.add("Feed the cat in 1 hour").await;
    other.assistant.backups().import_everything(file, false).unwrap();
    assert_eq!(due(&other, &id).await, "2027-01-11T20:00");
    assert_eq!(["11T19:59", "11T20:00"].map(|time| in_los_angeles(&other, time)), [0, 1]);
}

#[tokio::test]
async fn a_fixed_reminder_keeps_its_distance_when_it_moves_across_a_change_of_the_clocks() {
    for edit in [json!({ "shift": "1 week" }), json!({ "status": "done" })] {
        let door = Door::open().await;
        let fields =
            json!({ "due": "in 3 hours", "repeat": "every week", "reminders": ["in 2 hours"] });
        door.edit(&add(&door, fields).await, edit).await;
        let task = door.tasks(json!({})).await.remove(0);
        let times = json!([task["due"], task["reminders"][0]["at"]]);
        assert_eq!(times, json!(["2027-03-15T12:00", "2027-03-15T11:00"]));
    }
}

#[tokio::test]
async fn a_task_that_travel_makes_due_before_its_start_is_in_today_and_can_be_changed() {
    let door = open_at("2027-01-11T10:00[Asia/Shanghai]").await;
    let id = add(&door, json!({ "due": "in 24 hours", "start": "tomorrow" })).await;
    door.set_time("2027-01-11T08:00[America/Los_Angeles]");
    assert_eq!(door.titles(json!({ "view": "today" })).await, ["A"]);
    door.edit(&id, json!({ "shift": "1 hour" })).await;
    assert_eq!(due(&door, &id).await, "2027-01-11T19:00");
}

#[tokio::test]
async fn a_zone_given_in_an_edit_keeps_the_repeat_on_the_days_that_were_meant() {
    for (line, edit, dues) in [
        ("every monday 2pm EST", json!({ "due": "March 8 9am EST" }), ["08T22", "15T21"]),
        ("every monday 9am", json!({ "due": "March 8 2pm EST" }), ["09T03", "16T02"]),
        ("March 8", json!({ "repeat": "every monday 2pm EST" }), ["09T03", "16T02"]),
        ("p1", json!({ "repeat": "every monday 2pm EST" }), ["09T03", "16T02"]),
    ] {
        let door = open_at("2027-03-04T10:00[Asia/Shanghai]").await;
        let id = door.add(&format!("Call {line}")).await["id"].take();
        door.edit(&id, edit.clone()).await;
        let dues = dues.map(|due| format!("2027-03-{due}:00"));
        assert_eq!(starts(&door, "2027-03-04", "2027-03-20").await, json!(dues), "{line} {edit}");
    }
}

#[tokio::test]
async fn a_new_time_in_its_own_zone_keeps_a_rule_that_local_days_cannot_say() {
    let door = open_at(SHANGHAI).await;
    let id = door.add("Call every first monday 8pm EST").await["id"].take();
    door.edit(&id, json!({ "due": "May 3 9pm EST" })).await;
    assert_eq!(next_dues(&door, 1).await, json!(["2027-06-08T09:00"]));
}
