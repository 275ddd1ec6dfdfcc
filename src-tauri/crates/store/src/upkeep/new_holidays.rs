//! Keeps reminders and routines on workdays right when the holiday tables change.

use base::Result;

use super::Upkeep;
use crate::{database::Topic, records::alarms, routines};

impl Upkeep<'_> {
    /// Works out again the next times that are still to come.
    pub fn follow_holidays(self) -> Result<()> {
        let now = self.store.now();
        self.store.write(Topic::Routines, |db| {
            alarms::follow_holidays(db, &now)?;
            routines::follow_holidays(db, now.datetime())
        })?;
        // A repeat's description says whether its year has a table.
        self.store.announce(Some(Topic::Tasks));
        Ok(())
    }
}
