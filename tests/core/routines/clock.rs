//! A clock that is wrong for a moment, as routines and reminders meet it.

use factotum_tests::{door::Door, provider::Script};

use super::{add, finish_run, next, runs};

/// The titles of the reminders that go off at a time in New York.
fn reminded(door: &Door, time: &str) -> Vec<String> {
    door.set_time(&format!("{time}[America/New_York]"));
    door.reminders().into_iter().map(|(title, _)| title).collect()
}

async fn with_a_day() -> Door {
    let door = Door::open().await;
    door.model.always(|_| Script::text("All quiet."));
    door.add("Pills every day 10am").await;
    door.add("Dentist 2027-03-09 3pm").await;
    add(&door, "Sum up", "every day at 10am");
    assert_eq!(reminded(&door, "2027-03-08T09:00"), [""; 0]);
    door
}

#[tokio::test]
async fn a_clock_that_was_ahead_silences_nothing() {
    for wrong in ["2028-03-08T09:00", "2027-03-09T16:00"] {
        let mut door = with_a_day().await;
        assert_eq!(reminded(&door, wrong), ["Pills", "Dentist"]);
        finish_run(&door).await;
        door.restart().await;

        assert_eq!(reminded(&door, "2027-03-08T09:01"), [""; 0]);
        assert_eq!((runs(&door), next(&door).as_deref()), (1, Some("2027-03-08T10:00")));
        assert_eq!(reminded(&door, "2027-03-08T10:00"), ["Pills"]);
        assert_eq!(runs(&door), 2);
        assert_eq!(reminded(&door, "2027-03-09T15:00"), ["Pills", "Dentist"]);
    }
}

#[tokio::test]
async fn what_was_saved_by_a_clock_that_was_ahead_goes_off_too() {
    let door = Door::open().await;
    reminded(&door, "2027-03-08T09:00");
    door.set_time("2028-03-08T09:00[America/New_York]");
    door.add("Dentist 2027-03-09 3pm").await;
    add(&door, "Sum up", "every day at 10am");

    reminded(&door, "2027-03-08T09:01");
    assert_eq!(next(&door).as_deref(), Some("2027-03-08T10:00"));
    assert_eq!(reminded(&door, "2027-03-09T15:00"), ["Dentist"]);
    assert_eq!(next(&door).as_deref(), Some("2027-03-10T10:00"));
}

#[tokio::test]
async fn a_clock_that_was_behind_or_is_corrected_a_little_repeats_nothing() {
    for wrong in ["2026-03-09T15:00", "2027-03-09T14:55"] {
        let door = with_a_day().await;
        assert_eq!(reminded(&door, "2027-03-09T15:00"), ["Pills", "Dentist"]);
        finish_run(&door).await;

        for time in [wrong, "2027-03-09T15:01"] {
            assert_eq!((reminded(&door, time).len(), runs(&door)), (0, 1), "{time}");
        }
        assert_eq!((reminded(&door, "2027-03-10T10:00").len(), runs(&door)), (1, 2));
    }
}
