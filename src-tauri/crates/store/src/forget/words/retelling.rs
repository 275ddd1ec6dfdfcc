//! How a reply tells a memory back to the user: "your doctor is Mira" for "My doctor is Mira".

use std::{collections::BTreeSet, sync::LazyLock};

use regex::Regex;

/// How a memory speaks of the user, and how a reply does. They are applied in this order.
const PERSONS: [(&str, &str); 6] = [
    (r"(?i)(?-u:\b)(?:my|(?:the )?user['’]s)(?-u:\b)", "your"),
    (r"(?i)(?-u:\b)(?:I am|I['’]m|(?:the )?user is)(?-u:\b)", "you are"),
    (r"(?i)^(?:the )?user has ", "you have "),
    (r"(?i)^(?:the )?user ([a-z]+)s ", "you $1 "),
    (r"(?i)(?-u:\b)(?:I|me)(?-u:\b)", "you"),
    ("我|用户", "你"),
];

/// With the text itself.
pub(super) fn retellings(text: &str) -> BTreeSet<String> {
    static RULES: LazyLock<[(Regex, &str); 6]> = LazyLock::new(|| {
        PERSONS.map(|(pattern, told)| (Regex::new(pattern).expect("a valid pattern"), told))
    });
    let mut told = text.to_owned();
    for (person, replacement) in &*RULES {
        told = person.replace_all(&told, *replacement).into_owned();
    }
    let (short, polite) = (told.replace("you are", "you're"), told.replace('你', "您"));
    BTreeSet::from([text.to_owned(), told, short, polite])
}
