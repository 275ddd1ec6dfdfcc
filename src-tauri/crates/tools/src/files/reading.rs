//! The tools that read, list and search files.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use agent::{Briefing, Calling, Effect, Output, Reading, Scene, Want};
use base::{
    Error, Result, Text, shorten, text,
    tokens::{estimate_tokens, head, tail},
};
use documents::Document;
use regex::{Regex, RegexBuilder};
use sandbox::Worker;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use store::{Grant, Grants};
use walkdir::{DirEntry, WalkDir};

use super::name_unread;
use crate::{
    declare::{BuiltIn, Kit},
    reach::{Reach, name_of},
};

/// A long PDF takes a while.
const READING_LIMIT: Duration = Duration::from_secs(60);
/// A search then answers with what it has.
const SEARCH_TIME: Duration = Duration::from_secs(20);
const MAX_LISTED: usize = 2_000;
const MAX_FOUND: usize = 40;
const LINES_A_FILE: usize = 5;
/// In tokens, on each side of a match.
const SURROUNDINGS: usize = 50;

#[derive(Deserialize, JsonSchema)]
pub(super) struct ReadFile {
    /// A name in the workspace, or an absolute path in a granted folder
    path: String,
}

impl BuiltIn for ReadFile {
    const NAME: &str = "read_file";
    const TITLE: [&str; 2] = ["Read a file", "读取文件"];
    const DESCRIPTION: &str = "Read a text, PDF, Word, Excel, PowerPoint or email file.";
    const EFFECT: Effect = Effect::Reads;
    const TRIGGERS: &[&str] = &[
        "read this file",
        "summarise that PDF",
        "what does the document say",
        "读一下这个文件",
        "总结这份文档",
    ];
    const COMPANIONS: &[&str] = &[ListFiles::NAME];
    const LIMIT: Duration = READING_LIMIT;

    /// It is needed when the message's files are too long to be sent whole.
    fn wanted(scene: &Scene, _: &Reading, _: &Kit) -> Result<Want> {
        let attachments = scene.store.turns().attachments(scene.turn)?;
        let saved = attachments.iter().filter(|attachment| attachment.file.is_some());
        let tokens: usize = saved.map(|attachment| estimate_tokens(&attachment.text)).sum();
        Ok(Want::Needed.when(tokens > scene.budget.message))
    }

    fn doing(&self) -> Option<Text> {
        let name = name_of(&self.path);
        Some(text!("Reading {name}…", "正在读取 {name}…"))
    }

