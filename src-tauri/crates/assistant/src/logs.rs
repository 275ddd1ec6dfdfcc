//! Each program's log, in `logs/`. It is meant to be sent to a stranger, so it takes only our own
//! events, their fixed sentences and a few named fields: an error's words may quote anything.

use std::{
    env::consts::{ARCH, OS},
    fmt,
    io::{self, Write},
    panic,
};

use base::Home;
use file_rotate::{ContentLimit, FileRotate, compression::Compression, suffix::AppendCount};
use tracing::{Level, field::Field};
use tracing_subscriber::{
    filter::Targets,
    fmt::format::{FmtSpan, Writer, debug_fn},
    layer::SubscriberExt,
};

pub(crate) const FOLDER: &str = "logs";
const MAX_BYTES: usize = 1 << 20;
const OLD_FILES: usize = 2;

/// How the name of each of our crates starts.
const OURS: &str = "factotum";
/// The fields that hold only our own vocabulary. Any other is left out.
const FIELDS: &[&str] = &["at", "code", "command", "kind", "system", "version"];
/// The same for the spans of a turn, a request and a call.
const SPAN_FIELDS: &[&str] = &["depth", "local", "time.busy", "time.idle", "tokens", "tool"];

/// From now on, this process logs to `logs/PROGRAM.log`, if it can. `command` is what it was
/// started for, without any arguments.
pub fn start_log(program: &str, command: Option<&str>) {
    let Ok(home) = Home::from_environment() else { return };
    let name = format!("{program}.log");
    let is_traced = std::env::var("FACTOTUM_TRACE").is_ok_and(|value| value.trim() == "1");
    let level = if is_traced { Level::DEBUG } else { Level::INFO };
    let log = tracing_subscriber::fmt()
        .fmt_fields(debug_fn(write_field))
        .with_max_level(level)
        .with_span_events(FmtSpan::CLOSE)
        .with_ansi(false)
        .with_line_number(true)
        .log_internal_errors(false)
        .with_writer(move || LogFile { home: home.clone(), name: name.clone() })
        .finish();
    let ours = Targets::new().with_target(OURS, level);
    tracing::subscriber::set_global_default(log.with(ours)).ok();

    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        tracing::error!(at = panic.location().map(ToString::to_string), "panicked");
        usual(panic);
    }));
    let (version, system) = (env!("CARGO_PKG_VERSION"), format!("{OS} {ARCH}"));
    tracing::info!(version, system, command, "started");
}

fn write_field(line: &mut Writer<'_>, field: &Field, value: &dyn fmt::Debug) -> fmt::Result {
    match field.name() {
        "message" => write!(line, "{value:?}"),
        name if FIELDS.contains(&name) || SPAN_FIELDS.contains(&name) => {
            write!(line, " {name}={value:?}")
        }
        _ => Ok(()),
    }
}

/// Opened anew for each entry, under a lock, since another process may have rotated it.
struct LogFile {
    home: Home,
    name: String,
}

impl Write for LogFile {
    fn write(&mut self, entry: &[u8]) -> io::Result<usize> {
        let _turn = self.home.lock("log").map_err(io::Error::other)?;
        let folder = self.home.folder(FOLDER).map_err(io::Error::other)?;
        // The library would panic over a folder that it cannot list.
        folder.read_dir()?;
        let mut options = base::private_file();
        options.append(true).create(true);
        let (kept, limit) = (AppendCount::new(OLD_FILES), ContentLimit::BytesSurpassed(MAX_BYTES));
        FileRotate::new(folder.join(&self.name), kept, limit, Compression::None, Some(options))
            .write(entry)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
