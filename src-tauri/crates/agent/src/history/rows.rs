//! A long text as numbered rows, to be sampled, paged and searched.

use base::tokens::{estimate_tokens, head};
use serde_json::Value;

/// A longer line is split, so that any row fits in any window.
const ROW: usize = 200;

pub struct Rows(Vec<String>);

impl Rows {
    pub fn of(text: &str) -> Self {
        let mut lines = Vec::new();
        match serde_json::from_str(text) {
            Ok(value @ (Value::Array(_) | Value::Object(_))) => flatten(value, &mut lines),
            _ => lines.extend(text.lines().map(str::to_owned)),
        }
        let mut rows = Vec::with_capacity(lines.len());
        for line in lines {
            let mut rest = line.as_str();
            loop {
                let (row, after) = rest.split_at(row_end(rest));
                rows.push(row.to_owned());
                rest = after;
                if rest.is_empty() {
                    break;
                }
            }
        }
        Self(rows)
    }

    /// Its size, its first rows and its last, in about `tokens`.
    pub(crate) fn sample(&self, tokens: usize) -> String {
        let first = take(self.numbered(), tokens * 3 / 4);
        let mut last = take(self.numbered().skip(first.len()).rev().take(2), tokens / 4);
        last.reverse();
        format!("{} rows in all.\n{}\n…\n{}", self.0.len(), first.join("\n"), last.join("\n"))
    }

    /// The rows from `first` on that have every word of `search`, in about `tokens`.
    pub fn page(&self, first: usize, search: &str, tokens: usize) -> String {
        let search = search.to_lowercase();
        let has_all = |row: &str| search.split_whitespace().all(|word| row.contains(word));
        let from_first = self.numbered().skip(first.saturating_sub(1));
        let wanted: Vec<_> = from_first
            .filter(|(_, row)| search.is_empty() || has_all(&row.to_lowercase()))
            .collect();
        let shown = take(wanted.iter().copied(), tokens);
        let more =
            wanted.get(shown.len()).map(|(number, _)| format!(" For more, from_row {number}."));
        let (count, all) = (wanted.len(), self.0.len());
        format!("{count} of {all} rows match.{}\n{}", more.unwrap_or_default(), shown.join("\n"))
    }

    fn numbered(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> + ExactSizeIterator {
        self.0.iter().enumerate().map(|(index, row)| (index + 1, row.as_str()))
    }
}

/// Breaks at a space where there is one, so that a search still finds the word.
fn row_end(line: &str) -> usize {
    let fitting = head(line, ROW);
    let space = fitting
        .rfind([' ', ',', '。', '，'])
        .filter(|space| *space > 0 && fitting.len() < line.len());
    space.unwrap_or(fitting.len())
}

fn take<'a>(rows: impl Iterator<Item = (usize, &'a str)>, mut tokens: usize) -> Vec<String> {
    let fits = |row: &String| {
        tokens.checked_sub(estimate_tokens(row) + 1).map(|left| tokens = left).is_some()
    };
    rows.map(|(number, row)| format!("{number}: {row}")).take_while(fits).collect()
}

/// Each item of a list is a row.
fn flatten(value: Value, lines: &mut Vec<String>) {
    match value {
        Value::Array(items) => lines.extend(items.iter().map(Value::to_string)),
        Value::Object(fields) => {
            for (name, value) in fields {
                if value.is_array()
                    || value.is_object()
                    || value.as_str().is_some_and(|text| text.contains('\n'))
                {
                    lines.push(format!("{name}:"));
                    flatten(value, lines);
                } else {
                    lines.push(format!("{name}: {value}"));
                }
            }
        }
        Value::String(text) => lines.extend(text.lines().map(str::to_owned)),
        other => lines.push(other.to_string()),
    }
}
