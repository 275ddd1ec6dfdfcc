//! What a file for another app cannot hold.

use std::collections::{BTreeMap, HashSet};

use base::{Text, shorten, text};
use exchange::{Format, Project, hides_repeat, ical_losses};
use jiff::ZonedDateTime;
use when::Repeat;

use super::export::to_item;
use crate::records::task::Task;

const NAMED: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Loss {
    Finished,
    Reminders,
    Length,
    WorkTime,
    Start,
    StartBesideDue,
    RuleFromStart,
    Someday,
    Holidays,
    LunarRule,
    FromCompletion,
    Repeat,
    Workdays,
    RichRepeat,
    PlaceInSeries,
    Zone,
    OwnFields,
    Archived,
    Empty,
}

/// One for each kind of loss, which names the first tasks or projects that suffer it.
pub(super) fn warnings(
    format: Format,
    last_first: &[Task],
    projects: &[Project],
    now: &ZonedDateTime,
) -> Vec<Text> {
    if format == Format::Csv {
        return Vec::new();
    }
    let mut names = BTreeMap::<Loss, Vec<&str>>::new();
    for task in last_first.iter().rev() {
        for loss in losses(format, task, now) {
            names.entry(loss).or_default().push(&task.title);
        }
    }
    let places = last_first.iter().map(|task| (task.project.as_ref(), task.heading.as_ref()));
    let filled: HashSet<_> = places.flat_map(|place| [place, (place.0, None)]).collect();
    for Project { name, headings, archived } in projects {
        let is_empty = |heading| !filled.contains(&(Some(name), heading));
        if is_empty(None) {
            names.entry(Loss::Empty).or_default().push(name);
            continue;
        }
        if *archived {
            names.entry(Loss::Archived).or_default().push(name);
        }
        for heading in headings.iter().filter(|heading| is_empty(Some(heading))) {
            names.entry(Loss::Empty).or_default().push(heading);
        }
    }
    names.into_iter().map(|(loss, names)| loss.warning(named(&names))).collect()
}

/// A finished task's reminders and plans no longer matter.
fn losses(format: Format, task: &Task, now: &ZonedDateTime) -> Vec<Loss> {
    let (is_todoist, is_todotxt) = (format == Format::Todoist, format == Format::TodoTxt);
    if task.status.is_closed() {
        return is_todoist.then_some(Loss::Finished).into_iter().collect();
    }
    let repeat = task.recurrence();
    let repeats = |is_so: fn(&Repeat) -> bool| repeat.as_ref().is_some_and(is_so);
    let counts_workdays = repeats(Repeat::counts_workdays);
    let is_chinese = repeats(Repeat::is_lunar) || repeats(Repeat::follows_holidays);
    let is_hidden = || hides_repeat(format, &to_item(task.clone(), None), now);
    let possible = match format {
        Format::Ical => {
            let dates = task.start.map(|_| ical_losses(&to_item(task.clone(), None)));
            let dates = dates.unwrap_or_default();
            let has_plans = task.work_at.is_some() || task.someday || task.waiting_for.is_some();
            vec![
                (Loss::Workdays, counts_workdays),
                (Loss::Holidays, repeats(Repeat::follows_holidays) && !counts_workdays),
                (Loss::LunarRule, repeats(Repeat::is_lunar)),
                (Loss::FromCompletion, repeats(Repeat::after_completion)),
                (Loss::StartBesideDue, dates.start),
                (Loss::RuleFromStart, dates.rule_from_due),
                (Loss::OwnFields, task.project.is_some() || has_plans),
            ]
        }
        _ => vec![
            (Loss::Reminders, !task.reminders.is_empty()),
            (Loss::Length, task.minutes.is_some() && !is_todoist),
            (Loss::WorkTime, task.work_at.is_some()),
            (Loss::Start, task.start.is_some() && is_todoist),
            (Loss::Someday, task.someday && !is_todotxt),
            (Loss::Repeat, is_chinese),
            (Loss::RichRepeat, repeat.is_some() && !is_chinese && is_hidden()),
            (Loss::PlaceInSeries, task.original_due.is_some()),
            (Loss::Zone, task.fixed.is_some() && !is_todoist),
        ],
    };
    possible.into_iter().filter(|(_, applies)| *applies).map(|(loss, _)| loss).collect()
}

