use std::fs;

use factotum_tests::{
    provider::Script,
    terminal::{Finished, Terminal},
};
use serde_json::{Value, json};

use super::support::{Quirky, package};

async fn import(terminal: &Terminal, servers: Value) -> Finished {
    let file = terminal.folder.path().join("servers.json");
    fs::write(&file, servers.to_string()).expect("a scratch file");
    terminal.run(&["mcp", "import", file.to_str().expect("a path"), "--json"]).await
}

#[tokio::test]
async fn servers_are_imported_listed_used_and_removed() {
    let terminal = Terminal::open().await;
    let servers = json!({ "mcp_servers": [
        { "command": "node", "args": [package("server-everything")], "cwd": "." },
        { "command": "no-such-program" },
        { "name": "old", "type": "sse", "url": "https://server.invalid/sse" },
    ] });
    for finished in
        [import(&terminal, servers).await, terminal.run(&["mcp", "list", "--json"]).await]
    {
        let [everything, lost, old] = &finished.records()[..] else { panic!("{finished:?}") };
        assert_eq!(finished.code, 0);
        assert_eq!([&everything["name"], &everything["state"]], ["server-everything", "connected"]);
        assert!(everything["tools"].as_array().unwrap().contains(&json!("echo")));
        assert_eq!(
            (&everything["error"], &lost["state"], &lost["tools"]),
            (&json!(null), &json!("failed"), &json!([]))
        );
        assert!(lost["error"].as_str().unwrap().contains("no-such-program was not found in: /"));
        assert!(old["error"].as_str().unwrap().contains("legacy SSE"));
    }

    for (flags, wanted) in [(&["--yes"][..], "Echo: hi"), (&[], "denied")] {
        terminal
            .model
            .push(Script::call("mcp__server-everything__echo", json!({ "message": "hi" })));
        terminal.model.push(Script::text("Done."));
        assert_eq!(terminal.run(&[&["ask", "Echo hi"], flags].concat()).await.code, 0);
        let request = terminal.model.requests().pop().unwrap();
        assert!(
            request["messages"].as_array().unwrap().last().unwrap().to_string().contains(wanted)
        );
    }

    assert_eq!(terminal.run(&["mcp", "remove", "old"]).await.stdout, "Removed old.\n");
    assert_eq!(terminal.run(&["mcp", "remove", "old", "--json"]).await.last()["code"], "not_found");
    assert_eq!(terminal.run(&["mcp", "list", "--json"]).await.records().len(), 2);
}

#[tokio::test]
async fn with_no_keychain_import_says_what_it_could_not_store() {
    let terminal = Terminal::open().await;
    let mut entry = Quirky::at(terminal.folder.path().join("journal"), "odd", &[]).entry();
    entry["env"]["API_TOKEN"] = "open-sesame-please".into();
    let finished = import(&terminal, json!({ "mcpServers": { "odd": entry, "bad": {} } })).await;
    assert!(
        finished.stderr.contains(
            "odd: These could not be saved, and will be kept only until Factotum quits: API_TOKEN."
        ),
        "{finished:?}"
    );
    let states: Vec<_> = finished.records().iter().map(|line| line["state"].clone()).collect();
    assert_eq!(states, ["connected", "failed"]);
    for file in walkdir::WalkDir::new(terminal.home()).into_iter().flatten() {
        let bytes = fs::read(file.path()).unwrap_or_default();
        assert!(!String::from_utf8_lossy(&bytes).contains("open-sesame"));
    }
    assert_eq!(terminal.run(&["mcp", "list", "--json"]).await.last()["code"], "missing_variable");

    let finished = import(&terminal, json!({ "mcpServers": { "bad": {} } })).await;
    assert_eq!((finished.code, &finished.last()["code"]), (1, &json!("nothing_imported")));
}
