//! A table of tasks under a header, with English or Chinese column names.

use base::{Error, Result, Status, shorten, text};
use jiff::{Timestamp, ZonedDateTime};
use when::{Reminder, When};

use crate::{
    dates::{Dates, spell_rule},
    draft::Draft,
    inline,
    intake::Intake,
    item::Item,
    table::{self, Row, Table},
    tree, words,
    zones::spell_zone,
};

/// In the order they are read: a status overrules what a completion date implies, and a repeat
/// in words needs the due date.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Field {
    Title,
    Notes,
    Uid,
    Id,
    Parent,
    Priority,
    Completed,
    Done,
    Status,
    Due,
    Time,
    Start,
    Minutes,
    Length,
    WorkAt,
    Pinned,
    Someday,
    WaitingFor,
    Repeat,
    OriginalDue,
    Zone,
    FixedIn,
    Reminders,
    Project,
    Heading,
    Tags,
    Created,
}

/// Where two columns mean one field, the name that is earlier here wins.
const COLUMNS: &[(Field, &str)] = &[
    (
        Field::Title,
        "title tasktitle taskname task tasks summary subject todo todos name item actionitem action \
         标题 標題 任务名称 任務名稱 任务标题 任务名 任务 任務 待办事项 待辦事項 待办 待辦 事项 事項 名称 名稱 主题 主題",
    ),
    (
        Field::Notes,
        "content text description taskdescription 内容 內容 任务内容 描述 任务描述 notes note details body \
         comments comment memo remarks 备注 備註 说明 說明 详情 詳情",
    ),
    (Field::Uid, "uid uuid"),
    (Field::Id, "id taskid 编号 編號 序号 序號"),
    (Field::Parent, "parent parentid parenttask parentuid 父任务 父任務 上级任务"),
    (Field::Priority, "priority prio pri importance 优先级 優先級 優先順序 重要性 重要程度"),
    (
        Field::Completed,
        "completedat completedon completeddate datecompleted completiondate completedtime donedate \
         完成时间 完成時間 完成日期",
    ),
    (
        Field::Done,
        "completed done complete iscompleted isdone finished checked 完成 已完成 是否完成",
    ),
    (Field::Status, "status state 状态 狀態 完成状态 任务状态"),
    (
        Field::Due,
        "due duedate dueon dueat dueby datedue deadline date when enddate 截止日期 截止时间 截止時間 截止 \
         到期日 到期日期 到期时间 到期時間 期限 日期",
    ),
    (Field::Time, "duetime time 时间 時間"),
    (
        Field::Start,
        "start startdate starton scheduled deferdate 开始日期 開始日期 开始时间 開始時間 开始 開始",
    ),
    (Field::Minutes, "minutes durationminutes durationmin 分钟 分鐘 时长分钟 時長分鐘"),
    (Field::Length, "duration length 时长 時長"),
    (Field::WorkAt, "workat 安排时间 安排時間"),
    (Field::Pinned, "pinned"),
    (Field::OriginalDue, "originaldue"),
    (Field::Zone, "timezone 时区 時區"),
    (Field::FixedIn, "fixedin"),
    (Field::Someday, "someday 将来 將來"),
    (Field::WaitingFor, "waitingfor waitingon 等待对象 等待對象 等谁 等誰"),
    (Field::Repeat, "repeat repeats recurrence recurring recur rrule 重复 重複 重复规则"),
    (Field::Reminders, "reminders reminder 提醒 提醒时间 提醒時間"),
    (
        Field::Project,
        "project projectname projects list listname 项目 項目 專案 所属项目 清单 清單 列表",
    ),
    (Field::Heading, "heading section sectioncolumn 分组 分組 小标题"),
    (Field::Tags, "tags tag labels label categories category contexts context 标签 標籤 分类 分類"),
    (
        Field::Created,
        "created createdat createdon createddate datecreated creationdate createdtime added \
         创建时间 建立時間 创建日期 建立日期",
    ),
];

/// The first names for notes also do for a title, in a file that has no better column.
const NOTES_THAT_CAN_BE_TITLES: usize = 9;
const LIST_SEPARATORS: [char; 6] = [',', ';', '，', '；', '、', '\n'];
/// What people put in a cell to say that it is empty.
const BLANKS: [&str; 10] = ["", "-", "–", "—", "n/a", "na", "none", "null", "无", "無"];

/// Each field's column, in reading order. Empty when no column can be the title.
fn columns(header: &Row) -> Vec<(Field, usize)> {
    let named = header.texts().enumerate();
    let mut found: Vec<_> =
        named.filter_map(|(column, name)| Some((words::look_up(COLUMNS, name)?, column))).collect();
    found.sort_unstable();
    match found.first_mut() {
        Some(((Field::Title, _), _)) => {}
        Some(((field @ Field::Notes, ..NOTES_THAT_CAN_BE_TITLES), _)) => *field = Field::Title,
        _ => found.clear(),
    }
    found.dedup_by_key(|((field, _), _)| *field);
    found.into_iter().map(|((field, _), column)| (field, column)).collect()
}

