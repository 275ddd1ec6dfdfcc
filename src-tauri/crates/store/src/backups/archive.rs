//! Everything as one zip file: the database, and the places that the registry calls portable.

use std::{
    fs::{self, File},
    io::{self, BufReader, BufWriter, Read, Write},
    path::{Component, Path, PathBuf},
    time::Duration,
};

use base::{Code, Error, Home, Result, Text, shorten, text};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use ts_rs::TS;
use walkdir::WalkDir;
use zip::{
    ZipArchive, ZipWriter, read::Config, result::ZipError, unstable::read::ZipIterable,
    write::SimpleFileOptions,
};

use super::{BackupFolder, copy, staging::BackupLock};
use crate::{connection::FILE, files::real_path, migrate, registry, sql::Fault, wipe::wipe};

const MANIFEST: &str = "factotum.json";
/// What file managers add to a folder that they show or zip.
const LITTER: [&str; 4] = [".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini"];
/// Of the archive's layout. The database has a version of its own.
const FORMAT: u32 = 1;
const MAX_FILES: usize = 100_000;
const MAX_GIBIBYTES: u64 = 8;
const MAX_NAME_BYTES: usize = 1_024;
const MAX_DEPTH: usize = 64;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Exported {
    pub path: PathBuf,
    pub bytes: u64,
    /// Besides the database.
    pub files: usize,
    /// Links, and other things in the data folder that it could not hold.
    pub skipped: Vec<String>,
}

impl BackupFolder<'_> {
    /// Writes the file whole or not at all.
    pub fn export_everything(self, to: &Path) -> Result<Exported> {
        let path = real_path(to)?;
        if path.starts_with(real_path(self.store.home.path())?)
            || (path.exists() && !path.is_file())
        {
            let to = to.display();
            return Err(Error::new(
                "bad_destination",
                text!("An export cannot be saved as {to}.", "无法将导出内容保存为 {to}。"),
                text!(
                    "Choose a file name, not a folder, and save it outside Factotum's data folder.",
                    "请指定一个位于 Factotum 数据文件夹之外的文件，而不是文件夹。"
                ),
            ));
        }
        let lock = BackupLock::take(&self.store.home)?;
        let database = lock.staging()?.join(FILE);
        let copy = copy::copy(&self.store.database_path(), &database)?;
        copy::check(&copy)?;
        copy.execute_batch("VACUUM").map_err(Fault::from)?;
        drop(copy);
        wipe(&database, Duration::from_hours(1))?;

        let (mut files, skipped) = gather(&self.store.home);
        let count = files.len();
        files.insert(0, (FILE.to_owned(), database));
        let sizes = files.iter().filter_map(|(_, file)| Some(file.metadata().ok()?.len()));
        // The manifest adds one file, of under 100 bytes.
        check_size(files.len() + 1, u128::from(sizes.sum::<u64>()) + 100)?;

        let failed = |cause| Error::file(&path, &cause);
        // Only the error's kind is kept, because its message names the temporary file.
        let draft = NamedTempFile::new_in(path.parent().unwrap_or(&path))
            .map_err(|cause| failed(cause.kind().into()))?;
        pack(&files, draft.as_file(), &path)?;
        draft.as_file().sync_all().map_err(failed)?;
        let file = draft.persist(&path).map_err(|refusal| failed(refusal.error))?;
        let bytes = file.metadata().map_err(failed)?.len();
        Ok(Exported { path, bytes, files: count, skipped })
    }
}

/// The files with their names in the archive, and the names of what is left out. Only a link that
/// is itself one of the places is followed: a model may have made the others.
fn gather(home: &Home) -> (Vec<(String, PathBuf)>, Vec<String>) {
    let (mut files, mut skipped) = (Vec::new(), Vec::new());
    let inside = |path: &Path| path.strip_prefix(home.path()).unwrap_or(path).to_owned();
    let places = registry::portable().map(|name| home.path().join(name));
    for entry in places
        .filter(|place| place.exists())
        .flat_map(|place| WalkDir::new(place).sort_by_file_name())
    {
        let (path, is_plain) = match &entry {
            Ok(entry) => (entry.path(), entry.depth() == 0 || !entry.path_is_symlink()),
            Err(failure) => (failure.path().unwrap_or(home.path()), false),
        };
        let parts: Option<Vec<_>> =
            inside(path).iter().map(|part| Some(part.to_str()?.to_owned())).collect();
        match parts.map(|parts| parts.join("/")).filter(|name| is_plain && is_portable(name)) {
            Some(name) if path.is_file() => files.push((name, path.to_owned())),
            _ if is_plain && path.is_dir() => {}
            _ => skipped.push(inside(path).display().to_string()),
        }
    }
    let others = home.path().read_dir().into_iter().flatten().flatten();
    let others = others.map(|entry| entry.file_name().display().to_string());
    let is_ours = |name: &str| name.starts_with(FILE) || name == MANIFEST || registry::names(name);
    skipped.extend(others.filter(|name| !is_ours(name)));
    (files, skipped)
}

fn pack(files: &[(String, PathBuf)], to: &File, destination: &Path) -> Result<()> {
    let failed = |cause: io::Error| Error::file(destination, &cause);
    let mut zip = ZipWriter::new(BufWriter::new(to));
    let options = SimpleFileOptions::default().compression_level(Some(3)).unix_permissions(0o600);
    zip.start_file(MANIFEST, options).map_err(|cause| failed(cause.into()))?;
    serde_json::to_writer(&mut zip, &Manifest { format: FORMAT })
        .map_err(|cause| failed(cause.into()))?;
    for (name, path) in files {
        let mut file = File::open(path).map_err(|cause| Error::file(path, &cause))?;
        let about = file.metadata().map_err(|cause| Error::file(path, &cause))?;
        let options = options.large_file(about.len() >= 1 << 31);
        #[cfg(unix)]
        let options =
            options.unix_permissions(std::os::unix::fs::MetadataExt::mode(&about) & 0o100 | 0o600);
        zip.start_file(name, options).map_err(|cause| failed(cause.into()))?;
        io::copy(&mut file, &mut zip).map_err(failed)?;
    }
    zip.finish().map_err(io::Error::from).and_then(|mut file| file.flush()).map_err(failed)
}

