//! A report as a Markdown document.

use base::{Language, Priority, Status, escape_markdown};
use store::{Moment, Report};
use unicode_width::UnicodeWidthStr;

pub fn report_markdown(
    title: &str,
    report: Option<&Report>,
    summary: Option<&str>,
    language: Language,
) -> String {
    let heading = format!("# {}", escape_markdown(title));
    let Some(report) = report else {
        return format!("{heading}\n\n{}\n", summary.unwrap_or_default());
    };
    let say = |en, zh| if language == Language::En { en } else { zh };
    let count = |name: &str, count: u32| vec![name.to_owned(), count.to_string()];
    let totals = vec![
        count(say("Added", "新增"), report.added),
        count(say("Completed", "完成"), report.completed),
        count(say("Overdue", "逾期"), report.overdue),
    ];
    let statuses = report.by_status.iter().map(|(status, &tasks)| {
        let name = match status {
            Status::Open => say("Open", "待办"),
            Status::Doing => say("In progress", "进行中"),
            Status::Done => say("Done", "已完成"),
            Status::Cancelled => say("Cancelled", "已取消"),
        };
        count(name, tasks)
    });
    let priorities = report.by_priority.iter().map(|(priority, &tasks)| {
        let name = match priority {
            Priority::High => say("High", "高"),
            Priority::Medium => say("Medium", "中"),
            Priority::Low => say("Low", "低"),
        };
        count(name, tasks)
    });
    let projects = report.by_project.iter().map(|row| {
        let name =
            if row.project.is_empty() { say("No project", "无项目") } else { &row.project };
        vec![escape_markdown(name), row.total.to_string(), row.done.to_string()]
    });
    let periods = report.series.iter().map(|period| {
        let (from, to) = (period.from, period.to);
        let days = if from == to { from.to_string() } else { format!("{from} – {to}") };
        vec![days, period.added.to_string(), period.completed.to_string()]
    });
    let moment = |moment: &Moment| {
        let what =
            if moment.completed { say("Completed", "完成") } else { say("Added", "新增") };
        vec![escape_markdown(&moment.title), format!("{what} {}", moment.at.date())]
    };
    let (tasks, when) = (say("Tasks", "任务数"), say("When", "时间"));
    let tables = [
        table(&[say("Totals", "总览"), tasks], totals),
        table(&[say("Status", "状态"), tasks], statuses),
        table(&[say("Priority", "优先级"), tasks], priorities),
        table(&[say("Project", "项目"), tasks, say("Done", "已完成")], projects),
        table(&[say("Period", "时段"), say("Added", "新增"), say("Completed", "完成")], periods),
        table(
            &[say("Oldest open tasks", "最早的未完成任务"), when],
            report.oldest_open.iter().map(moment),
        ),
        table(&[say("Timeline", "时间线"), when], report.timeline.recent.iter().map(moment)),
    ];
    let mut parts = vec![heading];
    match (report.days.from, report.days.to) {
        (Some(from), Some(to)) => parts.push(format!("{from} – {to}")),
        (Some(from), None) => parts.push(format!("{} {from}", say("From", "自"))),
        (None, Some(to)) => parts.push(format!("{} {to}", say("Up to", "截至"))),
        (None, None) => {}
    }
    parts.extend(summary.map(str::to_owned));
    parts.extend(tables.into_iter().flatten());
    parts.join("\n\n") + "\n"
}

/// Padded, so that it also reads well as plain text. Nothing if there are no rows.
fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Option<String> {
    let mut rows: Vec<_> = rows.into_iter().collect();
    rows.first()?;
    rows.insert(0, header.iter().map(|&name| name.to_owned()).collect());
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).fold(3, usize::max);
    let widths: Vec<_> = (0..header.len()).map(widest).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths);
        let cells: Vec<_> =
            cells.map(|(cell, to)| cell.clone() + &" ".repeat(to - cell.width())).collect();
        format!("| {} |", cells.join(" | "))
    };
    Some(rows.iter().map(line).collect::<Vec<_>>().join("\n"))
}
