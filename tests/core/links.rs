//! Every relative link in the READMEs, the changelog and the manual leads somewhere.

use std::{
    fs,
    path::{Path, PathBuf},
};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

#[derive(Default)]
struct Page {
    /// The addresses of its links and pictures.
    links: Vec<String>,
    anchors: Vec<String>,
}

impl Page {
    fn read(path: &Path) -> Self {
        let text = fs::read_to_string(path).expect("a page");
        let (mut page, mut words) = (Self::default(), String::new());
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::Text(more) | Event::Code(more) => words.push_str(&more),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor_of(&words)),
                _ => {}
            }
        }
        page
    }
}

/// As GitHub makes it.
fn anchor_of(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
    heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()
}

fn pages_in(folder: WalkDir) -> impl Iterator<Item = PathBuf> {
    let paths = folder.into_iter().map(|entry| entry.expect("an entry").into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

fn leads_somewhere(from: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { from.to_owned() } else { from.with_file_name(file) };
    target.exists()
        && (anchor.is_empty() || Page::read(&target).anchors.iter().any(|own| own == anchor))
}

#[test]
fn every_relative_link_and_anchor_resolves() {
    let manual = WalkDir::new(Path::new(ROOT).join("docs"));
    let (mut checked, mut broken) = (0, Vec::new());
    for path in pages_in(WalkDir::new(ROOT).max_depth(1)).chain(pages_in(manual)) {
        for link in Page::read(&path).links.iter().filter(|link| !link.contains(':')) {
            checked += 1;
            if !leads_somewhere(&path, link) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(checked > 100, "only {checked} links were found");
    assert!(broken.is_empty(), "These lead nowhere:\n{}", broken.join("\n"));
}

#[test]
fn the_contents_list_every_page_of_the_manual() {
    let docs = Path::new(ROOT).join("docs");
    let contents = docs.join("README.md");
    let listed: Vec<_> = Page::read(&contents).links.iter().map(|link| docs.join(link)).collect();
    let missing: Vec<_> = pages_in(WalkDir::new(&docs))
        .filter(|path| *path != contents && !listed.contains(path))
        .collect();
    assert!(missing.is_empty(), "docs/README.md lacks {missing:?}");
}
