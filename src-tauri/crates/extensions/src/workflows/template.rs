//! Values with `{{ }}` in them. Only the file's own text is evaluated: what it is filled with is data.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{
        Arc, LazyLock, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

use base::{Code, Error, Locking, Result, text};
use minijinja::{
    Environment, ErrorKind, Expression, UndefinedBehavior, syntax::SyntaxConfig, value::Serde,
};
use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    bounds, causes,
    code::{GAP, Interpreter},
    fault,
};

const MAX_INSTRUCTIONS: u64 = 200_000;

pub(super) type Values = BTreeMap<String, Arc<Value>>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Way {
    /// Text that is one `{{ }}` and nothing else gives its value, of whatever type.
    Fill,
    /// True or false. A field that is not there is false.
    Condition,
    /// Filled as far as it can be, with the rest left as it was written.
    Sketch,
}

static JINJA: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut jinja = Environment::new();
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
    jinja.set_syntax(syntax.expect("the usual delimiters"));
    jinja.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    jinja.set_fuel(Some(MAX_INSTRUCTIONS));
    jinja.set_formatter(|out, _, value| Ok(out.write_str(&as_text(&to_json(value)?))?));
    jinja.add_filter("plain", base::escape_markdown);
    jinja.add_filter("clock", super::clock::on_clock);
    jinja
});
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)\{\{.*?\}\}").expect("a valid pattern"));
static SLICE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\[[^\[\]{}"']*:[^\[\]{}"']*\]"#).expect("a valid pattern"));

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Template {
    written: Value,
    pub(super) line: usize,
    /// What it reads, such as `booking.id`.
    pub(super) paths: BTreeSet<String>,
    pub(super) code: Option<Interpreter>,
}

impl Template {
    pub(super) fn new(written: Value, line: usize) -> Result<Self> {
        let mut paths = BTreeSet::new();
        let read = map_texts(&written, &mut |text| {
            bounds::check_source(text)?;
            paths.extend(JINJA.template_from_str(text)?.undeclared_variables(true));
            // minijinja does not report the name that is sliced in `tasks[:3]`.
            let indexed = SLICE.replace_all(text, "[0]");
            let again = JINJA.template_from_str(&indexed);
            paths.extend(again.iter().flat_map(|again| again.undeclared_variables(true)));
            Ok(Value::Null)
        });
        read.map_err(|cause| {
            let line = line + cause.line().unwrap_or(1) - 1;
            let cause = causes::of_template(&cause);
            fault(
                line,
                text!("the template cannot be read: {cause}", "无法解析模板：{cause}", cause),
                text!(
                    "Write it like \"{{{{ step.field }}}}\".",
                    "请写成 \"{{{{ step.field }}}}\" 这样。"
                ),
            )
        })?;
        paths.retain(|path| JINJA.globals().all(|(global, _)| global != root(path)));
        Ok(Self { written, line, paths, code: None })
    }

    /// Where text makes no sense, as in a condition, the braces may be left out.
    pub(super) fn expression(written: Value, line: usize) -> Result<Self> {
        let Value::String(text) = written else { return Self::new(written, line) };
        let text = if text.contains("{{") { text } else { format!("{{{{ {text} }}}}") };
        let template = Self::new(text.as_str().into(), line)?;
        if sole_expression(&text).is_some() {
            return Ok(template);
        }
        Err(fault(
            line,
            text!("this must be one expression", "这里必须是一个表达式"),
            text!(
                "Put all of it inside one pair of braces: \"{{{{ size > 4 }}}}\".",
                "请把整个表达式放进一对花括号中：\"{{{{ size > 4 }}}}\"。"
            ),
        ))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().map(|path| root(path))
    }

    /// In this process, with no cap on memory or time.
    pub fn evaluate(&self, way: Way, values: &Values) -> Result<Value> {
        let result = match way {
            Way::Fill => self.filled(values),
            Way::Condition => self.truth(values).map(Value::Bool),
            Way::Sketch => self.sketched(values),
        };
        result
            .and_then(|result| bounds::check_result(&result).map(|()| result))
            .map_err(|cause| self.failed(&cause))
    }

    fn filled(&self, values: &Values) -> Jinja<Value> {
        let context = Serde(values).into();
        map_texts(&self.written, &mut |text| match self.code {
            Some(code) => fill_code(text, &context, code),
            None => fill(text, &context),
        })
    }

    fn truth(&self, values: &Values) -> Jinja<bool> {
        let context: minijinja::Value = Serde(values).into();
        let value = match self.written.as_str().and_then(sole_expression) {
            Some(expression) => expression.eval(context)?,
            None => Serde(&self.written).into(),
        };
        Ok(value.is_true())
    }

    fn sketched(&self, values: &Values) -> Jinja<Value> {
        let is_known = |piece: &Self| piece.names().all(|name| values.contains_key(name));
        let piece = |found: &Captures<'_>| {
            let piece = Self::new(found[0].into(), self.line).ok().filter(is_known);
            let filled = piece.and_then(|piece| piece.evaluate(Way::Fill, values).ok());
            filled.map_or_else(|| found[0].to_owned(), |value| as_text(&value))
        };
        let sketch = |text: &str| match text.contains("{%") {
            // A block may give a name another meaning.
            true => text.into(),
            false => PLACEHOLDER.replace_all(text, &piece).into(),
        };
        map_texts(&self.written, &mut |text| Ok(sketch(text)))
    }

    fn failed(&self, cause: &minijinja::Error) -> Error {
        let line = self.line + cause.line().unwrap_or(1) - 1;
        let cause = causes::of_template(cause);
        Error::new(
            Code::BadTemplate,
            text!(
                "The template on line {line} could not be filled in: {cause}.",
                "无法填写第 {line} 行的模板：{cause}。",
                cause
            ),
            text!(
                "Check that line against what the earlier steps returned.",
                "请对照前面步骤返回的内容检查这一行。"
            ),
        )
    }
}

/// A value as it reads in the middle of a sentence.
pub fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

type Jinja<T> = std::result::Result<T, minijinja::Error>;

fn fill(text: &str, context: &minijinja::Value) -> Jinja<Value> {
    let value = sole_expression(text).map(|it| it.eval(context.clone())).transpose()?;
    match value.filter(|value| !value.is_undefined()) {
        Some(value) => to_json(&value),
        None => Ok(bounds::render(&JINJA, text, context)?.into()),
    }
}

fn fill_code(text: &str, context: &minijinja::Value, code: Interpreter) -> Jinja<Value> {
    let (mut jinja, values) = (JINJA.clone(), Arc::new(Mutex::new(Vec::new())));
    let found = values.clone();
    let bytes = AtomicUsize::new(0);
    jinja.set_formatter(move |out, _, value| {
        let value = to_json(value)?;
        let more = as_text(&value).len();
        bounds::check_size(bytes.fetch_add(more, Ordering::Relaxed) + more)?;
        found.locked().push(value);
        Ok(out.write_str(GAP)?)
    });
    let gapped = bounds::render(&jinja, text, context)?;
    Ok(code.join(&gapped, &values.locked()).into())
}

fn sole_expression(text: &str) -> Option<Expression<'static, 'static>> {
    let inside = text.trim().strip_prefix("{{")?.strip_suffix("}}")?;
    let is_sole = !inside.contains("}}") && !inside.starts_with('-');
    is_sole.then(|| JINJA.compile_expression_owned(inside.to_owned()).ok())?
}

fn map_texts(value: &Value, map: &mut impl FnMut(&str) -> Jinja<Value>) -> Jinja<Value> {
    match value {
        Value::String(text) => map(text),
        Value::Array(items) => items.iter().map(|item| map_texts(item, map)).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(name, field)| Ok((name.clone(), map_texts(field, map)?))).collect()
        }
        other => Ok(other.clone()),
    }
}

fn to_json(value: &minijinja::Value) -> Jinja<Value> {
    serde_json::to_value(value)
        .map_err(|cause| minijinja::Error::new(ErrorKind::BadSerialization, cause.to_string()))
}

fn root(path: &str) -> &str {
    path.split('.').next().unwrap_or(path)
}
