//! Keeps other people's text from opening or closing the tags that a request is built with.

const OURS: &[&str] = &["context", "attachment", "skill"];
const ESCAPED: &str = "&lt;";

/// `text` with `&lt;` for the bracket that begins any of a request's own tags.
pub fn escape_tags(text: &str) -> String {
    escape_tags_named(text, OURS)
}

pub fn escape_tags_named(text: &str, names: &[&str]) -> String {
    let (mut escaped, mut done) = (String::with_capacity(text.len()), 0);
    for (at, bracket) in text.match_indices(['<', '＜']) {
        if is_tag(&text[at + bracket.len()..], names) {
            escaped.extend([&text[done..at], ESCAPED]);
            done = at + bracket.len();
        }
    }
    escaped + &text[done..]
}

/// Undoes [`escape_tags`], so that a model can quote a file that has such a tag in order to edit it.
pub fn unescape_tags(text: &str) -> String {
    let mut parts = text.split(ESCAPED);
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        // Whoever else escapes a tag escapes both of its brackets.
        let is_ours = is_tag(part, OURS)
            && part.split_once('>').is_some_and(|(tag, _)| !tag.contains("&gt;"));
        plain.extend([if is_ours { "<" } else { ESCAPED }, part]);
    }
    plain
}

/// `rest` is what follows the opening bracket.
fn is_tag(rest: &str, names: &[&str]) -> bool {
    let is_invisible =
        |c: &char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    let visible: String = rest.chars().filter(|c| !is_invisible(c)).take(48).collect();
    let named = visible.trim_start_matches(|c: char| c.is_whitespace() || "/／\\".contains(c));
    let length =
        named.find(|c: char| !c.is_alphanumeric() && !"-_.:".contains(c)).unwrap_or(named.len());
    let (name, after) = named.split_at(length);
    // "size < context length" is a comparison.
    let is_comparison = visible.starts_with(' ')
        && !visible.trim_start().starts_with('/')
        && !after.contains(['>', '＞']);
    !is_comparison && names.iter().any(|ours| ours.eq_ignore_ascii_case(name))
}
