//! Pairs projects with the server's lists, and follows their names. No list is ever deleted.

use base::{Language, Result, digest, shorten, text};
use store::{Store, SyncList, SyncListId, SyncQuestion};

use crate::{
    dav::{Collection, OUR_SLUGS, refused},
    session::{Session, SyncAnswer},
};

const INBOX_SLUG: &str = "factotum-inbox";
/// How many paths are tried for a new list. A server may keep that of a deleted one to itself.
const TRIES: u32 = 3;
const TOO_MANY_REQUESTS: u16 = 429;
/// It leaves room for a number in a project's name.
const LONGEST_NUMBERED: usize = 190;

/// Every project and every list of tasks, each once, with `known` first. What is new is `chosen`.
pub(crate) fn pair_up(
    mut known: Vec<SyncList>,
    projects: &[String],
    collections: &[Collection],
    chosen: bool,
) -> Vec<SyncList> {
    let unpaired =
        |project: &str| SyncList { project: project.into(), chosen, ..SyncList::default() };
    for project in std::iter::once("").chain(projects.iter().map(String::as_str)) {
        if place_of(&known, project).is_none() {
            known.push(unpaired(project));
        }
    }
    for collection in collections.iter().filter(|it| it.holds_tasks) {
        if known.iter().any(|list| list.href.as_ref() == Some(&collection.href)) {
            continue;
        }
        // Two lists may have one name, and two projects may not.
        let name = &collection.name;
        let mut names = is_the_inbox(collection, collections, projects)
            .then(String::new)
            .into_iter()
            .chain([name.clone()])
            .chain((2..).map(|number| format!("{} {number}", shorten(name, LONGEST_NUMBERED))));
        let is_free =
            |name: &String| place_of(&known, name).is_none_or(|it| known[it].href.is_none());
        let name = names.find(is_free).unwrap_or_default();
        let place = place_of(&known, &name).unwrap_or_else(|| {
            known.push(unpaired(&name));
            known.len() - 1
        });
        known[place].href = Some(collection.href.clone());
        known[place].name_mark = digest(&collection.name);
    }
    known
}

fn place_of(lists: &[SyncList], project: &str) -> Option<usize> {
    lists.iter().position(|list| list.project.eq_ignore_ascii_case(project))
}

/// It goes by its name only if no Factotum has made a list for the Inbox.
fn is_the_inbox(collection: &Collection, all: &[Collection], projects: &[String]) -> bool {
    let was_made_for_it = |it: &Collection| it.href.contains(&format!("/{INBOX_SLUG}"));
    if all.iter().any(was_made_for_it) {
        return was_made_for_it(collection);
    }
    let is_named = |name: &str| name.eq_ignore_ascii_case(&collection.name);
    [Language::En, Language::Zh].into_iter().any(|it| is_named(&list_name("", it)))
        && !projects.iter().any(|project| is_named(project))
}

fn list_name(project: &str, language: Language) -> String {
    if project.is_empty() {
        text!("Inbox", "收件箱").get(language).into()
    } else {
        project.into()
    }
}

pub(crate) fn project_names(store: &Store) -> Result<Vec<String>> {
    Ok(store.syncing().projects()?.into_iter().map(|project| project.name).collect())
}

/// Brings the pairs up to date, and adds the lists that it makes to `collections`. It may stop at
/// a question.
pub(crate) async fn settle(
    session: &mut Session<'_>,
    collections: &mut Vec<Collection>,
) -> Result<()> {
    let syncing = session.store.syncing();
    follow_names(session, collections).await?;
    keep_renamed_out(session.store)?;
    let projects = project_names(session.store)?;
    let exists = |list: &SyncList| {
        list.project.is_empty() || projects.iter().any(|it| it.eq_ignore_ascii_case(&list.project))
    };
    let mut vanished = syncing.lists()?;
    vanished.retain(|list| list.href.is_some() && collection_of(list, collections).is_none());
    let missed = vanished.iter().filter(|list| list.chosen && exists(list));
    let missed: Vec<_> = missed.map(|list| list.project.clone()).collect();
    let mut answer = None;
    if !missed.is_empty() {
        answer = session.ask(SyncQuestion::ListsGone { projects: missed });
        if answer.is_none() {
            return Ok(());
        }
    }
    for list in vanished {
        // Undo may bring back a project that was left out.
        if exists(&list) || !list.chosen {
            let chosen = list.chosen && answer == Some(SyncAnswer::Keep);
            syncing.save_list(&SyncList { href: None, chosen, ..list })?;
        } else {
            syncing.remove_list(list.id)?;
        }
    }

    let known = syncing.lists()?;
    for mut list in pair_up(known.clone(), &projects, collections, session.account.takes_new) {
        if list.chosen && list.href.is_none() && exists(&list) {
            make(session, &mut list, collections).await?;
        }
        if !known.contains(&list) {
            syncing.adopt(&list)?;
        }
    }
    Ok(())
}

pub(crate) fn collection_of<'a>(list: &SyncList, all: &'a [Collection]) -> Option<&'a Collection> {
    all.iter().find(|collection| list.href.as_ref() == Some(&collection.href))
}

