//! Text that is wholly a date or a reminder, and the stored forms.

use factotum_when::{
    DateOrder, Facing, Reminder, When, parse_range, parse_reminder, parse_time, parse_when,
    periods_in,
};
use serde_json::json;

use crate::{NOW, at, check, or_none};

fn read(text: &str, now: &str) -> String {
    parse_when(text, &at(now)).map_or_else(|error| error.code.into(), |when| when.to_string())
}

#[test]
fn a_field_reads_all_that_quick_add_reads() {
    check(include_str!("tables/english.txt"), |text| read(text, NOW));
    check(include_str!("tables/chinese.txt"), |text| read(text, NOW));
}

fn read_time(text: &str, twelve_hours: bool) -> String {
    parse_time(text, twelve_hours, &at(NOW))
        .map_or_else(|error| error.code.into(), |time| time.strftime("%H:%M").to_string())
}

#[test]
fn a_time_field_takes_one_time_of_day_however_it_is_written() {
    let on_either_clock = "3pm => 15:00
        3:05 PM => 15:05
        3p => 15:00
        330pm => 15:30
        12am => 00:00
        15:00 => 15:00
        15：00 => 15:00
        15 => 15:00
        9 => 09:00
        900 => 09:00
        1530 => 15:30
        2000 => 20:00
        0330 => 03:30
        0:15 => 00:15
        noon => 12:00
        at half past three => 15:30
        下午3点 => 15:00
        下午3:00 => 15:00
        晚上八点半 => 20:30
        凌晨1点 => 01:00
        25:00 => bad_time
        1275 => bad_time
        friday => bad_time
        tomorrow 3pm => bad_time
        in 2 hours => bad_time
        2-3pm => bad_time
        2pm EST => bad_time";
    check(on_either_clock, |text| read_time(text, true));
    check(on_either_clock, |text| read_time(text, false));
}

#[test]
fn an_open_hour_in_a_time_field_follows_the_clock() {
    check("3 => 15:00\n 5:30 => 17:30\n 530 => 17:30", |text| read_time(text, true));
    check("3 => 03:00\n 5:30 => 05:30\n 530 => 05:30", |text| read_time(text, false));
}

#[test]
fn a_field_also_takes_the_past_and_the_vague() {
    check(
        "yesterday => 2027-03-09
        yesterday at 3pm => 2027-03-09T15:00
        the day before yesterday => 2027-03-08
        last friday => 2027-03-05
        last wednesday => 2027-03-03
        3 days ago => 2027-03-07
        上周五 => 2027-03-05
        三天前 => 2027-03-07
        昨晚 => 2027-03-09T20:00
        now => 2027-03-10T10:00
        this week => 2027-03-12
        weekend => 2027-03-13
        June => 2027-06-01
        June 2028 => 2028-06-01
        next year => 2028-01-01
        15th => 2027-03-15
        +3d => 2027-03-13
        5.12 => 2027-05-12
        5.12 3pm => 2027-05-12T15:00
        1/5/99 => 1999-01-05
        5.1.27 => 2027-05-01
        5 Jan 28 => 2028-01-05
        Jan 5, 2019 => 2019-01-05
        20190105 => 2019-01-05
        0001-01-01 => 0001-01-01
        9999-12-31 23:59:59 => 9999-12-31T23:59
        1850-01-05 3:00 => 1850-01-05T15:00
        2027-03-08T09:00:30.123 => 2027-03-08T09:00",
        |text| read(text, NOW),
    );
}

#[test]
fn what_is_not_wholly_a_local_date_is_an_error() {
    let long = "tomorrow ".repeat(1000);
    let texts = [
        "",
        "3",
        "soon",
        "tomorrow maybe",
        "2027-02-30",
        "2027-13-01",
        "0000-01-01",
        "25:00",
        "2027-03-08T09:60",
        "2027-03-08T09:00Z",
        "2027-03-08T09:00+08:00",
        "2027-03-08T03:00-05:00",
        "2027-03-08 03:00:00 -05:00",
        "in 99999999 days",
        "every day",
        &long,
    ];
    for text in texts {
        assert_eq!(read(text, NOW), "bad_date", "{text}");
    }
}

#[test]
fn the_present_decides_open_dates_and_hours() {
    check(
        "tomorrow; 2027-12-31T23:59 => 2028-01-01
        tomorrow; 9999-12-31T00:00 => bad_date
        in a month; 2027-01-31T09:00 => 2027-02-28
        the 31st; 2027-04-02T09:00 => 2027-05-31
        Feb 29; 2096-03-01T09:00 => 2104-02-29
        tonight; 2027-03-10T22:00 => 2027-03-10
        at 3; 2027-03-10T16:00 => 2027-03-11T15:00
        at 11; 2027-03-10T16:00 => 2027-03-11T11:00
        today at 11; 2027-03-10T16:00 => 2027-03-10T23:00
        this weekend; 2027-03-14T09:00 => 2027-03-14
        next monday; 2027-03-14T09:00 => 2027-03-15
        in 1 business day; 2027-03-13T09:00 => 2027-03-15
        in 5 business days; 2027-03-13T09:00 => 2027-03-19",
        |case| case.split_once("; ").map(|(text, now)| read(text, now)).unwrap(),
    );
}

