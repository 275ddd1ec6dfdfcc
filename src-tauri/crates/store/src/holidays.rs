//! Whether the user's days follow China's public holidays, and the tables that they have added.

use base::{Error, Result, text};
use jiff::{civil::Date, tz::TimeZone};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use when::{DayKind, DayMark, HolidayTable, Workdays};

use crate::{
    database::{Store, noun},
    settings::{Setting, load},
    sql::Db,
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    in_china: Option<bool>,
    added: HolidayTable,
}

impl Setting for Stored {
    const KEY: &'static str = "holidays";
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct HolidaySettings {
    /// What the user chose. Absent to go by the time zone.
    pub chosen: Option<bool>,
    pub in_china: bool,
    /// In order. A year is there twice if an added table corrects the built-in one.
    pub years: Vec<HolidayYear>,
    /// This year, if its holidays are followed but no table has them.
    pub missing: Option<i16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct HolidayYear {
    pub year: i16,
    pub added: bool,
    pub days_off: usize,
    pub workdays: usize,
}

/// Both lists are empty unless the user's days follow China's holidays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct DayMarks {
    pub days: Vec<DayMark>,
    /// The years that have no table, in which Monday to Friday are taken as the workdays.
    pub unknown_years: Vec<i16>,
}

noun! { holidays -> Holidays }

impl Holidays<'_> {
    pub fn settings(self) -> Result<HolidaySettings> {
        let (stored, workdays) = (self.store.settings().get::<Stored>()?, self.store.workdays()?);
        let mut years = [years(Workdays::built_in(), false), years(&stored.added, true)].concat();
        years.sort_by_key(|each| each.year);
        let (in_china, this_year) = (workdays.in_china(), self.store.now().year());
        let missing = (in_china && !workdays.knows(this_year)).then_some(this_year);
        Ok(HolidaySettings { chosen: stored.in_china, in_china, years, missing })
    }

    pub fn choose(self, in_china: Option<bool>) -> Result<()> {
        self.store.settings().update(|stored: &mut Stored| stored.in_china = in_china)
    }

    /// Returns the table's years. It takes the place of what was added for them before.
    pub fn add(self, table: HolidayTable) -> Result<Vec<HolidayYear>> {
        let years = years(&table, true);
        self.store.settings().update(|stored: &mut Stored| stored.added.replace_years(table))?;
        Ok(years)
    }

    pub fn remove(self, year: i16) -> Result<()> {
        if !self.store.settings().get::<Stored>()?.added.years().contains(&year) {
            return Err(Error::new(
                "not_found",
                text!(
                    "You have not added a holiday schedule for {year}.",
                    "没有添加过 {year} 年的节假日安排。"
                ),
                text!(
                    "The built-in holiday schedules cannot be removed, but you can add your own to correct one.",
                    "内置的节假日安排不能移除，但你可以添加一份来更正它。"
                ),
            ));
        }
        self.store.settings().update(|stored: &mut Stored| stored.added.remove_year(year))
    }
}

impl Store {
    pub fn workdays(&self) -> Result<Workdays> {
        self.read(|db| workdays(db, self.now().time_zone()))
    }

    /// The days off and make-up workdays from one day to another, both included.
    pub fn day_marks(&self, from: Date, to: Date) -> Result<DayMarks> {
        let workdays = self.workdays()?;
        if !workdays.in_china() {
            return Ok(DayMarks::default());
        }
        let days = std::iter::successors(Some(from), |day| day.tomorrow().ok());
        Ok(DayMarks {
            days: days.take_while(|day| *day <= to).filter_map(|day| workdays.mark(day)).collect(),
            unknown_years: (from.year()..=to.year())
                .filter(|year| !workdays.knows(*year))
                .collect(),
        })
    }
}

pub(crate) fn workdays(db: &Connection, zone: &TimeZone) -> Db<Workdays> {
    let Stored { in_china, added } = load(db)?;
    Ok(Workdays::new(in_china.unwrap_or_else(|| Workdays::is_zone_of_china(zone)), added))
}

/// For a rule, which says itself whether it follows the tables.
pub(crate) fn tables(db: &Connection) -> Db<Workdays> {
    Ok(Workdays::new(false, load::<Stored>(db)?.added))
}

fn years(table: &HolidayTable, added: bool) -> Vec<HolidayYear> {
    let summary = |year| HolidayYear {
        year,
        added,
        days_off: table.count(year, DayKind::Off),
        workdays: table.count(year, DayKind::Work),
    };
    table.years().into_iter().map(summary).collect()
}
