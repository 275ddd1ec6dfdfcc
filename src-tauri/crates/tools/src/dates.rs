//! Dates as the model reads them, and as a reply names them.

use base::{Text, text};
use jiff::civil::{Date, DateTime};
use store::Stretch;
use when::{Context, When};

/// Models are poor at working out weekdays.
pub(crate) fn with_weekday(when: When) -> String {
    format!("{when} {}", when.date().strftime("%a"))
}

/// A day in a message.
pub fn describe_day(day: Date) -> Text {
    When::Day(day).words()
}

/// Such as "09:30–11:00". One that runs to midnight ends at 24:00.
pub(crate) fn hours(Stretch { start, end }: Stretch) -> String {
    let clock = |moment: DateTime| moment.strftime("%H:%M").to_string();
    let ends_the_day = end.date() > start.date() && end == DateTime::from(end.date());
    format!("{}–{}", clock(start), if ends_the_day { "24:00".to_owned() } else { clock(end) })
}

/// The same, on the user's own clock.
pub(crate) fn describe_hours(stretch: Stretch, dates: &Context) -> Text {
    if !dates.twelve_hour {
        return Text::verbatim(hours(stretch));
    }
    let [from, until] = [stretch.start, stretch.end].map(|end| dates.spell_time(end.time()));
    text!("{from}–{until}", "{from}–{until}", from, until)
}
