use factotum_tests::door::Door;
use serde_json::json;

use super::assert_has;

#[tokio::test]
async fn a_line_gives_its_length_working_time_and_reminders_as_previewed() {
    let door = Door::open().await;
    let essay = json!({ "due": "2027-03-19", "work_at": "2027-03-09T10:00", "minutes": 45, "pinned": true });
    for (line, expected) in [
        (
            "Workshop tomorrow 9:30-11",
            json!({ "title": "Workshop", "due": "2027-03-09T09:30", "minutes": 90, "work_at": null }),
        ),
        (
            "明天下午2点到4点开会",
            json!({ "title": "开会", "due": "2027-03-09T14:00", "minutes": 120 }),
        ),
        ("Essay due March 19, work on it Tuesday at 10 for 45 minutes", essay),
        (
            "Report by 5pm for 2h",
            json!({ "due": "2027-03-08T17:00", "work_at": "2027-03-08T15:00", "pinned": false }),
        ),
        ("Read for 45 min", json!({ "title": "Read", "due": null, "minutes": 45 })),
        (
            "Conference March 22-24",
            json!({ "start": "2027-03-22", "due": "2027-03-24", "minutes": null }),
        ),
        ("Learn to sail someday", json!({ "title": "Learn to sail", "someday": true })),
        (
            "Dentist fri 3pm remind me 30 min before",
            json!({ "title": "Dentist", "reminders": [{ "kind": "before", "minutes": 30 }] }),
        ),
        (
            "Essay due March 19, work on it Tuesday at 10, remind me 30 min before",
            json!({ "reminders": [{ "kind": "before_work", "minutes": 30 }] }),
        ),
        (
            "Call tue 2pm PT",
            json!({ "due": "2027-03-09T17:00", "fixed": { "zone": "America/Los_Angeles", "offset": -18_000 } }),
        ),
    ] {
        let preview = door.call("preview_quick_add", json!({ "line": { "text": line } })).await;
        assert_has(&preview["task"], &expected);
        assert_has(&door.add(line).await, &expected);
    }
}

#[tokio::test]
async fn a_lines_own_times_take_the_place_of_its_lists() {
    let door = Door::open().await;
    let (today, slot) = (json!({ "due": "2027-03-08" }), json!({ "work_at": "2027-03-10T14:00" }));
    for (text, defaults, expected) in [
        ("Read for 20 min", &today, json!({ "due": "2027-03-08", "minutes": 20 })),
        ("Read someday", &today, json!({ "due": null, "someday": true })),
        ("Read friday", &slot, json!({ "due": "2027-03-12", "work_at": "2027-03-10T14:00" })),
        ("Read at 8", &slot, json!({ "due": "2027-03-10T08:00", "work_at": null })),
        ("Read in 2 hours", &slot, json!({ "due": "2027-03-08T11:00", "work_at": null })),
        ("Read friday 9am", &slot, json!({ "due": "2027-03-12T09:00", "work_at": null })),
    ] {
        let lines = json!({ "lines": [{ "text": text, "defaults": defaults }] });
        assert_has(&door.call("quick_add", lines).await["value"][0], &expected);
    }
}
