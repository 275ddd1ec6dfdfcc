//! Keeps a template within the stack and the memory, where the engine's own limits do not.

use std::io;

use minijinja::{Environment, Error, ErrorKind, Value};

const MAX_BYTES: usize = 1 << 20;
/// The engine recurses once for each operator of a chain, and for each `elif`.
const MAX_TAG: usize = 500;
const MAX_BRANCHES: usize = 100;

/// To be asked before the engine reads `text`.
pub(super) fn check_source(text: &str) -> Result<(), Error> {
    let refuse = |why| Err(Error::new(ErrorKind::SyntaxError, why));
    if longest_tag(text) > MAX_TAG {
        return refuse(format!("an expression is over {MAX_TAG} characters"));
    }
    if text.matches("elif").count() > MAX_BRANCHES {
        return refuse(format!("there are over {MAX_BRANCHES} elif branches"));
    }
    Ok(())
}

/// The most characters in one `{{ }}` or `{% %}`, less its spaces and quoted text.
fn longest_tag(text: &str) -> usize {
    let (mut longest, mut length, mut braces, mut quote) = (0, 0, 0, None);
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match (character, quote) {
            ('{', _) if braces == 0 && matches!(characters.peek(), Some('{' | '%')) => {
                (braces, length) = (1, 0);
            }
            _ if braces == 0 => {}
            ('\\', Some(_)) => _ = characters.next(),
            (_, Some(_)) => quote = quote.filter(|open| *open != character),
            ('"' | '\'', None) => quote = Some(character),
            _ => {
                braces += i32::from(character == '{') - i32::from(character == '}');
                length += usize::from(!character.is_whitespace());
                longest = longest.max(length);
            }
        }
    }
    longest
}

pub(super) fn check_size(bytes: usize) -> Result<(), Error> {
    if bytes > MAX_BYTES {
        return Err(Error::new(ErrorKind::InvalidOperation, "the result is over 1 MiB"));
    }
    Ok(())
}

/// Gives up as soon as the result is too long, which a loop can make it many times over.
pub(super) fn render(jinja: &Environment, text: &str, context: &Value) -> Result<String, Error> {
    let mut filled = Filled(Vec::new());
    let rendered =
        jinja.template_from_str(text)?.render_captured_to(context.clone(), &mut filled).map(drop);
    check_size(filled.0.len()).and(rendered)?;
    Ok(String::from_utf8_lossy(&filled.0).into_owned())
}

struct Filled(Vec<u8>);

impl io::Write for Filled {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.extend_from_slice(bytes);
        check_size(self.0.len()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
