//! Sends changes to the server. What is about to be asked is stored first, so that a crash or a
//! lost reply cannot make our own change look like somebody else's.

use std::collections::{BTreeMap, btree_map::Entry};

use base::{Error, Result, text};
use store::{SyncIntent, SyncLink};

use super::{
    Progress,
    asking::{PRECONDITION_FAILED, Tokens, ask_all},
    filling::fill_new_lists,
    ledger::Ledger,
    outgoing::{Job, Work},
    requests::{Prepared, Preparer, Request},
};
use crate::{
    dav::{Collection, Outcome, refused},
    session::Session,
};

const JOBS_IN_A_BATCH: usize = 100;
/// How often one sync offers a task that the server refuses.
const TRIES: u32 = 3;
/// If this many fail and none succeeds, the fault is the server's and not the tasks'.
const ALL_FAILING: usize = 20;

/// Returns whether another round is needed.
pub(super) async fn send(
    session: &mut Session<'_>,
    ledger: &Ledger,
    collections: &[Collection],
    mut jobs: Vec<Job<'_>>,
    progress: &mut Progress,
) -> Result<bool> {
    jobs.retain(|job| progress.refusals.get(&job.link.uid).is_none_or(|count| *count < TRIES));
    jobs.retain(|job| {
        let hrefs: Vec<_> = job.lists().map(|list| ledger.href_of(list)).collect();
        let closed = collections.iter().find(|it| !it.is_writable && hrefs.contains(&&*it.href));
        closed.inspect(|closed| session.report(None, read_only(&closed.name))).is_none()
    });
    let mut has_asked = fill_new_lists(session, ledger, collections, &mut jobs, progress).await?;
    let mut tokens = Tokens::new();
    for job in jobs.iter().filter(|job| matches!(job.work, Work::Create(..))) {
        progress.created.insert(job.link.uid.clone());
        if let Entry::Vacant(entry) = tokens.entry(job.link.list) {
            entry.insert(session.dav.sync_token(ledger.href_of(job.link.list)).await?);
        }
    }
    for batch in jobs.chunks(JOBS_IN_A_BATCH) {
        let prepared = prepare(session, ledger, batch, progress).await?;
        let links: Vec<_> = prepared.iter().map(|it| it.link.clone()).collect();
        session.store.syncing().change_links(&links, &[])?;
        has_asked |= prepared.iter().any(|it| it.request.is_some() || it.link.etag.is_none());
        carry_out(session, prepared, &tokens, progress).await?;
    }
    Ok(has_asked)
}

async fn prepare(
    session: &mut Session<'_>,
    ledger: &Ledger,
    jobs: &[Job<'_>],
    progress: &mut Progress,
) -> Result<Vec<Prepared>> {
    let mut sources = BTreeMap::<_, Vec<_>>::new();
    for source in jobs.iter().filter_map(Job::source) {
        sources.entry(source.list).or_default().extend(source.href.clone());
    }
    let mut items = BTreeMap::new();
    for (list, hrefs) in sources {
        items.extend(session.dav.fetch(ledger.href_of(list), &hrefs).await?);
    }
    let mut prepared = Vec::new();
    for job in jobs {
        match (Preparer { session, ledger, items: &items }).prepare(job) {
            Ok(ready) => prepared.push(ready),
            Err(error) => {
                progress.refusals.insert(job.link.uid.clone(), TRIES);
                session.report(Some(job.link.task), error);
            }
        }
    }
    Ok(prepared)
}

async fn carry_out(
    session: &mut Session<'_>,
    prepared: Vec<Prepared>,
    tokens: &Tokens,
    progress: &mut Progress,
) -> Result<()> {
    let (answered, mut failure) = ask_all(session, prepared, tokens).await;
    let what = text!("accept this change", "接收此更改");
    let failed = |(.., outcome): &(_, _, Outcome)| matches!(outcome, Outcome::Refused(500..));
    if let Some((.., Outcome::Refused(status))) = answered.first()
        && answered.len() >= ALL_FAILING
        && answered.iter().all(failed)
    {
        failure = Err(refused(
            &session.dav.host(),
            *status,
            &text!("accept any changes", "接收任何更改"),
        ));
    }
    let (mut saved, mut dropped) = (Vec::new(), Vec::new());
    for (mut link, request, outcome) in answered {
        let status = match outcome {
            Outcome::Done(etag) => {
                progress.pushed.insert(link.uid.clone());
                if note_done(&mut link, request, etag) {
                    saved.push(link)
                } else {
                    dropped.push(link.uid)
                }
                continue;
            }
            // Nothing was changed, and the item has to be read again.
            Outcome::Stale => {
                (link.etag, link.intent) = (None, None);
                PRECONDITION_FAILED
            }
            // The intent stays, since a server that fails may have made the change all the same.
            Outcome::Refused(status @ 500..) => status,
            Outcome::Refused(status) => {
                link.set_first_send(None);
                status
            }
        };
        let count = progress.refusals.entry(link.uid.clone()).or_default();
        *count += 1;
        if *count == TRIES {
            session.report(Some(link.task), refused(&session.dav.host(), status, &what));
        }
        saved.push(link);
    }
    session.store.syncing().change_links(&saved, &dropped)?;
    failure
}

/// Returns whether the server still has the task.
fn note_done(link: &mut SyncLink, request: Request, new_etag: Option<String>) -> bool {
    link.etag = None;
    match (request, &mut link.intent) {
        (Request::Put { href, .. }, Some(SyncIntent::Write(write))) => {
            (write.confirmed, write.etag, write.first_send) = (true, new_etag, None);
            link.href = Some(href);
        }
        (Request::Move { to, .. }, Some(SyncIntent::Move(list))) => {
            (link.list, link.href) = (*list, Some(to));
            link.intent = None;
        }
        _ => return false,
    }
    true
}

fn read_only(list: &str) -> Error {
    Error::new(
        "list_read_only",
        text!(
            "The list “{list}” is read-only on the server, so your changes to it stay on this computer.",
            "列表“{list}”在服务器上是只读的，因此你对它的更改只保留在这台电脑上。"
        ),
        text!("Ask its owner to let you edit it.", "请让它的所有者允许你编辑。"),
    )
}
