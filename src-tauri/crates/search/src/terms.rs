//! Text to the terms that ranking counts.

use std::{collections::HashSet, sync::LazyLock};

use base::is_cjk;
use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Longer runs of letters are keys, hashes or encoded data.
const LONGEST_WORD: usize = 48;

const STOP_WORDS: &str = "a about above after again all also am an and any are as at be because been \
    before being below between both but by can could d did do does doing don down during each few \
    for from further had has have having he her here hers herself him himself his how i if in into \
    is it its itself just ll m me more most my myself no nor not of off on once only or other our \
    ours out over own please re s same she should so some such t than that the their theirs them \
    then there these they this those through to too under until up us ve very was we were what when \
    where which while who whom why will with would you your yours yourself";
const STOP_CHARACTERS: &str = "的了我你您他她它们是在吗呢吧啊呀么什这那个和与或请把也都就很有";

/// English words are stemmed, `camelCase` gives its parts and its whole, and Chinese, which has no
/// spaces, gives each character and each pair.
pub fn terms(text: &str) -> Vec<String> {
    static STOPS: LazyLock<HashSet<&str>> = LazyLock::new(|| STOP_WORDS.split(' ').collect());
    let stemmer = Stemmer::create(Algorithm::English);
    let characters: Vec<char> = text.nfkd().filter(|&c| !is_accent(c)).nfc().collect();
    let mut terms = Vec::new();
    let in_word = |c: char| c.is_alphanumeric() || is_combining_mark(c);
    for run in characters.chunk_by(|&a, &b| in_word(a) && in_word(b) && is_cjk(a) == is_cjk(b)) {
        if is_cjk(run[0]) {
            for stretch in run.split(|&character| STOP_CHARACTERS.contains(character)) {
                terms.extend(stretch.windows(1).chain(stretch.windows(2)).map(String::from_iter));
            }
        } else if run[0].is_alphanumeric() && run.len() <= LONGEST_WORD {
            let mut parts = humps(run);
            if parts.len() > 1 {
                parts.push(run);
            }
            let words = parts.into_iter().map(|part| String::from_iter(part).to_lowercase());
            let words = words.filter(|word| !STOPS.contains(word.as_str()));
            terms.extend(words.map(|word| stemmer.stem(&word).into_owned()));
        }
    }
    terms
}

/// A name as words: `getHTTPStatus_v2` is "get HTTP Status v2".
pub fn spell_out(name: &str) -> String {
    let characters: Vec<char> = name.chars().collect();
    let words = characters.split(|character| !character.is_alphanumeric()).flat_map(humps);
    words.filter(|word| !word.is_empty()).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

fn humps(word: &[char]) -> Vec<&[char]> {
    let is_lower = |at: usize| word.get(at).is_some_and(|character| character.is_lowercase());
    // Two small letters must follow the end of an acronym, or "PDFs" would be "PD" and "Fs".
    let starts_hump = |&at: &usize| {
        word[at].is_uppercase()
            && (!word[at - 1].is_uppercase() || is_lower(at + 1) && is_lower(at + 2))
    };
    let mut start = 0;
    let ends = (1..word.len()).filter(starts_hump).chain([word.len()]);
    ends.map(|end| &word[std::mem::replace(&mut start, end)..end]).collect()
}

fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36F}')
}