    async fn run(self, call: &Calling, kit: &Kit) -> Result<Output> {
        let (path, Document { text, .. }) = Reach::of(call)?.document(&kit.reader, &self.path)?;
        let name = name_of(&path);
        let data = if text.trim().is_empty() { "[The file is empty.]" } else { &text };
        Ok(Output::new(data, text!("Read {name}", "已读取 {name}")))
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ListFiles {
    path: Option<String>,
}

impl BuiltIn for ListFiles {
    const NAME: &str = "list_files";
    const TITLE: [&str; 2] = ["List files", "列出文件"];
    const DESCRIPTION: &str = "List a folder. With no path: the workspace's files, and the folders that the user granted.";
    const EFFECT: Effect = Effect::Reads;
    const TRIGGERS: &[&str] = &[
        "what files are in this folder",
        "go through the documents in my folder",
        "文件夹里有哪些文件",
        "看看这个目录",
    ];
    const COMPANIONS: &[&str] = &[ReadFile::NAME];

    fn wanted(scene: &Scene, reading: &Reading, _: &Kit) -> Result<Want> {
        let (Grants(grants), said) = (scene.store.settings().get()?, search::terms(&reading.query));
        let is_named = |grant: &Grant| {
            let name = search::terms(&name_of(&grant.path));
            !name.is_empty() && name.iter().all(|term| said.contains(term))
        };
        Ok(Want::AsWell.when(grants.iter().any(is_named)))
    }

    /// A model that is not told of the granted folders has no reason to look in them.
    fn briefing(scene: &Scene, _: &Reading) -> Result<Option<Briefing>> {
        let Grants(grants) = scene.store.settings().get()?;
        if grants.is_empty() {
            return Ok(None);
        }
        let paths: Vec<_> = grants.iter().map(|grant| &grant.path).collect();
        let line = format!("The user's folders: {}", json!(paths));
        Ok(Some(Briefing::fixed(head(&line, scene.budget.sample).to_owned())))
    }

    fn doing(&self) -> Option<Text> {
        Some(text!("Listing files…", "正在列出文件…"))
    }

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let reach = Reach::of(call)?;
        let Some(path) = self.path else {
            let line = text!("Looked at which folders can be used", "已查看可用的文件夹");
            return Ok(Output::new(overview(&reach)?, line));
        };
        let folder = reach.find(&path)?;
        let name = name_of(&folder);
        Ok(Output::new(list(&reach, &folder)?, text!("Listed {name}", "已列出 {name} 的内容")))
    }
}

fn overview(reach: &Reach) -> Result<Value> {
    let grants = reach.grants.iter();
    let granted = grants.map(|grant| json!({ "path": grant.path, "writable": grant.writable }));
    let workspace = reach.workspace.as_ref().map(|folder| list(reach, folder)).transpose()?;
    Ok(json!({ "granted": granted.collect::<Value>(), "workspace": workspace }))
}

/// A folder's name ends in `/`.
fn list(reach: &Reach, folder: &Path) -> Result<Value> {
    let mut names = Vec::new();
    if reach.workspace.as_deref() != Some(folder) || folder.exists() {
        let entries = folder.read_dir().map_err(|cause| Error::file(folder, &cause))?.flatten();
        for entry in entries.filter(|entry| reach.access(&entry.path()).reads()) {
            let mark = if entry.file_type().is_ok_and(|kind| kind.is_dir()) { "/" } else { "" };
            names.push(format!("{}{mark}", entry.file_name().display()));
        }
    }
    names.sort();
    let (listed, rest) = names.split_at(names.len().min(MAX_LISTED));
    let mut listing = json!({ "path": folder.display().to_string(), "files": listed });
    if !rest.is_empty() {
        listing["not_listed"] = rest.len().into();
    }
    Ok(listing)
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SearchFiles {
    /// Plain words that are all in one line, or in the file's name
    query: String,
    /// Only in this folder or file
    path: Option<String>,
}

#[derive(Default)]
struct Findings {
    found: Vec<Found>,
    /// Why each document that could not be searched could not.
    unread: Vec<Text>,
    /// Whether every file was looked at.
    complete: bool,
}

/// A file whose name or text matches.
struct Found {
    path: PathBuf,
    text: String,
    lines: Vec<String>,
}

impl BuiltIn for SearchFiles {
    const NAME: &str = "search_files";
    const TITLE: [&str; 2] = ["Search in files", "在文件中搜索"];
    const DESCRIPTION: &str = "Find files by name or by exact words in them.";
    const EFFECT: Effect = Effect::Reads;
    const TRIGGERS: &[&str] = &[
        "which file mentions",
        "find the file called",
        "search my folder for",
        "哪个文件里提到",
        "在文件夹里搜索",
    ];
    const COMPANIONS: &[&str] = &[ReadFile::NAME];
    const LIMIT: Duration = READING_LIMIT;

    fn wanted(scene: &Scene, reading: &Reading, _: &Kit) -> Result<Want> {
        Ok(Want::AsWell.when(may_be_in_folders(scene, reading, |grant| !grant.indexed)?))
    }

    fn doing(&self) -> Option<Text> {
        Some(text!("Searching files…", "正在搜索文件…"))
    }

    async fn run(self, call: &Calling, kit: &Kit) -> Result<Output> {
        let Findings { found, unread, complete } = self.search(call, &kit.reader)?;
        let mut files = Vec::new();
        for Found { path, text, lines } in found {
            call.learn_secrets(&text, &lines.join("\n"))?;
            files.push(json!({ "path": path, "lines": lines }));
        }
        let mut data = json!({ "found": files });
        if !complete {
            data["note"] = "The search stopped early. Narrow it by path or words.".into();
        }
        let query = shorten(&self.query, 80);
        let line = text!("Searched files for “{query}”", "在文件中搜索了“{query}”");
        Ok(name_unread(call, Output::new(data, line), unread))
    }
}

impl SearchFiles {
    fn search(&self, scene: &Scene, reader: &Worker) -> Result<Findings> {
        let (reach, stop) = (Reach::of(scene)?, scene.stop_signal());
        let pattern = |word: &str| {
            RegexBuilder::new(&regex::escape(word)).case_insensitive(true).build().ok()
        };
        let words: Option<Vec<_>> =
            self.query.replace('*', " ").split_whitespace().map(pattern).collect();
        let words = words.filter(|words| !words.is_empty()).ok_or_else(|| {
            Error::new(
                "invalid_arguments",
                text!("That text cannot be used as a search.", "无法搜索该内容。"),
                text!("Search for a few words.", "请用几个词来搜索。"),
            )
        })?;
        let roots = match &self.path {
            Some(path) => vec![reach.find(path)?],
            None => {
                let granted = reach.grants.iter().map(|grant| grant.path.clone());
                reach.workspace.iter().cloned().chain(granted).collect()
            }
        };
        // A folder that is a root itself has its own walk.
        let is_wanted = |entry: &DirEntry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            let is_root = roots.iter().any(|root| root == entry.path());
            (entry.depth() == 0 || !(is_hidden || is_root)) && reach.access(entry.path()).reads()
        };
        let walk = |root| WalkDir::new(root).follow_root_links(false).sort_by_file_name();
        let entries = roots.iter().flat_map(|root| walk(root).into_iter().filter_entry(is_wanted));
        let (mut findings, deadline) = (Findings::default(), Instant::now() + SEARCH_TIME);
        for entry in entries {
            let entry = match entry {
                Ok(entry) if entry.file_type().is_file() => entry,
                Ok(_) => continue,
                Err(error) => {
                    findings.unread.extend(closed_folder(&error));
                    continue;
                }
            };
            if findings.found.len() == MAX_FOUND || Instant::now() > deadline || stop.is_cancelled()
            {
                return Ok(findings);
            }
            let Some(path) = entry.path().to_str() else { continue };
            let Document { text, gaps } = match reach.document(reader, path) {
                Ok((_, document)) => document,
                Err(error) if is_named_as_document(path) => {
                    Document { text: String::new(), gaps: vec![error] }
                }
                Err(_) => Document::default(),
            };
            findings.unread.extend(gaps.into_iter().map(|gap| gap.message));
            findings.found.extend(search_file(entry.into_path(), text, &words));
        }
        Ok(Findings { complete: true, ..findings })
    }
}

/// Word keeps `~$name.docx` beside a document that is open.
fn is_named_as_document(path: &str) -> bool {
    documents::is_document(path) && !name_of(path).starts_with("~$")
}

/// A workspace does not exist until something is put in it.
fn closed_folder(error: &walkdir::Error) -> Option<Text> {
    let cause = error.io_error().filter(|cause| cause.kind() != ErrorKind::NotFound)?;
    Some(Error::file(error.path()?, cause).message)
}

fn search_file(path: PathBuf, text: String, words: &[Regex]) -> Option<Found> {
    let has_all = |text: &str| words.iter().all(|word| word.is_match(text));
    let quote = |(line, number): (&str, usize)| {
        let (before, after) = line.split_at(words[0].find(line).map_or(0, |word| word.start()));
        format!("{number}: {}{}", tail(before, SURROUNDINGS), head(after, SURROUNDINGS))
    };
    let mut matching = text.lines().zip(1..).filter(|(line, _)| has_all(line));
    let mut lines: Vec<_> = matching.by_ref().take(LINES_A_FILE).map(quote).collect();
    let more = matching.count();
    if more > 0 {
        lines.push(format!("…and {more} more"));
    }
    (!lines.is_empty() || has_all(&name_of(&path))).then_some(Found { path, text, lines })
}

/// Whether a message asks what the tasks do not answer, and some such folder has been granted.
pub(crate) fn may_be_in_folders(
    scene: &Scene,
    reading: &Reading,
    such: fn(&Grant) -> bool,
) -> Result<bool> {
    let asks = reading.message.contains(['?', '？'])
        && !reading.route.is_plain()
        && !search::terms(&reading.query).is_empty();
    Ok(asks && scene.store.settings().get::<Grants>()?.0.iter().any(such))
}
