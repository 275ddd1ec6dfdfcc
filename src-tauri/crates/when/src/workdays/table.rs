//! The days off and the make-up workdays of some years.

use std::collections::{BTreeMap, BTreeSet};

use base::{Text, text};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A table may name these in either language.
const HOLIDAYS: [(&str, &str); 7] = [
    ("New Year's Day", "元旦"),
    ("Spring Festival", "春节"),
    ("Qingming Festival", "清明节"),
    ("Labour Day", "劳动节"),
    ("Dragon Boat Festival", "端午节"),
    ("Mid-Autumn Festival", "中秋节"),
    ("National Day", "国庆节"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DayKind {
    /// 休
    Off,
    /// 班
    Work,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct DayMark {
    #[ts(type = "string")]
    pub day: Date,
    pub kind: DayKind,
    /// A holiday's name, or "Make-up workday for" and that name.
    pub name: Text,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HolidayTable(pub(super) BTreeMap<Date, (DayKind, String)>);

impl HolidayTable {
    pub fn years(&self) -> BTreeSet<i16> {
        self.0.keys().copied().map(year_of).collect()
    }

    /// How many days of that kind a year's table has.
    pub fn count(&self, year: i16, kind: DayKind) -> usize {
        self.0.iter().filter(|(day, (listed, _))| year_of(**day) == year && *listed == kind).count()
    }

    /// Takes in a newer table, in place of all that this one has for the same years.
    pub fn replace_years(&mut self, newer: Self) {
        newer.years().into_iter().for_each(|year| self.remove_year(year));
        self.0.extend(newer.0);
    }

    pub fn remove_year(&mut self, year: i16) {
        self.0.retain(|day, _| year_of(*day) != year);
    }

    pub(super) fn kind(&self, day: Date) -> Option<DayKind> {
        self.0.get(&day).map(|(kind, _)| *kind)
    }

    pub(super) fn mark(&self, day: Date) -> Option<DayMark> {
        let (kind, given) = self.0.get(&day)?;
        let known = HOLIDAYS.iter().find(|(en, zh)| en.eq_ignore_ascii_case(given) || zh == given);
        let name = known.map_or_else(|| Text::verbatim(given), |(en, zh)| text!("{en}", "{zh}"));
        let name = match (kind, given.is_empty()) {
            (DayKind::Off, false) => name,
            (DayKind::Off, true) => text!("Public holiday", "法定节假日"),
            (DayKind::Work, false) => text!("Make-up workday for {name}", "{name}调休上班", name),
            (DayKind::Work, true) => text!("Make-up workday", "调休上班"),
        };
        Some(DayMark { day, kind: *kind, name })
    }
}

/// The year whose table has the day. The end of December may have the first days of the next New
/// Year's holiday, or its make-up workdays.
fn year_of(day: Date) -> i16 {
    day.year() + i16::from(day.month() == 12 && day.day() >= 28)
}
