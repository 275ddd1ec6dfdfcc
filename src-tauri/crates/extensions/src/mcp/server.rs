//! One server's life: connect when needed, follow its lists, restart it if it dies.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use base::{Code, Error, Result};
use tokio::{
    sync::{Mutex, watch},
    task::JoinHandle,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{
    catalog::Catalog,
    config::Launch,
    connect::Connection,
    failure::{self, Failure},
    log::Log,
    manager::Shared,
    session::Session,
};

/// After this many restarts in a row, it is started again only when something needs it.
const MAX_RESTARTS: u32 = 5;
const FIRST_BACKOFF: Duration = Duration::from_secs(1);
/// A server that stays up for this long has earned a fresh count.
const STEADY: Duration = Duration::from_secs(60);
/// The least time between two readings of its lists, or two announcements of its log.
const CALM: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(super) enum Status {
    Idle,
    Connecting,
    Connected(Session, Arc<Catalog>),
    Failed(Failure),
}

pub(super) struct Server {
    id: String,
    pub(super) launch: Launch,
    pub(super) log: Arc<Log>,
    pub(super) status: watch::Sender<Status>,
    pub(super) stop: CancellationToken,
    /// The sign-in that waits for the browser.
    pub(super) sign_in: Mutex<Option<JoinHandle<()>>>,
    /// Cancelled once its last process has gone.
    gone: CancellationToken,
}

impl Server {
    /// A new server stays idle until it is woken, and until the server that it replaces has
    /// stopped.
    pub(super) fn new(
        id: String,
        launch: Launch,
        shared: &Arc<Shared>,
        replaces: Option<Arc<Self>>,
    ) -> Arc<Self> {
        let (status, stop) = (watch::Sender::new(Status::Idle), shared.stop.child_token());
        let (log, sign_in, gone) = Default::default();
        let server = Arc::new(Self { id, launch, log, status, stop, sign_in, gone });
        let (own, shared) = (server.clone(), shared.clone());
        shared.runtime.clone().spawn(async move {
            let _gone = own.gone.clone().drop_guard();
            if let Some(old) = replaces {
                old.end().await;
            }
            let announce_log = async {
                loop {
                    own.log.grew.notified().await;
                    shared.announce();
                    sleep(CALM).await;
                }
            };
            tokio::select! {
                () = own.supervise(&shared) => {}
                () = announce_log => {}
            }
        });
        server
    }

    pub(super) async fn end(&self) {
        self.stop.cancel();
        self.gone.cancelled().await;
    }

    /// Starts to connect, unless it is off or has done so already.
    pub(super) fn wake(&self) {
        self.status.send_if_modified(|status| {
            let is_asleep =
                self.launch.enabled && matches!(status, Status::Idle | Status::Failed(_));
            if is_asleep {
                *status = Status::Connecting;
            }
            is_asleep
        });
    }

    /// Connects if need be. It makes one attempt at most.
    pub(super) async fn connected(&self) -> Result<(Session, Arc<Catalog>)> {
        let mut changes = self.status.subscribe();
        let outcome = async {
            let is_dying = |status: &Status| matches!(status, Status::Connected(session, _) if !session.is_alive());
            changes.wait_for(|status| !is_dying(status)).await.ok()?;
            self.wake();
            let settled =
                changes.wait_for(|status| !matches!(status, Status::Connecting)).await.ok()?;
            match &*settled {
                Status::Connected(session, catalog) => Some(Ok((session.clone(), catalog.clone()))),
                Status::Failed(failure) => Some(Err(failure.error.clone())),
                Status::Idle | Status::Connecting => None,
            }
        };
        self.stop
            .run_until_cancelled(outcome)
            .await
            .flatten()
            .unwrap_or_else(|| Err(failure::disabled()))
    }

    async fn supervise(&self, shared: &Shared) {
        let mut changes = self.status.subscribe();
        let mut restarts = None;
        loop {
            let backoff = restarts.map_or(Duration::MAX, |count| FIRST_BACKOFF * 2_u32.pow(count));
            let woken = async {
                changes.wait_for(|status| matches!(status, Status::Connecting)).await.is_ok()
            };
            if self.stop.run_until_cancelled(timeout(backoff, woken)).await.is_none() {
                return;
            }
            self.set(Status::Connecting, shared);
            let (mut connection, mut since) = (Connection::default(), None);
            let ending = self
                .stop
                .run_until_cancelled(self.serve(&mut connection, &mut since, shared))
                .await;
            let exit = connection.close().await;
            let Some(failure) = ending else { return };
            let failure = failure.explained(exit, &self.log);
            tracing::warn!(code = &*failure.error.code, "a server failed");
            restarts = match since {
                _ if failure.error.code == Code::NeedsSignIn => None,
                Some(since) if restarts.is_none() || since.elapsed() > STEADY => Some(0),
                _ => restarts.map(|count| count + 1).filter(|&count| count < MAX_RESTARTS),
            };
            self.set(Status::Failed(failure), shared);
        }
    }

    /// Returns why the connection failed or ended. `since` is when it was made.
    async fn serve(
        &self,
        connection: &mut Connection,
        since: &mut Option<Instant>,
        shared: &Shared,
    ) -> Failure {
        let patience = shared.patience(&self.id);
        let start = async {
            let session = connection.open(&self.launch, shared, &self.log).await?;
            // A request that finds the connection broken knows more than its error says.
            match Catalog::fetch(&session).await {
                Ok(catalog) => Ok((session, catalog)),
                Err(error) => Err(session.breakage().unwrap_or(error.into())),
            }
        };
        let (session, catalog) = match timeout(patience, start).await {
            Ok(Ok(started)) => started,
            Ok(Err(failure)) => return failure,
            Err(_) => {
                self.note(shared.remember(&self.id, &self.launch.endpoint, None));
                return failure::no_answer(patience.as_secs()).into();
            }
        };
        *since = Some(Instant::now());
        self.publish(&session, catalog, shared);
        let follow_lists = async {
            loop {
                session.lists_changed().await;
                if let Ok(Ok(catalog)) = timeout(patience, Catalog::fetch(&session)).await {
                    self.publish(&session, catalog, shared);
                }
                sleep(CALM).await;
            }
        };
        tokio::select! {
            () = connection.ended() => failure::cut_off().into(),
            failure = session.broken() => failure,
            (never, ()) = async { tokio::join!(follow_lists, session.listen()) } => never,
        }
    }

    fn publish(&self, session: &Session, catalog: Catalog, shared: &Shared) {
        self.note(shared.remember(&self.id, &self.launch.endpoint, Some(catalog.clone())));
        self.set(Status::Connected(session.clone(), Arc::new(catalog)), shared);
    }

    fn set(&self, status: Status, shared: &Shared) {
        self.status.send_replace(status);
        shared.announce();
    }

    /// Logs a failure that the server can live with.
    pub(super) fn note(&self, result: Result<(), Error>) {
        if let Err(error) = result {
            self.log.push(&error.to_string());
        }
    }
}
