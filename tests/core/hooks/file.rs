use factotum_tests::provider::Script;

use super::*;

const PASTED: &str = r#"{
  "model": "opus", // Claude Code's other settings
  "hooks": {
    "Notification": [{ "hooks": [{ "type": "command", "command": "beep" }] }],
    "PreToolUse": [{ "matcher": "Bash", "hooks": [
      { "type": "prompt", "prompt": "Is it safe?" },
      { "type": "command", "command": "./guard.sh", "timeout": 5, "async": true },
    ] }],
    "SubagentStop": [{ "hooks": [{ "type": "command", "command": "true" }] }]
  }
}"#;

async fn problems(door: &Door, text: &str) -> Value {
    let problems = door.call("check_hooks", json!({ "text": text })).await;
    let place = |problem: &Value| json!([problem["line"], problem["fatal"]]);
    problems.as_array().expect("a list").iter().map(place).collect()
}

#[tokio::test]
async fn pasted_settings_load_and_what_is_left_out_is_told_once() {
    let door = open().await;
    door.call("save_hooks", json!({ "text": PASTED, "previous": "" })).await;
    let file = door.call("hooks", json!({})).await;
    let rows = json!([
        { "event": "PreToolUse", "matcher": "Bash", "command": "./guard.sh", "seconds": 5.0 },
        { "event": "SubagentStop", "matcher": "", "command": "true", "seconds": 600.0 },
    ]);
    assert_eq!((&file["hooks"], &file["text"]), (&rows, &json!(PASTED)));
    assert_eq!(problems(&door, PASTED).await, json!([[4, false], [6, false], [7, false]]));

    door.model.always(|_| Script::text("Hello."));
    door.say("One").await;
    assert_eq!(door.say("Two").await.reply(), "Hello.");
    let logged = logged(&door).await;
    assert_eq!(logged.len(), 3);
    assert!(logged[0].0.starts_with("hooks.json, line 4: Factotum has no event called Notif"));
}

#[tokio::test]
async fn each_mistake_is_named_by_its_line() {
    let door = open().await;
    let groups = [
        r#"{ "hooks": [{ "command": "unclosed }] }"#,
        r#"{ "matcher": "(", "hooks": [] }"#,
        r#"{ "matcher": ["look"], "hooks": [] }"#,
        r#"{ "type": "command", "command": "true" }"#,
        r#"{ "hooks": ["true"] }"#,
        r#"{ "hooks": [{ "type": "command" }] }"#,
        r#"{ "hooks": [{ "command": "true", "timeout": -1 }] }"#,
        r#"{ "hooks": [{ "command": "true", "timeout": "5" }] }"#,
        r#"{ "hooks": [{ "command": "true", "timeout": 1e300 }] }"#,
        r#"{ "hooks": [{ "command": "true", "args": "-v" }] }"#,
    ];
    for group in groups {
        let text = format!("\u{feff}{{ \"说明\": 1,\r\n\"PreToolUse\": [\r\n{group}] }}");
        assert_eq!(problems(&door, &text).await, json!([[3, true]]), "{group}");
        let saving = json!({ "text": text, "previous": "" });
        assert_eq!(door.refusal("save_hooks", saving).await, "bad_hooks");
    }
    assert_eq!(problems(&door, &"[".repeat(100_000)).await, json!([[1, true]]));
    assert_eq!(problems(&door, r#"{ "hook": {} }"#).await, json!([[1, false]]));
    assert_eq!(problems(&door, " \n").await, json!([]));
    assert!(!door.home().join("hooks.json").exists());
}

#[tokio::test]
async fn saving_keeps_a_link_and_does_not_overwrite_another_programs_edit() {
    let door = open().await;
    let real = door.scratch("settings.json");
    std::os::unix::fs::symlink(&real, door.home().join("hooks.json")).unwrap();
    assert_eq!(error_code(&door.say("Hello").await), "message_blocked", "a link to nothing");

    fs::write(&real, "{}").unwrap();
    let saving = |previous| json!({ "text": PASTED, "previous": previous });
    assert_eq!(door.refusal("save_hooks", saving("")).await, "file_changed");
    assert_eq!(fs::read_to_string(&real).unwrap(), "{}");
    door.call("save_hooks", saving("{}")).await;
    assert_eq!(fs::read_to_string(&real).unwrap(), PASTED);
}
