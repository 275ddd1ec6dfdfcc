//! One process tree while a server is on, and none after.

use std::{env, fs, os::unix::fs::PermissionsExt, path::PathBuf};

use factotum_tests::{
    door::Door,
    own_process::{Keychain, ran_apart},
    provider::Script,
    terminal::Terminal,
    wait::eventually,
};
use serde_json::json;

use super::support::{Quirky, Servers, is_connected};

async fn all_gone(quirky: &Quirky) {
    eventually("its processes to end", async || (quirky.alive() == 0).then_some(())).await;
}

#[tokio::test]
async fn reconnecting_leaves_one_tree_and_every_ending_leaves_none() {
    let mut door = Door::open().await;
    let quirky = Quirky::new(&door, "odd", &["stubborn"]);
    door.add_server(&quirky.draft).await;
    let server = json!({ "server": "odd" });
    for _ in 0..5 {
        door.call("restart_server", server.clone()).await;
        door.server_when("odd", is_connected).await;
        assert_eq!(quirky.alive(), 2);
    }
    assert_eq!(quirky.noted("grandchild ").len(), 6);

    door.call("set_server_enabled", json!({ "server": "odd", "enabled": false })).await;
    all_gone(&quirky).await;
    assert_eq!(door.approve("mcp__odd__echo", json!({})).await["error"]["code"], "unknown_tool");

    door.call("set_server_enabled", json!({ "server": "odd", "enabled": true })).await;
    door.server_when("odd", is_connected).await;
    door.restart().await;
    all_gone(&quirky).await;

    door.approve("mcp__odd__echo", json!({ "text": "up" })).await;
    assert_eq!(quirky.alive(), 2);
    door.call("remove_server", server).await;
    all_gone(&quirky).await;
}

#[tokio::test]
async fn a_server_that_another_process_removes_is_stopped() {
    let door = Door::open().await;
    let quirky = Quirky::new(&door, "odd", &[]);
    door.add_server(&quirky.draft).await;
    door.another().servers().remove_server("odd".into()).await.unwrap();
    door.assistant.scheduler().tick().unwrap();
    all_gone(&quirky).await;
}

#[tokio::test]
async fn nothing_outlives_an_app_that_is_killed() {
    let terminal = Terminal::open().await;
    let quirky = Quirky::at(terminal.folder.path().join("journal"), "odd", &["stubborn"]);
    let file = terminal.folder.path().join("servers.json");
    fs::write(&file, json!({ "mcpServers": { "odd": quirky.entry() } }).to_string()).unwrap();
    assert_eq!(terminal.run(&["mcp", "import", file.to_str().unwrap()]).await.code, 0);
    all_gone(&quirky).await;

    terminal.model.push(Script::call("mcp__odd__hang", json!({})));
    let mut app = terminal.command(&["ask", "Go ahead", "--yes"]).spawn().unwrap();
    eventually("the call", async || quirky.noted("tools/call").pop()).await;
    assert_eq!(quirky.alive(), 2);
    app.kill().await.unwrap();
    all_gone(&quirky).await;
}

#[tokio::test]
async fn a_child_gets_the_login_path_and_none_of_our_keys() {
    let variables = [
        ("SHELL", "/bin/sh"),
        ("LANG", "zh_CN.UTF-8"),
        ("FACTOTUM_API_KEY", "our-own-key"),
        ("OPENAI_API_KEY", "another-key"),
    ];
    if ran_apart(Keychain::Absent, &variables).await {
        return;
    }
    let home = PathBuf::from(env::var_os("HOME").unwrap());
    let program = home.join("tools/launcher");
    fs::create_dir(home.join("tools")).unwrap();
    fs::write(&program, "#!/bin/sh\nexec node \"$@\"\n").unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(home.join(".profile"), "echo Welcome\nexport PATH=$HOME/tools:$PATH REGION=east\n")
        .unwrap();

    let door = Door::open().await;
    let quirky = Quirky::new(&door, "odd", &["${FACTOTUM_API_KEY}", "$(touch made)"]);
    let mut draft = quirky.and_variable("PLACE", "${REGION}-${ZONE:-1}").draft;
    draft["endpoint"]["command"] = "launcher".into();
    assert_eq!(door.add_server(&draft).await.failure, None);
    let seen = door.approve("mcp__odd__env", json!({})).await;
    assert_eq!([&seen["LANG"], &seen["PLACE"]], ["zh_CN.UTF-8", "east-1"]);
    assert_eq!([&seen["argv"][2], &seen["argv"][3]], ["${FACTOTUM_API_KEY}", "$(touch made)"]);
    assert!(
        ["FACTOTUM_API_KEY", "OPENAI_API_KEY", "REGION"].iter().all(|name| seen[name].is_null())
    );

    draft["name"] = "lost".into();
    draft["endpoint"]["command"] = "no-such-program".into();
    let failure = door.add_server(&draft).await.failure.unwrap();
    assert_eq!(&*failure.code, "command_not_found");
    assert!(failure.message.en.contains(home.join("tools").to_str().unwrap()), "{failure}");
}
