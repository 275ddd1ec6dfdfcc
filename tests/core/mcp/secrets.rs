//! Secrets go to the keychain and to their server, and nowhere else.

use factotum_tests::{
    door::Door,
    own_process::{Keychain, ran_apart, stored_secrets},
};
use serde_json::json;

use super::support::{Quirky, Servers, code, is_connected, with};

const TOKEN: &str = "open-sesame-please";
const IN_ARGUMENT: &str = "hush-hush-word";

#[tokio::test]
async fn secrets_live_in_the_keychain_alone() {
    if ran_apart(Keychain::Unlocked, &[]).await {
        return;
    }
    let mut door = Door::open().await;
    let quirky =
        Quirky::new(&door, "odd", &["--api-key", IN_ARGUMENT]).and_variable("API_TOKEN", TOKEN);
    door.add_server(&quirky.draft).await;
    door.restart().await;

    let seen = door.approve("mcp__odd__env", json!({})).await;
    assert_eq!([&seen["API_TOKEN"], &seen["argv"][3]], ["••••", "••••"]);
    let server = door.server_when("odd", |server| !server.log.is_empty()).await;
    assert_eq!(server.log, ["using ••••"]);
    let shown = door.call("servers", json!({})).await[0].take();
    for secret in [TOKEN, IN_ARGUMENT] {
        assert!(stored_secrets().await.contains(&secret.to_owned()));
        assert!(!shown.to_string().contains(secret));
        assert_eq!(door.files_holding(secret), [""; 0]);
    }

    // The window sends back what it was shown, which has no secrets in it.
    let renamed = with(shown.clone(), json!({ "name": "renamed", "trusted": true }));
    assert!(is_connected(&door.add_server(&renamed).await));
    assert_eq!(stored_secrets().await.len(), 2);

    let mut moved = renamed.clone();
    moved["endpoint"]["args"][0] = "other.js".into();
    for command in ["save_server", "test_server"] {
        assert_eq!(door.refusal(command, json!({ "draft": moved })).await, "secret_needed");
    }

    let mut changed = renamed;
    changed["variables"][1]["value"] = "a-newer-token".into();
    door.add_server(&changed).await;
    assert!(!stored_secrets().await.contains(&TOKEN.to_owned()));

    door.call("remove_server", json!({ "server": "renamed" })).await;
    assert_eq!(stored_secrets().await, [""; 0]);
}

#[tokio::test]
async fn a_secret_in_a_keychain_that_does_not_answer_is_neither_saved_nor_missing() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let mut door = Door::open().await;
    let quirky = Quirky::new(&door, "odd", &[]).and_variable("API_TOKEN", TOKEN);
    door.add_server(&with(quirky.draft, json!({ "this_run_only": true }))).await;
    assert!(!door.server("odd").variables[1].unreadable);

    // The settings now read as they would had the keychain worked when the server was saved.
    let sql = r#"UPDATE settings
                 SET value = replace(value, '"in_keychain":false', '"in_keychain":true')"#;
    rusqlite::Connection::open(door.home().join("factotum.db")).unwrap().execute(sql, []).unwrap();
    door.restart().await;
    let token = &door.server("odd").variables[1];
    assert!(token.unreadable && !token.missing, "{token:?}");
}

#[tokio::test]
async fn with_no_keychain_a_secret_lasts_one_run() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let mut door = Door::open().await;
    let quirky = Quirky::new(&door, "odd", &[]).and_variable("API_TOKEN", TOKEN);
    assert_eq!(
        door.refusal("save_server", json!({ "draft": quirky.draft })).await,
        "keychain_unavailable"
    );
    assert!(is_connected(
        &door.add_server(&with(quirky.draft, json!({ "this_run_only": true }))).await
    ));

    door.restart().await;
    assert!(door.server("odd").variables[1].missing);
    assert_eq!(
        door.approve("mcp__odd__echo", json!({})).await["error"]["code"],
        "missing_variable"
    );
    assert_eq!(code(&door.server("odd")), "missing_variable");
    assert_eq!(door.files_holding(TOKEN), [""; 0]);
    door.call("remove_server", json!({ "server": "odd" })).await;
}
