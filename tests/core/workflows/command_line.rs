use std::fs;

use factotum_tests::terminal::Terminal;
use serde_json::json;

use super::support::{ALL_DONE, BOOK_ROOM, Rooms};

const RUN: [&str; 7] =
    ["workflow", "run", "book-room", "--input", "day=Monday", "--input", "people=Ann,Bo"];

async fn office() -> (Terminal, Rooms) {
    let terminal = Terminal::open().await;
    let (folder, file) =
        (terminal.home().join("workflows"), terminal.folder.path().join("servers.json"));
    let rooms = Rooms(terminal.folder.path().join("rooms"));
    let servers =
        json!({ "mcpServers": { "rooms": { "command": "node", "args": rooms.arguments() } } });
    fs::write(&file, servers.to_string()).expect("a scratch file");
    fs::create_dir_all(&folder).expect("a folder");
    fs::write(folder.join("book-room.yaml"), BOOK_ROOM).expect("a file");
    fs::write(folder.join("broken.yaml"), "steps:\n  - tol: x").expect("a file");
    assert_eq!(terminal.run(&["mcp", "import", &file.to_string_lossy()]).await.code, 0);
    (terminal, rooms)
}

fn run_with<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    [&RUN, flags].concat()
}

#[tokio::test]
async fn workflows_are_listed_planned_and_run() {
    let (terminal, rooms) = office().await;
    let listed = terminal.run(&["workflow", "list", "--json"]).await.records();
    assert_eq!(
        listed.iter().map(|row| &row["name"]).collect::<Vec<_>>(),
        ["book-room", "broken", "morning-brief"]
    );
    assert!(
        terminal
            .run(&["workflow", "run", "broken"])
            .await
            .stderr
            .contains("could not be loaded. Line 2: ")
    );
    assert_eq!(
        terminal.run(&["workflow", "run", "other", "--json"]).await.last()["code"],
        "not_found"
    );
    assert!(terminal.run(&["workflow", "run", "other"]).await.stderr.contains("book-room"));
    assert!(!terminal.run(&["route", "book a room", "--json"]).await.stdout.contains("workflow__"));

    let plan = terminal.run(&run_with(&["--dry-run", "--yes"])).await.stdout;
    assert!(plan.contains("Book it: rooms/book_room.") && plan.contains("day: `Monday`"), "{plan}");
    let unapproved = terminal.run(&RUN).await;
    assert!(
        unapproved.code == 1 && unapproved.stderr.contains("The workflow book-room asks"),
        "{unapproved:?}"
    );
    let lacking = terminal.run(&[&RUN[..5], &["--yes"]].concat()).await;
    assert!(lacking.code == 1 && lacking.stderr.contains("needs people"), "{lacking:?}");
    assert!(rooms.calls().is_empty());

    let done = terminal.run(&run_with(&["--yes", "--json"])).await;
    assert_eq!((done.code, &done.last()["text"]), (0, &json!("Booked Oak and told Ann, Bo.")));
    assert_eq!(rooms.effects(), ALL_DONE);
}

#[tokio::test]
async fn killing_the_process_after_the_booking_never_books_twice() {
    let (terminal, rooms) = office().await;
    rooms.fault("hold", "book_room");
    let mut process = terminal.command(&run_with(&["--yes"])).spawn().unwrap();
    rooms.booked().await;
    process.kill().await.unwrap();
    rooms.fault("hold", "");

    let again = terminal.pipe("2\ny\n", &run_with(&["--yes", "--json"])).await;
    assert_eq!((again.code, &again.last()["code"]), (1, &json!("outcome_unknown")));
    assert_eq!(rooms.effects(), ALL_DONE[..1]);

    // At a real terminal, the user says that it happened.
    if cfg!(target_os = "linux") {
        let answered = terminal.type_into("9\n1\nB7\ny\n", &RUN.join(" ")).await;
        assert!(answered.stdout.contains("Notify: Bo"), "{answered:?}");
        assert_eq!(rooms.effects(), ALL_DONE);
    }
}
