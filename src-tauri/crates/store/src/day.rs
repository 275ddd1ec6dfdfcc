//! How the user's days and weeks are laid out.

use jiff::civil::Time;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::settings::Setting;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct DaySettings {
    /// In order, and never overlapping.
    pub working_hours: Vec<Hours>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Hours {
    #[ts(type = "string")]
    pub from: Time,
    #[ts(type = "string")]
    pub until: Time,
}

impl Default for DaySettings {
    fn default() -> Self {
        let hours = |from, until| Hours {
            from: Time::constant(from, 0, 0, 0),
            until: Time::constant(until, 0, 0, 0),
        };
        Self { working_hours: vec![hours(9, 12), hours(13, 18)] }
    }
}

impl Setting for DaySettings {
    const KEY: &'static str = "day";
}
