//! Finds the tasks that a change is for. Where there is any doubt the user is asked, so that no task
//! is changed that they did not mean.

use std::collections::HashSet;

use agent::{Order, Scene};
use base::{Result, Status, Text, escape_markdown, text};
use store::{Task, TaskFilter, TaskId, TaskQuery, View};

use super::{
    super::wording,
    description::{Description, Pointer},
    keys::{Fit, fit, keys},
    replies,
    vocabulary::{EVERY, has},
};

const MOST_CHOICES: usize = 6;
const SHORTLIST: u32 = 200;
/// More than this are deleted, or changed without being picked out, only after a yes.
pub(super) const FEW: usize = 3;

/// Whether a change is for open tasks or finished ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Among {
    Open,
    Closed,
}

pub(super) enum Meant {
    Tasks(Vec<Task>),
    /// What to tell the user instead.
    Unknown(Text),
}

enum Found {
    Sure(Vec<Task>),
    /// Every task that there is.
    Everything(Vec<Task>),
    OneOf(Vec<Task>),
}

/// A kind of change.
pub(super) struct Action {
    /// They complete "Which task do you want to …?".
    pub(super) words: Text,
    pub(super) among: Among,
    pub(super) deletes: bool,
}

impl Action {
    pub(super) fn on_open_tasks(words: Text) -> Self {
        Self { words, among: Among::Open, deletes: false }
    }
}

pub(super) async fn tasks(order: &Order, action: &Action) -> Result<Meant> {
    let nothing_named = [String::new()];
    let subjects = if order.subjects().is_empty() { &nothing_named } else { order.subjects() };
    let (mut all, mut are_all_picked, mut is_sweeping) = (Vec::new(), true, action.deletes);
    for said in subjects {
        let found = find(order, said, action.among)?;
        are_all_picked &= matches!(found, Found::OneOf(_));
        is_sweeping |= matches!(found, Found::Everything(_));
        match found {
            Found::Sure(tasks) | Found::Everything(tasks) | Found::OneOf(tasks)
                if tasks.is_empty() =>
            {
                return Ok(Meant::Unknown(none_found(said, &action.words)));
            }
            Found::Sure(tasks) | Found::Everything(tasks) => all.extend(tasks),
            Found::OneOf(tasks) => match pick_one(order, tasks, &action.words).await {
                Meant::Tasks(picked) => all.extend(picked),
                unknown => return Ok(unknown),
            },
        }
    }
    let mut seen = HashSet::new();
    all.retain(|task| seen.insert(task.id));

    let (words, name) = (&action.words, wording::titles(&all));
    let question = text!("Do you want to {words} {name}?", "要{words}{name}吗？", words, name);
    let is_doubtful = !order.is_sure && !are_all_picked;
    let is_agreed = if is_doubtful {
        order.choose(question, vec![text!("Yes", "是的")]).await.is_some()
    } else if is_sweeping && count_with_subtasks(&order.scene, &all)? > FEW {
        order.confirm(question, text!("Yes, {words} them", "是的，全部{words}", words)).await
    } else {
        true
    };
    if is_agreed {
        return Ok(Meant::Tasks(all));
    }
    let name = name.map(escape_markdown);
    Ok(Meant::Unknown(text!(
        "I need your go-ahead to {words} {name}, so nothing was changed.",
        "{words}{name}需要你确认，所以没有做任何更改。",
        words,
        name
    )))
}

/// It stops counting once there are more than a few.
fn count_with_subtasks(scene: &Scene, tasks: &[Task]) -> Result<usize> {
    let size = |task: &Task| Ok(1 + scene.store.tasks().get(task.id)?.subtasks as usize);
    tasks.iter().take(FEW + 1).map(size).sum()
}

async fn pick_one(order: &Order, mut tasks: Vec<Task>, action: &Text) -> Meant {
    tasks.truncate(MOST_CHOICES);
    let question = text!("Which task do you want to {action}?", "要{action}哪个任务？", action);
    let choices = tasks.iter().map(|task| replies::label(&order.scene, task)).collect();
    if let Some(place) = order.choose(question, choices).await {
        return Meant::Tasks(vec![tasks.swap_remove(place)]);
    }
    let list = replies::list(&order.scene, &tasks);
    Meant::Unknown(text!(
        "I was not sure which task you meant, so nothing was changed. If it is one of these, ask again with its title.\n\n{list}",
        "我不确定你指的是哪个任务，所以没有做任何更改。如果是下面的某一个，请带上它的标题再说一次。\n\n{list}",
        list
    ))
}

fn none_found(said: &str, action: &Text) -> Text {
    if keys(said).is_empty() {
        return text!(
            "Which task do you want to {action}? Please ask again with its title.",
            "要{action}哪个任务？请带上它的标题再说一次。",
            action
        );
    }
    let said = escape_markdown(said);
    text!(
        "I could not find a task that matches “{said}”, so nothing was changed.",
        "没有找到与“{said}”相符的任务，所以没有做任何更改。"
    )
}

