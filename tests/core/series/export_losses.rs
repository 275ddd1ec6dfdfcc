//! What an export says that it could not hold of dates and repeats.

use super::*;

#[tokio::test]
async fn icalendar_names_the_tasks_that_other_apps_will_see_otherwise() {
    let (start, weekdays) = ("2027-03-03", "FREQ=WEEKLY;BYDAY=MO,FR");
    let (hidden, own) =
        ("will not see the start date of", "only if you import the file into Factotum");
    for (mut fields, expected) in [
        (json!({ "repeat": weekdays }), None),
        (json!({ "start": start, "repeat": "every week" }), None),
        (json!({ "start": start, "repeat": weekdays }), Some("counts from the start date")),
        (json!({ "start": "2027-03-05" }), Some(hidden)),
        (json!({ "start": start, "repeat": "FREQ=MONTHLY;BYMONTHDAY=5,30" }), Some(hidden)),
        (json!({ "repeat": "every 3 business days" }), Some("every few workdays")),
        (json!({ "project": "Home", "heading": "Garden", "waiting_for": "the shop" }), Some(own)),
        (json!({ "work_at": "2027-03-04T10:00" }), Some(own)),
    ] {
        let door = open_at("2027-03-01T06:00[America/New_York]").await;
        fields["due"] = json!("2027-03-05");
        add(&door, fields.clone()).await;
        let request = json!({ "format": "ical", "path": door.scratch("tasks.ics") });
        let warnings = door.call("export_tasks", request).await["warnings"].take();
        assert_eq!(
            warnings.as_array().unwrap().len(),
            expected.iter().len(),
            "{fields}: {warnings}"
        );
        assert!(warnings.to_string().contains(expected.unwrap_or("")), "{fields}: {warnings}");
    }
}

#[tokio::test]
async fn an_export_names_the_repeats_that_its_format_cannot_say() {
    let door = open_at("2027-03-01T06:00[America/New_York]").await;
    for (title, repeat) in [
        ("Plain", "every 2 weeks"),
        ("Counted", "every 3 business days"),
        ("Ends", "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;X-WORKDAYS=3;COUNT=4"),
        ("Gym", "FREQ=WEEKLY;BYDAY=MO,FR"),
    ] {
        let fields = json!({ "title": title, "due": "2027-03-05", "repeat": repeat });
        door.call("add_task", json!({ "fields": fields })).await;
    }
    for (format, named) in [
        ("todotxt", "“Ends”, “Gym”"),
        ("todoist", "“Counted”, “Ends”"),
        ("markdown", "“Counted”, “Ends”"),
    ] {
        let request = json!({ "format": format, "path": door.scratch(format) });
        let warnings = door.call("export_tasks", request).await["warnings"].to_string();
        assert!(warnings.contains(&format!("so {named} will repeat only in")), "{warnings}");
    }
}
