//! The commands on tasks.

mod edit;

use std::{borrow::Cow, collections::HashSet};

use assistant::{
    Action, Assistant, Change, FieldChange, FieldValue, Sort, Task, TaskEdit, TaskFilter, TaskId,
    Tidying, View, When, describe_length, report_markdown,
};
use base::{Priority, Result, Status, Text, text};
use clap::Args;
use serde_json::json;

pub(crate) use self::edit::{Edit, edit};
use crate::{
    input::{self, word},
    output::Output,
};

#[derive(Args)]
pub(crate) struct List {
    /// Include done and cancelled tasks
    #[arg(long)]
    all: bool,
    /// high, medium or low
    #[arg(long, value_parser = word::<Priority>)]
    priority: Option<Priority>,
    /// open, doing, done or cancelled
    #[arg(long, value_parser = word::<Status>)]
    status: Option<Status>,
    /// today, upcoming, inbox, someday, waiting or done
    #[arg(long, value_parser = word::<View>)]
    view: Option<View>,
    /// Only tasks in this project
    #[arg(long)]
    project: Option<String>,
    /// Only tasks with this tag
    #[arg(long)]
    tag: Option<String>,
    /// Only tasks that have no time yet
    #[arg(long)]
    unscheduled: bool,
}

pub(crate) fn add(
    assistant: &Assistant,
    output: &mut Output,
    text: &str,
    dry_run: bool,
) -> Result<()> {
    input::each(text, output, |line, output| {
        let tasks = if dry_run {
            vec![assistant.tasks().preview_quick_add(line.into())?.task.task]
        } else {
            assistant.tasks().quick_add(vec![line.into()])?.value
        };
        print(assistant, output, &tasks)?;
        Ok(())
    })
}

pub(crate) fn list(assistant: &Assistant, output: &mut Output, list: List) -> Result<()> {
    let List { all, priority, status, view, project, tag, unscheduled } = list;
    let narrowed = priority.is_some()
        || status.is_some()
        || view.is_some()
        || project.is_some()
        || tag.is_some()
        || unscheduled;
    let statuses = status.map(|status| vec![status]).or(all.then(|| Status::ALL.to_vec()));
    let unscheduled = unscheduled.then_some(true);
    let filter =
        TaskFilter { view, statuses, priority, project, tag, unscheduled, ..TaskFilter::default() };
    let tasks = if view == Some(View::Today) {
        find_overdue_first(assistant, &filter)?
    } else {
        find(assistant, filter, Some(Sort::Priority))?
    };
    if tasks.is_empty() && narrowed {
        output.say(&text!("No tasks match.", "没有符合条件的任务。"));
    } else if tasks.is_empty() {
        output.say(&text!(
            "No tasks. Add one with: factotum add",
            "没有任务。可用 factotum add 添加。"
        ));
    }
    print(assistant, output, &tasks)?;
    Ok(())
}

pub(crate) fn search(assistant: &Assistant, output: &mut Output, argument: &str) -> Result<()> {
    input::each(argument, output, |query, output| {
        let (text, statuses) = (Some(query.to_owned()), Some(Status::ALL.to_vec()));
        let filter = TaskFilter { text, statuses, ..TaskFilter::default() };
        let tasks =
            if query.trim().is_empty() { Vec::new() } else { find(assistant, filter, None)? };
        if argument == "-" && output.json {
            output.json_line(&json!({ "query": query, "tasks": tasks.iter().map(in_local_terms).collect::<Vec<_>>() }));
        } else if tasks.is_empty() {
            output.say(&text!("No tasks match “{query}”.", "没有与“{query}”匹配的任务。"));
        } else {
            print(assistant, output, &tasks)?;
        }
        Ok(())
    })
}

pub(crate) fn done(assistant: &Assistant, output: &mut Output, ids: &[String]) -> Result<()> {
    let ids = read_ids(ids)?;
    let receipt =
        assistant.tasks().edit_tasks(ids.clone(), TaskEdit::status(Status::Done), None)?;
    for id in ids {
        print(assistant, output, &[assistant.tasks().task(id)?.task])?;
    }
    for next in receipt.changes.iter().filter(|change| change.action == Action::Added) {
        output.say(&describe_change(next));
    }
    Ok(())
}

