//! What a value looks like, apart from the words around it.

use std::sync::LazyLock;

use regex::Regex;

use super::{pattern, words};

/// From the least to the most like a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// It stands for a value: a variable, a type, a path, a blank to fill in.
    Reference,
    /// It has a meaning of its own: a date, an amount, an address, a file, a standard.
    Term,
    Word,
    Digits,
    /// Letters with digits, symbols or stray capitals.
    Mixed,
    /// Letters with digits and symbols.
    Strong,
}

/// How likely the same characters are to mean something else in another place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rarity {
    /// A word that any text may have.
    Everyday,
    /// Another word, or a short number.
    Plain,
    Distinctive,
}

static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?x) ^(?: \$[{(].* | \$[A-Z_][A-Z_0-9]* | \$[a-z_]+ | \$[0-9] | \{.* | %[A-Za-z_(]+[%)]?s? | <.* | \[.*
           | [*•.xX_?\#-]+ | (?:SECRET|CARD|ID|EMAIL|PHONE)_[0-9]+\]?
           | [A-Za-z_][A-Za-z_0-9.:]*[A-Za-z_](?:[(\[<][^0-9]*|\([0-9]*\)?) | [a-z_]+(?:\.[A-Za-z_]+)+ | .*[(\[] | .*\(\).* | &[a-z']+
           | (?i-u:(?:[a-z]+[_-])*(?:password|passwd|pwd|token|api_?key)(?:[_-][a-z]+)* | your[_-][a-z_-]+)
           | [A-Za-z]+(?:Password|Token|Key) | (?:~|\.{0,2})/[a-z._-]+(?:/[a-z0-9._-]*)+
           )$"#,
    )
});

static TERM: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi-u) ^(?: [0-9]{4}[-/.][0-9]{1,2}(?:[-/.][0-9]{1,2}(?:t[0-9:.+z-]+)?)?
           | [0-9]{1,2}[-/.:][0-9]{1,2}(?:[-/.:][0-9]{2,4})?(?:[ap]m)? | [0-9]{1,3}(?:,[0-9]{3})+
           | [$\#~]?[0-9]+(?:[.-][0-9]+)?(?:[+%]|\+?-?(?:st|nd|rd|th|[ap]m|[kmg]b?|[smhdx]|ms|mm|cm|mins?|hours?|days?|months?|years?|bits?|bytes?|digits?|chars?|characters?|letters?|words?|factor|step))
           | [$\#][0-9.,]+ | v?[0-9]+(?:\.[0-9]+)+ | [vq][0-9]+ | (?-i:[A-Z]{2,5}-[0-9]{1,5})
           | (?:sha|md|aes|rsa|utf|base|wpa|tls|ssl|oauth|argon|pbkdf|fido|ed|hs|rs|iso|rfc|ipv|ios|windows|office|microsoft|gpio|x)-?[0-9]{1,5}(?:id|[a-z]|-[a-z]+)?
           | 2fa | 1password | lastpass | keepass(?:xc)? | icloud | iphone[0-9]* | wifi
           | [a-z]+://[!-~]* | www\.[!-~]+ | [a-z0-9._%+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}
           | [a-z]:\\[!-~]*
           | [a-z0-9_./-]+\.(?:md|txt|pdf|docx?|xlsx?|csv|json|ya?ml|toml|env|pem|key|kdbx|png|jpg|html|py|js|ts|rs|com|org|net|io|cn)
           )$",
    )
});

pub(super) fn form(value: &str) -> Form {
    // These may end the sentence rather than the value.
    let core = value.trim_end_matches(['!', '?']);
    if core.is_empty() || words::is_placeholder(core) || REFERENCE.is_match(core) {
        return Form::Reference;
    }
    if TERM.is_match(core) {
        return Form::Term;
    }
    let has_letter = core.contains(char::is_alphabetic);
    let has_digit = core.contains(|c: char| c.is_ascii_digit());
    let has_symbol = |text: &str| text.contains(['!', '@', '#', '$', '%', '^', '&', '*', '+', '~']);
    match (has_letter, has_digit) {
        (false, false) => Form::Reference,
        (false, true) => Form::Digits,
        (true, true) if has_symbol(value) && value.len() >= 8 => Form::Strong,
        (true, true) => Form::Mixed,
        (true, false) if has_symbol(core) || humps(core) > 1 => Form::Mixed,
        (true, false) => Form::Word,
    }
}

/// Whether a machine, and not a person, seems to have chosen it.
pub(super) fn is_random(value: &str) -> bool {
    let is_dense = |run: &str| {
        let has_digit = run.contains(|c: char| c.is_ascii_digit());
        run.len() >= 20 || run.len() >= 12 && (has_digit || humps(run) > 3)
    };
    let pairs =
        value.as_bytes().windows(2).filter(|pair| pair.iter().all(u8::is_ascii_alphanumeric));
    let switches =
        pairs.filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit()).count();
    value.split(|c: char| !c.is_ascii_alphanumeric()).any(is_dense)
        || value.len() >= 16 && switches >= 5
}

/// Whether it has the shape that people give their passwords, as "Otter77" does.
pub(super) fn is_made_up(value: &str) -> bool {
    value.len() >= 7
        && value.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && value.contains(|c: char| c.is_ascii_lowercase())
        && value.contains(|c: char| c.is_ascii_digit())
}

pub fn rarity(value: &str) -> Rarity {
    let word = value.trim_end_matches(['!', '?']);
    let is_wordlike = word.chars().all(|c| c.is_alphabetic() || "-' ".contains(c));
    let parts = word.split([' ', '-']).count();
    if is_wordlike && words::is_everyday(word) {
        Rarity::Everyday
    } else if value.chars().count() < 6
        || is_wordlike && parts < 3 && humps(word) < 2 && !is_random(word)
    {
        Rarity::Plain
    } else {
        Rarity::Distinctive
    }
}

/// How many capitals follow a small letter.
fn humps(text: &str) -> usize {
    let pairs = text.as_bytes().windows(2);
    pairs.filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()).count()
}
