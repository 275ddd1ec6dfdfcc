//! Shows a reply's links to tasks, `[title](task:1)`, as their titles.
//!
//! All other Markdown is left as it is, since a backslash there may belong to a path or a pattern.

/// Takes a reply in pieces, which may end anywhere.
#[derive(Default)]
pub(crate) struct Unlinker {
    held: String,
}

enum Opening<'a> {
    Link { title: String, rest: &'a str },
    Prose,
}

impl Unlinker {
    /// What can be shown now. What may yet turn out to be a link is held back.
    pub(crate) fn push(&mut self, piece: &str) -> String {
        let text = std::mem::take(&mut self.held) + piece;
        let (mut shown, mut rest) = (String::new(), &*text);
        while let Some((before, inside)) = rest.split_once('[') {
            shown += before;
            match read_link(inside) {
                Some(Opening::Link { title, rest: after }) => {
                    shown += &title;
                    rest = after;
                }
                Some(Opening::Prose) => {
                    shown.push('[');
                    rest = inside;
                }
                None => {
                    self.held = format!("[{inside}");
                    return shown;
                }
            }
        }
        shown + rest
    }

    /// What was held back, now that no more is coming.
    pub(crate) fn finish(&mut self) -> String {
        std::mem::take(&mut self.held)
    }
}

/// Reads what follows a `[`. Nothing if the text ends too soon to tell.
fn read_link(text: &str) -> Option<Opening<'_>> {
    let (mut characters, mut title) = (text.chars(), String::new());
    loop {
        match characters.next()? {
            ']' => break,
            '[' | '\n' => return Some(Opening::Prose),
            '\\' if characters.clone().next()?.is_ascii_punctuation() => {
                title.push(characters.next()?);
            }
            character => title.push(character),
        }
    }
    for expected in "(task:".chars() {
        if characters.next()? != expected {
            return Some(Opening::Prose);
        }
    }
    Some(match characters.find(|character| !character.is_ascii_digit())? {
        ')' => Opening::Link { title, rest: characters.as_str() },
        _ => Opening::Prose,
    })
}
