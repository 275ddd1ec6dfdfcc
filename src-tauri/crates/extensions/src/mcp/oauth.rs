//! Signing in through the browser, and staying signed in.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    extract::{RawQuery, State},
    routing::get,
};
use base::{Error, Keychain, Result, is_loopback, text};
use rmcp::transport::{
    AuthError, AuthorizationManager, AuthorizationRequest, AuthorizationSession, CredentialStore,
    InMemoryCredentialStore,
    auth::{AuthorizationMetadata, OAuthClientConfig},
};
use serde_json::json;
use tokio::{
    sync::{mpsc, oneshot},
    task::JoinHandle,
    time::timeout,
};
use url::Url;

use super::{
    config::Endpoint,
    connect::client_for,
    draft::web_address,
    failure::{Failure, sign_in_failed, unreachable},
    log::Log,
    manager::Servers,
    redirect::Redirect,
    registration::{CLIENT_NAME, Registration},
    secrets::Secret,
    server::{Server, Status},
    tokens::{SignIn, Tokens},
};

pub(super) const CLIENT_SECRET: &str = "OAUTH_CLIENT_SECRET";
const PATIENCE: Duration = Duration::from_secs(30);
const BROWSER_PATIENCE: Duration = Duration::from_secs(10 * 60);

/// The query that the browser came back with, and a way to tell it whether that worked.
type Visit = (String, oneshot::Sender<bool>);

/// A sign-in that waits for the browser.
struct Attempt {
    session: AuthorizationSession,
    tokens: InMemoryCredentialStore,
    client_secret: Option<String>,
    challenge: Option<String>,
}

impl Servers {
    /// Returns the page to open in the browser. The server connects once the user is done there.
    pub async fn sign_in(self: &Arc<Self>, server: &str) -> Result<String> {
        let (config, server) = self.find(server)?;
        let Endpoint::Url { url, oauth } = &config.launch.endpoint else {
            return Err(no_sign_in());
        };
        let environment = self.shared.environment(&config.launch, &server.log).await?;
        let url = web_address(&environment.fill(url)?)?;
        let earlier = match config.launch.sign_in.clone() {
            Some(secret) => Tokens::new(secret, &self.shared.keychain, &server.log).read().await?,
            None => None,
        };
        let (scopes, earlier) =
            earlier.map(|it| (it.credentials.granted_scopes, it.challenge)).unwrap_or_default();
        let challenge = match &*server.status.borrow() {
            Status::Failed(failure) => failure.challenge.clone().or(earlier),
            _ => earlier,
        };
        let client = oauth.clone().unwrap_or_default();
        // Earlier attempts must let go of the port first. All of Cursor's clients have the same one.
        for (other, running) in self.current()? {
            if let Endpoint::Url { oauth: Some(other), .. } = other.launch.endpoint
                && other.port.is_some()
                && other.port == client.port
            {
                give_up(&mut *running.sign_in.lock().await).await;
            }
        }
        let mut waiting = server.sign_in.lock().await;
        give_up(&mut waiting).await;
        let redirect = Redirect::listen(&client).await?;
        let begin = async {
            let found = discover(&url, challenge.as_deref()).await;
            let (manager, metadata) = found.map_err(sign_in_failed)?;
            let client =
                (Registration::choose(&client, &metadata)?, environment.own(CLIENT_SECRET));
            Attempt::begin(manager, &redirect.address, client, challenge.as_deref(), scopes)
                .await
                .map_err(sign_in_failed)
        };
        let attempt = timeout(PATIENCE, begin).await.map_err(sign_in_failed)?;
        let attempt = attempt.map_err(|error| server.log.mask_error(error))?;
        let page = web_address(attempt.session.get_authorization_url())?;
        let (servers, server) = (Arc::downgrade(self), server.clone());
        *waiting = Some(tokio::spawn(async move {
            let wait = timeout(BROWSER_PATIENCE, attempt.wait_for_browser(redirect));
            let (Some(Ok(Some((query, tell)))), Some(servers)) =
                (server.stop.run_until_cancelled(wait).await, servers.upgrade())
            else {
                return;
            };
            let finished = match timeout(PATIENCE, attempt.redeem(&query)).await {
                Ok(Ok(sign_in)) => servers.finish_sign_in(&config.id, &server, sign_in).await,
                Ok(Err(cause)) => Err(sign_in_failed(cause)),
                Err(cause) => Err(sign_in_failed(cause)),
            };
            tell.send(finished.is_ok()).ok();
            if let Err(error) = finished {
                let failure = Failure { error: server.log.mask_error(error), challenge };
                server.log.push(&failure.error.to_string());
                server.status.send_modify(|status| {
                    if matches!(status, Status::Idle | Status::Failed(_)) {
                        *status = Status::Failed(failure);
                    }
                });
                servers.shared.announce();
            }
        }));
        Ok(page.into())
    }

