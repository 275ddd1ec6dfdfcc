//! One row of a table.

use base::{FORMULA_STARTS, Text, text};

#[derive(Clone, Default)]
pub(crate) struct Row {
    pub line: u32,
    /// As the file has them, padding included.
    pub cells: Vec<String>,
    pub has_open_quote: bool,
    /// Whether cells were put back together after a separator that lacked quotes.
    pub is_rejoined: bool,
}

impl Row {
    /// A cell's text, without padding or the guard against formulas. Empty past the row's end.
    pub(crate) fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).map_or("", |cell| cell.trim());
        cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).map(|column| self.cell(column))
    }

    /// The cells that hold anything, each after its column.
    pub(crate) fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.texts().enumerate().filter(|(_, text)| !text.is_empty())
    }

    pub(crate) fn repeats(&self, header: &Self) -> bool {
        header.cells.len() > 1 && self.texts().eq(header.texts())
    }

    pub(crate) fn excerpt(&self) -> String {
        self.filled().map(|(_, text)| text).collect::<Vec<_>>().join(", ")
    }

    /// Makes one cell of `column` and the `more` cells after it.
    pub(crate) fn rejoin(&mut self, column: usize, more: usize, separator: char) {
        if more > 0 && column + more < self.cells.len() {
            let joined = self.cells[column..=column + more].join(&separator.to_string());
            self.cells.splice(column..=column + more, [joined]);
            self.is_rejoined = true;
        }
    }

    pub(crate) fn warnings(&self) -> Vec<Text> {
        let quote = self.has_open_quote.then(|| {
            text!(
                "A quotation mark is not closed, so it was read as ordinary text. Check this task.",
                "有一个引号没有闭合，已按普通文字读取，请检查此任务。"
            )
        });
        let rejoined = self.is_rejoined.then(|| {
            text!(
                "A cell was split in two by a separator that was not in quotes. The parts were joined again, so check this task.",
                "有一个单元格被未加引号的分隔符拆开，现已重新合并，请检查此任务。"
            )
        });
        quote.into_iter().chain(rejoined).collect()
    }
}

/// Spreadsheets run a cell that starts like a formula, unless something else comes first.
pub(super) fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}
