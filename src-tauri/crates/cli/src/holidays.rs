//! China's public holidays: whether they are followed, and the table of each year.

use std::path::PathBuf;

use assistant::{Assistant, HolidayYear};
use base::{Result, Text, text};
use clap::{Subcommand, ValueEnum};
use serde_json::json;

use crate::output::Output;

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// List the years that have a holiday schedule
    List,
    /// Add a holiday schedule from a file. It replaces any you added for the same years
    #[command(after_help = "The file has one date or date range on each line:\n  \
        2028-10-01 to 2028-10-07  off   National Day\n  \
        2028-10-08                work")]
    Add {
        /// A text file in the format shown below
        file: PathBuf,
    },
    /// Remove the holiday schedule you added for a year
    Remove {
        /// The year, such as 2028
        year: i16,
    },
    /// Choose whether your workdays follow China's holidays
    Follow {
        /// Which days count as workdays
        choice: Choice,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Choice {
    /// Follow China's holidays only when your time zone is in China
    Auto,
    /// Always follow China's holidays
    China,
    /// Always work Monday to Friday
    None,
}

pub(crate) fn run(assistant: &Assistant, output: &mut Output, verb: Verb) -> Result<()> {
    let holidays = assistant.holidays();
    match verb {
        Verb::List => {
            let settings = holidays.holidays()?;
            output.say(&following(settings.in_china));
            settings.years.iter().for_each(|year| print(output, year));
            if let Some(year) = settings.missing {
                output.warn(&no_table(year));
            }
        }
        Verb::Add { file } => {
            holidays.add_holidays(file)?.iter().for_each(|year| print(output, year));
        }
        Verb::Remove { year } => {
            holidays.remove_holidays(year)?;
            let line = || {
                text!("Removed the holiday schedule for {year}.", "已移除 {year} 年的节假日安排。")
            };
            output.record(&json!({ "removed": year }), line);
        }
        Verb::Follow { choice } => {
            holidays.follow_holidays(match choice {
                Choice::Auto => None,
                Choice::China => Some(true),
                Choice::None => Some(false),
            })?;
            let in_china = holidays.holidays()?.in_china;
            output.record(&json!({ "in_china": in_china }), || following(in_china));
        }
    }
    Ok(())
}

pub(crate) fn no_table(year: i16) -> Text {
    text!(
        "There is no holiday schedule for {year}, so Monday to Friday count as workdays. To add \
         one: factotum holidays add FILE",
        "没有 {year} 年的节假日安排，暂按周一至周五计算工作日。要添加请运行：factotum holidays add 文件"
    )
}

fn following(in_china: bool) -> Text {
    if in_china {
        text!("Your workdays follow China's public holidays.", "工作日按中国法定节假日和调休计算。")
    } else {
        text!("Your workdays are Monday to Friday.", "工作日为周一至周五。")
    }
}

fn print(output: &mut Output, table: &HolidayYear) {
    let HolidayYear { year, added, days_off, workdays } = *table;
    let source =
        if added { text!("added by you", "自行添加") } else { text!("built in", "内置") };
    output.record(table, || {
        text!(
            "{year} ({source}): days off {days_off}, make-up workdays {workdays}",
            "{year} 年（{source}）：放假 {days_off} 天，调休上班 {workdays} 天",
            source
        )
    });
}
