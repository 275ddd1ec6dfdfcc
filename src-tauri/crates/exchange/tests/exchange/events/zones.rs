use super::{read, shown, starts};

/// Central Europe, as Outlook defines it.
fn defined(id: &str) -> String {
    format!(
        "BEGIN:VTIMEZONE|TZID:{id}|\
         BEGIN:STANDARD|DTSTART:16010101T030000|TZOFFSETFROM:+0200|TZOFFSETTO:+0100|\
         RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH=10|END:STANDARD|\
         BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:+0100|TZOFFSETTO:+0200|\
         RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH=3|END:DAYLIGHT|END:VTIMEZONE"
    )
}

#[test]
fn a_zone_is_known_by_any_of_its_names() {
    for (id, start) in [
        ("China Standard Time", "07-01T04:00"),
        ("\"Pacific Standard Time\"", "07-01T19:00"),
        ("US/Eastern", "07-01T16:00"),
        ("Asia/Calcutta", "07-01T06:30"),
        ("/mozilla.org/20050126_1/Europe/London", "07-01T11:00"),
        ("GMT+0800", "07-01T04:00"),
    ] {
        assert_eq!(starts("", &[&format!("DTSTART;TZID={id}:20270701T120000")]), [start], "{id}");
    }
}

#[test]
fn a_zone_that_only_its_file_defines_has_the_same_times_as_its_place() {
    let in_zone = |id| {
        let daily = format!("DTSTART;TZID={id}:20200101T023000|RRULE:FREQ=DAILY");
        [daily, format!("DTSTART;TZID={id}:20270701T120000")]
    };
    let [daily, once] = in_zone("Europe/Berlin");
    let expected = starts("", &[&daily, &once]);
    for (declared, used) in [
        ("Customized Time Zone", "Customized Time Zone"),
        (r"(UTC+01:00) Amsterdam\, Berlin", "\"(UTC+01:00) Amsterdam, Berlin\""),
        ("(UTC+01:00) Paris", "(UTC+01:00) Paris"),
    ] {
        let [daily, once] = in_zone(used);
        assert_eq!(starts(&defined(declared), &[&daily, &once]), expected, "{used}");
    }
}

#[test]
fn the_calendars_own_zone_holds_where_an_event_names_none() {
    let events = ["DTSTART:20270308T140000Z|RRULE:FREQ=WEEKLY;COUNT=2", "DTSTART:20270701T120000"];
    let expected = ["03-08T14:00", "03-15T13:00", "07-01T16:00"];
    assert_eq!(starts("X-WR-TIMEZONE:America/New_York", &events), expected);
}

#[test]
fn an_unknown_zone_is_named_and_taken_as_local() {
    let contents = read("", &["DTSTART;TZID=Atlantis:20270701T120000"]);
    assert!(contents.problems[0].reason.en.contains("“Atlantis” is not recognised"));
    let shown = shown(&contents, "Asia/Tokyo", "2027-07-01", "2027-07-01");
    assert_eq!(shown, ["2027-07-01T12:00 2027-07-01T12:00"]);
}

#[test]
fn outlooks_midnight_to_midnight_is_a_whole_day() {
    let event = "DTSTART;TZID=Tokyo Standard Time:20270701T000000|\
                 DTEND;TZID=Tokyo Standard Time:20270702T000000|X-MICROSOFT-CDO-ALLDAYEVENT:TRUE";
    assert_eq!(starts("", &[event]), ["07-01"]);
}

#[test]
fn a_series_stays_in_utc_if_its_own_dates_fit_only_there() {
    let home = "X-WR-TIMEZONE:America/New_York";
    let fridays = "DTSTART:20270108T010000Z|RRULE:FREQ=WEEKLY;BYDAY=FR;COUNT=2";
    assert_eq!(starts(home, &[fridays]), ["01-08T01:00", "01-15T01:00"]);
    let weekly = "UID:a|DTSTART:20270308T140000Z|RRULE:FREQ=WEEKLY;COUNT=3";
    let excepted = format!("{weekly}|EXDATE:20270315T140000Z");
    assert_eq!(starts(home, &[&excepted]), ["03-08T14:00", "03-22T14:00"]);
    let moved = "UID:a|RECURRENCE-ID:20270315T140000Z|DTSTART:20270316T140000Z";
    assert_eq!(starts(home, &[weekly, moved]), ["03-08T14:00", "03-16T14:00", "03-22T14:00"]);
}
