//! Publishes the time that tasks take up, as events. An event that we did not make is never touched.

use std::collections::{BTreeMap, HashMap, HashSet};

use base::{Error, Result, digest, text};
use exchange::shared::Block;
use jiff::Timestamp;
use store::{Store, Task, TaskId};
use when::Reminder;

use crate::{
    dav::{Collection, Fetched, Outcome, refused},
    session::Session,
    tasks::{Belongs, Ledger},
};

const CHANGES_IN_A_BATCH: usize = 100;

/// An event as it is to be.
pub(crate) struct Wanted {
    task: TaskId,
    block: Block,
    digest: String,
}

/// The events to write or, where there is none, to delete, by their paths.
pub(crate) fn changes(
    store: &Store,
    ledger: &Ledger,
    calendar: Option<&str>,
) -> Result<BTreeMap<String, Option<Wanted>>> {
    let archived = store.projects().archived_names()?;
    let is_published = |task: &Task| {
        !task.status.is_closed()
            && ledger.belongs(task) != Belongs::Nowhere
            && task.project.as_ref().is_none_or(|project| !archived.contains(project))
    };
    let (mut published, mut changes) = (store.syncing().blocks()?, BTreeMap::new());
    for (uid, task) in ledger.tasks.iter().filter(|(_, task)| is_published(task)) {
        let Some((calendar, block)) = calendar.zip(block_of(uid, task)) else { continue };
        let href = format!("{calendar}{}.ics", block.uid);
        let digest = digest(&block.write(Timestamp::UNIX_EPOCH)?);
        if published.remove(&href).as_ref() != Some(&digest) {
            changes.insert(href, Some(Wanted { task: task.id, block, digest }));
        }
    }
    changes.extend(published.into_keys().map(|href| (href, None)));
    Ok(changes)
}

fn block_of(uid: &str, task: &Task) -> Option<Block> {
    let start = task.block()?.start;
    let is_at_due = task.is_at_its_due_time();
    let before_start = |at| start.duration_since(at).as_mins();
    let alarms = task.reminders.iter().filter_map(|reminder| match *reminder {
        Reminder::Before { minutes } => {
            Some(before_start(Reminder::moment(task.due?)) + i64::from(minutes))
        }
        Reminder::BeforeWork { minutes } => Some(minutes.into()),
        Reminder::At { at } | Reminder::Fixed { at, .. } => {
            Some(before_start(Reminder::moment(at)))
        }
    });
    // Any other repeat has only its next time, and gets the one after when that is done.
    let repeat = task.recurrence().filter(|repeat| {
        let is_plain = repeat.is_standard() && !repeat.after_completion();
        is_plain && is_at_due && task.original_due.is_none()
    });
    let fixed = task.fixed_moment().zip(task.zone()).filter(|_| is_at_due);
    Some(Block {
        uid: format!("factotum-{}", digest(uid)),
        title: task.title.clone(),
        start,
        fixed: fixed.map(|(at, zone)| at.to_zoned_datetime(zone)),
        minutes: task.length(),
        repeat,
        alarms: alarms.collect(),
    })
}

/// Returns whether anything was written. `failed` has the paths that this sync has given up on.
pub(crate) async fn publish(
    session: &mut Session<'_>,
    collections: &[Collection],
    failed: &mut HashSet<String>,
) -> Result<bool> {
    let (store, calendar) = (session.store, session.account.blocks_calendar.clone());
    let published = store.syncing().blocks()?;
    if calendar.is_none() && published.is_empty() {
        return Ok(false);
    }
    if calendar.as_ref().is_some_and(|href| collections.iter().all(|it| it.href != *href)) {
        session.report(None, calendar_gone());
        // It may come back without them.
        let in_doubt: Vec<_> = published.keys().map(|href| (href.as_str(), Some(""))).collect();
        store.syncing().note_blocks(&in_doubt)?;
        return Ok(false);
    }
    let mut changes = changes(store, &Ledger::read(store)?, calendar.as_deref())?;
    changes.retain(|href, _| !failed.contains(href));
    let mut changes: Vec<_> = changes.into_iter().collect();
    // A server may allow a uid only once, so an event leaves one calendar before it enters another.
    changes.sort_by_key(|(_, wanted)| wanted.is_some());
    for batch in changes.chunks(CHANGES_IN_A_BATCH) {
        let begun: Vec<_> = batch.iter().map(|(href, _)| (href.as_str(), Some(""))).collect();
        store.syncing().note_blocks(&begun)?;
        let mut items = fetch(session, batch).await?;
        let mut done = Vec::new();
        for (href, wanted) in batch {
            let item = items.remove(href).unwrap_or(Fetched::Gone);
            match write(session, href, item, wanted.as_ref()).await? {
                Outcome::Done(_) => {
                    done.push((href.as_str(), wanted.as_ref().map(|it| &*it.digest)))
                }
                Outcome::Stale => {}
                Outcome::Refused(status) => {
                    failed.insert(href.clone());
                    let what = text!("change the event for a task", "更改任务对应的日程");
                    let error = refused(&session.dav.host(), status, &what);
                    session.report(wanted.as_ref().map(|wanted| wanted.task), error);
                }
            }
        }
        store.syncing().note_blocks(&done)?;
    }
    Ok(!changes.is_empty())
}

async fn fetch(
    session: &Session<'_>,
    changes: &[(String, Option<Wanted>)],
) -> Result<HashMap<String, Fetched>> {
    let mut by_calendar = BTreeMap::<_, Vec<_>>::new();
    for (href, _) in changes {
        let calendar = &href[..href.rfind('/').map_or(0, |slash| slash + 1)];
        by_calendar.entry(calendar).or_default().push(href.clone());
    }
    let mut items = HashMap::new();
    for (calendar, hrefs) in by_calendar {
        items.extend(session.dav.fetch(calendar, &hrefs).await?);
    }
    Ok(items)
}

async fn write(
    session: &Session<'_>,
    href: &str,
    item: Fetched,
    wanted: Option<&Wanted>,
) -> Result<Outcome> {
    let etag = match item {
        Fetched::Found { etag, text } if Block::is_in(&text) => Some(etag),
        Fetched::Found { .. } => return Ok(Outcome::Done(None)),
        Fetched::Gone => None,
        Fetched::Refused(status) => return Ok(Outcome::Refused(status)),
    };
    match (wanted, etag) {
        (Some(Wanted { block, .. }), etag) => {
            let text = block.write(session.store.now().timestamp())?;
            Ok(session.dav.put(href, etag.as_deref(), &text).await?)
        }
        (None, Some(etag)) => Ok(session.dav.delete(href, &etag).await?),
        (None, None) => Ok(Outcome::Done(None)),
    }
}

fn calendar_gone() -> Error {
    Error::new(
        "calendar_gone",
        text!(
            "The calendar where your tasks' times are published is no longer on the server.",
            "用于发布任务时间的日历已不在服务器上。"
        ),
        text!("Choose another calendar in Settings > Sync.", "请在“设置 > 同步”中另选一个日历。"),
    )
}
