//! What holds for any text, at any time.

use factotum_when::{
    Context, DateOrder, Repeat, When, Workdays, parse_reminder, parse_repeat, parse_when, quick_add,
};
use jiff::civil::{DateTime, date};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::{NOW, at, cases};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

/// Lines made of the tables' phrases, their words, and what tends to break parsers.
fn line() -> impl Strategy<Value = String> {
    let tables = [
        include_str!("tables/english.txt"),
        include_str!("tables/chinese.txt"),
        include_str!("tables/repeats.txt"),
        include_str!("tables/undated.txt"),
        include_str!("tables/lines.txt"),
    ];
    let phrases = tables.into_iter().flat_map(cases).filter_map(|case| case.split(" => ").next());
    let phrases = phrases.collect::<Vec<_>>();
    let words = phrases.iter().flat_map(|phrase| phrase.split(' ')).collect::<Vec<_>>();
    let awkward =
        "0 00 9999 99999999 99999999999999999999 # @ ! \" “ ” ' ( ) - / . : , 的 🎂 İ p1 提醒我";
    let piece = prop_oneof![
        3 => select(phrases).prop_map(str::to_owned),
        3 => select(words).prop_map(str::to_owned),
        3 => select(awkward.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned),
        1 => any::<char>().prop_map(String::from),
    ];
    let spaced = (piece, select(vec![" ", " ", ""])).prop_map(|(piece, gap)| piece + gap);
    prop::collection::vec(spaced, 0..7).prop_map(|pieces| pieces.concat())
}

fn moment() -> impl Strategy<Value = DateTime> {
    let edges = vec![date(1, 1, 1), date(9999, 12, 31), date(2028, 2, 29), date(2027, 1, 31)];
    (select(edges), 0..24i8, 0..60i8).prop_map(|(day, hour, minute)| day.at(hour, minute, 0, 0))
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_line_is_read_and_its_phrases_are_where_they_say(line in line(), now in moment()) {
        let cx = Context::in_utc(now, DateOrder::DayFirst);
        let task = quick_add(&line, &cx, &[], &[]);
        let units = line.encode_utf16().collect::<Vec<_>>();
        let mut last_end = 0;
        for phrase in &task.phrases {
            let (start, end) = (phrase.start as usize, phrase.end as usize);
            prop_assert!(last_end <= start && start < end);
            prop_assert_eq!(&String::from_utf16(&units[start..end]).unwrap(), &phrase.text);
            last_end = end;
        }
        let kept = task.phrases.iter().fold(task.title.clone(), |all, phrase| all + &phrase.text);
        let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
        prop_assert!(letters(&kept) >= letters(&line), "words were lost: {task:?}");

        prop_assert!(task.due.is_some() || task.repeat.is_none() && task.fixed.is_none());
        prop_assert!(task.work_at.is_none_or(|at| at.time().is_some()));
        prop_assert!(task.minutes.is_none_or(|minutes| (1..=24 * 60).contains(&minutes)));
        prop_assert!(task.start.zip(task.due).is_none_or(|(start, due)| start <= due.date()));

        let first = parse_repeat(&line, &cx).ok().map(|(_, first)| first);
        for when in [task.due, parse_when(&line, &cx).ok(), first].into_iter().flatten() {
            prop_assert_eq!(when.to_string().parse(), Ok(when));
        }
        prop_assert!(parse_when(&line, &cx).is_err() || parse_reminder(&line, &cx).is_ok());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_next_occurrence_is_later_and_not_in_the_past(
        frequency in select(vec!["HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY"]),
        interval in select(vec![1, 2, 5, 9999]),
        part in select(vec!["", "BYDAY=MO,FR", "BYMONTHDAY=-1", "BYMONTH=2", "BYHOUR=9", "COUNT=3"]),
        due in moment(),
        days_late in -40..400i64,
    ) {
        let completed = due.saturating_add(jiff::Span::new().days(days_late));
        let repeat = Repeat::new(&format!("FREQ={frequency};INTERVAL={interval};{part}"), false);
        if let Some((next, rule)) = repeat.ok().and_then(|r| r.next(When::At(due), completed, &Workdays::default())) {
            prop_assert!(next > When::At(due) && next.date() >= completed.date());
            prop_assert_eq!(Repeat::new(rule.rule(), false), Ok(rule));
        }
    }
}

#[test]
fn very_long_lines_are_read_to_the_end() {
    for filler in [
        "1st, ",
        "“",
        "at ",
        "1 day after ",
        "一",
        "#",
        "a://",
        "over the weekend ",
        "1-",
        "mon-",
        "EST ",
    ] {
        let line = filler.repeat(2000) + " x tomorrow";
        assert_eq!(quick_add(&line, &at(NOW), &[], &[]).due, "2027-03-11".parse().ok(), "{filler}");
    }
}
