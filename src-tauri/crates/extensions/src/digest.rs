use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};

/// The same whatever the order of an object's keys.
pub(crate) fn digest(value: &impl Serialize) -> String {
    let mut value = json!(value);
    value.sort_all_objects();
    Sha256::digest(value.to_string()).iter().map(|byte| format!("{byte:02x}")).collect()
}
