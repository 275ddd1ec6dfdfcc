//! Changes to tasks that exist, other than to when they are due.

use agent::{Order, Output};
use base::{Result, Text, text};
use serde_json::{Value, json};
use store::{Days, Task, TaskFilter, TaskId, TaskQuery, View};
use when::Facing;

use super::{
    super::update::UpdateTask,
    description::Description,
    finding::{Among, best_fits, existing},
    keys::clauses,
    meant::{self, Action, Meant},
    replies,
    vocabulary::{CLOSED, LENGTH_NOUNS, SEVERAL_TIMES, SKIPPING, UNSCHEDULING, find, has},
};
use crate::declare::BuiltIn;

pub(super) async fn complete(order: Order) -> Result<Text> {
    let action = Action {
        gives_pause: was_just_completed,
        ..Action::on_open_tasks(text!("complete", "完成"))
    };
    let tasks = match meant::tasks(&order, &action).await? {
        Meant::Tasks(tasks) => tasks,
        Meant::Unknown(reply) => return Ok(reply),
    };
    let output = update(&order, &ids(&tasks), json!({ "status": "done" })).await?;
    let reply = replies::confirm(&text!("I've completed", "已完成"), tasks.len());
    let touched = replies::tasks_of(&order.scene, &output);
    let next = touched.iter().find(|task| !task.status.is_closed()).and_then(|task| task.due);
    let Some(next) = next.filter(|_| tasks.len() == 1) else { return Ok(reply) };
    let next = next.words();
    Ok(text!("{reply} It is next due on {next}.", "{reply}下一次是{next}。", reply, next))
}

pub(super) async fn delete(order: Order) -> Result<Text> {
    if let Some(reply) = clear_work(&order).await? {
        return Ok(reply);
    }
    // In "delete all completed tasks", the model may have copied no more than "all".
    let says_finished = clauses(&order.message)
        .any(|clause| clause.contains(order.subject()) && has(clause, CLOSED));
    let is_of_finished =
        says_finished && Description::read(&order.scene, order.subject())?.is_plural;
    let among = if is_of_finished { Among::Closed } else { Among::Open };
    let words = text!("delete", "删除");
    let action = Action { words, among, deletes: true, gives_pause: may_mean_one_time };
    let tasks = match meant::tasks(&order, &action).await? {
        Meant::Tasks(tasks) => tasks,
        Meant::Unknown(reply) => return Ok(reply),
    };
    let has_subtasks =
        |task: &Task| order.scene.store.tasks().get(task.id).is_ok_and(|row| row.subtasks > 0);
    let with_subtasks = tasks.iter().any(has_subtasks);
    update(&order, &ids(&tasks), json!({ "delete": true })).await?;
    let reply = replies::confirm(&text!("I've deleted", "已删除"), tasks.len());
    if with_subtasks {
        return Ok(text!(
            "{reply} The subtasks were deleted too.",
            "{reply}子任务也已一并删除。",
            reply
        ));
    }
    Ok(reply)
}

/// To say "I paid the rent" twice is not to pay next month's too.
fn was_just_completed(order: &Order, task: &Task) -> Result<bool> {
    let today = order.scene.dates().now.date();
    if task.repeat.is_none() || task.due.is_none_or(|due| due.date() <= today) {
        return Ok(false);
    }
    let completed = Some(Days { from: Some(today), to: Some(today) });
    let filter = TaskFilter { view: Some(View::Done), completed, ..TaskFilter::default() };
    let done = order.scene.store.tasks().list(&TaskQuery { filter, ..TaskQuery::default() })?;
    Ok(done.tasks.iter().any(|row| row.task.title == task.title))
}

/// "No yoga today" need not end the series.
fn may_mean_one_time(order: &Order, task: &Task) -> Result<bool> {
    let names_a_day =
        !when::periods_in(&order.message, Facing::Future, &order.scene.dates()).is_empty();
    Ok(task.repeat.is_some() && (names_a_day || has(&order.message, SKIPPING)))
}

pub(super) async fn skip(order: Order) -> Result<Text> {
    let action = Action {
        gives_pause: names_another_day,
        ..Action::on_open_tasks(text!("skip the next time of", "跳过下一次"))
    };
    let tasks = match meant::tasks(&order, &action).await? {
        Meant::Tasks(tasks) => tasks,
        Meant::Unknown(reply) => return Ok(reply),
    };
    if tasks.iter().any(|task| task.repeat.is_none()) {
        let name = replies::name(&tasks);
        return Ok(text!(
            "Only a repeating task can be skipped, so I didn't change {name}. You can ask me to move or delete it.",
            "只有重复任务才能跳过，所以{name}没有改动。你可以让我改期或删除。",
            name
        ));
    }
    update(&order, &ids(&tasks), json!({ "skip": true })).await?;
    Ok(after(&order, &tasks, &text!("This time, I've skipped", "本次已跳过")))
}

/// Only the next time can be skipped.
fn names_another_day(order: &Order, task: &Task) -> Result<bool> {
    let periods = when::periods_in(&order.message, Facing::Future, &order.scene.dates());
    let day = task.due.map(|due| due.date());
    let is_another =
        periods.iter().any(|(_, from, to)| day.is_none_or(|day| !(*from..=*to).contains(&day)));
    Ok(is_another || has(&order.message, SEVERAL_TIMES))
}

