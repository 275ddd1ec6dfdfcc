//! Messages to a phone, through ntfy or a webhook.

mod channel;
mod delivery;
mod failure;
mod holding;
mod pace;
mod services;
mod setting;

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicU32, Ordering},
};

use base::{Error, Keychain, Locking, Result, text};
use jiff::Timestamp;
use secrecy::{ExposeSecret, SecretString};
use serde::Serialize;
use store::Store;
use ts_rs::TS;
use uuid::Uuid;

use self::{channel::Channel, delivery::Posted, holding::holdable, pace::Pace, setting::Stored};
pub use self::{
    channel::{Notice, PhoneAddress},
    holding::HELD_FOR,
    services::{PhoneService, SecretUse, phone_services},
    setting::{PhoneConnection, PhoneOptions},
};
use crate::secrets::{self, UNASKED_TRIES};

pub struct Push {
    store: Arc<Store>,
    keychain: Arc<Keychain>,
    outbox: Mutex<Vec<Posted>>,
    pace: Mutex<Pace>,
    /// Held while messages are sent, or the address changes.
    turn: tokio::sync::Mutex<()>,
    keychain_refusals: AtomicU32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PhoneStatus {
    /// Absent if nothing is sent.
    pub connection: Option<PhoneConnection>,
    /// How many reminders the service is holding until their time.
    pub held: u32,
}

/// What would leave this computer. Nothing is sent to make it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PhonePreview {
    pub host: String,
    /// Where a phone subscribes, for a service that it subscribes to.
    pub topic: Option<String>,
    /// The same, as a link that opens ntfy's app for Android.
    pub android_link: Option<String>,
    /// How many coming reminders would be sent at once, for the service to hold.
    pub sent_ahead: u32,
    pub samples: Vec<PhoneSample>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PhoneSample {
    pub title: String,
    pub body: String,
    /// The whole body of its request, but for a signature.
    pub request: String,
}

impl Push {
    pub fn new(store: Arc<Store>, keychain: Arc<Keychain>) -> Self {
        let (outbox, pace, turn, keychain_refusals) = Default::default();
        Self { store, keychain, outbox, pace, turn, keychain_refusals }
    }

    /// An address on ntfy's own server that nobody could guess.
    pub fn fresh_topic() -> String {
        format!("https://ntfy.sh/factotum-{}", Uuid::new_v4().simple())
    }

    pub fn status(&self) -> Result<PhoneStatus> {
        let stored = self.stored()?;
        let held = stored.pending(self.now()).len() as u32;
        Ok(PhoneStatus { connection: stored.connection, held })
    }

    /// The first of `coming` that would be sent stands for all reminders, or else `example` does.
    pub fn preview(
        &self,
        address: &PhoneAddress,
        coming: &[Notice],
        example: Option<&Notice>,
        result: Option<&Notice>,
    ) -> Result<PhonePreview> {
        let channel = Channel::of(address)?;
        let topic = channel.service.schedules.then(|| channel.topic());
        let android_link = topic.as_ref().map(|topic| {
            let plain = if topic.scheme() == "http" { "?secure=false" } else { "" };
            format!("ntfy://{}{}{plain}", channel.host(), topic.path())
        });
        let sample = |notice: &Notice, ahead| PhoneSample {
            title: notice.title.clone(),
            body: notice.body.clone(),
            request: format!("{:#}", channel.body(notice, ahead)),
        };
        let ahead: Vec<_> = holdable(coming, self.now()).collect();
        let reminder = ahead.first().map(|next| sample(next, true));
        let reminder = reminder.or_else(|| example.map(|example| sample(example, false)));
        Ok(PhonePreview {
            host: channel.host(),
            sent_ahead: if topic.is_some() { ahead.len() as u32 } else { 0 },
            topic: topic.map(Into::into),
            android_link,
            samples: reminder.into_iter().chain(result.map(|it| sample(it, false))).collect(),
        })
    }

    /// Sends one message now, to an address that is not saved yet or else to the saved one.
    pub async fn test(&self, address: Option<&PhoneAddress>, notice: &Notice) -> Result<()> {
        if let Some(address) = address {
            return Channel::of(address)?.send_now(notice, self.now()).await;
        }
        self.keychain_refusals.store(0, Ordering::SeqCst);
        let sent = self.channel(&self.stored()?).await?.send_now(notice, self.now()).await;
        if sent.is_ok() {
            self.pace.locked().forget_failures();
        }
        self.note(sent.clone().err())?;
        sent
    }

