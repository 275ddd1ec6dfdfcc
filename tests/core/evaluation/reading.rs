use eval::read_cases;
use factotum_tests::door::Door;

use super::{DENTIST, attempt, suite};

#[test]
fn a_mistake_is_refused_by_its_line() {
    let fine = "- id: fine\n  messages: [hi]\n  expect: {}\n";
    let mistakes = [
        ("- id: a\n  mesages: [hi]", 5, "mesages"),
        ("- id: a\n  messages: [hi]\n  expect:\n    added:\n      - { titel: x }", 8, "titel"),
        ("- id: a\n  messages: [hi]\n  expect:\n    answer: a||b", 7, "empty alternative"),
        ("- id: a\n  tasks: [{ title: x, due: 3/4/2027 }]", 5, "3/4/2027"),
        ("- id: a\n  messages:\n    - note: this", 6, "quotes"),
        ("- id: a\n  messages: [[{ text: abc, times: 999999999999 }]]", 5, "1 MiB"),
        ("- id: a\n  messages: []\n  expect: {}", 4, "missing or empty"),
        ("- id: a\n  messages: [hi]\n  expect: { removed: [x] }", 4, "exactly one"),
        ("- id: a\n  messages: [hi]\n  expect: { added: [{ due: friday }] }", 4, "2027-03-08"),
        ("- id: a\n  messages: [hi]\n  skills: { ../up: x }\n  expect: {}", 4, "../up"),
        (fine, 4, "same id"),
    ];
    for (text, line, cause) in mistakes {
        let message = read_cases("a.yaml", &format!("{fine}{text}")).unwrap_err().message.en;
        assert!(
            message.starts_with(&format!("a.yaml, line {line}:")) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_file_from_windows_reads_the_same() {
    let windows = format!("\u{FEFF}{}", DENTIST.trim_start().replace('\n', "\r\n"));
    let [usual, windows] =
        [DENTIST, &windows].map(|text| read_cases("a.yaml", text).unwrap().remove(0));
    assert_eq!((&usual.id, usual.reference()), (&windows.id, windows.reference()));
}

#[test]
fn a_time_may_follow_its_day_after_a_space() {
    let spaced = format!("now: 2027-04-01 08:30{}", DENTIST.replace("11T15", "11 15"));
    let case = read_cases("a.yaml", &spaced).unwrap().remove(0);
    assert_eq!(case.dates().now.to_string(), "2027-04-01T08:30:00");
    let task = store::Task {
        title: "Dentist".into(),
        due: "2027-03-11T15:00".parse().ok(),
        ..Default::default()
    };
    assert!(case.grade(eval::Observed { after: vec![task], ..Default::default() }).passed);
}

#[tokio::test]
async fn a_misspelt_tool_is_refused_before_anything_is_spent() {
    let door = Door::open().await;
    let cases = "- { id: a, messages: [hi], expect: {} }\n- { id: b, messages: [hi], expect: { forbidden: [add_tasks] } }";
    let message = attempt(&door, suite(&door, cases)).await.unwrap_err().message.en;
    assert!(
        message.ends_with("line 2: in the case “b”, there is no tool called add_tasks."),
        "{message}"
    );
    assert!(door.model.requests().is_empty());
}
