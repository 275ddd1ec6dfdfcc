//! One sync.

use std::{
    collections::HashSet,
    sync::atomic::{AtomicU32, Ordering},
};

use base::{Code, Error, Result, text};
use serde::Serialize;
use store::{AccountState, LastSync};
use ts_rs::TS;

use super::{Account, not_connected, services};
use crate::{
    calendars::{blocks, events},
    session::{Session, SyncAnswer},
    tasks::{self, Progress, lists},
};

/// Three are enough for a moved and edited task, unless others keep changing things.
const MOST_ROUNDS: usize = 8;

#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
pub struct SyncCounts {
    /// How many tasks were added, changed or deleted here.
    pub pulled: u32,
    /// How many were on the server.
    pub pushed: u32,
    /// How many conflicts wait for the user, earlier ones too.
    pub conflicts: u32,
}

/// Counts a sync as running for as long as it lives.
struct Running<'a>(&'a AtomicU32);

impl<'a> Running<'a> {
    fn begin(count: &'a AtomicU32) -> Self {
        count.fetch_add(1, Ordering::SeqCst);
        Self(count)
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::SeqCst);
    }
}

impl Account {
    /// Syncs once, with an answer to the last question if there is one. It may stop at a new
    /// question, which the status then has.
    pub async fn sync(&self, answer: Option<SyncAnswer>) -> Result<SyncCounts> {
        let (running, interrupted) = (Running::begin(&self.running), self.interruption.notified());
        let (_lock, syncing) = (self.store.syncing().lock()?, self.store.syncing());
        let account = syncing.account()?;
        if account.state != AccountState::On {
            return Err(not_connected());
        }
        syncing
            .update_account(|account| account.last.tried = Some(self.store.now().timestamp()))?;
        let mut progress = Progress::default();
        let whole_sync = async {
            let mut session = Session { answer, ..self.session(account).await? };
            self.run(&mut session, &mut progress).await.map(|()| session)
        };
        let result = tokio::select! {
            result = whole_sync => result,
            () = interrupted => Err(cut_short()),
        };
        drop(running);
        let now = Some(self.store.now().timestamp());
        syncing.update_account(|account| match &result {
            Ok(Session { question, problems, .. }) => {
                let synced = if question.is_some() { account.last.synced } else { now };
                account.restored &= question.is_some();
                let (question, problems) = (question.clone(), problems.clone());
                account.last =
                    LastSync { synced, tried: now, question, problems, ..LastSync::default() };
            }
            Err(error) if error.code == Code::Interrupted => account.last.tried = None,
            Err(error) => {
                (account.last.tried, account.last.error) = (now, Some(error.clone()));
                account.last.failures += 1;
            }
        })?;
        result?;
        let (pushed, conflicts) = (progress.pushed.len() as u32, syncing.conflicts()?.len() as u32);
        Ok(SyncCounts { pulled: progress.pulled, pushed, conflicts })
    }

    async fn run(&self, session: &mut Session<'_>, progress: &mut Progress) -> Result<()> {
        let holds_tasks = services::holds_tasks(&session.account);
        let (mut collections, mut failed_blocks) = (Vec::new(), HashSet::new());
        for round in 1..=MOST_ROUNDS {
            collections = session.dav.collections().await?;
            let mut goes_on = false;
            if holds_tasks {
                lists::settle(session, &mut collections).await?;
                if session.question.is_none() {
                    goes_on = tasks::round(session, &collections, progress).await?;
                }
            }
            if session.question.is_some() {
                break;
            }
            if !goes_on && !blocks::publish(session, &collections, &mut failed_blocks).await? {
                break;
            }
            if round == MOST_ROUNDS {
                return Err(unsettled());
            }
        }
        self.store.syncing().drop_spent_conflicts()?;
        events::refresh(session, &collections, &self.reader).await
    }
}

fn cut_short() -> Error {
    Error::new(
        Code::Interrupted,
        text!("The sync was stopped.", "同步已停止。"),
        text!("The next sync will continue where this one stopped.", "下次同步会从中断处继续。"),
    )
}

fn unsettled() -> Error {
    Error::new(
        "sync_unsettled",
        text!(
            "Some tasks kept changing on the server, so the sync could not be finished.",
            "服务器上有任务一直在变化，因此未能完成同步。"
        ),
        text!(
            "Nothing has been lost. Sync again in a moment.",
            "没有丢失任何内容，请稍后再次同步。"
        ),
    )
}
