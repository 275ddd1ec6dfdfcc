//! Tries each part of the set-up, side by side and within a time limit. It reaches only the
//! provider and the servers that the user has set up.

mod data;
mod desktop;
mod finding;
mod services;

use std::{path::PathBuf, sync::Arc, thread, time::Duration};

use base::{Code, Error, Home, Result, text};
pub use desktop::{CHECK_TRAY_FLAG, NO_TRAY_STATUS};
use extensions::hooks::Hooks;
use finding::{Check, Verdict, notice};
pub use finding::{Finding, Health};
use futures::future::join_all;
use sandbox::Sandbox;
use store::Store;
use tokio::{runtime::Handle, sync::oneshot, time::timeout};

use crate::{commands::commands, providers::Providers, servers::Servers};

pub const CHECK_SECONDS: u16 = 30;

pub struct Doctor {
    pub(crate) store: Arc<Store>,
    pub(crate) providers: Arc<Providers>,
    pub(crate) servers: Arc<Servers>,
    pub(crate) hooks: Arc<Hooks>,
    /// Where downloaded models are.
    pub(crate) models: PathBuf,
    pub(crate) sandbox: Sandbox,
}

#[commands]
impl Doctor {
    #[command("doctor")]
    async fn check_all(self: &Arc<Self>) -> Result<Vec<Finding>> {
        Ok(examine(Ok(self), Limit(CHECK_SECONDS)).await)
    }
}

/// `opened` is an error if the assistant could not be opened. What needs no assistant is still checked.
pub(crate) async fn examine(opened: Result<&Arc<Doctor>>, limit: Limit) -> Vec<Finding> {
    join_all(Check::ALL.map(|check| findings(check, &opened, limit))).await.concat()
}

async fn findings(check: Check, opened: &Result<&Arc<Doctor>>, limit: Limit) -> Vec<Finding> {
    match opened {
        Ok(doctor) if check == Check::Server => check_servers(&doctor.servers, limit).await,
        _ => vec![limit.check(check, verdict(check, opened, limit)).await],
    }
}

async fn verdict(check: Check, opened: &Result<&Arc<Doctor>>, limit: Limit) -> Result<Verdict> {
    let doctor = opened.as_ref().ok().map(|doctor| &***doctor);
    let home = doctor.map_or_else(Home::from_environment, |doctor| Ok(doctor.store.home().clone()));
    match (check, opened) {
        (Check::Keychain, _) => services::keychain(doctor).await,
        (Check::SearchModel, _) => {
            let models = doctor.map(|doctor| doctor.models.clone());
            services::search_model(models.or_else(base::models_folder)).await
        }
        (Check::Sandbox, _) => {
            services::sandbox(doctor.map(|doctor| doctor.sandbox.clone()).unwrap_or_default()).await
        }
        (Check::Tray, _) => desktop::tray().await,
        (Check::Backups, _) if home.is_ok() => detached(|| data::backups(&home?)).await,
        (Check::Folder, _) => detached(|| data::folder(&home?)).await,
        (Check::Provider, Ok(doctor)) => {
            // Recording its cost waits for as long as another process is writing.
            let providers = doctor.providers.clone();
            detached(move || {
                Handle::current().block_on(limit.within(services::provider(&providers)))
            })
            .await
        }
        (Check::Hooks, Ok(doctor)) => data::hooks(&doctor.hooks),
        (Check::Shortcut, Ok(doctor)) => desktop::shortcut(&doctor.store),
        (Check::Database, Ok(doctor)) => data::database(doctor.store.clone()).await,
        // A failure to open is told once, by the check that it belongs to.
        (_, Err(error)) if check == at_fault(error, &home) => Err(error.clone()),
        _ => not_checked(),
    }
}

fn at_fault(error: &Error, home: &Result<Home>) -> Check {
    match (&error.code, home) {
        (Code::BadWindow, _) => Check::Provider,
        (_, Err(_)) => Check::Folder,
        _ => Check::Database,
    }
}

/// One finding for each server that is switched on.
async fn check_servers(servers: &Servers, limit: Limit) -> Vec<Finding> {
    let mut listed = match servers.list() {
        Ok(listed) => listed,
        Err(error) => return vec![Check::Server.found(Err(error))],
    };
    listed.retain(|server| server.enabled);
    if listed.is_empty() {
        return vec![Check::Server.found(services::no_servers())];
    }
    let checks = listed.into_iter().map(|server| async move {
        let finding = limit.check(Check::Server, services::server(servers, server.id)).await;
        finding.of_server(server.name)
    });
    join_all(checks).await
}

/// In seconds.
#[derive(Clone, Copy)]
pub(crate) struct Limit(pub(crate) u16);

impl Limit {
    async fn check(self, check: Check, work: impl Future<Output = Result<Verdict>>) -> Finding {
        check.found(self.within(work).await)
    }

    pub(crate) async fn within<T>(self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let Self(seconds) = self;
        timeout(Duration::from_secs(seconds.into()), work).await.unwrap_or_else(|_| {
            Err(Error::new(
                "check_timed_out",
                text!("There was no response within {seconds} s.", "{seconds} 秒内没有响应。"),
                text!(
                    "It may still be starting. Check again, or allow more time with “factotum \
                     doctor --timeout 300”.",
                    "它可能仍在启动。请再检查一次，或运行“factotum doctor --timeout 300”延长等待时间。"
                ),
            ))
        })
    }
}

/// Runs on a thread that nothing joins, so that work which hangs cannot keep the process alive.
pub(crate) async fn detached<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let ((sender, result), runtime) = (oneshot::channel(), Handle::current());
    thread::spawn(move || {
        let _inside = runtime.enter();
        sender.send(work()).ok();
    });
    result.await.map_err(Error::internal)?
}

fn not_checked() -> Result<Verdict> {
    notice(
        "not_checked",
        text!(
            "Not checked, because Factotum couldn't start.",
            "Factotum 无法启动，因此未检查此项。"
        ),
        text!("Fix the other problems first, then check again.", "请先解决其他问题，再重新检查。"),
    )
}
