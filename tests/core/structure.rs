//! The crates stand in one order, and no crate's top-level modules import each other in a circle.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use walkdir::WalkDir;

const CRATES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../src-tauri/crates");

/// A crate may use only those that come after it.
const ORDER: &[&str] = &[
    "cli",
    "eval",
    "assistant",
    "tools",
    "agent",
    "sync",
    "extensions",
    "store",
    "engine",
    "llm",
    "documents",
    "sandbox",
    "exchange",
    "search",
    "when",
    "base",
    "macros",
];

/// For each top-level module, the others that it imports, each with a file that does so.
type Imports = BTreeMap<String, BTreeMap<String, PathBuf>>;

fn crates() -> Vec<(String, PathBuf)> {
    let mut crates = Vec::new();
    for entry in fs::read_dir(CRATES).expect("the crates").flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        crates.push((name, entry.path()));
    }
    crates
}

/// The crates that `manifest` names although they do not come after the crate `name`.
fn used_from_above<'a>(name: &str, manifest: &'a str) -> Vec<&'a str> {
    let place = ORDER.iter().position(|known| *known == name);
    let place = place.unwrap_or_else(|| panic!("{name} has no place in the order of the crates"));
    let keys = manifest.lines().filter_map(|line| line.split(['.', ' ', '=']).next());
    keys.filter(|key| ORDER[..=place].contains(key)).collect()
}

/// Tokens, unlike a syntax tree, also show the paths that are written inside macros.
fn tokens_of(file: &Path) -> Vec<TokenTree> {
    let source = fs::read_to_string(file).expect("a source file");
    source.parse::<TokenStream>().expect("valid Rust").into_iter().collect()
}

fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(name)) if name == word)
}

fn is_mark(token: Option<&TokenTree>, mark: char) -> bool {
    matches!(token, Some(TokenTree::Punct(found)) if found.as_char() == mark)
}

/// Each path that a `use` tree such as `a::{b, c::D}` names, as its words.
fn paths_in(tree: &[TokenTree]) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    for branch in tree.split(|token| is_mark(Some(token), ',')) {
        let mut words = Vec::new();
        for token in branch {
            if matches!(token, TokenTree::Ident(_)) || is_mark(Some(token), '*') {
                words.push(token.to_string());
            }
        }
        if let Some(TokenTree::Group(group)) = branch.last() {
            for rest in paths_in(&Vec::from_iter(group.stream())) {
                paths.push([words.clone(), rest].concat());
            }
        } else if !words.is_empty() {
            paths.push(words);
        }
    }
    paths
}

/// For each name that the crate's root imports, the first word of the path that it comes from.
fn reexports(root: &Path) -> BTreeMap<String, String> {
    let mut origins = BTreeMap::new();
    for item in tokens_of(root).split(|token| is_mark(Some(token), ';')) {
        let Some(start) = item.iter().position(|token| is_word(Some(token), "use")) else {
            continue;
        };
        for mut path in paths_in(&item[start + 1..]) {
            path.retain(|word| word != "self" && word != "crate");
            let name = &path[path.len() - 1];
            assert_ne!(name, "*", "a glob in {} hides where names come from", root.display());
            origins.insert(name.clone(), path[0].clone());
        }
    }
    origins
}

/// The names that `tokens` take from the crate's root, which is `depth` modules above them.
fn names_from_root(tokens: &[TokenTree], depth: usize) -> Vec<String> {
    let mut names = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let is_a_module = at >= 2 && is_word(tokens.get(at - 2), "mod");
            let inner_depth = depth + usize::from(is_a_module);
            names.extend(names_from_root(&Vec::from_iter(group.stream()), inner_depth));
        }
        // Each step of a path is three tokens: a word and two colons.
        let steps = if is_word(Some(token), "crate") {
            1
        } else if (0..depth).all(|step| is_word(tokens.get(at + 3 * step), "super")) {
            depth
        } else {
            continue;
        };
        let next = at + 3 * steps;
        if !is_mark(tokens.get(next - 1), ':') {
            continue;
        }
        match tokens.get(next) {
            Some(TokenTree::Ident(name)) => names.push(name.to_string()),
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
                let paths = paths_in(&Vec::from_iter(group.stream()));
                names.extend(paths.into_iter().map(|path| path[0].clone()));
            }
            _ => {}
        }
    }
    names
}