fn find(text: &str) -> Option<Table<'_>> {
    Table::find(text, |row| columns(row).len())
}

pub(crate) fn has_header(text: &str) -> bool {
    find(text).is_some_and(|table| table.score > 1)
}

pub(crate) fn read(text: &str, intake: &mut Intake) -> Result<()> {
    let table = find(text).ok_or_else(|| no_header(text))?;
    let columns = columns(&table.header);
    table.read(intake, |row, intake| {
        if is_total(&row, &columns) {
            return intake.skip(
                row.line,
                text!("This row is a total", "这一行是合计"),
                &row.excerpt(),
            );
        }
        let draft = read_row(&row, &table.header, &columns, &mut intake.dates);
        intake.add(draft).map(drop)
    })
}

fn no_header(text: &str) -> Error {
    let first = shorten(text.trim_start().lines().next().unwrap_or(""), 80);
    Error::new(
        "no_header",
        text!(
            "No header row names a column of titles. The file begins “{first}”.",
            "找不到带有标题列的表头。文件的开头是“{first}”。"
        ),
        text!(
            "Put a row above the tasks that names the columns, such as: title,due,priority",
            "请在任务上方加一行列名，例如：标题,截止日期,优先级"
        ),
    )
}

/// "Total" followed by nothing but numbers, in columns of lengths or that are not a task's fields.
fn is_total(row: &Row, columns: &[(Field, usize)]) -> bool {
    let mut filled = row.texts().enumerate().filter(|(_, text)| !text.is_empty()).peekable();
    let says_total =
        |(_, text)| words::look_up(&[((), "total totals sum 合计 合計 总计 總計")], text);
    let is_sum = |(column, text): (usize, &str)| {
        let field = columns.iter().find(|known| known.1 == column).map(|known| known.0);
        !text.contains(char::is_alphabetic)
            && matches!(field, None | Some(Field::Minutes | Field::Length))
    };
    filled.next().and_then(says_total).is_some() && filled.peek().is_some() && filled.all(is_sum)
}

fn read_row(row: &Row, header: &Row, columns: &[(Field, usize)], dates: &mut Dates) -> Draft {
    let mut draft = Draft::at(row.line);
    draft.warnings = row.warnings();
    for &(field, column) in columns {
        let value = row.cell(column);
        let is_text = matches!(
            field,
            Field::Title | Field::Notes | Field::Project | Field::Heading | Field::Tags
        );
        let is_blank = || BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(value));
        if !value.is_empty() && (is_text || !is_blank()) {
            read_cell(&mut draft, field, header.cell(column), value, dates);
        }
    }
    for (column, value) in row.texts().enumerate().filter(|(_, value)| !value.is_empty()) {
        if columns.iter().all(|known| known.1 != column) {
            draft.keep(&table::label(header, column), value);
        }
    }
    if row.texts().skip(header.cells.len()).any(|value| !value.is_empty()) {
        draft.warnings.push(text!(
            "The row has more cells than the header, so its columns may have shifted. The extra cells are kept in the notes.",
            "这一行的单元格比表头多，各列可能已经错位。多出的内容已保留在备注中。"
        ));
    }
    draft
}

fn read_cell(draft: &mut Draft, field: Field, label: &str, value: &str, dates: &mut Dates) {
    match field {
        Field::Title => draft.item.title = value.into(),
        Field::Notes => draft.add_to_notes(value),
        Field::Uid => draft.item.uid = Some(value.into()),
        // A row's id is not kept as its uid, since the next file numbers its rows from 1 as well.
        Field::Id => {
            draft.key = Some(value.into());
            if value.parse::<u32>().is_err() {
                draft.keep(label, value);
            }
        }
        Field::Parent => draft.parent_key = Some(value.into()),
        Field::Priority => {
            draft.item.priority =
                draft.check(label, value, words::priority(value)).unwrap_or_default();
        }
        Field::Completed | Field::Done => {
            let status = status(value).or_else(|| {
                draft.item.completed = dates.stamp(draft, label, value);
                draft.item.completed.map(|_| Status::Done)
            });
            draft.item.status = status.unwrap_or(draft.item.status);
        }
        Field::Status => {
            // A numeric status is not read, since each app gives the numbers its own meanings.
            let read = status(value).filter(|_| value.parse::<i32>().is_err());
            draft.item.status = draft.check(label, value, read).unwrap_or(draft.item.status);
        }
        Field::Due => dates.read_due(draft, label, value),
        Field::Time => dates.set_time(draft, label, value),
        Field::Start => draft.item.start = dates.day(draft, label, value),
        Field::Length if draft.item.minutes.is_some() => draft.keep(label, value),
        // A bare number may be hours or days as well as minutes.
        Field::Length if !value.contains(char::is_alphabetic) => draft.unreadable(label, value),
        Field::Minutes | Field::Length => dates.set_length(draft, label, value),
        Field::WorkAt => dates.set_work(draft, label, value),
        Field::Pinned if draft.item.work_at.is_none() => draft.keep(label, value),
        Field::Pinned => {
            draft.item.pinned = draft.check(label, value, words::answer(value)).unwrap_or(true);
        }
        Field::OriginalDue => draft.item.original_due = dates.when(draft, label, value),
        Field::Zone | Field::FixedIn => dates.set_zone(draft, label, value),
        Field::Someday => {
            draft.item.someday = draft.check(label, value, words::answer(value)).unwrap_or(false);
        }
        Field::Repeat | Field::Reminders if words::answer(value) == Some(false) => {}
        Field::Repeat => dates.set_repeat(draft, label, value),
        Field::Reminders => {
            let each =
                value.split([';', '；', '\n']).map(str::trim).filter(|text| !text.is_empty());
            draft.item.reminders =
                each.filter_map(|text| dates.reminder(draft, label, text)).collect();
        }
        Field::WaitingFor => draft.item.waiting_for = Some(value.into()),
        Field::Project => draft.item.project = Some(value.into()),
        Field::Heading => draft.item.heading = Some(value.into()),
        Field::Tags => draft.item.tags = tags(value),
        Field::Created => draft.item.created = dates.stamp(draft, label, value),
    }
}

