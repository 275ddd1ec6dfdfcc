//! What punctuation marks out: `#project`, `@tag`, priorities, and text that is never parsed.

use std::collections::HashSet;

use base::Priority;

use super::{Claim, PhraseKind, QuickAdd};
use crate::lexer::{Kind, Token};

const QUOTES: [(&str, &str); 9] = [
    ("\"", "\""),
    ("“", "”"),
    ("「", "」"),
    ("『", "』"),
    ("《", "》"),
    ("〈", "〉"),
    ("`", "`"),
    ("‘", "'"),
    ("'", "'"),
];
const PRIORITIES: [(Priority, &[&str]); 3] = [
    (Priority::High, &["1", "high", "urgent", "高"]),
    (Priority::Medium, &["2", "medium", "med", "中"]),
    (Priority::Low, &["3", "low", "低"]),
];
/// Marks that may stand inside a name, as in #home/garden and @deep-work.
const NAME_MARKS: &str = "-_/.&+:'";

/// Words that are told from dates by their capitals alone.
const ACRONYMS: [&str; 3] = ["SAT", "2D", "3D"];

pub(super) fn hide_literals(text: &str, tokens: &mut [Token], literal: &[String]) {
    let literals = literal.iter().map(|literal| literal.trim()).filter(|l| !l.is_empty());
    for (start, found) in literals.chain(ACRONYMS).flat_map(|literal| text.match_indices(literal)) {
        let first = tokens.binary_search_by_key(&start, |token| token.bytes.start);
        let last = tokens.binary_search_by_key(&(start + found.len()), |token| token.bytes.end);
        if let (Ok(first), Ok(last)) = (first, last) {
            set_kind(&mut tokens[first..=last], Kind::Opaque);
        }
    }
}

/// Fills in the project, tags and priority, and hides quotations and addresses from the grammar.
pub(super) fn read(
    text: &str,
    tokens: &mut [Token],
    projects: &[String],
    may_join: &dyn Fn(&str) -> bool,
    task: &mut QuickAdd,
) -> Vec<Claim> {
    let mut line = Line { text, tokens, unclosed: HashSet::new() };
    let mut claims = Vec::new();
    let mut tags = HashSet::new();
    let mut start = 0;
    while start < line.tokens.len() {
        let (end, kind) = if let Some(end) = line.quotation(start).or_else(|| line.address(start)) {
            (end, None)
        } else if let Some((end, name)) = line.project(start, projects) {
            let joins = task.project.is_none() && may_join(name);
            if joins {
                task.project = Some(name.to_owned());
            }
            (end, joins.then_some(PhraseKind::Project))
        } else if let Some((end, name)) = line.name(start, "@") {
            if tags.insert(name.to_lowercase()) {
                task.tags.push(name.to_owned());
            }
            (end, Some(PhraseKind::Tag))
        } else if let Some(priority) = line.priority(start).filter(|_| task.priority.is_none()) {
            task.priority = Some(priority);
            (start + 2, Some(PhraseKind::Priority))
        } else {
            start += 1;
            continue;
        };
        set_kind(&mut line.tokens[start..end], kind.map_or(Kind::Opaque, |_| Kind::Taken));
        claims.extend(kind.map(|kind| Claim::new(kind, start..end)));
        start = end;
    }
    claims
}

fn set_kind(tokens: &mut [Token], kind: Kind) {
    tokens.iter_mut().for_each(|token| token.kind = kind);
}

/// Each method looks for its thing at one token, and gives the index after it.
struct Line<'a, 'b> {
    text: &'a str,
    tokens: &'b mut [Token],
    /// Closing quotes that the rest of the line lacks, so that it is searched only once for each.
    unclosed: HashSet<&'static str>,
}

