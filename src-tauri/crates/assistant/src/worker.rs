//! The second process in which documents and workflows are parsed.

use std::{env, path::PathBuf};

use sandbox::{Handler, WORKER_FLAG};

use crate::notes::ReadWords;

/// To be called first in `main`. It does not return if this process was started as a worker.
pub fn serve_if_worker() {
    if env::args_os().nth(1).is_some_and(|argument| argument == WORKER_FLAG) {
        let notes = [Handler::of::<ReadWords>()];
        let kinds: [&[Handler]; 3] =
            [&documents::capped::HANDLERS, &extensions::workflows::HANDLERS, &notes];
        sandbox::serve(&kinds.concat());
    }
}

/// The `factotum` beside this program or one folder up, which is where it is for a test. Otherwise
/// its name, to be found on the `PATH`.
pub(crate) fn command_program() -> PathBuf {
    let name = format!("factotum{}", env::consts::EXE_SUFFIX);
    let own = env::current_exe().unwrap_or_default();
    let mut near = own.ancestors().skip(1).take(2).map(|folder| folder.join(&name));
    near.find(|path| path.is_file()).unwrap_or_else(|| PathBuf::from(&name))
}
