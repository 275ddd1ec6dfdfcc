//! A skill's files, on the disk or inside the program.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use base::{Error, Result, decode, text};
use include_dir::{Dir, DirEntry, include_dir};
use walkdir::WalkDir;

use crate::watcher::is_clutter;

pub(super) const MANIFEST: &str = "SKILL.md";
pub(super) const MAX_FILE_SIZE: u64 = 1 << 20;
const MAX_LISTED_FILES: usize = 100;
const MAX_LISTED_DEPTH: usize = 5;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../skills");

#[derive(Clone, Debug)]
pub(super) enum Bundle {
    /// The path of its `SKILL.md`.
    Disk(PathBuf),
    BuiltIn(&'static Dir<'static>),
}

impl Bundle {
    pub(super) fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.dirs().map(Self::BuiltIn)
    }

    pub(super) fn id(&self) -> String {
        match self {
            Self::Disk(manifest) => manifest.display().to_string(),
            Self::BuiltIn(folder) => format!("built-in:{}/{MANIFEST}", folder.path().display()),
        }
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        match self {
            Self::Disk(manifest) => manifest.parent(),
            Self::BuiltIn(_) => None,
        }
    }

    pub(super) fn folder_name(&self) -> String {
        let name = match self {
            Self::Disk(manifest) => manifest.parent().and_then(Path::file_name),
            Self::BuiltIn(folder) => folder.path().file_name(),
        };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The text of `SKILL.md`.
    pub(super) fn manifest(&self) -> Result<String> {
        let Self::Disk(manifest) = self else { return self.read(MANIFEST) };
        Ok(decode(&base::read_file(&markdown_file(manifest)?, MAX_FILE_SIZE)?)?)
    }

    /// Hidden files count as outside, since `.env` is where a skill's scripts keep their keys.
    pub(super) fn read(&self, relative: &str) -> Result<String> {
        let outside = || {
            Error::new(
                "outside_skill",
                text!(
                    "{relative} is hidden, or outside the skill's folder.",
                    "{relative} 是隐藏文件，或不在该技能的文件夹内。"
                ),
                text!(
                    "Use a path from the skill's list of files.",
                    "请使用该技能文件列表中的路径。"
                ),
            )
        };
        let missing = || Error {
            code: "no_skill_file".into(),
            message: text!("The skill has no file {relative}.", "该技能没有文件 {relative}。"),
            ..outside()
        };
        let parts = Path::new(relative).components().filter(|part| *part != Component::CurDir);
        let path: PathBuf = parts.collect();
        if !is_plain(&path) {
            return Err(outside());
        }
        match self {
            Self::BuiltIn(folder) => Ok(decode(
                folder.get_file(folder.path().join(path)).ok_or_else(missing)?.contents(),
            )?),
            Self::Disk(manifest) => {
                let folder = real(manifest.parent().unwrap_or(manifest))?;
                let file = folder.join(path).canonicalize().map_err(|_| missing())?;
                if !file.strip_prefix(&folder).is_ok_and(is_plain) {
                    return Err(outside());
                }
                if !file.is_file() {
                    return Err(missing());
                }
                Ok(decode(&base::read_file(&file, MAX_FILE_SIZE)?)?)
            }
        }
    }

    /// The files beside and below `SKILL.md`, with `/` between folders.
    pub(super) fn files(&self) -> Vec<String> {
        let (root, paths): (&Path, Vec<PathBuf>) = match self {
            Self::BuiltIn(folder) => {
                (folder.path(), embedded(folder).iter().map(|file| file.path().into()).collect())
            }
            Self::Disk(manifest) => {
                let root = manifest.parent().unwrap_or(manifest);
                let walk = WalkDir::new(root).min_depth(1).max_depth(MAX_LISTED_DEPTH);
                let entries = walk.sort_by_file_name().into_iter().filter_entry(|entry| {
                    is_plain(Path::new(entry.file_name())) && !is_clutter(entry.file_name())
                });
                let files = entries.flatten().filter(|entry| entry.file_type().is_file());
                (root, files.take(MAX_LISTED_FILES).map(walkdir::DirEntry::into_path).collect())
            }
        };
        let relative = paths.iter().filter_map(|path| path.strip_prefix(root).ok()?.to_str());
        let bundled = relative.filter(|path| !path.eq_ignore_ascii_case(MANIFEST));
        bundled.map(|path| path.replace(std::path::MAIN_SEPARATOR, "/")).collect()
    }
}

pub(super) fn embedded<'a>(folder: &'a Dir<'a>) -> Vec<&'a include_dir::File<'a>> {
    let files = folder.entries().iter().flat_map(|entry| match entry {
        DirEntry::Dir(folder) => embedded(folder),
        DirEntry::File(file) => vec![file],
    });
    files.collect()
}

/// Where a `SKILL.md` really is. People link it to their notes, but a link to a key must not put
/// the key in a prompt.
pub(super) fn markdown_file(manifest: &Path) -> Result<PathBuf> {
    Some(real(manifest)?).filter(|file| is_markdown(file) && file.is_file()).ok_or_else(|| {
        Error::new(
            "not_markdown",
            text!(
                "{MANIFEST} is neither a Markdown file nor a link to one.",
                "{MANIFEST} 不是 Markdown 文件，也不是指向 Markdown 文件的链接。"
            ),
            text!("Replace it with a Markdown file.", "请将它换成 Markdown 文件。"),
        )
    })
}

pub(super) fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"))
}

pub(super) fn real(path: &Path) -> Result<PathBuf> {
    fs::canonicalize(path).map_err(|cause| Error::file(path, &cause))
}

/// Whether a path only goes down, and through nothing hidden.
fn is_plain(path: &Path) -> bool {
    path.components().all(|part| match part {
        Component::Normal(name) => !name.as_encoded_bytes().starts_with(b"."),
        _ => false,
    })
}
