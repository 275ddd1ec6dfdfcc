//! Finds out what has changed on the server since each task was last synced.

mod copies;
mod first_sends;

use std::collections::{BTreeMap, HashMap, HashSet};

use base::{Code, Error, Result, shorten, text};
use exchange::shared::{self, SharedTask};
use store::{SyncLink, SyncList, SyncListId, Task};
use tokio::sync::mpsc;

use self::copies::SpareCopy;
use super::{ledger::Ledger, lists::collection_of};
use crate::{
    dav::{Collection, Fetched, Item, Kind, refused},
    session::Session,
};

/// A task as the server has it.
pub(super) struct Remote {
    pub list: SyncListId,
    pub href: String,
    pub etag: String,
    pub shared: SharedTask,
    /// With the project of its list, and no id or parent.
    pub task: Task,
    /// The item, if it has other apps' own fields.
    pub kept: Option<String>,
}

#[derive(Default)]
pub(super) struct Survey {
    /// The tasks that are new or have changed, by their uids.
    pub changed: HashMap<String, Remote>,
    /// The uids of those that the server says it no longer has.
    pub gone: HashSet<String>,
    /// The uids of the new tasks that were sent with no answer and are not there: those that may have
    /// been deleted since, and those that cannot have been.
    pub perhaps_gone: HashSet<String>,
    pub never_arrived: HashSet<String>,
    /// The items of ours that another Factotum has also made in another list.
    spare_copies: Vec<SpareCopy>,
    /// The uids of the tasks that stay as they are, since such an item could not be read or deleted.
    pub held: HashSet<String>,
    /// The lists whose contents the server would not name.
    pub unreadable: HashSet<SyncListId>,
    /// The lists that were looked through. One that could not be read whole has no version.
    pub versions: HashMap<SyncListId, Option<String>>,
}

struct Surveyor<'a, 'b> {
    session: &'a mut Session<'b>,
    ledger: &'a Ledger,
    by_href: HashMap<&'a str, &'a SyncLink>,
    /// Each item that was read, under its uid.
    copies: HashMap<String, Vec<Remote>>,
    /// The links whose items were not where they had been.
    missing: Vec<&'a SyncLink>,
    /// The lists with an item that the server would not send.
    withheld: HashSet<SyncListId>,
    survey: Survey,
}

impl Survey {
    pub(super) async fn make(
        session: &mut Session<'_>,
        ledger: &Ledger,
        collections: &[Collection],
        just_sent: &HashSet<String>,
    ) -> Result<Self> {
        let by_href =
            ledger.links.values().filter_map(|it| Some((it.href.as_deref()?, it))).collect();
        let (copies, missing, withheld, survey) = Default::default();
        let mut surveyor = Surveyor { session, ledger, by_href, copies, missing, withheld, survey };
        let unread =
            ledger.links.values().filter(|link| link.href.is_some() && link.etag.is_none());
        let unread: HashSet<_> = unread.map(|link| link.list).collect();
        let chosen = ledger.lists.iter().filter(|list| list.chosen);
        let pairs = chosen.filter_map(|list| Some((list, collection_of(list, collections)?)));
        let (same, changed): (Vec<_>, Vec<_>) = pairs.partition(|(list, collection)| {
            list.version.is_some()
                && list.version == collection.version
                && !unread.contains(&list.id)
        });
        surveyor.look_through(&changed).await?;
        // It may have been moved since the versions were read.
        let is_missing = |link: &&SyncLink| !surveyor.copies.contains_key(&link.uid);
        if surveyor.missing.iter().any(is_missing) || !surveyor.unanswered().is_empty() {
            surveyor.look_through(&same).await?;
            surveyor.confirm_missing().await?;
            surveyor.trace_first_sends(just_sent).await?;
        }
        surveyor.choose_among_copies();
        Ok(surveyor.survey)
    }
}

