//! Commands on granted folders, attachments and the files that a chat makes.

use std::{
    fs::Metadata,
    path::{Path, PathBuf},
    sync::Arc,
};

use base::{Error, Result, shorten, text};
use base64::{Engine, prelude::BASE64_STANDARD};
use documents::Document;
use sandbox::Worker;
use serde::{Deserialize, Serialize};
use store::{Attachment, ChatFiles, ChatId, Grant, Grants, Store, TurnId, files, image_type};
use tools::Reach;
use ts_rs::TS;

use crate::commands::commands;

const MAX_FILES: usize = 10;
/// A draft may hold several queued messages, or more files than can be sent until some are removed.
const MAX_DRAFT_FILES: usize = 100;
const MAX_COPY_BYTES: u64 = 512 << 20;

/// Kinds that programs show and do not run. A web page or an SVG could run a model's script.
const DOCUMENTS: &[&str] = &[
    "csv", "docx", "eml", "gif", "ics", "jpeg", "jpg", "json", "log", "markdown", "md", "odp",
    "ods", "odt", "pdf", "png", "pptx", "tsv", "txt", "webp", "xlsx",
];

/// A file to send with a message.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Upload {
    pub name: String,
    /// In base64.
    pub data: String,
}

/// An [`Upload`] that has been found fit to send.
pub(crate) struct Accepted {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    /// An image has none.
    pub(crate) text: Option<String>,
}

/// What a click on a file should do.
#[derive(Debug, PartialEq, Eq)]
pub enum Opening {
    Open(PathBuf),
    ShowInFolder(PathBuf),
}

pub struct Files {
    pub(crate) store: Arc<Store>,
    pub(crate) reader: Worker,
}

#[commands]
impl Files {
    #[reads(Folders)]
    pub fn folders(&self) -> Result<Vec<Grant>> {
        self.store.settings().get().map(|Grants(grants)| grants)
    }

    /// Grants a folder, or changes its grant.
    pub fn grant_folder(&self, grant: Grant) -> Result<Grant> {
        self.store.folders().grant(grant)
    }

    pub fn revoke_folder(&self, path: PathBuf) -> Result<()> {
        self.store.folders().revoke(&path)
    }

    /// Reads a file that the user dropped or named, wherever it is.
    pub fn read_upload(&self, path: PathBuf) -> Result<Upload> {
        let bytes = files::read(&files::real_path(&path)?, documents::MAX_BYTES)?;
        let name = path.file_name().unwrap_or_default().display().to_string();
        Ok(Upload { name, data: BASE64_STANDARD.encode(bytes) })
    }

    /// Reads a file as sending it would. It fails if the file would be refused, and otherwise
    /// says which parts of it cannot be read.
    pub fn check_upload(&self, file: Upload) -> Result<Vec<Error>> {
        let (name, bytes) = file.decode()?;
        Ok(examine(&self.reader, &name, &bytes)?.map(|document| document.gaps).unwrap_or_default())
    }

    /// What was attached and not sent; with no chat, for the chat not yet begun.
    fn draft_files(&self, chat: Option<ChatId>) -> Result<Vec<Upload>> {
        let read = |(name, path)| Ok(Upload { name, ..self.read_upload(path)? });
        self.store.drafts().files(chat)?.into_iter().map(read).collect()
    }

    fn save_draft_files(&self, chat: Option<ChatId>, files: Vec<Upload>) -> Result<()> {
        let left_out = files.len().saturating_sub(MAX_DRAFT_FILES);
        let kept = files.into_iter().take(MAX_DRAFT_FILES).map(Upload::decode);
        self.store.drafts().save_files(chat, &kept.collect::<Result<Vec<_>>>()?)?;
        if left_out == 0 {
            return Ok(());
        }
        Err(Error::new(
            "too_many_files",
            text!(
                "Only the first {MAX_DRAFT_FILES} attachments are kept if Factotum closes.",
                "Factotum 关闭后只会保留前 {MAX_DRAFT_FILES} 个附件。"
            ),
            text!(
                "Remove some files, or add their folder in Settings > Folders.",
                "请移除一些附件，或在“设置 > 文件夹”中添加它们所在的文件夹。"
            ),
        ))
    }

