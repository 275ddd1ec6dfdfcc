//! Subscribed calendars and their events, which are read-only here.

mod finding;
pub(crate) mod model;
mod writing;

use base::{Error, Result, one_line, shorten, text};
use rusqlite::{Connection, Row, params};

use self::model::{Calendar, CalendarEdit, CalendarKind, Following};
use crate::{
    database::{Topic, noun},
    ids::CalendarId,
    sql::{Db, Json, Queries, Seconds, Word},
};

/// How many colours the window's palette has.
const COLOURS: u8 = 8;
const MAX_NAME: usize = 100;

noun! { calendars -> Calendars }

impl Calendars<'_> {
    /// In the order in which they were added.
    pub fn list(self) -> Result<Vec<Calendar>> {
        self.store.read(listed)
    }

    pub fn get(self, id: CalendarId) -> Result<Calendar> {
        self.list()?.into_iter().find(|calendar| calendar.id == id).ok_or_else(gone)
    }

    /// By its name, whatever the case, or else by its id.
    pub fn named(self, name: &str) -> Result<Calendar> {
        let calendars = self.list()?;
        let by_name = calendars.iter().find(|calendar| is_same_name(&calendar.name, name));
        let by_id = || calendars.iter().find(|calendar| name.parse() == Ok(calendar.id));
        by_name.or_else(by_id).cloned().ok_or_else(|| {
            let name = shorten(name, MAX_NAME);
            Error::new(
                "not_found",
                text!("There is no calendar called “{name}”.", "没有名为“{name}”的日历。"),
                text!(
                    "Run `factotum calendar list` to see your calendars' names.",
                    "可用 `factotum calendar list` 查看日历的名称。"
                ),
            )
        })
    }

    pub fn edit(self, id: CalendarId, edit: &CalendarEdit) -> Result<Calendar> {
        self.store.write(Topic::Calendars, |db| {
            let name = edit.name.as_ref().map(|name| checked_name(db, Some(id), name));
            let colour = edit.colour.map(|colour| colour % COLOURS);
            let sql = "UPDATE calendars
                       SET name = ifnull(?, name), colour = ifnull(?, colour), shown = ifnull(?, shown)
                       WHERE id = ?";
            db.run(sql, params![name.transpose()?, colour, edit.shown, id])
        })?;
        self.get(id)
    }
}

fn listed(db: &Connection) -> Db<Vec<Calendar>> {
    db.rows("SELECT * FROM calendars WHERE generation > 0 ORDER BY id", [], read)
}

fn read(row: &Row<'_>) -> rusqlite::Result<Calendar> {
    let (Word(kind), connected) = (row.get("kind")?, row.get::<_, bool>("connected")?);
    let error = row.get::<_, Option<Json<Error>>>("error")?.map(|Json(error)| error);
    Ok(Calendar {
        id: row.get("id")?,
        name: row.get("name")?,
        colour: row.get("colour")?,
        shown: row.get("shown")?,
        source: row.get("source")?,
        events: row.get("events")?,
        skipped: row.get("skipped")?,
        problems: row.get::<_, Json<_>>("problems")?.0,
        refreshed: row.get::<_, Option<Seconds>>("refreshed")?.map(|Seconds(at)| at),
        error: error.or_else(|| (!connected).then(|| disconnected(kind))),
        following: Following {
            key: row.get("key")?,
            fingerprint: row.get("fingerprint")?,
            version: row.get::<_, Json<_>>("version")?.0,
            tried: row.get::<_, Seconds>("tried")?.0,
            failures: row.get("failures")?,
        },
        kind,
        connected,
    })
}

fn is_same_name(one: &str, other: &str) -> bool {
    one_line(one).to_lowercase() == one_line(other).to_lowercase()
}

/// A name that the user gave to the calendar `id`, or to a new one.
fn checked_name(db: &Connection, id: Option<CalendarId>, name: &str) -> Db<String> {
    let name = one_line(name);
    let is_taken = |other: &Calendar| Some(other.id) != id && is_same_name(&other.name, &name);
    let (code, message) = if name.is_empty() || name.chars().count() > MAX_NAME {
        let message = text!(
            "A calendar's name must be 1 to {MAX_NAME} characters long.",
            "日历名称须为 1 至 {MAX_NAME} 个字符。"
        );
        ("bad_name", message)
    } else if listed(db)?.iter().any(is_taken) {
        (
            "name_taken",
            text!("There is already a calendar called “{name}”.", "已有名为“{name}”的日历。"),
        )
    } else {
        return Ok(name);
    };
    Err(Error::new(code, message, text!("Choose another name.", "请换一个名称。")).into())
}

/// `name`, with a number after it if another calendar has it.
fn unused_name(db: &Connection, name: &str) -> Db<String> {
    let (others, name) = (listed(db)?, shorten(&one_line(name), MAX_NAME - 5));
    let (mut unused, mut number) = (name.clone(), 1);
    while others.iter().any(|other| is_same_name(&other.name, &unused)) {
        number += 1;
        unused = format!("{name} {number}");
    }
    Ok(unused)
}

fn least_used_colour(db: &Connection) -> Db<u8> {
    let others = listed(db)?;
    let uses = |colour: &u8| others.iter().filter(|other| other.colour == *colour).count();
    Ok((0..COLOURS).min_by_key(uses).unwrap_or(0))
}

fn gone() -> Error {
    Error::new(
        "not_found",
        text!("That calendar no longer exists.", "该日历已不存在。"),
        text!("Add it again.", "请重新添加。"),
    )
}

fn disconnected(kind: CalendarKind) -> Error {
    let (message, next) = match kind {
        CalendarKind::Feed => (
            text!(
                "This calendar's address was not saved, because the system keychain is missing or locked. After Factotum quits, the calendar will keep its events but will no longer be refreshed.",
                "系统钥匙串不可用或已锁定，因此未能保存此日历的地址。Factotum 退出后将无法再刷新它，但日程会保留。"
            ),
            text!(
                "Unlock or install a keychain, then enter the address again.",
                "请解锁或安装钥匙串，然后重新填写地址。"
            ),
        ),
        CalendarKind::Account => (
            text!(
                "This calendar's account is disconnected, so its events are not being refreshed.",
                "此日历所属的账户已断开，因此不会再刷新它的日程。"
            ),
            text!(
                "Connect the account again in Settings > Sync, or remove the calendar.",
                "请在“设置 > 同步”中重新连接该账户，或移除此日历。"
            ),
        ),
        CalendarKind::File => (
            text!(
                "This calendar came from imported data, so it is not being updated from its file.",
                "此日历来自导入的数据，因此不会随原文件更新。"
            ),
            text!(
                "Choose the file again to keep the calendar up to date.",
                "请重新选择该文件，让日历保持更新。"
            ),
        ),
    };
    Error::new("calendar_disconnected", message, next)
}
