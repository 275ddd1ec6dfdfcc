//! The index finds every occurrence, in any range and any zone.

use assistant::When;
use factotum_tests::{door::Door, feed::calendar};
use fastrand::Rng;
use jiff::{ToSpan, civil::date};

use super::{REVIEW, add_file, between, this_week};

#[tokio::test]
async fn events_follow_the_user_to_another_zone() {
    let door = Door::open().await;
    let events = [REVIEW, "SUMMARY:Run|DTSTART:20270309T070000", "SUMMARY:Fair|DTSTART:20270310"];
    add_file(&door, "work.ics", &calendar(&events)).await;
    assert_eq!(this_week(&door)[0], "2027-03-08T10:00 Review");
    door.set_time("2027-03-09T09:00[Pacific/Auckland]");
    let there = ["2027-03-09T04:00 Review", "2027-03-09T07:00 Run", "2027-03-10 Fair"];
    assert_eq!(this_week(&door), there);
}

#[tokio::test]
async fn long_events_and_endless_series_reach_any_day() {
    let door = Door::open().await;
    let events = [
        "SUMMARY:Lease|DTSTART:19900101|DTEND:99991231",
        "SUMMARY:Birthday|DTSTART:19600229|RRULE:FREQ=YEARLY",
    ];
    add_file(&door, "work.ics", &calendar(&events)).await;
    assert_eq!(between(&door, "1964-02-29", "1964-02-29"), ["1964-02-29 Birthday"]);
    let far = between(&door, "9996-02-01", "9999-12-31");
    assert_eq!(far, ["1990-01-01 Lease", "9996-02-29 Birthday"]);
}

#[tokio::test]
async fn a_few_days_have_what_many_years_have_on_them() {
    let (door, mut random) = (Door::open().await, Rng::with_seed(20));
    let event = |number| {
        let mut pick = |options: &[&'static str]| options[random.usize(..options.len())];
        let zone = pick(&["Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/Paris"]);
        let time = pick(&["", "T000000", "T233000"]);
        let length = pick(&["PT0S", "PT1H", "P1D", "P9D", "P400D"]);
        let rule = pick(&[
            "",
            "",
            "YEARLY",
            "MONTHLY",
            "YEARLY;BYMONTH=1,12;BYDAY=1MO,-1FR",
            "WEEKLY;COUNT=9",
        ]);
        let rule = if rule.is_empty() { String::new() } else { format!("|RRULE:FREQ={rule}") };
        let day = (date(2026, 1, 1) + random.i32(0..1200).days()).strftime("%Y%m%d");
        format!("SUMMARY:{number}|DTSTART;TZID={zone}:{day}{time}|DURATION:{length}{rule}")
    };
    let events: Vec<_> = (0..120).map(event).collect();
    add_file(&door, "work.ics", &calendar(&Vec::from_iter(events.iter().map(String::as_str))))
        .await;
    for zone in ["Pacific/Kiritimati", "Pacific/Pago_Pago"] {
        door.set_time(&format!("2027-03-08T09:00[{zone}]"));
        let calendars = door.assistant.store().calendars();
        let all = calendars.events(date(2025, 1, 1), date(2031, 1, 1)).unwrap();
        for _ in 0..100 {
            let from = date(2026, 1, 1) + random.i32(0..1400).days();
            let to = from + random.i32(0..3).days();
            let touching = all.iter().filter(|event| {
                let is_over = event.end.date() < from || event.end == When::At(from.into());
                event.start.date() <= to && (event.start.date() >= from || !is_over)
            });
            let expected: Vec<_> = touching.cloned().collect();
            assert_eq!(calendars.events(from, to).unwrap(), expected, "{from} to {to} in {zone}");
        }
    }
}
