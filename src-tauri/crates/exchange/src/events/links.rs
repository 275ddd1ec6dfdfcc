//! The one link that a click on a meeting should open.

use url::Url;

use crate::ical::Component;

const MAX_LINK: usize = 2_000;

/// Properties that hold nothing but the way to join.
const JOINING: [&str; 5] = [
    "CONFERENCE",
    "X-GOOGLE-CONFERENCE",
    "X-MICROSOFT-SKYPETEAMSMEETINGURL",
    "X-MICROSOFT-ONLINEMEETINGEXTERNALLINK",
    "X-MICROSOFT-ONLINEMEETINGCONFLINK",
];

/// Each service's domain, and how the paths of its meetings start. An invitation also links to the
/// service's help and download pages.
const SERVICES: &[(&str, &[&str])] = &[
    ("zoom.us", &["/j/", "/my/", "/w/", "/s/"]),
    ("zoom.com", &["/j/", "/my/", "/w/", "/s/"]),
    ("zoomgov.com", &["/j/", "/my/"]),
    ("meet.google.com", &["/"]),
    ("teams.microsoft.com", &["/l/meetup-join/", "/meet/"]),
    ("teams.live.com", &["/meet/"]),
    ("vc.feishu.cn", &["/j/"]),
    ("vc.larksuite.com", &["/j/"]),
    ("meeting.tencent.com", &["/dm/", "/dw/", "/p/", "/s/"]),
    ("voovmeeting.com", &["/dm/", "/p/", "/s/"]),
    ("meeting.dingtalk.com", &["/j/"]),
    ("webex.com", &["/meet/", "/join/"]),
    ("meet.jit.si", &["/"]),
];

pub(super) fn meeting_link(event: &Component) -> Option<String> {
    let links = |name| event.all(name).flat_map(|property| links_in(&property.value));
    let declared = JOINING.into_iter().flat_map(links);
    let mentioned = ["LOCATION", "URL", "DESCRIPTION"].into_iter().flat_map(links);
    let others = ["LOCATION", "URL"].into_iter().flat_map(links);
    declared.chain(mentioned.filter(is_meeting)).chain(others).next().map(String::from)
}

fn is_meeting(link: &Url) -> bool {
    // Outlook sends each link of an invitation through its own check, which a click should keep.
    let wrapped = link.query_pairs().filter(|_| is_at(link, "safelinks.protection.outlook.com"));
    let mut wrapped = wrapped.filter(|(name, _)| name == "url");
    let inner = wrapped.next().and_then(|(_, inner)| Url::parse(&inner).ok());
    let link = inner.as_ref().unwrap_or(link);
    // Webex puts a company's name first.
    let is_webex = is_at(link, "webex.com") && link.path().ends_with("/j.php");
    is_webex
        || SERVICES.iter().any(|(domain, paths)| {
            is_at(link, domain) && paths.iter().any(|path| link.path().starts_with(path))
        })
}

fn is_at(link: &Url, domain: &str) -> bool {
    let host = link.host_str().unwrap_or_default();
    host.strip_suffix(domain).is_some_and(|it| it.is_empty() || it.ends_with('.'))
}

/// The web addresses in text that may be HTML, or Chinese with no spaces.
fn links_in(text: &str) -> impl Iterator<Item = Url> {
    let words = text.split(|c: char| !c.is_ascii_graphic() || "<>\"\\".contains(c));
    words.filter(|word| word.len() <= MAX_LINK).filter_map(|word| {
        let start = ["https://", "http://"].iter().filter_map(|scheme| word.find(scheme)).min()?;
        let link = word[start..].trim_end_matches(['.', ',', ';', ':', ')', ']', '\'', '!', '?']);
        // A name before the host can make a link look as if it led somewhere else.
        Url::parse(&link.replace("&amp;", "&")).ok().filter(|link| link.username().is_empty())
    })
}
