//! Answers to questions about tasks.

use agent::{Order, Scene};
use base::{Priority, Result, Status, Text, escape_markdown, is_cjk, text};
use serde_json::{Value, json};
use store::{Days, Report, Task, TaskFilter, TaskQuery, View};
use when::Facing;

use super::{
    super::{
        list::ListTasks,
        report::{GetTaskReport, SaveReport},
        wording,
    },
    description::Description,
    events,
    finding::{Among, best_fits},
    keys::{Fit, keys, telling_keys},
    replies,
    vocabulary::{BROAD, CLOSED, FINISHED, NOTE_WORDS, QUALIFIERS, has},
};
use crate::{dates::describe_day, declare::BuiltIn};

const MOST_FINISHED: u32 = 20;

pub(super) async fn show(order: Order) -> Result<Text> {
    if let Some(reply) = events::free_time(&order).await? {
        return Ok(reply);
    }
    let scene = &order.scene;
    let mut wanted = Description::read(scene, order.subject())?;
    // What the model left out of a lone question is still in the message.
    if order.is_alone && !wanted.has_conditions() {
        let whole = Description::read(scene, &order.message)?;
        let is_in_a_title = |name: &str| {
            best_fits(scene, name, name, Among::Open).is_ok_and(|(fit, _)| fit > Fit::None)
        };
        if wanted.name.as_deref().is_none_or(|name| whole.has_conditions() && !is_in_a_title(name))
        {
            wanted = Description { name: None, ..whole };
        }
    }
    // Better all of them than the opposite of what was asked for.
    if wanted.is_partly_read && has(order.subject(), "not,不") {
        (wanted.priority, wanted.overdue) = (None, false);
    }
    let has_passed = wanted.days.is_some_and(|days| days.to < Some(scene.dates().now.date()));
    if has_passed && wanted.name.is_none() && has(&order.message, FINISHED) {
        return report(order).await;
    }
    if wanted.name.is_none()
        && !wanted.has_conditions()
        && has(order.subject(), CLOSED)
        && !has(&order.message, QUALIFIERS)
        && !has(&order.message, "没,未")
    {
        let (tasks, total) = list(&order, json!({ "view": "done" })).await?;
        let count = wording::count(total);
        let heading = text!("You have finished {count}", "已结束的有{count}", count);
        return Ok(if total == 0 {
            text!("{heading}.", "{heading}。", heading)
        } else {
            listing(&heading, &tasks, total)
        });
    }
    let events = events::asked_about(&order, &wanted).await?;
    let tasks = match show_named(&order, &wanted).await? {
        None if events.answers_it && wanted.name.is_some() => None,
        None => Some(show_unnamed(&order, &wanted).await?),
        named => named,
    };
    Ok(Text::join([events.text, tasks].into_iter().flatten(), "\n\n", "\n\n"))
}

async fn show_unnamed(order: &Order, wanted: &Description) -> Result<Text> {
    let name = wanted.name.as_deref().and_then(events::without_event_nouns);
    let missing = name.map(|name| events::nothing_named(&escape_markdown(&name), &order.scene));
    match missing.transpose()? {
        Some(missing) if !wanted.has_conditions() && !has(&order.message, BROAD) => Ok(missing),
        missing => {
            let listing = show_all(order, wanted).await?;
            Ok(Text::join(missing.into_iter().chain([listing]), " ", ""))
        }
    }
}

