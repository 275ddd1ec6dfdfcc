//! Tries each part of the set-up, side by side and within a time limit. It reaches only the
//! provider and the servers that the user has set up.

mod data;
mod desktop;
mod finding;
mod services;

use std::{path::PathBuf, thread, time::Duration};

use base::{Error, Home, Language, Result, text};
pub(crate) use desktop::ShortcutTaken;
pub use desktop::{CHECK_TRAY_FLAG, NO_TRAY_STATUS, app_program};
use finding::{Check, Verdict, notice};
pub use finding::{Finding, Health};
use futures::future::join_all;
use tokio::{runtime::Handle, sync::oneshot, time::timeout};

use crate::{Actor, Assistant, Options, Sandbox, commands::commands};

pub const CHECK_SECONDS: u16 = 30;

commands! {
    DoctorCommand, DoctorReplies;
    blocking {}
    awaited {
        fn doctor() -> Vec<Finding>;
    }
}

impl Assistant {
    async fn doctor(&self) -> Result<Vec<Finding>> {
        Ok(Patient::of(self.clone()).examine(Limit(CHECK_SECONDS)).await)
    }
}

/// Checks the assistant that the environment names, even one that cannot be opened, and says which
/// language its user reads.
pub async fn doctor(seconds: u16) -> (Vec<Finding>, Language) {
    let limit = Limit(seconds);
    let open = apart(|| Assistant::open(Options::from_environment(Actor::CommandLine)?));
    match limit.within(open).await {
        Ok(assistant) => {
            let findings = Patient::of(assistant.clone()).examine(limit).await;
            assistant.shutdown().await;
            (findings, assistant.language())
        }
        Err(error) => (Patient::unopened(error).examine(limit).await, Language::of_system()),
    }
}

struct Patient {
    assistant: Result<Assistant>,
    home: Result<Home>,
    models: Option<PathBuf>,
    sandbox: Sandbox,
}

impl Patient {
    fn of(assistant: Assistant) -> Self {
        let Options { home, models, sandbox, .. } = &assistant.0.options;
        let (home, models, sandbox) = (Ok(home.clone()), Some(models.clone()), sandbox.clone());
        Self { assistant: Ok(assistant), home, models, sandbox }
    }

    fn unopened(error: Error) -> Self {
        let (home, models) = (Home::from_environment(), base::models_folder());
        Self { assistant: Err(error), home, models, sandbox: Sandbox::default() }
    }

    async fn examine(self, limit: Limit) -> Vec<Finding> {
        let opened = self.assistant.as_ref().ok();
        // Its cost is recorded, which waits for as long as another process is writing.
        let provider = self.if_opened(Check::Provider, |assistant| {
            let assistant = assistant.clone();
            apart(move || Handle::current().block_on(limit.within(services::provider(&assistant))))
        });
        let shortcut = self.if_opened(Check::Shortcut, async |it| desktop::shortcut(it));
        let backups = async {
            match self.home.clone() {
                Ok(home) => apart(move || data::backups(&home)).await,
                Err(_) => not_checked(),
            }
        };
        let home = self.home.clone();
        let (
            provider,
            keychain,
            model,
            servers,
            hooks,
            sandbox,
            tray,
            shortcut,
            database,
            backups,
            folder,
        ) = tokio::join!(
            limit.check(Check::Provider, provider),
            limit.check(Check::Keychain, services::keychain(opened)),
            limit.check(Check::SearchModel, services::search_model(self.models.clone())),
            self.servers(limit),
            limit.check(Check::Hooks, self.if_opened(Check::Hooks, async |it| data::hooks(it))),
            limit.check(Check::Sandbox, services::sandbox(self.sandbox.clone())),
            limit.check(Check::Tray, desktop::tray()),
            limit.check(Check::Shortcut, shortcut),
            limit.check(Check::Database, self.if_opened(Check::Database, data::database)),
            limit.check(Check::Backups, backups),
            limit.check(Check::Folder, apart(|| data::folder(&home?))),
        );
        let rest = [hooks, sandbox, tray, shortcut, database, backups, folder];
        [provider, keychain, model].into_iter().chain(servers).chain(rest).collect()
    }

    /// A failure to open is told once, by the check that it belongs to.
    async fn if_opened<'a, F: Future<Output = Result<Verdict>>>(
        &'a self,
        check: Check,
        work: impl FnOnce(&'a Assistant) -> F,
    ) -> Result<Verdict> {
        let error = match &self.assistant {
            Ok(assistant) => return work(assistant).await,
            Err(error) => error,
        };
        let at_fault = match (&*error.code, &self.home) {
            ("bad_window", _) => Check::Provider,
            (_, Err(_)) => Check::Folder,
            _ => Check::Database,
        };
        if check == at_fault { Err(error.clone()) } else { not_checked() }
    }

    /// One finding for each server that is switched on.
    async fn servers(&self, limit: Limit) -> Vec<Finding> {
        let Ok(assistant) = &self.assistant else {
            return vec![Check::Server.found(not_checked())];
        };
        let mut servers = match assistant.servers() {
            Ok(servers) => servers,
            Err(error) => return vec![Check::Server.found(Err(error))],
        };
        servers.retain(|server| server.enabled);
        if servers.is_empty() {
            return vec![Check::Server.found(services::no_servers())];
        }
        let checks = servers.into_iter().map(|server| async move {
            let finding = limit.check(Check::Server, services::server(assistant, server.id)).await;
            finding.of_server(server.name)
        });
        join_all(checks).await
    }
}

/// In seconds.
#[derive(Clone, Copy)]
struct Limit(u16);

impl Limit {
    async fn check(self, check: Check, work: impl Future<Output = Result<Verdict>>) -> Finding {
        check.found(self.within(work).await)
    }

    async fn within<T>(self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let Self(seconds) = self;
        timeout(Duration::from_secs(seconds.into()), work).await.unwrap_or_else(|_| {
            Err(Error::new(
                "check_timed_out",
                text!("There was no answer in {seconds} s.", "{seconds} 秒内没有响应。"),
                text!(
                    "If it may still be starting, check again, or run “factotum doctor --timeout 300”.",
                    "如果它可能仍在启动，请再检查一次，或运行“factotum doctor --timeout 300”。"
                ),
            ))
        })
    }
}

/// Runs on a thread that nothing joins, so that work which hangs cannot keep the process alive.
async fn apart<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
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
            "Not checked, since Factotum could not start.",
            "Factotum 无法启动，因此未检查此项。"
        ),
        text!("Mend what is broken, then check again.", "请先解决出现故障的项目，再重新检查。"),
    )
}
