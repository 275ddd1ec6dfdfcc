//! Secrets, kept in the system's keychain and nowhere else on disk.

mod parts;

use std::{
    collections::HashMap,
    fmt,
    sync::{Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use keyring::Entry;
use secrecy::{ExposeSecret, SecretString};
use tokio::{sync::oneshot, time::timeout};

use self::parts::Entries;
use crate::{
    error::{Error, Result},
    locking::Locking,
    system::System,
    text,
};

const SERVICE: &str = "factotum";
/// A locked keychain blocks until someone answers its prompt, which may be never.
const PATIENCE: Duration = Duration::from_secs(20);
/// A screen waits on a look at the keychain, and can be shown without the answer.
const GLANCE: Duration = Duration::from_secs(3);
/// How long a keychain that did not answer is left alone, so that its prompts do not pile up.
const RESPITE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Present,
    Absent,
    /// The keychain is missing or locked.
    Unknown,
}

#[derive(Default)]
pub struct Keychain {
    /// Secrets already read or given in this run, so that the keychain prompts at most once.
    known: Mutex<HashMap<String, SecretString>>,
    /// When a look at the keychain last went unanswered.
    unanswered: Mutex<Option<Instant>>,
}

impl Keychain {
    pub async fn get(&self, account: &str) -> Result<Option<SecretString>> {
        if let Some(secret) = self.held(account) {
            return Ok(Some(secret));
        }
        let secret = with_account(account, |account| parts::read(&Native, account)).await?;
        let secret = secret.map(SecretString::from);
        if let Some(secret) = &secret {
            self.hold(account, secret.clone());
        }
        Ok(secret)
    }

    pub async fn set(&self, account: &str, secret: SecretString) -> Result<()> {
        let copy = secret.clone();
        let stored = with_account(account, move |account| {
            parts::write(&Native, account, copy.expose_secret())
        });
        stored.await?.ok_or_else(|| unavailable(keyring::Error::NoEntry))?;
        self.hold(account, secret);
        Ok(())
    }

    pub async fn delete(&self, account: &str) -> Result<()> {
        self.release(account);
        self.delete_stored(account).await
    }

    /// Deletes the system's copy, and leaves the one that this run holds.
    pub async fn delete_stored(&self, account: &str) -> Result<()> {
        with_account(account, |account| parts::remove(&Native, account)).await.map(drop)
    }

    /// Whether a secret is really there. Settings that came from a backup or from another computer
    /// may name one that is not. Blocks.
    pub fn presence(&self, account: &str) -> Presence {
        if self.held(account).is_some() {
            return Presence::Present;
        }
        let mut unanswered = self.unanswered.locked();
        if unanswered.is_some_and(|at| at.elapsed() < RESPITE) {
            return Presence::Unknown;
        }
        let (account, (sender, receiver)) = (account.to_owned(), mpsc::channel());
        thread::spawn(move || {
            sender.send(parts::read(&Native, &account).map(SecretString::from)).ok()
        });
        match receiver.recv_timeout(GLANCE) {
            Ok(Ok(_)) => Presence::Present,
            Ok(Err(keyring::Error::NoEntry)) => Presence::Absent,
            Ok(Err(_)) | Err(_) => {
                *unanswered = Some(Instant::now());
                Presence::Unknown
            }
        }
    }

    /// Keeps a secret for this run only.
    pub fn hold(&self, account: &str, secret: SecretString) {
        self.known.locked().insert(account.to_owned(), secret);
    }

    /// A secret that this run has, without asking the system.
    pub fn held(&self, account: &str) -> Option<SecretString> {
        self.known.locked().get(account).cloned()
    }

    pub fn release(&self, account: &str) {
        self.known.locked().remove(account);
    }
}

/// The keychain of the system that this runs on.
struct Native;

impl Entries for Native {
    fn limit(&self) -> Option<usize> {
        System::CURRENT.longest_secret()
    }

    fn read(&self, name: &str) -> keyring::Result<String> {
        Entry::new(SERVICE, name)?.get_password()
    }

    fn write(&self, name: &str, text: &str) -> keyring::Result<()> {
        Entry::new(SERVICE, name)?.set_password(text)
    }

    fn remove(&self, name: &str) -> keyring::Result<()> {
        Entry::new(SERVICE, name)?.delete_credential()
    }
}

/// Runs on a thread of its own, because the runtime waits for its blocking pool when it shuts down.
async fn with_account<T: Send + 'static>(
    account: &str,
    action: impl FnOnce(&str) -> keyring::Result<T> + Send + 'static,
) -> Result<Option<T>> {
    let account = account.to_owned();
    let (sender, receiver) = oneshot::channel();
    thread::spawn(move || sender.send(action(&account)).ok());
    match timeout(PATIENCE, receiver).await {
        Ok(Ok(Ok(value))) => Ok(Some(value)),
        Ok(Ok(Err(keyring::Error::NoEntry))) => Ok(None),
        Ok(Ok(Err(cause))) => Err(unavailable(cause)),
        Ok(Err(cause)) => Err(Error::internal(cause)),
        Err(_) => Err(unavailable("no answer")),
    }
}

fn unavailable(cause: impl fmt::Display) -> Error {
    Error::new(
        "keychain_unavailable",
        text!("The system keychain is missing or locked ({cause}).", "系统钥匙串不可用或已锁定。"),
        text!(
            "Unlock the keychain and try again. You can also use the key only until Factotum quits, or set FACTOTUM_BASE_URL, FACTOTUM_MODEL and FACTOTUM_API_KEY.",
            "请解锁钥匙串后重试。也可以只在 Factotum 退出前使用该密钥，或设置 FACTOTUM_BASE_URL、FACTOTUM_MODEL 和 FACTOTUM_API_KEY。"
        ),
    )
}
