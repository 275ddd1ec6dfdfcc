//! Reads a holiday table as people type it, one day or range a line:
//! `2028-10-01 to 2028-10-07 off National Day`.

use std::{ops::RangeInclusive, sync::LazyLock};

use base::{Error, Result, Text, one_line, shorten, text};
use jiff::civil::Date;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::{DayKind, HolidayTable};

const YEARS: RangeInclusive<i16> = 2000..=2100;
const LONGEST_RANGE: usize = 31;
const LONGEST_NAME: usize = 40;

/// What may stand between the parts of a line, in a spreadsheet's export too.
const SEPARATORS: [char; 8] = [' ', '\t', ',', ';', ':', '|', '"', '、'];
const RANGE_WORDS: [&str; 8] = ["to", "至", "到", "..", "~", "-", "–", "—"];
const KINDS: [(&str, DayKind); 11] = [
    ("off", DayKind::Off),
    ("holiday", DayKind::Off),
    ("放假", DayKind::Off),
    ("休息", DayKind::Off),
    ("休", DayKind::Off),
    ("workday", DayKind::Work),
    ("work", DayKind::Work),
    ("调休上班", DayKind::Work),
    ("上班", DayKind::Work),
    ("补班", DayKind::Work),
    ("班", DayKind::Work),
];

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("^([0-9]{4}) ?[-/.年] ?([0-9]{1,2}) ?[-/.月] ?([0-9]+) ?[日号]?")
        .expect("a valid pattern")
});

impl HolidayTable {
    /// Any line that cannot be read refuses the whole table, since a missed one is a wrong day.
    pub fn read(text: &str) -> Result<Self> {
        let mut table = Self::default();
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            let plain: String = line.nfkc().collect();
            let plain = plain.split('#').next().unwrap_or_default().trim_matches(SEPARATORS);
            if plain.is_empty() || (table.0.is_empty() && is_heading(plain)) {
                continue;
            }
            table.add_line(plain).map_err(|problem| {
                let line = shorten(&one_line(line), 60);
                bad_table(text!(
                    "Line {number} (“{line}”) {problem}.",
                    "第 {number} 行（“{line}”）{problem}。",
                    problem
                ))
            })?;
        }
        if table.0.is_empty() {
            return Err(bad_table(text!(
                "The file does not contain any dates.",
                "文件里没有任何日期。"
            )));
        }
        Ok(table)
    }

    fn add_line(&mut self, line: &str) -> Result<(), Text> {
        let (first, rest) = date(line)?;
        let (last, rest) = match RANGE_WORDS.iter().find_map(|word| after(word, rest)) {
            Some(rest) => date(rest)?,
            None => (first, rest),
        };
        let kind = KINDS.iter().find_map(|(word, kind)| Some((*kind, after(word, rest)?)));
        let (kind, name) = kind.ok_or_else(|| {
            text!("needs “off” or “work” after the date or date range", "的日期后面应写“休”或“班”")
        })?;
        if name.chars().count() > LONGEST_NAME || name.contains(|it: char| it.is_ascii_digit()) {
            return Err(text!(
                "can only end with a name, which can have up to {LONGEST_NAME} characters and no digits",
                "的末尾只能写名称，最多 {LONGEST_NAME} 个字符，且不含数字"
            ));
        }
        for day in days(first, last)? {
            if self.0.insert(day, (kind, one_line(name))).is_some_and(|(was, _)| was != kind) {
                return Err(text!(
                    "makes {day} both a day off and a workday",
                    "使 {day} 既是休息日又是工作日"
                ));
            }
        }
        Ok(())
    }
}

/// A title or the names of columns, which has no number but perhaps a year.
fn is_heading(line: &str) -> bool {
    let mut numbers = line.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    numbers.all(|number| number.len() == 4)
}

/// The date that the text begins with, and what follows it.
fn date(text: &str) -> Result<(Date, &str), Text> {
    let found = DATE.captures(text).ok_or_else(|| {
        text!("needs complete dates, with the year first", "的日期应写完整，且年份在前")
    })?;
    let (written, [year, month, day]) = found.extract();
    let read = || Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok();
    let date = read().filter(|_| day.len() <= 2);
    let date = date.ok_or_else(|| text!("has a date that does not exist", "的日期不存在"))?;
    if !YEARS.contains(&date.year()) {
        let (first, last) = YEARS.into_inner();
        return Err(text!(
            "has a year outside {first} to {last}",
            "的年份不在 {first} 至 {last} 之间"
        ));
    }
    Ok((date, text[written.len()..].trim_start_matches(SEPARATORS)))
}

/// What follows `word`, if the text begins with that word and not just with its letters.
fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    let runs_on = word.is_ascii() && rest.starts_with(|it: char| it.is_ascii_alphabetic());
    (start.eq_ignore_ascii_case(word) && !runs_on).then(|| rest.trim_start_matches(SEPARATORS))
}

fn days(first: Date, last: Date) -> Result<Vec<Date>, Text> {
    let days = std::iter::successors(Some(first), |day| day.tomorrow().ok());
    let days: Vec<_> = days.take_while(|day| *day <= last).take(LONGEST_RANGE + 1).collect();
    match days.len() {
        0 => Err(text!("ends before it begins", "的结束日期早于开始日期")),
        1..=LONGEST_RANGE => Ok(days),
        _ => Err(text!("covers more than {LONGEST_RANGE} days", "超过了 {LONGEST_RANGE} 天")),
    }
}

fn bad_table(message: Text) -> Error {
    Error::new(
        "bad_holidays",
        message,
        text!(
            "Write one day or range on each line, as in “2028-10-01 to 2028-10-07 off National Day” or “2028-10-08 work”.",
            "请每行写一天或一段日期，例如“2028-10-01 至 2028-10-07 休 国庆节”或“2028-10-08 班”。"
        ),
    )
}
