//! Which folders a turn may read and write.

use std::path::PathBuf;

use base::Result;
use store::{Grant, Grants};

use crate::Run;

pub(crate) struct Reach {
    /// The chat's own folder, which may not exist yet. A private chat has none.
    pub(crate) workspace: Option<PathBuf>,
    pub(crate) grants: Vec<Grant>,
    /// The loaded skill's folder, which is only read.
    pub(crate) skill: Option<PathBuf>,
    /// Factotum's data. Only the two folders above are reachable in it, whatever is granted.
    pub(crate) home: PathBuf,
}

impl Reach {
    pub(crate) fn of(run: &Run) -> Result<Self> {
        let (home, (chat, _)) = (run.store().home().path().to_owned(), run.root());
        let Grants(grants) = run.store().setting()?;
        let skill = run.agent.loaded_skill(run.chat)?.and_then(|name| run.agent.skills.find(&name));
        Ok(Self {
            workspace: (!chat.is_private()).then(|| home.join("workspace").join(chat.to_string())),
            skill: skill.and_then(|skill| skill.folder().map(PathBuf::from)),
            grants,
            home,
        })
    }
}
