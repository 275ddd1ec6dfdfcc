//! The backup of TickTick and 滴答清单: a few lines about the file, and then one table.

mod repeats;
mod times;

use base::{Error, Priority, Result, Status, text};

use crate::{
    column::Field,
    dates::Dates,
    draft::Draft,
    intake::Intake,
    table::{self, AppColumns, Grid, Row, Table},
    words,
};

const UNTICKED: char = '▫';
const TICKED: char = '▪';
const NO_PROJECT: &str = "inbox 收集箱 收件箱 收件匣";
const NO_HEADING: &str = "notsectioned 未分组 未分組";

#[derive(Clone, Copy, PartialEq)]
enum Column {
    List,
    Title,
    Kind,
    Tags,
    Content,
    IsChecklist,
    Start,
    Due,
    Reminder,
    Repeat,
    Priority,
    Status,
    Created,
    Completed,
    Zone,
    IsAllDay,
    IsFloating,
    Section,
    Id,
    Parent,
    Bookkeeping,
}

const COLUMNS: &[(Column, &str)] = &[
    (Column::List, "listname"),
    (Column::Title, "title"),
    (Column::Kind, "kind"),
    (Column::Tags, "tags"),
    (Column::Content, "content"),
    (Column::IsChecklist, "ischecklist"),
    (Column::Start, "startdate"),
    (Column::Due, "duedate"),
    (Column::Reminder, "reminder"),
    (Column::Repeat, "repeat"),
    (Column::Priority, "priority"),
    (Column::Status, "status"),
    (Column::Created, "createdtime"),
    (Column::Completed, "completedtime"),
    (Column::Zone, "timezone"),
    (Column::IsAllDay, "isallday"),
    (Column::IsFloating, "isfloating"),
    (Column::Section, "columnname"),
    (Column::Id, "taskid"),
    (Column::Parent, "parentid"),
    (Column::Bookkeeping, "order columnorder viewmode projectkind"),
];

impl Column {
    fn field(self) -> Option<Field> {
        Some(match self {
            Self::List => Field::Project,
            Self::Title => Field::Title,
            Self::Tags => Field::Tags,
            Self::Content => Field::Notes,
            Self::Start => Field::Start,
            Self::Due => Field::Due,
            Self::Reminder => Field::Reminders,
            Self::Repeat => Field::Repeat,
            Self::Priority => Field::Priority,
            Self::Status => Field::Status,
            Self::Created => Field::Created,
            Self::Completed => Field::Completed,
            Self::Section => Field::Heading,
            Self::Parent => Field::Parent,
            Self::Kind | Self::IsChecklist | Self::Id | Self::Bookkeeping => return None,
            Self::Zone | Self::IsAllDay | Self::IsFloating => return None,
        })
    }
}

/// One row, with the names of its cells.
struct Cells<'a> {
    row: &'a Row,
    columns: &'a AppColumns<Column>,
}

impl<'a> Cells<'a> {
    fn get(&self, column: Column) -> Option<&'a str> {
        self.columns.filled(self.row, column)
    }

    fn answer(&self, column: Column) -> Option<bool> {
        words::answer(self.get(column)?)
    }

    /// A name, unless it is one of those that TickTick gives to having none.
    fn name(&self, column: Column, stand_ins: &str) -> Option<String> {
        let is_real = |name: &&str| words::look_up(&[((), stand_ins)], name).is_none();
        self.get(column).filter(is_real).map(str::to_owned)
    }
}