fn imports_in(source: &Path) -> Imports {
    let library = source.join("lib.rs");
    let root = if library.exists() { library } else { source.join("main.rs") };
    let origins = reexports(&root);
    let mut imports = Imports::new();
    for entry in WalkDir::new(source).sort_by_file_name().into_iter().flatten() {
        let file = entry.path();
        if file == root || file.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let relative = file.strip_prefix(source).expect("a file of the crate");
        let path = relative.with_extension("");
        let modules: Vec<_> = path.iter().filter(|name| *name != "mod").collect();
        let own = modules[0].to_string_lossy().into_owned();
        for name in names_from_root(&tokens_of(file), modules.len()) {
            let is_a_module =
                source.join(&name).is_dir() || source.join(format!("{name}.rs")).exists();
            let origin = if is_a_module { Some(&name) } else { origins.get(&name) };
            if let Some(origin) = origin.filter(|origin| **origin != own) {
                let imported = imports.entry(own.clone()).or_default();
                imported.entry(origin.clone()).or_insert(relative.to_owned());
            }
        }
    }
    imports
}

fn leads_to(imports: &Imports, from: &str, to: &str) -> bool {
    let mut reached = vec![from];
    let mut next = 0;
    while let Some(module) = reached.get(next) {
        for imported in imports.get(*module).into_iter().flat_map(BTreeMap::keys) {
            if !reached.contains(&imported.as_str()) {
                reached.push(imported);
            }
        }
        next += 1;
    }
    reached.contains(&to)
}

/// Every import that is part of a circle.
fn circular_imports(source: &Path) -> Vec<String> {
    let imports = imports_in(source);
    let mut circular = Vec::new();
    for (module, imported) in &imports {
        for (other, file) in imported {
            if leads_to(&imports, other, module) {
                circular.push(format!("{} imports {other}", file.display()).replace('\\', "/"));
            }
        }
    }
    circular
}

#[test]
fn a_crate_uses_only_the_crates_below_it() {
    for (name, folder) in crates() {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        assert_eq!(used_from_above(&name, &manifest), [""; 0], "in {name}");
    }
}

#[test]
fn no_modules_of_a_crate_import_each_other_in_a_circle() {
    let mut circular = Vec::new();
    for (name, folder) in crates() {
        for import in circular_imports(&folder.join("src")) {
            circular.push(format!("{name}: {import}"));
        }
    }
    assert!(circular.is_empty(), "\n{}", circular.join("\n"));
}

#[test]
fn a_crate_that_uses_one_above_it_is_found() {
    let manifest = "[dependencies]\nagent.workspace = true\nbase.workspace = true\ncli = \"1\"";
    assert_eq!(used_from_above("store", manifest), ["agent", "cli"]);
}

#[test]
fn a_circle_is_found_through_a_reexport_a_macro_and_super() {
    let source = tempfile::tempdir().unwrap();
    fs::create_dir(source.path().join("b")).unwrap();
    let write = |file: &str, code: &str| fs::write(source.path().join(file), code).unwrap();
    write("lib.rs", "mod a; mod b; mod c; mod d; pub use self::b::{inner::Thing as Item};");
    write("a.rs", "use crate::{Item, d::D};");
    write("b/inner.rs", "use super::a; fn f() { println!(\"{}\", crate::c::NAME); }");
    write("c.rs", "/// See [`crate::a`].\npub(crate) const NAME: &str = \"crate::a\";");
    write("d.rs", "pub(super) struct D; mod tests { use super::a; }");
    assert_eq!(circular_imports(source.path()), [""; 0]);

    write("c.rs", "use super::a::A;");
    let circle = ["a.rs imports b", "b/inner.rs imports c", "c.rs imports a"];
    assert_eq!(circular_imports(source.path()), circle);
}