impl Loss {
    fn warning(self, names: Text) -> Text {
        match self {
            Self::Finished => text!(
                "Todoist's format does not support completed tasks, so {names} will be open there, with a comment.",
                "Todoist 的格式无法表示已完成的任务，{names}在那里会是未完成状态，并附一条评论。",
                names
            ),
            Self::Reminders => text!(
                "This format does not support reminders, so the reminders for {names} are left out.",
                "这种格式不支持提醒，{names}的提醒未导出。",
                names
            ),
            Self::Length => text!(
                "This format does not support task lengths, so the length of {names} is left out.",
                "这种格式不支持时长，{names}的时长未导出。",
                names
            ),
            Self::WorkTime => text!(
                "This format does not support work times, so the work time of {names} is left out.",
                "这种格式不支持安排时间，{names}的安排时间未导出。",
                names
            ),
            Self::Start => text!(
                "This format does not support start dates, so the start date of {names} is left out.",
                "这种格式不支持开始日期，{names}的开始日期未导出。",
                names
            ),
            Self::StartBesideDue => text!(
                "Other apps will not see the start date of {names}, because this format cannot combine it with the due date or the repeat rule.",
                "这种格式无法将{names}的开始日期与其截止日期或重复规则一并表示，其他应用会看不到开始日期。",
                names
            ),
            Self::RuleFromStart => text!(
                "The repeat rule of {names} counts from the start date, as the standard requires. Some apps count from the due date instead, so check the future dates after importing.",
                "按照标准，{names}的重复规则从开始日期算起。有些应用会从截止日期算起，导入后请核对之后的日期。",
                names
            ),
            Self::OwnFields => text!(
                "Other apps will not see the projects, headings, work times, Someday status or who you are waiting for in {names}. These come back only if you import the file into Factotum.",
                "其他应用看不到项目、分组、安排时间、“将来某天”和等待对象，{names}的这些内容只有导回 Factotum 才能读取。",
                names
            ),
            Self::Someday => text!(
                "This format has no Someday list, so {names} will appear with your other tasks.",
                "这种格式没有“将来某天”列表，{names}会和其他任务排在一起。",
                names
            ),
            Self::FromCompletion => text!(
                "Other apps will repeat {names} from the due date instead of from the day of completion.",
                "其他应用会从截止日期起重复{names}，而不是从完成当天算起。",
                names
            ),
            Self::Holidays => text!(
                "Other apps do not support China's official workdays, so they will repeat {names} from Monday to Friday.",
                "其他应用不支持中国的法定工作日，会按周一至周五重复{names}。",
                names
            ),
            Self::LunarRule => text!(
                "Many apps do not support lunar repeats, so check the dates of {names} after importing.",
                "许多应用无法读取农历重复规则，导入后请核对{names}的日期。",
                names
            ),
            Self::Repeat => text!(
                "This format does not support lunar dates or China's official workdays, so {names} will repeat only in Factotum.",
                "这种格式不支持农历和法定工作日，{names}只有导回 Factotum 才会重复。",
                names
            ),
            Self::Workdays => text!(
                "This format cannot repeat a task every few workdays, so {names} will repeat only in Factotum.",
                "这种格式不支持每隔几个工作日重复，{names}只有导回 Factotum 才会重复。",
                names
            ),
            Self::RichRepeat => text!(
                "This format does not support some repeat rules, so {names} will repeat only in Factotum.",
                "这种格式无法表示某些重复规则，{names}只有导回 Factotum 才会重复。",
                names
            ),
            Self::PlaceInSeries => text!(
                "This format cannot mark a moved occurrence, so {names} will repeat from the date it was moved to.",
                "这种格式无法标记单独移动过的那一次，{names}会从移动后的日期起重复。",
                names
            ),
            Self::Zone => text!(
                "This format does not support time zones, so {names} will use local time.",
                "这种格式不支持时区，{names}会改按本地时间计算。",
                names
            ),
            Self::Archived => text!(
                "This format does not support archived projects, so {names} will become active again.",
                "这种格式不支持归档，已归档的项目{names}会恢复为普通项目。",
                names
            ),
            Self::Empty => text!(
                "Projects and headings with no tasks are left out: {names}. To keep them, export as CSV.",
                "没有任务的项目和分组未导出：{names}。如需保留，请导出为 CSV。",
                names
            ),
        }
    }
}

fn named(names: &[&str]) -> Text {
    let first = names.iter().take(NAMED).map(|name| format!("“{}”", shorten(name, 40)));
    let first = Text::join(first.map(Text::verbatim), ", ", "、");
    match (names.len(), names.len().saturating_sub(NAMED)) {
        (_, 0) => first,
        (all, more) => text!("{first} and {more} more", "{first}等 {all} 项", first),
    }
}
