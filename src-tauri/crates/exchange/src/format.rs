//! The file formats, and their names.

use std::{fmt, str::FromStr};

use base::{Error, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Todoist,
    TodoTxt,
    Ical,
    Taskwarrior,
    Csv,
    Markdown,
    TickTick,
    Google,
    Xlsx,
}

impl Format {
    /// The usual ending of a file's name, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Todoist | Self::TickTick | Self::Csv => "csv",
            Self::TodoTxt => "txt",
            Self::Ical => "ics",
            Self::Taskwarrior | Self::Google => "json",
            Self::Markdown => "md",
            Self::Xlsx => "xlsx",
        }
    }

    pub(crate) fn is_a_table(self) -> bool {
        matches!(self, Self::Csv | Self::Xlsx | Self::Todoist | Self::TickTick)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Todoist => "todoist",
            Self::TodoTxt => "todotxt",
            Self::Ical => "ical",
            Self::Taskwarrior => "taskwarrior",
            Self::Csv => "csv",
            Self::Markdown => "markdown",
            Self::TickTick => "ticktick",
            Self::Google => "google",
            Self::Xlsx => "xlsx",
        })
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "").as_str() {
            "todoist" | "todoistcsv" => Ok(Self::Todoist),
            "todotxt" | "txt" => Ok(Self::TodoTxt),
            "ical" | "icalendar" | "ics" | "vtodo" => Ok(Self::Ical),
            "taskwarrior" | "taskwarriorjson" | "json" => Ok(Self::Taskwarrior),
            "csv" | "plaincsv" | "tsv" => Ok(Self::Csv),
            "markdown" | "md" => Ok(Self::Markdown),
            "ticktick" | "dida" | "dida365" | "滴答清单" => Ok(Self::TickTick),
            "google" | "googletasks" | "takeout" => Ok(Self::Google),
            "xlsx" | "excel" => Ok(Self::Xlsx),
            _ => Err(Error::new(
                "unknown_format",
                text!("There is no format called \"{name}\".", "没有名为“{name}”的格式。"),
                text!(
                    "Choose todoist, todotxt, ical, csv or markdown. For importing, you can also choose xlsx, ticktick, google or taskwarrior.",
                    "请选择 todoist、todotxt、ical、csv 或 markdown。导入时还可以选择 xlsx、ticktick、google 或 taskwarrior。"
                ),
            )),
        }
    }
}
