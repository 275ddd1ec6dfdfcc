//! Repeats: their words, their rules and their occurrences.

use factotum_when::{Repeat, When, Workdays, parse_repeat};
use jiff::civil::DateTime;

use crate::{NOW, at, cases, check, or_none};

const TABLE: &str = include_str!("tables/repeats.txt");

/// A leading `!` counts from completion.
fn repeat(rule: &str) -> Repeat {
    Repeat::new(rule.trim_start_matches('!'), rule.starts_with('!')).expect("a valid rule")
}

fn shown(repeat: &Repeat) -> String {
    format!("{}{}", if repeat.after_completion() { "!" } else { "" }, repeat.rule())
}

/// Splits `rule due moment`.
fn situation(case: &str) -> (Repeat, When, DateTime) {
    let fields = case.split(' ').collect::<Vec<_>>();
    (repeat(fields[0]), fields[1].parse().expect("a due date"), fields[2].parse().expect("a time"))
}

fn table_repeats() -> impl Iterator<Item = Repeat> {
    let words = cases(TABLE).filter_map(|case| case.split(" => ").next());
    words.map(|words| parse_repeat(words, &at(NOW)).expect(words).0)
}

#[test]
fn words_give_a_rule_and_its_first_occurrence() {
    check(TABLE, |words| {
        let read = parse_repeat(words, &at(NOW)).ok();
        or_none(read.map(|(repeat, first)| format!("{} {first}", shown(&repeat))))
    });
}

/// Read on a Wednesday at 10:37, to the days of March and the times of the first occurrences.
const SEVERAL_TIMES: &str = "
    every day at 8am and 5pm => 10T17:00 11T08:00 11T17:00 12T08:00
    at 8am and at 5pm every day => 10T17:00 11T08:00 11T17:00 12T08:00
    twice a day at 8am and 5pm => 10T17:00 11T08:00 11T17:00 12T08:00
    每天两次，早上8点跟下午5点 => 10T17:00 11T08:00 11T17:00 12T08:00
    每天 08:30、17:00 => 10T17:00 11T08:30 11T17:00 12T08:30
    weekdays at 09:00 & 17:00 => 10T17:00 11T09:00 11T17:00 12T09:00
    每周一和周四上午9点和下午3点 => 11T09:00 11T15:00 15T09:00 15T15:00
    every day at 5pm and 8am => 10T17:00 11T08:00 11T17:00 12T08:00
    every day at noon and midnight => 10T12:00 11T00:00 11T12:00 12T00:00
    daily at 8 and 5 => 10T17:00 11T08:00 11T17:00 12T08:00
    every day at 8 in the morning and 5 in the afternoon => 10T17:00 11T08:00 11T17:00 12T08:00
    every day at 7, 12 and 7 => 10T12:00 10T19:00 11T07:00 11T12:00
    every day at 8am, noon, and 6pm => 10T12:00 10T18:00 11T08:00 11T12:00
    every morning and evening => 10T18:00 11T09:00 11T18:00 12T09:00
    every day at 8:30am and 5pm => 10T17:00 11T08:30 11T17:00 12T08:30
    every other day at 8:15 and 20:15 => 10T20:15 12T08:15 12T20:15 14T08:15
    every weekday at 9:15 and 17:45 => 10T17:45 11T09:15 11T17:45 12T09:15
    every mon and fri at 9 and 4:30pm => 12T09:00 12T16:30 15T09:00 15T16:30
    every last workday at 9 and 4:30pm for 2 times => 31T09:00 31T16:30
    every day at 8am and 5pm starting friday => 12T08:00 12T17:00 13T08:00 13T17:00
    every day at 8am and 5pm until tomorrow => 10T17:00 11T08:00 11T17:00
    每天早上8点和下午5点 => 10T17:00 11T08:00 11T17:00 12T08:00
    每天上午八点、下午五点 => 10T17:00 11T08:00 11T17:00 12T08:00
    每天8点，下午5点 => 10T17:00 11T08:00 11T17:00 12T08:00
    每天早8点晚8点 => 10T20:00 11T08:00 11T20:00 12T08:00
    每天6点和18点 => 10T18:00 11T06:00 11T18:00 12T06:00
    每晚8点和10点 => 10T20:00 10T22:00 11T20:00 11T22:00
    每个工作日早上8点半、中午12点和晚上6点 => 10T12:00 10T18:00 11T08:30 11T12:00
    FREQ=DAILY;BYHOUR=8,17 => 10T17:00 11T08:00 11T17:00 12T08:00
    FREQ=DAILY;BYHOUR=10,17;BYMINUTE=45 => 10T10:45 10T17:45 11T10:45 11T17:45
    FREQ=HOURLY;INTERVAL=6 => 10T11:00 10T17:00 10T23:00 11T05:00";