fn status(value: &str) -> Option<Status> {
    let from_answer = |done| if done { Status::Done } else { Status::Open };
    words::status(value).or_else(|| words::answer(value).map(from_answer))
}

/// `home, errands` or `#home #errands`.
fn tags(cell: &str) -> Vec<String> {
    let is_marked = cell.split_whitespace().all(|word| word.starts_with(['#', '@']));
    let names = cell.split(|c| LIST_SEPARATORS.contains(&c) || is_marked && c == ' ');
    names.map(|name| inline::decode(name.trim().trim_start_matches(['#', '@']))).collect()
}

pub(crate) fn write(items: &[Item], now: &ZonedDateTime) -> Result<String> {
    #[rustfmt::skip]
    let header = [
        "uid", "title", "notes", "status", "priority", "due", "start", "someday", "repeat",
        "reminders", "project", "heading", "tags", "parent", "created", "completed", "waiting_for",
        "minutes", "work_at", "pinned", "time_zone", "fixed_in", "original_due",
    ];
    let uids = tree::uids(items, now);
    let stamp = |at: Option<Timestamp>| at.map(|at| at.to_string()).unwrap_or_default();
    let rows = items.iter().enumerate().map(|(index, item)| {
        // The due column is always local, so a fixed moment names that zone as well as its own.
        let local = item.fixed.as_ref().map(|at| at.with_time_zone(now.time_zone().clone()));
        let pinned = item.work_at.map(|_| if item.pinned { "yes" } else { "no" });
        [
            uids[index].clone(),
            item.title.clone(),
            item.notes.clone(),
            item.status.name().into(),
            item.priority.name().into(),
            item.due.map(When::spelt).unwrap_or_default(),
            item.start.map(|day| day.to_string()).unwrap_or_default(),
            if item.someday { "yes" } else { "" }.into(),
            item.repeat.as_ref().map(spell_rule).unwrap_or_default(),
            item.reminders.iter().map(spell_reminder).collect::<Vec<_>>().join("; "),
            item.project.clone().unwrap_or_default(),
            item.heading.clone().unwrap_or_default(),
            item.tags.iter().map(|tag| spell_tag(tag)).collect::<Vec<_>>().join(", "),
            tree::parent_of(items, index).map(|parent| uids[parent].clone()).unwrap_or_default(),
            stamp(item.created),
            stamp(item.completed),
            item.waiting_for.clone().unwrap_or_default(),
            item.minutes.map(|minutes| minutes.to_string()).unwrap_or_default(),
            item.work_at.map(When::spelt).unwrap_or_default(),
            pinned.unwrap_or_default().into(),
            local.as_ref().map(spell_zone).unwrap_or_default(),
            item.fixed.as_ref().map(spell_zone).unwrap_or_default(),
            item.original_due.map(When::spelt).unwrap_or_default(),
        ]
    });
    let table = table::write(header, rows)?;
    // Excel garbles anything but ASCII unless a byte-order mark comes first.
    Ok(if table.is_ascii() { table } else { format!("\u{FEFF}{table}") })
}

fn spell_reminder(reminder: &Reminder) -> String {
    match reminder {
        Reminder::Before { minutes } => format!("{minutes} minutes before"),
        Reminder::BeforeWork { minutes } => format!("{minutes} minutes before work"),
        Reminder::At { at } => at.spelt(),
        Reminder::Fixed { at, offset } => {
            let (sign, minutes) = (if *offset < 0 { '-' } else { '+' }, offset.abs() / 60);
            format!("{at}{sign}{:02}:{:02}", minutes / 60, minutes % 60)
        }
    }
}

fn spell_tag(tag: &str) -> String {
    inline::encode_where(tag, |at, c| {
        LIST_SEPARATORS.contains(&c) || at == 0 && matches!(c, '#' | '@')
    })
}
