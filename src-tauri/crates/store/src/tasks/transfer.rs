//! Between stored tasks and the items of other apps' files.

use std::{collections::HashMap, path::Path};

use base::Result;
use exchange::{Format, Item, Problem, Reading};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;
use when::DateOrder;

use super::{fields::check_level, rows};
use crate::{
    Author, Receipt, Store, Task, TaskId,
    journal::Writer,
    sql::{Db, Queries},
};

const SAMPLE: usize = 50;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ImportRequest {
    pub path: String,
    /// Says what would happen, and saves nothing.
    pub dry_run: bool,
    pub format: Option<Format>,
    /// Needed only for a file whose dates can be read either way.
    pub date_order: Option<DateOrder>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportOutcome {
    pub format: Format,
    pub imported: u32,
    /// Tasks that were already here.
    pub duplicates: u32,
    /// Rows that were not imported.
    pub skipped: Vec<Problem>,
    /// Rows that were, with something to know.
    pub warnings: Vec<Problem>,
    /// The first fifty tasks.
    pub sample: Vec<Task>,
    pub receipt: Receipt,
}

impl Store {
    /// Adds a file's tasks that are not here yet, as one batch.
    pub fn import(
        &self,
        author: &Author,
        request: &ImportRequest,
        order: DateOrder,
    ) -> Result<ImportOutcome> {
        let path = Path::new(&request.path);
        let file = base::read_file(path, exchange::MAX_BYTES)?;
        let (format, stated_order) = (request.format, request.date_order);
        let options = exchange::Options { now: self.now(), order, format, stated_order };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let reading = exchange::read(&name, &file, &options)?;
        check_levels(&reading.items)?;
        if request.dry_run {
            // It only reads, so a long preview holds up no one's writes.
            return self.read(|db| {
                Writer::new(db, self.now(), author).import(&file, reading, |_, task| Ok(task))
            });
        }
        let written =
            self.journalled(author, |writer| writer.import(&file, reading, Writer::insert))?;
        Ok(ImportOutcome { receipt: written.receipt, ..written.value })
    }

    /// All the tasks as a file's text, and how many they are.
    pub fn export(&self, format: Format) -> Result<(String, u32)> {
        let items = self.items()?;
        let count = u32::try_from(items.len()).unwrap_or(u32::MAX);
        Ok((exchange::write(format, &items, &self.now())?, count))
    }

    /// Every task in the manual order, each subtask straight after its parent.
    fn items(&self) -> Result<Vec<Item>> {
        let sql = "SELECT * FROM tasks ORDER BY position DESC, id DESC";
        let mut children: HashMap<_, Vec<_>> = HashMap::new();
        for task in self.read_at_length(|db| db.rows(sql, [], rows::read))? {
            children.entry(task.parent).or_default().push(task);
        }
        let mut items = Vec::new();
        let mut under = |id, parent| {
            children.remove(&id).into_iter().flatten().map(move |task: Task| (task, parent))
        };
        let mut waiting: Vec<_> = under(None, None).collect();
        while let Some((task, parent)) = waiting.pop() {
            waiting.extend(under(Some(task.id), Some(items.len())));
            items.push(to_item(task, parent));
        }
        Ok(items)
    }
}

/// So that a preview refuses what the import would.
fn check_levels(items: &[Item]) -> Result<()> {
    let mut levels = Vec::with_capacity(items.len());
    for item in items {
        let level = item.parent.and_then(|parent| levels.get(parent)).map_or(1, |above| above + 1);
        check_level(level)?;
        levels.push(level);
    }
    Ok(())
}

/// What makes two tasks the same, in formats that give them no id.
type Likeness = (String, Option<String>, Option<jiff::civil::Date>, bool);

fn likeness(task: &Task) -> Likeness {
    let due = task.due.map(|due| due.date());
    (task.title.clone(), task.project.clone(), due, task.status.is_closed())
}

impl Writer<'_> {
    fn import(
        &mut self,
        file: &[u8],
        reading: Reading,
        keep: impl Fn(&mut Self, Task) -> Db<Task>,
    ) -> Db<ImportOutcome> {
        let Reading { format, items, skipped, warnings } = reading;
        let digest: String =
            Sha256::digest(file)[..12].iter().map(|byte| format!("{byte:02x}")).collect();
        let mut by_uid = HashMap::new();
        let mut alike: HashMap<Likeness, Vec<TaskId>> = HashMap::new();
        for task in self.db.rows("SELECT * FROM tasks ORDER BY id DESC", [], rows::read)? {
            alike.entry(likeness(&task)).or_default().push(task.id);
            by_uid.insert(task.uid, task.id);
        }
        let mut outcome = ImportOutcome {
            format,
            imported: 0,
            duplicates: 0,
            skipped,
            warnings,
            sample: Vec::new(),
            receipt: Receipt::default(),
        };
        let mut ids: Vec<Option<TaskId>> = Vec::with_capacity(items.len());
        for (index, item) in items.into_iter().enumerate() {
            let (line, has_uid) = (item.line, item.uid.is_some());
            let parent = item.parent.and_then(|parent| *ids.get(parent)?);
            // A uid from the file's digest still matches after the task has been edited.
            let mut task =
                from_item(item, format!("{digest}-{index}"), parent, self.now.timestamp());
            if let Err(refusal) = task.tidy() {
                outcome.skipped.push(Problem { line, reason: refusal.message });
                ids.push(None);
                continue;
            }
            self.respell(&mut task)?;
            let twin = || alike.get_mut(&likeness(&task)).filter(|_| !has_uid)?.pop();
            if let Some(id) = by_uid.get(&task.uid).copied().or_else(twin) {
                outcome.duplicates += 1;
                ids.push(Some(id));
                continue;
            }
            let task = keep(self, task)?;
            outcome.imported += 1;
            ids.push(Some(task.id));
            if outcome.sample.len() < SAMPLE {
                outcome.sample.push(task);
            }
        }
        Ok(outcome)
    }
}

fn from_item(item: Item, uid: String, parent: Option<TaskId>, now: Timestamp) -> Task {
    let whole = |at: Timestamp| Timestamp::from_second(at.as_second()).unwrap_or(at);
    let mut task = Task {
        uid: item.uid.unwrap_or(uid),
        title: item.title,
        notes: item.notes,
        priority: item.priority,
        status: item.status,
        due: item.due,
        start: item.start,
        someday: item.someday,
        reminders: item.reminders,
        project: item.project,
        heading: item.heading,
        tags: item.tags,
        parent,
        created: whole(item.created.or(item.completed).unwrap_or(now)),
        completed: item.status.is_closed().then(|| whole(item.completed.unwrap_or(now))),
        ..Task::default()
    };
    task.set_recurrence(item.repeat.as_ref());
    task
}

fn to_item(task: Task, parent: Option<usize>) -> Item {
    Item {
        line: 0,
        repeat: task.recurrence(),
        uid: Some(task.uid),
        title: task.title,
        notes: task.notes,
        priority: task.priority,
        status: task.status,
        due: task.due,
        start: task.start,
        someday: task.someday,
        reminders: task.reminders,
        project: task.project,
        heading: task.heading,
        tags: task.tags,
        parent,
        created: Some(task.created),
        completed: task.completed,
    }
}
