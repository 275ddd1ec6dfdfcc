//! Runs one program to its end, within limits. Nothing that it starts outlives it.

use std::{io, process::Stdio, time::Duration};

use process_wrap::tokio::{CommandWrap, KillOnDrop};
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWriteExt},
    process::Command,
    time::{sleep, timeout},
};

use crate::tree::Tree;

/// How long to wait for the pipes to close, which a process that left the tree may hold open.
const LINGER: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    /// The most bytes of standard output, and of standard error.
    pub output: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Finished {
    /// Absent if a signal or a limit ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    pub timed_out: bool,
    /// It printed more than the limit, and was ended for that.
    pub flooded: bool,
}

/// Fails only if the program cannot start. Dropping the future ends it, and all that it started.
pub async fn run(mut command: Command, input: &[u8], limits: Limits) -> io::Result<Finished> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    let tree = Tree::around(command.wrap(KillOnDrop))?;
    let mut child = command.spawn()?;
    let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
    let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
        return Err(io::ErrorKind::BrokenPipe.into());
    };
    let mut finished = Finished::default();
    let mut printed = Vec::new();
    let mut complained = Vec::new();
    let exchange = async {
        let feed = async move {
            // A program need not read its input.
            stdin.write_all(input).await.ok();
            Ok(())
        };
        let out = collect(stdout, &mut printed, limits.output);
        tokio::try_join!(feed, out, collect(stderr, &mut complained, limits.output)).is_err()
    };
    {
        let mut exchange = std::pin::pin!(exchange);
        let (mut deadline, mut flooded) = (std::pin::pin!(sleep(limits.time)), None);
        while flooded != Some(true) && !finished.timed_out {
            tokio::select! {
                status = child.inner_mut().wait() => {
                    finished.code = status?.code();
                    break;
                }
                over = &mut exchange, if flooded.is_none() => flooded = Some(over),
                () = &mut deadline => finished.timed_out = true,
            }
        }
        drop((child, tree));
        if flooded.is_none() {
            flooded = timeout(LINGER, exchange).await.ok();
        }
        finished.flooded = flooded == Some(true);
    }
    finished.stdout = String::from_utf8_lossy(&printed).into_owned();
    finished.stderr = String::from_utf8_lossy(&complained).into_owned();
    Ok(finished)
}

struct Flood;

async fn collect(
    pipe: impl AsyncRead + Unpin,
    kept: &mut Vec<u8>,
    limit: usize,
) -> Result<(), Flood> {
    let mut pipe = pipe.take(limit as u64 + 1);
    while let Ok(1..) = pipe.read_buf(kept).await {}
    let flooded = kept.len() > limit;
    kept.truncate(limit);
    if flooded { Err(Flood) } else { Ok(()) }
}
