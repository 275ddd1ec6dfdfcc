//! One uid in several places, as after a move that was cut short.

use std::collections::HashSet;

use base::{Error, Result, text};
use store::{Marks, SyncIntent, SyncLink};

use super::{Remote, Survey, Surveyor};
use crate::{
    dav::Outcome,
    session::Session,
    tasks::{Belongs, Ledger},
};

pub(super) struct SpareCopy {
    uid: String,
    href: String,
    etag: String,
}

impl Survey {
    /// Returns whether any was deleted. Only its link says that a copy is ours, so a task does not
    /// follow the other copy before ours is gone.
    pub(in crate::tasks) async fn delete_spare_copies(
        &mut self,
        session: &mut Session<'_>,
        ledger: &Ledger,
    ) -> Result<bool> {
        let mut has_deleted = false;
        for SpareCopy { uid, href, etag } in std::mem::take(&mut self.spare_copies) {
            if let Outcome::Done(_) = session.dav.delete(&href, &etag).await? {
                has_deleted = true;
                continue;
            }
            session.report(ledger.links.get(&uid).map(|link| link.task), in_two_lists());
            self.versions.extend(self.changed.remove(&uid).map(|other| (other.list, None)));
            self.held.insert(uid);
        }
        Ok(has_deleted)
    }
}

impl Surveyor<'_, '_> {
    /// Every Factotum follows the same one of them.
    pub(super) fn choose_among_copies(&mut self) {
        let missing: HashSet<_> = self.missing.iter().map(|link| &link.uid).collect();
        for (uid, mut copies) in std::mem::take(&mut self.copies) {
            copies.sort_by(|one, other| one.href.cmp(&other.href));
            let link = self.ledger.links.get(&uid);
            let is_still_there = !self.survey.gone.remove(&uid) && !missing.contains(&uid);
            if link.is_some_and(|link| self.may_have_unread_copy(link, &copies)) {
                self.survey.versions.extend(copies.iter().map(|copy| (copy.list, None)));
                self.survey.held.insert(uid);
                continue;
            }
            let unchanged = link.filter(|link| {
                let was_read = |href: &String| copies.iter().any(|copy| copy.href == *href);
                is_still_there && link.href.as_ref().is_some_and(|href| !was_read(href))
            });
            let is_ours_first =
                unchanged.is_some_and(|it| it.href.as_ref() < Some(&copies[0].href));
            let followed = (!is_ours_first).then(|| copies.remove(0));
            // What two Factotums made of one task has all been merged, so ours of the two can go.
            let writes = followed.as_ref().map(|it| &it.shared.writes);
            let may_go = writes.or(link.map(|it| &it.base.writes)).is_some_and(|it| !it.is_empty());
            let mut others = Vec::new();
            for copy in copies {
                let is_ours = link.is_some_and(|link| {
                    self.may_have_made(link, &copy) && is_as_we_left_it(link, &copy)
                });
                others.push((copy.list, copy.href, copy.etag, is_ours));
            }
            if let Some(SyncLink { list, href: Some(href), etag: Some(etag), base, .. }) =
                unchanged.filter(|_| !is_ours_first)
            {
                others.push((*list, href.clone(), etag.clone(), !base.writes.is_empty()));
            }
            for (list, href, etag, is_ours) in others {
                self.survey.versions.insert(list, None);
                if may_go && is_ours {
                    self.survey.spare_copies.push(SpareCopy { uid: uid.clone(), href, etag });
                } else {
                    self.session.report(link.map(|link| link.task), in_two_lists());
                }
            }
            self.survey.changed.extend(followed.map(|remote| (uid, remote)));
        }
    }

    /// Any other copy may be the first half of another app's move, which would then delete the last.
    fn may_have_made(&self, link: &SyncLink, copy: &Remote) -> bool {
        let task = self.ledger.tasks.get(&link.uid);
        copy.list == link.list
            || link.intent == Some(SyncIntent::Move(copy.list))
            || task.is_some_and(|task| self.ledger.belongs(task) == Belongs::In(copy.list))
    }

    /// Whether our own copy may be in a list that could not be read whole.
    fn may_have_unread_copy(&self, link: &SyncLink, copies: &[Remote]) -> bool {
        let target = if let Some(SyncIntent::Move(list)) = link.intent { Some(list) } else { None };
        [link.list].iter().chain(&target).any(|list| {
            (self.survey.unreadable.contains(list) || self.withheld.contains(list))
                && copies.iter().all(|copy| copy.list != *list)
                && (link.etag.is_none() || link.intent.is_some())
        })
    }
}

/// Whether an item is as we last wrote it, or says just what we last merged.
fn is_as_we_left_it(link: &SyncLink, Remote { shared, task, .. }: &Remote) -> bool {
    if let Some(SyncIntent::Write(write)) = &link.intent
        && (&write.base.writes, &write.edition) == (&shared.writes, &shared.edition)
    {
        return true;
    }
    !shared.writes.is_empty()
        && shared.writes == link.base.writes
        && Marks::of(task, shared.parent.clone()) == link.base.theirs
}

fn in_two_lists() -> Error {
    Error::new(
        "task_in_two_lists",
        text!(
            "The server has the same task in two lists, so only one copy is synced.",
            "服务器上有两个列表包含同一个任务，只有其中一份会同步。"
        ),
        text!("Delete the other copy in the app that made it.", "请在创建它的应用中删除另一份。"),
    )
}
