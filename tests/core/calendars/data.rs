//! Calendars in forgetting, and in an export of everything.

use std::fs;

use factotum_tests::{door::Door, feed::calendar};
use serde_json::json;

use super::{LUNCH, REVIEW, add_file, only_calendar, this_week};

#[tokio::test]
async fn forgotten_words_leave_an_event_if_it_is_ticked_and_stay_away() {
    let door = Door::open().await;
    let event = REVIEW.replace("Review", "Ask about the velvet otter plan");
    let (_, added) = add_file(&door, "work.ics", &calendar(&[&event])).await;
    let memory = door.call("add_memory", json!({ "text": "velvet otter plan" })).await;
    let place = format!("calendar_events:{}", added["id"].as_str().unwrap());
    let ticked = json!({ "only": [place] });
    let forgetting = json!({ "id": memory["id"], "keep_conversation": false, "ticked": ticked });
    door.call("back_up", json!({})).await;
    door.call("forget_memory", forgetting).await;
    door.assistant.store().forgetting().finish().unwrap();
    assert_eq!(door.files_holding("velvet otter"), [""; 0]);

    add_file(&door, "work.ics", &calendar(&[&event, LUNCH])).await;
    let shown = this_week(&door);
    assert!(shown[0].starts_with("2027-03-08T10:00 Ask about") && !shown[0].contains("otter"));
}

#[tokio::test]
async fn an_export_that_is_not_trusted_brings_its_events_and_reads_no_file() {
    let (here, there) = (Door::open().await, Door::open().await);
    let (path, _) = add_file(&here, "work.ics", &calendar(&[REVIEW])).await;
    let exported = here.assistant.backups().export_everything(here.scratch("all.zip")).unwrap();
    let imported = there.assistant.backups().import_everything(exported.path, false).unwrap();
    assert!(json!(imported).to_string().contains("calendar_file"), "the user is told of it");
    fs::write(&path, calendar(&[LUNCH])).unwrap();
    there.assistant.calendars().refresh_due().await;
    assert_eq!(this_week(&there), ["2027-03-08T10:00 Review"]);

    there.call("add_calendar", json!({ "source": { "file": path } })).await;
    assert_eq!(only_calendar(&there).await["connected"], true);
    assert_eq!(this_week(&there), ["2027-03-09T12:00 Lunch"]);
}
