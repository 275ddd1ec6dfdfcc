//! How the core writes a date for people. The rule is at the top of `ui/src/i18n/dates.ts`.

use base::{Text, text};
use jiff::civil::Date;

use crate::{Context, DateOrder, When};

pub(crate) const WEEKDAYS_ZH: [&str; 7] = ["周一", "周二", "周三", "周四", "周五", "周六", "周日"];

impl When {
    /// For a message: "Fri 2027-03-12 15:00". It is right whenever it is read, so it can be stored.
    /// The terminal prints it as it is, and the window shows it in the style of its lists.
    /// The window knows it by the no-break space beside the weekday, which sets it apart from a date
    /// in a title, a note or a model's reply.
    pub fn words(self) -> Text {
        let day = self.date();
        let (en, zh) = (day.strftime("%a"), chinese_weekday(day));
        let time = self.time().map(|time| time.strftime(" %H:%M").to_string()).unwrap_or_default();
        text!("{en}\u{a0}{day}{time}", "{day}\u{a0}{zh}{time}")
    }
}

impl Context {
    /// For a notification, which the window does not draw: "Fri, Mar 12, 3:00 PM".
    pub fn spell_out(&self, when: When) -> Text {
        let date = when.date();
        let (en, zh) = match (self.order, date.year() == self.now.year()) {
            (DateOrder::MonthFirst, true) => ("%a, %b %-d", "%-m月%-d日"),
            (DateOrder::MonthFirst, false) => ("%a, %b %-d, %Y", "%Y年%-m月%-d日"),
            (DateOrder::DayFirst, true) => ("%a %-d %b", "%-m月%-d日"),
            (DateOrder::DayFirst, false) => ("%a, %-d %b %Y", "%Y年%-m月%-d日"),
        };
        let (en, zh, weekday) = (date.strftime(en), date.strftime(zh), chinese_weekday(date));
        let day = text!("{en}", "{zh}{weekday}");
        let time = when.time().map(|time| self.spell_time(time));
        Text::join([day].into_iter().chain(time), ", ", " ")
    }
}

fn chinese_weekday(day: Date) -> &'static str {
    WEEKDAYS_ZH[usize::from(day.weekday().to_monday_zero_offset().unsigned_abs())]
}

#[cfg(test)]
mod tests {
    use base::text;
    use jiff::civil::date;

    use crate::{Context, DateOrder, When};

    const FRIDAY: When = When::At(date(2027, 3, 12).at(15, 0, 0, 0));

    #[test]
    fn a_message_names_the_weekday_and_the_year() {
        assert_eq!(
            FRIDAY.words(),
            text!("Fri\u{a0}2027-03-12 15:00", "2027-03-12\u{a0}周五 15:00")
        );
        assert_eq!(
            When::Day(date(2027, 3, 14)).words(),
            text!("Sun\u{a0}2027-03-14", "2027-03-14\u{a0}周日")
        );
    }

    #[test]
    fn a_notification_follows_the_users_order_and_clock() {
        let british = Context::in_utc(date(2027, 3, 8).at(9, 0, 0, 0), DateOrder::DayFirst);
        assert_eq!(british.spell_out(FRIDAY), text!("Fri 12 Mar, 15:00", "3月12日周五 15:00"));
        let american = Context { order: DateOrder::MonthFirst, twelve_hour: true, ..british };
        assert_eq!(
            american.spell_out(FRIDAY),
            text!("Fri, Mar 12, 3:00 PM", "3月12日周五 下午3:00")
        );
        assert_eq!(american.spell_out(When::Day(date(2028, 1, 3))).en, "Mon, Jan 3, 2028");
    }
}
