//! A rule in words.

use base::{Text, text};
use jiff::civil::date;

use super::{ByDay, Frequency, Repeat, Rule, TimeOfDay};
use crate::{Context, DateOrder, parse_repeat};

const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const WEEKDAYS_ZH: [&str; 7] = ["周一", "周二", "周三", "周四", "周五", "周六", "周日"];
const MONTHS: &str =
    "January February March April May June July August September October November December";

impl Repeat {
    pub fn describe(&self) -> Text {
        let timetable = self.rule.days_and_times().filter(|(days, _)| pattern(days).is_some());
        let (rule, times) = &timetable.unwrap_or_else(|| ((*self.rule).clone(), Vec::new()));
        let Text { mut en, mut zh } = match pattern(rule) {
            _ if self.after_completion && rule.is_plain() => {
                let (count, Text { en, zh }) = (rule.interval, unit(rule));
                text!("{count} {en} after completion", "完成后{count}{zh}")
            }
            Some(Text { en, zh }) if rule.weekdays == ByDay::workdays() => {
                text!("Every {en} (Monday to Friday)", "{zh}（周一至周五）")
            }
            Some(Text { en, zh }) => text!("Every {en}", "{zh}"),
            None => {
                let rule = rule.endless();
                text!("By the rule {rule}", "按规则 {rule} 重复")
            }
        };
        let clock = |(hour, minute): &TimeOfDay| {
            Some(text!("{hour:02}:{minute:02}", "{hour:02}:{minute:02}"))
        };
        if let Some(times) = list(times.iter().map(clock)) {
            en = format!("{en} at {}", times.en);
            zh = format!("{zh} {}", times.zh);
        }
        if self.after_completion && !rule.is_plain() {
            en += ", counted from completion";
            zh += "，从完成时算起";
        }
        match (rule.count, rule.until) {
            (Some(1), _) => text!("{en}, last time", "{zh}，最后一次"),
            (Some(count), _) => text!("{en}, {count} times", "{zh}，共{count}次"),
            (_, Some(until)) => {
                let until = until.spelt();
                text!("{en}, until {until}", "{zh}，直到 {until}")
            }
            _ => Text { en, zh },
        }
    }

    /// English words in Todoist's manner that [`parse_repeat`] reads back to this same rule.
    pub fn todoist_words(&self) -> Option<String> {
        let every = if self.after_completion { "every!" } else { "every" };
        let end = match (self.rule.count, self.rule.until) {
            (Some(count), _) => format!(" for {count} times"),
            (_, Some(until)) => format!(" until {}", until.spelt()),
            _ => String::new(),
        };
        let full = pattern(&self.rule)?.en;
        let short = ["month on the ", "year on the ", "year on "]
            .iter()
            .find_map(|start| full.strip_prefix(start));
        let cx = Context { now: date(1900, 1, 1).at(0, 0, 0, 0), order: DateOrder::MonthFirst };
        let mut candidates =
            short.into_iter().chain([full.as_str()]).map(|words| format!("{every} {words}{end}"));
        candidates.find(|words| parse_repeat(words, &cx).is_ok_and(|(read, _)| read == *self))
    }
}

