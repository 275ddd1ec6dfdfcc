//! The tasks and events in a collection. Changes are found by listing ETags, which every server has.

use std::{collections::BTreeMap, sync::atomic::Ordering};

use base::{Result, text};
use quick_xml::escape::escape;

use super::{
    collections::{Answer, NAMESPACES},
    failure,
    transport::{Dav, Halt, Reply, Request, as_folder, path_of},
};

const FETCHED_AT_ONCE: usize = 1_000;
const LOCKED: u16 = 423;
const INSUFFICIENT_STORAGE: u16 = 507;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Tasks,
    Events,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Item {
    /// Empty if the server gave none.
    pub etag: String,
    /// Absent in a listing, unless it was asked for and given.
    pub text: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Fetched {
    Found { etag: String, text: String },
    Gone,
    Refused(u16),
}

/// How a change went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// With the item's new ETag, if the server gave it.
    Done(Option<String>),
    /// The item is not as it was last seen.
    Stale,
    Refused(u16),
}

impl Dav {
    /// A collection's items by their paths. It may have some of another kind too.
    pub(crate) async fn list(
        &self,
        collection: &str,
        kind: Kind,
        with_text: bool,
    ) -> Result<BTreeMap<String, Item>> {
        let component = match kind {
            Kind::Tasks => "VTODO",
            Kind::Events => "VEVENT",
        };
        let data = if with_text { "<c:calendar-data/>" } else { "" };
        let query = format!(
            r#"<c:calendar-query {NAMESPACES}><d:prop><d:getetag/>{data}</d:prop><c:filter>
            <c:comp-filter name="VCALENDAR"><c:comp-filter name="{component}"/></c:comp-filter>
            </c:filter></c:calendar-query>"#
        );
        let answer = self.describe("REPORT", self.url(collection), "1", &query).await?;
        // One item can make a query fail, and some servers cut a long answer short.
        if is_whole(&answer) {
            self.items_in(collection, answer)
        } else {
            self.list_all(collection).await
        }
    }

    /// Items of every kind, without their text. An empty answer cannot pass for an empty
    /// collection, since this one describes the collection too.
    pub(crate) async fn list_all(&self, collection: &str) -> Result<BTreeMap<String, Item>> {
        match self.properties(self.url(collection), "1", "<d:getetag/>").await? {
            Ok((_, all)) if all.is_empty() => Err(failure::cut_off(&self.host())),
            answer => self.items_in(collection, answer),
        }
    }

    fn items_in(&self, collection: &str, answer: Answer) -> Result<BTreeMap<String, Item>> {
        let (url, all) = answer.map_err(|status| {
            let what = text!("send the contents of a list or calendar", "列出列表或日历的内容");
            failure::refused(&self.host(), status, &what)
        })?;
        let items = all.iter().filter_map(|described| {
            let href = path_of(&url.join(described.href.trim()).ok()?);
            let etag = described.text("getetag").unwrap_or_default().to_owned();
            let text = described.text("calendar-data").map(str::to_owned);
            let is_item = !href.ends_with('/') && as_folder(&href) != collection;
            (is_item && described.status != Some(404)).then_some((href, Item { etag, text }))
        });
        Ok(items.collect())
    }

    /// Reads those of a listing's items that came without their text.
    pub(crate) async fn complete(
        &self,
        collection: &str,
        items: BTreeMap<String, Item>,
    ) -> Result<BTreeMap<String, Fetched>> {
        let (mut fetched, mut wanted) = (BTreeMap::new(), Vec::new());
        for (href, Item { etag, text }) in items {
            match text {
                Some(text) => drop(fetched.insert(href, Fetched::Found { etag, text })),
                None => wanted.push(href),
            }
        }
        fetched.extend(self.fetch(collection, &wanted).await?);
        Ok(fetched)
    }

    /// There is an answer for each. One item that the server fails on does not hold up the rest.
    pub(crate) async fn fetch(
        &self,
        collection: &str,
        hrefs: &[String],
    ) -> Result<BTreeMap<String, Fetched>> {
        let mut fetched = BTreeMap::new();
        let mut batches: Vec<_> = hrefs.chunks(FETCHED_AT_ONCE).collect();
        while let Some(batch) = batches.pop() {
            match self.multiget(collection, batch).await? {
                Some(found) => fetched.extend(found),
                None if batch.len() > 2 => batches.extend(batch.chunks(batch.len().div_ceil(2))),
                None => {}
            }
        }
        for href in hrefs {
            if !fetched.contains_key(href) {
                fetched.insert(href.clone(), self.get(href).await?);
            }
        }
        Ok(fetched)
    }

