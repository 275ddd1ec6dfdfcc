//! Seeded text. A template's `{slot}` takes a random entry of that list in words.txt.

use std::{collections::HashMap, sync::LazyLock};

use fastrand::Rng;

static LISTS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let lines = include_str!("words.txt").lines().filter_map(|line| line.split_once(": "));
    let mut lists = HashMap::<_, Vec<_>>::new();
    for (name, entries) in lines {
        lists.entry(name).or_default().extend(entries.split('|'));
    }
    lists
});

pub(crate) fn list(name: &str) -> &'static [&'static str] {
    LISTS.get(name).unwrap_or_else(|| panic!("words.txt has no list called {name}"))
}

pub(crate) fn pick(name: &str, random: &mut Rng) -> String {
    let entries = list(name);
    let mut parts = entries[random.usize(..entries.len())].split(['{', '}']);
    let mut text = String::new();
    while let Some(plain) = parts.next() {
        text.push_str(plain);
        text.extend(parts.next().map(|slot| pick(slot, random)));
    }
    text
}

/// From the list in English, or one time in three from the one in Chinese.
pub(crate) fn either(name: &str, random: &mut Rng) -> String {
    let language = if random.u8(..3) == 0 { "zh" } else { "en" };
    pick(&format!("{name}.{language}"), random)
}
