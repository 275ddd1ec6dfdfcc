//! What a file for another app cannot say of a task's repeat or zone.

use base::{Text, shorten, text};
use exchange::Format;

use crate::records::task::Task;

const NAMED: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Loss {
    Holidays,
    LunarRule,
    Repeat,
    PlaceInSeries,
    Zone,
}

const LOSSES: [Loss; 5] =
    [Loss::Holidays, Loss::LunarRule, Loss::Repeat, Loss::PlaceInSeries, Loss::Zone];

/// One for each kind of loss, which names the first open tasks that suffer it.
pub(super) fn warnings(format: Format, last_first: &[Task]) -> Vec<Text> {
    let mut titles = LOSSES.map(|loss| (loss, Vec::new()));
    for task in last_first.iter().rev().filter(|task| !task.status.is_closed()) {
        let losses = losses(format, task);
        for (_, titles) in titles.iter_mut().filter(|(loss, _)| losses.contains(loss)) {
            titles.push(task.title.as_str());
        }
    }
    let suffered = titles.into_iter().filter(|(_, titles)| !titles.is_empty());
    suffered.map(|(loss, titles)| loss.warning(named(&titles))).collect()
}

fn losses(format: Format, task: &Task) -> Vec<Loss> {
    let repeat = task.recurrence();
    let is_lunar = repeat.as_ref().is_some_and(|repeat| repeat.is_lunar());
    let follows_holidays = repeat.is_some_and(|repeat| repeat.follows_holidays());
    let possible = match format {
        Format::Csv | Format::Taskwarrior => Vec::new(),
        Format::Ical => vec![(Loss::Holidays, follows_holidays), (Loss::LunarRule, is_lunar)],
        Format::Todoist | Format::TodoTxt | Format::Markdown => vec![
            (Loss::Repeat, is_lunar || follows_holidays),
            (Loss::PlaceInSeries, task.original_due.is_some()),
            (Loss::Zone, task.fixed.is_some() && format != Format::Todoist),
        ],
    };
    possible.into_iter().filter(|(_, applies)| *applies).map(|(loss, _)| loss).collect()
}

impl Loss {
    fn warning(self, tasks: Text) -> Text {
        match self {
            Self::Holidays => text!(
                "Other apps do not know China's workdays, and will repeat {tasks} on Monday to Friday.",
                "其他应用不认识中国的法定工作日，会按周一至周五重复{tasks}。",
                tasks
            ),
            Self::LunarRule => text!(
                "Many apps cannot read lunar repeats, so check the dates of {tasks} there.",
                "许多应用无法读取农历重复规则，导入后请核对{tasks}的日期。",
                tasks
            ),
            Self::Repeat => text!(
                "This format knows neither lunar dates nor China's workdays, so {tasks} will repeat only in Factotum.",
                "这种格式不支持农历和法定工作日，{tasks}只有导回 Factotum 才会重复。",
                tasks
            ),
            Self::PlaceInSeries => text!(
                "This format cannot mark a moved occurrence, so {tasks} will repeat from the date it was moved to.",
                "这种格式无法标记单独移动过的那一次，{tasks}会从移动后的日期起重复。",
                tasks
            ),
            Self::Zone => text!(
                "This format has no time zones, so {tasks} will go by the local clock.",
                "这种格式不支持时区，{tasks}会改按本地时间计算。",
                tasks
            ),
        }
    }
}

fn named(titles: &[&str]) -> Text {
    let first = titles.iter().take(NAMED).map(|title| format!("“{}”", shorten(title, 40)));
    let first = Text::join(first.map(Text::verbatim), ", ", "、");
    match (titles.len(), titles.len().saturating_sub(NAMED)) {
        (_, 0) => first,
        (all, more) => text!("{first} and {more} more", "{first}等 {all} 项任务", first),
    }
}
