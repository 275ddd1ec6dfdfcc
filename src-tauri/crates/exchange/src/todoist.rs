//! Todoist's CSV: one project, with a row for each section, task and comment.

use std::path::Path;

use base::{Error, Priority, Result, Status, text};
use jiff::ZonedDateTime;
use serde::Deserialize;
use when::{Context, DateOrder, Repeat, When};

use crate::{
    dates::{Dates, Moment, read_rule, spell_rule},
    draft::Draft,
    inline,
    intake::Intake,
    item::Item,
    table::{self, Row, Table},
    tree::{self, Outline},
    words,
    zones::due_with_zone,
};

/// What Todoist has no column for is written as a comment or a section's description.
const STATUS_NOTE: &str = "Factotum status: ";
const REPEAT_NOTE: &str = "Factotum repeat: ";
const WAITING_NOTE: &str = "Factotum waiting for: ";
const PROJECT_NOTE: &str = "Factotum project: ";
const UNDER: &str = " / ";

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Type,
    Content,
    Description,
    Priority,
    Indent,
    Date,
    Zone,
    Duration,
    DurationUnit,
    Bookkeeping,
}

const COLUMNS: &[(Column, &str)] = &[
    (Column::Type, "type"),
    (Column::Content, "content"),
    (Column::Description, "description"),
    (Column::Priority, "priority"),
    (Column::Indent, "indent"),
    (Column::Date, "date duedate"),
    (Column::Zone, "timezone"),
    (Column::Duration, "duration"),
    (Column::DurationUnit, "durationunit"),
    (Column::Bookkeeping, "author datelang duedatelang deadlinelang iscollapsed"),
];

struct Columns(Vec<Option<Column>>);

impl Columns {
    fn of(header: &Row) -> Self {
        let mut columns = Vec::new();
        for name in header.texts() {
            let column = words::look_up(COLUMNS, name).map(|found| found.0);
            let is_new = |it: &Column| *it == Column::Bookkeeping || !columns.contains(&Some(*it));
            columns.push(column.filter(is_new));
        }
        Self(columns)
    }

    fn index(&self, column: Column) -> Option<usize> {
        self.0.iter().position(|found| *found == Some(column))
    }

    fn cell<'a>(&self, row: &'a Row, column: Column) -> &'a str {
        self.index(column).map_or("", |index| row.cell(index))
    }
}

fn find(text: &str) -> Option<Table<'_>> {
    Table::find(text, |row| {
        let columns = Columns::of(row);
        usize::from(columns.index(Column::Type).and(columns.index(Column::Content)).is_some())
    })
}

/// Other apps' tables have a type and content too, but no indent, and not in capitals.
pub(crate) fn has_header(text: &str) -> bool {
    let is_todoists = |name: &str| name == "CONTENT" || words::key(name) == "indent";
    find(text).is_some_and(|table| table.header.texts().any(is_todoists))
}

