//! What happens with no command: reminders, routines, and noticing other processes' writes.

use std::{sync::atomic::Ordering, time::Duration};

use agent::describe_due;
use base::{Result, Text, text};
use store::{Alarm, Tidying, Topic};

use crate::{Assistant, Event};

/// Polling the clock, unlike sleeping until a deadline, is right after suspend and after travel.
const TICK: Duration = Duration::from_millis(500);
/// With no write, only the clock can bring work. This divides a minute, so none of it is late.
const QUIET_SECONDS: i64 = 5;
/// A write shows in the file before it is committed, so it is looked for more than once.
const AFTER_A_WRITE: Duration = Duration::from_secs(2);

impl Assistant {
    /// Never returns. Only the app runs it, so a reminder fires once.
    pub async fn run_background(&self) {
        self.0.skills.watch();
        self.0.hooks.watch();
        self.0.profiles.watch();
        self.0.workflows.files.watch();
        self.0.servers.start().await;
        tokio::join!(self.keep_ticking(), self.keep_catalog_indexed(), self.keep_notes_indexed());
    }

    async fn keep_catalog_indexed(&self) {
        let mut events = self.subscribe();
        loop {
            if let Err(error) = self.0.agent.prepare_catalog().await {
                tracing::warn!(code = error.code, "the tools and skills could not be indexed");
            }
            while !matches!(
                events.recv().await,
                Ok(Event::Changed {
                    topic: Topic::Servers | Topic::Skills | Topic::Agents | Topic::Workflows
                }) | Err(_)
            ) {}
        }
    }

    async fn keep_ticking(&self) {
        let mut ticked = None;
        loop {
            let period = self.store().now().timestamp().as_second() / QUIET_SECONDS;
            if ticked.replace(period) != Some(period) || self.store().was_written(AFTER_A_WRITE) {
                let assistant = self.clone();
                if let Err(error) = base::blocking(move || assistant.tick()).await {
                    tracing::warn!(code = error.code, "the scheduler could not read the store");
                }
            }
            tokio::time::sleep(TICK).await;
        }
    }

    /// Drops what has expired. A failure, as on a full disk, must not hold up anything else.
    pub fn tidy(&self, tidying: Tidying) {
        let days = self.settings().map(|settings| settings.preferences.activity_days);
        if let Err(error) = days.and_then(|days| self.store().tidy(days, tidying)) {
            tracing::warn!(code = error.code, "expired records could not be dropped");
        }
    }

    /// One round of [`Self::run_background`].
    pub fn tick(&self) -> Result<()> {
        self.store().notice_other_writers()?;
        let minute = self.store().now().timestamp().as_second() / 60;
        let tidied = self.0.tidied.swap(minute, Ordering::Relaxed);
        if tidied != minute {
            self.tidy(if tidied == 0 { Tidying::Brief } else { Tidying::Whole });
            // Not in the first round, when the window needs the machine.
            if tidied != 0 {
                self.back_up_if_due();
            }
        }
        self.store().follow_clock(&self.dates()?)?;
        for Alarm { task, late } in self.store().take_due_alarms()? {
            let body = match task.due.map(|due| describe_due(due, self.store().now().date())) {
                Some(Text { en, zh }) if late => {
                    text!("Late reminder. Due {en}", "错过的提醒：{zh} 到期")
                }
                Some(Text { en, zh }) => text!("Due {en}", "{zh} 到期"),
                None if late => text!("Late reminder", "错过的提醒"),
                None => text!("Reminder", "提醒"),
            };
            self.emit(Event::Reminder { task: task.id, title: task.title, body, late });
        }
        self.index_in_background();
        self.keep_routines()
    }
}
