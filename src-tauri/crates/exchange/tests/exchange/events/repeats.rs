use super::{read, shown, starts};

const WEEKLY: &str = "UID:a|SUMMARY:Sync|DTSTART;TZID=Europe/Berlin:20270315T100000|DURATION:PT1H|RRULE:FREQ=WEEKLY;COUNT=4";

#[test]
fn a_series_keeps_to_its_own_clocks() {
    assert_eq!(starts("", &[WEEKLY]), ["03-15T09:00", "03-22T09:00", "03-29T08:00", "04-05T08:00"]);
    let skipped = "DTSTART;TZID=America/New_York:20270313T023000|RRULE:FREQ=DAILY;COUNT=3";
    assert_eq!(starts("", &[skipped]), ["03-13T07:30", "03-14T07:30", "03-15T06:30"]);
    let twice = "DTSTART;TZID=America/New_York:20271106T013000|RRULE:FREQ=DAILY;COUNT=3";
    assert_eq!(starts("", &[twice]), ["11-06T05:30", "11-07T05:30", "11-08T06:30"]);
}

#[test]
fn rules_give_their_days() {
    let cases: [(&str, &str, &[&str]); 9] = [
        ("20270301", "WEEKLY;BYDAY=1MO;COUNT=2", &["03-01", "03-08"]),
        ("20270131", "MONTHLY;COUNT=3", &["01-31", "03-31", "05-31"]),
        ("20270131", "MONTHLY;BYMONTHDAY=-1;UNTIL=20270331", &["01-31", "02-28", "03-31"]),
        ("20270129", "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;COUNT=2", &["01-29", "02-26"]),
        ("20270302", "WEEKLY;INTERVAL=2;BYDAY=TU,SU;WKST=MO;COUNT=3", &["03-02", "03-07", "03-16"]),
        ("20270302", "WEEKLY;INTERVAL=2;BYDAY=TU,SU;WKST=SU;COUNT=3", &["03-02", "03-14", "03-16"]),
        ("19501123", "YEARLY;BYMONTH=11;BYDAY=4TH", &["11-25"]),
        ("19990131", "MONTHLY;INTERVAL=5", &["05-31", "10-31"]),
        ("20270105", "YEARLY;BYMONTH=2;BYMONTHDAY=30", &["01-05"]),
    ];
    for (day, rule, expected) in cases {
        let event = format!("DTSTART;VALUE=DATE:{day}|RRULE:FREQ={rule}");
        assert_eq!(starts("", &[&event]), expected, "{rule}");
    }
}

#[test]
fn whole_days_end_on_the_day_that_was_meant_in_any_zone() {
    for until in ["20270303", "20270302T160000Z", "20270303T080000Z", "20270303T155959Z"] {
        let event = format!("DTSTART;VALUE=DATE:20270301|RRULE:FREQ=DAILY;UNTIL={until}");
        assert_eq!(starts("", &[&event]), ["03-01", "03-02", "03-03"], "{until}");
    }
}

#[test]
fn dates_are_excluded_and_added_however_they_are_written() {
    for excluded in
        [";TZID=Europe/Berlin:20270322T100000", ":20270322T090000Z", ";VALUE=DATE:20270322"]
    {
        let event = format!("{WEEKLY}|EXDATE{excluded}|EXDATE:20270315T090000Z,20270405T080000Z");
        assert_eq!(starts("", &[&event]), ["03-29T08:00"], "{excluded}");
    }
    let added = format!("{WEEKLY}|RDATE:20270322T090000Z|RDATE;VALUE=PERIOD:20270323T120000Z/PT3H");
    assert_eq!(
        shown(&read("", &[&added]), "UTC", "2027-03-22", "2027-03-28"),
        ["2027-03-22T09:00 2027-03-22T10:00 Sync", "2027-03-23T12:00 2027-03-23T15:00 Sync"]
    );
}

