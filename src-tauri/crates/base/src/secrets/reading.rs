//! A text as a person would read it, with the way back to how it was written.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;
use unicode_normalization::char::decompose_compatible;

use super::pattern;

#[derive(Default)]
pub(super) struct Reading {
    pub(super) text: String,
    /// Places in `text` and in its source from which the two run side by side.
    marks: Vec<(usize, usize)>,
}

impl Reading {
    /// Full-width forms, unusual spaces, dashes and quotes become ASCII, and what is invisible goes.
    pub(super) fn normalised(source: &str) -> Self {
        let mut reading = Self::default();
        for (at, written) in source.char_indices() {
            reading.push(normal_form(written), at..at + written.len_utf8());
        }
        reading
    }

    /// The inside of a JSON string, or nothing if it has an escape that JSON does not.
    fn unescaped(source: &str) -> Option<Self> {
        let (mut reading, mut at) = (Self::default(), 0);
        while let Some(written) = source[at..].chars().next() {
            let (read, length) = if written == '\\' {
                escape(&source[at..])?
            } else {
                (written, written.len_utf8())
            };
            reading.push(Some(read), at..at + length);
            at += length;
        }
        Some(reading)
    }

    pub(super) fn source_of(&self, range: Range<usize>) -> Range<usize> {
        let source = |at: usize| {
            let passed = &self.marks[..self.marks.partition_point(|(mark, _)| *mark <= at)];
            passed.last().map_or(at, |(mark, source)| source + at - mark)
        };
        source(range.start)..source(range.end)
    }

    fn push(&mut self, read: Option<char>, source: Range<usize>) {
        self.text.extend(read);
        if read.map_or(0, char::len_utf8) != source.len() {
            self.marks.push((self.text.len(), source.end));
        }
    }
}

/// The inside of each JSON string that has escapes, and what it says. The text around it need not
/// be JSON, as in a numbered row of a result.
pub(super) fn escaped_strings(text: &str) -> Vec<(Range<usize>, Reading)> {
    static STRING: LazyLock<Regex> = LazyLock::new(|| pattern(r#""(?:[^"\\\n]|\\.)*""#));
    if !text.contains('\\') {
        return Vec::new();
    }
    let escaped = STRING.find_iter(text).filter(|string| string.as_str().contains('\\'));
    let insides = escaped.map(|string| string.start() + 1..string.end() - 1);
    insides
        .filter_map(|inside| Some((inside.clone(), Reading::unescaped(&text[inside])?)))
        .collect()
}

/// The character that `text` begins with an escape for, and the escape's length.
fn escape(text: &str) -> Option<(char, usize)> {
    // A simple escape, a code point, or a surrogate pair.
    [2, 6, 12].into_iter().find_map(|length| {
        let read = serde_json::from_str(&format!("\"{}\"", text.get(..length)?)).ok()?;
        Some((read, length))
    })
}

fn normal_form(written: char) -> Option<char> {
    Some(match written {
        // These end a Chinese clause, whereas their ASCII forms may be part of a password.
        '\0'..='\x7f' | '，' | '；' => written,
        '\u{ad}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => return None,
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '“' | '”' | '„' | '«' | '»' | '「' | '」' | '『' | '』' => '"',
        '‘' | '’' => '\'',
        '【' => '[',
        '】' => ']',
        _ => {
            let (mut last, mut count) = (written, 0);
            decompose_compatible(written, |part| (last, count) = (part, count + 1));
            if count == 1 { last } else { written }
        }
    })
}
