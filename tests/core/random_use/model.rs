//! What the tasks were after the last step, and what each batch did to them. It is learnt from the
//! tasks alone, never from the journal that it checks.

use std::collections::{BTreeMap, BTreeSet};

use assistant::{Action, BatchId, Change, Task, TaskId, TaskQuery, TurnId};
use base::Status;
use factotum_tests::door::Door;
use serde_json::json;
use store::RecordKind;

type Tasks = BTreeMap<TaskId, Task>;
/// Each task that changed, as it was before and after.
type Difference = BTreeMap<TaskId, (Option<Task>, Option<Task>)>;

pub(super) struct Step {
    pub(super) description: String,
    pub(super) effect: Effect,
}

pub(super) enum Effect {
    /// A restart, or a command that was refused.
    Nothing,
    Write {
        batch: Option<BatchId>,
        turn: Option<TurnId>,
        leave: Leave,
    },
    Reversal {
        undoing: bool,
        was_named: bool,
        batch: BatchId,
        listed: Vec<Change>,
    },
}

/// What a step was asked to touch.
#[derive(Default)]
pub(super) struct Leave {
    /// These and their subtasks.
    pub(super) tasks: Vec<TaskId>,
    pub(super) fields: Vec<&'static str>,
    pub(super) adds: bool,
    pub(super) deletes: bool,
}

#[derive(Default)]
pub(super) struct Model {
    pub(super) tasks: Tasks,
    batches: BTreeMap<BatchId, Difference>,
    /// The turns of saved chats, with their batches.
    turns: Vec<(TurnId, Option<BatchId>)>,
    /// What Undo must take next, unless something has been undone or redone since.
    latest: Option<BatchId>,
}

impl Model {
    pub(super) fn batches(&self) -> Vec<BatchId> {
        self.batches.keys().copied().collect()
    }

    /// Checks a step, and returns how many tasks it changed.
    pub(super) async fn follow(&mut self, door: &Door, step: Step) -> usize {
        let tasks = every_task(door);
        let difference = difference(&self.tasks, &tasks);
        let count = difference.len();
        match step.effect {
            Effect::Nothing => assert_eq!(difference, Difference::new()),
            Effect::Write { batch, turn, leave } => {
                self.check_leave(&leave, &difference);
                check_receipt(
                    &door.assistant.tasks().changes(batch).expect("changes"),
                    &difference,
                );
                self.turns.extend(turn.map(|turn| (turn, batch)));
                if let Some(batch) = batch {
                    assert!(self.batches.insert(batch, difference).is_none(), "an old batch");
                    self.latest = Some(batch);
                }
            }
            Effect::Reversal { undoing, was_named, batch, listed } => {
                self.check_reversal(undoing, was_named, batch, &difference);
                assert_eq!(task_ids(&listed), difference.keys().copied().collect());
                self.latest = None;
            }
        }
        self.tasks = tasks;
        for (turn, batch) in &self.turns {
            let receipt = door.assistant.chats().turn(*turn).expect("the turn").receipt;
            assert_eq!(receipt.batch, *batch, "the receipt of an earlier turn");
        }
        for task in self.tasks.values() {
            assert!(task.parent.is_none_or(|parent| self.tasks.contains_key(&parent)), "{task:?}");
            let dates = task.start.zip(task.due);
            assert!(dates.is_none_or(|(start, due)| start <= due.date()), "{task:?}");
            let work = task.start.zip(task.work_at);
            assert!(work.is_none_or(|(start, work)| start <= work.date()), "{task:?}");
            assert!(task.work_at.map_or(!task.pinned, |at| at.time().is_some()), "{task:?}");
            assert!(task.fixed.is_none() || task.fixed_moment().is_some(), "{task:?}");
        }
        count
    }

    fn check_leave(&self, leave: &Leave, difference: &Difference) {
        for (id, change) in difference {
            let is_named = self.lineage(*id).any(|task| leave.tasks.contains(&task.id));
            let is_allowed = match change {
                (None, _) => leave.adds,
                (Some(_), None) => (is_named && leave.deletes) || self.is_taken_back(*id, leave),
                (Some(before), Some(after)) => {
                    let fields = changed_fields(before, after);
                    // Neighbours may be shifted to make room.
                    (is_named || fields == ["position"])
                        && fields.iter().all(|field| leave.fields.contains(&field.as_str()))
                }
            };
            assert!(is_allowed, "nobody asked for this: {change:#?}");
        }
    }

    /// Whether it is, or is under, the next task of a repeat that is being reopened.
    fn is_taken_back(&self, id: TaskId, leave: &Leave) -> bool {
        let named = || leave.tasks.iter().filter_map(|id| self.tasks.get(id));
        let follows = |next: &Task| {
            named().any(|done| done.status == Status::Done && done.title == next.title)
        };
        leave.fields.contains(&"status")
            && self.lineage(id).any(|task| task.repeat.is_some() && follows(task))
    }

    fn lineage(&self, id: TaskId) -> impl Iterator<Item = &Task> {
        std::iter::successors(self.tasks.get(&id), |task| self.tasks.get(&task.parent?))
    }

    fn check_reversal(&self, undoing: bool, was_named: bool, batch: BatchId, made: &Difference) {
        let turned = |(before, after): (Option<Task>, Option<Task>)| {
            if undoing { (after, before) } else { (before, after) }
        };
        let whole = self.batches[&batch].clone().into_iter();
        let whole: Difference = whole.map(|(id, change)| (id, turned(change))).collect();
        for (id, change) in made {
            assert_eq!(Some(change), whole.get(id), "not what the batch did");
        }
        if let Some(latest) = self.latest.filter(|_| undoing && !was_named) {
            assert_eq!((batch, made), (latest, &whole), "not the whole of the last change");
        }
    }
}

fn check_receipt(changes: &[Change], difference: &Difference) {
    assert_eq!(task_ids(changes), difference.keys().copied().collect(), "{changes:?}");
    for change in changes.iter().filter(|change| change.kind == RecordKind::Task) {
        match &difference[&change.id.parse().expect("an id")] {
            (None, _) => assert_eq!(change.action, Action::Added),
            (_, None) => assert_eq!(change.action, Action::Deleted),
            (Some(before), Some(after)) => {
                assert_eq!(change.fields, changed_fields(before, after));
                let is_completed = after.status == Status::Done && before.status != Status::Done;
                assert_eq!(change.action == Action::Completed, is_completed);
            }
        }
    }
}

fn every_task(door: &Door) -> Tasks {
    let mut query = TaskQuery::default();
    query.filter.statuses = Some(Status::ALL.to_vec());
    let rows = door.assistant.tasks().list_tasks(query).expect("the tasks").tasks;
    rows.into_iter().map(|row| (row.task.id, row.task)).collect()
}

fn difference(before: &Tasks, after: &Tasks) -> Difference {
    let ids = before.keys().chain(after.keys()).filter(|id| before.get(id) != after.get(id));
    ids.map(|id| (*id, (before.get(id).cloned(), after.get(id).cloned()))).collect()
}

fn changed_fields(before: &Task, after: &Task) -> Vec<String> {
    let (before, after) = (json!(before), json!(after));
    let fields = after.as_object().expect("fields").iter();
    fields.filter(|(name, value)| before[name] != **value).map(|(name, _)| name.clone()).collect()
}

fn task_ids(changes: &[Change]) -> BTreeSet<TaskId> {
    let tasks = changes.iter().filter(|change| change.kind == RecordKind::Task);
    tasks.map(|change| change.id.parse().expect("an id")).collect()
}
