//! The user's preferences, and what they come to on this machine.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use base::{Error, Language, Locking, Result, text};
use serde::{Deserialize, Serialize};
use store::{Clock, DaySettings, Store, Topic, WeekStart};
use ts_rs::TS;
use when::{DateOrder, When};

use crate::{
    commands::commands,
    desktop::{Desktop, LastAnswer, ShortcutTaken},
    events::Events,
    logs,
};

const MAX_INSTRUCTIONS: usize = 4_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Preferences {
    /// Absent to follow the system.
    pub language: Option<Language>,
    pub theme: Option<Theme>,
    pub date_order: Option<DateOrder>,
    /// Standing instructions for the assistant.
    pub instructions: String,
    /// The global shortcut for quick add; empty for none.
    pub shortcut: String,
    pub start_at_login: bool,
    /// Whether the user has been asked about starting at login, or has chosen without being asked.
    pub start_at_login_offered: bool,
    /// How long the audit log is kept.
    pub activity_days: u16,
    /// Whether the first-run screen has been finished or skipped.
    pub welcomed: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            language: None,
            theme: None,
            date_order: None,
            instructions: String::new(),
            shortcut: "CommandOrControl+Shift+Space".to_owned(),
            start_at_login: false,
            start_at_login_offered: false,
            activity_days: 90,
            welcomed: false,
        }
    }
}

impl store::Setting for Preferences {
    const KEY: &'static str = "preferences";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "Settings")]
pub struct CurrentSettings {
    pub preferences: Preferences,
    pub language: Language,
    pub date_order: DateOrder,
    pub day: DaySettings,
    pub week_start: WeekStart,
    /// Absent if neither the user nor the locale says.
    pub clock: Option<Clock>,
    /// The system's locale, such as `en-GB`.
    pub locale: String,
    /// The assistant's clock, in the user's zone.
    pub now: When,
    pub desktop: Desktop,
    pub data_folder: String,
    pub version: &'static str,
}

pub struct Settings {
    pub(crate) store: Arc<Store>,
    pub(crate) events: Events,
    pub(crate) desktop: Mutex<Desktop>,
}

#[commands]
impl Settings {
    #[command("settings")]
    #[reads(Settings)]
    pub fn current(&self) -> Result<CurrentSettings> {
        let preferences: Preferences = self.store.settings().get()?;
        let (day, locale) = (self.day()?, base::system_locale());
        Ok(CurrentSettings {
            language: preferences.language.unwrap_or_else(Language::of_system),
            date_order: preferences.date_order.unwrap_or_else(|| DateOrder::of_locale(&locale)),
            week_start: day.week_start_in(&locale),
            clock: day.clock_in(&locale),
            now: When::At(self.store.now().datetime()),
            desktop: self.desktop.locked().clone(),
            data_folder: self.store.home().path().display().to_string(),
            version: env!("CARGO_PKG_VERSION"),
            preferences,
            day,
            locale,
        })
    }

    fn set_preferences(&self, preferences: Preferences) -> Result<()> {
        if preferences.instructions.chars().count() > MAX_INSTRUCTIONS {
            return Err(Error::new(
                "too_long",
                text!(
                    "Custom instructions can be at most {MAX_INSTRUCTIONS} characters.",
                    "自定义指令最多 {MAX_INSTRUCTIONS} 个字符。"
                ),
                text!(
                    "Shorten them to what the assistant needs in every chat.",
                    "请只保留每次对话都需要的内容。"
                ),
            ));
        }
        self.store.settings().update(|stored| *stored = preferences)
    }

    fn set_day_settings(&self, day: DaySettings) -> Result<()> {
        let day = day.checked()?;
        self.store.settings().update(|stored| *stored = day)
    }
}

impl Settings {
    /// The language to speak to the user in.
    pub fn language(&self) -> Language {
        self.current().map_or_else(|_| Language::of_system(), |settings| settings.language)
    }

    /// Lets the shell say what works on this desktop, given the shortcut that was `wanted`.
    pub fn set_desktop(&self, wanted: &str, desktop: Desktop) -> Result<()> {
        let taken = ShortcutTaken(Some(desktop.shortcut));
        let last = match desktop.portal.clone() {
            None => LastAnswer::default(),
            answer => LastAnswer { wanted: wanted.to_owned(), answer },
        };
        if std::mem::replace(&mut *self.desktop.locked(), desktop.clone()) != desktop {
            self.events.changed(Topic::Settings);
        }
        if self.store.settings().get::<ShortcutTaken>()? != taken {
            self.store.settings().update(|stored| *stored = taken)?;
        }
        if self.last_portal_answer()? != last {
            self.store.settings().update(|stored| *stored = last)?;
        }
        Ok(())
    }

    pub fn last_portal_answer(&self) -> Result<LastAnswer> {
        self.store.settings().get()
    }

    pub fn logs_folder(&self) -> Result<PathBuf> {
        self.store.home().folder(logs::FOLDER)
    }

    pub(crate) fn day(&self) -> Result<DaySettings> {
        self.store.settings().get()
    }

    pub fn dates(&self) -> Result<when::Context> {
        self.store.settings().dates(self.current()?.date_order)
    }
}
