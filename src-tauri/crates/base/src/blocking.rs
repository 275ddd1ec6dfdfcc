//! Keeps slow work off the runtime's threads, which must stay free for timers, streams and Stop.

use tokio::{runtime::Handle, sync::oneshot};

use crate::error::{Error, Result};

/// Does what may take a while, such as waiting for the disk, on a thread of its own.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let span = tracing::Span::current();
    tokio::task::spawn_blocking(move || span.in_scope(work)).await.map_err(Error::internal)?
}

/// Runs a future that blocks now and then on a thread of its own. If the caller stops waiting, the
/// future is dropped the next time that it waits.
pub async fn apart<T: Send + 'static>(
    work: impl Future<Output = Result<T>> + Send + 'static,
) -> Result<T> {
    let (_still_wanted, abandoned) = oneshot::channel::<()>();
    let work = Box::pin(work);
    blocking(move || {
        Handle::current().block_on(async {
            tokio::select! {
                biased;
                _ = abandoned => Err(Error::internal("nobody waits for this work")),
                result = work => result,
            }
        })
    })
    .await
}
