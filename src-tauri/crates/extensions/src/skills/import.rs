//! Copies skills from a folder, a zip archive or a Markdown file into the user's own folder.

use std::{
    collections::HashSet,
    fs::{self, File},
    path::{Path, PathBuf},
};

use base::{Code, Error, Result, text};
use serde::Serialize;
use ts_rs::TS;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::{
    Skill, SkillRow, Skills,
    bundle::{Bundle, MANIFEST, is_markdown, real},
    scan::{Found, UNFINISHED, search},
};
use crate::{allowance::Allowance, watcher::is_clutter};

const MAX_FILES: u64 = 5_000;
const MAX_MEBIBYTES: u64 = 100;

#[derive(Clone, Debug, Serialize, TS)]
pub struct SkillImport {
    pub imported: Vec<SkillRow>,
    pub skipped: Vec<SkippedSkill>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SkippedSkill {
    pub name: String,
    pub reason: Error,
}

impl Skills {
    /// Imports every skill that loads. None that the user already has is replaced.
    pub fn import(&self, path: &str) -> Result<SkillImport> {
        let source = real(&self.expanded(path))?;
        let scratch = self.unfinished_folder()?;
        let root = if source.is_dir() { source } else { unpack(&source, scratch.path())? };
        let Found { manifests, problem } = search(&root, &mut HashSet::new());
        problem.map_or(Ok(()), Err)?;
        // What is below a skill belongs to it.
        let whole = manifests.first().is_some_and(|first| first.parent() == Some(&root));
        let manifests = &manifests[..if whole { 1 } else { manifests.len() }];
        if manifests.is_empty() {
            return Err(nothing_to_import(path));
        }

        let mut ids = Vec::new();
        let mut skipped = Vec::new();
        let mut allowance = skill_allowance();
        for manifest in manifests {
            let bundle = Bundle::Disk(manifest.clone());
            let installed = Skill::load(&bundle).and_then(|skill| {
                self.install(&skill.command, |folder| {
                    copy_folder(manifest, folder, &mut allowance)?;
                    allowance.write(bundle.manifest()?.as_bytes(), &folder.join(MANIFEST), None)
                })
            });
            match installed.map_err(|reason| without_folder(reason, scratch.path())) {
                Ok(id) => ids.push(id),
                Err(reason) if manifests.len() == 1 => return Err(reason),
                Err(reason) => skipped.push(SkippedSkill { name: bundle.folder_name(), reason }),
            }
        }
        let imported = self.list()?.into_iter().filter(|row| ids.contains(&row.id)).collect();
        Ok(SkillImport { imported, skipped })
    }
}

/// The user knows an unpacked file by its name in the archive, not by where it was put.
fn without_folder(error: Error, folder: &Path) -> Error {
    let folder = folder.join("").display().to_string();
    Error { message: error.message.map(|words| words.replace(&folder, "")), ..error }
}

/// Makes a folder of a file, named as a skill with no name of its own would want.
fn unpack(file: &Path, scratch: &Path) -> Result<PathBuf> {
    let is_manifest = file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST));
    let name = if is_manifest { file.parent().and_then(Path::file_name) } else { file.file_stem() };
    let name = name.filter(|name| Path::new(name).file_name().is_some());
    let folder = scratch.join(name.unwrap_or("skill".as_ref()));
    fs::create_dir(&folder).map_err(|cause| Error::file(&folder, &cause))?;
    let shown = file.display().to_string();
    if !file.is_file() {
        return Err(nothing_to_import(&shown));
    }
    let opened = File::open(file).map_err(|cause| Error::file(file, &cause))?;
    let mut allowance = skill_allowance();
    if is_markdown(file) {
        allowance.write(opened, &folder.join(MANIFEST), None)?;
        return Ok(folder);
    }

    let unreadable = |cause| Error {
        code: "bad_archive".into(),
        message: text!(
            "{shown} cannot be read as a zip archive: {cause}",
            "无法将 {shown} 作为 zip 压缩包读取，它可能已损坏。"
        ),
        ..nothing_to_import(&shown)
    };
    let mut archive = ZipArchive::new(opened).map_err(unreadable)?;
    if archive.len() as u64 > MAX_FILES {
        return Err(too_much());
    }
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(unreadable)?;
        let relative = entry.enclosed_name().ok_or_else(|| {
            Error::new(
                "unsafe_archive",
                text!(
                    "{shown} contains a path that points outside its own folder.",
                    "{shown} 中含有指向其文件夹之外的路径。"
                ),
                text!(
                    "Nothing was imported. Get the skill from a source that you trust.",
                    "未导入任何内容。请从可信的来源获取该技能。"
                ),
            )
        })?;
        if !entry.is_dir() && !entry.is_symlink() && !relative.iter().any(is_clutter) {
            let mode = entry.unix_mode();
            allowance.write(entry, &folder.join(relative), mode)?;
        }
    }
    Ok(folder)
}

/// Copies what is beside and below `manifest`. Links are left behind, since they may lead anywhere.
pub(super) fn copy_folder(manifest: &Path, to: &Path, allowance: &mut Allowance) -> Result<()> {
    let from = manifest.parent().unwrap_or(manifest);
    let entries = WalkDir::new(from).min_depth(1).into_iter().filter_entry(|entry| {
        let name = entry.file_name();
        !is_clutter(name) && !name.to_string_lossy().starts_with(UNFINISHED)
    });
    for entry in entries {
        let entry = entry.map_err(|cause| Error::file(from, &cause.into()))?;
        let path = entry.path();
        if entry.file_type().is_file() && path != manifest {
            let file = File::open(path).map_err(|cause| Error::file(path, &cause))?;
            let (relative, mode) = (path.strip_prefix(from).map_err(Error::internal)?, mode(&file));
            allowance.write(file, &to.join(relative), mode)?;
        }
    }
    Ok(())
}

pub(super) fn skill_allowance() -> Allowance {
    Allowance { files: MAX_FILES, bytes: MAX_MEBIBYTES << 20, refusal: too_much }
}

#[cfg(unix)]
fn mode(file: &File) -> Option<u32> {
    file.metadata().ok().map(|metadata| std::os::unix::fs::MetadataExt::mode(&metadata))
}

#[cfg(not(unix))]
fn mode(_: &File) -> Option<u32> {
    None
}

fn nothing_to_import(path: &str) -> Error {
    Error::new(
        "no_skill",
        text!("There is no {MANIFEST} in {path}.", "{path} 中没有 {MANIFEST}。"),
        text!(
            "Choose a skill's folder, a zip archive of the folder, or the skill's {MANIFEST}.",
            "请选择技能的文件夹、它的 zip 压缩包，或它的 {MANIFEST}。"
        ),
    )
}

fn too_much() -> Error {
    Error::new(
        Code::TooLarge,
        text!(
            "This import is larger than the limit of {MAX_FILES} files or {MAX_MEBIBYTES} MiB.",
            "内容超过了 {MAX_FILES} 个文件或 {MAX_MEBIBYTES} MiB。"
        ),
        text!(
            "Import one skill at a time, or turn on its folder to use the skill without importing it.",
            "请一次导入一个技能，或启用它所在的文件夹，这样无需导入即可使用。"
        ),
    )
}
