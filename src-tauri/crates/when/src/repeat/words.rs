//! A rule in words.

use base::{Text, text};

use super::{ByDay, Frequency, Repeat, Rule, TimeOfDay};
use crate::words::WEEKDAYS_ZH;

const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS: &str =
    "January February March April May June July August September October November December";

impl Repeat {
    pub fn describe(&self) -> Text {
        let timetable = self.rule.days_and_times().filter(|(days, _)| pattern(days).is_some());
        let (rule, times) = &timetable.unwrap_or_else(|| ((*self.rule).clone(), Vec::new()));
        let mut words = match pattern(rule) {
            _ if self.after_completion && rule.is_plain() => {
                let (count, unit) = (rule.interval, unit(rule));
                text!("{count} {unit} after completion", "完成后{count}{unit}", unit)
            }
            Some(pattern) if rule.weekdays == ByDay::workdays() && !rule.holidays => {
                text!("Every {pattern} (Monday to Friday)", "{pattern}（周一至周五）", pattern)
            }
            Some(pattern) => text!("Every {pattern}", "{pattern}", pattern),
            None => {
                let rule = rule.endless();
                text!("By the rule {rule}", "按规则 {rule} 重复")
            }
        };
        let clock =
            |(hour, minute): &TimeOfDay| Some(Text::verbatim(format!("{hour:02}:{minute:02}")));
        if let Some(times) = list(times.iter().map(clock)) {
            words = text!("{words} at {times}", "{words} {times}", words, times);
        }
        if self.after_completion && !rule.is_plain() {
            words = text!("{words}, counted from completion", "{words}，从完成时算起", words);
        }
        match (rule.count, rule.until) {
            (Some(1), _) => text!("{words}, last time", "{words}，最后一次", words),
            (Some(count), _) => text!("{words}, {count} times", "{words}，共{count}次", words),
            (_, Some(until)) => {
                let until = until.spelt();
                text!("{words}, until {until}", "{words}，直到 {until}", words)
            }
            _ => words,
        }
    }

    /// Ways to say this in Todoist's manner, shortest first. They may leave part of the rule unsaid.
    pub(crate) fn todoist_wordings(&self) -> Vec<String> {
        let is_known_there = self.is_standard() && !counts_back(&self.rule);
        let Some(Text { en: full, .. }) = pattern(&self.rule).filter(|_| is_known_there) else {
            return Vec::new();
        };
        let every = if self.after_completion { "every!" } else { "every" };
        let end = match (self.rule.count, self.rule.until) {
            (Some(count), _) => format!(" for {count} times"),
            (_, Some(until)) => format!(" until {}", until.spelt()),
            _ => String::new(),
        };
        let short = ["month on the ", "year on the ", "year on "]
            .iter()
            .find_map(|start| full.strip_prefix(start));
        short
            .into_iter()
            .chain([full.as_str()])
            .map(|words| format!("{every} {words}{end}"))
            .collect()
    }
}

/// Whether it has a day such as the second last Friday.
fn counts_back(rule: &Rule) -> bool {
    let weekdays = rule.weekdays.iter().map(|day| &day.nth);
    rule.month_days.iter().chain(&rule.positions).chain(weekdays).any(|nth| *nth < -1)
}

