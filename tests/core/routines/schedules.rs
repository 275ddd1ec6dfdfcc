use assistant::RoutineDraft;
use factotum_tests::{door::Door, provider::Script, terminal::Terminal};
use serde_json::json;

use super::{add, finish_run, next, routine, runs, tick, tick_at};

async fn talkative() -> Door {
    let door = Door::open().await;
    door.model.always(|_| Script::text("All quiet."));
    door
}

#[tokio::test]
async fn a_schedule_is_read_in_either_language_with_its_next_run() {
    let door = Door::open().await;
    for (words, en, next) in [
        ("every weekday at 8", "Every weekday (Monday to Friday), at 08:00", "2027-03-09T08:00"),
        ("每个工作日早上八点", "Every weekday (Monday to Friday), at 08:00", "2027-03-09T08:00"),
        ("每周五下午四点", "Every Friday, at 16:00", "2027-03-12T16:00"),
        ("every Monday", "Every Monday, at 09:00", "2027-03-15T09:00"),
        ("every hour", "Every hour", "2027-03-08T10:00"),
    ] {
        let read = door.call("read_schedule", json!({ "words": words })).await;
        assert_eq!((&read["words"]["en"], &read["next"]), (&json!(en), &json!(next)), "{words}");
    }
}

#[tokio::test]
async fn what_is_too_frequent_or_does_not_repeat_is_refused_and_nothing_is_stored() {
    let door = Door::open().await;
    for (field, value, code) in [
        ("schedule", json!("every 5 minutes"), "bad_schedule"),
        ("schedule", json!("每分钟"), "bad_schedule"),
        ("schedule", json!("FREQ=MINUTELY"), "bad_schedule"),
        ("schedule", json!("3 days after completion"), "bad_schedule"),
        ("schedule", json!(""), "bad_schedule"),
        ("schedule", json!("tomorrow at 8"), "does_not_repeat"),
        ("schedule", json!("FREQ=DAILY;COUNT=1"), "does_not_repeat"),
        ("name", json!(" "), "bad_routine"),
        ("message", json!("x".repeat(8_001)), "bad_routine"),
        ("max_tokens", json!(0), "bad_routine"),
        ("max_cost", json!(-1), "bad_routine"),
    ] {
        let mut draft = json!(RoutineDraft::new("Digest", "Sum up", "every day"));
        draft[field] = value;
        assert_eq!(door.refusal("save_routine", json!({ "draft": draft })).await, code, "{draft}");
    }
    assert!(door.assistant.routines().list().unwrap().is_empty());
}

#[tokio::test]
async fn it_fires_once_at_its_time_even_with_two_schedulers() {
    let door = talkative().await;
    add(&door, "Sum up", "every weekday at 8");
    tick_at(&door, "03-09T07:59");
    assert_eq!(runs(&door), 0);

    door.set_time("2027-03-09T08:00[America/New_York]");
    let schedulers = [door.assistant.clone(), door.another()];
    std::thread::scope(|scope| {
        for scheduler in &schedulers {
            scope.spawn(|| scheduler.scheduler().tick().unwrap());
        }
    });
    assert_eq!((runs(&door), next(&door).as_deref()), (1, Some("2027-03-10T08:00")));
}

#[tokio::test]
async fn after_a_long_sleep_it_catches_up_once() {
    let mut door = talkative().await;
    add(&door, "Sum up", "every weekday at 8");
    door.restart().await;
    tick_at(&door, "03-20T13:00");
    finish_run(&door).await;
    assert_eq!((tick(&door).len(), tick(&door).len()), (1, 0));
    assert_eq!((runs(&door), next(&door).as_deref()), (1, Some("2027-03-22T08:00")));
}

