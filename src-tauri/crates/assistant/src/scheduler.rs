//! What happens with no command: reminders, routines, and noticing other processes' writes.

use std::{sync::atomic::Ordering, time::Duration};

use agent::describe_due;
use base::{Result, Text, text};
use store::{Alarm, Topic};

use crate::{Assistant, Event};

/// Polling the clock, unlike sleeping until a deadline, is right after suspend and after travel.
const TICK: Duration = Duration::from_millis(500);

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
        loop {
            let assistant = self.clone();
            if let Ok(Err(error)) = tokio::task::spawn_blocking(move || assistant.tick()).await {
                tracing::warn!(code = error.code, "the scheduler could not read the store");
            }
            tokio::time::sleep(TICK).await;
        }
    }

    /// One round of [`Self::run_background`].
    pub fn tick(&self) -> Result<()> {
        self.store().notice_other_writers()?;
        let minute = self.store().now().timestamp().as_second() / 60;
        let tidied = self.0.tidied.swap(minute, Ordering::Relaxed);
        if tidied != minute {
            // Not in the first round, when the window needs the machine.
            if tidied != 0 {
                self.back_up_if_due();
            }
            self.store().trim_activity(self.settings()?.preferences.activity_days)?;
            self.store().expire_requests()?;
            self.store().expire_proposals()?;
        }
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
