//! Settles which tasks a change is for. Where there is any doubt the user is asked, so that no task
//! is changed that they did not mean.

use std::collections::HashSet;

use agent::{Order, Scene};
use base::{Result, Text, escape_markdown, text};
use store::Task;

use super::{
    super::wording,
    events, exceptions,
    finding::{Among, Found, find},
    keys::keys,
    likeness, naming, replies,
};

const MOST_CHOICES: usize = 6;
/// More than this are deleted, or changed without being picked out, only after a yes.
pub(super) const FEW: usize = 3;

pub(super) enum Meant {
    Tasks(Vec<Task>),
    /// What to tell the user instead.
    Unknown(Text),
}

/// A kind of change.
pub(super) struct Action {
    /// They complete "Which task do you want to …?".
    pub(super) words: Text,
    pub(super) among: Among,
    pub(super) deletes: bool,
    /// Whether a task that fits may all the same not be what the user has in mind.
    pub(super) gives_pause: fn(&Order, &Task) -> Result<bool>,
}

impl Action {
    pub(super) fn on_open_tasks(words: Text) -> Self {
        Self { words, among: Among::Open, deletes: false, gives_pause: |_, _| Ok(false) }
    }
}

pub(super) async fn tasks(order: &Order, action: &Action) -> Result<Meant> {
    if exceptions::are_made(order, action.among)? {
        if !order.is_first() && exceptions::is_excepted(order, order.subject()) {
            return Ok(Meant::Unknown(Text::default()));
        }
        return match exceptions::the_rest(order, action.among)? {
            Some(rest) => {
                agreed(
                    order,
                    action,
                    rest,
                    Doubt { is_doubtful: !order.is_sure, is_sweeping: true },
                )
                .await
            }
            None => Ok(Meant::Unknown(text!(
                "I could not tell which tasks to leave out, so nothing was changed. Please select the tasks in the list and say “these”.",
                "我不确定要排除哪些任务，所以没有做任何更改。请在列表中选中要处理的任务，再说“这些”。"
            ))),
        };
    }
    let mut is_doubtful = false;
    let (mut all, mut are_all_picked, mut is_sweeping) = (Vec::new(), true, action.deletes);
    for said in &naming::names(order) {
        if let Some(refusal) = events::refusal(order, said, action.among)? {
            return Ok(Meant::Unknown(refusal));
        }
        let found = match find(order, said, action.among)? {
            Found::Near(near) if action.among == Among::Open => {
                likeness::weigh(order, said, near).await?
            }
            found => found,
        };
        are_all_picked &= matches!(found, Found::OneOf(_) | Found::Near(_));
        is_doubtful |= matches!(found, Found::Doubtful(_)) || events::may_be_meant(order, said)?;
        is_sweeping |= matches!(found, Found::Everything(_));
        match found {
            Found::Sure(tasks)
            | Found::Doubtful(tasks)
            | Found::Everything(tasks)
            | Found::OneOf(tasks)
            | Found::Near(tasks)
                if tasks.is_empty() =>
            {
                return Ok(Meant::Unknown(none_found(said, &action.words)));
            }
            Found::Sure(tasks) | Found::Doubtful(tasks) | Found::Everything(tasks) => {
                all.extend(tasks)
            }
            Found::OneOf(tasks) | Found::Near(tasks) => {
                match pick_one(order, tasks, &action.words).await {
                    Meant::Tasks(picked) => all.extend(picked),
                    unknown => return Ok(unknown),
                }
            }
        }
    }
    let mut seen = HashSet::new();
    all.retain(|task| seen.insert(task.id));
    is_doubtful |= !order.is_sure && !are_all_picked;
    agreed(order, action, all, Doubt { is_doubtful, is_sweeping }).await
}

/// Reasons to show the user the tasks first.
struct Doubt {
    /// They may not be the ones that were meant.
    is_doubtful: bool,
    /// Even if they are, it matters how many there are.
    is_sweeping: bool,
}

async fn agreed(order: &Order, action: &Action, all: Vec<Task>, doubt: Doubt) -> Result<Meant> {
    let Doubt { mut is_doubtful, is_sweeping } = doubt;
    let (words, name) = (&action.words, wording::titles(&all));
    let question = text!("Do you want to {words} {name}?", "要{words}{name}吗？", words, name);
    if let [task] = &all[..] {
        is_doubtful |= (action.gives_pause)(order, task)?;
    }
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
        "I did not {words} {name}, because you did not confirm it.",
        "{words}{name}需要你确认，所以没有执行。",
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
    let choices = tasks.iter().map(replies::label).collect();
    if let Some(place) = order.choose(question, choices).await {
        return Meant::Tasks(vec![tasks.swap_remove(place)]);
    }
    let list = replies::list(&tasks);
    Meant::Unknown(text!(
        "I was not sure which task you meant, so I did not {action} any. If it is one of these, ask again with its title.\n\n{list}",
        "我不确定你指的是哪个任务，所以没有{action}。如果是下面的某一个，请带上它的标题再说一次。\n\n{list}",
        action,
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
        "I could not find a task that matches “{said}”, so I did not {action} any.",
        "没有找到与“{said}”相符的任务，所以没有{action}。",
        action
    )
}
