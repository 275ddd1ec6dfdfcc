//! Workdays in China, and the tables that say which they are.

use factotum_when::{HolidayTable, Repeat, When, Workdays};
use jiff::civil::date;

use crate::check;

#[test]
fn counting_workdays_passes_over_holidays_only_in_china() {
    let eve = date(2027, 2, 4);
    assert_eq!(Workdays::china().add(eve, 1), Some(date(2027, 2, 14)));
    assert_eq!(Workdays::china().add(eve, -4), Some(date(2027, 1, 31)));
    assert_eq!(Workdays::default().add(eve, 2), Some(date(2027, 2, 8)));
}

#[test]
fn a_workday_rule_follows_the_table_and_then_the_week() {
    check(
        "WEEKLY 2027-02-03 => 2027-02-04 2027-02-14 2027-02-15
        WEEKLY 2026-09-30T09:00 => 2026-10-08T09:00 2026-10-09T09:00 2026-10-10T09:00
        WEEKLY 2028-09-28 => 2028-09-29 2028-10-02 2028-10-03
        WEEKLY;INTERVAL=2 2027-05-06 => 2027-05-07 2027-05-08 2027-05-17
        WEEKLY;BYHOUR=9,17;BYMINUTE=0,30;BYSETPOS=1,4,5,8,9,12,13,16,17,20 2027-05-08T09:00 => 2027-05-08T17:30 2027-05-10T09:00 2027-05-10T17:30
        MONTHLY;BYSETPOS=-1 2026-12-31 => 2027-01-31 2027-02-26 2027-03-31
        MONTHLY;BYSETPOS=1 2027-08-02 => 2027-09-01 2027-10-08 2027-11-01",
        |case| {
            let (rule, due) = case.split_once(' ').unwrap();
            let rule = format!("FREQ={rule};BYDAY=MO,TU,WE,TH,FR;X-HOLIDAYS=CN");
            let due: When = due.parse().unwrap();
            let repeat = Repeat::new(&rule, false).unwrap();
            let later = repeat.all_after(due.into(), due.start(), &Workdays::default());
            later.take(3).map(|due| due.to_string()).collect::<Vec<_>>().join(" ")
        },
    );
    assert!(Repeat::new("FREQ=WEEKLY;BYDAY=MO;X-HOLIDAYS=CN", false).is_err());
}

#[test]
fn a_table_may_be_typed_in_many_ways() {
    let plain = HolidayTable::read("2028-10-01 to 2028-10-03 off 国庆节\n2028-10-08 work").unwrap();
    for text in [
        "2028年放假安排\r\n2028年10月1日至2028年10月3日，放假，国庆节\r\n２０２８年１０月８日 补班\r\n",
        "Day,Kind,Name\n\"2028/10/1 - 2028/10/3\",OFF,\"国庆节\"\n,,\n2028/10/8,Work,\n",
        "# Autumn\r2028.10.01~2028.10.03\t休\t国庆节\r2028.10.08;班 # a Sunday",
    ] {
        assert_eq!(HolidayTable::read(text).as_ref(), Ok(&plain), "{text}");
    }
}

#[test]
fn a_line_that_is_in_doubt_refuses_the_table() {
    check(
        "01/10/2028 off => needs complete dates, with the year first.
        2028-10-01 to 10-07 off => needs complete dates, with the year first.
        2028-10-01 => needs “off” or “work” after the date or date range.
        2028-10-01 office => needs “off” or “work” after the date or date range.
        2028-10-01, 2028-10-07 off => needs “off” or “work” after the date or date range.
        2028-10-01 off 2028-10-08 work => can only end with a name, which can have up to 40 characters and no digits.
        2028-10-011 off => has a date that does not exist.
        2028-10-07 to 2028-10-01 off => ends before it begins.
        2028-10-01 to 2029-10-07 off => covers more than 31 days.
        2208-10-01 off => has a year outside 2000 to 2100.
        2028-10-01 off|2028-10-01 work => makes 2028-10-01 both a day off and a workday.
        Holidays => The file does not contain any dates.",
        |text| match HolidayTable::read(&text.replace('|', "\n")) {
            Ok(table) => format!("{table:?}"),
            Err(error) => error.message.en.rsplit("”) ").next().unwrap().to_owned(),
        },
    );
}