#[test]
fn a_repeat_keeps_each_of_its_times_whenever_it_is_typed() {
    check(SEVERAL_TIMES, |words| {
        let first =
            parse_repeat(words, &at("2027-03-10T10:37")).ok().map(|(rule, due)| (due, rule));
        let chain = std::iter::successors(first, |(due, rule)| {
            rule.next(*due, due.start(), &Workdays::default())
        });
        let times = chain.take(4).map(|(due, _)| due.to_string().replace("2027-03-", ""));
        times.collect::<Vec<_>>().join(" ")
    });
}

#[test]
fn unusable_repeats_are_refused() {
    let long = format!("FREQ=DAILY;BYHOUR={}1", "1,".repeat(1000));
    let texts = [
        "",
        "sometimes",
        "every 0 days",
        "every 30 minutes",
        "every 32nd",
        "twice a day",
        "every day at 8:00 and 8:30am",
        "every hour at 8am and 5pm",
        "FREQ=DAILY;BYHOUR=8,17;BYMINUTE=0,30",
        "every Feb 30",
        "every day until 2020-01-01",
        "FREQ=SECONDLY",
        "FREQ=MINUTELY;INTERVAL=90",
        "FREQ=HOURLY;BYMINUTE=0,30",
        "FREQ=HOURLY;BYSETPOS=2",
        "FREQ=HOURLY;BYMONTH=2;BYMONTHDAY=30",
        "FREQ=DAILY;INTERVAL=0",
        "FREQ=DAILY;FREQ=WEEKLY",
        "FREQ=DAILY;COUNT=2;UNTIL=20300101",
        "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30",
        "FREQ=WEEKLY;BYDAY=星期",
        "INTERVAL=2",
        &long,
    ];
    for text in texts {
        assert_eq!(&*parse_repeat(text, &at(NOW)).unwrap_err().code, "bad_repeat", "{text}");
    }
}

#[test]
fn descriptions() {
    check(
        "FREQ=DAILY => Every day / 每天
        FREQ=WEEKLY;INTERVAL=2;BYDAY=TU => Every other Tuesday / 每两周的周二
        FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR => Every weekday (Monday to Friday) / 每个工作日（周一至周五）
        FREQ=WEEKLY;BYDAY=MO,WE,FR;COUNT=5 => Every Monday, Wednesday and Friday, 5 times / 每周一、周三、周五，共5次
        FREQ=MONTHLY;BYMONTHDAY=-1 => Every month on the last day / 每月最后一天
        FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1 => Every month on the 30th / 每月30日
        FREQ=MONTHLY;INTERVAL=3;BYDAY=1MO => Every 3 months on the 1st Monday / 每3个月的第1个周一
        FREQ=YEARLY;BYMONTH=3;BYMONTHDAY=5;UNTIL=20300101 => Every year on March 5, until 2030-01-01 / 每年3月5日，直到 2030-01-01
        FREQ=DAILY;BYHOUR=8,17;BYMINUTE=0,30;BYSETPOS=2,3 => Every day at 08:30 and 17:00 / 每天 08:30、17:00
        !FREQ=DAILY;INTERVAL=3 => 3 days after completion / 完成后3天
        FREQ=YEARLY;BYYEARDAY=100 => By the rule FREQ=YEARLY;BYYEARDAY=100 / 按规则 FREQ=YEARLY;BYYEARDAY=100 重复",
        |rule| {
            let words = repeat(rule).describe();
            format!("{} / {}", words.en, words.zh)
        },
    );
}