impl<'a> Line<'a, '_> {
    fn glued(&self, index: usize) -> Option<&Token> {
        self.tokens.get(index).filter(|token| token.glued)
    }

    /// Whether a mark begins a word. Those in C# and li@example.com do not.
    fn starts_word(&self, index: usize) -> bool {
        self.glued(index).is_none() || {
            let before = &self.tokens[index - 1];
            before.kind == Kind::Taken
                || !self.text[before.bytes.clone()].is_ascii() && !before.is_alphanumeric()
                || before.is_mark("(,;")
        }
    }

    fn quotation(&mut self, start: usize) -> Option<usize> {
        let (open, close) = QUOTES.iter().find(|(open, _)| self.tokens[start].is_mark(open))?;
        // Inches and apostrophes open nothing.
        let after_word = self.glued(start).is_some() && self.tokens[start - 1].is_alphanumeric();
        let year =
            *open == "'" && self.glued(start + 1).is_none_or(|next| next.kind == Kind::Digits);
        if open == close && after_word || year || self.unclosed.contains(close) {
            return None;
        }
        let end = (start + 1..self.tokens.len()).find(|index| {
            let apostrophe =
                *close == "'" && self.glued(index + 1).is_some_and(Token::is_alphanumeric);
            self.tokens[*index].text == *close && !apostrophe
        });
        if end.is_none() {
            self.unclosed.insert(close);
        }
        Some(end? + 1)
    }

    fn address(&self, start: usize) -> Option<usize> {
        let token = &self.tokens[start];
        let rest = &self.text[token.bytes.end..];
        let found = token.kind == Kind::Letters
            && (rest.starts_with("://") || token.text == "www" && rest.starts_with('.'));
        let continues =
            |token: &Token| token.kind != Kind::Mark || self.text[token.bytes.clone()].is_ascii();
        found.then(|| (start + 1..).find(|index| !self.glued(*index).is_some_and(continues)))?
    }

    /// The longest reading: a name by itself, or a known one that goes on after a space.
    fn project(&mut self, start: usize, known: &[String]) -> Option<(usize, &'a str)> {
        let plain = self.name(start, "#");
        let signed = self.tokens[start].is_mark("#") && self.starts_word(start);
        let from = self.glued(start + 1).filter(|_| signed)?.bytes.start;
        let known = known.iter().filter_map(|name| {
            let to = from + name.len();
            let typed = self.text.get(from..to).filter(|typed| typed.eq_ignore_ascii_case(name))?;
            let last = self.tokens.binary_search_by_key(&to, |token| token.bytes.end).ok()?;
            Some((last + 1, typed))
        });
        known.chain(plain).max_by_key(|(end, _)| *end)
    }

    fn name(&mut self, start: usize, sign: &str) -> Option<(usize, &'a str)> {
        if !self.tokens[start].is_mark(sign) || !self.starts_word(start) {
            return None;
        }
        self.glued(start + 1)?;
        let text = self.text;
        if let Some(end) = self.quotation(start + 1) {
            let name =
                text[self.tokens[start + 1].bytes.end..self.tokens[end - 1].bytes.start].trim();
            return (!name.is_empty()).then_some((end, name));
        }
        let is_word = |token: &Token| token.is_alphanumeric() || token.kind == Kind::Han;
        let mut end = start + 1;
        while let Some(token) = self.glued(end) {
            let linking = end > start + 1
                && token.is_mark(NAME_MARKS)
                && text[token.bytes.clone()].is_ascii();
            if !(is_word(token) || linking && self.glued(end + 1).is_some_and(is_word)) {
                break;
            }
            end += 1;
        }
        let name = &self.tokens[start + 1..end];
        // #123 is a number and @3pm a time, but #2027计划 is a project.
        let numeric = name.first()?.kind == Kind::Digits
            && (sign == "@"
                || self.tokens[start].glued
                || name.iter().all(|t| t.kind == Kind::Digits || t.kind == Kind::Mark)
                || name[1].is_mark("'"));
        (!numeric).then(|| (end, &text[name[0].bytes.start..name[name.len() - 1].bytes.end]))
    }

    /// Always two tokens long.
    fn priority(&self, start: usize) -> Option<Priority> {
        let (sign, level) = (&self.tokens[start], self.glued(start + 1)?);
        let numbered = sign.kind == Kind::Letters && sign.text == "p" && level.kind == Kind::Digits;
        let ends = self.glued(start + 2).is_none_or(|next| match next.kind {
            Kind::Mark => {
                !self.glued(start + 3).is_some_and(Token::is_alphanumeric) || next.is_mark("#@,")
            }
            Kind::Han => level.kind != Kind::Han,
            _ => false,
        });
        let (priority, _) = PRIORITIES.iter().find(|(_, names)| names.contains(&&*level.text))?;
        ((numbered || sign.is_mark("!")) && ends && self.starts_word(start)).then_some(*priority)
    }
}
