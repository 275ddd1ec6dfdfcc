use std::fs;

use factotum_tests::{door::Door, provider::Script, terminal::Terminal};
use rusqlite::Connection;
use serde_json::json;

use super::*;

fn database(door: &Door) -> Connection {
    Connection::open(door.home().join("factotum.db")).expect("the database")
}

async fn add_in_private(door: &Door, title: &str) -> Turn {
    let chat = door.assistant.chats().start_private_chat(None).expect("a chat").id;
    door.script([add(title), done()]);
    door.say_in(chat, "Add it").await
}

#[tokio::test]
async fn a_private_turn_never_shares_a_receipt_with_one_of_an_earlier_launch() {
    let mut door = Door::open().await;
    add_in_private(&door, "A").await;

    door.restart().await;
    let chat = door.assistant.chats().start_private_chat(None).unwrap().id;
    door.script([Script::text("Hello.")]);
    assert_eq!(door.say_in(chat, "hello").await.receipt.count, 0);

    door.restart().await;
    let turn = add_in_private(&door, "B").await;
    door.assistant.tasks().undo(turn.receipt.batch).unwrap();
    assert_eq!(door.titles(json!({})).await, ["A"]);
}

#[tokio::test]
async fn an_upgrade_mends_private_batches_false_undos_and_renames() {
    let mut door = Door::open_with(|options| {
        let old = options.home.path().with_file_name("old");
        if old.exists() {
            options.home = base::Home::at(old).expect("a home");
        }
    })
    .await;
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/data/fixtures/schema-11/home/factotum.db");
    fs::create_dir(door.scratch("old")).unwrap();
    fs::write(door.scratch("old/factotum.db"), fs::read(released).unwrap()).unwrap();
    let old = Connection::open(door.scratch("old/factotum.db")).unwrap();
    let sql = "UPDATE batches SET undone = 1
               WHERE id = (SELECT min(id) FROM batches WHERE turn NOT NULL AND NOT undone)
               RETURNING turn";
    let turn: i64 = old.query_row(sql, [], |row| row.get(0)).unwrap();
    let sql = "UPDATE batches SET turn = (1 << 40) + 1
               WHERE id = (SELECT min(id) FROM batches WHERE turn IS NULL)";
    assert_eq!(old.execute(sql, []).unwrap(), 1);
    let project = |name| json!({ "project": { "name": name, "archived": false, "headings": [] } });
    let rename = format!(
        "INSERT INTO batches (id, actor, at) SELECT 999, actor, at FROM batches WHERE turn IS NULL LIMIT 1;
           INSERT INTO projects VALUES ('New', 0, '[]');
           INSERT INTO changes (batch, key, before, after)
           VALUES (999, 'project old', '{}', NULL), (999, 'project new', NULL, '{}')",
        project("Old"),
        project("New")
    );
    old.execute_batch(&rename).unwrap();

    door.restart().await;

    let receipt = door.assistant.chats().turn(turn.to_string().parse().unwrap()).unwrap().receipt;
    assert_eq!((receipt.undone, receipt.kept.len()), (false, receipt.count as usize));
    let private = "SELECT count(*) FROM batches WHERE turn >= 1 << 40";
    assert_eq!(old.query_row(private, [], |row| row.get::<_, i64>(0)).unwrap(), 0);
    assert_eq!(door.call("undo", json!({})).await["changes"][1]["renamed_from"], "Old");
}

#[tokio::test]
async fn an_undo_that_reverses_nothing_says_so_and_can_be_tried_again() {
    let mut door = Door::open().await;
    door.script([write("One"), done(), write("Two"), done()]);
    let first = door.say("Write it").await;
    door.say_in(first.chat, "Change it").await;
    let path = &first.receipt.changes[0].id;

    assert_eq!(door.assistant.tasks().undo(first.receipt.batch).unwrap().count, 0);
    door.restart().await;

    let receipt = door.assistant.chats().turn(first.id).unwrap().receipt;
    assert_eq!((receipt.undone, receipt.undone_count), (false, 0));
    assert_eq!(receipt.kept[0].title, "plan.md");
    assert_eq!(door.refusal("redo", json!({})).await, "nothing_to_redo");

    door.call("undo", json!({})).await;
    assert_eq!(fs::read_to_string(path).unwrap(), "One");
    door.call("undo", json!({})).await;
    let receipt = door.assistant.chats().turn(first.id).unwrap().receipt;
    assert_eq!((receipt.undone, receipt.kept.len(), fs::exists(path).unwrap()), (true, 0, false));
}

#[tokio::test]
async fn a_turn_that_is_partly_undone_can_go_either_way() {
    let door = Door::open().await;
    door.script([add("A"), add("B"), done()]);
    let turn = door.say("Add both").await;
    let (batch, receipt) =
        (turn.receipt.batch, || door.assistant.chats().turn(turn.id).unwrap().receipt);
    door.edit(&json!("2"), json!({ "priority": "high" })).await;

    door.assistant.tasks().undo(batch).unwrap();
    assert_eq!((receipt().undone, receipt().undone_count), (false, 1));
    assert_eq!(receipt().kept[0].title, "B");

    door.assistant.tasks().redo(batch).unwrap();
    assert_eq!((receipt().undone_count, receipt().kept.len()), (0, 0));

    door.assistant.tasks().undo(batch).unwrap();
    door.edit(&json!("2"), json!({ "priority": "medium" })).await;
    assert_eq!(door.assistant.tasks().undo(batch).unwrap().count, 1);
    assert!(receipt().undone && door.every_task().await.is_empty());
}

