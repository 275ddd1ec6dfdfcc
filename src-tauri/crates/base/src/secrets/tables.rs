//! The cells under a heading such as "password", in CSV, in Markdown or in aligned columns.

use std::ops::Range;

use super::{
    Hit,
    labels::Label,
    links::link_needed,
    values::{Form, form},
    words,
};

const SEPARATORS: [&str; 5] = ["|", "\t", ",", ";", "  "];
/// The most bytes that a row of headings may have.
const LONGEST_HEADINGS: usize = 600;

pub(super) fn find(text: &str, labels: &[Label]) -> Vec<Hit> {
    let (mut hits, mut reached) = (Vec::new(), 0);
    for line in labels.chunk_by(|a, b| !text[a.range.start..b.range.start].contains('\n')) {
        // A row that repeats a heading would have the rest of its table read again.
        if line[0].range.start < reached {
            continue;
        }
        for label in line {
            let cells = column(text, label).unwrap_or_default();
            reached = cells.last().map_or(reached, |last| last.end.max(reached));
            let cells = cells.into_iter().filter(|cell| is_value(label, &text[cell.clone()]));
            hits.extend(cells.map(|cell| (cell, label.announces.kind())));
        }
    }
    hits
}

fn is_value(label: &Label, cell: &str) -> bool {
    let is_remark = form(cell) == Form::Word && cell.split(' ').any(words::is_everyday);
    link_needed(label, cell).is_some() && !is_remark && !cell.contains(crate::text::is_cjk)
}

fn is_a_heading(cell: &str) -> bool {
    cell.split(' ').count() <= 4 && cell.len() <= 40 && !cell.contains(['"', '=', '{', '[', '。'])
}

/// The cells below a label, if it ends a heading.
fn column(text: &str, label: &Label) -> Option<Vec<Range<usize>>> {
    let from = text.ceil_char_boundary(label.range.start.saturating_sub(LONGEST_HEADINGS));
    let start = text[from..label.range.start].rfind('\n').map_or(from, |at| from + at + 1);
    let near = &text[start..text.floor_char_boundary(start + LONGEST_HEADINGS)];
    let end = start + near.find('\n')?;
    let separator =
        SEPARATORS.into_iter().find(|separator| text[start..end].trim().contains(separator))?;

    let headings = cells(text, start..end, separator);
    let place = headings.iter().position(|heading| heading.end == label.range.end)?;
    let words_of = |cell: &Range<usize>| text[cell.clone()].split(' ');
    let is_a_chore = words_of(&headings[place])
        .any(|word| words::is_joining(word) || words::is_not_telling(word));
    // In "password,X" the value is beside its label, and what is below is another label.
    let is_a_pair =
        headings.get(place + 1).is_some_and(|next| form(&text[next.clone()]) >= Form::Digits);
    let is_code = separator != "|"
        && text[start..end].starts_with([' ', '\t'])
        && text[start..end].trim_end().ends_with([',', ';']);
    if is_a_chore
        || is_a_pair
        || is_code
        || !headings.iter().all(|heading| is_a_heading(&text[heading.clone()]))
    {
        return None;
    }
    let rows = text[end + 1..].split('\n').scan(end + 1, |start, line| {
        let row = *start..*start + line.len();
        *start = row.end + 1;
        Some(cells(text, row, separator))
    });
    // An export may leave out a row's empty last cells.
    let rows = rows.take_while(|row| row.len() > place.max(1) && row.len() <= headings.len());
    Some(rows.map(|row| row[place].clone()).collect())
}

/// A row's cells, without the spaces, quotes and emphasis around each.
fn cells(text: &str, row: Range<usize>, separator: &str) -> Vec<Range<usize>> {
    let mut cells = Vec::new();
    let mut start = row.start;
    let mut is_quoted = false;
    for (at, character) in text[row.clone()].char_indices().map(|(at, c)| (row.start + at, c)) {
        is_quoted ^= character == '"';
        if !is_quoted && at >= start && text[at..row.end].starts_with(separator) {
            cells.push(start..at);
            start = at + separator.len();
        }
    }
    cells.push(start..row.end);
    let is_wrapping = |c: char| c.is_whitespace() || "\"`*".contains(c);
    let trimmed = cells.into_iter().map(|cell| {
        let inner = text[cell.clone()].trim_start_matches(is_wrapping);
        let start = cell.end - inner.len();
        start..start + inner.trim_end_matches(is_wrapping).len()
    });
    trimmed.filter(|cell| separator != "  " || !cell.is_empty()).collect()
}
