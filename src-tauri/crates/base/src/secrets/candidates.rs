//! The pieces of text near a label, any of which may be its value.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::pattern;
use crate::text::is_cjk;

/// A value begins within `FARTHEST` bytes of its label, and is read for at most `LONGEST` bytes.
const FARTHEST: usize = 160;
const LONGEST: usize = 2_048;
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// Markup that may stand between a label and its value.
pub(super) const TAG: &str = r"</[A-Za-z]+>|<(?:t[dh]|dd|b|i|p|br|em|div|code|span|strong|string|value)(?: [^<>\n]*)?/?>|<!\[CDATA\[";

pub(super) struct Candidate {
    pub(super) range: Range<usize>,
    pub(super) is_quoted: bool,
}

/// `stretch` begins where a label ends.
pub(super) fn starting_in(text: &str, stretch: Range<usize>) -> Vec<Candidate> {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("^(?:{TAG})")));
    let (from, until) = (stretch.start, stretch.end.min(stretch.start + FARTHEST));
    let text = &text[..text.floor_char_boundary((from + LONGEST).min(stretch.end + FARTHEST))];
    let (mut found, mut at) = (Vec::new(), from);
    while let Some(next) = text[at..].chars().next().filter(|_| at < until) {
        if let Some(range) = first_line_of_notes(text, at) {
            at = range.end;
            found.push(Candidate { range, is_quoted: true });
        } else if let Some(range) = quoted(text, at, next) {
            at = range.end + 1;
            found.push(Candidate { range, is_quoted: true });
        } else if next == '<'
            && let Some(tag) = MARKUP.find(&text[at..])
        {
            at += tag.len();
        } else if ends_a_value(next) && next != '<' || ":=>-|*_,;.()[]}'?→".contains(next) {
            at += next.len_utf8();
        } else {
            let range = at..at + bare_length(&text[at..]).max(next.len_utf8());
            at = range.end;
            found.push(Candidate { range, is_quoted: false });
        }
    }
    found
}

/// The value that ends at `end`.
pub(super) fn before(text: &str, end: usize) -> Range<usize> {
    let from = text.ceil_char_boundary(end.saturating_sub(FARTHEST));
    let written = text[from..end].trim_end_matches(|c| QUOTES.contains(&c) || " *".contains(c));
    let value = written
        .rsplit(ends_a_value)
        .next()
        .unwrap_or_default()
        .trim_start_matches(['\'', '*', '(']);
    from + written.len() - value.len()..from + written.len()
}

/// The first of several lines, if the JSON string that opens at `at` is a task's notes.
fn first_line_of_notes(text: &str, at: usize) -> Option<Range<usize>> {
    static FIRST_LINE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"^"((?:[^"\\\n]|\\[^nr])+)\\[nr]"#));
    if !text[..at].trim_end().ends_with("\"notes\":") {
        return None;
    }
    let line = FIRST_LINE.captures(&text[at..])?.get(1)?;
    Some(at + line.start()..at + line.end())
}

/// The inside of the quotation that opens at `at`, if one does.
fn quoted(text: &str, at: usize, quote: char) -> Option<Range<usize>> {
    if !QUOTES.contains(&quote) || text[..at].ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    let inside = &text[at + 1..];
    if inside.starts_with([' ', ':', ',', '=', '}', ']', '\n', '`']) {
        return None;
    }
    let mut is_escaped = false;
    let length = inside.find(|c| {
        let ends = c == '\n' || c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    })?;
    (length > 0 && inside[length..].starts_with(quote)).then_some(at + 1..at + 1 + length)
}

fn bare_length(rest: &str) -> usize {
    /// The next setting of a connection string or a query.
    static NEXT_SETTING: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^[;&,][A-Za-z_][A-Za-z_ ]{0,30}="));
    let is_end = |&(at, c): &(usize, char)| {
        at > 0
            && ends_a_value(c)
            && (c != '<' || rest[at..].starts_with("</") || rest[at..].starts_with("<br"))
            || ";&,".contains(c) && NEXT_SETTING.is_match(&rest[at..])
    };
    let mut end = rest.char_indices().find(is_end).map_or(rest.len(), |(at, _)| at);
    // A remark in brackets may follow a number directly, as in "482913(5分钟内有效)".
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    if digits >= 4 && rest[digits..].starts_with('(') && !rest[..end].contains(')') {
        end = digits;
    }
    rest[..end]
        .trim_end_matches(['.', ',', ';', ':', ')', ']', '}', '>', '\'', '*', '|', '?', '\\'])
        .len()
}

fn ends_a_value(character: char) -> bool {
    character.is_whitespace() || is_cjk(character) || "\"`<，。；、…《》".contains(character)
}
