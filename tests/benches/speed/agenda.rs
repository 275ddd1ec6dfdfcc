//! A week's `agenda`, timed from the command's start to its exit.

use std::{fmt::Write, fs, ops::Range};

use fastrand::Rng;
use jiff::{ToSpan, civil::date};
use tempfile::TempDir;

use super::{
    Bench,
    table::{Figure::Milliseconds, Row, Target},
    timing::{interleaved, output, whole},
    words::either,
};

const RUNS: usize = 21;
const WEEK: [&str; 6] = ["agenda", "--from", "2027-03-08", "--to", "2027-03-14", "--json"];
/// In each share of the data, which covers four years.
const EVENTS: usize = 20_000;
const SERIES: usize = 500;
const DAYS: i32 = 1461;

pub(crate) fn measure(bench: &Bench) -> Vec<Row> {
    let homes = [calendar(0..1, false), calendar(0..10, true), calendar(0..10, false)]
        .map(|text| home_with(bench, &text));
    let week = |home: &TempDir| {
        let mut command = bench.factotum(home.path());
        command.args(WEEK);
        command
    };
    let found = homes.each_ref().map(|home| output(&mut week(home)).lines().count());
    let [mut usual, mut longer, mut fuller] =
        homes.each_ref().map(|home| move || whole(&mut week(home)));
    let [usual, longer, fuller] = interleaved(RUNS, [&mut usual, &mut longer, &mut fuller]);
    let tenfold = |name: &str, found: usize, figure| {
        Row::new(
            format!("Ten times the size: `agenda`, {name} ({found} found)"),
            Milliseconds(figure),
        )
        .against("the usual size", Milliseconds(usual))
    };
    vec![
        Row::new(format!("`agenda`, one week ({} found)", found[0]), Milliseconds(usual))
            .target(Target::AtMost(30.0)),
        tenfold("ten times the years", found[1], longer).target(Target::AtMostTimes(2.0)),
        tenfold("the same years", found[2], fuller),
    ]
}

fn home_with(bench: &Bench, calendar: &str) -> TempDir {
    let home = bench.scratch();
    let file = home.path().join("calendar.ics");
    fs::write(&file, calendar).expect("a file");
    output(bench.factotum(home.path()).args(["calendar", "add"]).arg(file));
    home
}

/// The first share is of 2024 to 2027, and its series never end. If they go `back`, each further
/// share is of the four years before, and only its yearly series still go on.
fn calendar(shares: Range<i32>, back: bool) -> String {
    let mut text = String::from("BEGIN:VCALENDAR\n");
    for share in shares {
        let mut random = Rng::with_seed(share.unsigned_abs().into());
        let first = date(2024, 1, 1) - (if back { share * DAYS } else { 0 }).days();
        let end = match back && share > 0 {
            true => format!(";UNTIL={}T000000Z", (first + DAYS.days()).strftime("%Y%m%d")),
            false => String::new(),
        };
        for number in 0..EVENTS + SERIES {
            let rule = match number % 20 {
                _ if number >= SERIES => String::new(),
                0 => format!("RRULE:FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR{end}\n"),
                1..=12 => format!("RRULE:FREQ=WEEKLY{end}\n"),
                13..=16 => format!("RRULE:FREQ=MONTHLY{end}\n"),
                _ => "RRULE:FREQ=YEARLY\n".to_owned(),
            };
            let days = if number < SERIES { DAYS / 2 } else { DAYS };
            let day = (first + random.i32(0..days).days()).strftime("%Y%m%d");
            let length = if number % 1000 == 999 { "P200D" } else { "PT45M" };
            let (hour, title) = (random.u8(8..19), either("task", &mut random));
            write!(
                text,
                "BEGIN:VEVENT\nUID:{share}-{number}\nSUMMARY:{title}\nLOCATION:Room {hour}\n\
                 DTSTART;TZID=Europe/Berlin:{day}T{hour:02}0000\nDURATION:{length}\n{rule}END:VEVENT\n"
            )
            .expect("room in a string");
        }
    }
    text + "END:VCALENDAR\n"
}
