//! Commands on the way to the user's phone, and what is sent there.

use std::{sync::Arc, time::Duration};

use base::{Result, Text, digest, hide_secrets, text};
use store::{Alarm, Store, Task, TaskId, Topic};
use sync::push::{
    HELD_FOR, Notice, PhoneAddress, PhoneOptions, PhonePreview, PhoneService, PhoneStatus, Push,
    phone_services,
};
use tokio::sync::Notify;
use when::{Context, When};

use crate::{
    commands::commands,
    events::{Events, settled_change},
    reminding::reminder_words,
    settings::Settings,
};

/// How often a failed message is tried again, and reminders that have come near enough are sent.
const LOOK_EVERY: Duration = Duration::from_secs(60);

pub struct Phone {
    pub(crate) store: Arc<Store>,
    pub(crate) push: Push,
    pub(crate) settings: Arc<Settings>,
    pub(crate) events: Events,
    /// Says that there is something to send.
    pub(crate) posted: Notify,
}

#[commands]
impl Phone {
    fn phone_services(&self) -> Result<Vec<PhoneService>> {
        Ok(phone_services().to_vec())
    }

    #[reads(Phone)]
    fn phone_status(&self) -> Result<PhoneStatus> {
        self.push.status()
    }

    /// An address on ntfy's own server that nobody could guess. Nothing is sent to it.
    fn fresh_phone_topic(&self) -> Result<String> {
        Ok(Push::fresh_topic())
    }

    /// Shows the user's next reminder, or an example if there is none. Nothing is sent.
    fn preview_phone(&self, address: PhoneAddress, options: PhoneOptions) -> Result<PhonePreview> {
        let (coming, dates) = (self.coming(options)?, self.settings.dates()?);
        let example = || {
            let title = text!("Call the dentist", "给牙医打电话");
            let due = Some(When::At(dates.now.date().at(15, 0, 0, 0)));
            let words = (title, reminder_words(&Task { due, ..Task::default() }, false, &dates));
            self.notice(
                "example",
                Some(words).filter(|_| options.words).unwrap_or_else(wordless_reminder),
            )
        };
        let name = text!("Morning brief", "晨间简报");
        let result =
            text!("The first lines of the result appear here.", "这里会显示结果的开头几行。");
        let result = self.notice("example", routine_words(name, result, options));
        let (example, result) =
            (options.reminders.then(example), options.routines.then_some(result));
        self.push.preview(&address, &coming, example.as_ref(), result.as_ref())
    }

    /// With no address, it goes to the one that is saved.
    async fn test_phone(&self, address: Option<PhoneAddress>) -> Result<()> {
        let body = text!("Your reminders will arrive here.", "你的提醒会发送到这里。");
        let id = format!("test {}", self.store.now().timestamp());
        self.push.test(address.as_ref(), &self.notice(&id, (text!("Test", "测试"), body))).await?;
        self.posted.notify_one();
        Ok(())
    }

    /// Returns how many reminders will still come by way of the address that it replaces.
    async fn connect_phone(&self, address: PhoneAddress, options: PhoneOptions) -> Result<u32> {
        let still_coming = self.push.connect(&address, options).await?;
        self.posted.notify_one();
        Ok(still_coming)
    }

    fn set_phone_options(&self, options: PhoneOptions) -> Result<()> {
        self.push.set_options(options)?;
        self.posted.notify_one();
        Ok(())
    }

    /// Returns how many reminders the service could not be told to drop, which will still come.
    async fn disconnect_phone(&self) -> Result<u32> {
        self.push.disconnect().await
    }
}

impl Phone {
    /// Passes on a reminder that has gone off here.
    pub(crate) fn remind(&self, alarm: &Alarm, dates: &Context) -> Result<()> {
        let Some(options) = self.options()?.filter(|options| options.reminders) else {
            return Ok(());
        };
        self.post(self.reminder(alarm, dates, options), Some(alarm.task.id), options)
    }

    pub(crate) fn tell_of_routine(&self, name: &str, result: &Text) -> Result<()> {
        let Some(options) = self.options()?.filter(|options| options.routines) else {
            return Ok(());
        };
        let id = format!("{name} {}", self.store.now().timestamp());
        let words = routine_words(Text::verbatim(name), result.clone(), options);
        self.post(self.notice(&id, words), None, options)
    }

    /// One round of [`Self::keep_sending`].
    pub async fn deliver(&self) -> Result<()> {
        self.push.deliver(|options| self.coming(options)).await
    }

    /// Never returns.
    pub(crate) async fn keep_sending(self: &Arc<Self>) {
        let mut events = self.events.subscribe();
        loop {
            let phone = self.clone();
            if let Err(error) = base::apart(async move { phone.deliver().await }).await {
                tracing::warn!(code = &*error.code, "the phone's messages could not be made");
            }
            let topics = [Topic::Tasks, Topic::Settings, Topic::All];
            tokio::select! {
                _ = settled_change(&mut events, &topics, LOOK_EVERY) => {}
                () = self.posted.notified() => {}
            }
        }
    }

    fn options(&self) -> Result<Option<PhoneOptions>> {
        Ok(self.push.status()?.connection.map(|connection| connection.options))
    }

    fn post(&self, notice: Notice, task: Option<TaskId>, options: PhoneOptions) -> Result<()> {
        self.push.post(notice, task, options)?;
        self.posted.notify_one();
        Ok(())
    }

    /// Each is worded for the moment at which it arrives.
    fn coming(&self, options: PhoneOptions) -> Result<Vec<Notice>> {
        if !options.reminders {
            return Ok(Vec::new());
        }
        let dates = self.settings.dates()?;
        let notice = |alarm: &Alarm| {
            let then = Context { now: dates.zone.to_datetime(alarm.at), ..dates.clone() };
            self.reminder(alarm, &then, options)
        };
        Ok(self.store.tasks().coming_alarms(HELD_FOR)?.iter().map(notice).collect())
    }

    /// It has the same id when it goes off as it had while it was coming.
    fn reminder(
        &self,
        Alarm { task, at, late }: &Alarm,
        dates: &Context,
        options: PhoneOptions,
    ) -> Notice {
        let words = match options.words {
            true => (Text::verbatim(&task.title), reminder_words(task, *late, dates)),
            false => wordless_reminder(),
        };
        Notice { at: *at, ..self.notice(&format!("{} {} {at}", task.uid, task.title), words) }
    }

    fn notice(&self, id: &str, (title, body): (Text, Text)) -> Notice {
        let [title, body] = [title, body].map(|it| hide_secrets(it.get(self.settings.language())));
        Notice { id: digest(id), at: self.store.now().timestamp(), title, body }
    }
}

fn wordless_reminder() -> (Text, Text) {
    (text!("Reminder", "提醒"), text!("A task needs your attention.", "有任务需要你处理。"))
}

fn routine_words(name: Text, result: Text, options: PhoneOptions) -> (Text, Text) {
    if options.words {
        return (name, result);
    }
    (text!("Routine", "例行事务"), text!("A routine has run.", "有一项例行事务已运行。"))
}