    async fn finish_sign_in(&self, id: &str, server: &Server, sign_in: SignIn) -> Result<()> {
        let keychain = &self.shared.keychain;
        let mut secret = Secret::hold(keychain, json!(sign_in).to_string().into());
        // With no keychain, the sign-in lasts for this run.
        let kept = secret.keep(keychain).await;
        let mut unused = Some(secret);
        let changed = self.change(id, |config| {
            if config.launch.endpoint == server.launch.endpoint {
                std::mem::swap(&mut config.launch.sign_in, &mut unused);
            }
        });
        if let Some(unused) = unused {
            unused.delete(keychain).await.ok();
        }
        let (_, renewed) = changed.and_then(|()| self.find(id))?;
        renewed.note(kept);
        renewed.wake();
        Ok(())
    }

    pub async fn sign_out(&self, server: &str) -> Result<()> {
        let (config, running) = self.find(server)?;
        if let Some(secret) = &config.launch.sign_in {
            // Ended first, so that no refresh can write the tokens back.
            running.end().await;
            secret.delete(&self.shared.keychain).await?;
        }
        self.change(server, |config| config.launch.sign_in = None)?;
        self.find(server)?.1.wake();
        Ok(())
    }
}

impl Attempt {
    async fn begin(
        mut manager: AuthorizationManager,
        redirect: &str,
        (registration, given_secret): (Registration, Option<String>),
        challenge: Option<&str>,
        mut scopes: Vec<String>,
    ) -> Result<Self, AuthError> {
        let tokens = InMemoryCredentialStore::new();
        manager.set_credential_store(tokens.clone());
        // Asking for a further right must not lose those already granted.
        scopes.extend(manager.select_initial_scopes(&[]).await);
        scopes.sort();
        scopes.dedup();
        let request = AuthorizationRequest::new(redirect).with_initial_scope_selection();
        let (request, client_secret) = match registration {
            Registration::Given(id) => (request.with_preregistered_client(id), given_secret),
            Registration::Document(address) => (request.with_client_metadata_url(address), None),
            // The library would register too, but would not tell us the secret that a refresh needs.
            Registration::Dynamic => {
                let scopes: Vec<_> = scopes.iter().map(String::as_str).collect();
                let client = manager.register_client(CLIENT_NAME, redirect, &scopes).await?;
                (request.with_preregistered_client(client.client_id), client.client_secret)
            }
        };
        let mut request = request.with_scopes(scopes);
        request.client_secret.clone_from(&client_secret);
        let session =
            AuthorizationSession::new(manager, request).await.map_err(|(_, cause)| cause)?;
        Ok(Self { session, tokens, client_secret, challenge: challenge.map(str::to_owned) })
    }

    async fn wait_for_browser(&self, redirect: Redirect) -> Option<Visit> {
        let (sender, mut visits) = mpsc::channel::<Visit>(1);
        let pages = Router::new().route("/callback", get(callback)).with_state(sender);
        let page = self.session.get_authorization_url();
        let state = field(page.split_once('?')?.1, "state");
        let own_visit = async {
            loop {
                // A tab left over from an earlier attempt does not end this one.
                let visit = visits.recv().await?;
                if field(&visit.0, "state") == state {
                    return Some(visit);
                }
            }
        };
        tokio::select! {
            visit = own_visit => visit,
            () = redirect.serve(pages) => None,
        }
    }