    /// Takes the place of the address that was there, and returns what [`Self::disconnect`] does.
    pub async fn connect(&self, address: &PhoneAddress, options: PhoneOptions) -> Result<u32> {
        let channel = Channel::of(address)?;
        let still_coming = self.disconnect().await?;
        let (_turn, key) = (self.turn.lock().await, Uuid::new_v4().to_string());
        let secret = SecretString::from(serde_json::to_string(address).map_err(Error::internal)?);
        let connection = PhoneConnection {
            service: channel.service.id.clone(),
            host: channel.host(),
            options,
            address_saved: secrets::keep(&self.keychain, &entry(&key), secret).await,
            sends_ahead: channel.service.schedules,
            error: None,
        };
        self.keychain_refusals.store(0, Ordering::SeqCst);
        let new = Stored { connection: Some(connection), key, ..Stored::default() };
        self.pace.locked().forget_failures();
        self.change(|stored| *stored = new).map(|()| still_coming)
    }

    pub fn set_options(&self, options: PhoneOptions) -> Result<()> {
        self.change_connection(|connection| connection.options = options)
    }

    /// Returns how many reminders the service could not be told to drop, which will still come.
    pub async fn disconnect(&self) -> Result<u32> {
        let (_turn, stored) = (self.turn.lock().await, self.stored()?);
        let Some(connection) = &stored.connection else { return Ok(0) };
        let (pending, mut cancelled) = (stored.pending(self.now()), 0);
        self.keychain_refusals.store(0, Ordering::SeqCst);
        if !pending.is_empty()
            && let Ok(channel) = self.channel(&stored).await
        {
            for id in &pending {
                // The user is waiting, and a server that does not answer takes long each time.
                if self.cancel(&channel, id).await.is_err() {
                    break;
                }
                cancelled += 1;
            }
        }
        self.change(|stored| *stored = Stored::default())?;
        secrets::discard(&self.keychain, &entry(&stored.key), connection.address_saved).await;
        Ok(pending.len() as u32 - cancelled)
    }

    fn stored(&self) -> Result<Stored> {
        self.store.settings().get()
    }

    fn change(&self, change: impl FnOnce(&mut Stored)) -> Result<()> {
        let before = self.stored()?;
        let mut after = before.clone();
        change(&mut after);
        // Most rounds change nothing, and a write would wake every window.
        if after == before {
            Ok(())
        } else {
            self.store.settings().update(|stored| *stored = after)
        }
    }

    fn change_connection(&self, change: impl FnOnce(&mut PhoneConnection)) -> Result<()> {
        self.change(|stored| stored.connection.as_mut().map_or((), change))
    }

    fn now(&self) -> Timestamp {
        self.store.now().timestamp()
    }

    async fn channel(&self, stored: &Stored) -> Result<Channel> {
        let may_ask = stored.connection.as_ref().is_some_and(|it| it.address_saved)
            && self.keychain_refusals.load(Ordering::SeqCst) < UNASKED_TRIES;
        let mut saved = self.keychain.held(&entry(&stored.key));
        if saved.is_none() && may_ask {
            self.keychain_refusals.fetch_add(1, Ordering::SeqCst);
            saved = self.keychain.get(&entry(&stored.key)).await.unwrap_or_default();
        }
        let address = serde_json::from_str(saved.ok_or_else(missing)?.expose_secret());
        Channel::of(&address.map_err(|_| missing())?)
    }
}

fn entry(key: &str) -> String {
    format!("phone:{key}")
}

fn missing() -> Error {
    Error::new(
        "address_missing",
        text!(
            "Nothing can be sent to your phone, because its address could not be read from this computer's keychain.",
            "无法从这台电脑的钥匙串中读取手机的地址，因此无法向手机发送消息。"
        ),
        text!(
            "Unlock the keychain and send a test message, or enter the address again.",
            "请解锁钥匙串后发送一条测试消息，或重新填写地址。"
        ),
    )
}
