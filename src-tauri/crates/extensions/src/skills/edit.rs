//! Writing skills. Only the user's own folder is ever written to.

use std::{
    fs,
    path::{Path, PathBuf},
};

use base::{Code, Error, Result, decode, text};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tempfile::TempDir;
use ts_rs::TS;

use super::{
    Skill, SkillRow, SkillSource, Skills,
    bundle::{Bundle, MANIFEST, MAX_FILE_SIZE, embedded, markdown_file, real},
    import::{copy_folder, skill_allowance},
    scan::UNFINISHED,
    skill::unnamed,
};
use crate::files::{self, command_of};

/// The standard's limit on a name.
const MAX_FOLDER_NAME: usize = 64;

#[derive(Clone, Debug, Deserialize, TS)]
pub struct NewSkill {
    pub name: String,
    /// When to use it.
    pub description: String,
    /// What to do, in Markdown.
    pub instructions: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SkillFile {
    /// The whole of `SKILL.md`.
    pub text: String,
    /// The other files in the skill's folder.
    pub files: Vec<String>,
}

impl Skills {
    /// Works for a skill that failed to load too, so that it can be mended.
    pub fn read(&self, id: &str) -> Result<SkillFile> {
        let bundle = self.entry(id)?.bundle;
        Ok(SkillFile { text: bundle.manifest()?, files: bundle.files() })
    }

    pub fn create(
        &self,
        NewSkill { name, description, instructions }: &NewSkill,
    ) -> Result<SkillRow> {
        let name = command_of(name);
        if name.is_empty() {
            return Err(unnamed());
        }
        let settings = json!({ "name": name, "description": description.trim() });
        let settings = serde_saphyr::to_string(&settings).map_err(Error::internal)?;
        let text = format!("---\n{settings}---\n\n{}\n", instructions.trim());
        checked(&text, &Bundle::Disk(Path::new(&name).join(MANIFEST)))?;
        let id = self.install(&name, |folder| base::write_file(&folder.join(MANIFEST), &text))?;
        self.row(&id)
    }

    /// Replaces the text of `SKILL.md`, unless it would not load or is no longer `previous`. A skill
    /// from another source is left as it is, and shadowed by the user's own copy.
    pub fn save(&self, id: &str, text: &str, previous: Option<&str>) -> Result<SkillRow> {
        let entry = self.entry(id)?;
        let skill = checked(text, &entry.bundle)?;
        if let Some(previous) = previous
            && entry.bundle.manifest()? != previous
        {
            return Err(files::changed_meanwhile());
        }
        self.check_name(&entry, &skill.command)?;
        if let (SkillSource::Own, Bundle::Disk(manifest)) = (entry.source, &entry.bundle) {
            base::write_file(&markdown_file(manifest)?, text)?;
            self.changed();
            if entry.shadowed_by.is_none() {
                self.follow_name(&entry.command(), &skill)?;
            }
            return self.row(id);
        }
        let id = self.install(&skill.command, |folder| {
            copy_bundled(&entry.bundle, folder)?;
            base::write_file(&folder.join(MANIFEST), text)
        })?;
        self.row(&id)
    }

    /// Removes the skill's folder for good. Where that is a link, only the link goes.
    pub fn delete(&self, id: &str) -> Result<()> {
        let (entry, own) = (self.entry(id)?, self.own_folder());
        let (SkillSource::Own, Bundle::Disk(manifest)) = (entry.source, &entry.bundle) else {
            return Err(not_own());
        };
        let removed = match manifest.parent().filter(|folder| *folder != own) {
            None => fs::remove_file(manifest),
            Some(folder) if real(folder.parent().unwrap_or(&own))?.starts_with(real(&own)?) => {
                fs::remove_dir_all(folder)
            }
            // The skill belongs to a linked collection, which is not ours to delete from.
            Some(_) => return Err(not_own()),
        };
        self.changed();
        removed.map_err(|cause| Error::file(manifest, &cause))?;
        let command = entry.command();
        if entry.shadowed_by.is_none() {
            self.store.trials().delete_versions(&command)?;
        }
        // A later skill of the same name starts afresh.
        if self.library()?.entries.iter().all(|other| other.command() != command) {
            self.choose(|choices| {
                choices.disabled.remove(&command);
                choices.phrases.remove(&command);
            })?;
        }
        Ok(())
    }

    /// Adds a folder to the user's own, whole or not at all, and returns the skill's id.
    pub(super) fn install(
        &self,
        command: &str,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<String> {
        let name: String = command.chars().take(MAX_FOLDER_NAME).collect();
        let folder = self.home.folder("skills")?.join(name);
        let library = self.library()?;
        let mut own = library.entries.iter().filter(|entry| entry.source == SkillSource::Own);
        if folder.symlink_metadata().is_ok() || own.any(|entry| entry.command() == command) {
            return Err(Error::new(
                "skill_exists",
                text!("You already have a skill named {command}.", "你已有名为 {command} 的技能。"),
                text!(
                    "Edit or delete the existing skill, or choose another name.",
                    "请编辑或删除已有的技能，或换一个名称。"
                ),
            ));
        }
        let unfinished = self.unfinished_folder()?;
        fill(unfinished.path())?;
        fs::rename(&unfinished, &folder).map_err(|cause| Error::file(&folder, &cause))?;
        self.changed();
        Ok(Bundle::Disk(folder.join(MANIFEST)).id())
    }

    /// On the same disk as the skills, so that it can be renamed into place.
    pub(super) fn unfinished_folder(&self) -> Result<TempDir> {
        let own = self.home.folder("skills")?;
        TempDir::with_prefix_in(UNFINISHED, &own).map_err(|cause| Error::file(&own, &cause))
    }
}

pub(super) fn checked(text: &str, bundle: &Bundle) -> Result<Skill> {
    if text.len() as u64 > MAX_FILE_SIZE {
        return Err(Error::new(
            Code::TooLarge,
            text!("The skill is larger than 1 MiB.", "该技能超过了 1 MiB。"),
            text!(
                "Move the details into separate files in the skill's folder.",
                "请把细节移到该技能文件夹中的其他文件里。"
            ),
        ));
    }
    Skill::parse(&decode(text.as_bytes())?, bundle)
}

fn copy_bundled(bundle: &Bundle, to: &Path) -> Result<()> {
    let mut allowance = skill_allowance();
    match bundle {
        Bundle::Disk(manifest) => copy_folder(manifest, to, &mut allowance),
        Bundle::BuiltIn(folder) => embedded(folder).into_iter().try_for_each(|file| {
            let path: PathBuf = to.iter().chain(file.path().iter().skip(1)).collect();
            allowance.write(file.contents(), &path, None)
        }),
    }
}

fn not_own() -> Error {
    Error::new(
        "not_own_skill",
        text!(
            "Only skills kept in your own skills folder can be deleted here.",
            "这里只能删除保存在你自己的技能文件夹中的技能。"
        ),
        text!("Turn it off instead.", "可以改为停用它。"),
    )
}
