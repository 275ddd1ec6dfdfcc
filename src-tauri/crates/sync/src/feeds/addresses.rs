//! Feeds' addresses in the keychain, each under its calendar's key.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use base::{Error, Keychain, Locking, Result, text};
use secrecy::ExposeSecret;
use store::Calendar;

use super::address::Address;
use crate::secrets::{self, UNASKED_TRIES};

pub(crate) struct Addresses {
    keychain: Arc<Keychain>,
    /// How often in this run the keychain would not give each.
    refusals: Mutex<HashMap<String, u32>>,
}

impl Addresses {
    pub(crate) fn new(keychain: Arc<Keychain>) -> Self {
        Self { keychain, refusals: Mutex::default() }
    }

    /// Whether the keychain took it. If it did not, the address is held for this run only.
    pub(crate) async fn save(&self, key: &str, address: &Address) -> bool {
        self.refusals.locked().remove(key);
        secrets::keep(&self.keychain, &account(key), address.url().as_str().into()).await
    }

    pub(crate) async fn load(&self, calendar: &Calendar) -> Result<Address> {
        let key = &calendar.following.key;
        let saved = match calendar.connected {
            true => self.keychain.get(&account(key)).await,
            false => Ok(self.keychain.held(&account(key))),
        };
        let saved = saved.map_err(|error| {
            *self.refusals.locked().entry(key.clone()).or_default() += 1;
            let suggestion = text!(
                "The calendar's address is stored in the keychain. Unlock the keychain, then refresh the calendar.",
                "日历的地址保存在钥匙串中。请解锁钥匙串后刷新日历。"
            );
            Error { suggestion, ..error }
        })?;
        self.refusals.locked().remove(key);
        Address::parse(saved.ok_or_else(missing)?.expose_secret())
    }

    /// Whether only the user should set off another try.
    pub(crate) fn is_locked_away(&self, calendar: &Calendar) -> bool {
        let refusals = self.refusals.locked().get(&calendar.following.key).copied();
        refusals.is_some_and(|refusals| refusals >= UNASKED_TRIES)
    }

    pub(crate) async fn delete(&self, key: &str) {
        secrets::discard(&self.keychain, &account(key), true).await;
    }
}

fn account(key: &str) -> String {
    format!("calendar:{key}")
}

fn missing() -> Error {
    Error::new(
        "address_missing",
        text!(
            "The calendar cannot be refreshed, because its address is not in this computer's keychain.",
            "这台电脑的钥匙串中没有此日历的地址，因此无法刷新。"
        ),
        text!(
            "Enter the calendar's address again. Addresses are never included in backups or exports.",
            "请重新填写日历的地址。备份和导出的数据都不包含地址。"
        ),
    )
}
