//! The sheets that a text stands for: CSV or Markdown tables, each named by the heading above it.

use std::{collections::HashSet, mem};

use base::{Error, Result, text};

use super::{
    delimited::{self, Row},
    markdown::{self, Block, Role, Span},
    too_many_cells, unusable,
};

/// How many lines of one cell may come before a header.
const MOST_TITLES: usize = 3;
/// In characters. Longer text before a table is prose.
const LONGEST_TITLE: usize = 60;

#[derive(Default)]
pub(super) struct Sheet {
    pub(super) name: String,
    /// The lines above the header.
    pub(super) titles: Vec<String>,
    /// The first is the header. An empty one is a gap between two tables.
    pub(super) rows: Vec<Vec<String>>,
    /// The row and column of each bold cell, such as a total.
    pub(super) bold: HashSet<(usize, usize)>,
    /// The other text around a table. It goes below the table.
    pub(super) notes: Vec<String>,
}

pub(super) fn read(content: &str) -> Result<Vec<Sheet>> {
    let is_json = content.trim_start().starts_with(['[', '{'])
        && serde_json::from_str::<serde::de::IgnoredAny>(content).is_ok();
    // A table in a quoted cell is that cell's text.
    let is_quoted = |start| delimited::is_quoted(&delimited::quoted_cells(content), start);
    let sheets = match markdown::first_table(content) {
        _ if is_json => Vec::new(),
        Some(start) if !is_quoted(start) => of_markdown(markdown::read(content)?)?,
        _ => of_csv(content)?,
    };
    if sheets.iter().all(|sheet| sheet.rows.is_empty()) {
        return Err(no_table());
    }
    Ok(sheets)
}

fn of_markdown(blocks: Vec<Block>) -> Result<Vec<Sheet>> {
    let (mut sheets, mut next) = (Vec::<Sheet>::new(), Sheet::default());
    let mut notes_before_name = 0;
    for block in blocks {
        match block {
            Block::Paragraph(Role::Heading(_), spans) => {
                // A heading that had no table is a title, or a note if it has text of its own.
                match mem::replace(&mut next.name, markdown::plain(&spans)) {
                    unused if unused.is_empty() => {}
                    unused if next.notes.len() == notes_before_name => next.titles.push(unused),
                    unused => next.notes.insert(notes_before_name, unused),
                }
                notes_before_name = next.notes.len();
            }
            Block::Paragraph(_, spans) if is_csv(&markdown::plain(&spans)) => {
                next.add_csv(&markdown::plain(&spans))?;
                sheets.push(mem::take(&mut next));
            }
            Block::Paragraph(_, spans) => match sheets.last_mut() {
                Some(last) if next.name.is_empty() => last.notes.push(cell_text(&spans)),
                _ => next.notes.push(cell_text(&spans)),
            },
            Block::Table { rows, .. } => {
                next.add_table(&rows);
                sheets.push(mem::take(&mut next));
            }
            Block::Rule => {}
        }
    }
    if !next.name.is_empty() {
        sheets.push(next);
    }
    Ok(sheets)
}

/// Tells CSV from the prose around Markdown tables, which has a space after its commas.
fn is_csv(text: &str) -> bool {
    let header = text.lines().next().unwrap_or_default();
    let Ok(rows) = delimited::rows(text, b',') else { return false };
    let is_even = rows.len() > 1 && rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
    is_even && header.contains(',') && !header.contains(", ")
}

/// A link's address follows its words, since a cell has no other place for it.
fn cell_text(spans: &[Span]) -> String {
    let text = |span: &Span| match &span.link {
        Some(link) if !link.ends_with(&span.text) => format!("{} ({link})", span.text),
        _ => span.text.clone(),
    };
    spans.iter().map(text).collect()
}

fn of_csv(content: &str) -> Result<Vec<Sheet>> {
    let quoted = delimited::quoted_cells(content);
    let (mut sheets, mut next) = (Vec::new(), Sheet::default());
    let (mut text, mut start) = (String::new(), 0);
    for line in content.split_inclusive('\n') {
        let follows_a_gap = text.trim().is_empty() || text.ends_with("\n\n");
        let is_quoted = delimited::is_quoted(&quoted, start);
        start += line.len();
        match heading(line, follows_a_gap).filter(|_| !is_quoted) {
            Some(name) if text.trim().is_empty() => {
                let unused = mem::replace(&mut next.name, name.to_owned());
                next.titles.extend(Some(unused).filter(|unused| !unused.is_empty()));
            }
            Some(name) => {
                next.add_csv(&mem::take(&mut text))?;
                sheets.push(mem::take(&mut next));
                next.name = name.to_owned();
            }
            None if !is_quoted && line.starts_with("```") => {}
            None => text.push_str(line),
        }
    }
    next.add_csv(&text)?;
    sheets.push(next);
    Ok(sheets)
}