fn find(order: &Order, said: &str, among: Among) -> Result<Found> {
    let scene = &order.scene;
    let described = Description::read(scene, said)?;
    // A title may itself have words such as "Friday", "first" or the name of a list.
    let (quality, titled) = best_fits(scene, said, &order.message, among)?;
    let names_a_title = quality == Fit::Whole || quality == Fit::Within && described.name.is_some();
    if names_a_title && (titled.len() == 1 || !described.has_conditions()) {
        return Ok(by_title(order, said, titled));
    }
    if let Some(name) = &described.name {
        let (quality, titled) = best_fits(scene, name, &order.message, among)?;
        let admitted: Vec<_> =
            titled.iter().filter(|task| described.admits(task, scene)).cloned().collect();
        let is_clear = quality > Fit::Near && !admitted.is_empty();
        return Ok(if is_clear { by_title(order, said, admitted) } else { Found::OneOf(titled) });
    }
    if described.has_conditions() {
        let mut tasks = matching(scene, described.filter(), among)?;
        tasks.retain(|task| described.admits(task, scene));
        let is_one = tasks.len() == 1 && (described.project.is_none() || titled.is_empty());
        let is_clear = is_one || described.is_plural || has(&order.message, EVERY);
        return Ok(if is_clear { Found::Sure(tasks) } else { Found::OneOf(tasks) });
    }
    if described.pointer.is_none() && described.is_plural {
        return Ok(Found::Everything(matching(scene, described.filter(), among)?));
    }
    pointed_at(order, described.pointer.unwrap_or(Pointer::One), among)
}

fn by_title(order: &Order, said: &str, tasks: Vec<Task>) -> Found {
    let means_all = order.is_alone && has(said, EVERY);
    if tasks.len() == 1 || means_all { Found::Sure(tasks) } else { Found::OneOf(tasks) }
}

/// The tasks whose titles fit `name` best, and how well.
pub(super) fn best_fits(
    scene: &Scene,
    name: &str,
    message: &str,
    among: Among,
) -> Result<(Fit, Vec<Task>)> {
    let terms = keys(name).into_iter().chain(search::terms(name));
    let tasks = scene.store.tasks().with_any_term(terms, among == Among::Closed, SHORTLIST)?;
    let mut graded: Vec<_> =
        tasks.into_iter().map(|task| (fit(&task.title, name, message), task)).collect();
    let best = graded.iter().map(|(quality, _)| *quality).max().unwrap_or(Fit::None);
    graded.retain(|(quality, _)| *quality == best && best > Fit::None);
    let mut tasks: Vec<_> = graded.into_iter().map(|(_, task)| task).collect();
    // Where one whole title holds another, as "Call the bank" does "Bank", the longer was said.
    if matches!(best, Fit::Whole | Fit::Covers) {
        let titles: Vec<_> = tasks.iter().map(|task| keys(&task.title)).collect();
        tasks.retain(|task| {
            let own = keys(&task.title);
            !titles.iter().any(|other| other.len() > own.len() && own.is_subset(other))
        });
    }
    Ok((best, tasks))
}

fn matching(scene: &Scene, filter: TaskFilter, among: Among) -> Result<Vec<Task>> {
    let statuses = (among == Among::Closed).then(|| vec![Status::Done, Status::Cancelled]);
    let view = if statuses.is_some() { Some(View::Done) } else { filter.view };
    let query =
        TaskQuery { filter: TaskFilter { statuses, view, ..filter }, ..TaskQuery::default() };
    Ok(existing(scene, scene.store.tasks().ids(&query)?))
}

fn pointed_at(order: &Order, pointer: Pointer, among: Among) -> Result<Found> {
    let scene = &order.scene;
    let spoken_of = scene.store.turns().tasks_last_spoken_of(scene.chat, scene.turn)?;
    let selected = scene.job().focus.selected.clone().unwrap_or_default();
    let mut tasks = existing(scene, spoken_of.iter().map(|link| link.id).collect());
    match pointer {
        Pointer::Place(place) => tasks = tasks.into_iter().skip(place).take(1).collect(),
        Pointer::Last => tasks = tasks.pop().into_iter().collect(),
        Pointer::Many if selected.len() > 1 || tasks.is_empty() => {
            tasks = existing(scene, selected)
        }
        Pointer::Many => {}
        // "It" may be either the one or the other, so both are candidates.
        Pointer::One => {
            let others = selected.into_iter().filter(|id| spoken_of.iter().all(|it| it.id != *id));
            tasks.extend(existing(scene, others.collect()));
        }
    }
    tasks.retain(|task| task.status.is_closed() == (among == Among::Closed));

    // In "I paid the rent, so tick it off", "it" is the rent.
    if pointer == Pointer::One && order.is_alone {
        let own_words = order.words_outside_slots();
        let named = scene.store.tasks().named_in(&own_words, MOST_CHOICES)?.into_iter();
        let named = named.filter(|(task, share)| *share >= 0.5 && !tasks.contains(task));
        let named: Vec<_> = named.map(|(task, _)| task).collect();
        if among == Among::Open && !named.is_empty() {
            let is_whole = |task: &Task| fit(&task.title, &task.title, &own_words) == Fit::Whole;
            return Ok(match &named[..] {
                [task] if is_whole(task) => Found::Sure(named),
                _ => Found::OneOf([named, tasks].concat()),
            });
        }
    }
    Ok(if tasks.len() == 1 || pointer == Pointer::Many {
        Found::Sure(tasks)
    } else {
        Found::OneOf(tasks)
    })
}

/// A task that was spoken of may since have been deleted.
pub(super) fn existing(scene: &Scene, ids: Vec<TaskId>) -> Vec<Task> {
    ids.into_iter().filter_map(|id| scene.store.tasks().get(id).ok()).map(|row| row.task).collect()
}
