//! Files, by their real paths. Nothing here follows a link, so what was decided about a path still
//! holds when it is opened, even if a link has been put in its way since.

use std::{
    ffi::OsStr,
    fs,
    io::{self, ErrorKind, Read, Write},
    path::{Component, Path, PathBuf},
};

use base::{Code, Error, Result, text};
use cap_fs_ext::{DirExt, FollowSymlinks, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::fs::{Dir, OpenOptions, Permissions};
use sha2::{Digest, Sha256};

/// The largest file that can be changed. The journal keeps it whole, before and after.
pub const MAX_TEXT_BYTES: u64 = 2 << 20;
const DRAFT_PREFIX: &str = ".factotum-";
/// In bytes. File systems allow 255, and a number may have to be added.
const LONGEST_STEM: usize = 180;
const LONGEST_EXTENSION: usize = 16;

/// Where `path` leads: absolute, with no link or `..` in it. It need not exist.
pub fn real_path(path: &Path) -> Result<PathBuf> {
    let failed = |cause| Error::file(path, &cause);
    let whole = std::path::absolute(path).map_err(failed)?;
    let resolve =
        |start: &Path| Some((start.canonicalize().ok()?, whole.strip_prefix(start).ok()?));
    let (mut real, rest) = (whole.ancestors().find_map(resolve))
        .filter(|(_, rest)| rest.components().all(|part| matches!(part, Component::Normal(_))))
        .ok_or_else(|| failed(ErrorKind::NotFound.into()))?;
    real.extend(rest);
    Ok(real)
}

/// A file's bytes. A folder, pipe or device is refused, and so is a file of more than `limit`.
pub fn read(real: &Path, limit: u64) -> Result<Vec<u8>> {
    read_if_there(real, limit)?.ok_or_else(|| {
        let path = real.display();
        Error::new(
            "not_found",
            text!("There is no file at {path}.", "{path} 不存在。"),
            text!(
                "Check the file's name and which folder it is in.",
                "请核对文件名及其所在的文件夹。"
            ),
        )
    })
}

/// A file that is to be changed, unless it does not exist yet.
pub fn read_whole(real: &Path) -> Result<Option<Vec<u8>>> {
    read_if_there(real, MAX_TEXT_BYTES)
}

/// Makes a file, and never replaces one. A crash cannot leave half of it under its name.
pub fn create(real: &Path, bytes: &[u8], with_folders: bool) -> Result<()> {
    let create = || {
        let (folder, name) = open_folder(real, with_folders)?;
        let draft = write_draft(&folder, name, bytes, None)?;
        // A rename would replace a file, so the name is claimed first.
        (folder.open_with(name, OpenOptions::new().write(true).create_new(true)).map(drop))
            .and_then(|()| folder.rename(&draft, &folder, name))
            .inspect_err(|_| drop(folder.remove_file(&draft)))
    };
    create().map_err(|cause| Error::file(real, &cause))
}

pub fn changed_meanwhile(real: &Path) -> Error {
    let path = real.display();
    Error::new(
        "file_changed",
        text!(
            "{path} was changed by something else in the meantime, so it was left as it is.",
            "{path} 在此期间已被另行修改，因此没有改动它。"
        ),
        text!("Read the file again before changing it.", "请重新读取后再修改。"),
    )
}

/// Changes a file from one content to another; an absent one is no file. The file is replaced whole,
/// so a crash cannot leave half of it, and another hard link to it is not written through.
pub(crate) fn swap(real: &Path, from: Option<&[u8]>, to: Option<&[u8]>) -> Result<()> {
    if read_whole(real)?.as_deref() != from {
        return Err(changed_meanwhile(real));
    }
    let replace = || {
        let (folder, name) = open_folder(real, to.is_some())?;
        let Some(bytes) = to else { return folder.remove_file(name) };
        let permissions = folder.symlink_metadata(name).ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(Permissions::readonly) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let draft = write_draft(&folder, name, bytes, permissions)?;
        folder.rename(&draft, &folder, name).inspect_err(|_| drop(folder.remove_file(&draft)))
    };
    if from == to { Ok(()) } else { replace().map_err(|cause| Error::file(real, &cause)) }
}

/// Removes what a [`create`] or a [`swap`] that was killed has left beside a file.
pub(crate) fn remove_draft(real: &Path) {
    open_folder(real, false).and_then(|(folder, name)| folder.remove_file(draft_name(name))).ok();
}

pub(crate) fn is_draft(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes())
}