/// If both sides have renamed one, the server's name stands, and Activity shows that.
async fn follow_names(session: &mut Session<'_>, collections: &[Collection]) -> Result<()> {
    let syncing = session.store.syncing();
    let known = syncing.lists()?;
    let mut projects = project_names(session.store)?;
    for before in known.iter().filter(|list| !list.project.is_empty()) {
        let mut list = SyncList { was_erased_from: false, ..before.clone() };
        let is_free =
            |name: &str| place_of(&known, name).is_none_or(|it| known[it].id == before.id);
        let spelt = projects.iter().find(|name| name.eq_ignore_ascii_case(&list.project)).cloned();
        let present = if spelt.is_some() { spelt } else { syncing.renamed(&list.project)? };
        let present = present.filter(|name| is_free(name));
        list.project = present.clone().unwrap_or(list.project);
        if let Some(Collection { href, name, .. }) =
            collection_of(&list, collections).filter(|_| list.chosen)
        {
            if digest(name) != list.name_mark {
                let is_taken = |it: &String| it.eq_ignore_ascii_case(name) && *it != list.project;
                if is_free(name) && !projects.iter().any(is_taken) {
                    if present.is_some() {
                        syncing.rename_project(&list.project, name)?;
                        projects = project_names(session.store)?;
                    }
                    list.project.clone_from(name);
                }
                list.name_mark = digest(name);
            } else if list.project != before.project || before.was_erased_from {
                rename(session, &mut list, href).await?;
            }
        }
        if list != *before {
            syncing.save_list(&list)?;
        }
    }
    Ok(())
}

/// A project that was left out stays out under a new name, even if another has taken its old one.
fn keep_renamed_out(store: &Store) -> Result<()> {
    let syncing = store.syncing();
    for list in syncing.lists()?.iter().filter(|list| !list.chosen) {
        if let Some(project) = syncing.renamed(&list.project)?
            && place_of(&syncing.lists()?, &project).is_none()
        {
            syncing.save_list(&SyncList { project, ..SyncList::default() })?;
        }
    }
    Ok(())
}

/// Notes what the server calls it now, or else that would later pass for somebody else's rename.
async fn rename(session: &mut Session<'_>, list: &mut SyncList, href: &str) -> Result<()> {
    if let Err(status) = session.dav.rename(href, &list.project).await? {
        let what = text!("rename a list", "重命名列表");
        session.report(None, refused(&session.dav.host(), status, &what));
    } else if let Some(renamed) = collection_of(list, &session.dav.collections().await?) {
        list.name_mark = digest(&renamed.name);
    }
    Ok(())
}

/// Two computers choose the same path for one project, so they cannot make it twice.
async fn make(
    session: &mut Session<'_>,
    list: &mut SyncList,
    collections: &mut Vec<Collection>,
) -> Result<()> {
    let name = list_name(&list.project, session.language);
    let slug = match list.project.as_str() {
        "" => INBOX_SLUG.to_owned(),
        project => format!("{OUR_SLUGS}{}", &digest(&project.to_ascii_lowercase())[..12]),
    };
    let slugs = std::iter::once(slug.clone()).chain((2..).map(|number| format!("{slug}-{number}")));
    let is_unused = |href: &String| collections.iter().all(|it| it.href != *href);
    let hrefs = slugs.map(|slug| session.dav.in_home(&slug)).filter(is_unused);
    let (hrefs, mut refusal): (Vec<_>, _) = (hrefs.take(TRIES as usize).collect(), 0);
    for href in hrefs {
        refusal = session.dav.make_list(&href, &name).await?.err().unwrap_or(refusal);
        // Another computer may have been first, and a server may put a list where it likes.
        let is_it = |it: &Collection| {
            it.href == href
                || (it.name == name && collections.iter().all(|old| old.href != it.href))
        };
        if let Some(made) = session.dav.collections().await?.into_iter().find(is_it) {
            (list.href, list.name_mark) = (Some(made.href.clone()), digest(&made.name));
            collections.push(made);
            return Ok(());
        }
        if !matches!(refusal, 405 | 409) {
            break;
        }
    }
    let what = text!("create a list called “{name}”", "创建名为“{name}”的列表");
    let mut error = refused(&session.dav.host(), refusal, &what);
    if refusal != TOO_MANY_REQUESTS {
        error.suggestion = text!(
            "Create a task list with that name in the service's own app, or turn off sync for the project in Settings > Sync.",
            "请在该服务自己的应用中创建同名的任务列表，或在“设置 > 同步”中取消同步此项目。"
        );
    }
    session.report(None, error);
    Ok(())
}

/// A list that has no version is looked through at the next sync.
pub(super) fn note_versions(
    store: &Store,
    versions: impl Iterator<Item = (SyncListId, Option<String>)>,
) -> Result<()> {
    let lists = store.syncing().lists()?;
    for (id, version) in versions {
        if let Some(list) = lists.iter().find(|list| list.id == id && list.version != version) {
            store.syncing().save_list(&SyncList { version, ..list.clone() })?;
        }
    }
    Ok(())
}
