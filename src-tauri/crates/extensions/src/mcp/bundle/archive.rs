//! A bundle's file. Everything here blocks.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use base::{Code, Error, Result, Text, text};
use sha2::{Digest, Sha256};
use zip::ZipArchive;

use super::manifest::Manifest;
use crate::allowance::Allowance;

const MAX_PACKED_MEBIBYTES: u64 = 512;
const MAX_UNPACKED_GIBIBYTES: u64 = 2;
const MAX_FILES: u64 = 100_000;
const MAX_MANIFEST_BYTES: u64 = 1 << 20;
const EXECUTABLE: u32 = 0o755;

pub(super) struct Archive {
    zip: ZipArchive<BufReader<File>>,
    /// Of the whole file.
    pub(super) digest: String,
    pub(super) manifest: Manifest,
}

impl Archive {
    /// Refuses all that can be known to be wrong without unpacking it.
    pub(super) fn open(path: &Path) -> Result<Self> {
        let failed = |cause| Error::file(path, &cause);
        let about = fs::metadata(path).map_err(failed)?;
        if !about.is_file() {
            return Err(not_a_bundle(text!("it is not a file", "它不是文件")));
        }
        if about.len() > MAX_PACKED_MEBIBYTES << 20 {
            return Err(too_large());
        }
        let mut file = BufReader::new(File::open(path).map_err(failed)?);
        let digest = digest(&mut file).map_err(failed)?;
        let mut zip = ZipArchive::new(file).map_err(|_| damaged())?;
        let stated = zip.decompressed_size().unwrap_or_default();
        if zip.len() as u64 > MAX_FILES || stated > u128::from(MAX_UNPACKED_GIBIBYTES << 30) {
            return Err(too_large());
        }
        for index in 0..zip.len() {
            zip.by_index_raw(index)
                .map_err(|_| damaged())?
                .enclosed_name()
                .ok_or_else(leads_out)?;
        }
        let manifest = Manifest::read(&manifest_bytes(&mut zip)?)?;
        Ok(Self { zip, digest, manifest })
    }

    /// Links are left out, since they may lead anywhere. `program` is made executable, which a
    /// bundle that was packed on Windows cannot ask for.
    pub(super) fn unpack(mut self, folder: &Path, program: &str) -> Result<()> {
        let bytes = MAX_UNPACKED_GIBIBYTES << 30;
        let mut allowance = Allowance { files: MAX_FILES, bytes, refusal: too_large };
        let program: PathBuf = folder.join(program.trim_start_matches(['/', '\\']));
        for index in 0..self.zip.len() {
            let entry = self.zip.by_index(index).map_err(|_| damaged())?;
            let path = folder.join(entry.enclosed_name().ok_or_else(leads_out)?);
            if entry.is_dir() {
                fs::create_dir_all(&path).map_err(|cause| Error::file(&path, &cause))?;
            } else if !entry.is_symlink() {
                let mode = if path == program { Some(EXECUTABLE) } else { entry.unix_mode() };
                let mut entry = Watched { entry, has_failed: false };
                let written = allowance.write(&mut entry, &path, mode);
                written.map_err(|error| if entry.has_failed { damaged() } else { error })?;
            }
        }
        Ok(())
    }
}

/// Tells a fault of the archive from one of the disk that it is written to.
struct Watched<R> {
    entry: R,
    has_failed: bool,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.entry.read(buffer).inspect_err(|_| self.has_failed = true)
    }
}

fn digest(file: &mut impl BufRead) -> io::Result<String> {
    let mut hasher = Sha256::new();
    loop {
        let piece = file.fill_buf()?;
        let length = piece.len();
        if length == 0 {
            return Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect());
        }
        hasher.update(piece);
        file.consume(length);
    }
}

fn manifest_bytes(zip: &mut ZipArchive<BufReader<File>>) -> Result<Vec<u8>> {
    let index = zip.index_for_name("manifest.json").ok_or_else(|| {
        not_a_bundle(text!(
            "it has no manifest.json in its top folder",
            "它的顶层文件夹中没有 manifest.json"
        ))
    })?;
    let entry = zip.by_index(index).map_err(|_| damaged())?;
    let mut bytes = Vec::new();
    entry.take(MAX_MANIFEST_BYTES + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() as u64 > MAX_MANIFEST_BYTES {
        return Err(not_a_bundle(text!(
            "its manifest.json is larger than 1 MiB",
            "它的 manifest.json 超过了 1 MiB"
        )));
    }
    Ok(bytes)
}

fn damaged() -> Error {
    not_a_bundle(text!("it is damaged, or is not a zip file", "它已损坏，或不是 zip 文件"))
}

fn not_a_bundle(why: Text) -> Error {
    Error::new(
        "bad_bundle",
        text!("This cannot be read as a bundle: {why}.", "无法将其作为扩展包读取：{why}。", why),
        text!("Download it again from its author.", "请从作者处重新下载。"),
    )
}

fn leads_out() -> Error {
    Error::new(
        "unsafe_archive",
        text!(
            "The bundle contains a path that points outside its own folder.",
            "该扩展包中含有指向其文件夹之外的路径。"
        ),
        text!(
            "Nothing was installed. Download the bundle from a source that you trust.",
            "未安装任何内容。请从可信的来源获取。"
        ),
    )
}

fn too_large() -> Error {
    Error::new(
        Code::TooLarge,
        text!(
            "A bundle can be up to {MAX_PACKED_MEBIBYTES} MiB. When unpacked, it can contain up to {MAX_FILES} files and {MAX_UNPACKED_GIBIBYTES} GiB.",
            "扩展包最大为 {MAX_PACKED_MEBIBYTES} MiB，解压后最多 {MAX_FILES} 个文件、{MAX_UNPACKED_GIBIBYTES} GiB。"
        ),
        text!(
            "Unzip it yourself, then add the server by entering its command.",
            "请自行解压，然后通过命令添加该服务器。"
        ),
    )
}
