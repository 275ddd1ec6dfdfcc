//! Commands on China's public holidays: whether to follow them, and tables for later years.

use std::{path::PathBuf, sync::Arc};

use base::Result;
use jiff::ToSpan;
use store::{DayMarks, HolidaySettings, HolidayYear, Store};
use when::{HolidayTable, When};

use crate::commands::commands;

const LARGEST_FILE: u64 = 1 << 20;

pub struct Holidays {
    pub(crate) store: Arc<Store>,
}

#[commands]
impl Holidays {
    #[reads(Settings)]
    pub fn holidays(&self) -> Result<HolidaySettings> {
        self.store.holidays().settings()
    }

    /// The marks of the six weeks from a day on, which is what a month's grid shows.
    #[reads(Settings)]
    fn month_marks(&self, from: When) -> Result<DayMarks> {
        self.store.day_marks(from.date(), from.date().saturating_add(41.days()))
    }

    /// With no choice, the time zone decides.
    pub fn follow_holidays(&self, in_china: Option<bool>) -> Result<()> {
        self.store.holidays().choose(in_china)
    }

    /// Returns the years that the file has.
    pub fn add_holidays(&self, path: PathBuf) -> Result<Vec<HolidayYear>> {
        let text = base::decode(&base::read_file(&path, LARGEST_FILE)?)?;
        let years = self.store.holidays().add(HolidayTable::read(&text)?)?;
        self.store.upkeep().follow_holidays()?;
        Ok(years)
    }

    pub fn remove_holidays(&self, year: i16) -> Result<()> {
        self.store.holidays().remove(year)?;
        self.store.upkeep().follow_holidays()
    }
}
