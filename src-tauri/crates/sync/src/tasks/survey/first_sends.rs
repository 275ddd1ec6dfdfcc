//! New tasks that were sent with no answer, and that the server does not have.

use std::collections::{BTreeMap, HashSet};

use base::{Result, text};
use store::{FirstSend, SyncLink};

use super::Surveyor;
use crate::dav::{Fetched, refused};

impl<'a> Surveyor<'a, '_> {
    /// Those that are in no list that has been looked through.
    pub(super) fn unanswered(&self) -> Vec<(&'a SyncLink, &'a FirstSend)> {
        let links = self.ledger.links.values().filter(|link| !self.copies.contains_key(&link.uid));
        links.filter_map(|link| Some((link, link.first_send()?))).collect()
    }

    /// `just_sent` has the uids of those that this very sync has sent.
    pub(super) async fn trace_first_sends(&mut self, just_sent: &HashSet<String>) -> Result<()> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (link, FirstSend { href, since }) in self.unanswered() {
            groups.entry((link.list, since)).or_default().push((link, href));
        }
        for ((id, since), sent) in groups {
            let (Some(list), path) = (self.ledger.list(id), self.ledger.href_of(id)) else {
                continue;
            };
            let hrefs: Vec<_> = sent.iter().map(|(_, href)| href.to_string()).collect();
            let mut items = self.session.dav.fetch(path, &hrefs).await?;
            let removed = match since {
                Some(token) => self.session.dav.removed_since(path, token).await?,
                None => None,
            };
            for (link, href) in sent {
                let fate = match (items.remove(href).unwrap_or(Fetched::Gone), &removed) {
                    (Fetched::Gone, Some(removed)) if removed.contains(href) => {
                        &mut self.survey.gone
                    }
                    (Fetched::Gone, None) if !just_sent.contains(&link.uid) => {
                        &mut self.survey.perhaps_gone
                    }
                    (Fetched::Gone, _) => &mut self.survey.never_arrived,
                    (Fetched::Refused(status), _) => {
                        let what = text!("confirm whether it has this task", "确认是否已有此任务");
                        let error = refused(&self.session.dav.host(), status, &what);
                        self.session.report(Some(link.task), error);
                        &mut self.survey.held
                    }
                    (found, _) => {
                        self.read(list, href.clone(), found);
                        continue;
                    }
                };
                fate.insert(link.uid.clone());
            }
        }
        Ok(())
    }
}
