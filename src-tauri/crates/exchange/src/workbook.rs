//! A spreadsheet's sheets, once something else has taken them out of their file.

use base::{Error, Result, text};

use crate::{
    column::Column,
    detect,
    file::{self, Options},
    format::Format,
    intake::within_limit,
    plain_csv,
    reading::{Problem, Reading},
    table::{Grid, Row},
    words,
};

pub struct Sheet {
    name: String,
    is_hidden: bool,
    rows: Vec<Row>,
}

impl Sheet {
    /// Each row comes with its number.
    pub fn new(name: String, is_hidden: bool, rows: Vec<(u32, Vec<String>)>) -> Self {
        let rows = rows.into_iter().map(|(line, cells)| Row { line, cells, ..Row::default() });
        Self { name, is_hidden, rows: rows.collect() }
    }

    fn grid(&self) -> Grid<'_> {
        Grid::Sheet(&self.rows)
    }

    fn format(&self) -> Format {
        detect::app_table(self.grid()).unwrap_or(Format::Xlsx)
    }

    fn clearly_holds_tasks(&self) -> bool {
        self.format() != Format::Xlsx || plain_csv::holds_tasks(self.grid())
    }
}

pub struct Workbook {
    pub file_name: String,
    pub sheets: Vec<Sheet>,
    /// The only sheet to read. Without it, every sheet that holds tasks is read.
    pub chosen: Option<String>,
}

impl Workbook {
    pub fn read(&self, options: &Options) -> Result<Reading> {
        let wanted = self.wanted()?;
        let mut whole = Reading::empty(Format::Xlsx);
        for sheet in &wanted {
            let is_a_table = |format: &Format| format.is_a_table() && *format != Format::Xlsx;
            let format = options.format.filter(is_a_table).unwrap_or_else(|| sheet.format());
            let reading = file::read_grid(&self.file_name, sheet.grid(), format, options);
            if wanted.len() == 1 {
                whole = reading?;
            } else {
                let reading = reading.map_err(|error| file::in_part(&sheet.name, error))?;
                whole.append(&sheet.name, reading);
                within_limit(whole.items.len())?;
            }
        }
        let is_left_out = |sheet: &&Sheet| wanted.iter().all(|read| read.name != sheet.name);
        for Sheet { name, .. } in
            self.filled().filter(is_left_out).filter(|_| self.chosen.is_none())
        {
            let reason = text!(
                "The sheet “{name}” was left out because it is hidden or does not look like a task list. You can import it separately.",
                "工作表“{name}”是隐藏的或不像任务列表，未导入。可以单独导入这张工作表。"
            );
            whole.warnings.push(Problem { line: 0, reason });
        }
        whole.sheets = self.sheet_names();
        whole.checked_against(&options.columns)
    }

    /// For a workbook that [`Self::read`] finds no header in.
    pub fn unknown_columns(&self) -> Result<Vec<Column>> {
        Ok(plain_csv::unknown_columns(self.wanted()?[0].grid()))
    }

    pub fn sheet_names(&self) -> Vec<String> {
        self.filled().map(|sheet| sheet.name.clone()).collect()
    }

    fn filled(&self) -> impl Iterator<Item = &Sheet> {
        self.sheets.iter().filter(|sheet| !sheet.rows.is_empty())
    }

    /// At least one. When no header is beyond doubt, it is the longest sheet.
    fn wanted(&self) -> Result<Vec<&Sheet>> {
        if let Some(name) = &self.chosen {
            let sheet = self.filled().find(|sheet| sheet.name == *name);
            let sheet = sheet.or_else(|| self.filled().find(|it| words::is_same(&it.name, name)));
            return Ok(vec![sheet.ok_or_else(|| self.no_such_sheet(name))?]);
        }
        let mut wanted: Vec<_> = self.filled().collect();
        wanted.retain(|sheet| !sheet.is_hidden && sheet.clearly_holds_tasks());
        if wanted.is_empty() {
            let longest = self.filled().min_by_key(|it| (it.is_hidden, usize::MAX - it.rows.len()));
            wanted.push(longest.ok_or_else(file::empty)?);
        }
        Ok(wanted)
    }

    fn no_such_sheet(&self, name: &str) -> Error {
        let names = self.sheet_names().join(", ");
        Error::new(
            "unknown_sheet",
            text!(
                "The workbook has no sheet called “{name}”.",
                "工作簿中没有名为“{name}”的工作表。"
            ),
            text!("Choose one of these: {names}.", "请从以下工作表中选择：{names}。"),
        )
    }
}