    /// Nothing if the server failed. It may leave some out.
    async fn multiget(
        &self,
        collection: &str,
        hrefs: &[String],
    ) -> Result<Option<Vec<(String, Fetched)>>> {
        let names: String =
            hrefs.iter().map(|it| format!("<d:href>{}</d:href>", escape(it))).collect();
        let body = format!(
            "<c:calendar-multiget {NAMESPACES}><d:prop><d:getetag/><c:calendar-data/></d:prop>\
             {names}</c:calendar-multiget>"
        );
        let (url, all) = match self.describe("REPORT", self.url(collection), "1", &body).await? {
            Ok(answer) => answer,
            Err(500..) => return Ok(None),
            Err(_) => return Ok(Some(Vec::new())),
        };
        let found = all.iter().filter_map(|described| {
            let href = path_of(&url.join(described.href.trim()).ok()?);
            let etag = described.text("getetag").unwrap_or_default().to_owned();
            match (described.text("calendar-data"), described.status) {
                (Some(text), _) => Some((href, Fetched::Found { etag, text: text.to_owned() })),
                (None, Some(404 | 410)) => Some((href, Fetched::Gone)),
                (None, _) => None,
            }
        });
        Ok(Some(found.collect()))
    }

    pub(crate) async fn get(&self, href: &str) -> Result<Fetched> {
        let reply = self
            .send(Request { method: "GET", url: self.url(href), headers: &[], body: "" })
            .await?;
        Ok(match reply.status {
            200 | 203 => Fetched::Found { etag: reply.etag.unwrap_or_default(), text: reply.body },
            404 | 410 => Fetched::Gone,
            status => Fetched::Refused(status),
        })
    }

    /// Replaces the item that has `etag`, or else makes a new one.
    pub(crate) async fn put(
        &self,
        href: &str,
        etag: Option<&str>,
        text: &str,
    ) -> Result<Outcome, Halt> {
        let condition = etag.map_or(Some(("If-None-Match", "*")), if_match);
        self.change("PUT", href, condition.as_slice(), text).await
    }

    pub(crate) async fn delete(&self, href: &str, etag: &str) -> Result<Outcome, Halt> {
        self.change("DELETE", href, if_match(etag).as_slice(), "").await
    }

    /// Not every server can.
    pub(crate) async fn move_item(&self, href: &str, to: &str) -> Result<Outcome, Halt> {
        let to = self.url(to);
        self.change("MOVE", href, &[("Destination", to.as_str()), ("Overwrite", "F")], "").await
    }

    async fn change(
        &self,
        method: &'static str,
        href: &str,
        headers: &[(&'static str, &str)],
        body: &str,
    ) -> Result<Outcome, Halt> {
        let request = || Request { method, url: self.url(href), headers, body };
        if !self.takes_turns.load(Ordering::Relaxed) {
            let _shared = self.turn.read().await;
            let reply = self.send(request()).await?;
            if reply.status != LOCKED {
                return Ok(outcome(reply));
            }
            // Xandikos locks a list for each change, and refuses any other meanwhile.
            self.takes_turns.store(true, Ordering::Relaxed);
        }
        let _alone = self.turn.write().await;
        self.send(request()).await.map(outcome)
    }
}

fn outcome(reply: Reply) -> Outcome {
    match reply.status {
        200..=204 => Outcome::Done(reply.etag),
        404 | 410 | 412 | LOCKED => Outcome::Stale,
        status => Outcome::Refused(status),
    }
}

fn if_match(etag: &str) -> Option<(&'static str, &str)> {
    (!etag.is_empty()).then_some(("If-Match", etag))
}

fn is_whole(answer: &Answer) -> bool {
    let is_cut_short = |status| status == Some(INSUFFICIENT_STORAGE);
    answer.as_ref().is_ok_and(|(_, all)| !all.iter().any(|it| is_cut_short(it.status)))
}