/// Nothing if the words are in no title.
async fn show_named(order: &Order, wanted: &Description) -> Result<Option<Text>> {
    let scene = &order.scene;
    let (quality, whole) = best_fits(scene, order.subject(), order.subject(), Among::Open)?;
    let is_a_title = quality == Fit::Whole && wanted.project.is_none() && wanted.days.is_none();
    let Some(name) = wanted.name.as_deref().or(is_a_title.then_some(order.subject())) else {
        return Ok(None);
    };
    let (open_quality, open) =
        if is_a_title { (quality, whole) } else { best_fits(scene, name, name, Among::Open)? };
    let (closed_quality, closed) = best_fits(scene, name, name, Among::Closed)?;
    let is_closed = closed_quality > Fit::Near && open_quality <= Fit::Near;
    let candidates = if is_closed { closed } else { open };
    let admitted = candidates.iter().find(|task| wanted.admits(task, scene));
    let Some(best) = admitted.or(candidates.first().filter(|_| open_quality > Fit::Near)) else {
        return Ok(None);
    };

    let mut arguments = if admitted.is_some() { conditions(scene, wanted) } else { json!({}) };
    arguments["search"] = shared_words(&best.title, name).into();
    if is_closed {
        arguments["status"] = json!(best.status);
    }
    let (tasks, total) = list(order, arguments).await?;
    let found = if open_quality > Fit::Near || is_closed {
        text!("I found", "找到了")
    } else {
        text!("The nearest that I found:", "没有完全相符的任务，最接近的是")
    };
    Ok(match &tasks[..] {
        [] => None,
        [task] => {
            let notes = has(&order.message, NOTE_WORDS).then(|| replies::notes(task));
            Some(Text::join(
                [replies::report_on(&found, &tasks)].into_iter().chain(notes),
                "\n\n",
                "\n\n",
            ))
        }
        _ => {
            let count = wording::count(total);
            Some(listing(&text!("{found} {count}", "{found}{count}", found, count), &tasks, total))
        }
    })
}

/// The words of a title that the user used, for a search that must find every word.
fn shared_words(title: &str, name: &str) -> String {
    let (wanted, spaced) = (telling_keys(name), search::phrases::spaced(title));
    let words = spaced.split(|letter: char| !letter.is_alphanumeric() && !is_cjk(letter));
    words.filter(|word| !keys(word).is_disjoint(&wanted)).collect::<Vec<_>>().join(" ")
}

async fn show_all(order: &Order, wanted: &Description) -> Result<Text> {
    let scene = &order.scene;
    let (mut tasks, total) = list(order, conditions(scene, wanted)).await?;
    let today = scene.dates().now.date();
    // A repeating task is shown on the day that was asked about.
    for task in &mut tasks {
        let first =
            wanted.days.and_then(|days| task.falls_on(days, &scene.dates()).first().copied());
        task.due = first.filter(|first| first.date() > today).or(task.due);
    }
    let project = wanted.project.as_deref().map(escape_markdown);
    let qualities = [
        project.map(|project| text!(" in {project}", "“{project}”里")),
        wanted.priority.map(|priority| match priority {
            Priority::Low => text!(" with low priority", "低优先级的"),
            Priority::Medium | Priority::High => text!(" with high priority", "高优先级的"),
        }),
        wanted.overdue.then(|| text!(" past due", "已过期的")),
        wanted.days.map(|days| match days {
            Days { from, to } if from == Some(today) && to == from => text!(" for today", "今天的"),
            _ => {
                let days = describe_days(days);
                text!(" due {days}", "{days}到期的", days)
            }
        }),
    ];
    let which = Text::join(qualities.into_iter().flatten(), "", "");
    if tasks.is_empty() {
        return Ok(text!("You have no open tasks{which}.", "没有{which}待办任务。", which));
    }
    let plural = if total == 1 { "" } else { "s" };
    let heading =
        text!("You have {total} open task{plural}{which}", "{which}待办任务有 {total} 个", which);
    Ok(listing(&heading, &tasks, total))
}

fn conditions(scene: &Scene, wanted: &Description) -> Value {
    let today = Some(scene.dates().now.date());
    // As in the window, today includes what is overdue.
    let is_today = wanted.days == Some(Days { from: today, to: today });
    let days = wanted.days.filter(|_| !is_today).unwrap_or_default();
    let from = days.from.or(today.filter(|_| wanted.soonest_first && !is_today));
    let by_date = wanted.days.is_some() || wanted.soonest_first || wanted.overdue;
    let mut arguments = json!({
        "view": is_today.then_some("today"),
        "due_from": from,
        "due_to": days.to,
        "overdue": wanted.overdue.then_some(true),
        "priority": wanted.priority,
        "project": wanted.project,
        "sort": by_date.then_some("due"),
    });
    if let Value::Object(fields) = &mut arguments {
        fields.retain(|_, value| !value.is_null());
    }
    arguments
}

