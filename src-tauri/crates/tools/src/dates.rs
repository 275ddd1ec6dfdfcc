//! Dates as the model reads them, and as a reply names them.

use base::{Text, text};
use jiff::civil::{Date, DateTime};
use store::Stretch;
use when::{Context, When};

/// Models are poor at working out weekdays.
pub(crate) fn with_weekday(when: When) -> String {
    format!("{when} {}", when.date().strftime("%a"))
}

/// Such as "Fri 12 Mar". It names the day outright, since it is read again on other days.
pub fn describe_day(day: Date, today: Date) -> Text {
    let (en, zh) = if day.year() == today.year() {
        ("%a %-d %b", "%-m月%-d日")
    } else {
        ("%a %-d %b %Y", "%Y年%-m月%-d日")
    };
    let (en, zh) = (day.strftime(en), day.strftime(zh));
    let weekday = ["一", "二", "三", "四", "五", "六", "日"]
        [day.weekday().to_monday_zero_offset().unsigned_abs() as usize];
    text!("{en}", "{zh}周{weekday}")
}

/// Such as "Fri 12 Mar, 15:00".
pub fn describe_due(due: When, dates: &Context) -> Text {
    let day = describe_day(due.date(), dates.now.date());
    match due.time().map(|time| dates.spell_time(time)) {
        Some(time) => text!("{day}, {time}", "{day} {time}", day, time),
        None => day,
    }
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
