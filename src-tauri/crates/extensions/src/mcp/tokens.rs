//! A sign-in's tokens, as the keychain keeps them.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use async_trait::async_trait;
use base::{Error, Keychain, Result};
use rmcp::transport::{AuthError, CredentialRefreshGuard, CredentialStore, StoredCredentials};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{log::Log, secrets::Secret};

/// What the keychain holds for a sign-in.
#[derive(Serialize, Deserialize)]
pub(super) struct SignIn {
    pub(super) credentials: StoredCredentials,
    pub(super) client_secret: Option<String>,
    /// For some servers, only this says where their tokens come from.
    pub(super) challenge: Option<String>,
}

/// A sign-in's place in the keychain, where each refresh writes the new tokens.
pub(super) struct Tokens {
    secret: Secret,
    keychain: Arc<Keychain>,
    log: Arc<Log>,
    /// Set when they turn out to be another issuer's. They stay stored, since discovery during
    /// an outage can give that answer too.
    is_set_aside: AtomicBool,
}

impl Tokens {
    pub(super) fn new(secret: Secret, keychain: &Arc<Keychain>, log: &Arc<Log>) -> Self {
        Self { secret, keychain: keychain.clone(), log: log.clone(), is_set_aside: false.into() }
    }

    pub(super) async fn read(&self) -> Result<Option<SignIn>> {
        let stored = self.secret.read(&self.keychain).await?;
        let sign_in: Option<SignIn> = stored.and_then(|json| serde_json::from_str(&json).ok());
        let tokens = json!(sign_in.as_ref().map(|sign_in| &sign_in.credentials.token_response));
        for name in ["access_token", "refresh_token"] {
            self.log.hide(tokens[name].as_str().unwrap_or_default());
        }
        Ok(sign_in)
    }
}

#[async_trait]
impl CredentialStore for Tokens {
    async fn load(&self) -> Result<Option<StoredCredentials>, AuthError> {
        let sign_in = self.read().await.map_err(store_error)?;
        let is_usable = !self.is_set_aside.load(Ordering::Relaxed);
        Ok(sign_in.filter(|_| is_usable).map(|sign_in| sign_in.credentials))
    }

    async fn save(&self, credentials: StoredCredentials) -> Result<(), AuthError> {
        let earlier =
            self.read().await.map_err(store_error)?.ok_or(AuthError::AuthorizationRequired)?;
        let json = json!(SignIn { credentials, ..earlier }).to_string();
        self.secret.replace(&self.keychain, json.into()).await.map_err(store_error)?;
        self.read().await.map(drop).map_err(store_error)
    }

    async fn clear(&self) -> Result<(), AuthError> {
        self.is_set_aside.store(true, Ordering::Relaxed);
        Ok(())
    }

    /// The command line may have used up the refresh token that the app last read.
    async fn acquire_refresh_guard(&self) -> Result<Option<CredentialRefreshGuard>, AuthError> {
        self.secret.expire(&self.keychain);
        Ok(None)
    }
}

fn store_error(error: Error) -> AuthError {
    AuthError::CredentialStoreError(error.to_string())
}
