//! The file system that a confined command sees, as bubblewrap's arguments.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
};

const SCRATCH_BYTES: usize = 256 << 20;

const PROGRAMS: &[&str] = &["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];

/// What programs need from `/etc` to link, and to find the time, users, hosts, fonts and trusted
/// certificates. The rest may hold secrets, as `ssl/private` and `gitconfig` do.
const SETTINGS: &str = "alternatives ld.so.cache localtime os-release passwd group nsswitch.conf \
    hosts host.conf resolv.conf gai.conf services protocols mime.types fonts ssl/certs \
    ssl/cert.pem ssl/openssl.cnf ca-certificates pki/ca-trust pki/tls/certs pki/tls/cert.pem \
    pki/tls/openssl.cnf crypto-policies";

/// What a command may reach, besides the system's programs. The innermost folder decides.
/// Only the hidden paths may lead through links.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    /// Where it starts, and may write. Without one it gets an empty folder that is thrown away.
    pub working: Option<PathBuf>,
    /// Each with whether it is writable. One whose path has come to hold a link is left out.
    pub granted: Vec<(PathBuf, bool)>,
    /// A folder that the program may read but not change.
    pub reference: Option<PathBuf>,
    /// Folders or files. Nothing in them can be reached but `working` and `reference`, whatever is
    /// granted.
    pub hidden: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mount {
    Read,
    Write,
    Scratch,
    HiddenFolder,
    HiddenFile,
    Devices,
    Processes,
}

/// In order of path, which puts each folder before those inside it.
struct Mounts(BTreeMap<PathBuf, Mount>);

impl Mounts {
    fn at(&self, path: &Path) -> Option<Mount> {
        path.ancestors().find_map(|folder| self.0.get(folder).copied())
    }

    fn shows(&self, path: &Path) -> bool {
        matches!(self.at(path), Some(Mount::Read | Mount::Write))
    }

    /// Covers a path, and keeps anything else from being put in its place.
    fn hide(&mut self, path: &Path) {
        // Neither a link nor what is missing can be a mount point, so their folder must not change.
        let loose = path.ancestors().filter(|step| step.is_symlink() || !step.exists());
        for holder in loose.filter_map(|step| step.parent()?.canonicalize().ok()) {
            if self.at(&holder) == Some(Mount::Write) {
                self.0.insert(holder, Mount::Read);
            }
        }
        if let Ok(real) = path.canonicalize() {
            let cover = if real.is_dir() { Mount::HiddenFolder } else { Mount::HiddenFile };
            self.0.retain(|inner, _| !inner.starts_with(&real));
            if self.shows(&real) {
                self.0.insert(real, cover);
            }
        }
    }

    /// A mount point cannot be renamed. Without this, a command could move a protected folder away
    /// with its parent, and put its own in that place.
    fn pin_parents(&mut self) {
        let parents = self.0.keys().flat_map(|path| path.ancestors().skip(1));
        let movable = parents.filter(|parent| self.at(parent) == Some(Mount::Write));
        let pins: Vec<_> = movable.map(|parent| (parent.to_owned(), Mount::Write)).collect();
        self.0.extend(pins);
    }
}

impl Folders {
    /// The granted folders that a command can change.
    pub fn writable(&self) -> Vec<&Path> {
        let (mounts, _) = self.mounts();
        let granted = self.granted.iter().map(|(path, _)| path.as_path());
        granted.filter(|path| mounts.0.get(*path) == Some(&Mount::Write)).collect()
    }

    /// Also returns the folder to start in.
    fn mounts(&self) -> (Mounts, PathBuf) {
        let mut mounts = Mounts(BTreeMap::from([("/tmp".into(), Mount::Scratch)]));
        for (path, writable) in &self.granted {
            let is_unmoved = path.canonicalize().is_ok_and(|real| real == *path);
            if is_unmoved && !path.starts_with("/proc") {
                mounts.0.insert(path.clone(), if *writable { Mount::Write } else { Mount::Read });
            }
        }
        let settings = SETTINGS.split(' ').map(|name| Path::new("/etc").join(name));
        for path in PROGRAMS.iter().map(PathBuf::from).chain(settings) {
            if path.exists() && !mounts.shows(&path) {
                mounts.0.insert(path, Mount::Read);
            }
        }
        self.hidden.iter().for_each(|path| mounts.hide(path));
        let (start, kind) = match &self.working {
            Some(working) => (working.clone(), Mount::Write),
            None => ("/dev/workspace".into(), Mount::Scratch),
        };
        mounts.0.extend(self.reference.clone().map(|folder| (folder, Mount::Read)));
        mounts.0.extend([
            ("/proc".into(), Mount::Processes),
            ("/dev".into(), Mount::Devices),
            ("/dev/shm".into(), Mount::Scratch),
            (start.clone(), kind),
        ]);
        mounts.pin_parents();
        (mounts, start)
    }

    pub(crate) fn arguments(&self) -> Vec<OsString> {
        let (mounts, start) = self.mounts();
        let size = SCRATCH_BYTES.to_string();
        let mut arguments = Vec::new();
        let mut add = |options: &[&str], paths: &[&Path]| {
            arguments.extend(options.iter().map(OsString::from));
            arguments.extend(paths.iter().map(OsString::from));
        };
        for (path, mount) in &mounts.0 {
            match mount {
                Mount::Read => add(&["--ro-bind"], &[path, path]),
                Mount::Write => add(&["--bind"], &[path, path]),
                Mount::HiddenFile => add(&["--ro-bind", "/dev/null"], &[path]),
                Mount::Scratch | Mount::HiddenFolder => add(&["--size", &size, "--tmpfs"], &[path]),
                Mount::Devices => add(&["--dev"], &[path]),
                Mount::Processes => add(&["--proc"], &[path]),
            }
        }
        // These are in memory, and were writable only so that mount points could be made in them.
        let made = mounts
            .0
            .iter()
            .filter(|(_, mount)| matches!(mount, Mount::HiddenFolder | Mount::Devices));
        let root = Some(Path::new("/")).filter(|root| !mounts.shows(root));
        for path in made.map(|(path, _)| path.as_path()).chain(root) {
            add(&["--remount-ro"], &[path]);
        }
        add(&["--chdir"], &[&start]);
        arguments
    }
}
