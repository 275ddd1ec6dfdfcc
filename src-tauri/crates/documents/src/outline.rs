//! A text divided at its headings, and summed up without a model.

use std::ops::Range;

use base::{one_line, shorten, tokens};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

const HEADING_CHARACTERS: usize = 100;
/// A summary's parts, in tokens. The search model reads little more than these together.
const HEADINGS: usize = 50;
const LEAD: usize = 60;
/// More than enough for those tokens.
const LEAD_BYTES: usize = 1_000;

pub struct Outline<'a> {
    text: &'a str,
    headings: Vec<Heading>,
    /// The first prose, without its markup.
    lead: String,
}

struct Heading {
    level: usize,
    words: String,
    start: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section<'a> {
    /// From 1 to 6, or 0 before the first heading.
    pub level: usize,
    pub heading: String,
    /// Whether it goes on from the section before it, which was too long to be one.
    pub continued: bool,
    pub text: &'a str,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut headings, mut lead) = (Vec::new(), String::new());
        let (mut open, mut in_settings) = (None::<Heading>, false);
        let parser = Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS);
        for (event, Range { start, .. }) in parser.into_offset_iter() {
            match (event, &mut open) {
                (Event::Start(Tag::Heading { level, .. }), _) => {
                    open = Some(Heading { level: level as usize, words: String::new(), start });
                }
                (Event::End(TagEnd::Heading(_)), _) => headings.extend(open.take()),
                (Event::Start(Tag::MetadataBlock(_)), _) => in_settings = true,
                (Event::End(TagEnd::MetadataBlock(_)), _) => in_settings = false,
                (Event::Text(words) | Event::Code(words), Some(heading)) => heading.words += &words,
                (Event::SoftBreak, Some(heading)) => heading.words.push(' '),
                _ if in_settings || lead.len() > LEAD_BYTES => {}
                (Event::Text(words) | Event::Code(words), None) => lead += &words,
                (Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link), _) => {}
                (Event::End(_) | Event::SoftBreak | Event::HardBreak, _) => lead.push(' '),
                _ => {}
            }
        }
        for heading in &mut headings {
            heading.words = shorten(&heading.words, HEADING_CHARACTERS);
        }
        Self { text, headings, lead }
    }

    /// The headings, the title first, and the opening words.
    pub fn summary(&self) -> String {
        let telling = self.headings.iter().map(|heading| heading.words.as_str());
        let is_page =
            |words: &str| words.strip_prefix("Page ").is_some_and(|n| n.parse::<u32>().is_ok());
        let headings = telling.filter(|words| !is_page(words)).collect::<Vec<_>>().join("; ");
        let lead = one_line(tokens::head(self.lead.trim_start(), LEAD));
        format!("{}\n{lead}", tokens::head(&headings, HEADINGS)).trim().to_owned()
    }

    /// The whole text in order, in sections of at most `limit` tokens.
    pub fn sections(&self, limit: usize) -> Vec<Section<'a>> {
        let opening = Heading { level: 0, words: String::new(), start: 0 };
        let ends = self.headings.iter().map(|heading| heading.start).chain([self.text.len()]);
        let mut sections = Vec::new();
        for (heading, end) in std::iter::once(&opening).chain(&self.headings).zip(ends) {
            let (mut rest, mut continued) = (self.text[heading.start..end].trim(), false);
            while !rest.is_empty() {
                let (text, after) = rest.split_at(break_within(rest, limit));
                let (level, heading) = (heading.level, heading.words.clone());
                sections.push(Section { level, heading, continued, text: text.trim_end() });
                (rest, continued) = (after.trim_start_matches(['\r', '\n']), true);
            }
        }
        sections
    }
}

/// Between paragraphs if it can, or else between lines or sentences.
fn break_within(text: &str, limit: usize) -> usize {
    // No character costs ten tokens, so there is always progress.
    let fitting = tokens::head(text, limit.max(10));
    if fitting.len() == text.len() {
        return text.len();
    }
    let after = |mark: &str| fitting.rfind(mark).map(|at| at + mark.len());
    let mut breaks = ["\n\n", "\n\r\n", "\n", "。", ". ", " "].into_iter().filter_map(after);
    breaks.find(|&at| at > fitting.len() / 2).unwrap_or(fitting.len())
}