#[test]
fn reminders() {
    check(
        "on time => 0
        at due time => 0
        准时 => 0
        0 minutes before => 0
        30 minutes before => 30
        1h before => 60
        2 days before the due date => 2880
        a week early => 10080
        -15 minutes before => -15
        15 minutes after => -15
        30 minutes before work => work 30
        0 minutes before work => work 0
        -5 minutes before work => work -5
        开始前10分钟 => work 10
        the day before => 1440
        提前半小时 => 30
        提前1天 => 1440
        10分钟前 => 10
        in 30 minutes => 2027-03-10T10:30
        30 minutes before noon => 2027-03-10T11:30
        明早8点 => 2027-03-11T08:00
        99999999 weeks before => bad_reminder
        whenever => bad_reminder",
        |text| match parse_reminder(text, &at(NOW)) {
            Ok(Reminder::Before { minutes }) => minutes.to_string(),
            Ok(Reminder::BeforeWork { minutes }) => format!("work {minutes}"),
            Ok(Reminder::At { at } | Reminder::Fixed { at, .. }) => at.to_string(),
            Err(error) => error.code.into(),
        },
    );
}

#[test]
fn the_stored_form_is_strict() {
    check(
        "2027-03-08 => 2027-03-08
        0001-01-01T00:00 => 0001-01-01T00:00
        2027-03-08T09:00:00 => none
        2027-3-8 => none
        0000-01-01 => none",
        |text| or_none(text.parse::<When>().ok()),
    );
    let reminder = Reminder::At { at: "2027-03-08T09:00".parse().unwrap() };
    let stored = json!({"kind": "at", "at": "2027-03-08T09:00"});
    assert_eq!(json!(reminder), stored);
    assert_eq!(serde_json::from_value::<Reminder>(stored).unwrap(), reminder);
}

#[test]
fn days_and_times_sort_together() {
    let sorted = ["2027-03-07T23:00", "2027-03-08", "2027-03-08T00:00", "2027-03-09"];
    assert!(sorted.map(|text| text.parse::<When>().unwrap()).is_sorted_by(|a, b| a < b));
}

#[test]
fn the_locale_gives_the_order() {
    for locale in ["", "C", "C.UTF-8", "POSIX", "en", "en-US", "en_US.UTF-8", "zh-Hant-TW", "ja"] {
        assert_eq!(DateOrder::of_locale(locale), DateOrder::MonthFirst, "{locale}");
    }
    for locale in ["en-GB", "en_AU.UTF-8", "en-150", "de", "fr-FR"] {
        assert_eq!(DateOrder::of_locale(locale), DateOrder::DayFirst, "{locale}");
    }
}

fn range(ends: &str, facing: Facing) -> String {
    let (from, to) = ends.split_once(" .. ").expect("two ends");
    let (from, to) = parse_range(Some(from), Some(to), facing, &at(NOW)).expect("a range");
    format!("{} {}", from.expect("a first day"), to.expect("a last day"))
}

#[test]
fn a_range_takes_periods_whole_and_faces_one_way() {
    check(
        "monday .. today => 2027-03-08 2027-03-10
        monday .. friday => 2027-03-08 2027-03-12
        Dec 1 .. Dec 31 => 2026-12-01 2026-12-31
        this week .. this week => 2027-03-08 2027-03-14
        last month .. last month => 2027-02-01 2027-02-28
        January .. March => 2027-01-01 2027-03-31
        Jan 1 .. end of month => 2027-01-01 2027-03-31
        去年 .. 上周 => 2026-01-01 2027-03-07
        本月 .. 本月 => 2027-03-01 2027-03-31
        2027-04-01 .. 2027-04-02T09:00 => 2027-04-01 2027-04-02",
        |ends| range(ends, Facing::Past),
    );
    check(
        "monday .. next week => 2027-03-15 2027-03-21
        tuesday .. thursday => 2027-03-16 2027-03-18
        this weekend .. this weekend => 2027-03-13 2027-03-14
        2027-03-20 .. tomorrow => 2027-03-20 2027-03-11
        March .. April => 2027-03-01 2027-04-30",
        |ends| range(ends, Facing::Future),
    );
}

#[test]
fn the_periods_in_a_sentence_are_found() {
    check(
        "what did I finish last week? => last week 2027-03-01 2027-03-07
         a report for February, please => February 2027-02-01 2027-02-28
         between Jan 4 and yesterday => Jan 4 2027-01-04 2027-01-04, yesterday 2027-03-09 2027-03-09
         上个月做完了几件事 => 上个月 2027-02-01 2027-02-28
         my 3 oldest tasks => none",
        |line| {
            let periods = periods_in(line, Facing::Past, &at(NOW)).into_iter();
            let periods = periods.map(|(words, first, last)| format!("{words} {first} {last}"));
            or_none(periods.reduce(|all, next| format!("{all}, {next}")))
        },
    );
}

#[test]
fn todays_weekday_with_a_time_that_has_passed_is_next_weeks() {
    check(
        "wed 9am => 2027-03-17T09:00
         周三上午9点 => 2027-03-17T09:00
         wed 3pm => 2027-03-10T15:00
         today 9am => 2027-03-10T09:00",
        |text| or_none(parse_when(text, &at(NOW)).ok()),
    );
}