async fn list(order: &Order, arguments: Value) -> Result<(Vec<Task>, usize)> {
    let output = order.call(ListTasks::NAME, arguments).await?;
    let tasks = replies::tasks_of(&order.scene, &output);
    let total = output.data["distinct"].as_u64().or(output.data["total"].as_u64());
    let total = total.map_or(tasks.len(), |total| total as usize);
    Ok((tasks, total))
}

fn listing(heading: &Text, tasks: &[Task], total: usize) -> Text {
    let (list, shown) = (replies::list(tasks), tasks.len());
    if shown < total {
        return text!(
            "{heading}. These are the first {shown}:\n\n{list}",
            "{heading}，以下是前 {shown} 个：\n\n{list}",
            heading,
            list
        );
    }
    text!("{heading}:\n\n{list}", "{heading}：\n\n{list}", heading, list)
}

pub(super) async fn report(order: Order) -> Result<Text> {
    let scene = &order.scene;
    let title = order.slot("title");
    let said = if order.is_alone { &order.words_outside_slots() } else { order.subject() };
    let periods = when::periods_in(said, Facing::Past, &scene.dates());
    let mut arguments = match (periods.first(), periods.last()) {
        (Some((_, from, _)), Some((_, _, to))) => json!({ "from": from, "to": to }),
        _ => json!({}),
    };
    if let Some(title) = title {
        arguments["title"] = title.trim_matches(['"', '“', '”']).into();
        let line = order.call(SaveReport::NAME, arguments).await?.outcome.line.map(escape_markdown);
        return Ok(text!("{line}.", "{line}。", line));
    }
    let output = order.call(GetTaskReport::NAME, arguments).await?;
    let Ok(report) = serde_json::from_value::<Report>(output.data) else {
        return Ok(output.outcome.line);
    };
    let Report { days, total, added, completed, overdue, .. } = report;
    if days == Days::default() {
        let count = |status| report.by_status.get(&status).copied().unwrap_or_default();
        let (total, open) =
            (wording::count(total as usize), count(Status::Open) + count(Status::Doing));
        return Ok(text!(
            "You have {total} in all: {completed} done, {open} open and {overdue} overdue.",
            "一共有{total}：已完成 {completed} 个，未完成 {open} 个，其中 {overdue} 个已过期。",
            total
        ));
    }
    let (when, count) = (describe_days(days), wording::count(completed as usize));
    let summary = text!(
        "You finished {count} and added {added} {when}.",
        "{when}，你完成了{count}，新增了 {added} 个。",
        when,
        count
    );
    Ok(Text::join([summary].into_iter().chain(finished(scene, days)?), "\n\n", "\n\n"))
}

fn finished(scene: &Scene, days: Days) -> Result<Option<Text>> {
    let (view, statuses) = (Some(View::Done), Some(vec![Status::Done]));
    let filter = TaskFilter { view, statuses, completed: Some(days), ..TaskFilter::default() };
    let query = TaskQuery { filter, limit: Some(MOST_FINISHED), ..TaskQuery::default() };
    let page = scene.store.tasks().list(&query)?;
    let mut lines: Vec<_> = page.tasks.iter().map(|row| replies::link(&row.task)).collect();
    if let Some(more) = page.total.checked_sub(MOST_FINISHED).filter(|more| *more > 0) {
        lines.push(text!("and {more} more", "还有 {more} 个"));
    }
    let lines: Vec<_> = lines.iter().map(|line| line.map(|line| format!("- {line}"))).collect();
    Ok((!lines.is_empty()).then(|| Text::join(lines, "\n", "\n")))
}

fn describe_days(Days { from, to }: Days) -> Text {
    let last = to.map(describe_day).unwrap_or_default();
    match from.map(describe_day) {
        Some(first) if to.is_none() => text!("from {first} on", "{first}起", first),
        None => text!("by {last}", "{last}之前", last),
        Some(_) if from == to => text!("on {last}", "{last}", last),
        Some(first) => text!("from {first} to {last}", "{first}至{last}", first, last),
    }
}
