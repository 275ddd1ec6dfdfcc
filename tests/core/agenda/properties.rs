//! Whatever the day holds, a plan keeps clear of it. Times are minutes since midnight.

use factotum_tests::door::Door;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{add, add_events, event, list, text};

type Span = (u32, u32);

fn clock(minute: u32, separator: &str) -> String {
    format!("{:02}{separator}{:02}", minute / 60, minute % 60)
}

fn minute(time: &Value) -> Option<u32> {
    let (hour, minute) = time.as_str()?.strip_prefix("2027-03-08T")?.split_once(':')?;
    Some(hour.parse::<u32>().ok()? * 60 + minute.parse::<u32>().ok()?)
}

fn overlap(one: Span, other: Span) -> bool {
    one.0 < other.1 && other.0 < one.1
}

async fn random_hours(door: &Door, random: &mut Rng) -> Vec<Span> {
    let mut end = random.u32(300..540);
    let mut hours = Vec::new();
    for _ in 0..random.usize(1..=3) {
        let start = end + random.u32(0..60);
        end = start + random.u32(30..230);
        hours.push((start, end));
    }
    let written =
        |(from, until): &Span| json!({ "from": clock(*from, ":"), "until": clock(*until, ":") });
    let working_hours: Vec<_> = hours.iter().map(written).collect();
    door.call("set_day_settings", json!({ "day": { "working_hours": working_hours } })).await;
    hours
}

async fn random_events(door: &Door, random: &mut Rng) -> Vec<Span> {
    let mut spans = Vec::new();
    for _ in 0..random.usize(1..6) {
        let start = random.u32(360..1_200);
        spans.push((start, start + random.u32(1..150)));
    }
    let written = |(from, until): &Span| event("Meeting", 8, &clock(*from, ""), &clock(*until, ""));
    add_events(door, &spans.iter().map(written).collect::<Vec<_>>()).await;
    spans
}

async fn add_random_task(door: &Door, random: &mut Rng) {
    let mut time = || format!("2027-03-08T{}", clock(random.u32(360..1_200), ":"));
    let (one, other) = (time(), time());
    let (early, late) = (one.clone().min(other.clone()), one.max(other));
    let mut fields = match random.u8(..7) {
        0 => json!({ "due": late }),
        1 => json!({ "work_at": early }),
        2 => json!({ "due": late, "work_at": early, "pinned": false }),
        3 => json!({ "due": "2027-03-12", "work_at": early, "pinned": false }),
        4 => json!({ "due": "2027-03-01" }),
        _ => json!({ "due": "2027-03-08" }),
    };
    fields["minutes"] = random.u32(1..140).into();
    fields["priority"] = ["high", "medium", "low"][random.usize(..3)].into();
    add(door, "Chore", fields).await;
}

/// Each task's block, worked out from its fields and not by the agenda.
async fn blocks(door: &Door) -> Vec<(Value, Span)> {
    let block = |task: &Value| {
        let start = minute(&task["work_at"]).or(minute(&task["due"]))?;
        Some((task["id"].clone(), (start, start + u32::try_from(task["minutes"].as_u64()?).ok()?)))
    };
    door.every_task().await.iter().filter_map(block).collect()
}

#[tokio::test]
async fn a_plan_never_overlaps_an_event_or_a_block_or_leaves_working_hours() {
    let (mut planned, mut left) = (0, 0);
    for seed in 0..12 {
        let (door, mut random) = (Door::open().await, Rng::with_seed(seed));
        let hours = random_hours(&door, &mut random).await;
        let events = random_events(&door, &mut random).await;
        let mut now = 300;
        for _ in 0..4 {
            for _ in 0..random.usize(1..5) {
                add_random_task(&door, &mut random).await;
            }
            now += random.u32(..150);
            door.set_time(&format!("2027-03-08T{}[America/New_York]", clock(now, ":")));
            let plan = door.call("plan_day", json!({ "day": "2027-03-08" })).await;
            door.call("accept_plan", json!({ "plan": plan })).await;

            let blocks = blocks(&door).await;
            for block in list(&plan["blocks"]) {
                let about = format!("seed {seed}, at {}", text(&block["start"]));
                let (_, span) = blocks.iter().find(|(id, _)| *id == block["task"]).expect(&about);
                assert_eq!(Some(span.0), minute(&block["start"]), "{about}");
                assert!(span.0 >= now, "{about}");
                assert!(hours.iter().any(|it| it.0 <= span.0 && span.1 <= it.1), "{about}");
                assert!(!events.iter().any(|event| overlap(*event, *span)), "{about}");
                let sharing = blocks.iter().filter(|(_, other)| overlap(*other, *span));
                assert_eq!(sharing.count(), 1, "{about}");
            }
            planned += list(&plan["blocks"]).len();
            left += list(&plan["left"]).len();
        }
    }
    assert!(planned > 40 && left > 20, "the days were too dull: {planned} fitted, {left} did not");
}
