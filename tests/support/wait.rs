//! Waiting for something to become true, never for a fixed time.

use std::time::Duration;

use tokio::time::{sleep, timeout};

/// Long enough for a machine that is busy with other work. A passing test never waits it out.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);
const PAUSE: Duration = Duration::from_millis(20);

/// Looks until there is something to return. `what` completes "waiting for…".
pub async fn eventually<T>(what: &str, look: impl AsyncFnMut() -> Option<T>) -> T {
    eventually_within(PATIENCE, what, look).await
}

pub async fn until(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    eventually(what, async || holds().await.then_some(())).await;
}

pub async fn eventually_within<T>(
    patience: Duration,
    what: &str,
    mut look: impl AsyncFnMut() -> Option<T>,
) -> T {
    let found = timeout(patience, async {
        loop {
            match look().await {
                Some(found) => return found,
                None => sleep(PAUSE).await,
            }
        }
    });
    found.await.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}