#[tokio::test]
async fn a_skipped_hour_and_a_repeated_hour_each_fire_once() {
    for (schedule, made, times, then) in [
        (
            "every day at 2:30am",
            "03-13T12:00",
            ["03-14T01:59", "03-14T03:00", "03-14T03:30"],
            "2027-03-15T02:30",
        ),
        (
            "every day at 1:30am",
            "11-06T12:00",
            ["11-07T01:29-04:00", "11-07T01:30-04:00", "11-07T01:30-05:00"],
            "2027-11-08T01:30",
        ),
    ] {
        let door = talkative().await;
        tick_at(&door, made);
        add(&door, "Sum up", schedule);
        for (time, expected) in times.into_iter().zip([0, 1, 1]) {
            tick_at(&door, time);
            assert_eq!(runs(&door), expected, "{time}");
            if expected > 0 {
                finish_run(&door).await;
            }
        }
        assert_eq!(next(&door).as_deref(), Some(then));
    }
}

#[tokio::test]
async fn one_that_is_off_does_not_run_or_catch_up() {
    let door = talkative().await;
    let id = add(&door, "Sum up", "every day at 8").id;
    door.assistant.routines().enable_routine(id, false).unwrap();
    door.assistant
        .routines()
        .save_routine(Some(id), RoutineDraft::new("Digest", "Sum up", "every day at 7am"))
        .unwrap();
    tick_at(&door, "03-11T12:00");
    assert_eq!(next(&door), None);
    door.assistant.routines().enable_routine(id, true).unwrap();
    tick(&door);
    assert_eq!((runs(&door), next(&door).as_deref()), (0, Some("2027-03-12T07:00")));
}

#[tokio::test]
async fn renaming_keeps_the_series_and_a_series_can_end() {
    let door = talkative().await;
    let saved = add(&door, "Sum up", "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU;COUNT=2");
    tick_at(&door, "03-09T09:00");
    finish_run(&door).await;
    tick_at(&door, "03-10T09:00");
    door.assistant
        .routines()
        .save_routine(Some(saved.id), RoutineDraft { name: "Other".into(), ..saved.draft })
        .unwrap();
    assert_eq!(next(&door).as_deref(), Some("2027-03-23T09:00"));
    tick_at(&door, "03-23T09:00");
    assert_eq!((runs(&door), next(&door), routine(&door).enabled), (2, None, true));
}

#[tokio::test]
async fn the_shipped_routines_are_off_until_chosen_and_in_the_users_language() {
    let door = Door::open().await;
    for (language, names) in
        [("en", ["Morning brief", "Weekly review"]), ("zh", ["晨间简报", "每周回顾"])]
    {
        door.call("set_preferences", json!({ "preferences": { "language": language } })).await;
        tick_at(&door, "03-15T07:00");
        let suggested = door.assistant.routines().suggested_routines().unwrap();
        assert_eq!(suggested.iter().map(|draft| &draft.name).collect::<Vec<_>>(), names);
        let take = |draft| door.assistant.routines().save_routine(None, draft).unwrap();
        let taken: Vec<_> = suggested.into_iter().map(take).collect();
        let times: Vec<_> = taken.iter().map(|it| it.timing.next.unwrap().to_string()).collect();
        assert_eq!(times, ["2027-03-15T08:00", "2027-03-19T16:00"]);
        assert_eq!(
            (door.assistant.routines().suggested_routines().unwrap(), runs(&door)),
            (vec![], 0)
        );
        for routine in taken {
            door.assistant.routines().delete_routine(routine.id).await.unwrap();
        }
    }
}

#[tokio::test]
async fn the_command_line_lists_them() {
    let terminal = Terminal::open().await;
    let home = terminal.home();
    let door =
        Door::open_with(move |options| options.home = base::Home::at(home.clone()).unwrap()).await;
    add(&door, "Sum up", "every Friday at 4pm");
    assert_eq!(
        terminal.run(&["routines", "list"]).await.stdout,
        "Digest: Every Friday, at 16:00; next 2027-03-12 16:00; not run yet\n"
    );
}
