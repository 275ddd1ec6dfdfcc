use std::{fs, path::Path};

use assistant::{Actor, Assistant, BackupKind, Event, Options, Recovery, Topic};
use base::Home;
use factotum_tests::{provider::Script, terminal::Terminal, wait::eventually};
use serde_json::{Value, json};

use super::{back_up, backups, damage_tasks, open, put, restore, titles};

async fn with_a_backup() -> Terminal {
    let terminal = Terminal::open().await;
    for command in [&["add", "Early"][..], &["backup", "create"], &["add", "Late"]] {
        assert_eq!(terminal.run(command).await.code, 0);
    }
    terminal
}

async fn json(terminal: &Terminal, arguments: &[&str]) -> Value {
    terminal.run(&[arguments, &["--json"]].concat()).await.last()
}

#[tokio::test]
async fn each_kind_of_loss_names_the_next_command_which_keeps_the_file_and_mends_it() {
    let cut = |path: &Path| fs::write(path, &fs::read(path).unwrap()[..20_000]).unwrap();
    type Loss = fn(&Path);
    let losses: [(Loss, _); 5] = [
        (|path| fs::write(path, "somebody's bytes".repeat(99)).unwrap(), "database_damaged"),
        (cut, "database_damaged"),
        (damage_tasks, "database_damaged"),
        (|path| fs::write(path, "").unwrap(), "database_missing"),
        (|path| fs::remove_file(path).unwrap(), "database_missing"),
    ];
    for (lose, code) in losses {
        let terminal = with_a_backup().await;
        let database = terminal.home().join("factotum.db");
        lose(&database);
        let bytes = fs::read(&database).ok();

        let failure = json(&terminal, &["list"]).await;
        assert_eq!(failure["code"], code);
        assert!(failure["suggestion"].as_str().unwrap().contains("`factotum backup restore`"));
        assert!(fs::read(&database).ok() == bytes);
        assert_eq!(json(&terminal, &["backup", "list"]).await["kind"], "manual");

        let kept = json(&terminal, &["backup", "restore"]).await["kept"].take();
        assert_eq!(json(&terminal, &["list"]).await["title"], "Early", "{kept}");
        let name = kept["name"].as_str().unwrap_or_default();
        let aside = fs::read(terminal.home().join(format!("backups/{name}.bad"))).ok();
        let pages = |bytes: Option<Vec<u8>>| {
            bytes.map(|bytes| bytes.into_iter().skip(100).collect::<Vec<_>>())
        };
        assert!(pages(aside) == pages(bytes), "{kept}");
        assert_eq!(terminal.run(&["add", "Next"]).await.code, 0);
    }
}

#[tokio::test]
async fn with_no_good_backup_an_empty_start_must_be_asked_for() {
    let terminal = Terminal::open().await;
    assert_eq!(json(&terminal, &["backup", "start-afresh"]).await["code"], "database_opens");
    put(terminal.home().join("workspace/7/notes.txt"), "An old chat's");
    put(terminal.home().join("factotum.db"), "somebody's bytes".repeat(99));

    let refusal = json(&terminal, &["backup", "restore"]).await;
    assert!(refusal["suggestion"].as_str().unwrap().contains("`factotum backup start-afresh`"));
    assert_eq!(json(&terminal, &["backup", "start-afresh"]).await["kept"]["kind"], "damaged");
    terminal.model.push(Script::text("Hello"));
    assert_eq!(json(&terminal, &["ask", "Hello"]).await["chat"], "8");
}

#[tokio::test]
async fn the_database_is_never_moved_from_under_a_process_that_has_it_open() {
    let door = open().await;
    back_up(&door);
    let home = Home::at(door.home()).unwrap();
    fs::remove_file(door.home().join("factotum.db")).unwrap();
    let failure = Assistant::open(Options::new(home.clone(), Actor::CommandLine)).err().unwrap();
    let recovery = Recovery::after(&failure, home, jiff::Timestamp::UNIX_EPOCH).unwrap();
    assert_eq!(recovery.offer().unwrap(), backups(&door).pop());
    assert_eq!(&*recovery.restore(None).unwrap_err().code, "database_busy");
}

#[tokio::test]
async fn damage_that_a_backup_finds_is_told_of_and_is_mended_without_a_restart() {
    let door = open().await;
    door.add("Early").await;
    let memory = door.assistant.memories().add_memory("My doctor is at Quenzibar".into()).unwrap();
    let old_chat = door.say("Before").await.chat;
    let good = back_up(&door);
    damage_tasks(&door.home().join("factotum.db"));

    let mut events = door.assistant.subscribe();
    for minute in ["00", "01", "11"] {
        door.set_time(&format!("2027-03-08T09:{minute}[America/New_York]"));
        door.assistant.scheduler().tick().ok();
    }
    let warning = eventually("a warning", async || match events.try_recv() {
        Ok(Event::Warning { topic: Topic::Backups, text }) => Some(text.en),
        _ => None,
    });
    assert!(warning.await.contains("Restore a backup in Settings > Data"));
    let state = door.call("backups", json!({})).await;
    assert_eq!(state["failure"]["code"], "database_damaged");
    assert_eq!(state["list"], json!([good]), "a damaged copy does not count");

    let aside = restore(&door, &good);
    assert_eq!((aside.kind, aside.restorable), (BackupKind::Damaged, false));
    assert_eq!(titles(&door).await, ["Early"]);
    assert_eq!(door.assistant.backups().backup_warning(), None);

    // Nothing can be erased in the file that was kept aside, so it is named until it is deleted.
    door.set_time("2027-03-09T09:00[America/New_York]");
    door.assistant.chats().delete_chat(door.say("After").await.chat).await.unwrap();
    assert_eq!(door.refusal("delete_chat", json!({ "chat": old_chat })).await, "backup_not_erased");
    let left =
        door.assistant.forgetting().forget_memory(memory.id, false, None).unwrap().unerasable;
    door.assistant.forgetting().finish_erasing().unwrap();
    assert_eq!(door.files_holding("Quenzibar"), [left[0].path.display().to_string()]);
    door.assistant.forgetting().delete_leftover(left[0].path.clone()).unwrap();
    assert_eq!(door.files_holding("Quenzibar"), [""; 0]);
}