pub(crate) fn delete(assistant: &Assistant, output: &mut Output, ids: &[String]) -> Result<()> {
    let ids = read_ids(ids)?;
    let tasks = ids.iter().map(|&id| Ok(assistant.tasks().task(id)?.task));
    let tasks = tasks.collect::<Result<Vec<_>>>()?;
    let receipt = assistant.tasks().delete_tasks(ids)?;
    if output.json {
        return print(assistant, output, &tasks);
    }
    // Their subtasks have gone too.
    for change in assistant.tasks().changes(receipt.batch)? {
        output.say(&describe_change(&change));
    }
    Ok(())
}

pub(crate) fn report(
    assistant: &Assistant,
    output: &mut Output,
    from: Option<String>,
    to: Option<String>,
) -> Result<()> {
    let report = assistant
        .reports()
        .report(assistant.reports().read_days(from.as_deref(), to.as_deref())?)?;
    let (title, language) = (text!("Report", "报告"), output.language);
    let markdown = || report_markdown(title.get(language), Some(&report), None, language);
    output.record(&report, || Text::verbatim(markdown().trim_end()));
    Ok(())
}

pub(crate) fn reverse(assistant: &Assistant, output: &mut Output, undo: bool) -> Result<()> {
    let tasks = assistant.tasks();
    let reversal = if undo { tasks.undo_last_command() } else { tasks.redo(None) }?;
    if let Some(client) = assistant.clients().maker_of(reversal.batch)? {
        output.warn(&text!("The app “{client}” made this change.", "这项更改来自应用“{client}”。"));
    }
    // A script gets every change. A person who undoes an import gets the first of them.
    let is_cut_short = reversal.changes.len() < reversal.count as usize;
    let changes = if output.json && is_cut_short {
        assistant.tasks().changes(Some(reversal.batch))?
    } else {
        reversal.changes
    };
    let json = output.json;
    let is_listed =
        |change: &&Change| change.undone == undo && (json || !change.is_old_name(&changes));
    for change in changes.iter().filter(is_listed) {
        output.record(change, || {
            let change = describe_change(change);
            if undo {
                text!("Undone: {change}", "已撤销：{change}", change)
            } else {
                text!("Redone: {change}", "已重做：{change}", change)
            }
        });
    }
    let more = (reversal.count as usize).saturating_sub(changes.len());
    if more > 0 {
        output.say(&text!("…and {more} more.", "……另有 {more} 项。"));
    }
    for Change { title, .. } in &reversal.kept {
        output.warn(&text!(
            "“{title}” has been changed since then, so it was skipped.",
            "“{title}”之后又被修改过，因此已跳过。"
        ));
    }
    if undo {
        assistant.upkeep().tidy(Tidying::AfterUndo);
        if !assistant.tasks().can_reverse(reversal.batch)? {
            output.warn(&text!(
                "This change was too large to keep in the history, so it cannot be redone.",
                "这项更改太大，历史记录无法保留，因此不能重做。"
            ));
        }
    }
    if reversal.count == 0 {
        let reversed = if undo { text!("undone", "撤销") } else { text!("redone", "重做") };
        return Err(base::Error::new(
            "changed_since",
            text!(
                "Nothing was {reversed}, because everything involved has been changed since then.",
                "这些内容之后都被修改过，因此没有{reversed}任何操作。",
                reversed
            ),
            text!(
                "Run the command again to move on to the next change.",
                "再次运行此命令，将处理下一项更改。"
            ),
        ));
    }
    Ok(())
}