fn find(grid: Grid<'_>) -> Option<Table<'_>> {
    Table::find(grid, |row| {
        let columns = AppColumns::of(COLUMNS, row);
        let has = |column| columns.index(column).is_some();
        let has_its_own = has(Column::IsChecklist)
            || has(Column::IsAllDay)
            || has(Column::Zone) && has(Column::Completed);
        usize::from(has(Column::List) && has(Column::Title) && has_its_own)
    })
}

pub(crate) fn has_header(grid: Grid<'_>) -> bool {
    find(grid).is_some()
}

pub(crate) fn read(grid: Grid<'_>, intake: &mut Intake) -> Result<()> {
    let table = find(grid).ok_or_else(|| {
        Error::new(
            "no_header",
            text!(
                "This file does not have the column headers of a TickTick backup.",
                "找不到滴答清单备份文件的表头。"
            ),
            text!(
                "Make a new backup in TickTick's settings, or import this file as plain CSV.",
                "请在滴答清单的设置中重新生成备份，或将此文件作为普通 CSV 导入。"
            ),
        )
    })?;
    let layout = AppColumns::of(COLUMNS, &table.header);
    let (own, mut rest) = layout.share(&table.header, Column::field, &intake.choices);
    table.read(intake, |row, intake| {
        let cells = Cells { row: &row, columns: &own };
        let mut draft = read_task(&cells, &mut intake.dates);
        let steps = read_content(&mut draft, &cells);
        rest.read(&mut draft, &row, &mut intake.dates);
        let parent = intake.add(draft)?;
        for mut step in steps {
            step.item.parent = parent;
            intake.add(step)?;
        }
        Ok(())
    })?;
    intake.columns = rest.into_list();
    Ok(())
}

fn read_task(cells: &Cells<'_>, dates: &mut Dates) -> Draft {
    let mut draft = Draft::at(cells.row.line);
    draft.key = cells.get(Column::Id).map(str::to_owned);
    draft.parent_key = cells.get(Column::Parent).map(str::to_owned);
    draft.item.title = cells.get(Column::Title).unwrap_or("").to_owned();
    draft.item.project = cells.name(Column::List, NO_PROJECT);
    draft.item.heading = cells.name(Column::Section, NO_HEADING);
    draft.item.tags = cells.get(Column::Tags).map(table::tags).unwrap_or_default();
    if let Some(kind) = cells.get(Column::Kind).filter(|kind| kind.eq_ignore_ascii_case("note")) {
        draft.keep("Kind", kind);
    }
    if let Some(text) = cells.get(Column::Priority) {
        draft.item.priority = draft.check("Priority", text, priority(text)).unwrap_or_default();
    }
    if let Some(text) = cells.get(Column::Status) {
        draft.item.status = draft.check("Status", text, status(text)).unwrap_or_default();
    }
    if let Some(text) = cells.get(Column::Created) {
        draft.item.created = dates.stamp(&mut draft, "Created Time", text);
    }
    if let Some(text) = cells.get(Column::Completed).filter(|_| draft.item.status.is_closed()) {
        draft.item.completed = dates.stamp(&mut draft, "Completed Time", text);
    }
    times::read(&mut draft, cells, dates);
    draft
}

/// 0 is a task with no flag.
fn priority(text: &str) -> Option<Priority> {
    match words::whole_number(text)? {
        5 => Some(Priority::High),
        0 | 3 => Some(Priority::Medium),
        1 => Some(Priority::Low),
        _ => None,
    }
}

/// Older backups call 1 completed and 2 archived, which is completed too.
fn status(text: &str) -> Option<Status> {
    match text.strip_prefix(['-', '−']).map(words::whole_number) {
        Some(negative) => (negative? == 1).then_some(Status::Cancelled),
        None => [Status::Open, Status::Done, Status::Done].get(words::whole_number(text)?).copied(),
    }
}

/// Puts the content in the notes, except for the items of a checklist, which become subtasks.
fn read_content(draft: &mut Draft, cells: &Cells<'_>) -> Vec<Draft> {
    let content = cells.get(Column::Content).unwrap_or("");
    let first = content.find([UNTICKED, TICKED]);
    let first = first.filter(|_| cells.answer(Column::IsChecklist) == Some(true));
    let (notes, list) = content.split_at(first.unwrap_or(content.len()));
    draft.add_to_notes(notes);
    let titles = list.split([UNTICKED, TICKED]).skip(1);
    let steps = list.matches([UNTICKED, TICKED]).zip(titles).map(|(mark, title)| {
        let mut step = Draft::at(draft.item.line);
        step.item.title = title.to_owned();
        step.item.status = if mark.starts_with(TICKED) { Status::Done } else { draft.item.status };
        (step.item.created, step.item.completed) = (draft.item.created, draft.item.completed);
        step
    });
    steps.filter(|step| !step.item.title.trim().is_empty()).collect()
}
