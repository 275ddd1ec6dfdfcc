//! A template's stated limits, which give a better reason than the worker's caps can.

use std::io;

use base::text;
use minijinja::{Environment, Error, ErrorKind, Value};

use super::causes::template_error;

const MAX_BYTES: usize = 1 << 20;
/// The engine recurses once for each operator of a chain, and for each `elif`.
const MAX_TAG: usize = 500;
const MAX_BRANCHES: usize = 100;
/// A result is sent and stored as JSON, which is read to 128 levels.
const MAX_DEPTH: usize = 100;

/// Refuses a template that is too much for the engine. Call this before the engine reads `text`.
pub(super) fn check_source(text: &str) -> Result<(), Error> {
    let refuse = |why| Err(template_error(ErrorKind::SyntaxError, why));
    if longest_tag(text) > MAX_TAG {
        return refuse(text!(
            "an expression is over {MAX_TAG} characters",
            "有一个表达式超过了 {MAX_TAG} 个字符"
        ));
    }
    if text.matches("elif").count() > MAX_BRANCHES {
        return refuse(text!(
            "there are over {MAX_BRANCHES} elif branches",
            "elif 分支超过了 {MAX_BRANCHES} 个"
        ));
    }
    Ok(())
}

/// The most characters in one `{{ }}` or `{% %}`, less its spaces and quoted text.
fn longest_tag(text: &str) -> usize {
    let mut longest = 0;
    let mut length = 0;
    let mut braces = 0;
    let mut quote = None;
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
        let why = text!("the result is over 1 MiB", "结果超过了 1 MiB");
        return Err(template_error(ErrorKind::InvalidOperation, why));
    }
    Ok(())
}

pub(super) fn check_result(result: &serde_json::Value) -> Result<(), Error> {
    if is_deeper(result, MAX_DEPTH) {
        let why = text!(
            "the result is nested over {MAX_DEPTH} levels deep",
            "结果的嵌套超过了 {MAX_DEPTH} 层"
        );
        return Err(template_error(ErrorKind::InvalidOperation, why));
    }
    check_size(super::as_text(result).len())
}

fn is_deeper(value: &serde_json::Value, levels: usize) -> bool {
    let items = value.as_array().into_iter().flatten();
    let fields = value.as_object().into_iter().flat_map(|fields| fields.values());
    items.chain(fields).any(|inner| levels == 0 || is_deeper(inner, levels - 1))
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
