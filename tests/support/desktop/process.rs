//! Programs that end with the test.

use std::{
    fs::File,
    io::Write,
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use crate::wait::PATIENCE;

const GRACE: Duration = Duration::from_secs(3);

/// Dropping it ends the program and all that the program started.
pub(super) struct Process(Child);

impl Process {
    pub(super) fn spawn(mut command: Command, log: &Path) -> Self {
        let log = File::options().create(true).append(true).open(log).expect("a log file");
        command.stdin(Stdio::piped()).stdout(log.try_clone().expect("a log file")).stderr(log);
        let child = command.process_group(0).spawn();
        Self(child.unwrap_or_else(|cause| panic!("{command:?}: {cause}")))
    }

    /// Gives the program this as the whole of its input.
    pub(super) fn feed(&mut self, input: &str) {
        let mut pipe = self.0.stdin.take().expect("input is given once");
        pipe.write_all(input.as_bytes()).expect("the program reads its input");
    }

    pub(super) fn id(&self) -> u32 {
        self.0.id()
    }

    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().expect("the status of our own child")
    }

    pub(super) fn terminate(&self) {
        kill(&format!("-s TERM {}", self.0.id()));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asking first lets Xvfb remove its socket.
        let deadline = Instant::now() + GRACE;
        if self.status().is_none() {
            self.terminate();
        }
        while self.status().is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(10));
        }
        kill(&format!("-s KILL -- -{}", self.0.id()));
        self.0.wait().ok();
    }
}

fn kill(arguments: &str) {
    Command::new("sh").args(["-c", &format!("kill {arguments}")]).output().ok();
}

/// Runs a program to its end. The error has all that it printed.
pub(super) async fn output(command: Command) -> Result<String, String> {
    let words: Vec<_> = command.get_args().skip(2).map(|word| word.to_string_lossy()).collect();
    let name = words.join(" ");
    let mut command = tokio::process::Command::from(command);
    let run = command.stdin(Stdio::null()).kill_on_drop(true).output();
    let output = tokio::time::timeout(PATIENCE, run).await;
    let output = output.map_err(|_| format!("`{name}` did not end"))?;
    let output = output.map_err(|cause| format!("`{name}` did not start: {cause}"))?;
    let [printed, errors] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    if output.status.success() {
        Ok(printed.into_owned())
    } else {
        Err(format!("`{name}` ended with {}:\n{printed}{errors}", output.status))
    }
}
