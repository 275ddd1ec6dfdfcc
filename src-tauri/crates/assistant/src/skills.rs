//! Commands on skills. A skill's `id` is the one in its row. Each change announces `Topic::Skills`.

use std::sync::Arc;

use base::Result;
use extensions::skills::{self, NewSkill, SkillFile, SkillFolder, SkillImport, SkillRow};

use crate::commands::commands;

pub struct Skills {
    pub library: Arc<skills::Skills>,
}

#[commands]
impl Skills {
    /// Every skill in order of precedence, those that are off, shadowed or failed to load too.
    #[reads(Skills)]
    pub fn list_skills(&self) -> Result<Vec<SkillRow>> {
        self.library.list()
    }

    /// The text of a skill's `SKILL.md`, to show or edit, and the names of its other files.
    fn read_skill(&self, id: String) -> Result<SkillFile> {
        self.library.read(&id)
    }

    /// Writes a new skill to the user's folder.
    fn create_skill(&self, skill: NewSkill) -> Result<SkillRow> {
        self.library.create(&skill)
    }

    /// Saves the whole of `SKILL.md`. `previous` is the text that was read, so that another
    /// program's edit is not overwritten. Saving a built-in skill, or one from a further folder,
    /// makes the user's own copy, and the row returned is the copy's.
    fn save_skill(&self, id: String, text: String, previous: Option<String>) -> Result<SkillRow> {
        self.library.save(&id, &text, previous.as_deref())
    }

    /// Turns a skill on or off, along with any that it shadows.
    fn enable_skill(&self, id: String, enabled: bool) -> Result<()> {
        self.library.set_enabled(&id, enabled)
    }

    /// Deletes one of the user's own skills, with its files and other versions. It cannot be undone.
    fn delete_skill(&self, id: String) -> Result<()> {
        self.library.delete(&id)
    }

    /// Copies the skills in a folder, a zip archive or a Markdown file to the user's folder.
    pub fn import_skills(&self, path: String) -> Result<SkillImport> {
        self.library.import(&path)
    }

    /// Replaces the user's own trigger phrases for a skill. Its file is not touched.
    fn set_skill_phrases(&self, id: String, phrases: Vec<String>) -> Result<()> {
        self.library.set_phrases(&id, &phrases)
    }

    /// The user's folder, the further ones that are on, and those on offer.
    #[reads(Skills)]
    pub fn skill_folders(&self) -> Result<Vec<SkillFolder>> {
        self.library.folders()
    }

    /// Starts or stops reading skills from a folder, whether or not it was on offer.
    fn set_skill_folder(&self, path: String, on: bool) -> Result<()> {
        self.library.set_folder(&path, on)
    }
}
