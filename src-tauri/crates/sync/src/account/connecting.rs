//! Signing in, and the password.

use base::{Code, Error, Result, text};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use store::{AccountState, LastSync, SyncAccount};
use ts_rs::TS;
use url::Url;
use uuid::Uuid;

use super::{Account, services};
use crate::{
    dav::{Dav, Login},
    secrets,
    web::{host_of, is_unencrypted, typed_address},
};

#[derive(Deserialize, TS)]
pub struct SyncLogin {
    pub address: String,
    pub user: String,
    /// Absent to use the one that this process was started with.
    #[ts(type = "string | null")]
    pub password: Option<SecretString>,
    /// The user's yes to an address that has no encryption.
    pub allow_plain_http: bool,
}

impl Account {
    /// Nothing is stored unless the server accepts it. For the account that is connected already,
    /// only the password changes.
    pub async fn connect(&self, login: SyncLogin) -> Result<()> {
        let (address, user) = (checked_address(&login)?, login.user.trim());
        let password = login.password.as_ref().or(self.given_password.as_ref());
        let password = password.filter(|it| !it.expose_secret().is_empty() && !user.is_empty());
        let password = password.ok_or_else(incomplete)?;
        let server = dav(address.clone(), user, password.clone())?;
        let home = server.find_home().await?;
        let is_radicale = server.is_radicale(&home).await?;

        let (_lock, syncing) = (self.take_over()?, self.store.syncing());
        let mut account = syncing.account()?;
        if (account.home.as_str(), account.user.as_str()) != (home.as_str(), user) {
            if account.state == AccountState::On {
                return Err(connected_elsewhere(&account));
            }
            self.delete_password(&account).await;
            syncing.forget_server()?;
            account = SyncAccount {
                home: home.into(),
                user: user.to_owned(),
                key: Uuid::new_v4().to_string(),
                takes_new: true,
                ..SyncAccount::default()
            };
        } else if account.state == AccountState::Off {
            account.restored = true;
        }
        if let Some(password) = login.password {
            account.password_saved =
                secrets::keep(&self.keychain, &entry(&account), password).await;
        }
        if account.state == AccountState::Off {
            account.state = AccountState::Choosing;
        }
        (account.address, account.is_radicale) = (address.into(), is_radicale);
        account.last = LastSync { synced: account.last.synced, ..LastSync::default() };
        syncing.update_account(|stored| *stored = account)
    }

    /// Every task and event stays, here and on the server.
    pub async fn disconnect(&self) -> Result<()> {
        let _lock = self.take_over()?;
        let account = self.connected()?;
        self.store.syncing().update_account(|account| {
            (account.state, account.password_saved) = (AccountState::Off, false);
            account.last = LastSync::default();
        })?;
        self.store.calendars().leave_account()?;
        self.delete_password(&account).await;
        Ok(())
    }

    pub(super) async fn sign_in(&self, account: &SyncAccount) -> Result<Dav> {
        let password = match &self.given_password {
            Some(given) => Some(given.clone()),
            None if account.password_saved => {
                self.keychain.get(&entry(account)).await.map_err(locked_away)?
            }
            None => self.keychain.held(&entry(account)),
        };
        let home = Url::parse(&account.home).map_err(Error::internal)?;
        let mut server = dav(home, &account.user, password.ok_or_else(password_missing)?)?;
        server.versions_are_etags = account.is_radicale;
        Ok(server)
    }

    async fn delete_password(&self, account: &SyncAccount) {
        secrets::discard(&self.keychain, &entry(account), account.password_saved).await;
    }
}

/// It has the server in it, so that edited data cannot lead a saved password to another.
fn entry(account: &SyncAccount) -> String {
    format!("sync:{}:{}", account.key, &base::digest(&account.home)[..12])
}

fn dav(url: Url, user: &str, password: SecretString) -> Result<Dav> {
    let domain = services::at(&url).and_then(|service| service.domain.as_deref());
    Dav::new(url, Login { user: user.to_owned(), password, domain })
}

fn checked_address(login: &SyncLogin) -> Result<Url> {
    let address = typed_address(&login.address)?;
    if !address.username().is_empty() || address.password().is_some() {
        return Err(Error::new(
            "bad_address",
            text!("The address contains a user name or a password.", "地址中含有用户名或密码。"),
            text!(
                "Remove the @ and the sign-in details before it, and enter the user name and password separately.",
                "请删去 @ 及其前面的登录信息，并单独填写用户名和密码。"
            ),
        ));
    }
    if is_unencrypted(&address) && !login.allow_plain_http {
        let host = host_of(&address);
        return Err(Error::new(
            Code::PlainHttp,
            text!(
                "This address is not encrypted, so anyone on the network between here and {host} could read your password and your tasks. Nothing was sent.",
                "此地址没有加密，从这里到 {host} 的网络上的任何人都可能看到你的密码和任务。目前没有发送任何内容。"
            ),
            text!(
                "Use an https:// address if the server has one. Continue without encryption only on a network that you trust.",
                "如果服务器支持，请使用 https:// 地址。请只在你信任的网络中使用未加密的连接。"
            ),
        ));
    }
    Ok(address)
}

fn incomplete() -> Error {
    Error::new(
        Code::PasswordMissing,
        text!("The user name or the password is empty.", "用户名或密码为空。"),
        text!("Enter both a user name and a password.", "请填写用户名和密码。"),
    )
}

fn connected_elsewhere(account: &SyncAccount) -> Error {
    let SyncAccount { user, address, .. } = account;
    Error::new(
        "already_connected",
        text!(
            "Factotum is already syncing with {address} as {user}.",
            "Factotum 已在以 {user} 的身份与 {address} 同步。"
        ),
        text!(
            "Disconnect that account first. Your tasks will not be affected.",
            "请先断开该账户，你的任务不会受到影响。"
        ),
    )
}

fn password_missing() -> Error {
    Error::new(
        Code::PasswordMissing,
        text!(
            "The sync password is not in this computer's keychain.",
            "这台电脑的钥匙串中没有同步密码。"
        ),
        text!(
            "Enter it again in Settings > Sync, or set FACTOTUM_SYNC_PASSWORD.",
            "请在“设置 > 同步”中重新输入，或设置 FACTOTUM_SYNC_PASSWORD。"
        ),
    )
}

fn locked_away(error: Error) -> Error {
    let suggestion = text!(
        "The sync password is stored in the keychain. Unlock the keychain and sync again, or enter the password again.",
        "同步密码保存在钥匙串中。请解锁钥匙串后再次同步，或重新输入密码。"
    );
    Error::new(Code::PasswordMissing, error.message, suggestion)
}