/// Unpacks into an empty folder, and says how many files there are besides the database.
pub(crate) fn unpack(archive: &Path, into: &Path) -> Result<usize> {
    let unreadable = |cause| Error::file(archive, &cause);
    // Opening a pipe would wait for a writer.
    if !archive.metadata().map_err(unreadable)?.is_file() {
        return Err(refusal(text!("it is not a file", "它不是文件")));
    }
    let mut file = BufReader::new(File::open(archive).map_err(unreadable)?);
    let broken = |cause: ZipError| refusal(text!("{cause}", "它不是完整的 zip 压缩包"));
    // Counted before the list of them is read into memory.
    check_size(ZipIterable::try_new(&mut file, Config::default()).map_err(broken)?.len(), 0)?;
    let mut zip = ZipArchive::new(file).map_err(broken)?;
    let sizes = (0..zip.len()).map(|index| Ok(u128::from(zip.by_index_data(index)?.size())));
    check_size(zip.len(), sizes.sum::<Result<_, ZipError>>().map_err(broken)?)?;

    // One that was unzipped and zipped again may have gained a folder around everything.
    let folders = zip.file_names().flatten().filter_map(|name| {
        let folder = name.strip_suffix(MANIFEST)?;
        (folder.is_empty() || folder.find('/') == Some(folder.len() - 1)).then(|| folder.to_owned())
    });
    let top = folders.min_by_key(String::len).unwrap_or_default();
    let manifest = zip.by_name(&format!("{top}{MANIFEST}")).ok().map(|entry| entry.take(4_096));
    match manifest.and_then(|text| serde_json::from_reader(text).ok()) {
        Some(Manifest { format: FORMAT }) => {}
        Some(Manifest { format }) if format > FORMAT => return Err(migrate::newer()),
        _ => {
            return Err(refusal(text!(
                "it was not exported by Factotum",
                "它不是由 Factotum 导出的"
            )));
        }
    }
    let mut count = 0;
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index).map_err(broken)?;
        let name = entry.name().map_err(broken)?.into_owned();
        let name = name.strip_prefix(&top).unwrap_or(&name).to_owned();
        let is_litter = !is_portable(&name) && name.split('/').any(|part| LITTER.contains(&part));
        if name == MANIFEST || entry.is_dir() || is_litter {
            continue;
        }
        if entry.is_symlink() || (name != FILE && !is_portable(&name)) {
            let name = shorten(&name, 200);
            return Err(refusal(text!("it should not contain {name}", "其中不应包含 {name}")));
        }
        let (size, runs) = (entry.size(), entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0));
        write_entry(&mut entry, size, &into.join(&name), runs).map_err(|cause| {
            let (name, why) = (shorten(&name, 200), base::explain(&cause));
            let words = || text!("{name}: {why}", "{name}：{why}", why);
            Error::if_disk_full(&cause).unwrap_or_else(|| refusal(words()))
        })?;
        count += usize::from(name != FILE);
    }
    Ok(count)
}

/// Reads one byte past the stated size, which tests the checksum and catches a false size.
fn write_entry(entry: impl Read, size: u64, path: &Path, runs: bool) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = base::private_file();
    if runs {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
    }
    let mut file = options.write(true).create_new(true).open(path)?;
    if io::copy(&mut entry.take(size + 1), &mut file)? != size {
        return Err(io::ErrorKind::InvalidData.into());
    }
    file.sync_all()
}

/// Whether a name stays inside one of the portable places, on any system.
fn is_portable(name: &str) -> bool {
    let is_plain = |part: &str| {
        let mut components = Path::new(part).components();
        !part.contains('\\') && matches!(components.next(), Some(Component::Normal(_)))
    };
    let parts: Vec<_> = name.split('/').collect();
    name.len() <= MAX_NAME_BYTES
        && parts.len() <= MAX_DEPTH
        && parts.iter().all(|part| is_plain(part))
        && registry::portable().any(|place| place == parts[0])
        && registry::FILES.contains(&parts[0]) == (parts.len() == 1)
}

fn check_size(files: usize, bytes: u128) -> Result<()> {
    if files <= MAX_FILES && bytes <= u128::from(MAX_GIBIBYTES << 30) {
        return Ok(());
    }
    Err(Error::new(
        Code::TooLarge,
        text!(
            "An export can contain at most {MAX_FILES} files and {MAX_GIBIBYTES} GiB.",
            "导出文件最多可包含 {MAX_FILES} 个文件，总计不超过 {MAX_GIBIBYTES} GiB。"
        ),
        text!(
            "Move large files out of your chats' workspaces, then export again.",
            "请将较大的文件移出各对话的工作区，然后重新导出。"
        ),
    ))
}

pub(crate) fn refusal(why: Text) -> Error {
    Error::new(
        Code::BadArchive,
        text!(
            "This is not a complete Factotum export ({why}). Nothing was changed.",
            "这不是完整的 Factotum 导出文件（{why}）。未作任何改动。",
            why
        ),
        text!(
            "Choose a file that was made with “Export everything”, or export your data again. To import a file of tasks, use “Import tasks” or `factotum import`.",
            "请选择通过“导出全部数据”生成的文件，或重新导出。如果是任务文件，请使用“导入任务”或 `factotum import`。"
        ),
    )
}