#[test]
fn occurrences_are_moved_and_cancelled() {
    let moved = "UID:a|RECURRENCE-ID:20270322T090000Z|DTSTART:20270501T120000Z";
    let again = "UID:a|SEQUENCE:2|RECURRENCE-ID:20270322T090000Z|DTSTART:20270502T120000Z";
    let cancelled = "UID:a|RECURRENCE-ID;TZID=Europe/Berlin:20270329T100000|STATUS:CANCELLED";
    let expected = ["03-15T09:00", "04-05T08:00", "05-02T12:00"];
    assert_eq!(starts("", &[again, moved, WEEKLY, cancelled]), expected);
    assert_eq!(starts("", &[moved]), ["05-01T12:00"], "an invitation to one occurrence");
    assert_eq!(starts("", &[&format!("{WEEKLY}|STATUS:CANCELLED")]), [""; 0]);
    assert_eq!(read("", &[moved, WEEKLY]).events, 1);
}

#[test]
fn a_change_to_this_and_future_occurrences_goes_on() {
    let change = "UID:a|SUMMARY:Later|RECURRENCE-ID;RANGE=THISANDFUTURE:20270322T090000Z|DTSTART:20270323T130000Z|DURATION:PT30M";
    assert_eq!(
        shown(&read("", &[WEEKLY, change]), "Europe/Berlin", "2027-01-01", "2027-12-31"),
        [
            "2027-03-15T10:00 2027-03-15T11:00 Sync",
            "2027-03-23T14:00 2027-03-23T14:30 Later",
            "2027-03-30T14:00 2027-03-30T14:30 Later",
            "2027-04-06T14:00 2027-04-06T14:30 Later",
        ]
    );
}

#[test]
fn an_event_is_on_each_day_that_it_touches_and_on_no_other() {
    let fair =
        "SUMMARY:Fair|DTSTART;VALUE=DATE:20260310|DTEND;VALUE=DATE:20260313|RRULE:FREQ=YEARLY";
    let late = "SUMMARY:Late|DTSTART:20270312T220000|DTEND:20270313T000000";
    let contents = read("", &[fair, late]);
    for zone in ["Pacific/Auckland", "America/Los_Angeles"] {
        assert_eq!(
            shown(&contents, zone, "2027-03-12", "2027-03-12"),
            ["2027-03-10 2027-03-12 Fair", "2027-03-12T22:00 2027-03-13T00:00 Late"]
        );
        assert_eq!(shown(&contents, zone, "2027-03-13", "2027-03-13"), [""; 0]);
    }
}

#[test]
fn several_rules_add_and_remove_times() {
    let event = "DTSTART:20270306|RRULE:FREQ=DAILY;COUNT=4|RRULE:FREQ=WEEKLY;BYDAY=MO;COUNT=2|\
                 EXRULE:FREQ=WEEKLY;BYDAY=SA,SU";
    assert_eq!(starts("", &[event]), ["03-08", "03-09", "03-15"]);
}

#[test]
fn a_series_that_ends_before_it_begins_has_no_occurrence() {
    let until = |end| starts("", &[&WEEKLY.replace("COUNT=4", &format!("UNTIL={end}"))]);
    assert_eq!(until("20270315T085959Z"), [""; 0]);
    assert_eq!(until("20270315T090000Z"), ["03-15T09:00"]);
    assert_eq!(until("20270315"), ["03-15T09:00"]);
}

#[test]
fn a_bare_date_is_the_last_day_of_a_series() {
    let series = WEEKLY.replace("COUNT=4", "UNTIL=20270329");
    assert_eq!(starts("", &[&series]), ["03-15T09:00", "03-22T09:00", "03-29T08:00"]);
    let a_day_later =
        "UID:a|RECURRENCE-ID;RANGE=THISANDFUTURE:20270322T090000Z|DTSTART:20270323T090000Z";
    assert_eq!(starts("", &[&series, a_day_later]), ["03-15T09:00", "03-23T09:00"]);
}

#[test]
fn cancelling_a_series_cancels_what_was_moved_before() {
    let series = "UID:a|DTSTART:20270308T140000Z|RRULE:FREQ=DAILY|STATUS:CANCELLED|SEQUENCE:2";
    let moved = "UID:a|RECURRENCE-ID:20270309T140000Z|DTSTART:20270309T160000Z|SEQUENCE:1";
    assert_eq!(starts("", &[series, moved]), [""; 0]);
}