impl<'a> Surveyor<'a, '_> {
    /// The server works on the next list while we read the last.
    async fn look_through(&mut self, lists: &[(&SyncList, &Collection)]) -> Result<()> {
        let request = |(list, collection): &(&SyncList, &Collection)| {
            let links = self.links_in(list);
            // If most of them have to be read, they are read in the same request.
            let with_text = links.iter().filter(|it| it.etag.is_some()).count() <= links.len() / 2;
            (collection.href.clone(), with_text)
        };
        let requests: Vec<_> = lists.iter().map(request).collect();
        let (dav, (sender, mut listings)) = (self.session.dav.clone(), mpsc::channel(1));
        tokio::spawn(async move {
            for (href, with_text) in requests {
                let listing = dav.list(&href, Kind::Tasks, with_text).await;
                let is_hopeless = listing.as_ref().is_err_and(|it| it.code != Code::SyncRefused);
                if sender.send(listing).await.is_err() || is_hopeless {
                    return;
                }
            }
        });
        for (list, collection) in lists {
            let listing =
                listings.recv().await.ok_or_else(|| Error::internal("a list is missing"))?;
            self.compare(list, collection, listing).await?;
        }
        Ok(())
    }

    fn links_in(&self, list: &SyncList) -> Vec<&'a SyncLink> {
        self.by_href.values().copied().filter(|link| link.list == list.id).collect()
    }

    async fn compare(
        &mut self,
        list: &SyncList,
        collection: &Collection,
        listing: Result<BTreeMap<String, Item>>,
    ) -> Result<()> {
        self.survey.versions.insert(list.id, collection.version.clone());
        let mut items = match listing {
            Err(error) if error.code == Code::SyncRefused => {
                let (name, why) = (&collection.name, error.message);
                let message = text!(
                    "The list “{name}” was not synced. {why}",
                    "列表“{name}”未能同步。{why}",
                    why
                );
                self.session.report(None, Error { message, ..error });
                self.survey.versions.insert(list.id, None);
                self.survey.unreadable.insert(list.id);
                return Ok(());
            }
            items => items?,
        };
        for link in self.links_in(list) {
            let href = link.href.as_deref().unwrap_or_default();
            match items.get(href) {
                None => self.missing.push(link),
                Some(item) if item.etag.is_empty() || link.etag.as_ref() != Some(&item.etag) => {}
                Some(_) => drop(items.remove(href)),
            }
        }
        for (href, fetched) in self.session.dav.complete(&collection.href, items).await? {
            if matches!(fetched, Fetched::Gone) {
                self.survey.versions.insert(list.id, None);
            }
            self.read(list, href, fetched);
        }
        Ok(())
    }

    /// An item counts as deleted only if the server says so when it is asked for that one.
    async fn confirm_missing(&mut self) -> Result<()> {
        let mut asked = BTreeMap::<_, Vec<_>>::new();
        for link in self.missing.iter().filter(|link| !self.copies.contains_key(&link.uid)) {
            asked.entry(link.list).or_default().extend(link.href.clone());
        }
        for (id, hrefs) in asked {
            let Some(list) = self.ledger.list(id) else { continue };
            for (href, fetched) in self.session.dav.fetch(self.ledger.href_of(id), &hrefs).await? {
                let Some(link) = self.by_href.get(href.as_str()) else { continue };
                if matches!(fetched, Fetched::Gone) {
                    self.survey.gone.insert(link.uid.clone());
                } else {
                    self.missing.retain(|missing| missing.uid != link.uid);
                    self.survey.versions.insert(id, None);
                    self.read(list, href, fetched);
                }
            }
        }
        Ok(())
    }

    fn read(&mut self, list: &SyncList, href: String, fetched: Fetched) {
        let link = self.by_href.get(href.as_str()).copied();
        let read = match fetched {
            Fetched::Gone => return,
            Fetched::Found { etag, text } => {
                read_task(self.session, &text).map(|task| task.map(|task| (etag, text, task)))
            }
            Fetched::Refused(status) => {
                self.withheld.insert(list.id);
                Err(refused(&self.session.dav.host(), status, &text!("send it", "发送它")))
            }
        };
        match read {
            Ok(Some((etag, text, (shared, mut task)))) => {
                // An app may put another task in the place of one that it deletes.
                self.survey
                    .gone
                    .extend(link.map(|it| it.uid.clone()).filter(|uid| *uid != task.uid));
                task.project = Some(list.project.clone()).filter(|name| !name.is_empty());
                let copies = self.copies.entry(task.uid.clone()).or_default();
                let kept = shared::worth_keeping(&text);
                copies.push(Remote { list: list.id, href, etag, shared, task, kept });
            }
            Ok(None) => {}
            Err(Error { code, message, suggestion }) => {
                let name = shorten(href.rsplit('/').next().unwrap_or_default(), 80);
                let message = text!(
                    "The item {name} on the server was not synced. {message}",
                    "服务器上的条目 {name} 未能同步。{message}",
                    message
                );
                self.session.report(link.map(|it| it.task), Error { code, message, suggestion });
                self.survey.versions.insert(list.id, None);
            }
        }
    }
}

/// Nothing if the item is not a task.
pub(crate) fn read_task(session: &Session<'_>, text: &str) -> Result<Option<(SharedTask, Task)>> {
    let now = session.store.now();
    let Some(shared) = shared::read(text, &now)? else { return Ok(None) };
    let untitled = text!("Untitled", "无标题");
    let task = Task::of_shared(&shared, untitled.get(session.language), &now)?;
    Ok(Some((shared, task)))
}
