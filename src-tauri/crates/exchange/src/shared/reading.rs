//! A server's item as a task.

use base::{Error, Result, text};
use jiff::{Timestamp, ZonedDateTime};
use when::DateOrder;

use super::{SORT_ORDER, SharedTask, WRITES, alarms, node::Node, outdated, overrides, wall_clock};
use crate::{
    dates::Dates,
    draft::{Draft, one_line},
    events::defined_zones,
    ical::{MOVED_TO, PRODUCT, Todo, read_todo},
};

/// 2001-01-01, from which Apple counts the order of a task that has none of its own.
const APPLE_EPOCH: Timestamp = Timestamp::constant(978_307_200, 0);
/// Orders stay far from where adding to them would overflow.
const LARGEST_ORDER: i64 = 1 << 52;

/// Nothing if the item is not a task.
pub fn read(text: &str, now: &ZonedDateTime) -> Result<Option<SharedTask>> {
    let calendar = Node::parse(text)?;
    let Some(main) = calendar.main_todo() else { return Ok(None) };
    let todo = &calendar.children[main];
    let mut dates = dates_of(&calendar, now);
    let Draft { mut item, parent_key, .. } = draft(&calendar, todo, &todo.children, &mut dates);
    if item.uid.as_deref().is_none_or(|uid| one_line(uid).is_empty()) {
        return Err(Error::new(
            "no_uid",
            text!(
                "It has no UID, so it cannot be told apart from other tasks.",
                "它缺少 UID，无法与其他任务区分。"
            ),
            text!("Save it again in the app that made it.", "请在创建它的应用中重新保存。"),
        ));
    }
    overrides::go_to_open_occurrence(&mut item, &calendar, todo, &dates);
    let by_age = item.created.map(|created| created.duration_since(APPLE_EPOCH).as_secs());
    let order = todo.value(SORT_ORDER).and_then(|order| order.parse().ok()).or(by_age);
    let writes = todo.value(WRITES).unwrap_or_default();
    Ok(Some(SharedTask {
        parent: parent_key.filter(|parent| Some(parent) != item.uid.as_ref()),
        order: order.unwrap_or(0).clamp(-LARGEST_ORDER, LARGEST_ORDER),
        writes: writes.split_whitespace().map(str::to_owned).collect(),
        shows_repeat: todo.property("RRULE").is_some(),
        edition: ["SEQUENCE", "LAST-MODIFIED"]
            .map(|it| todo.value(it).unwrap_or_default())
            .join(" "),
        item,
    }))
}

pub(super) fn dates_of(calendar: &Node, now: &ZonedDateTime) -> Dates {
    let mut dates = Dates::new(now, DateOrder::DayFirst);
    if calendar.children.iter().any(|child| child.kind == "VTIMEZONE") {
        dates.defined_zones = defined_zones(&calendar.text(), now.date());
    }
    dates
}

pub(super) fn draft(calendar: &Node, todo: &Node, alarms: &[Node], dates: &mut Dates) -> Draft {
    let mut own = todo.clone();
    // It would be read into the notes, and then be there twice once they were written.
    own.remove("COMMENT");
    // The occurrence that goes with it is read as any other app's is.
    own.remove(MOVED_TO);
    wall_clock::restore(&mut own, &dates.zone);
    outdated::drop_start(&mut own);
    let alarms = alarms.iter().filter(|it| it.kind == "VALARM").map(alarms::trusted).collect();
    let is_by_factotum = calendar.value("PRODID").is_some_and(|it| it == PRODUCT);
    let mut draft = read_todo(&Todo::of(own.component(), alarms, is_by_factotum), dates);
    draft.drop_kept();
    outdated::drop_from(&mut draft.item, &own);
    // The list says which project it is in.
    let heading = draft.item.heading.take();
    draft.tidy();
    (draft.item.project, draft.item.heading) = (None, heading);
    draft
}
