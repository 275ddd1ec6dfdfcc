//! Markdown for places that cannot show it.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Its words without the marks: one line for each of its own, and for each item or cell.
pub fn plain_lines(markdown: &str) -> Vec<String> {
    let options = Options::ENABLE_TASKLISTS | Options::ENABLE_TABLES;
    let mut plain = String::new();
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => {
                plain.push_str(&text)
            }
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => {}
            Event::End(_) | Event::Start(Tag::Item) | Event::SoftBreak | Event::HardBreak => {
                plain.push('\n');
            }
            _ => {}
        }
    }
    plain.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}