    fn chat_files(&self, chat: ChatId) -> Result<ChatFiles> {
        self.store.workspaces().chat_files(chat)
    }

    /// As a `data:` URL. `index` is its place among what is attached to the turn.
    fn attached_image(&self, turn: TurnId, index: usize) -> Result<Arc<str>> {
        self.store.turns().attachments(turn)?.get(index).and_then(Attachment::image_url).ok_or_else(
            || {
                Error::new(
                    "not_found",
                    text!("That image is no longer available.", "该图片已不存在。"),
                    text!("Attach it again.", "请重新添加。"),
                )
            },
        )
    }

    /// Copies a file from a workspace or a granted folder to where the user chose.
    fn save_copy(&self, path: String, to: PathBuf) -> Result<()> {
        let real = Reach::of_every_chat(&self.store)?.find(&path)?;
        base::write_file(&to, files::read(&real, MAX_COPY_BYTES)?)
    }
}

impl Files {
    /// For a path or a `file:` link in a chat. A model may have made the file, so only a document
    /// is opened.
    pub fn opening(&self, path: &str) -> Result<Opening> {
        let real = Reach::of_every_chat(&self.store)?.find(path)?;
        let about = real.symlink_metadata().map_err(|cause| Error::file(&real, &cause))?;
        Ok(if is_document(&real, &about) {
            Opening::Open(real)
        } else {
            Opening::ShowInFolder(real)
        })
    }
}

fn is_document(path: &Path, about: &Metadata) -> bool {
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(about) & 0o111 != 0 {
        return false;
    }
    let extension = path.extension().unwrap_or_default();
    about.is_file() && DOCUMENTS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

pub(crate) fn accept(reader: &Worker, uploads: Vec<Upload>) -> Result<Vec<Accepted>> {
    if uploads.len() > MAX_FILES {
        return Err(Error::new(
            "too_many_files",
            text!(
                "A message can have at most {MAX_FILES} files.",
                "一条消息最多可附带 {MAX_FILES} 个文件。"
            ),
            text!(
                "Attach fewer files, or add their folder in Settings > Folders.",
                "请减少文件数量，或在“设置 > 文件夹”中添加它们所在的文件夹。"
            ),
        ));
    }
    uploads.into_iter().map(|upload| upload.accept(reader)).collect()
}

impl Upload {
    fn decode(self) -> Result<(String, Vec<u8>)> {
        let Self { name, data } = self;
        let shown = shorten(&name, 200);
        if data.len() as u64 > documents::MAX_BYTES.div_ceil(3) * 4 {
            return Err(files::too_large(&shown, documents::MAX_BYTES));
        }
        let bytes = BASE64_STANDARD.decode(data).map_err(|_| {
            Error::new(
                "damaged",
                text!(
                    "{shown} wasn't attached, because it arrived damaged or incomplete.",
                    "{shown} 在传入时损坏或不完整，因此没有添加。"
                ),
                text!("Attach it again.", "请重新添加。"),
            )
        })?;
        Ok((name, bytes))
    }

    fn accept(self, reader: &Worker) -> Result<Accepted> {
        let (name, bytes) = self.decode()?;
        let text = examine(reader, &name, &bytes)?.map(|document| document.text);
        Ok(Accepted { name, bytes, text })
    }
}

/// Nothing for an image, which the model is given as it is.
fn examine(reader: &Worker, name: &str, bytes: &[u8]) -> Result<Option<Document>> {
    match image_type(bytes) {
        Some(_) if bytes.len() as u64 > Attachment::MAX_IMAGE_BYTES => {
            Err(files::too_large(&shorten(name, 200), Attachment::MAX_IMAGE_BYTES))
        }
        Some(_) => Ok(None),
        None => documents::capped::examine(reader, name, bytes).map(Some),
    }
}
