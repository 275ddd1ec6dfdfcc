//! The rows of Todoist's CSV: which are sections, tasks and comments, and what is under what.

use std::path::Path;

use base::{Error, Result, text};

use super::{
    PROJECT_NOTE, UNDER,
    task::{self, COLUMNS, Column},
};
use crate::{
    draft::Draft,
    intake::Intake,
    table::{AppColumns, Columns, Grid, Row, Table},
    tree::Outline,
    words,
};

fn find(grid: Grid<'_>) -> Option<Table<'_>> {
    Table::find(grid, |row| {
        usize::from(AppColumns::of(COLUMNS, row).has_all(&[Column::Type, Column::Content]))
    })
}

/// Other apps' tables have a type and content too, but no indent, and not in capitals.
pub(crate) fn has_header(grid: Grid<'_>) -> bool {
    let is_todoists = |name: &str| name == "CONTENT" || words::key(name) == "indent";
    find(grid).is_some_and(|table| table.header.texts().any(is_todoists))
}

pub(crate) fn read(grid: Grid<'_>, file_name: &str, intake: &mut Intake) -> Result<()> {
    let table = find(grid).ok_or_else(|| {
        Error::new(
            "no_header",
            text!(
                "This file does not have Todoist's TYPE and CONTENT columns.",
                "文件中没有 Todoist 的 TYPE 和 CONTENT 列。"
            ),
            text!(
                "Export the project from Todoist as CSV, or import this file as plain CSV.",
                "请从 Todoist 将项目导出为 CSV，或将此文件作为普通 CSV 导入。"
            ),
        )
    })?;
    let layout = AppColumns::of(COLUMNS, &table.header);
    let (own, columns) = layout.share(&table.header, Column::field, &intake.choices);
    let mut reader = Reader {
        table: &table,
        layout,
        own,
        columns,
        file_project: project_name(file_name),
        project: None,
        heading: None,
        outline: Outline::default(),
        last_task: None,
    };
    table.report_text_above(table.header.line, intake)?;
    table.read(intake, |row, intake| reader.row(row, intake))?;
    if reader.last_task.is_none() && reader.project.is_none() {
        intake.place(reader.file_project.as_deref(), "", false);
    }
    intake.columns = reader.columns.into_list();
    Ok(())
}

/// Backups name each file `Project [id].csv`.
fn project_name(file_name: &str) -> Option<String> {
    let stem = Path::new(file_name).file_stem()?.to_str()?;
    let is_id =
        |id: &str| id.strip_suffix(']').is_some_and(|id| id.chars().all(char::is_alphanumeric));
    let name =
        stem.rsplit_once('[').filter(|(_, id)| is_id(id)).map_or(stem, |split| split.0).trim();
    (!matches!(name, "Inbox" | "收件箱" | "收件匣")).then(|| name.to_owned())
}

struct Reader<'a> {
    table: &'a Table<'a>,
    /// As the header has them, whatever the user chose.
    layout: AppColumns<Column>,
    own: AppColumns<Column>,
    columns: Columns,
    file_project: Option<String>,
    /// The project that the current section names, if it does.
    project: Option<String>,
    heading: Option<String>,
    outline: Outline,
    last_task: Option<usize>,
}

impl Reader<'_> {
    fn row(&mut self, mut row: Row, intake: &mut Intake) -> Result<()> {
        self.realign(&mut row);
        let content = self.layout.cell(&row, Column::Content);
        match (words::key(self.layout.cell(&row, Column::Type)).as_str(), self.last_task) {
            ("task", _) => self.task(&row, intake),
            ("section", _) => self.section(&row, intake),
            ("note", Some(task)) => {
                task::comment(intake.draft(task), content);
                Ok(())
            }
            ("note", None) => {
                let reason =
                    text!("This comment does not belong to any task", "这条评论不属于任何任务");
                intake.skip(row.line, reason, content)
            }
            ("meta", _) => Ok(()),
            _ => {
                self.last_task = None;
                let reason =
                    text!("TYPE is not task, section or note", "TYPE 不是 task、section 或 note");
                intake.skip(row.line, reason, &row.excerpt())
            }
        }
    }

    /// Templates written by hand have bare commas in their text, which push the later cells along.
    /// PRIORITY and INDENT, two small numbers side by side, show how far.
    fn realign(&self, row: &mut Row) {
        let index = |column| self.layout.index(column);
        let (Some(content), Some(priority)) = (index(Column::Content), index(Column::Priority))
        else {
            return;
        };
        if content > priority {
            return;
        }
        let prose_after = |row: &Row, column: usize| {
            let later = row.cells.iter().skip(column + 1);
            later.take_while(|cell| self.table.continues_prose(cell)).count()
        };
        let is_pair = |at: &usize| {
            matches!(row.cell(*at), "1" | "2" | "3" | "4") && row.cell(at + 1).parse::<u8>().is_ok()
        };
        let pair = (priority..row.cells.len()).rfind(is_pair);
        let shift = match pair.filter(|_| index(Column::Indent) == Some(priority + 1)) {
            Some(at) => at - priority,
            None if task::priority(row.cell(priority)).is_some() => 0,
            None => prose_after(row, content),
        };
        // With an empty description, every extra cell is the title's.
        let description = index(Column::Description)
            .filter(|at| (content..priority).contains(at) && !row.cell(at + shift).is_empty());
        let in_title = description.map_or(shift, |_| prose_after(row, content).min(shift));
        row.rejoin(content, in_title, self.table.separator);
        if let Some(description) = description {
            row.rejoin(description, shift - in_title, self.table.separator);
        }
    }

    fn section(&mut self, row: &Row, intake: &mut Intake) -> Result<()> {
        let name = self.layout.cell(row, Column::Content);
        let description = self.layout.cell(row, Column::Description);
        (self.outline, self.last_task) = (Outline::default(), None);
        self.project = description.strip_prefix(PROJECT_NOTE).map(str::to_owned);
        let heading = match self.project.as_ref().and_then(|project| name.strip_prefix(project)) {
            Some(rest) => rest.strip_prefix(UNDER).unwrap_or(rest),
            None => name,
        };
        self.heading = Some(heading.to_owned());
        intake.place(self.project.as_deref().or(self.file_project.as_deref()), heading, false);
        if self.project.is_none() && !description.is_empty() {
            let reason = text!("A section's description was left out", "分组的描述未导入");
            intake.warn(row.line, reason, description)?;
        }
        Ok(())
    }

    fn task(&mut self, row: &Row, intake: &mut Intake) -> Result<()> {
        let mut draft = Draft::at(row.line);
        draft.item.project = self.project.clone().or_else(|| self.file_project.clone());
        draft.item.heading = self.heading.clone();
        task::read(&mut draft, row, &self.own, &mut intake.dates);
        let indent = self.layout.filled(row, Column::Indent);
        let indent = indent.and_then(|text| draft.check("INDENT", text, words::whole_number(text)));
        self.columns.read(&mut draft, row, &mut intake.dates);
        let indent = indent.unwrap_or(1).max(1);
        draft.item.parent = self.outline.parent_at(indent);
        self.last_task = intake.add(draft)?;
        self.outline.open(indent, self.last_task);
        Ok(())
    }
}
