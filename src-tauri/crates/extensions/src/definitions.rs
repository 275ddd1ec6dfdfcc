//! A folder of plain files that each define one thing: an agent, or a workflow.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use base::{Error, Home, Locking, Result, Text, decode, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use walkdir::WalkDir;

use crate::{
    files::{self, command_of},
    watcher::{Watcher, is_clutter},
};

const MAX_BYTES: u64 = 1 << 20;
const MAX_FILES: usize = 500;
const MAX_DEPTH: usize = 3;
const BUILT_IN: &str = "built-in:";

pub trait Definition: Sized + Send + Sync + 'static {
    /// The name of their folder inside the data folder.
    const FOLDER: &str;
    /// A new file gets the first.
    const EXTENSIONS: &[&str];
    /// File names and their text. The user's own file of the same name takes one's place.
    const BUILT_IN: &[(&str, &str)];

    /// `stem` is the file's name without its extension.
    fn parse(stem: &str, text: &str) -> Result<Self>;
    fn about(&self) -> &About;
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct About {
    /// In lower case with hyphens, as it is typed.
    pub name: String,
    /// Its name for people.
    #[serde(default)]
    pub title: Text,
    /// The model reads the English.
    pub description: Text,
    /// What loaded, but may not do what its author meant.
    pub warnings: Vec<Text>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DefinitionRow {
    /// Its path. A built-in one's begins with `built-in:`.
    pub id: String,
    #[serde(flatten)]
    pub about: About,
    pub built_in: bool,
    /// Why it is not in use.
    pub problem: Option<Error>,
}

/// Takes a file's stem and its text.
type Parser<D> = Box<dyn Fn(&str, &str) -> Result<D> + Send + Sync>;

pub struct Definitions<D> {
    home: Home,
    /// Parses the files that the user wrote.
    parse: Parser<D>,
    on_change: Box<dyn Fn() + Send + Sync>,
    scanned: Mutex<Option<Arc<Vec<Entry<D>>>>>,
    watcher: Mutex<Option<Watcher>>,
}

struct Entry<D> {
    id: String,
    loaded: Result<Arc<D>>,
}

impl<D: Definition> Definitions<D> {
    /// Reads nothing until it is first used.
    pub fn new(home: Home, on_change: impl Fn() + Send + Sync + 'static) -> Arc<Self> {
        Self::with_parser(home, D::parse, on_change)
    }

    /// The user's files are read by `parse`, and only the built-in ones by [`Definition::parse`].
    pub fn with_parser(
        home: Home,
        parse: impl Fn(&str, &str) -> Result<D> + Send + Sync + 'static,
        on_change: impl Fn() + Send + Sync + 'static,
    ) -> Arc<Self> {
        let (scanned, watcher) = Default::default();
        let (parse, on_change): (Parser<D>, _) = (Box::new(parse), Box::new(on_change));
        Arc::new(Self { home, parse, on_change, scanned, watcher })
    }

    /// From now on, follows changes that other programs make to the folder.
    pub fn watch(self: &Arc<Self>) {
        let this = Arc::downgrade(self);
        let changed = move || this.upgrade().iter().for_each(|this| this.changed());
        let started = Watcher::start(vec![self.folder()], changed);
        *self.watcher.locked() =
            started.inspect_err(|error| tracing::warn!(code = &*error.code, "not watched")).ok();
        // Whoever read the folder before now may have missed a change.
        self.changed();
    }

    /// Has the folder read afresh at its next use.
    pub fn reread(&self) {
        *self.scanned.locked() = None;
    }

    /// The definitions that loaded, each with whether it is built in.
    pub fn loaded(&self) -> Vec<(Arc<D>, bool)> {
        let usable =
            |entry: &Entry<D>| Some((entry.loaded.clone().ok()?, entry.id.starts_with(BUILT_IN)));
        self.entries().iter().filter_map(usable).collect()
    }

    /// Finds a definition by its name, whatever its case and punctuation.
    pub fn find(&self, name: &str) -> Option<Arc<D>> {
        let wanted = command_of(name);
        self.loaded().into_iter().map(|(one, _)| one).find(|one| one.about().name == wanted)
    }

    /// Why the file of this name did not load.
    pub fn problem_of(&self, name: &str) -> Option<Error> {
        let is_named = |row: &DefinitionRow| command_of(&row.about.name) == command_of(name);
        let DefinitionRow { id, problem, .. } = self.list().into_iter().find(is_named)?;
        let cause = &problem.as_ref()?.message;
        let message = text!("{id} could not be loaded. {cause}", "{id} 未能加载。{cause}", cause);
        problem.map(|problem| Error { message, ..problem })
    }

    /// Every definition, including those that failed to load.
    pub fn list(&self) -> Vec<DefinitionRow> {
        let row = |Entry { id, loaded }: &Entry<D>| DefinitionRow {
            id: id.clone(),
            about: loaded.as_ref().map_or_else(
                |_| About { name: stem(id), title: Text::verbatim(stem(id)), ..About::default() },
                |one| one.about().clone(),
            ),
            built_in: id.starts_with(BUILT_IN),
            problem: loaded.as_ref().err().cloned(),
        };
        self.entries().iter().map(row).collect()
    }

    pub fn read(&self, id: &str) -> Result<String> {
        self.row(id).and_then(|_| text_of::<D>(id))
    }

    /// Saves a text that loads. With no `id`, or a built-in one's, it becomes a new file.
    /// `previous` is the text that was read, so that another program's edit is not overwritten.
    pub fn save(
        &self,
        id: Option<&str>,
        text: &str,
        previous: Option<&str>,
    ) -> Result<DefinitionRow> {
        let name = (self.parse)(&id.map(stem).unwrap_or_default(), text)?.about().name.clone();
        if let (Some(id), Some(previous)) = (id, previous)
            && self.read(id)? != previous
        {
            return Err(files::changed_meanwhile());
        }
        let own = id.filter(|id| !id.starts_with(BUILT_IN)).map(|id| self.row(id)).transpose()?;
        let path = match own {
            Some(row) => PathBuf::from(row.id),
            None => self.home.folder(D::FOLDER)?.join(format!("{name}.{}", D::EXTENSIONS[0])),
        };
        let saved = path.to_string_lossy();
        let is_in_the_way = |row: &DefinitionRow| {
            !row.built_in && Some(&*row.id) != id && (row.about.name == name || row.id == saved)
        };
        if self.list().iter().any(is_in_the_way) {
            return Err(taken(&name));
        }
        base::write_file(&path, text)?;
        self.changed();
        self.row(&saved)
    }

    /// Only the user's own files can be deleted.
    pub fn delete(&self, id: &str) -> Result<()> {
        let path =
            PathBuf::from(Some(self.row(id)?).filter(|row| !row.built_in).ok_or_else(gone)?.id);
        fs::remove_file(&path).map_err(|cause| Error::file(&path, &cause))?;
        self.changed();
        Ok(())
    }

    fn row(&self, id: &str) -> Result<DefinitionRow> {
        self.list().into_iter().find(|row| row.id == id).ok_or_else(gone)
    }

    fn folder(&self) -> PathBuf {
        self.home.path().join(D::FOLDER)
    }

    fn entries(&self) -> Arc<Vec<Entry<D>>> {
        self.scanned.locked().get_or_insert_with(|| Arc::new(self.scan())).clone()
    }

    fn scan(&self) -> Vec<Entry<D>> {
        let walk = WalkDir::new(self.folder()).max_depth(MAX_DEPTH).follow_links(true);
        let found = walk.sort_by_file_name().into_iter().filter_entry(|entry| {
            !is_clutter(entry.file_name()) && !entry.file_name().to_string_lossy().starts_with('.')
        });
        let own = found
            .flatten()
            .filter(|entry| entry.file_type().is_file() && is_definition::<D>(entry.path()))
            .map(|entry| entry.path().to_string_lossy().into_owned());
        let built_in = D::BUILT_IN.iter().map(|(file, _)| format!("{BUILT_IN}{file}"));

        let mut entries: Vec<Entry<D>> = Vec::new();
        for id in own.take(MAX_FILES).chain(built_in) {
            let loaded = text_of::<D>(&id).and_then(|text| match id.starts_with(BUILT_IN) {
                true => D::parse(&stem(&id), &text),
                false => (self.parse)(&stem(&id), &text),
            });
            let mut earlier = entries.iter().flat_map(|entry| &entry.loaded);
            let loaded = match loaded {
                Ok(one) if earlier.any(|other| other.about().name == one.about().name) => {
                    if id.starts_with(BUILT_IN) {
                        continue;
                    }
                    Err(taken(&one.about().name))
                }
                loaded => loaded.map(Arc::new),
            };
            entries.push(Entry { id, loaded });
        }
        entries
    }

    fn changed(&self) {
        self.reread();
        (self.on_change)();
    }
}

fn is_definition<D: Definition>(path: &Path) -> bool {
    let has = |wanted: &&str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    D::EXTENSIONS.iter().any(has) && !stem(&path.to_string_lossy()).eq_ignore_ascii_case("readme")
}

fn text_of<D: Definition>(id: &str) -> Result<String> {
    let built_in = D::BUILT_IN.iter().find(|(file, _)| id.strip_prefix(BUILT_IN) == Some(file));
    match built_in {
        Some((_, text)) => Ok((*text).to_owned()),
        None => Ok(decode(&base::read_file(Path::new(id), MAX_BYTES)?)?),
    }
}

fn stem(id: &str) -> String {
    let path = Path::new(id.trim_start_matches(BUILT_IN));
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn taken(name: &str) -> Error {
    Error::new(
        "name_taken",
        text!("Another file already has the name {name}.", "已有另一个文件使用名称 {name}。"),
        text!(
            "Choose another name, or delete one of the two files.",
            "请换一个名称，或删除其中一个文件。"
        ),
    )
}

fn gone() -> Error {
    Error::new(
        "not_found",
        text!(
            "That file is not one of your own, or it no longer exists.",
            "该文件不是你自己的文件，或已不存在。"
        ),
        text!("Choose one from the list.", "请从列表中选择。"),
    )
}
