//! A Word document as Markdown: its headings, lists, tables and footnotes.

use std::{
    collections::HashMap,
    io::{Cursor, Read},
};

use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};
use zip::{ZipArchive, result::ZipError};

use crate::{limits::MAX_UNPACKED, refusal::Refusal};

const LIST_LEVELS: usize = 9;
/// Text that was moved away, formatting as it was before a tracked change, and the second copy of
/// a text box.
const SUPERSEDED: [&str; 4] = ["moveFrom", "del", "pPrChange", "Fallback"];

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(crate) fn read(bytes: &[u8]) -> Result<String, Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Refusal::Damaged)?;
    let body = part(&mut archive, "document")?.ok_or(Refusal::Damaged)?;
    let mut writer = Writer {
        styles: styles(&part(&mut archive, "styles")?.unwrap_or_default())?,
        lists: Lists::read(&part(&mut archive, "numbering")?.unwrap_or_default())?,
        ..Writer::default()
    };
    walk(&body, |node| writer.take(node))?;
    walk(&part(&mut archive, "footnotes")?.unwrap_or_default(), |node| writer.take(node))?;
    Ok(writer.markdown.trim_end().to_owned())
}

fn part(archive: &mut Archive, name: &str) -> Result<Option<String>, Refusal> {
    let file = match archive.by_name(&format!("word/{name}.xml")) {
        Err(ZipError::FileNotFound) => return Ok(None),
        found => found.map_err(|_| Refusal::Damaged)?,
    };
    let mut xml = Vec::new();
    // The size that the archive declares may be false.
    if file.size() > MAX_UNPACKED
        || file.take(MAX_UNPACKED + 1).read_to_end(&mut xml).map_err(|_| Refusal::Damaged)? as u64
            > MAX_UNPACKED
    {
        return Err(Refusal::UnpacksTooLarge);
    }
    base::decode(&xml).map(Some).map_err(|_| Refusal::Damaged)
}