/// The English words after "every", and the Chinese from 每 on. `None` where they would leave
/// part of the rule unsaid.
fn pattern(rule: &Rule) -> Option<Text> {
    let unsaid = [&rule.week_numbers, &rule.year_days, &rule.hours, &rule.minutes];
    if unsaid.iter().any(|part| !part.is_empty()) {
        return None;
    }
    if rule.lunar {
        return rule.lunar_pattern();
    }
    if rule.counts_workdays() {
        let count = rule.workdays_apart;
        return Some(if rule.holidays {
            text!("{count} workdays in China", "每{count}个法定工作日")
        } else {
            text!("{count} weekdays", "每{count}个工作日")
        });
    }
    let period = period(rule);
    if rule.is_plain() {
        return Some(period);
    }
    let only_weekdays = rule.months.is_empty()
        && rule.month_days.is_empty()
        && rule.positions.is_empty()
        && rule.weekdays.iter().all(|day| day.nth == 0);
    match (rule.frequency, rule.interval, rule.months.as_slice()) {
        (Frequency::Daily, 1, _) | (Frequency::Weekly, ..) if only_weekdays => {
            let days = list(rule.weekdays.iter().map(|day| weekday(*day)))?;
            Some(match (rule.interval, rule.weekdays.len()) {
                (1, _) if rule.holidays => text!("workday in China", "每个法定工作日"),
                _ if rule.holidays => {
                    text!("{period} on workdays in China", "{period}的法定工作日", period)
                }
                (1, _) if rule.weekdays == ByDay::workdays() => text!("weekday", "每个工作日"),
                _ if rule.weekdays == ByDay::workdays() => {
                    text!("{period} on weekdays", "{period}的工作日", period)
                }
                (1, _) => text!("{days}", "每{days}", days),
                (2, 1) => text!("other {days}", "每两周的{days}", days),
                _ => text!("{period} on {days}", "{period}的{days}", days, period),
            })
        }
        (Frequency::Monthly, interval, []) => {
            let days = days_of_month(rule)?;
            let of = if interval > 1 { "的" } else { "" };
            Some(text!("{period} on the {days}", "{period}{of}{days}", days, period))
        }
        (Frequency::Yearly, _, &[month]) => {
            let days = days_of_month(rule)?;
            let name = month_name(month)?.en;
            Some(match rule.month_days[..] {
                [day @ 1..=31] => {
                    text!("{period} on {name} {day}", "{period}{month}月{day}日", period)
                }
                _ => text!(
                    "{period} on the {days} of {name}",
                    "{period}{month}月{days}",
                    days,
                    period
                ),
            })
        }
        // A position would count among the days of the whole year.
        (Frequency::Yearly, 1, [_, _, ..]) if rule.positions.is_empty() => {
            let months = list(rule.months.iter().map(|month| month_name(*month)))?;
            let days = days_of_month(rule)?;
            Some(text!("{months} on the {days}", "每年{months}的{days}", months, days))
        }
        _ => None,
    }
}

fn month_name(month: i16) -> Option<Text> {
    let name = MONTHS.split(' ').nth(usize::try_from(month - 1).ok()?)?;
    Some(text!("{name}", "{month}月"))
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
    let unit = unit(rule);
    match rule.interval {
        1 if rule.frequency == Frequency::Monthly => text!("month", "每月"),
        1 => text!("{unit}", "每{unit}", unit),
        2 => text!("2 {unit}", "每两{unit}", unit),
        count => text!("{count} {unit}", "每{count}{unit}", unit),
    }
}

fn days_of_month(rule: &Rule) -> Option<Text> {
    match (&rule.month_days[..], &rule.weekdays[..], &rule.positions[..]) {
        ([28, day @ 29] | [28, 29, day @ 30], [], [-1]) => Some(month_day(*day)),
        ([], _, [nth]) if rule.holidays => {
            let position = position(*nth);
            Some(text!("{position} workday in China", "{position}法定工作日", position))
        }
        ([], days, [nth]) if days == ByDay::workdays() => {
            let position = position(*nth);
            Some(text!("{position} weekday", "{position}工作日", position))
        }
        ([], [ByDay { nth: 0, day }], [nth]) => weekday(ByDay { nth: *nth, day: *day }),
        (days, [], []) => {
            let (last, others) = days.iter().partition::<Vec<i16>, _>(|day| **day < 0);
            list(others.into_iter().chain(last).map(|day| Some(month_day(day))))
        }
        ([], days, []) if days.iter().all(|day| day.nth != 0) => {
            list(days.iter().map(|day| weekday(*day)))
        }
        _ => None,
    }
}

fn month_day(day: i16) -> Text {
    match day {
        -1 => text!("last day", "最后一天"),
        ..0 => {
            let (count, suffix) = (-day, ordinal_suffix(-day));
            text!("{count}{suffix} last day", "倒数第{count}天")
        }
        _ => {
            let suffix = ordinal_suffix(day);
            text!("{day}{suffix}", "{day}日")
        }
    }
}

fn weekday(ByDay { nth, day }: ByDay) -> Option<Text> {
    let name = Text { en: WEEKDAYS[day].into(), zh: WEEKDAYS_ZH[day].into() };
    if nth == 0 {
        return Some(name);
    }
    let position = position(nth);
    Some(text!("{position} {name}", "{position}{name}", position, name))
}

fn position(nth: i16) -> Text {
    let (count, suffix) = (nth.abs(), ordinal_suffix(nth.abs()));
    match nth {
        -1 => text!("last", "最后一个"),
        ..0 => text!("{count}{suffix} last", "倒数第{count}个"),
        _ => text!("{count}{suffix}", "第{count}个"),
    }
}

fn ordinal_suffix(number: i16) -> &'static str {
    match (number, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}

pub(super) fn list(items: impl Iterator<Item = Option<Text>>) -> Option<Text> {
    let mut items = items.collect::<Option<Vec<_>>>()?;
    let last = items.pop()?;
    if items.is_empty() {
        return Some(last);
    }
    let others = Text::join(items, ", ", "、");
    Some(text!("{others} and {last}", "{others}、{last}", others, last))
}
