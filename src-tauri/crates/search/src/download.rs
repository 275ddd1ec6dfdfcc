//! Fetches a model's files, resuming where an earlier try stopped and checking every byte.

use std::{
    fmt::Display,
    fs::TryLockError,
    path::{Path, PathBuf},
    time::Duration,
};

use base::{Error, Result, Text, explain, text};
use reqwest::{
    Response, StatusCode,
    header::{CONTENT_TYPE, RANGE},
};
use sha2::{Digest, Sha256};
use tokio::{
    fs::{self, File},
    io::{AsyncReadExt, AsyncWriteExt},
};
use url::Url;

use crate::{
    embedder::Embedder,
    model::{Model, Part, Release},
};

const HUB: &str = "https://huggingface.co";
const STALL_TIMEOUT: Duration = Duration::from_secs(120);
const LOCK_POLL: Duration = Duration::from_millis(200);
const CHUNK: usize = 1 << 20;

/// Where a model's files come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// Hugging Face, or a mirror with the same paths.
    Hub(Url),
    /// A folder that holds the files.
    Folder(PathBuf),
}

impl Source {
    /// Reads a mirror's address or a folder's full path. Nothing stands for Hugging Face.
    pub fn parse(typed: Option<&str>) -> Result<Self> {
        let typed = typed.unwrap_or(HUB).trim();
        if Path::new(typed).is_absolute() {
            return Ok(Self::Folder(typed.into()));
        }
        let is_plain = |url: &Url| {
            matches!(url.scheme(), "http" | "https")
                && url.username().is_empty()
                && url.password().is_none()
        };
        Url::parse(typed).ok().filter(is_plain).map(Self::Hub).ok_or_else(|| {
            Error::new(
                "bad_source",
                text!(
                    "The download source for models must be a mirror's address or a folder.",
                    "模型的下载来源必须是镜像地址或文件夹。"
                ),
                text!(
                    "Enter an address that starts with https:// and contains no password, or the full path of a folder.",
                    "请填写以 https:// 开头且不含密码的地址，或文件夹的完整路径。"
                ),
            )
        })
    }
}

impl Display for Source {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Hub(url) => formatter.write_str(url.as_str().trim_end_matches('/')),
            Self::Folder(path) => path.display().fmt(formatter),
        }
    }
}

impl Release {
    /// Fetches into `folder` what is missing or damaged, telling `progress` how many bytes are
    /// there. Dropping the future stops it, and the next call goes on from that byte.
    pub async fn download(
        &self,
        source: &Source,
        folder: &Path,
        mut progress: impl FnMut(u64),
    ) -> Result<()> {
        fs::create_dir_all(folder).await.map_err(|cause| Error::file(folder, &cause))?;
        let _turn = take_turn(&folder.join("download.lock")).await?;
        let mut done = 0;
        for part in &self.files {
            let path = folder.join(&*part.name);
            if !is_intact(&path, part).await {
                self.fetch(source, part, &path, |bytes| progress(done + bytes)).await?;
            }
            done += part.size;
            progress(done);
        }
        Ok(())
    }

    /// How many of its bytes are in `folder`. They are not checked.
    pub fn arrived(&self, folder: &Path) -> u64 {
        let of_part = |part: &Part| {
            let path = folder.join(&*part.name);
            length_of(&path).max(length_of(&partial(&path))).min(part.size)
        };
        self.files.iter().map(of_part).sum()
    }

    /// A file gets its name only once its checksum is right.
    async fn fetch(
        &self,
        source: &Source,
        part: &Part,
        path: &Path,
        mut progress: impl FnMut(u64),
    ) -> Result<()> {
        let partial = partial(path);
        match source {
            Source::Hub(hub) => loop {
                let before = length_of(&partial);
                match self.receive(hub, part, &partial, &mut progress).await {
                    // A long download is often cut, so it goes on for as long as it gets further.
                    Err(_) if length_of(&partial) > before => {}
                    result => break result?,
                }
            },
            Source::Folder(folder) => self.copy(folder, part, &partial, progress).await?,
        }
        if !is_intact(&partial, part).await {
            fs::remove_file(&partial).await.map_err(|cause| Error::file(&partial, &cause))?;
            let name = &part.name;
            return Err(Error::new(
                "bad_checksum",
                text!(
                    "{name} from {source} is not the expected file, so it was discarded.",
                    "来自 {source} 的 {name} 校验不通过，已丢弃。"
                ),
                text!("Try again, or choose another source.", "请重试，或换一个来源。"),
            ));
        }
        fs::rename(&partial, path).await.map_err(|cause| Error::file(path, &cause))
    }