enum Node<'a> {
    Open(&'a str, &'a BytesStart<'a>),
    Text(&'a str),
    Close(&'a str),
}

fn walk(xml: &str, mut visit: impl FnMut(Node)) -> Result<(), Refusal> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event().map_err(|_| Refusal::Damaged)? {
            Event::Start(tag) if SUPERSEDED.contains(&tag.local_name().as_ref()) => {
                reader.read_to_end(tag.name()).map_err(|_| Refusal::Damaged)?;
            }
            Event::Start(tag) => visit(Node::Open(tag.local_name().as_ref(), &tag)),
            Event::End(tag) => visit(Node::Close(tag.local_name().as_ref())),
            Event::Text(text) => visit(Node::Text(&text)),
            Event::CData(text) => visit(Node::Text(&text)),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                visit(Node::Text(&unescape(&reference).map_err(|_| Refusal::Damaged)?));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let found = tag.attributes().flatten().find(|one| one.key.local_name().as_ref() == name);
    found.map(|one| one.value.into_owned()).unwrap_or_default()
}

/// What a paragraph is, by its style or by its own properties.
#[derive(Clone, Default)]
struct Role {
    heading: Option<usize>,
    list: Option<String>,
    level: usize,
}

impl Role {
    fn take(&mut self, name: &str, tag: &BytesStart) {
        let value = || attribute(tag, "val");
        let level = || value().parse().ok().filter(|&level: &usize| level < LIST_LEVELS);
        match name {
            "outlineLvl" => self.heading = level().map(|level| level + 1),
            "numId" => self.list = Some(value()).filter(|list| list != "0"),
            "ilvl" => self.level = level().unwrap_or(0),
            _ => {}
        }
    }
}

/// A style's id is in the author's language, but a built-in one's name is always English.
fn styles(xml: &str) -> Result<HashMap<String, Role>, Refusal> {
    let (mut styles, mut id) = (HashMap::<String, Role>::new(), String::new());
    walk(xml, |node| match node {
        Node::Open("style", tag) => id = attribute(tag, "styleId"),
        Node::Open("name", tag) => {
            let name = attribute(tag, "val").to_lowercase();
            let level = name.strip_prefix("heading ").and_then(|level| level.parse().ok());
            styles.entry(id.clone()).or_default().heading =
                level.or((name == "title").then_some(1));
        }
        Node::Open(name, tag) => styles.entry(id.clone()).or_default().take(name, tag),
        _ => {}
    })?;
    Ok(styles)
}

#[derive(Default)]
struct Lists {
    /// Each list's definition.
    definitions: HashMap<String, String>,
    /// The first number of each level that is numbered, by definition.
    starts: HashMap<(String, usize), u32>,
    counts: HashMap<String, [u32; LIST_LEVELS]>,
}

impl Lists {
    fn read(xml: &str) -> Result<Self, Refusal> {
        let mut lists = Self::default();
        let mut id = String::new();
        let mut level = 0;
        let mut start = 1;
        walk(xml, |node| match node {
            Node::Open("abstractNum", tag) => id = attribute(tag, "abstractNumId"),
            Node::Open("lvl", tag) => {
                (level, start) = (attribute(tag, "ilvl").parse().unwrap_or(0), 1)
            }
            Node::Open("start", tag) => start = attribute(tag, "val").parse().unwrap_or(1),
            Node::Open("numFmt", tag) if !matches!(&*attribute(tag, "val"), "bullet" | "none") => {
                lists.starts.insert((id.clone(), level), start);
            }
            Node::Open("num", tag) => id = format!("list {}", attribute(tag, "numId")),
            Node::Open("abstractNumId", tag) => {
                lists.definitions.insert(id.clone(), attribute(tag, "val"));
            }
            _ => {}
        })?;
        Ok(lists)
    }

    fn marker(&mut self, list: &str, level: usize) -> String {
        let definition = self.definitions.get(&format!("list {list}")).cloned().unwrap_or_default();
        let counts = self.counts.entry(list.to_owned()).or_default();
        let before = counts[level];
        counts[level..].fill(0);
        counts[level] = before + 1;
        let start = self.starts.get(&(definition, level));
        start.map_or("-".to_owned(), |start| format!("{}.", start.saturating_add(before)))
    }
}

#[derive(Default)]
struct Writer {
    styles: HashMap<String, Role>,
    lists: Lists,
    markdown: String,
    /// Several, since a text box has paragraphs inside a paragraph.
    paragraphs: Vec<(Role, String)>,
    /// Rows of cells. A table inside a cell becomes that cell's text.
    table: Vec<Vec<String>>,
    tables_open: usize,
    /// How many further columns the open cell covers.
    spanned: usize,
    footnote: Option<String>,
    in_text: bool,
    in_properties: bool,
    in_list: bool,
}

impl Writer {
    fn take(&mut self, node: Node) {
        let is_outer_table = self.tables_open == 1;
        match node {
            Node::Open("p", _) => self.paragraphs.push(Default::default()),
            Node::Close("p") => self.end_paragraph(),
            Node::Open("pPr", _) => self.in_properties = true,
            Node::Close("pPr") => self.in_properties = false,
            Node::Open(name, tag) if self.in_properties => {
                let Some((role, _)) = self.paragraphs.last_mut() else { return };
                if name == "pStyle" {
                    *role = self.styles.get(&attribute(tag, "val")).cloned().unwrap_or_default();
                }
                role.take(name, tag);
            }
            Node::Open("t", _) => self.in_text = true,
            Node::Close("t") => self.in_text = false,
            Node::Text(text) if self.in_text => self.write(text),
            Node::Open("tab", _) => self.write("\t"),
            Node::Open("br" | "cr", _) => self.write("\n"),
            Node::Open("noBreakHyphen", _) => self.write("-"),
            Node::Open("footnoteReference", tag) => {
                self.write(&format!("[^{}]", attribute(tag, "id")));
            }
            Node::Open("footnote", tag) => self.footnote = Some(attribute(tag, "id")),
            Node::Open("tbl", _) => self.tables_open += 1,
            Node::Open("tr", _) if is_outer_table => self.table.push(Vec::new()),
            Node::Open("tc", _) if is_outer_table => self.add_cells(1),
            Node::Open("gridSpan", tag) if is_outer_table => {
                self.spanned =
                    attribute(tag, "val").parse::<u8>().unwrap_or(1).clamp(1, 63) as usize - 1;
            }
            Node::Close("tc") if is_outer_table => {
                let spanned = std::mem::take(&mut self.spanned);
                self.add_cells(spanned);
            }
            Node::Close("tbl") => {
                // A table that opened among a paragraph's properties was not counted, so this may
                // be zero.
                self.tables_open = self.tables_open.saturating_sub(1);
                if is_outer_table {
                    self.end_table();
                }
            }
            _ => {}
        }
    }

    fn write(&mut self, words: &str) {
        if let Some((_, text)) = self.paragraphs.last_mut() {
            text.push_str(words);
        }
    }

    fn add_cells(&mut self, count: usize) {
        if let Some(row) = self.table.last_mut() {
            row.resize(row.len() + count, String::new());
        }
    }

    fn end_paragraph(&mut self) {
        let Some((role, text)) = self.paragraphs.pop() else { return };
        let text = text.trim();
        if text.is_empty() {
            return;
        }
        let marker = role.list.as_ref().map(|list| self.lists.marker(list, role.level) + " ");
        let (is_item, marker) = (marker.is_some(), marker.unwrap_or_default());
        let one_line = || text.replace('\n', " ");
        if let Some(cell) = self.table.last_mut().and_then(|row| row.last_mut()) {
            *cell += &format!(" {marker}{}", one_line().replace('|', "\\|"));
        } else if let Some(level) = role.heading {
            self.block(&format!("{} {marker}{}", "#".repeat(level.clamp(1, 6)), one_line()), false);
        } else if let Some(id) = self.footnote.take() {
            self.block(&format!("[^{id}]: {text}"), false);
        } else if is_item {
            self.block(&format!("{}{marker}{text}", "    ".repeat(role.level)), true);
        } else {
            self.block(text, false);
        }
    }

    fn end_table(&mut self) {
        let table = std::mem::take(&mut self.table);
        let row = |cells: &Vec<String>| format!("|{} |", cells.join(" |"));
        let mut lines: Vec<_> = table.iter().map(row).collect();
        if let Some(header) = table.first() {
            lines.insert(1, row(&vec![" ---".to_owned(); header.len()]));
            self.block(&lines.join("\n"), false);
        }
    }

    fn block(&mut self, text: &str, is_item: bool) {
        if !self.markdown.is_empty() {
            self.markdown += if is_item && self.in_list { "\n" } else { "\n\n" };
        }
        self.markdown += text;
        self.in_list = is_item;
    }
}
