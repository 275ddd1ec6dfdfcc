//! Tells of changes to files that people edit with other programs.
//!
//! Editors save in many ways, and several of them leave a watch pointing at something that is gone.
//! So no event is interpreted: after each burst the watches are laid afresh, and the caller rereads.

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use base::{Error, Result, text};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use walkdir::WalkDir;

/// A burst is over after this much silence, or after this long in all.
const QUIET: Duration = Duration::from_millis(100);
const LONGEST_BURST: Duration = Duration::from_millis(400);

/// How far to look for links.
const MAX_DEPTH: usize = 7;
const MAX_ENTRIES: usize = 20_000;

/// Watches until it is dropped.
pub struct Watcher(Sender<Signal>);

enum Signal {
    Changed,
    Stop,
}

impl Watcher {
    /// Calls `on_change`, on a thread of its own, soon after anything in `roots` is written, moved
    /// or removed. A root is a folder or a file, and need not exist yet. Links are followed.
    pub fn start(roots: Vec<PathBuf>, on_change: impl Fn() + Send + 'static) -> Result<Self> {
        let (sender, signals) = mpsc::channel();
        let mut watches = lay(&roots, &sender).map_err(cannot_watch)?;
        let watcher = Self(sender.clone());
        let work = move || {
            while next_burst(&signals) {
                match lay(&roots, &sender) {
                    Ok(fresh) => drop(std::mem::replace(&mut watches, fresh)),
                    Err(_) => tracing::warn!("could not renew the watches"),
                }
                on_change();
            }
        };
        thread::Builder::new().name("watcher".into()).spawn(work).map_err(cannot_watch)?;
        Ok(watcher)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.send(Signal::Stop).ok();
    }
}

/// Folders that tools fill, and that hold nothing of ours.
pub(crate) fn is_clutter(name: &OsStr) -> bool {
    [".git", "node_modules", "__pycache__", "__MACOSX", ".venv"].iter().any(|known| name == *known)
}

/// False once the watcher is dropped.
fn next_burst(signals: &Receiver<Signal>) -> bool {
    let Ok(Signal::Changed) = signals.recv() else { return false };
    let began = Instant::now();
    while began.elapsed() < LONGEST_BURST {
        match signals.recv_timeout(QUIET) {
            Ok(Signal::Changed) => {}
            Err(RecvTimeoutError::Timeout) => break,
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return false,
        }
    }
    true
}

fn lay(roots: &[PathBuf], sender: &Sender<Signal>) -> notify::Result<RecommendedWatcher> {
    let targets = targets(roots);
    let places = places(&targets);
    let changed = sender.clone();
    let handler = move |event: notify::Result<Event>| {
        let matters = |path: &PathBuf| targets.iter().any(|target| concerns(path, target));
        if event.is_ok_and(|event| event.need_rescan() || event.paths.iter().any(matters)) {
            changed.send(Signal::Changed).ok();
        }
    };
    // Reads are left out, or rereading would wake the watcher for ever. Links are followed by
    // `targets`, since not every system's watcher does it.
    let config =
        Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
    let mut watcher = RecommendedWatcher::new(handler, config)?;
    for (place, &recursive) in &places {
        let mode = if recursive { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        if watcher.watch(place, mode).is_err() {
            tracing::warn!("could not watch a folder");
        }
    }
    // A folder may have appeared before the watch above it was in place.
    if places != self::places(&self::targets(roots)) {
        sender.send(Signal::Changed).ok();
    }
    Ok(watcher)
}

/// The roots, and wherever links in them lead.
fn targets(roots: &[PathBuf]) -> BTreeSet<PathBuf> {
    let mut targets = BTreeSet::new();
    for root in roots {
        let walk = WalkDir::new(root).follow_links(true).max_depth(MAX_DEPTH).into_iter();
        let entries = walk.filter_entry(|entry| !is_clutter(entry.file_name())).take(MAX_ENTRIES);
        let links = entries.filter_map(|entry| match entry {
            Ok(entry) => entry.path_is_symlink().then(|| entry.into_path()),
            Err(error) => error.path().filter(|_| error.loop_ancestor().is_none()).map(Into::into),
        });
        for link in links.chain([root.clone()]) {
            let Some((folder, name)) = link.parent().zip(link.file_name()) else { continue };
            targets.insert(resolved(folder).join(name));
            targets.extend(fs::read_link(&link).map(|target| resolved(&folder.join(target))));
        }
    }
    targets
}

/// The real path, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let real = path.ancestors().find_map(|above| {
        let mut real = above.canonicalize().ok()?;
        real.extend(path.strip_prefix(above).ok()?);
        Some(real)
    });
    real.unwrap_or_else(|| path.to_owned())
}

/// The folders to watch, and whether to watch below each. The folder above a target sees it
/// created or replaced.
fn places(targets: &BTreeSet<PathBuf>) -> BTreeMap<PathBuf, bool> {
    let above = targets.iter().filter_map(|path| path.ancestors().skip(1).find(|up| up.is_dir()));
    let folders = targets.iter().filter(|target| target.is_dir() && !target.is_symlink());
    let mut places: BTreeMap<_, _> = above.map(|folder| (folder.to_owned(), false)).collect();
    places.extend(folders.map(|folder| (folder.clone(), true)));
    places
}

fn concerns(path: &Path, target: &Path) -> bool {
    match path.strip_prefix(target) {
        Ok(inside) => !inside.iter().any(is_clutter),
        Err(_) => target.starts_with(path),
    }
}

fn cannot_watch(cause: impl std::error::Error + 'static) -> Error {
    let cause = base::explain(&cause);
    Error::new(
        "cannot_watch",
        text!(
            "Factotum could not watch for changes to files: {cause}",
            "无法监视文件变化：{cause}",
            cause
        ),
        text!("Restart Factotum to load your changes.", "请重启 Factotum 以加载更改。"),
    )
}
