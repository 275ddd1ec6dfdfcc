//! An account's lists and calendars.

use base::{Result, one_line, shorten, text};
use percent_encoding::percent_decode_str;
use quick_xml::escape::escape;
use url::Url;

use super::{
    failure,
    multistatus::{self, Described},
    transport::{Dav, Request, as_folder, path_of},
};

pub(super) const NAMESPACES: &str = r#"xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav""#;
pub(super) const ONLY_TASKS: &str = r#"<c:supported-calendar-component-set><c:comp name="VTODO"/></c:supported-calendar-component-set>"#;
/// How the last part of a path begins, for the lists that Factotum makes.
pub(crate) const OUR_SLUGS: &str = "factotum-";
const MULTISTATUS: u16 = 207;
const SERVER_ERROR: u16 = 500;
/// As long as a project's may be.
const LONGEST_NAME: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Collection {
    pub href: String,
    pub name: String,
    /// It changes whenever an item does. Not every server has one.
    pub version: Option<String>,
    pub holds_tasks: bool,
    pub holds_events: bool,
    pub is_writable: bool,
    /// Whether a Factotum made it, and so only for tasks.
    pub is_our_own: bool,
}

/// What a server described, and where it was; or else the status that it refused with.
pub(super) type Answer = Result<(Url, Vec<Described>), u16>;

impl Dav {
    /// Those in the account's home, in the order of their paths.
    pub(crate) async fn collections(&self) -> Result<Vec<Collection>> {
        let version = match self.versions_are_etags {
            true => "<d:getetag/>",
            false => r#"<getctag xmlns="http://calendarserver.org/ns/"/>"#,
        };
        let properties = format!(
            "<d:resourcetype/><d:displayname/><d:current-user-privilege-set/>\
             <c:supported-calendar-component-set/>{version}"
        );
        let (url, all) =
            self.properties(self.base.clone(), "1", &properties).await?.map_err(|status| {
                let what = text!("list your task lists and calendars", "列出你的任务列表和日历");
                failure::refused(&self.host(), status, &what)
            })?;
        let mut collections: Vec<_> = all.iter().filter_map(|it| collection(&url, it)).collect();
        collections.sort_by(|one, other| one.href.cmp(&other.href));
        Ok(collections)
    }

    /// Where a list with this last part of a path would be.
    pub(crate) fn in_home(&self, slug: &str) -> String {
        format!("{}{slug}/", as_folder(&path_of(&self.base)))
    }

    /// Gives the status if the server refused.
    pub(crate) async fn make_list(&self, href: &str, name: &str) -> Result<Result<(), u16>> {
        let body = format!(
            r#"<c:mkcalendar {NAMESPACES}><d:set><d:prop><d:displayname>{}</d:displayname>
            {ONLY_TASKS}</d:prop></d:set></c:mkcalendar>"#,
            escape(name)
        );
        let request =
            Request { method: "MKCALENDAR", url: self.url(href), headers: &[], body: &body };
        let status = self.send(request).await?.status;
        Ok(if matches!(status, 200 | 201 | 204) { Ok(()) } else { Err(status) })
    }

    /// Gives the status if the server refused.
    pub(crate) async fn rename(&self, href: &str, name: &str) -> Result<Result<(), u16>> {
        let body = format!(
            "<d:propertyupdate {NAMESPACES}><d:set><d:prop><d:displayname>{}</d:displayname>\
             </d:prop></d:set></d:propertyupdate>",
            escape(name)
        );
        let answer = self.describe("PROPPATCH", self.url(href), "0", &body).await?;
        let is_set = |all: &[Described]| all.iter().any(|it| it.property("displayname").is_some());
        Ok(answer.and_then(|(_, all)| if is_set(&all) { Ok(()) } else { Err(403) }))
    }

    pub(super) async fn properties(&self, url: Url, depth: &str, names: &str) -> Result<Answer> {
        let body = format!("<d:propfind {NAMESPACES}><d:prop>{names}</d:prop></d:propfind>");
        self.describe("PROPFIND", url, depth, &body).await
    }

    pub(super) async fn describe(
        &self,
        method: &'static str,
        url: Url,
        depth: &str,
        body: &str,
    ) -> Result<Answer> {
        let body = format!(r#"<?xml version="1.0" encoding="utf-8"?>{body}"#);
        let reply =
            self.send(Request { method, url, headers: &[("Depth", depth)], body: &body }).await?;
        if reply.status != MULTISTATUS {
            return Ok(Err(reply.status));
        }
        match multistatus::read(&reply.body) {
            Some(all) => Ok(Ok((reply.url, all))),
            // A server that fails on an item may have begun its answer already.
            None if method == "REPORT" => Ok(Err(SERVER_ERROR)),
            None => Err(failure::cut_off(&self.host())),
        }
    }
}

fn collection(home: &Url, described: &Described) -> Option<Collection> {
    // Nextcloud keeps a deleted one in a bin, and marks it.
    described
        .property("resourcetype")
        .filter(|it| it.has("calendar") && !it.has("deleted-calendar"))?;
    let href = as_folder(&path_of(&home.join(described.href.trim()).ok()?));
    let slug =
        percent_decode_str(href.trim_end_matches('/').rsplit('/').next()?).decode_utf8_lossy();
    let name = described.text("displayname").unwrap_or(&slug);
    // A project has no control characters in its name, and would then be taken for another.
    let name = one_line(&name.replace(char::is_control, " "));
    let allows = |property, parts: &[&str]| {
        let stated = described.property(property).filter(|it| !it.is_empty());
        stated.is_none_or(|stated| parts.iter().any(|part| stated.has(part)))
    };
    let is_our_own = slug.starts_with(OUR_SLUGS);
    Some(Collection {
        is_our_own,
        name: shorten(&name, LONGEST_NAME),
        version: described.text("getctag").or(described.text("getetag")).map(str::to_owned),
        holds_tasks: allows("supported-calendar-component-set", &["VTODO", "allcomp"]),
        holds_events: !is_our_own
            && allows("supported-calendar-component-set", &["VEVENT", "allcomp"]),
        is_writable: allows("current-user-privilege-set", &["all", "write", "write-content"]),
        href,
    })
}
