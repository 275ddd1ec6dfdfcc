use super::*;
use llm::Model as _;

/// The schema as `preset` receives it.
async fn sent_to(preset: &str, parameters: Value) -> Value {
    let (server, provider) = start(preset).await;
    server.push(Script::text("Hi."));
    let mut request = request(vec![user("Hello")]);
    request.tools[0].parameters = parameters;
    provider.complete(&request, &mut drop, &mut llm::Tally::default()).await.expect("a completion");
    last_request(&server)["tools"][0]["function"]["parameters"].take()
}

fn rich_schema() -> Value {
    json!({
        "type": "object",
        "additionalProperties": false,
        "required": ["const", "gone"],
        "properties": {
            "const": { "const": "task" },
            "due": { "type": ["string", "null"], "format": "date", "description": "When." },
            "priority": { "anyOf": [{ "$ref": "#/$defs/Priority" }, { "type": "null" }], "description": "Urgency." },
            "sizes": { "type": "array", "items": { "type": "integer", "enum": [1, 2], "exclusiveMinimum": 0 } },
            "id": { "oneOf": [{ "type": "integer", "format": "int64" }, { "type": "string" }] },
        },
        "$defs": { "Priority": { "type": "string", "enum": ["high", "low"], "description": "Unused." } },
    })
}

#[tokio::test]
async fn most_providers_get_a_schema_as_it_is() {
    assert_eq!(sent_to("deepseek", rich_schema()).await, rich_schema());
}

#[tokio::test]
async fn gemini_gets_its_subset() {
    let expected = json!({
        "type": "object",
        "required": ["const"],
        "properties": {
            "const": { "type": "string", "enum": ["task"] },
            "due": { "type": "string", "nullable": true, "description": "When. Format: date." },
            "priority": { "type": "string", "nullable": true, "enum": ["high", "low"], "description": "Urgency." },
            "sizes": { "type": "array", "items": { "type": "integer", "description": "One of [1,2]." } },
            "id": { "anyOf": [{ "type": "integer" }, { "type": "string" }] },
        },
    });
    assert_eq!(sent_to("gemini", rich_schema()).await, expected);
}

#[tokio::test]
async fn a_tool_with_no_arguments_suits_each_provider() {
    assert_eq!(sent_to("deepseek", json!({})).await, json!({ "type": "object", "properties": {} }));
    assert_eq!(sent_to("gemini", json!({ "type": "object", "properties": {} })).await, Value::Null);
}

#[tokio::test]
async fn a_schema_that_refers_to_itself_stays_small_and_has_no_empty_object() {
    let children = (0..30).map(|n| (format!("child{n}"), json!({ "$ref": "#" })));
    let sent =
        sent_to("gemini", json!({ "type": "object", "properties": Value::from_iter(children) }))
            .await
            .to_string();
    assert!(!sent.contains("$ref") && sent.len() < 1_000_000, "{} bytes", sent.len());
    assert_eq!(
        sent.matches(r#""type":"object""#).count(),
        sent.matches(r#""properties":{""#).count()
    );
}
