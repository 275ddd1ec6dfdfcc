//! How many tokens a model takes, and how its count differs from our estimate.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Mutex,
};

use base::{Locking, Result};
use jiff::{SignedDuration, Timestamp};
use llm::Window;
use serde::{Deserialize, Serialize};
use store::{Setting, Store};

use super::{Connection, ContextSettings, Gateway};

const SMALLEST: u32 = 2_048;
/// A local server may load the model again with another window.
const LOCAL_TRUST: SignedDuration = SignedDuration::from_mins(1);
const REMOTE_TRUST: SignedDuration = SignedDuration::from_hours(6);

/// By provider: its window, and when that was learnt.
#[derive(Default)]
pub(super) struct Windows(Mutex<HashMap<String, (u32, Timestamp)>>);

/// By provider: the window that it last told, for when it cannot tell.
#[derive(Default, Serialize, Deserialize)]
struct LastTold(BTreeMap<String, u32>);

impl Setting for LastTold {
    const KEY: &'static str = "told_windows";
}

/// By provider: its tokens for each one that we estimate.
#[derive(Default, Serialize, Deserialize)]
struct Rates(BTreeMap<String, f64>);

impl Setting for Rates {
    const KEY: &'static str = "token_rates";
}

impl Gateway {
    /// The window that requests are built for, and the rate at which our estimates fill it.
    pub(crate) async fn window(&self, connection: &Connection) -> Result<(usize, f64)> {
        let id = connection.model.id();
        let window = match connection.window {
            Some(window) => window,
            None => self.learnt_window(connection).await?,
        };
        let cap = self.store.settings().get::<ContextSettings>()?.cap;
        let rate = self.store.settings().get::<Rates>()?.0.get(&id).copied().unwrap_or(1.0);
        Ok((window.min(cap).max(SMALLEST) as usize, rate))
    }

    /// The window to try again with, after a request of about `sent` tokens was too long. It is for
    /// that turn alone: one refusal, perhaps of a large image, says little about the next.
    pub(crate) fn window_after_overflow(
        &self,
        connection: &Connection,
        stated: Option<u32>,
        sent: usize,
    ) -> usize {
        let smaller = sent / 4 * 3;
        if let Some(stated) = stated {
            self.windows
                .0
                .locked()
                .insert(connection.model.id(), (stated, self.store.now().timestamp()));
        }
        stated.map_or(smaller, |stated| smaller.min(stated as usize)).max(SMALLEST as usize)
    }

    async fn learnt_window(&self, connection: &Connection) -> Result<u32> {
        let (id, now) = (connection.model.id(), self.store.now().timestamp());
        let trust = if connection.is_local { LOCAL_TRUST } else { REMOTE_TRUST };
        let known = self.windows.0.locked().get(&id).copied();
        if let Some((window, _)) = known.filter(|(_, at)| now.duration_since(*at).abs() < trust) {
            return Ok(window);
        }
        let last = self.store.settings().get::<LastTold>()?.0.get(&id).copied();
        let window = match connection.model.window().await {
            Window::Told(window) if last != Some(window) => {
                self.store.settings().update(|LastTold(told)| told.insert(id.clone(), window))?;
                window
            }
            // Too small a guess would have the chat summarised for good.
            Window::Told(window) | Window::Assumed(window) => last.unwrap_or(window),
        };
        self.windows.0.locked().insert(id, (window, now));
        Ok(window)
    }
}

/// The rate rises at once and falls slowly, since only too low a rate overflows.
pub(super) fn calibrate(store: &Store, id: String, estimated: usize, reported: u32) -> Result<()> {
    const TELLING: usize = 500;
    let seen = (f64::from(reported) / estimated as f64).clamp(0.8, 2.5);
    let old = store.settings().get::<Rates>()?.0.get(&id).copied().unwrap_or(1.0);
    let rate = if seen > old { seen } else { old + (seen - old) / 4.0 };
    if estimated < TELLING || (rate - old).abs() < 0.02 {
        return Ok(());
    }
    store.settings().update(|Rates(rates)| rates.insert(id, rate)).map(drop)
}