/// It follows from the file's name, so that it can be found again after a crash.
fn draft_name(name: &OsStr) -> String {
    let digest = Sha256::digest(name.as_encoded_bytes());
    format!("{DRAFT_PREFIX}{:016x}", u64::from_le_bytes(digest.as_chunks().0[0]))
}

fn read_if_there(real: &Path, limit: u64) -> Result<Option<Vec<u8>>> {
    let (path, failed) = (real.display(), |cause| Error::file(real, &cause));
    let opened = open_folder(real, false).and_then(|(folder, name)| {
        // Opening a pipe would otherwise wait for a writer.
        folder.open_with(
            name,
            OpenOptions::new().read(true).nonblock(true).follow(FollowSymlinks::No),
        )
    });
    let file = match opened {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        opened => opened.map_err(failed)?.into_std(),
    };
    let (about, mut bytes) = (file.metadata().map_err(failed)?, Vec::new());
    if !about.is_file() {
        return Err(Error::new(
            "not_a_file",
            text!("{path} is not an ordinary file.", "{path} 不是普通文件。"),
            text!("Choose a file, not a folder or a device.", "请选择文件，而不是文件夹或设备。"),
        ));
    }
    if about.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)? as u64 > limit
    {
        return Err(too_large(&path.to_string(), limit));
    }
    Ok(Some(bytes))
}

pub fn too_large(name: &str, limit: u64) -> Error {
    let limit = limit.div_ceil(1 << 20);
    Error::new(
        Code::TooLarge,
        text!("{name} is larger than {limit} MiB.", "{name} 超过了 {limit} MiB。"),
        text!("Use a smaller file, or split it.", "请使用较小的文件，或将其拆分。"),
    )
}

/// The folder that `real` is in, reached one step at a time, and its name there.
fn open_folder(real: &Path, create: bool) -> io::Result<(Dir, &OsStr)> {
    let (parent, name) = real.parent().zip(real.file_name()).ok_or(ErrorKind::IsADirectory)?;
    let root = parent.ancestors().last().unwrap_or(parent);
    let mut folder = Dir::open_ambient_dir(root, cap_std::ambient_authority())?;
    for step in parent.components().skip(root.components().count()) {
        if create && folder.symlink_metadata(step).is_err() {
            folder.create_dir(step)?;
        }
        folder = folder.open_dir_nofollow(step)?;
    }
    Ok((folder, name))
}

/// Writes what is to become the file `name` beside it, and returns the name that it has meanwhile.
fn write_draft(
    folder: &Dir,
    name: &OsStr,
    bytes: &[u8],
    permissions: Option<Permissions>,
) -> io::Result<String> {
    let draft = draft_name(name);
    folder.remove_file(&draft).ok();
    let mut file = folder.open_with(&draft, OpenOptions::new().write(true).create_new(true))?;
    (permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions)))
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.sync_all())
        .inspect_err(|_| drop(folder.remove_file(&draft)))?;
    Ok(draft)
}

/// What a folder holds. One that cannot be read holds nothing.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

pub(crate) fn remove(file: &Path) -> Result<()> {
    fs::remove_file(file).map_err(|cause| Error::file(file, &cause))
}

pub(crate) fn remove_folder(folder: &Path) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    // An unpacked archive may have left folders that are read-only.
    #[cfg(unix)]
    for entry in walkdir::WalkDir::new(folder).follow_root_links(false).into_iter().flatten() {
        if entry.file_type().is_dir() {
            fs::set_permissions(entry.path(), std::os::unix::fs::PermissionsExt::from_mode(0o700))
                .ok();
        }
    }
    fs::remove_dir_all(folder).map_err(|cause| Error::file(folder, &cause))
}

/// A stem, and an extension with its dot, that name a visible file on any system.
pub(crate) fn safe_name(name: &str) -> (String, String) {
    let is_unsafe = |character: char| {
        character.is_control()
            || matches!(character, '<' | '>' | ':' | '"' | '|' | '?' | '*')
            // These turn text around, which can disguise an extension.
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name).replace(is_unsafe, "_");
    let name = name.trim_matches(['.', ' ']);
    let dot = name.rfind('.').filter(|dot| name.len() - dot <= LONGEST_EXTENSION);
    let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
    let stem = &stem[..stem.floor_char_boundary(LONGEST_STEM)];
    let word = stem.trim_end_matches(|last: char| last.is_ascii_digit()).to_ascii_lowercase();
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&word.as_str());
    let prefix = if is_device || stem.is_empty() { "_" } else { "" };
    (format!("{prefix}{stem}"), extension.to_owned())
}