    async fn redeem(self, query: &str) -> Result<SignIn, AuthError> {
        if let Some(refusal) = field(query, "error_description").or(field(query, "error")) {
            return Err(AuthError::AuthorizationFailed(refusal));
        }
        self.session.handle_callback_url(&format!("{}?{query}", self.session.redirect_uri)).await?;
        let credentials = self.tokens.load().await?.ok_or(AuthError::AuthorizationRequired)?;
        Ok(SignIn { credentials, client_secret: self.client_secret, challenge: self.challenge })
    }
}

async fn give_up(waiting: &mut Option<JoinHandle<()>>) {
    if let Some(attempt) = waiting.take() {
        attempt.abort();
        attempt.await.ok();
    }
}

fn field(query: &str, name: &str) -> Option<String> {
    let mut fields = url::form_urlencoded::parse(query.as_bytes());
    fields.find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}

async fn callback(
    State(visits): State<mpsc::Sender<Visit>>,
    RawQuery(query): RawQuery,
) -> &'static str {
    let (tell, told) = oneshot::channel();
    visits.send((query.unwrap_or_default(), tell)).await.ok();
    if told.await == Ok(true) {
        "You are signed in. Close this tab and go back to Factotum.\n\n登录成功。请关闭此页面并返回 Factotum。"
    } else {
        "You are not signed in. Go back to Factotum and try again.\n\n登录未成功。请返回 Factotum 重试。"
    }
}

async fn discover(
    url: &Url,
    challenge: Option<&str>,
) -> Result<(AuthorizationManager, AuthorizationMetadata), AuthError> {
    let mut manager = AuthorizationManager::new(url.as_str()).await?;
    let client = client_for(url).map_err(|error| AuthError::InternalError(error.to_string()))?;
    // The library's own client keeps a remote server from pointing us at the local network, but
    // would send loopback through a proxy.
    if is_loopback(url) {
        manager.with_client(client.clone())?;
    }
    let is_own =
        |issuer: &str| Url::parse(issuer).is_ok_and(|issuer| issuer.origin() == url.origin());
    let metadata = match manager.resolve_metadata_from_challenge(challenge).await {
        // Revision 2025-03-26 puts the document at the root, whatever path its issuer has.
        Err(AuthError::AuthorizationServerMismatch { expected_issuer, received_issuer })
            if is_own(&expected_issuer) && is_own(&received_issuer) =>
        {
            let answer = client.get(url.join("/.well-known/oauth-authorization-server")?).send();
            let metadata: AuthorizationMetadata = answer.await?.error_for_status()?.json().await?;
            if metadata.issuer.as_ref() != Some(&received_issuer) {
                return Err(AuthError::AuthorizationServerMismatch {
                    expected_issuer,
                    received_issuer,
                });
            }
            metadata
        }
        found => found?.metadata,
    };
    manager.set_metadata(metadata.clone());
    Ok((manager, metadata))
}

/// Picks up a sign-in, which may be from an earlier run.
pub(super) async fn resume(
    url: &Url,
    secret: &Secret,
    keychain: &Arc<Keychain>,
    log: &Arc<Log>,
) -> Result<AuthorizationManager> {
    let tokens = Tokens::new(secret.clone(), keychain, log);
    let sign_in = tokens.read().await?;
    let resume = async {
        let (mut manager, _) =
            discover(url, sign_in.as_ref().and_then(|it| it.challenge.as_deref())).await?;
        manager.set_credential_store(tokens);
        if let Some(SignIn { credentials, client_secret, .. }) = sign_in
            && manager.initialize_from_store().await?
        {
            let mut client = OAuthClientConfig::new(credentials.client_id, url.as_str());
            client.client_secret = client_secret;
            manager.configure_client(client)?;
        }
        Ok::<_, AuthError>(manager)
    };
    resume.await.map_err(|cause| match cause {
        AuthError::DiscoveryRequestFailed { url, source } => unreachable(Some(&url), &*source),
        other => sign_in_failed(other),
    })
}

fn no_sign_in() -> Error {
    Error::new(
        "no_sign_in",
        text!(
            "You can only sign in to a server that is connected by its address.",
            "只有通过地址连接的服务器才能登录。"
        ),
        text!(
            "For a server that runs as a command, enter its key as a variable.",
            "对于通过命令启动的服务器，请把密钥填写为变量。"
        ),
    )
}