/// The English words after "every", and the Chinese from 每 on. `None` where they would leave
/// part of the rule unsaid.
fn pattern(rule: &Rule) -> Option<Text> {
    let unsaid = [&rule.week_numbers, &rule.year_days, &rule.hours, &rule.minutes];
    if unsaid.iter().any(|part| !part.is_empty()) {
        return None;
    }
    let Text { en: every, zh: each } = period(rule);
    if rule.is_plain() {
        return Some(Text { en: every, zh: each });
    }
    let only_weekdays = rule.months.is_empty()
        && rule.month_days.is_empty()
        && rule.positions.is_empty()
        && rule.weekdays.iter().all(|day| day.nth == 0);
    match (rule.frequency, rule.interval, rule.months.as_slice()) {
        (Frequency::Daily, 1, _) | (Frequency::Weekly, ..) if only_weekdays => {
            let Text { en, zh } = list(rule.weekdays.iter().map(|day| weekday(*day)))?;
            Some(match (rule.interval, rule.weekdays.len()) {
                (1, _) if rule.weekdays == ByDay::workdays() => text!("weekday", "每个工作日"),
                _ if rule.weekdays == ByDay::workdays() => {
                    text!("{every} on weekdays", "{each}的工作日")
                }
                (1, _) => text!("{en}", "每{zh}"),
                (2, 1) => text!("other {en}", "{each}的{zh}"),
                _ => text!("{every} on {en}", "{each}的{zh}"),
            })
        }
        (Frequency::Monthly, interval, []) => {
            let (Text { en, zh }, of) =
                (days_of_month(rule)?, if interval > 1 { "的" } else { "" });
            Some(text!("{every} on the {en}", "{each}{of}{zh}"))
        }
        (Frequency::Yearly, _, &[month]) => {
            let Text { en, zh } = days_of_month(rule)?;
            let name = MONTHS.split(' ').nth(usize::try_from(month - 1).ok()?)?;
            Some(match rule.month_days[..] {
                [day @ 1..=31] => text!("{every} on {name} {day}", "{each}{month}月{day}日"),
                _ => text!("{every} on the {en} of {name}", "{each}{month}月{zh}"),
            })
        }
        _ => None,
    }
}

fn unit(rule: &Rule) -> Text {
    let s = if rule.interval > 1 { "s" } else { "" };
    match rule.frequency {
        Frequency::Hourly => text!("hour{s}", "小时"),
        Frequency::Daily => text!("day{s}", "天"),
        Frequency::Weekly => text!("week{s}", "周"),
        Frequency::Monthly => text!("month{s}", "个月"),
        Frequency::Yearly => text!("year{s}", "年"),
    }
}

fn period(rule: &Rule) -> Text {
    let Text { en, zh } = unit(rule);
    match rule.interval {
        1 => Text { en, zh: format!("每{}", zh.trim_start_matches('个')) },
        2 => text!("2 {en}", "每两{zh}"),
        count => text!("{count} {en}", "每{count}{zh}"),
    }
}

fn days_of_month(rule: &Rule) -> Option<Text> {
    match (&rule.month_days[..], &rule.weekdays[..], &rule.positions[..]) {
        ([28, day @ 29] | [28, 29, day @ 30], [], [-1]) => month_day(*day),
        ([], days, [nth]) if days == ByDay::workdays() => {
            let Text { en, zh } = position(*nth)?;
            Some(text!("{en} weekday", "{zh}工作日"))
        }
        ([], [ByDay { nth: 0, day }], [nth]) => weekday(ByDay { nth: *nth, day: *day }),
        (days, [], []) => {
            let (last, others) = days.iter().partition::<Vec<i16>, _>(|day| **day < 0);
            list(others.into_iter().chain(last).map(month_day))
        }
        ([], days, []) if days.iter().all(|day| day.nth != 0) => {
            list(days.iter().map(|day| weekday(*day)))
        }
        _ => None,
    }
}

fn month_day(day: i16) -> Option<Text> {
    let Text { en, .. } = position(day)?;
    Some(if day < 0 { text!("last day", "最后一天") } else { text!("{en}", "{day}日") })
}

fn weekday(ByDay { nth, day }: ByDay) -> Option<Text> {
    let (name, name_zh) = (WEEKDAYS[day], WEEKDAYS_ZH[day]);
    if nth == 0 {
        return Some(text!("{name}", "{name_zh}"));
    }
    let Text { en, zh } = position(nth)?;
    Some(text!("{en} {name}", "{zh}{name_zh}"))
}

fn position(nth: i16) -> Option<Text> {
    let suffix = match (nth, nth % 10) {
        (-1, _) => return Some(text!("last", "最后一个")),
        (..0, _) => return None,
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    Some(text!("{nth}{suffix}", "第{nth}个"))
}

fn list(items: impl Iterator<Item = Option<Text>>) -> Option<Text> {
    let items = items.collect::<Option<Vec<_>>>()?;
    let (mut en, zh): (Vec<_>, Vec<_>) = items.into_iter().map(|item| (item.en, item.zh)).unzip();
    let last = en.pop()?;
    let en = if en.is_empty() { last } else { format!("{} and {last}", en.join(", ")) };
    Some(Text { en, zh: zh.join("、") })
}
