//! The cases are made up and model-labelled. In them `⏎` is a line break and `⇥` a tab.

use serde_json::json;

use super::{Sensitive::*, *};

const ALWAYS: &[Sensitive] = &[Secret, Card, NationalId];

fn cases(table: &str) -> impl Iterator<Item = String> {
    let lines = table.lines().filter(|line| !line.is_empty() && !line.starts_with("# "));
    lines.map(|line| line.replace('⏎', "\n").replace('⇥', "\t"))
}

/// A text by itself, as a field of a result, and as JSON that a result quotes.
fn encodings(text: &str) -> [String; 3] {
    let field = json!({ "notes": format!("First line\n{text}"), "id": "7" });
    [text.to_owned(), field.to_string(), format!("3: {}", json!([field.to_string()]))]
}

fn values(text: &str) -> Vec<String> {
    private_values(text, ALWAYS).into_iter().map(|found| found.value).collect()
}

#[test]
fn exactly_the_marked_values_are_found_however_the_text_is_encoded() {
    let mut wrong = Vec::new();
    for case in cases(include_str!("cases/private.txt")) {
        let marked: Vec<_> = case.split(['⟦', '⟧']).skip(1).step_by(2).collect();
        let found = encodings(&case.replace(['⟦', '⟧'], "")).map(|text| values(&text));
        wrong.extend(
            found
                .iter()
                .find(|found| **found != marked)
                .map(|found| format!("{case:?}: {found:?}")),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn nothing_is_found_in_harmless_text() {
    let mut wrong = Vec::new();
    for case in cases(include_str!("cases/harmless.txt")) {
        let found = encodings(&case).map(|text| values(&text));
        wrong.extend(
            found
                .iter()
                .find(|found| !found.is_empty())
                .map(|found| format!("{case:?}: {found:?}")),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_door_code_is_masked_but_is_no_credential() {
    for text in ["My alarm code is 7741", "the gate code is 4821", "门锁密码是４８２９１３"]
    {
        assert!(values(text).len() == 1 && !has_a_credential(text), "{text}");
    }
    for text in [
        "my PIN is 4821",
        "My PIN for the building society is 4821",
        "My phone's lock PIN is 482913",
        "Your code is 482913",
        "a safe password: Otter77x",
        "the door code is 4821 and my password is Otter77x",
    ] {
        assert!(has_a_credential(text), "{text}");
    }
}

#[test]
fn hiding_a_value_leaves_its_json_whole() {
    let text = r#"{"password":"a\"b\\c9","notes":"Visa\n4111\u00a01111 1111 1111\nok"}"#;
    assert_eq!(values(text), ["a\"b\\c9", "4111\u{a0}1111 1111 1111"]);
    assert_eq!(hide_secrets(text), r#"{"password":"••••","notes":"Visa\n••••\nok"}"#);
}

#[test]
fn any_two_cases_cut_anywhere_give_ordered_ranges_of_whole_characters() {
    let all: Vec<_> =
        cases(include_str!("cases/private.txt")).map(|case| case.replace(['⟦', '⟧'], "")).collect();
    for (number, (first, second)) in all.iter().zip(all.iter().rev()).enumerate() {
        let head = &first[..first.floor_char_boundary(number * 7 % first.len())];
        let tail = &second[second.floor_char_boundary(number * 3 % second.len())..];
        for text in encodings(&format!("{head}{tail}")) {
            let mut reached = 0;
            for (range, _) in find_sensitive(&text, ALWAYS) {
                assert!(
                    reached <= range.start
                        && text.get(range.clone()).is_some_and(|part| !part.is_empty()),
                    "{text}"
                );
                reached = range.end;
            }
        }
    }
}

#[test]
fn only_a_value_that_could_be_nothing_else_is_distinctive() {
    for (value, expected) in [
        ("important", Rarity::Everyday),
        ("sunshine", Rarity::Plain),
        ("Sunshine!", Rarity::Plain),
        ("芝麻开门", Rarity::Plain),
        ("4821", Rarity::Plain),
        ("Xk29mqpz77", Rarity::Distinctive),
        ("velvet otter ladder plum", Rarity::Distinctive),
    ] {
        assert_eq!(rarity(value), expected, "{value}");
    }
}
