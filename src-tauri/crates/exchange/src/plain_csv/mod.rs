//! A table of tasks under a header, with English or Chinese column names.

mod guessing;
mod header;
mod names;
mod rows;
mod values;
mod writer;

use base::{Error, Result, shorten, text};

pub(crate) use self::writer::write;
use crate::{
    column::{Basis, Choices, Column, Field},
    intake::Intake,
    table::{Columns, Grid, Row, Table, chosen, column_names},
};

/// This many rows under a header show what its columns hold.
const SAMPLE: usize = 200;

fn find<'a>(grid: Grid<'a>, choices: &Choices) -> Option<Table<'a>> {
    Table::find(grid, |row| {
        let is_chosen = |name: &&str| chosen(choices, name).is_some();
        names::header_score(row) + row.texts().filter(is_chosen).count()
    })
}

/// Whether its header leaves no doubt that it is a table of tasks.
pub(crate) fn has_header(grid: Grid<'_>) -> bool {
    Table::find(grid, names::strict_score).is_some_and(|table| table.score > 1)
}

/// Whether a sheet is a list of tasks, and not of people or things.
pub(crate) fn holds_tasks(grid: Grid<'_>) -> bool {
    Table::find(grid, names::header_score).is_some_and(|table| names::is_of_tasks(&table.header))
}

pub(crate) fn read(grid: Grid<'_>, intake: &mut Intake) -> Result<()> {
    let mut table = find(grid, &intake.choices).ok_or_else(|| no_header(grid))?;
    let top = header::settle(&mut table);
    table.report_text_above(top, intake)?;
    let titles = header::title_column(&table.header);
    let mut rest = table.rows()?.peekable();
    let mut next_header = Some(table.header.clone());
    while let Some(header) = next_header {
        let belongs = |row: &Row| row.repeats(&header) || !header::is_another(row, &header, titles);
        let mut own = std::iter::from_fn(|| rest.next_if(belongs));
        let sample: Vec<_> = own.by_ref().take(SAMPLE).collect();
        let mut columns = columns(&header, &sample, intake).ok_or_else(|| no_header(grid))?;
        guessing::report_numbered_priorities(&header, &sample, &columns, intake)?;
        rows::read(&header, sample.into_iter().chain(own), &mut columns, intake)?;
        intake.columns.extend(columns.into_list());
        next_header = header::take(&mut rest);
    }
    Ok(())
}

/// `None` if nothing can be taken for the titles.
fn columns(header: &Row, sample: &[Row], intake: &Intake) -> Option<Columns> {
    let mut names = column_names(header).into_iter();
    let has_title = names.any(|name| chosen(&intake.choices, &name) == Some(Field::Title));
    let found = guessing::fields(header, sample, !has_title, &intake.dates);
    (has_title || found.iter().any(|(field, _)| *field == Field::Title))
        .then(|| Columns::new(header, found.into_iter().map(Some), &intake.choices))
}

/// The widest of the first rows as a header, for the user to say what its columns are.
pub(crate) fn unknown_columns(grid: Grid<'_>) -> Vec<Column> {
    let Some(table) = widest(grid) else { return Vec::new() };
    let unknown = table.header.cells.iter().map(|_| Some((Field::Other, Basis::Unknown)));
    let mut columns = Columns::new(&table.header, unknown, &Choices::new());
    let rows = table.rows().into_iter().flatten();
    rows.take(SAMPLE).for_each(|row| columns.take_examples(&row));
    columns.into_list()
}

fn widest(grid: Grid<'_>) -> Option<Table<'_>> {
    Table::find(grid, |row| row.filled().count())
}

fn no_header(grid: Grid<'_>) -> Error {
    let first = widest(grid).map(|table| shorten(&table.header.excerpt(), 80)).unwrap_or_default();
    Error::new(
        "no_header",
        text!(
            "Factotum could not find a column of task titles. The table begins with “{first}”.",
            "找不到任务标题所在的列。表格的开头是“{first}”。"
        ),
        text!(
            "If that row contains the column names, choose which column has the titles. On the command line, add --column NAME=title. Otherwise, add a header row above the tasks, such as: title,due,priority",
            "如果这一行就是列名，请指定哪一列是标题（在命令行中加上 --column 列名=title）。否则请在任务上方加一行列名，例如：标题,截止日期,优先级"
        ),
    )
}
