//! Adds calendars, and keeps them up to date. These futures block now and then.

use std::{
    collections::HashMap,
    path::Path,
    sync::{Arc, Mutex},
};

use base::{Error, Keychain, Locking, Result, text};
use exchange::events::Contents;
use sandbox::Worker;
use store::{Calendar, CalendarEdit, CalendarId, CalendarKind, SourceVersion, Store};
use uuid::Uuid;

use super::{
    addresses::Addresses,
    file,
    schedule::is_due,
    source::{CalendarSource, Source},
};
use crate::reading::ReadCalendar;

#[derive(Clone)]
pub struct Subscriptions {
    store: Arc<Store>,
    addresses: Arc<Addresses>,
    reader: Worker,
    /// The latest try at giving each calendar another source, while that is being read.
    replacing: Arc<Mutex<HashMap<CalendarId, Uuid>>>,
}

impl Subscriptions {
    pub fn new(store: Arc<Store>, keychain: Arc<Keychain>, reader: Worker) -> Self {
        let addresses = Arc::new(Addresses::new(keychain));
        Self { store, addresses, reader, replacing: Arc::default() }
    }

    /// Reads it at once, and adds nothing if that fails. One that is here already is refreshed.
    pub async fn add(&self, given: CalendarSource, name: Option<String>) -> Result<Calendar> {
        let source = Source::of(given)?;
        let read = self.read_whole(&source).await?;
        self.connect(source, read, None, name).await
    }

    /// Gives a calendar another address or file, if that can be read.
    pub async fn replace_source(&self, id: CalendarId, given: CalendarSource) -> Result<Calendar> {
        let (source, attempt) = (Source::of(given)?, Uuid::new_v4());
        self.replacing.locked().insert(id, attempt);
        let read = self.read_whole(&source).await?;
        if self.replacing.locked().get(&id) != Some(&attempt) {
            return self.store.calendars().get(id);
        }
        self.connect(source, read, Some(id), None).await
    }

    /// Calls off a replacement whose source has not answered yet.
    pub fn keep_source(&self, id: CalendarId) {
        self.replacing.locked().remove(&id);
    }

    pub async fn remove(&self, id: CalendarId) -> Result<Calendar> {
        let writer = self.store.calendars().writer()?;
        let calendar = self.store.calendars().get(id)?;
        writer.remove(id)?;
        drop(writer);
        self.delete_address(&calendar).await;
        Ok(calendar)
    }

    /// If it fails, the calendar keeps its events and has the error.
    pub async fn refresh(&self, id: CalendarId) -> Result<Calendar> {
        let calendars = self.store.calendars();
        let calendar = calendars.get(id)?;
        let version = match calendar.kind {
            // A sync reads it.
            CalendarKind::Account => return Ok(calendar),
            CalendarKind::File if !calendar.connected => return Ok(calendar),
            CalendarKind::Feed => calendar.following.version.clone(),
            // A file that is at fault need not be read again until it changes.
            CalendarKind::File => Some(file::version(Path::new(&calendar.source))),
        };
        if let Err(error) = self.read_again(&calendar).await {
            tracing::warn!(code = &*error.code, "a calendar could not be refreshed");
            calendars.note_failure(&calendar, version.as_ref(), &error)?;
        }
        calendars.get(id)
    }

    pub fn due(&self) -> Result<Vec<Calendar>> {
        let now = self.store.now().timestamp();
        let mut calendars = self.store.calendars().list()?;
        calendars.retain(|it| is_due(it, now) && !self.addresses.is_locked_away(it));
        Ok(calendars)
    }

    async fn read_again(&self, calendar: &Calendar) -> Result<()> {
        let (calendars, key) = (self.store.calendars(), &calendar.following.key);
        let source = match calendar.kind {
            CalendarKind::Feed => Source::Feed(self.addresses.load(calendar).await?),
            CalendarKind::File => Source::File(calendar.source.clone().into()),
            CalendarKind::Account => return Ok(()),
        };
        let Some((contents, version)) =
            self.read(&source, calendar.following.version.as_ref()).await?
        else {
            return calendars.note_unchanged(calendar);
        };
        let writer = calendars.writer()?;
        // The user may have given it another source meanwhile.
        let present = calendars.get(calendar.id)?;
        if present.following.key == *key {
            writer.fill(
                calendar.id,
                &source.origin(key, present.connected),
                &version,
                &contents,
            )?;
        }
        Ok(())
    }

    async fn read(
        &self,
        source: &Source,
        known: Option<&SourceVersion>,
    ) -> Result<Option<(Contents, SourceVersion)>> {
        let Some((bytes, version)) = source.fetch(known).await? else { return Ok(None) };
        Ok(Some((self.reader.run(&ReadCalendar, &bytes)?, version)))
    }

    async fn read_whole(&self, source: &Source) -> Result<(Contents, SourceVersion)> {
        self.read(source, None).await?.ok_or_else(|| Error::internal("a source gave nothing"))
    }

    /// Makes it the source of the calendar `id`, or else of its own or a new one.
    async fn connect(
        &self,
        source: Source,
        (contents, version): (Contents, SourceVersion),
        id: Option<CalendarId>,
        name: Option<String>,
    ) -> Result<Calendar> {
        let calendars = self.store.calendars();
        let writer = calendars.writer()?;
        let same = calendars.list()?.into_iter().find(|calendar| source.is_that_of(calendar));
        if let Some(other) = same.as_ref().filter(|same| id.is_some_and(|id| id != same.id)) {
            return Err(already_here(other));
        }
        let before = id.map(|id| calendars.get(id)).transpose()?.or(same.clone());
        let fallback = contents.name.clone().unwrap_or_else(|| source.name());
        let id = match &before {
            Some(before) => {
                calendars.edit(before.id, &CalendarEdit { name, ..Default::default() })?.id
            }
            None => writer.begin(name.as_deref(), &fallback)?,
        };

        let key = match &same {
            Some(same) => same.following.key.clone(),
            None => Uuid::new_v4().to_string(),
        };
        let is_kept = match &source {
            Source::Feed(address) => self.addresses.save(&key, address).await,
            Source::File(_) => true,
        };
        // The keychain still has it from before, though this process cannot reach it.
        let connected = is_kept || same.as_ref().is_some_and(|same| same.connected);
        let filled = writer.fill(id, &source.origin(&key, connected), &version, &contents);
        drop(writer);
        match (&filled, before) {
            _ if same.is_some() => {}
            (Ok(_), Some(before)) => self.delete_address(&before).await,
            (Ok(_), None) => {}
            (Err(_), _) => self.addresses.delete(&key).await,
        }
        filled
    }

    async fn delete_address(&self, calendar: &Calendar) {
        if calendar.kind == CalendarKind::Feed {
            self.addresses.delete(&calendar.following.key).await;
        }
    }
}

fn already_here(Calendar { name, .. }: &Calendar) -> Error {
    Error::new(
        "calendar_exists",
        text!(
            "You have already added this calendar as “{name}”.",
            "你已添加过这个日历，名称是“{name}”。"
        ),
        text!("Use that calendar, or remove it first.", "请直接使用该日历，或先将其移除。"),
    )
}
