//! Commands on skills. A skill's `id` is the one in its row. Each change announces `Topic::Skills`.

use std::sync::Arc;

use base::Result;
use extensions::skills::{NewSkill, SkillFile, SkillFolder, SkillImport, SkillRow, Skills};

use crate::{Assistant, Ground, Topic, announcer, commands::commands};

pub(crate) fn library(Ground { options, store, events, .. }: &Ground) -> Arc<Skills> {
    let (home, user_home) = (options.home.clone(), options.user_home.clone());
    let announce = announcer(events);
    Skills::new(home, user_home, store.clone(), move || announce(Topic::Skills))
}

commands! {
    SkillCommand, SkillReplies;
    blocking {
        fn list_skills() -> Vec<SkillRow>;
        fn read_skill(id: String) -> SkillFile;
        fn create_skill(skill: NewSkill) -> SkillRow;
        fn save_skill(id: String, text: String, previous: Option<String>) -> SkillRow;
        fn enable_skill(id: String, enabled: bool) -> ();
        fn delete_skill(id: String) -> ();
        fn import_skills(path: String) -> SkillImport;
        fn set_skill_phrases(id: String, phrases: Vec<String>) -> ();
        fn skill_folders() -> Vec<SkillFolder>;
        fn set_skill_folder(path: String, on: bool) -> ();
    }
    awaited {}
}

impl Assistant {
    /// Every skill in order of precedence, those that are off, shadowed or failed to load too.
    pub fn list_skills(&self) -> Result<Vec<SkillRow>> {
        self.0.skills.list()
    }

    /// The text of a skill's `SKILL.md`, to show or edit, and the names of its other files.
    fn read_skill(&self, id: String) -> Result<SkillFile> {
        self.0.skills.read(&id)
    }

    /// Writes a new skill to the user's folder.
    fn create_skill(&self, skill: NewSkill) -> Result<SkillRow> {
        self.0.skills.create(&skill)
    }

    /// Saves the whole of `SKILL.md`. `previous` is the text that was read, so that another
    /// program's edit is not overwritten. Saving a built-in skill, or one from a further folder,
    /// makes the user's own copy, and the row returned is the copy's.
    fn save_skill(&self, id: String, text: String, previous: Option<String>) -> Result<SkillRow> {
        self.0.skills.save(&id, &text, previous.as_deref())
    }

    /// Turns a skill on or off, along with any that it shadows.
    fn enable_skill(&self, id: String, enabled: bool) -> Result<()> {
        self.0.skills.set_enabled(&id, enabled)
    }

    /// Deletes one of the user's own skills, with its files and other versions. It cannot be undone.
    fn delete_skill(&self, id: String) -> Result<()> {
        self.0.skills.delete(&id)
    }

    /// Copies the skills in a folder, a zip archive or a Markdown file to the user's folder.
    pub fn import_skills(&self, path: String) -> Result<SkillImport> {
        self.0.skills.import(&path)
    }

    /// Replaces the user's own trigger phrases for a skill. Its file is not touched.
    fn set_skill_phrases(&self, id: String, phrases: Vec<String>) -> Result<()> {
        self.0.skills.set_phrases(&id, &phrases)
    }

    /// The user's folder, the further ones that are on, and those on offer.
    pub fn skill_folders(&self) -> Result<Vec<SkillFolder>> {
        self.0.skills.folders()
    }

    /// Starts or stops reading skills from a folder, whether or not it was on offer.
    fn set_skill_folder(&self, path: String, on: bool) -> Result<()> {
        self.0.skills.set_folder(&path, on)
    }
}
