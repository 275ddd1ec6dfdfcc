//! A workflow's typed inputs.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Debug, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    pub kind: Kind,
    pub description: Option<String>,
    pub choices: Vec<Value>,
    /// An input without one is required.
    pub default: Option<Value>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    #[serde(alias = "string")]
    Text,
    Integer,
    Number,
    Boolean,
    /// A list of texts.
    #[serde(alias = "array")]
    List,
}

impl Kind {
    pub fn schema(self) -> Value {
        match self {
            Self::Text => json!({ "type": "string" }),
            Self::Integer => json!({ "type": "integer" }),
            Self::Number => json!({ "type": "number" }),
            Self::Boolean => json!({ "type": "boolean" }),
            Self::List => json!({ "type": "array", "items": { "type": "string" } }),
        }
    }

    /// What a person means by typing a value. One that does not fit stays as it is.
    pub fn read(self, value: Value) -> Value {
        let typed = match (self, &value) {
            (Self::Text, Value::Number(_) | Value::Bool(_)) => return value.to_string().into(),
            (Self::List, Value::Array(items)) => {
                return items.iter().map(|item| Self::Text.read(item.clone())).collect();
            }
            (_, Value::String(typed)) => typed.trim(),
            _ => return value,
        };
        match (self, &*typed.to_lowercase(), serde_json::from_str(typed)) {
            (Self::List, _, Ok(list @ Value::Array(_))) => self.read(list),
            (Self::List, ..) => {
                let items = typed.split([',', '，', '、', '\n']).map(str::trim);
                items.filter(|item| !item.is_empty()).collect()
            }
            (Self::Boolean, "true" | "yes" | "y" | "是", _) => true.into(),
            (Self::Boolean, "false" | "no" | "n" | "否", _) => false.into(),
            (Self::Integer | Self::Number, _, Ok(number @ Value::Number(_))) => number,
            _ => value,
        }
    }

    pub fn fits(self, value: &Value) -> bool {
        match self {
            Self::Text => value.is_string(),
            Self::Integer => value.is_i64(),
            Self::Number => value.is_number(),
            Self::Boolean => value.is_boolean(),
            Self::List => value.as_array().is_some_and(|items| items.iter().all(Value::is_string)),
        }
    }
}

impl Input {
    pub fn schema(&self) -> Value {
        let mut schema = self.kind.schema();
        if !self.choices.is_empty() {
            let chosen = if self.kind == Kind::List { &mut schema["items"] } else { &mut schema };
            chosen["enum"] = self.choices.clone().into();
        }
        if let Some(description) = &self.description {
            schema["description"] = description.as_str().into();
        }
        schema
    }
}