/// A header such as "# of items,Price" is no heading, and nor is a cell such as "# 5".
fn heading(line: &str, follows_a_gap: bool) -> Option<&str> {
    let name = line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')?.trim();
    let is_heading = line.starts_with("##") || (follows_a_gap && !name.contains([',', ';', '\t']));
    is_heading.then_some(name)
}

impl Sheet {
    fn add_table(&mut self, rows: &[Vec<Vec<Span>>]) {
        let is_short =
            |line: &String| line.chars().count() <= LONGEST_TITLE && !line.contains('\n');
        if self.titles.len() + self.notes.len() <= MOST_TITLES && self.notes.iter().all(is_short) {
            self.titles.append(&mut self.notes);
        }
        for (row, cells) in rows.iter().enumerate() {
            self.rows.push(cells.iter().map(|spans| cell_text(spans)).collect());
            for (column, spans) in cells.iter().enumerate() {
                if spans.iter().all(|span| span.bold || span.text.is_empty()) {
                    self.bold.insert((row, column));
                }
            }
        }
    }

    fn add_csv(&mut self, text: &str) -> Result<()> {
        if text.trim().is_empty() {
            return Ok(());
        }
        // A Markdown table that lacks its second line would be one column of bars.
        let is_barred = |line: &str| line.starts_with('|') && line.ends_with('|');
        if text.trim().lines().all(is_barred) {
            return Err(no_table());
        }
        let separator = delimited::separator(text);
        let text = with_tidy_quotes(text, separator)?;
        let mut rows = delimited::rows(&text, separator)?;
        let titles = rows.drain(..count_titles(&rows));
        self.titles.extend(titles.map(|row| row.cells.concat()));

        let width = rows.first().map_or(0, |header| header.cells.len());
        for Row { cells, place } in rows {
            if cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
                return Err(too_wide(&text[place]));
            }
            if !self.rows.is_empty() && text[..place.start].ends_with("\n\n") {
                self.rows.push(Vec::new());
            }
            self.rows.push(cells.iter().take(width).map(|cell| cell.trim().to_owned()).collect());
        }
        Ok(())
    }
}

fn count_titles(rows: &[Row]) -> usize {
    let count = rows.iter().take_while(|row| row.cells.len() == 1).count();
    let table = rows.get(count..count + 2);
    let has_a_table = table.is_some_and(|table| table.iter().all(|row| row.cells.len() > 1));
    if count <= MOST_TITLES && has_a_table { count } else { 0 }
}

/// The parser takes a quote after a space for text, and lets an unclosed one swallow later rows.
fn with_tidy_quotes(text: &str, separator: u8) -> Result<String> {
    let (mut tidy, mut copied) = (String::new(), 0);
    for cell in delimited::quoted_cells(text) {
        let before = &text[..cell.padding.start];
        if !before.is_empty() && !before.ends_with([char::from(separator), '\n']) {
            continue;
        }
        if cell.is_whole {
            tidy += &text[copied..cell.padding.start];
            copied = cell.padding.end;
        } else if cell.padding.is_empty() && text[cell.place.clone()].contains('\n') {
            return Err(unclosed(&text[cell.place]));
        }
    }
    Ok(tidy + &text[copied..])
}

fn too_wide(row: &str) -> Error {
    let next = text!(
        "Put double quotes around a cell that has a comma, such as \"1,200\", and start each further sheet with a line such as \"## Name\".",
        "含逗号的单元格请加上英文双引号，例如 \"1,200\"；其他工作表请以“## 名称”这样的一行开头。"
    );
    too_many_cells(row, next)
}

fn unclosed(cell: &str) -> Error {
    let start = base::shorten(cell.lines().next().unwrap_or_default(), 80);
    unusable(
        text!(
            "This cell has a quotation mark that is not closed: {start}",
            "这个单元格的引号没有闭合：{start}"
        ),
        text!(
            "End the cell with a double quote, and write any quote inside it twice.",
            "请在单元格末尾补上英文双引号；单元格内的双引号要写两次。"
        ),
    )
}

fn no_table() -> Error {
    unusable(
        text!("The content has no table to put in a workbook.", "内容中没有可写入工作簿的表格。"),
        text!(
            "Give it as CSV with a header row, or as Markdown tables with a line such as |---|---| under the header.",
            "请提供带表头的 CSV，或表头下带有 |---|---| 一行的 Markdown 表格。"
        ),
    )
}