#[test]
fn a_description_can_be_typed_back_in() {
    for repeat in table_repeats() {
        let described = repeat.describe();
        for words in [described.en, described.zh] {
            let read = parse_repeat(&words, &at(NOW)).map(|(read, _)| shown(&read));
            assert_eq!(read, Ok(shown(&repeat)), "{words}");
        }
    }
}

#[test]
fn todoist_words() {
    check(
        "!FREQ=DAILY;INTERVAL=3 => every! 3 days
        FREQ=MONTHLY;BYDAY=2MO => every 2nd Monday
        FREQ=MONTHLY;BYMONTHDAY=-1;UNTIL=20280101 => every last day until 2028-01-01
        FREQ=MONTHLY;BYMONTHDAY=31 => none
        FREQ=YEARLY;BYYEARDAY=100 => none",
        |rule| or_none(repeat(rule).todoist_words()),
    );
    for repeat in table_repeats() {
        let words = repeat.todoist_words().unwrap_or_else(|| panic!("no words for {repeat:?}"));
        assert_eq!(parse_repeat(&words, &at(NOW)).unwrap().0, repeat);
    }
}

#[test]
fn completing_makes_the_next() {
    check(
        "FREQ=WEEKLY 2027-03-08 2027-03-01T12:00 => 2027-03-15 FREQ=WEEKLY
        FREQ=DAILY 2027-03-01T09:00 2027-03-10T12:00 => 2027-03-10T09:00 FREQ=DAILY
        FREQ=WEEKLY;INTERVAL=2;BYDAY=TU 2027-03-02 2027-06-02T12:00 => 2027-06-08 FREQ=WEEKLY;INTERVAL=2;BYDAY=TU
        FREQ=HOURLY;INTERVAL=5 0001-01-01T00:30 2027-03-10T12:00 => 2027-03-10T14:30 FREQ=HOURLY;INTERVAL=5
        FREQ=DAILY;COUNT=3 2027-03-08 2027-03-08T12:00 => 2027-03-09 FREQ=DAILY;COUNT=2
        FREQ=DAILY;COUNT=3 2027-03-08 2027-03-10T12:00 => 2027-03-10 FREQ=DAILY;COUNT=1
        FREQ=DAILY;COUNT=1 2027-03-08 2027-03-08T12:00 => none
        FREQ=DAILY;UNTIL=20270309 2027-03-08T21:00 2027-03-08T12:00 => 2027-03-09T21:00 FREQ=DAILY;UNTIL=20270309
        FREQ=DAILY;UNTIL=20270309 2027-03-09 2027-03-09T12:00 => none
        FREQ=DAILY 9999-12-31 9999-12-31T12:00 => none
        !FREQ=DAILY;INTERVAL=3 2027-03-01T09:00 2027-03-10T12:00 => 2027-03-13T09:00 !FREQ=DAILY;INTERVAL=3
        !FREQ=MONTHLY;COUNT=2 2027-01-05 2027-01-31T12:00 => 2027-02-28 !FREQ=MONTHLY;COUNT=1
        !FREQ=HOURLY;INTERVAL=4 2027-03-10T08:00 2027-03-10T09:15 => 2027-03-10T13:15 !FREQ=HOURLY;INTERVAL=4
        !FREQ=WEEKLY;BYDAY=MO 2027-03-01 2027-03-08T12:00 => 2027-03-15 !FREQ=WEEKLY;BYDAY=MO",
        |case| {
            let (repeat, due, completed) = situation(case);
            or_none(repeat.next(due, completed, &Workdays::default()).map(|(due, next)| format!("{due} {}", shown(&next))))
        },
    );
}

