//! What each row under a header is: a task, the name of a group of tasks, a total or a footer.

use base::{Result, text};

use crate::{
    column::Field,
    draft::Draft,
    intake::Intake,
    table::{Columns, Row, skip_repeated_header},
    words,
};

/// What comes before the colon in the lines under a form.
const FOOTERS: &str =
    "注 备注 填表说明 制表 制表人 填表人 填报人 审核人 审批人 批准人 preparedby approvedby";
const HAN_NUMERALS: &str = "一二三四五六七八九十";

pub(super) fn read(
    header: &Row,
    rows: impl Iterator<Item = Row>,
    columns: &mut Columns,
    intake: &mut Intake,
) -> Result<()> {
    let (mut rows, mut group) = (rows.peekable(), None);
    while let Some(row) = rows.next() {
        if row.repeats(header) {
            skip_repeated_header(&row, intake)?;
        } else if is_total(&row, columns) {
            intake.skip(
                row.line,
                text!("This row is a total, not a task", "这一行是合计，不是任务"),
                &row.excerpt(),
            )?;
        } else if is_footer(&row, columns) {
            let reason = text!(
                "This row is a note about the table, not a task",
                "这一行是表格的附注或落款，不是任务"
            );
            intake.skip(row.line, reason, &row.excerpt())?;
        } else if let Some(name) = rows.peek().and_then(|next| group_name(&row, next, columns)) {
            let reason = text!(
                "This row was used as the heading for the tasks below it",
                "这一行已作为下方任务的分组名称导入"
            );
            intake.warn(row.line, reason, name)?;
            group = Some(name.to_owned());
        } else {
            read_task(&row, group.clone(), columns, intake)?;
        }
    }
    Ok(())
}

fn read_task(
    row: &Row,
    group: Option<String>,
    columns: &mut Columns,
    intake: &mut Intake,
) -> Result<()> {
    if let Some(archived) = columns.index(Field::ProjectArchived) {
        let archived = words::answer(row.cell(archived)) == Some(true);
        let project = Some(columns.cell(row, Field::Project));
        if is_only_a_place(row, columns) {
            intake.place(project, columns.cell(row, Field::Heading), archived);
            return Ok(());
        } else if archived {
            intake.place(project, "", true);
        }
    }
    let mut draft = Draft::at(row.line);
    draft.item.heading = group;
    columns.read(&mut draft, row, &mut intake.dates);
    intake.add(draft).map(drop)
}

/// A row of only a name, above rows that are numbered in another way.
fn group_name<'a>(row: &'a Row, next: &Row, columns: &Columns) -> Option<&'a str> {
    let name = match row.filled().take(3).collect::<Vec<_>>()[..] {
        [(0, name)] if columns.field(0) != Field::Title || has_han_number(name) => name,
        [(0, number), (1, name)] if has_han_number(number) => name,
        _ => return None,
    };
    let is_numbered = next.cell(0).starts_with(|c: char| c.is_ascii_digit());
    let has_a_task = !columns.cell(next, Field::Title).is_empty();
    (is_numbered && has_a_task && name.contains(char::is_alphabetic)).then_some(name)
}

/// 一, （二） or 三、安全生产.
fn has_han_number(text: &str) -> bool {
    let text = text.trim_start_matches(['(', '（']);
    let rest = text.trim_start_matches(|c| HAN_NUMERALS.contains(c));
    rest.len() < text.len() && !rest.starts_with(char::is_alphanumeric)
}

/// A task may begin with such a word too, but then it has a due date or a status of its own.
fn is_footer(row: &Row, columns: &Columns) -> bool {
    let label = row.filled().next().and_then(|(_, text)| text.split_once([':', '：']));
    let is_a_tasks = |field| {
        let value = columns.cell(row, field);
        !value.is_empty() && !value.contains([':', '：'])
    };
    label.is_some_and(|(label, _)| words::look_up(&[((), FOOTERS)], label).is_some())
        && ![Field::Due, Field::Status].into_iter().any(is_a_tasks)
}

/// Our own export has such a row for a project or a heading that no task shows.
fn is_only_a_place(row: &Row, columns: &Columns) -> bool {
    let is_of_a_place = |column| {
        matches!(columns.field(column), Field::Project | Field::Heading | Field::ProjectArchived)
    };
    !columns.cell(row, Field::Project).is_empty()
        && row.texts().enumerate().all(|(column, text)| text.is_empty() || is_of_a_place(column))
}

/// "Total" followed by nothing but numbers, in columns of lengths or that are not a task's fields.
fn is_total(row: &Row, columns: &Columns) -> bool {
    let mut filled = row.filled().peekable();
    let says_total = |(_, text)| {
        words::look_up(&[((), "total totals sum subtotal 小计 合计 合計 总计 總計")], text)
    };
    let is_sum = |(column, text): (usize, &str)| {
        let field = columns.field(column);
        !text.contains(char::is_alphabetic)
            && matches!(field, Field::Other | Field::Ignore | Field::Minutes | Field::Length)
    };
    filled.next().and_then(says_total).is_some() && filled.peek().is_some() && filled.all(is_sum)
}