#[tokio::test]
async fn undo_passes_over_a_change_that_it_could_not_take_back() {
    let door = Door::open().await;
    door.add("Earlier").await;
    door.script([write("One"), done()]);
    fs::write(&door.say("Write it").await.receipt.changes[0].id, "Mine").unwrap();

    assert_eq!(door.call("undo", json!({})).await["count"], 0);
    assert_eq!(door.call("undo", json!({})).await["changes"][0]["title"], "Earlier");
}

#[tokio::test]
async fn a_turn_whose_changes_have_left_the_journal_does_not_claim_to_have_made_none() {
    let door = Door::open().await;
    door.script([add("A"), done(), done()]);
    let (wrote, talked) = (door.say("Add it").await, door.say("Hello").await);
    database(&door).execute_batch("DELETE FROM changes; DELETE FROM batches").unwrap();

    let expired = |turn: Turn| door.assistant.chats().turn(turn.id).unwrap().receipt.expired;
    assert_eq!((wrote.receipt.expired, expired(wrote), expired(talked)), (false, true, false));
}

#[tokio::test]
async fn the_model_is_told_of_undo_and_redo_in_that_chat_only() {
    let door = Door::open().await;
    let private = door.assistant.chats().start_private_chat(None).unwrap().id;
    door.model.always(|_| done());
    for chat in [door.say("Hello").await.chat, private] {
        door.script([add("Milk")]);
        let batch = door.say_in(chat, "Add it").await.receipt.batch;

        door.assistant.tasks().undo(batch).unwrap();
        door.say_in(chat, "And now?").await;
        let told = door.last_message();
        assert!(told.contains("undone") && told.contains("\"Milk\""), "{told}");
        door.say("And here?").await;
        assert!(!door.last_message().contains("undone"));

        door.assistant.tasks().redo(batch).unwrap();
        door.say_in(chat, "And now?").await;
        let told = door.last_message();
        assert!(told.contains("Redo") && !told.contains("undone"), "{told}");
    }
}

#[tokio::test]
async fn an_undo_is_old_news_once_the_chat_has_made_the_change_again() {
    let door = Door::open().await;
    door.add("Report").await;
    door.script([set_status("done"), done(), set_status("done"), done(), done()]);
    let turn = door.say("Tick it").await;
    door.assistant.tasks().undo(turn.receipt.batch).unwrap();
    door.say_in(turn.chat, "Tick it after all").await;
    door.say_in(turn.chat, "Is it done?").await;
    let requests = door.model.requests();
    assert!(requests[2].to_string().contains("undone"));
    assert!(!requests[4].to_string().contains("undone"));
}

#[tokio::test]
async fn the_model_is_told_that_the_user_took_the_chat_back() {
    let door = Door::open().await;
    define_agent(&door, "clerk");
    door.script([Script::call("handoff", json!({ "agent": "clerk" })), done(), done()]);
    let chat = door.say("Get the clerk").await.chat;
    assert!(!door.last_request().to_string().contains("took this chat back"));

    door.assistant.agents().give_chat(chat, None).await.unwrap();
    door.say_in(chat, "Who is this?").await;

    assert!(door.last_message().contains("took this chat back from the agent clerk"));
}

#[tokio::test]
async fn each_step_says_whether_that_step_changed_anything() {
    let door = Door::open().await;
    door.add("Report").await;
    door.script([set_status("done"), set_status("open"), add("B"), set_status("open"), done()]);
    assert_eq!(
        lines(&door.say("Go").await),
        [
            "Completed “Report”",
            "Reopened “Report”",
            "Added “B”",
            "No changes were needed to “Report”"
        ]
    );
}

#[tokio::test]
async fn a_rename_is_called_one_however_many_tasks_or_steps_it_takes() {
    for (tasks, names) in [(60, &["Work", "Office"][..]), (2, &["Work", "Job", "Office"])] {
        let terminal = Terminal::open().await;
        let lines: String = (0..tasks).map(|number| format!("Task n{number} #Work\n")).collect();
        terminal.pipe(&lines, &["add", "-"]).await;
        for pair in names.windows(2) {
            let rename = json!({ "action": "rename", "project": pair[0], "to": pair[1] });
            terminal.model.push(Script::call("edit_project", rename));
        }
        terminal.model.push(done());
        let asked = terminal.run(&["ask", "Rename it"]).await.stdout;
        let undone = terminal.run(&["undo"]).await.stdout;

        assert!(asked.contains("✓ renamed “Work” to “Office”"), "{asked}");
        assert!(undone.contains("Undone: renamed “Work” to “Office”"), "{undone}");
        assert!(!undone.contains("added") && !undone.contains("deleted"), "{undone}");
    }
}
