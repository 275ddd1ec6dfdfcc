use factotum_tests::door::Door;
use serde_json::{Value, json};

use super::{add, add_events, event, list, text};

async fn plan(door: &Door) -> Value {
    door.call("plan_day", json!({ "day": "2027-03-08" })).await
}

async fn accept(door: &Door) {
    door.call("accept_plan", json!({ "plan": plan(door).await })).await;
}

fn blocks(plan: &Value) -> Vec<String> {
    let line = |block: &Value| {
        let [start, end] = ["start", "end"].map(|edge| &text(&block[edge])[11..]);
        format!("{start}-{end} {}", text(&block["title"]))
    };
    list(&plan["blocks"]).iter().map(line).collect()
}

fn left(plan: &Value) -> Vec<(&str, &str)> {
    list(&plan["left"]).iter().map(|left| (text(&left["title"]), text(&left["reason"]))).collect()
}

async fn for_today(door: &Door, title: &str, minutes: u32, priority: &str) -> Value {
    add(door, title, json!({ "due": "today", "minutes": minutes, "priority": priority })).await
}

#[tokio::test]
async fn tasks_go_between_meetings_by_deadline_and_priority() {
    let door = Door::open().await;
    let birthday = "UID:b|SUMMARY:Birthday|DTSTART;VALUE=DATE:20270308".to_owned();
    let optional = event("Talk", 8, "0900", "1000") + "|TRANSP:TRANSPARENT";
    let meetings = [event("Review", 8, "1000", "1052"), event("Training", 8, "1400", "1700")];
    add_events(&door, &[&meetings[..], &[birthday, optional]].concat()).await;
    add(&door, "Slides", json!({ "start": "today", "due": "friday", "priority": "high" })).await;
    for_today(&door, "Filing", 60, "low").await;
    for_today(&door, "Budget", 60, "high").await;
    for_today(&door, "Thesis", 120, "medium").await;
    add(&door, "Quote", json!({ "due": "today", "waiting_for": "Sam" })).await;
    door.add("Call today 1pm").await;
    door.add("Rent tomorrow").await;

    let before = door.every_task().await;
    let plan = plan(&door).await;
    assert_eq!(blocks(&plan), ["09:00-10:00 Budget", "10:55-11:55 Filing", "13:30-14:00 Slides"]);
    assert_eq!(left(&plan), [("Thesis", "no_room")]);
    assert_eq!(door.every_task().await, before);
}

#[tokio::test]
async fn accepting_is_one_undo_and_leaves_deadlines_alone() {
    let door = Door::open().await;
    let budget = for_today(&door, "Budget", 60, "high").await;
    for_today(&door, "Filing", 30, "low").await;
    let before = door.every_task().await;

    accept(&door).await;
    let task = door.task(&budget).await;
    assert_eq!(json!([task["due"], task["work_at"]]), json!(["2027-03-08", "2027-03-08T09:00"]));
    door.call("undo", json!({})).await;
    assert_eq!(door.every_task().await, before);
}

#[tokio::test]
async fn planning_again_keeps_what_is_done_pinned_or_under_way() {
    let door = Door::open().await;
    let mut ids = Vec::new();
    for title in ["Done", "Missed", "Under way", "Pinned", "Loose"] {
        ids.push(for_today(&door, title, 30, "medium").await);
    }
    for (id, at) in ids.iter().zip(["09:00", "09:30", "10:00", "11:00", "16:00"]) {
        let is_pinned = at == "11:00";
        door.edit(id, json!({ "work_at": format!("2027-03-08T{at}"), "pinned": is_pinned })).await;
    }
    door.edit(&ids[0], json!({ "status": "done" })).await;
    door.set_time("2027-03-08T10:12[America/New_York]");

    let again = plan(&door).await;
    let mut moved: Vec<_> = list(&again["blocks"]).iter().map(|it| text(&it["title"])).collect();
    moved.sort_unstable();
    assert_eq!(moved, ["Loose", "Missed"]);
    let starts: Vec<_> = list(&again["blocks"]).iter().map(|it| text(&it["start"])).collect();
    assert_eq!(starts, ["2027-03-08T10:30", "2027-03-08T11:30"]);
}

#[tokio::test]
async fn a_block_never_ends_after_a_due_time_that_can_still_be_met() {
    let door = Door::open().await;
    add_events(&door, &[event("Review", 8, "0900", "1100")]).await;
    let work = json!({ "work_at": "2027-03-08T10:00", "pinned": false, "minutes": 60 });
    let bid = door.add("Bid today 11am").await["id"].take();
    door.edit(&bid, work).await;

    assert_eq!(left(&plan(&door).await), [("Bid", "too_late")]);
    accept(&door).await;
    assert_eq!(door.task(&bid).await["work_at"], "2027-03-08T10:00");
}

#[tokio::test]
async fn a_plan_is_refused_once_the_day_has_changed_or_gone_on() {
    let door = Door::open().await;
    let budget = for_today(&door, "Budget", 60, "high").await;
    let shown = json!({ "plan": plan(&door).await });
    add_events(&door, &[event("Review", 8, "0930", "1000")]).await;
    assert_eq!(door.refusal("accept_plan", shown).await, "stale_plan");

    let shown = json!({ "plan": plan(&door).await });
    door.set_time("2027-03-08T11:00[America/New_York]");
    assert_eq!(door.refusal("accept_plan", shown).await, "stale_plan");
    assert_eq!(door.task(&budget).await["work_at"], Value::Null);
}

#[tokio::test]
async fn a_day_that_is_over_gets_no_blocks() {
    let door = Door::open().await;
    for_today(&door, "Budget", 60, "high").await;
    door.set_time("2027-03-08T18:30[America/New_York]");
    let plan = plan(&door).await;
    assert_eq!((&plan["is_over"], blocks(&plan).len()), (&json!(true), 0));
    assert_eq!(door.refusal("plan_day", json!({ "day": "2027-03-07" })).await, "bad_date");
}

#[tokio::test]
async fn a_due_time_that_has_passed_does_not_cost_one_that_can_still_be_met() {
    let door = Door::open().await;
    for (title, due) in [("Missed", "08:30"), ("Bid", "10:00")] {
        let due = format!("2027-03-08T{due}");
        let work_at = "2027-03-08T07:00";
        add(
            &door,
            title,
            json!({ "due": due, "work_at": work_at, "pinned": false, "minutes": 60 }),
        )
        .await;
    }
    assert_eq!(blocks(&plan(&door).await), ["09:00-10:00 Bid", "10:00-11:00 Missed"]);
}
