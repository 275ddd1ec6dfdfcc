//! People are shown a tool's own name and readable arguments, whatever goes over the wire.

use assistant::Answer;
use factotum_tests::{door::Door, provider::Script, terminal::Terminal};
use serde_json::json;

use super::support::{Quirky, Servers, with};

#[tokio::test]
async fn a_call_keeps_its_own_name_when_its_server_is_renamed_or_switched_off() {
    let door = Door::open().await;
    let draft = Quirky::new(&door, "我的日历", &["odd-names"]).draft;
    let server = door.add_server(&draft).await;
    let card = json!({ "kind": "server", "server": "我的日历", "tool": "删除" });

    let turn = door.start_call(&server.tools[1].wire_name, json!({})).id;
    let shown = || door.assistant.chats().turn(turn).unwrap().calls().next().unwrap().card.clone();
    let question = door.question().await;
    assert_eq!(shown(), card);
    door.assistant.chats().answer(question.id, Answer::Deny).unwrap();
    door.finish(turn).await;

    let renamed = json!({ "id": server.id, "name": "日程", "enabled": false });
    door.add_server(&with(draft, renamed)).await;
    assert_eq!(shown(), card);
}

#[tokio::test]
async fn a_call_to_a_server_that_was_removed_shows_no_digest() {
    let door = Door::open().await;
    let server = door.add_server(&Quirky::new(&door, "My calendar", &[]).draft).await;
    let wire = &server.tools[0].wire_name;
    assert!(wire.starts_with("mcp__My_calendar__echo_"), "{wire}");
    let turn = door.start_call(wire, json!({}));
    door.assistant.chats().answer(door.question().await.id, Answer::Deny).unwrap();
    door.finish(turn.id).await;

    door.call("remove_server", json!({ "server": server.id })).await;
    let turns = door.assistant.chats().turns(turn.chat).unwrap();
    let card = json!({ "kind": "server", "server": "My calendar", "tool": "echo" });
    assert_eq!(turns[0].calls().next().unwrap().card, card);
}

#[tokio::test]
async fn the_terminal_lays_out_all_that_is_to_be_approved() {
    let terminal = Terminal::open().await;
    let entry = Quirky::at(terminal.folder.path().join("journal"), "", &[]).entry();
    let file = terminal.folder.path().join("servers.json");
    std::fs::write(&file, json!({ "mcpServers": { "My calendar": entry } }).to_string()).unwrap();
    terminal.run(&["mcp", "import", file.to_str().unwrap()]).await;

    terminal.model.push(Script::text("Hello."));
    terminal.run(&["ask", "Use echo"]).await;
    let request = terminal.model.requests().pop().unwrap();
    let mut names = request["tools"].as_array().unwrap().iter().map(|it| &it["function"]["name"]);
    let wire = names.find_map(|name| name.as_str().filter(|name| name.contains("__echo_")));
    let wire = wire.unwrap();

    let arguments = json!({
        "timeMin": "9:00",
        "guests": [{ "email": "ann\u{202e}@example.com", "is_optional": false, "room": null }],
        "body": "Hello\nCc: nobody",
        "labels": [],
    });
    let ask = async || {
        terminal.model.push(Script::call(wire, arguments.clone()));
        terminal.model.push(Script::text("Done."));
        let finished = terminal.run(&["ask", "Invite Ann"]).await;
        assert!(!format!("{finished:?}").contains("echo_"), "{finished:?}");
        finished
    };
    let expected = "My calendar: echo would run with:
  Time min: 9:00
  Guests:
    1.
      Email: ann‹U+202E›@example.com
      Is optional: No
      Room: (none)
  Body:
    │ Hello
    │ Cc: nobody
  Labels: (empty)
";
    let asked = ask().await.stderr;
    assert!(asked.contains(expected), "{asked}");

    terminal.run(&["mcp", "remove", "My calendar"]).await;
    assert!(ask().await.stdout.contains("There is no tool called echo."));
}
