//! For a name that is in no title, such as "the water bill" for "Pay Thames Water". Code finds the few
//! tasks that are most like it, and the model is asked about each by itself.

use agent::{Order, Scene};
use base::{Result, one_line, shorten};
use store::{Task, TaskQuery};

use super::{
    description::Description,
    finding::{Among, Found, admitted},
    keys::{keys, telling_keys, without_verb},
};

/// How many tasks are compared by meaning, and how many of those the model is asked about.
const MOST_COMPARED: usize = 12;
const MOST_JUDGED: usize = 3;
/// A clause with more words than this around the name would only distract it.
const MOST_CONTEXT: usize = 6;
/// The model ranks tasks well but says yes too readily, so it takes a great deal to spare the user a question.
const YES: f32 = 0.95;
const RIVAL: f32 = 0.75;
/// Below this, a task is not worth a button.
const NO: f32 = 0.6;

/// `near` are the tasks that share some of the name.
pub(super) async fn weigh(order: &Order, said: &str, near: Vec<Task>) -> Result<Found> {
    let clause = clause_with(order, said);
    let mut judged = Vec::new();
    for task in most_alike(&order.scene, &clause, &near)? {
        let question = format!("same task? {clause} = {}", shorten(&one_line(&task.title), 80));
        let Some(chance) = order.chance_of_yes(question).await? else {
            return Ok(Found::OneOf(near));
        };
        judged.push((chance, task));
    }
    judged.sort_by(|a, b| b.0.total_cmp(&a.0));
    let chance = |place: usize| judged.get(place).map_or(0.0, |(chance, _)| *chance);
    if chance(0) >= YES && chance(1) < RIVAL && is_borne_out(&judged[0].1, &clause) {
        return Ok(Found::Sure(vec![judged.swap_remove(0).1]));
    }
    judged.retain(|(chance, task)| *chance >= NO || near.contains(task));
    Ok(Found::OneOf(judged.into_iter().map(|(_, task)| task).collect()))
}

/// The words must share something with the title, but not its verb. Two tasks with one verb and
/// different objects, such as "call Patrick" and "Call Patricia", are the likeliest to be confused.
fn is_borne_out(task: &Task, words: &str) -> bool {
    let (said, object) = (keys(words), telling_keys(without_verb(&task.title)));
    let verb = &telling_keys(&task.title) - &object;
    !object.is_disjoint(&said) && verb.is_disjoint(&said)
}

/// The words around a name often say more than the model copied.
fn clause_with(order: &Order, said: &str) -> String {
    let (whole, wanted) = (order.words_outside_slots(), telling_keys(said));
    let mut clauses = whole.split([',', '.', '!', '?', '，', '。', '！', '？']);
    let clause = clauses.find(|clause| {
        wanted.is_subset(&keys(clause)) && keys(clause).len() <= wanted.len() + MOST_CONTEXT
    });
    let is_only_name = order.is_alone && order.subjects().len() == 1;
    one_line(clause.filter(|_| is_only_name).unwrap_or(said))
}

fn most_alike(scene: &Scene, words: &str, near: &[Task]) -> Result<Vec<Task>> {
    let (tasks, described) = (scene.store.tasks(), Description::read(scene, words)?);
    let mut pool = near.iter().take(MOST_JUDGED).cloned().collect::<Vec<_>>();
    if described.has_conditions() {
        pool.extend(admitted(scene, &described, Among::Open)?.into_iter().take(MOST_COMPARED / 2));
    }
    pool.extend(tasks.with_any_term(
        telling_keys(words).into_iter(),
        false,
        MOST_COMPARED as u32,
    )?);
    let open =
        tasks.list(&TaskQuery { limit: Some(MOST_COMPARED as u32), ..TaskQuery::default() })?;
    if open.total as usize <= MOST_COMPARED {
        pool.extend(open.tasks.into_iter().map(|row| row.task));
    }

    let embedder = &scene.store.embedder;
    let (meaning, wanted) = (embedder.embed_query(words), telling_keys(words));
    let mut scored: Vec<(f32, Task)> = Vec::new();
    for task in pool {
        if scored.len() == MOST_COMPARED || scored.iter().any(|(_, known)| known.id == task.id) {
            continue;
        }
        let shared =
            keys(&task.title).intersection(&wanted).count() as f32 / wanted.len().max(1) as f32;
        let cosine = meaning
            .as_ref()
            .and_then(|meaning| Some(meaning.cosine(&embedder.embed(&task.title)?)));
        scored.push((cosine.unwrap_or_default() + shared / 4.0, task));
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(scored.into_iter().take(MOST_JUDGED).map(|(_, task)| task).collect())
}
