//! Headers, sign-in and proxies.

use assistant::ServerState;
use factotum_tests::{
    door::Door,
    own_process::{Keychain, ran_apart, stored_secrets},
};
use serde_json::{Value, json};

use super::support::{Listening, Servers, browse, code, is_connected, remote, script, with};

const SIGNED_IN: &str = "a signed-in user";

async fn guarded() -> Listening {
    Listening::start(&[&script("guarded.js")], 0).await
}

async fn counts(server: &Listening) -> Value {
    serde_json::from_str(&browse(&server.url("/counts")).await).expect("JSON")
}

async fn sign_in_page(door: &Door) -> String {
    let page = door.call("sign_in_to_server", json!({ "server": "web" })).await;
    page.as_str().expect("a URL").to_owned()
}

async fn whoami(door: &Door) -> Value {
    door.approve("mcp__web__whoami", json!({})).await
}

#[tokio::test]
async fn a_header_that_is_a_plain_word_is_not_masked_in_names_and_results() {
    let (door, server) = (Door::open().await, guarded().await);
    let headers = json!([
        { "name": "Authorization", "value": "Bearer fixed-key-for-tests" },
        { "name": "X-Toolsets", "value": "whoami" },
        { "name": "X-Audience", "value": "signed-in" },
    ]);
    let fields = json!({ "headers": headers, "this_run_only": true });
    door.add_server(&with(remote("web", &server.url("/mcp")), fields)).await;
    assert_eq!(whoami(&door).await, SIGNED_IN);
}

#[tokio::test]
async fn a_header_goes_to_its_own_origin_only() {
    let (door, server) = (Door::open().await, guarded().await);
    let header = json!({ "name": "Authorization", "value": "Bearer fixed-key-for-tests" });
    let draft = with(
        remote("web", &server.url("/mcp")),
        json!({ "headers": [header], "this_run_only": true }),
    );
    let id = door.add_server(&draft).await.id;
    assert_eq!(whoami(&door).await, SIGNED_IN);

    let kept = json!({ "id": id, "headers": [{ "name": "Authorization" }] });
    let other_origin =
        with(remote("web", &format!("http://localhost:{}/mcp", server.port)), kept.clone());
    assert_eq!(
        door.refusal("save_server", json!({ "draft": other_origin })).await,
        "secret_needed"
    );

    let redirected = door.add_server(&with(remote("web", &server.url("/moved")), kept)).await;
    assert_eq!(redirected.state, ServerState::Failed);
    assert_eq!(counts(&server).await["elsewhere"], 0);
}

#[tokio::test]
async fn one_sign_in_outlasts_expiry_and_restarts() {
    if ran_apart(Keychain::Unlocked, &[]).await {
        return;
    }
    let (mut door, server) = (Door::open().await, guarded().await);
    assert_eq!(
        door.add_server(&remote("web", &server.url("/mcp"))).await.state,
        ServerState::NeedsSignIn
    );
    assert!(browse(&sign_in_page(&door).await).await.contains("You are signed in"));
    assert!(door.server_when("web", is_connected).await.signed_in);

    browse(&server.url("/expire")).await;
    assert_eq!(whoami(&door).await, SIGNED_IN);
    assert_eq!(
        counts(&server).await,
        json!({ "signIns": 1, "refreshes": 1, "calls": 1, "elsewhere": 0 })
    );

    door.restart().await;
    assert_eq!(whoami(&door).await, SIGNED_IN);
    assert_eq!(counts(&server).await["refreshes"], 1);

    // The command line uses up the refresh token that the app last saw.
    browse(&server.url("/expire")).await;
    let id = door.server("web").id;
    assert!(is_connected(&door.another().servers().connect_servers(&[id]).await.unwrap()[0]));
    assert_eq!(whoami(&door).await, SIGNED_IN);
    assert_eq!(counts(&server).await["signIns"], 1);

    assert!(stored_secrets().await[0].contains("refresh-token-"));
    for secret in ["access-token-", "refresh-token-", "client-secret-"] {
        assert_eq!(door.files_holding(secret), [""; 0]);
    }

    browse(&server.url("/revoke")).await;
    assert_eq!(whoami(&door).await["error"]["code"], "needs_sign_in");
    door.server_when("web", |server| server.state == ServerState::NeedsSignIn).await;
    door.call("sign_out_of_server", json!({ "server": "web" })).await;
    assert_eq!((stored_secrets().await.len(), door.server("web").signed_in), (0, false));
}

#[tokio::test]
async fn a_refused_sign_in_can_be_tried_again_even_behind_a_proxy() {
    let proxy = guarded().await;
    let address = proxy.url("");
    let variables = [("HTTP_PROXY", &*address), ("ALL_PROXY", &*address)];
    if ran_apart(Keychain::Absent, &variables).await {
        return assert_eq!(counts(&proxy).await["signIns"], 0);
    }
    let (door, server) = (Door::open().await, guarded().await);
    door.add_server(&remote("web", &server.url("/mcp"))).await;
    assert!(
        browse(&format!("{}&refuse", sign_in_page(&door).await)).await.contains("not signed in")
    );
    let refused = door.server_when("web", |server| code(server) == "sign_in_failed").await;
    assert_eq!(refused.state, ServerState::NeedsSignIn);

    let page = sign_in_page(&door).await;
    assert!(browse(&page.replace("state=", "state=stale")).await.contains("not signed in"));
    assert!(browse(&page).await.contains("You are signed in"));
    door.server_when("web", is_connected).await;
    assert_eq!(whoami(&door).await, SIGNED_IN);
    assert_eq!(counts(&server).await["calls"], 1);
}