    async fn receive(
        &self,
        hub: &Url,
        part: &Part,
        path: &Path,
        mut progress: impl FnMut(u64),
    ) -> Result<()> {
        let on_disk = |cause| Error::file(path, &cause);
        let on_network =
            |cause: reqwest::Error| self.interrupted(hub, explain(&cause.without_url()));
        let file = File::options().create(true).append(true).open(path).await;
        let mut file = file.map_err(on_disk)?;
        let mut length = file.metadata().await.map_err(on_disk)?.len();
        if length >= part.size {
            return Ok(());
        }
        progress(length);

        let Self { repository, revision, .. } = self;
        let mut url = hub.clone();
        let root = hub.path().trim_end_matches('/');
        url.set_path(&format!("{root}/{repository}/resolve/{revision}/{}", part.name));
        let client = base::http_client(&url, |client| client.read_timeout(STALL_TIMEOUT))?;
        let request = client.get(url).header(RANGE, format!("bytes={length}-"));
        let response = request.send().await.and_then(|response| response.error_for_status());
        let mut response = response.map_err(on_network)?;
        if response.status() != StatusCode::PARTIAL_CONTENT {
            // A wrong address may well answer with a page, which must not replace what has arrived.
            if length > 0 && !may_hold(&response, part) {
                let cause = text!(
                    "The server sent something other than the requested file.",
                    "服务器返回的不是所需的文件。"
                );
                return Err(self.interrupted(hub, cause));
            }
            // A server may ignore the range and send the whole file.
            file = File::create(path).await.map_err(on_disk)?;
            length = 0;
        }
        while length <= part.size
            && let Some(chunk) = response.chunk().await.map_err(on_network)?
        {
            file.write_all(&chunk).await.map_err(on_disk)?;
            file.flush().await.map_err(on_disk)?;
            length += chunk.len() as u64;
            progress(length.min(part.size));
        }
        file.sync_all().await.map_err(on_disk)
    }

    async fn copy(
        &self,
        folder: &Path,
        part: &Part,
        path: &Path,
        mut progress: impl FnMut(u64),
    ) -> Result<()> {
        let original = folder.join(&*part.name);
        if !original.is_file() || length_of(&original) != part.size {
            return Err(self.not_in(folder, part));
        }
        let reading = |cause| Error::file(&original, &cause);
        let writing = |cause| Error::file(path, &cause);
        let mut from = File::open(&original).await.map_err(reading)?;
        let mut to = File::create(path).await.map_err(writing)?;
        let (mut chunk, mut length) = (vec![0; CHUNK], 0);
        while let read @ 1.. = from.read(&mut chunk).await.map_err(reading)? {
            to.write_all(&chunk[..read]).await.map_err(writing)?;
            length += read as u64;
            progress(length.min(part.size));
        }
        to.flush().await.map_err(writing)?;
        to.sync_all().await.map_err(writing)
    }

    fn not_in(&self, folder: &Path, part: &Part) -> Error {
        let (folder, file, model) = (folder.display(), &part.name, &self.repository);
        let files = self.files.iter().map(|part| &*part.name).collect::<Vec<_>>().join(", ");
        Error::new(
            "model_not_found",
            text!(
                "{folder} does not contain {file}, which {model} needs.",
                "{folder} 中缺少 {model} 所需的 {file}。"
            ),
            text!(
                "Choose a folder that contains these files for the model: {files}",
                "请选择含有该模型以下文件的文件夹：{files}"
            ),
        )
    }

    fn interrupted(&self, hub: &Url, cause: Text) -> Error {
        let (model, host) = (&self.repository, hub.authority());
        Error::new(
            "download_failed",
            text!(
                "Could not download {model} from {host}: {cause}",
                "无法从 {host} 下载 {model}：{cause}",
                cause
            ),
            text!(
                "Try again to resume the download, or download from a mirror (HF_ENDPOINT) or a folder instead.",
                "重试即可继续下载，也可以改用镜像（HF_ENDPOINT）或本地文件夹。"
            ),
        )
    }
}

impl Embedder {
    /// Fetches the search model, as [`Release::download`] does.
    pub async fn download(&self, source: &Source, progress: impl FnMut(u64)) -> Result<()> {
        Model::CURRENT.release().download(source, self.folder(), progress).await?;
        self.unload();
        Ok(())
    }

    /// Whether all of the model has been fetched. It reads every byte, and fails on a wrong one.
    pub async fn verify(&self) -> Result<bool> {
        for part in Model::CURRENT.parts() {
            let path = self.folder().join(&*part.name);
            if !path.exists() {
                return Ok(false);
            }
            if !is_intact(&path, part).await {
                let path = path.display();
                return Err(Error::new(
                    "model_damaged",
                    text!("{path} is damaged or cannot be read.", "{path} 已损坏或无法读取。"),
                    text!(
                        "Run “factotum models fetch” to download it again.",
                        "请运行“factotum models fetch”重新下载。"
                    ),
                ));
            }
        }
        Ok(true)
    }
}

/// Waits for any other process's download to end, so that two never write to one file.
pub async fn take_turn(path: &Path) -> Result<std::fs::File> {
    let file = std::fs::File::create(path).map_err(|cause| Error::file(path, &cause))?;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => tokio::time::sleep(LOCK_POLL).await,
            Err(TryLockError::Error(cause)) => return Err(Error::file(path, &cause)),
        }
    }
}

fn may_hold(response: &Response, part: &Part) -> bool {
    let kind = response.headers().get(CONTENT_TYPE);
    let is_page = kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
    response.content_length().map_or(!is_page, |length| length == part.size)
}

fn partial(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}

fn length_of(path: &Path) -> u64 {
    path.metadata().map_or(0, |file| file.len())
}

async fn is_intact(path: &Path, part: &Part) -> bool {
    let checksum = async {
        let (mut file, mut hasher) = (File::open(path).await?, Sha256::new());
        let mut chunk = vec![0; CHUNK];
        while let read @ 1.. = file.read(&mut chunk).await? {
            hasher.update(&chunk[..read]);
        }
        let digits = hasher.finalize().into_iter().map(|byte| format!("{byte:02x}"));
        std::io::Result::Ok(digits.collect::<String>())
    };
    checksum.await.is_ok_and(|checksum| checksum == part.sha256)
}