pub(super) async fn reopen(order: Order) -> Result<Text> {
    let wording = (text!("reopen", "重新打开"), text!("I've reopened", "已重新打开"));
    edit(&order, Among::Closed, wording, |_| json!({ "status": "open" })).await
}

pub(super) async fn clear(order: Order) -> Result<Text> {
    if let Some(reply) = clear_work(&order).await? {
        return Ok(reply);
    }
    let fields = match order.slot("field") {
        Some("repeat") => json!(["repeat"]),
        Some(_) => json!(["due", "repeat"]),
        None => return Ok(say_more(&text!("what to take off", "要去掉的内容"))),
    };
    edit(&order, Among::Open, changing(), |_| json!({ "clear": fields })).await
}

/// "Unschedule the essay" takes off its time, and leaves both the task and its deadline. The model has
/// no word for that, or for taking off a length, so it writes `delete` or `clear`.
async fn clear_work(order: &Order) -> Result<Option<Text>> {
    let (message, name) = (&order.message, order.subject());
    let said = clauses(message).find(|it| !order.is_alone && it.contains(name)).unwrap_or(message);
    let Some(words) = [UNSCHEDULING, LENGTH_NOUNS].into_iter().find(|words| has(said, words))
    else {
        return Ok(None);
    };
    let (_, named) = best_fits(&order.scene, name, said, Among::Open)?;
    if named.iter().any(|task| has(&task.title, words)) {
        return Ok(None);
    }
    let fields = |task: &Task| {
        let field = match words {
            LENGTH_NOUNS => "minutes",
            _ if task.is_at_its_due_time() && task.repeat.is_none() => "time",
            _ => "work_at",
        };
        json!({ "clear": [field] })
    };
    edit(order, Among::Open, changing(), fields).await.map(Some)
}

pub(super) async fn rename(order: Order) -> Result<Text> {
    let Some(title) = order.slot("to") else {
        return Ok(say_more(&text!("its new title", "新的标题")));
    };
    let title = replies::capitalised(title.trim_matches(['"', '“', '”', '「', '」', ' ']));
    let wording = (text!("rename", "重命名"), text!("I've renamed", "已重命名"));
    let corrected = |task: &Task| {
        let (one, other) = (order.slot("from")?, order.slot("to")?);
        // Whichever of the two is in the title is the wrong one.
        let (start, old, new) =
            [(one, other), (other, one)].into_iter().find_map(|(old, new)| {
                Some((find(&task.title.to_ascii_lowercase(), &old.to_ascii_lowercase())?, old, new))
            })?;
        let (before, after) = (&task.title[..start], &task.title[start + old.len()..]);
        Some(replies::capitalised(&format!("{before}{new}{after}")))
    };
    let fields = |task: &Task| match order.slot("from") {
        // One corrected word must not take the place of the whole title.
        Some(_) => json!({ "title": corrected(task).unwrap_or(task.title.clone()) }),
        None => json!({ "title": title }),
    };
    edit(&order, Among::Open, wording, fields).await
}

pub(super) async fn prioritise(order: Order) -> Result<Text> {
    let Some(priority) = order.slot("to") else {
        return Ok(say_more(&text!("a high, medium or low priority", "高、中或低优先级")));
    };
    edit(&order, Among::Open, changing(), |_| json!({ "priority": priority })).await
}

pub(super) async fn annotate(order: Order) -> Result<Text> {
    let Some(note) = order.slot("text") else {
        return Ok(say_more(&text!("the note", "备注的内容")));
    };
    let wording =
        (text!("add a note to", "备注"), text!("I've added the note to", "已将备注添加到"));
    edit(&order, Among::Open, wording, |_| json!({ "append_notes": note })).await
}

fn changing() -> (Text, Text) {
    (text!("change", "修改"), text!("I've changed", "已修改"))
}

/// `words` name the change in a question, and `opening` begins the reply.
async fn edit(
    order: &Order,
    among: Among,
    (words, opening): (Text, Text),
    fields: impl Fn(&Task) -> Value,
) -> Result<Text> {
    let tasks = match meant::tasks(order, &Action { among, ..Action::on_open_tasks(words) }).await?
    {
        Meant::Tasks(tasks) => tasks,
        Meant::Unknown(reply) => return Ok(reply),
    };
    for alike in tasks.chunk_by(|a, b| fields(a) == fields(b)) {
        update(order, &ids(alike), fields(&alike[0])).await?;
    }
    Ok(after(order, &tasks, &opening))
}

pub(super) async fn update(order: &Order, ids: &[TaskId], mut fields: Value) -> Result<Output> {
    fields["ids"] = json!(ids);
    order.call(UpdateTask::NAME, fields).await
}

/// Confirms an edit, or shows how the tasks stand if it changed nothing.
pub(super) fn after(order: &Order, before: &[Task], opening: &Text) -> Text {
    let now = existing(&order.scene, ids(before));
    if now == before {
        return replies::report_on(&text!("There was nothing to change in", "无需更改："), &now);
    }
    replies::confirm(opening, now.len())
}

fn ids(tasks: &[Task]) -> Vec<TaskId> {
    tasks.iter().map(|task| task.id).collect()
}

fn say_more(what: &Text) -> Text {
    text!(
        "I have not made that change. Please ask again with the task and {what}.",
        "这项更改没有执行。请带上任务和{what}再说一次。",
        what
    )
}