pub(crate) fn describe_change(change: &Change) -> Text {
    let Change { id, title, .. } = change;
    if let Some(old) = &change.renamed_from {
        return text!("renamed “{old}” to “{title}”", "将“{old}”重命名为“{title}”");
    }
    let verb = match change.action {
        Action::Added => text!("added", "添加"),
        Action::Edited => text!("edited", "修改"),
        Action::Completed => text!("completed", "完成"),
        Action::Reopened => text!("reopened", "重新打开"),
        Action::Deleted => text!("deleted", "删除"),
        Action::Settled => return text!("resolved a conflict in “{title}”", "解决“{title}”的冲突"),
    };
    let due = change.due.filter(|_| change.values.iter().all(|value| value.field != "due"));
    let due = due.map(|due| format!(", {}", due.spelt())).unwrap_or_default();
    let line = text!("{verb} “{title}” ({id}{due})", "{verb}“{title}”（{id}{due}）", verb);
    let lines = std::iter::once(line).chain(change.values.iter().map(describe_values));
    Text::join(lines, "\n      ", "\n      ")
}

fn describe_values(FieldChange { label, before, after, .. }: &FieldChange) -> Text {
    let [old, new] = [before, after].map(spell_value);
    match before {
        Some(_) => text!("{label}: {old} → {new}", "{label}：{old} → {new}", label, old, new),
        None => text!("{label}: {new}", "{label}：{new}", label, new),
    }
}

pub(crate) fn spell_value(value: &Option<FieldValue>) -> Text {
    match value {
        Some(FieldValue::Date(when)) => Text::verbatim(when.spelt()),
        Some(FieldValue::Words(words)) => words.clone(),
        None => text!("none", "无"),
    }
}

fn find(assistant: &Assistant, filter: TaskFilter, sort: Option<Sort>) -> Result<Vec<Task>> {
    assistant.store().tasks().matching(&filter, sort)
}

/// The overdue tasks from the oldest, and then the rest by priority.
fn find_overdue_first(assistant: &Assistant, filter: &TaskFilter) -> Result<Vec<Task>> {
    let only = |overdue| TaskFilter { overdue: Some(overdue), ..filter.clone() };
    let mut tasks = find(assistant, only(true), None)?;
    tasks.extend(find(assistant, only(false), Some(Sort::Priority))?);
    Ok(tasks)
}

/// In the order given, each once.
fn read_ids(words: &[String]) -> Result<Vec<TaskId>> {
    let mut ids = words.iter().map(|id| id.parse()).collect::<Result<Vec<TaskId>>>()?;
    let mut seen = HashSet::new();
    ids.retain(|id| seen.insert(*id));
    Ok(ids)
}

/// A fixed moment repeats by the clock of its own zone, but all that is printed is local.
fn in_local_terms(task: &Task) -> Cow<'_, Task> {
    let mut local = Cow::Borrowed(task);
    if task.fixed.is_some() {
        local.to_mut().set_recurrence(task.local_recurrence().as_ref());
    }
    local
}

fn print(assistant: &Assistant, output: &mut Output, tasks: &[Task]) -> Result<()> {
    let (language, workdays) = (output.language, assistant.store().workdays()?);
    for task in tasks.iter().map(in_local_terms) {
        output.record(&task, || {
            let mark = match task.status {
                Status::Open => "[ ]",
                Status::Doing => "[~]",
                Status::Done => "[x]",
                Status::Cancelled => "[-]",
            };
            let mut parts = vec![format!("{:>4} {mark} {}", task.id, task.title)];
            if task.priority != Priority::Medium {
                parts.push(format!("!{}", task.priority.name()));
            }
            parts.extend(task.due.map(When::spelt));
            let zone = task.fixed.as_ref().map(|fixed| &fixed.zone);
            let times = [
                zone.map(|zone| text!("(fixed in {zone})", "（按 {zone} 固定）")),
                task.work_at.map(When::spelt).map(|at| text!("work on it {at}", "安排在 {at}")),
                task.minutes.map(describe_length),
            ];
            parts.extend(times.iter().flatten().map(|words| words.get(language).to_owned()));
            let repeat = task.recurrence().map(|rule| rule.describe_near(task.due, &workdays));
            parts.extend(repeat.map(|words| format!("↻ {}", words.get(language))));
            parts.extend(task.project.iter().map(|project| format!("#{project}")));
            parts.extend(task.tags.iter().map(|tag| format!("@{tag}")));
            parts.extend(task.waiting_for.iter().map(|person| {
                text!("waiting for {person}", "等待 {person}").get(language).to_owned()
            }));
            Text::verbatim(parts.join("  "))
        });
    }
    Ok(())
}