pub(crate) fn read(text: &str, file_name: &str, intake: &mut Intake) -> Result<()> {
    let table = find(text).ok_or_else(|| {
        Error::new(
            "no_header",
            text!(
                "No header row has Todoist's TYPE and CONTENT columns.",
                "找不到带有 Todoist 的 TYPE 和 CONTENT 列的表头。"
            ),
            text!(
                "Export the project from Todoist as CSV, or import this file as plain CSV.",
                "请从 Todoist 将项目导出为 CSV，或将此文件作为普通 CSV 导入。"
            ),
        )
    })?;
    let mut reader = Reader {
        columns: Columns::of(&table.header),
        table: &table,
        file_project: project_name(file_name),
        project: None,
        heading: None,
        outline: Outline::default(),
        last_task: None,
    };
    table.read(intake, |row, intake| reader.row(row, intake))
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
        let content = self.columns.cell(&row, Column::Content);
        match (words::key(self.columns.cell(&row, Column::Type)).as_str(), self.last_task) {
            ("task", _) => self.task(&row, intake),
            ("section", _) => self.section(&row, intake),
            ("note", Some(task)) => {
                comment(intake.draft(task), content);
                Ok(())
            }
            ("note", None) => {
                let reason = text!("The comment belongs to no task", "这条评论不属于任何任务");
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
        let index = |column| self.columns.index(column);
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
            None if words::priority(row.cell(priority)).is_some() => 0,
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
        let name = self.columns.cell(row, Column::Content);
        let description = self.columns.cell(row, Column::Description);
        (self.outline, self.last_task) = (Outline::default(), None);
        self.project = description.strip_prefix(PROJECT_NOTE).map(str::to_owned);
        let heading = match self.project.as_ref().and_then(|project| name.strip_prefix(project)) {
            Some(rest) => rest.strip_prefix(UNDER).unwrap_or(rest),
            None => name,
        };
        self.heading = Some(heading.to_owned());
        if self.project.is_none() && !description.is_empty() {
            let reason = text!("A section's description was left out", "分组的描述未导入");
            intake.warn(row.line, reason, description)?;
        }
        Ok(())
    }

    fn task(&mut self, row: &Row, intake: &mut Intake) -> Result<()> {
        let cell = |column| Some(self.columns.cell(row, column)).filter(|text| !text.is_empty());
        let mut draft = Draft::at(row.line);
        draft.warnings = row.warnings();
        read_content(&mut draft.item, cell(Column::Content).unwrap_or(""));
        draft.add_to_notes(cell(Column::Description).unwrap_or(""));
        draft.item.project = self.project.clone().or_else(|| self.file_project.clone());
        draft.item.heading = self.heading.clone();
        if let Some(text) = cell(Column::Priority) {
            draft.item.priority =
                draft.check("PRIORITY", text, words::priority(text)).unwrap_or_default();
        }
        if let Some(text) = cell(Column::Date) {
            read_date(&mut draft, text, cell(Column::Zone), &mut intake.dates);
        }
        if let Some(amount) = cell(Column::Duration) {
            let unit = cell(Column::DurationUnit).filter(|unit| *unit != "None");
            let text = format!("{amount} {}", unit.unwrap_or("minute"));
            intake.dates.set_length(&mut draft, "DURATION", &text);
        }
        let indent = cell(Column::Indent)
            .and_then(|text| draft.check("INDENT", text, words::whole_number(text)));
        for (index, value) in row.texts().enumerate().filter(|(_, value)| !value.is_empty()) {
            match self.columns.0.get(index) {
                Some(Some(_)) => {}
                Some(None) => draft.keep(&table::label(&self.table.header, index), value),
                None => draft.unreadable(&table::label(&self.table.header, index), value),
            }
        }
        let indent = indent.unwrap_or(1).max(1);
        draft.item.parent = self.outline.parent_at(indent);
        self.last_task = intake.add(draft)?;
        self.outline.open(indent, self.last_task);
        Ok(())
    }
}

/// A label, or the star that begins a task which cannot be ticked.
fn is_syntax(index: usize, word: &str) -> bool {
    inline::after('@', word).is_some() || index == 0 && word == "*"
}

fn read_content(item: &mut Item, content: &str) {
    for (index, word) in inline::words(content.strip_prefix("* ").unwrap_or(content)).enumerate() {
        match inline::after('@', word.trim_end()) {
            Some(label) => item.tags.push(inline::decode(label)),
            None => item.title += inline::unescape(index, word, is_syntax),
        }
    }
    if item.title.trim().is_empty() {
        item.title = content.to_owned();
    }
}

fn read_date(draft: &mut Draft, text: &str, zone: Option<&str>, dates: &mut Dates) {
    let repeat = if Moment::iso(text).is_none() { dates.repeat_words(draft, text) } else { None };
    let moment = match repeat {
        Some((repeat, first)) => {
            draft.item.repeat = Some(repeat);
            Some(first)
        }
        None => dates.moment(draft, "DATE", text),
    };
    let Some(moment) = moment else { return };
    let zone = zone.filter(|_| matches!(moment, Moment::Local(_)));
    let zone = zone.and_then(|name| dates.zone_named(draft, "TIMEZONE", name));
    dates.set_due(draft, &moment.in_zone(zone.as_ref()));
}

fn comment(draft: &mut Draft, text: &str) {
    #[derive(Deserialize)]
    struct Attachment {
        file_name: String,
        file_url: String,
    }
    let attachment = || {
        let (words, json) = text.strip_suffix("]]")?.split_once("[[file ")?;
        let Attachment { file_name, file_url } = serde_json::from_str(json).ok()?;
        Some(format!("{words}[{file_name}]({file_url})"))
    };
    if let Some(status) = text.strip_prefix(STATUS_NOTE).and_then(words::status) {
        draft.item.status = status;
    } else if let Some(repeat) = text.strip_prefix(REPEAT_NOTE).and_then(read_rule) {
        draft.item.repeat = Some(repeat);
    } else if let Some(person) = text.strip_prefix(WAITING_NOTE) {
        draft.item.waiting_for = Some(person.into());
    } else {
        draft.add_to_notes(attachment().as_deref().unwrap_or(text));
    }
}

pub(crate) fn write(items: &[Item], now: &ZonedDateTime) -> Result<String> {
    #[rustfmt::skip]
    let header = [
        "TYPE", "CONTENT", "DESCRIPTION", "PRIORITY", "INDENT", "AUTHOR", "RESPONSIBLE", "DATE",
        "DATE_LANG", "TIMEZONE", "DURATION", "DURATION_UNIT",
    ];
    let mut rows = Vec::new();
    let mut add = |cells: &[&str]| {
        rows.push(std::array::from_fn(|at| cells.get(at).copied().unwrap_or("").to_owned()));
    };
    for section in tree::sections(items) {
        // A Todoist file is one project, so each of ours becomes a section of it.
        if let Some(project) = section.project {
            let name = [Some(project), section.heading].into_iter().flatten().collect::<Vec<_>>();
            add(&["section", &name.join(UNDER), &format!("{PROJECT_NOTE}{project}")]);
        }
        for (depth, item) in section.tasks {
            let labels = item.tags.iter().map(|tag| format!(" @{}", inline::encode(tag)));
            let content = inline::escape(&item.title, is_syntax) + &labels.collect::<String>();
            let priority = match item.priority {
                Priority::High => "1",
                Priority::Medium => "4",
                Priority::Low => "3",
            };
            let (due, zone) = due_with_zone(item);
            let words = item.repeat.as_ref().and_then(|repeat| repeat_words(repeat, due?, now));
            let date = words.clone().or(due.map(When::spelt)).unwrap_or_default();
            let (length, unit) =
                item.minutes.map(|it| (it.to_string(), "minute")).unwrap_or_default();
            let indent = (depth + 1).to_string();
            add(&[
                "task",
                &content,
                &item.notes,
                priority,
                &indent,
                "",
                "",
                &date,
                "en",
                &zone,
                &length,
                unit,
            ]);
            if let Some(repeat) = item.repeat.as_ref().filter(|_| words.is_none()) {
                add(&["note", &format!("{REPEAT_NOTE}{}", spell_rule(repeat))]);
            }
            if let Some(person) = &item.waiting_for {
                add(&["note", &format!("{WAITING_NOTE}{person}")]);
            }
            if item.status != Status::Open {
                add(&["note", &format!("{STATUS_NOTE}{}", item.status.name())]);
            }
        }
    }
    table::write(header, rows)
}

/// The repeat and its due date in words, when words can say them exactly.
fn repeat_words(repeat: &Repeat, due: When, now: &ZonedDateTime) -> Option<String> {
    let time = match due {
        When::Day(_) => String::new(),
        When::At(at) => at.strftime(" at %H:%M").to_string(),
    };
    let words = format!("{}{time} starting {}", repeat.todoist_words()?, due.date());
    let context = Context::new(now, DateOrder::MonthFirst);
    let (read, first) = when::parse_repeat(&words, &context).ok()?;
    (read == *repeat && first == due).then_some(words)
}
