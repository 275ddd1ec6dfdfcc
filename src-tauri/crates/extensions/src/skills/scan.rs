//! Finds the skills in each source, and settles which of two with one name is used.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use base::{Error, Result, text};

use super::{
    Choices, Skill, SkillSource,
    bundle::{Bundle, MANIFEST},
    skill::distinct,
};
use crate::{files::command_of, watcher::is_clutter};

const MAX_DEPTH: usize = 6;
const MAX_FOLDERS: usize = 2_000;

/// Begins the name of a folder that is still being written.
pub(super) const UNFINISHED: &str = ".unfinished-";

#[derive(Default)]
pub(super) struct Library {
    /// In order of precedence.
    pub(super) entries: Vec<Entry>,
    /// Why a source was not read to its end.
    pub(super) problems: HashMap<PathBuf, Error>,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) bundle: Bundle,
    pub(super) source: SkillSource,
    pub(super) skill: Result<Arc<Skill>>,
    pub(super) enabled: bool,
    pub(super) phrases: Vec<String>,
    /// The id of the skill that is used in its place.
    pub(super) shadowed_by: Option<String>,
}

impl Entry {
    fn new(bundle: Bundle, source: SkillSource, skill: Result<Skill>, choices: &Choices) -> Self {
        let skill = skill.map(Arc::new);
        let mut entry =
            Self { bundle, source, skill, enabled: true, phrases: Vec::new(), shadowed_by: None };
        let command = entry.command();
        entry.enabled = !choices.disabled.contains(&command);
        entry.phrases = choices.phrases.get(&command).cloned().unwrap_or_default();
        if let Ok(skill) = &mut entry.skill {
            let skill = Arc::make_mut(skill);
            skill.triggers = distinct(&[&skill.triggers[..], &entry.phrases].concat());
        }
        entry
    }

    pub(super) fn active(&self) -> Option<&Arc<Skill>> {
        self.skill.as_ref().ok().filter(|_| self.enabled && self.shadowed_by.is_none())
    }

    pub(super) fn command(&self) -> String {
        match &self.skill {
            Ok(skill) => skill.command.clone(),
            Err(_) => command_of(&self.bundle.folder_name()),
        }
    }
}

impl Library {
    pub(super) fn scan(own: &Path, choices: &Choices) -> Self {
        let mut library = Self::default();
        let further = choices.folders.iter().map(|folder| (folder.as_path(), SkillSource::Folder));
        let own = own.exists().then_some((own, SkillSource::Own));
        // Installers link one skill into several folders. It is listed once.
        let mut visited = HashSet::new();
        for (root, source) in own.into_iter().chain(further) {
            let Found { manifests, problem } = search(root, &mut visited);
            library.problems.extend(problem.map(|problem| (root.to_owned(), problem)));
            library.add(manifests.into_iter().map(Bundle::Disk), source, choices);
        }
        library.add(Bundle::built_in(), SkillSource::BuiltIn, choices);

        let mut first: HashMap<String, String> = HashMap::new();
        for entry in library.entries.iter_mut().filter(|entry| entry.skill.is_ok()) {
            entry.shadowed_by = first.get(&entry.command()).cloned();
            first.entry(entry.command()).or_insert_with(|| entry.bundle.id());
        }
        library
    }

    fn add(&mut self, found: impl Iterator<Item = Bundle>, source: SkillSource, choices: &Choices) {
        self.entries.extend(found.map(|bundle| {
            let skill = Skill::load(&bundle);
            Entry::new(bundle, source, skill, choices)
        }));
    }
}

#[derive(Default)]
pub(super) struct Found {
    /// The shallowest first, then by name.
    pub(super) manifests: Vec<PathBuf>,
    pub(super) problem: Option<Error>,
}

/// Breadth first, so that one deep tree cannot use up the limit before its neighbours are seen.
pub(super) fn search(root: &Path, visited: &mut HashSet<PathBuf>) -> Found {
    let mut found = Found::default();
    let mut queue = VecDeque::from([(root.to_owned(), 0)]);
    for _ in 0..=MAX_FOLDERS {
        let Some((folder, depth)) = queue.pop_front() else { break };
        let children = match children(&folder, visited) {
            Ok(children) => children,
            Err(cause) => {
                found.problem.get_or_insert(Error::file(&folder, &cause));
                continue;
            }
        };
        let is_manifest =
            |path: &&PathBuf| path.file_name().is_some_and(|n| n.eq_ignore_ascii_case(MANIFEST));
        let manifest = children.iter().find(is_manifest).cloned();
        // What is below a skill is its own, but a stray file in the root must not hide the rest.
        if depth == 0 || (manifest.is_none() && depth < MAX_DEPTH) {
            let folders = children.into_iter().filter(|child| child.is_dir());
            queue.extend(folders.map(|folder| (folder, depth + 1)));
        }
        found.manifests.extend(manifest);
    }
    if !queue.is_empty() {
        let root = root.display();
        found.problem = Some(Error::new(
            "too_many_folders",
            text!(
                "Only the first {MAX_FOLDERS} folders in {root} were searched.",
                "只搜索了 {root} 中的前 {MAX_FOLDERS} 个文件夹。"
            ),
            text!("Use a folder that contains only skills.", "请使用只存放技能的文件夹。"),
        ));
    }
    found
}

/// A folder's entries, or none if it was already visited by another path.
fn children(folder: &Path, visited: &mut HashSet<PathBuf>) -> std::io::Result<Vec<PathBuf>> {
    if !visited.insert(folder.canonicalize()?) {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder)?.flatten().filter(|entry| {
        let name = entry.file_name();
        !is_clutter(&name) && !name.to_string_lossy().starts_with(UNFINISHED)
    });
    let mut children: Vec<_> = entries.map(|entry| entry.path()).collect();
    children.sort();
    Ok(children)
}
