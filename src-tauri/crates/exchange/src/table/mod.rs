//! Tables as people and spreadsheets save them: any separator, a title above the header, and commas
//! that lack their quotes.

mod app_columns;
mod cells;
mod columns;
mod row;
mod separated;

use std::cmp::Reverse;

use base::{Result, text};

pub(crate) use self::{
    app_columns::AppColumns,
    cells::{LIST_SEPARATORS, is_blank, is_time_of_day, percent, priority, status, tags},
    columns::{Columns, chosen, column_names},
    row::Row,
    separated::write,
};
use crate::{
    intake::{Intake, within_limit},
    words,
};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// The header is looked for in this much of the file.
const OPENING_BYTES: usize = 32 << 10;
/// The last line of that may go on this far, since it can be a very wide header.
const WIDEST_HEADER: usize = 1 << 20;
const OPENING_ROWS: usize = 30;

/// What may hold a table.
#[derive(Clone, Copy)]
pub(crate) enum Grid<'a> {
    Text(&'a str),
    Sheet(&'a [Row]),
}

impl<'a> Grid<'a> {
    fn rows(self, separator: char) -> Box<dyn Iterator<Item = Row> + 'a> {
        match self {
            Self::Text(text) => Box::new(separated::rows(text, separator)),
            Self::Sheet(rows) => Box::new(rows.iter().cloned()),
        }
    }

    fn opening(self) -> Self {
        match self {
            Self::Text(text) => {
                let text = &text[..text.floor_char_boundary(WIDEST_HEADER)];
                let least = text.floor_char_boundary(OPENING_BYTES);
                Self::Text(text[least..].find('\n').map_or(text, |more| &text[..least + more]))
            }
            Self::Sheet(_) => self,
        }
    }

    /// False only if no header could have this [`words::key`]. It is quicker than finding one.
    pub(crate) fn may_name(self, key: &str) -> bool {
        match self.opening() {
            Self::Text(text) => words::key(text).contains(key),
            Self::Sheet(_) => true,
        }
    }

    /// Those that are worth trying. The first does for a single column too.
    fn separators(self) -> impl Iterator<Item = char> {
        let occurs = move |separator| matches!(self, Self::Text(text) if text.contains(separator));
        SEPARATORS.into_iter().filter(move |it| *it == SEPARATORS[0] || occurs(*it))
    }
}

pub(crate) struct Table<'a> {
    grid: Grid<'a>,
    pub separator: char,
    pub header: Row,
    /// How well the header fitted.
    pub score: usize,
}

impl<'a> Table<'a> {
    /// Takes as the header the early row, under any separator, that `score` rates highest.
    pub(crate) fn find(grid: Grid<'a>, score: impl Fn(&Row) -> usize) -> Option<Self> {
        let opening = grid.opening();
        let candidates = opening.separators().flat_map(|separator| {
            opening.rows(separator).take(OPENING_ROWS).map(move |header| (separator, header))
        });
        candidates
            .map(|(separator, header)| Self { grid, separator, score: score(&header), header })
            .filter(|table| table.score > 0)
            .min_by_key(|table| {
                // A lone word in a title row can be a column's name too, so the wider row wins.
                let is_wide = table.header.cells.len() > 1;
                (Reverse((table.score, is_wide)), table.header.line)
            })
    }

    /// The rows in which the header was looked for, and the one after them.
    pub(crate) fn opening(&self) -> Vec<Row> {
        self.grid.opening().rows(self.separator).take(OPENING_ROWS + 1).collect()
    }

    /// `line` is where the header begins.
    pub(crate) fn report_text_above(&self, line: u32, intake: &mut Intake) -> Result<()> {
        let above = self.opening().into_iter().take_while(|row| row.line < line);
        for row in above.filter(|row| !row.cell(0).starts_with("sep=")) {
            let reason = text!("Text above the header was left out", "表头上方的文字未导入");
            intake.warn(row.line, reason, &row.excerpt())?;
        }
        Ok(())
    }

    /// The rows below the header.
    pub(crate) fn rows(&self) -> Result<impl Iterator<Item = Row>> {
        if matches!(self.grid, Grid::Text(text) if within_limit(text.lines().count()).is_err()) {
            within_limit(self.grid.rows(self.separator).count())?;
        }
        let below = self.grid.rows(self.separator).filter(|row| row.line > self.header.line);
        Ok(below.map(|mut row| {
            self.rejoin_prose(&mut row);
            row
        }))
    }

    /// Gives `each` the rows below the header, except for repeats of it.
    pub(crate) fn read(
        &self,
        intake: &mut Intake,
        mut each: impl FnMut(Row, &mut Intake) -> Result<()>,
    ) -> Result<()> {
        for row in self.rows()? {
            if row.repeats(&self.header) {
                skip_repeated_header(&row, intake)?;
            } else {
                each(row, intake)?;
            }
        }
        Ok(())
    }

    /// Whether a cell reads like the rest of a sentence that a bare comma cut off.
    pub(crate) fn continues_prose(&self, cell: &str) -> bool {
        let is_padded = self.header.cells.get(1).is_some_and(|name| name.starts_with(' '));
        !is_padded && cell.starts_with(' ') && !cell.ends_with(' ')
    }

    fn rejoin_prose(&self, row: &mut Row) {
        let mut surplus = row.cells.len().saturating_sub(self.header.cells.len());
        if surplus == 0 || matches!(self.grid, Grid::Sheet(_)) {
            return;
        }
        let is_one_column = self.header.cells.len() == 1;
        for cell in std::mem::take(&mut row.cells) {
            let continues = self.continues_prose(&cell) || is_one_column && !cell.is_empty();
            match row.cells.last_mut() {
                Some(last) if surplus > 0 && continues && !last.is_empty() => {
                    last.push(self.separator);
                    last.push_str(&cell);
                    surplus -= 1;
                    row.is_rejoined = !is_one_column;
                }
                _ => row.cells.push(cell),
            }
        }
    }
}

pub(crate) fn skip_repeated_header(row: &Row, intake: &mut Intake) -> Result<()> {
    intake.skip(row.line, text!("This row repeats the header", "这一行与表头重复"), "")
}
