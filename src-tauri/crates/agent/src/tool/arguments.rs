//! Checks a call's arguments on our side. Slips with only one reading are mended; anything else
//! goes back to the model with what would be right.

use base::{Error, Result, Text, shorten, text};
use jsonschema::{ValidationError, error::ValidationErrorKind};
use serde_json::{Map, Value};

const MAX_FAULTS: usize = 5;

pub(super) fn check(schema: &Value, arguments: &str) -> Result<Value> {
    let arguments = if arguments.trim().is_empty() { "{}" } else { arguments };
    let arguments = match serde_json::from_str(arguments) {
        Ok(Value::Object(arguments)) => arguments,
        Ok(Value::Null) => Map::new(),
        _ => {
            return Err(invalid(
                text!("they are not a JSON object", "不是 JSON 对象"),
                text!("Call the tool again with a JSON object.", "请使用 JSON 对象重新调用。"),
            ));
        }
    };
    let arguments = Value::Object(mend_all(schema, arguments));
    // A schema that cannot be compiled is its author's to enforce.
    let Ok(validator) = jsonschema::validator_for(schema) else { return Ok(arguments) };
    let (en, zh): (Vec<_>, Vec<_>) = validator
        .iter_errors(&arguments)
        .take(MAX_FAULTS)
        .map(|fault| (describe(&fault), describe_in_chinese(&fault)))
        .unzip();
    if en.is_empty() {
        return Ok(arguments);
    }
    let signature = signature(schema);
    Err(invalid(
        Text { en: en.join("; "), zh: zh.join("；") },
        text!(
            "Call it again, corrected. It takes: {signature}",
            "请更正后重新调用。可用参数：{signature}"
        ),
    ))
}

fn invalid(faults: Text, suggestion: Text) -> Error {
    let message = text!("The arguments are not valid: {faults}.", "参数无效：{faults}。", faults);
    Error::new("invalid_arguments", message, suggestion)
}

fn describe(fault: &ValidationError<'_>) -> String {
    let (place, fault) = (fault.instance_path().to_string(), shorten(&fault.to_string(), 200));
    match place.strip_prefix('/') {
        Some(place) => format!("{place}: {fault}"),
        None => fault,
    }
}

/// The validator writes only English. That is for the model; a person needs only the argument.
fn describe_in_chinese(fault: &ValidationError<'_>) -> String {
    let place = fault.instance_path().to_string();
    let words = match (fault.kind(), place.strip_prefix('/')) {
        (ValidationErrorKind::Required { property }, _) => format!("缺少 {property}"),
        (ValidationErrorKind::AdditionalProperties { unexpected }, _) => {
            format!("不支持 {}", unexpected.join("、"))
        }
        (_, Some(place)) => format!("{place} 的值不符合要求"),
        (_, None) => "不符合工具的要求".to_owned(),
    };
    shorten(&words, 200)
}

/// Such as `title (required), priority (high|medium|low)`.
fn signature(schema: &Value) -> String {
    let describe = |(name, property): (&String, &Value)| {
        let choices: Vec<_> = words(&property["enum"]).collect();
        let required = words(&schema["required"]).any(|required| required == name);
        match (choices.is_empty(), required) {
            (false, _) => format!("{name} ({})", choices.join("|")),
            (true, true) => format!("{name} (required)"),
            (true, false) => name.clone(),
        }
    };
    let properties = schema["properties"].as_object().into_iter().flatten();
    properties.map(describe).collect::<Vec<_>>().join(", ")
}

fn words(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn mend_all(schema: &Value, arguments: Map<String, Value>) -> Map<String, Value> {
    let properties = &schema["properties"];
    let mend_one = |(name, value): (&String, &Value)| {
        let plural = format!("{name}s");
        let means_plural = properties[name].is_null()
            && properties[&plural]["type"] == "array"
            && !arguments.contains_key(&plural);
        let name = if means_plural { plural } else { name.clone() };
        let required = words(&schema["required"]).any(|required| required == name);
        // A blank under a name that the tool would refuse says nothing, as null does.
        let is_stray =
            properties[&name].is_null() && schema["additionalProperties"] == false && value == "";
        (required || !(value.is_null() || is_stray)).then(|| {
            let value = mend(&properties[&name], value.clone());
            (name, value)
        })
    };
    arguments.iter().filter_map(mend_one).collect()
}

/// A value as it was meant, where it is a slip with only one reading, such as a number for a string.
pub fn mend(schema: &Value, value: Value) -> Value {
    match (schema["type"].as_str(), value) {
        (Some("array"), Value::Array(items)) => {
            items.into_iter().map(|item| mend(&schema["items"], item)).collect()
        }
        (Some("array"), value @ (Value::String(_) | Value::Number(_))) => {
            let list = value.as_str().and_then(|text| serde_json::from_str(text).ok());
            mend(schema, Value::Array(list.unwrap_or_else(|| vec![value])))
        }
        (Some("object"), Value::Object(fields)) => mend_all(schema, fields).into(),
        (Some("string"), Value::Number(number)) => number.to_string().into(),
        (Some("string"), Value::String(text))
            if !words(&schema["enum"]).any(|choice| choice == text) =>
        {
            let choice =
                words(&schema["enum"]).find(|choice| choice.eq_ignore_ascii_case(text.trim()));
            choice.map_or(text, str::to_owned).into()
        }
        (Some("integer" | "number" | "boolean"), Value::String(text)) => {
            serde_json::from_str(&text).unwrap_or(Value::String(text))
        }
        (_, value) => value,
    }
}
