//! What happens with no command: reminders, routines, calendars, and noticing other processes' writes.

use std::{sync::Arc, time::Duration};

use agent::Event;
use base::{Result, Text, text};
use jiff::SignedDuration;
use store::{Alarm, Store, Task, Topic};
use tools::describe_due;
use when::{Context, Reminder, When};

use crate::{
    backups::Backups,
    built_in::BuiltIn,
    calendars::Calendars,
    commands::Noun,
    embedding::Embedding,
    events::{Events, next_change},
    notes::Notes,
    phrasing::Phrasing,
    routines::Routines,
    routing::Routing,
    servers::Servers,
    settings::Settings,
    upkeep::Upkeep,
};

/// Polling the clock, unlike sleeping until a deadline, is right after suspend and after travel.
const TICK: Duration = Duration::from_millis(500);
/// How often a round runs while nothing is written. It divides a minute, so no reminder is late.
const QUIET_SECONDS: i64 = 5;
/// A write shows in the file before it is committed, so it is looked for more than once.
const AFTER_A_WRITE: Duration = Duration::from_secs(2);

pub struct Scheduler {
    pub(crate) store: Arc<Store>,
    pub(crate) routing: Arc<Routing>,
    pub(crate) phrasing: Arc<Phrasing>,
    pub(crate) events: Events,
    pub(crate) settings: Arc<Settings>,
    pub(crate) upkeep: Arc<Upkeep>,
    pub(crate) backups: Arc<Backups>,
    pub(crate) built_in: Arc<BuiltIn>,
    pub(crate) calendars: Arc<Calendars>,
    pub(crate) embedding: Arc<Embedding>,
    pub(crate) notes: Arc<Notes>,
    pub(crate) routines: Arc<Routines>,
    pub(crate) servers: Arc<Servers>,
    /// Starts following the files that the user plugs in.
    pub(crate) watch_files: Box<dyn Fn() + Send + Sync>,
}

impl Noun for Scheduler {}

impl Scheduler {
    /// Never returns. Only the app runs it, so a reminder fires once.
    pub async fn run_background(self: &Arc<Self>) {
        (self.watch_files)();
        self.servers.start();
        if let Err(error) = self.built_in.resume() {
            tracing::warn!(code = &*error.code, "a model's download could not be resumed");
        }
        tokio::join!(
            self.keep_ticking(),
            self.keep_catalog_indexed(),
            self.calendars.keep_fresh(),
            self.phrasing.keep_drafted(),
            self.notes.keep_indexed()
        );
    }

    async fn keep_catalog_indexed(&self) {
        let mut events = self.events.subscribe();
        loop {
            if let Err(error) = self.routing.prepare_catalog().await {
                tracing::warn!(code = &*error.code, "the tools and skills could not be indexed");
            }
            let topics = [Topic::Servers, Topic::Skills, Topic::Agents, Topic::Workflows];
            next_change(&mut events, &topics).await;
        }
    }

    async fn keep_ticking(self: &Arc<Self>) {
        let mut ticked = None;
        loop {
            let period = self.store.now().timestamp().as_second() / QUIET_SECONDS;
            if ticked.replace(period) != Some(period) || self.store.was_written(AFTER_A_WRITE) {
                let scheduler = self.clone();
                if let Err(error) = base::blocking(move || scheduler.tick()).await {
                    tracing::warn!(code = &*error.code, "the scheduler could not read the store");
                }
            }
            tokio::time::sleep(TICK).await;
        }
    }

    /// One round of [`Self::run_background`].
    pub fn tick(&self) -> Result<()> {
        self.store.notice_other_writers()?;
        if self.upkeep.tidy_if_due() {
            self.backups.back_up_if_due();
        }
        self.store.follow_zone()?;
        let dates = self.settings.dates()?;
        self.store.upkeep().follow_clock(&dates)?;
        for Alarm { task, late } in self.store.tasks().take_due_alarms()? {
            let body = reminder_words(&task, late, &dates);
            self.events.emit(Event::Reminder { task: task.id, title: task.title, body, late });
        }
        self.embedding.index_in_background();
        self.routines.keep_time()
    }
}

/// Names the working time if that reminds and is nearer than the due time.
fn reminder_words(task: &Task, late: bool, dates: &Context) -> Text {
    let now = dates.now;
    // Whole days come first, so that a due date with no time is no nearer than work on that day.
    let distance = |when: When| {
        let time =
            when.time().map_or(SignedDuration::MAX, |_| now.duration_until(when.start()).abs());
        (now.date().duration_until(when.date()).abs(), time)
    };
    let reminds_of_work = task.reminders.iter().any(|it| matches!(it, Reminder::BeforeWork { .. }));
    let is_nearer = |at: &When| task.due.is_none_or(|due| distance(*at) < distance(due));
    let work_at = task.work_at.filter(|at| reminds_of_work && is_nearer(at));
    let spelt = |when: Option<When>| when.map(|when| describe_due(when, dates));
    match (spelt(work_at), spelt(task.due)) {
        (Some(at), _) if late => {
            text!("Late reminder. Planned for {at}", "错过的提醒：原定 {at} 开始", at)
        }
        (Some(at), _) => text!("Planned for {at}", "{at} 开始", at),
        (_, Some(due)) if late => text!("Late reminder. Due {due}", "错过的提醒：{due} 到期", due),
        (_, Some(due)) => text!("Due {due}", "{due} 到期", due),
        _ if late => text!("Late reminder", "错过的提醒"),
        _ => text!("Reminder", "提醒"),
    }
}
