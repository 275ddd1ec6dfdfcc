//! The title of a new task, where the model copied too little of it or only the asking.

use agent::Order;
use base::is_cjk;

use super::{
    keys::keys,
    scheduling::date_words,
    vocabulary::{ASKING, BEFORE_A_TASK, LIST_NOUNS, NOUNS, PLURAL_NOUNS, take},
};

/// Chinese puts the object first, as in 把报告发给老王, and a model tends to begin copying at the verb.
pub(super) fn with_its_beginning(order: &Order, subject: &str) -> String {
    const MOST_CHARACTERS: usize = 16;
    let before = order.message.split_once(subject).map_or("", |(before, _)| before);
    let dates = date_words(&when::quick_add(&order.message, &order.scene.dates(), &[], &[]));
    let slots = ["when", "list"].into_iter().filter_map(|label| order.slot(label));
    let bounds = BEFORE_A_TASK.split(',').chain(dates.iter().map(String::as_str)).chain(slots);
    let start = bounds.filter_map(|bound| Some(before.rfind(bound)? + bound.len())).max();
    let beginning = before[start.unwrap_or(0)..].rsplit(|it: char| !it.is_alphanumeric()).next();
    let beginning = beginning.unwrap_or_default();
    let is_missing = subject.contains(is_cjk)
        && !says_nothing(beginning)
        && beginning.chars().count() <= MOST_CHARACTERS;
    if is_missing { format!("{beginning}{subject}") } else { subject.to_owned() }
}

/// Such as " when I get home", which is no date and yet should not be lost.
pub(super) fn condition_after<'a>(message: &'a str, subject: &str) -> Option<&'a str> {
    let (_, rest) = message.split_once(subject)?;
    let clause = rest.split([',', '.', '!', '?']).next()?;
    [" when ", " after ", " before ", " once "]
        .iter()
        .any(|word| clause.starts_with(word))
        .then_some(clause)
}

/// Such as "a reminder" or "something".
pub(super) fn says_nothing(title: &str) -> bool {
    let mut rest = title.to_lowercase();
    for list in [PLURAL_NOUNS, NOUNS, LIST_NOUNS, ASKING] {
        take(&mut rest, list);
    }
    keys(&rest).is_empty()
}
