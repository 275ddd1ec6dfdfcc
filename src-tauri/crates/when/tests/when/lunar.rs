//! The lunar calendar, and repeats in it. The dates agree with Python's `lunardate`.

use factotum_when::{
    Repeat, When, Workdays,
    lunar::{self, LunarDate},
};
use jiff::civil::date;

use crate::{check, or_none};

fn lunar_date(text: &str) -> LunarDate {
    let [year, month, day] = text.split('/').collect::<Vec<_>>()[..] else { panic!("{text}") };
    LunarDate {
        year: year.parse().expect("a number"),
        month: month.trim_end_matches('L').parse().expect("a number"),
        leap: month.ends_with('L'),
        day: day.parse().expect("a number"),
    }
}

#[test]
fn a_lunar_date_is_exact_or_has_a_nearest_day() {
    check(
        "1900/1/1 => 1900-01-31 1900-01-31
        2026/12/8 => 2027-01-15 2027-01-15
        2026/12/-1 => 2027-02-05 2027-02-05
        2026/12/30 => none 2027-02-05
        2028/5L/5 => 2028-06-27 2028-06-27
        2027/5L/5 => none 2027-06-09
        2033/11L/1 => 2033-12-22 2033-12-22
        2027/13/1 => none none
        2027/1/31 => none none
        2027/1/0 => none none
        1899/12/1 => none none
        2101/1/1 => none none",
        |text| {
            let lunar = lunar_date(text);
            format!("{} {}", or_none(lunar.to_date()), or_none(lunar.nearest_date()))
        },
    );
    assert_eq!(lunar::next(5, true, 5, date(2028, 6, 28)), Some(date(2039, 6, 26)));
}

#[test]
fn days_across_two_centuries_convert_there_and_back() {
    let days = std::iter::successors(Some(date(1900, 1, 31)), |day| day.tomorrow().ok());
    for day in days.take_while(|day| day.year() <= 2100).step_by(13) {
        assert_eq!(LunarDate::of(day).and_then(LunarDate::to_date), Some(day));
    }
}

#[test]
fn lunar_repeats_cope_with_leap_and_short_months() {
    check(
        "YEARLY;BYMONTH=12;BYMONTHDAY=8 2027-01-15T07:00 => 2028-01-04T07:00 2029-01-22T07:00 2030-01-11T07:00
        YEARLY;BYMONTH=12;BYMONTHDAY=30;SKIP=BACKWARD 2027-02-05 => 2028-01-25 2029-02-12 2030-02-02
        YEARLY;BYMONTH=12;BYMONTHDAY=30;SKIP=FORWARD 2027-02-06 => 2028-01-26 2029-02-13 2030-02-02
        YEARLY;SKIP=BACKWARD 2028-06-27 => 2029-06-16 2030-06-05 2031-06-24
        YEARLY;BYMONTH=5;BYMONTHDAY=5 2027-06-09 => 2028-05-28 2029-06-16 2030-06-05
        YEARLY;BYMONTH=5L;BYMONTHDAY=5;SKIP=BACKWARD;COUNT=3 2027-06-09 => 2028-06-27 2029-06-16
        YEARLY;BYMONTH=5L;BYMONTHDAY=5;UNTIL=20500101 2028-06-27 => 2039-06-26 2047-06-27
        YEARLY;INTERVAL=2;BYMONTH=12;BYMONTHDAY=8;COUNT=2 2027-01-15 => 2029-01-22
        MONTHLY;BYMONTHDAY=1,15 2028-06-07 => 2028-06-23 2028-07-07 2028-07-22
        MONTHLY;SKIP=BACKWARD 2028-06-22 => 2028-07-21 2028-08-19 2028-09-18
        MONTHLY;BYMONTHDAY=15;BYHOUR=8,17;BYMINUTE=0 2028-06-07T08:00 => 2028-06-07T17:00 2028-07-07T08:00 2028-07-07T17:00",
        |case| {
            let (rule, due) = case.split_once(' ').unwrap();
            let rule = Repeat::new(&format!("RSCALE=CHINESE;FREQ={rule}"), false).unwrap();
            let first: (When, _) = (due.parse().unwrap(), rule);
            let chain = std::iter::successors(Some(first), |(due, rule)| {
                rule.next(*due, due.start(), &Workdays::default())
            });
            chain.skip(1).take(3).map(|(due, _)| due.to_string()).collect::<Vec<_>>().join(" ")
        },
    );
}

#[test]
fn a_lunar_rule_is_described_or_refused() {
    check(
        "FREQ=YEARLY;BYMONTH=12;BYMONTHDAY=8 => Every lunar year on month 12, day 8 / 每年农历腊月初八
        FREQ=YEARLY;BYMONTH=4L;BYMONTHDAY=23;SKIP=BACKWARD => Every lunar year on leap month 4, day 23 / 每年农历闰四月廿三
        FREQ=YEARLY;BYMONTH=12;BYMONTHDAY=-1 => Every lunar year on month 12, the last day / 每年农历腊月最后一天
        FREQ=MONTHLY;BYMONTHDAY=1,15,20 => Every lunar month on day 1, day 15 and day 20 / 每月农历初一、十五、二十
        FREQ=WEEKLY => bad_repeat
        FREQ=MONTHLY;BYDAY=MO => bad_repeat
        FREQ=MONTHLY;BYMONTHDAY=31 => bad_repeat
        FREQ=YEARLY;BYMONTH=1,2 => bad_repeat",
        |rule| match Repeat::new(&format!("RSCALE=CHINESE;{rule}"), false) {
            Ok(repeat) => format!("{} / {}", repeat.describe().en, repeat.describe().zh),
            Err(error) => error.code.into(),
        },
    );
    for rule in ["RSCALE=HEBREW;FREQ=YEARLY", "FREQ=YEARLY;BYMONTH=4L", "FREQ=YEARLY;SKIP=FORWARD"]
    {
        assert!(Repeat::new(rule, false).is_err(), "{rule}");
    }
}