#[test]
fn month_ends_and_daylight_saving_move_nothing() {
    // New York's clocks skip from 02:00 to 03:00 on 2027-03-14.
    check(
        "FREQ=MONTHLY 2027-01-31 => 2027-02-28 2027-03-31 2027-04-30 2027-05-31
        FREQ=MONTHLY 2027-01-30 => 2027-02-28 2027-03-30 2027-04-30 2027-05-30
        FREQ=MONTHLY 2027-12-29 => 2028-01-29 2028-02-29 2028-03-29 2028-04-29
        FREQ=YEARLY 2028-02-29 => 2029-02-28 2030-02-28 2031-02-28 2032-02-29
        FREQ=WEEKLY;BYDAY=MO 2027-03-01T09:00 => 2027-03-08T09:00 2027-03-15T09:00 2027-03-22T09:00 2027-03-29T09:00
        FREQ=DAILY 2027-03-12T02:30 => 2027-03-13T02:30 2027-03-14T02:30 2027-03-15T02:30 2027-03-16T02:30",
        |case| {
            let (rule, due) = case.split_once(' ').unwrap();
            let first: (When, _) = (due.parse().unwrap(), repeat(rule));
            let chain = std::iter::successors(Some(first), |(due, rule)| rule.next(*due, due.start(), &Workdays::default()));
            chain.skip(1).take(4).map(|(due, _)| due.to_string()).collect::<Vec<_>>().join(" ")
        },
    );
}

#[test]
fn the_occurrence_after_a_moment() {
    check(
        "FREQ=DAILY 2027-03-08T09:00 2027-03-01T00:00 => 2027-03-08T09:00
        FREQ=DAILY 2027-03-08T09:00 2027-03-11T08:59 => 2027-03-11T09:00
        FREQ=DAILY 2027-03-08T09:00 2027-03-11T09:00 => 2027-03-12T09:00
        FREQ=DAILY 2027-03-08 2027-03-11T00:00 => 2027-03-12
        FREQ=DAILY;COUNT=3 2027-03-08 2027-03-10T00:00 => none
        FREQ=DAILY;BYHOUR=9,21 2027-03-08T09:00 2027-03-08T09:00 => 2027-03-08T21:00
        FREQ=MONTHLY 2027-01-31 2027-02-01T00:00 => 2027-02-28
        !FREQ=DAILY 2027-03-08 2027-03-09T00:00 => none",
        |case| {
            let (repeat, due, moment) = situation(case);
            or_none(repeat.after(due, moment, &Workdays::default()))
        },
    );
}

#[test]
fn a_rule_is_rewritten_for_another_zones_clock_where_it_can_be() {
    check(
        "FREQ=WEEKLY;BYDAY=TU,SU 2027-03-02T18:00 2027-03-03T09:00 => FREQ=WEEKLY;BYDAY=MO,WE
        FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,FR 2027-03-01T09:00 2027-02-28T17:00 => FREQ=WEEKLY;INTERVAL=2;BYDAY=TH,SU;WKST=SU
        FREQ=DAILY;UNTIL=20270310 2027-03-02T18:00 2027-03-03T09:00 => FREQ=DAILY;UNTIL=20270311
        FREQ=DAILY;BYHOUR=8,17;BYMINUTE=0 2027-03-02T17:00 2027-03-03T06:00 => FREQ=DAILY;BYHOUR=6,21;BYMINUTE=0
        FREQ=MONTHLY;BYMONTHDAY=1 2027-03-01T09:00 2027-02-28T17:00 => FREQ=MONTHLY;BYMONTHDAY=-1
        FREQ=MONTHLY;BYDAY=1MO 2027-03-01T09:00 2027-03-01T22:00 => FREQ=MONTHLY;BYDAY=1MO
        FREQ=MONTHLY;BYDAY=1MO 2027-03-01T18:00 2027-03-02T09:00 => none
        FREQ=MONTHLY;BYMONTHDAY=28 2027-03-28T18:00 2027-03-29T09:00 => none",
        |case| {
            let (repeat, from, to) = situation(case);
            or_none(repeat.on_another_clock(from.start(), to).as_ref().map(shown))
        },
    );
}
