use factotum_exchange::events;

use super::{calendar, read};

const START: &str = "DTSTART:20270308T150000Z";

fn refusal(text: &str) -> String {
    events::read(text.as_bytes()).expect_err("a refusal").code.to_string()
}

#[test]
fn text_is_unescaped_and_unfolded_even_inside_a_character() {
    let event = format!(
        r"{START}|SUMMARY:评审\, 一|LOCATION:Room| 4|DESCRIPTION:One\nTwo|TRANSP:TRANSPARENT|BEGIN:VALARM|SUMMARY:Ring|END:VALARM"
    );
    let mut bytes = calendar("X-WR-CALNAME:工作", &[&event]).into_bytes();
    let inside = bytes.windows(3).position(|it| it == "审".as_bytes()).unwrap() + 1;
    bytes.splice(inside..inside, *b"\r\n ");
    let contents = events::read(&bytes).unwrap();
    let details = &contents.entries[0].details;
    assert_eq!(contents.name.as_deref(), Some("工作"));
    assert_eq!((details.title.as_str(), details.busy), ("评审, 一", false));
    assert_eq!(details.location.as_deref(), Some("Room4"));
    assert_eq!(details.notes.as_deref(), Some("One\nTwo"));
}

#[test]
fn the_link_is_the_way_into_the_meeting() {
    for (lines, link) in [
        (
            r"DESCRIPTION:Help: https://zoom.us/download\nJoin <https://us02.zoom.us/j/1?pwd=a>.",
            Some("https://us02.zoom.us/j/1?pwd=a"),
        ),
        (
            "DESCRIPTION:会议链接：https://vc.feishu.cn/j/42，请准时",
            Some("https://vc.feishu.cn/j/42"),
        ),
        (
            "URL:https://example.com/a|X-GOOGLE-CONFERENCE:https://meet.google.com/abc",
            Some("https://meet.google.com/abc"),
        ),
        ("LOCATION:https://example.com/room", Some("https://example.com/room")),
        (
            "DESCRIPTION:https://a.webex.com/a/j.php?MTID=1",
            Some("https://a.webex.com/a/j.php?MTID=1"),
        ),
        (
            "DESCRIPTION:https://a.safelinks.protection.outlook.com/?url=https%3A%2F%2Fzoom.us%2Fj%2F1",
            Some("https://a.safelinks.protection.outlook.com/?url=https%3A%2F%2Fzoom.us%2Fj%2F1"),
        ),
        ("DESCRIPTION:https://example.com/?url=https%3A%2F%2Fzoom.us%2Fj%2F1", None),
        ("DESCRIPTION:https://notzoom.us/j/1", None),
        ("URL:file:///notes.txt|LOCATION:https://zoom.us@example.com/j/1", None),
    ] {
        let contents = read("", &[&format!("{START}|{lines}")]);
        assert_eq!(contents.entries[0].details.link.as_deref(), link, "{lines}");
    }
}

#[test]
fn an_event_that_cannot_be_read_is_named_and_the_rest_are_kept() {
    let repeating = |rule| format!("SUMMARY:Odd|{START}|RRULE:FREQ={rule}");
    for (event, why) in [
        ("SUMMARY:Odd".to_owned(), "it has no start"),
        ("SUMMARY:Odd|DTSTART:20270230T100000".to_owned(), "DTSTART “20270230T100000”"),
        (repeating("SOMETIMES"), "its repeat rule FREQ=SOMETIMES"),
        (repeating("YEARLY;RSCALE=CHINESE"), "its repeat"),
        (repeating("MONTHLY;BYDAY=1MO,FR"), "its repeat"),
        (repeating("SECONDLY"), "too often"),
        (repeating("MINUTELY"), "too often"),
    ] {
        let contents = read("VERSION:2.0", &[START, &event]);
        let problem = &contents.problems[0];
        assert_eq!((contents.events, contents.skipped, problem.line), (1, 1, 6), "{event}");
        assert!(
            problem.reason.en.contains("“Odd”") && problem.reason.en.contains(why),
            "{problem:?}"
        );
        assert_eq!(refusal(&calendar("", &[&event])), "no_readable_events");
    }
}

#[test]
fn what_is_not_a_whole_calendar_is_refused() {
    let whole = calendar("", &[START, START]);
    for end in "BEGIN:VCALENDAR".len()..whole.trim_end().len() {
        assert_eq!(refusal(&whole[..end]), "calendar_cut_off", "{}", &whole[..end]);
    }
    assert_eq!(refusal("<html>Sign in</html>"), "not_icalendar");
    assert_eq!(refusal(&" ".repeat(events::MAX_BYTES as usize + 1)), "calendar_too_large");
}
