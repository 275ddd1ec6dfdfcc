use std::{
    fs::{self, File},
    io::{Cursor, Read, Write},
    path::{Path, PathBuf},
};

use assistant::{Answer, Imported, PowerKind, RoutineDraft, TurnState};
use factotum_tests::{door::Door, provider::Script};
use serde_json::{Value, json};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{back_up, backups, damage_tasks, memories, open, put, restore, titles};

type Entries = Vec<(String, Vec<u8>)>;

fn export(door: &Door) -> PathBuf {
    door.assistant.backups().export_everything(door.scratch("all.zip")).expect("an export").path
}

fn import(door: &Door, file: &Path, trusted: bool) -> Imported {
    door.assistant.backups().import_everything(file.to_owned(), trusted).expect("an import")
}

fn entries(file: &Path) -> Entries {
    let mut zip = ZipArchive::new(File::open(file).expect("a file")).expect("a zip");
    let entry = |index| {
        let (mut entry, mut bytes) = (zip.by_index(index).expect("an entry"), Vec::new());
        entry.read_to_end(&mut bytes).expect("its bytes");
        (entry.name().expect("a name").into_owned(), bytes)
    };
    let count = ZipArchive::new(File::open(file).expect("a file")).expect("a zip").len();
    (0..count).map(entry).collect()
}

fn zipped(entries: &[(String, Vec<u8>)]) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        match name.strip_prefix("link ") {
            Some(name) => zip.add_symlink(name, "..", options).expect("a link"),
            None => zip.start_file(name, options).expect("an entry"),
        }
        zip.write_all(bytes).expect("its bytes");
    }
    zip.finish().expect("a zip").into_inner()
}

fn skill(name: &str) -> String {
    format!("---\nname: {name}\ndescription: Use for {name}\n---\nDo it well.\n")
}

async fn list(door: &Door, command: &str) -> Vec<Value> {
    serde_json::from_value(door.call(command, json!({})).await).expect("a list")
}

/// With one of each thing that acts without asking. Its server and provider are never started.
async fn with_powers() -> Door {
    let door = open().await;
    let provider = json!({ "preset": "custom", "base_url": door.model.url(), "model": "m",
                           "key": "provider-secret", "this_run_only": true });
    door.call("save_provider", json!({ "draft": provider })).await;
    let server = json!({ "name": "rooms", "this_run_only": true,
        "endpoint": { "kind": "command", "command": "false", "args": ["--rooms"], "cwd": null },
        "variables": [{ "name": "ROOMS_TOKEN", "value": "server-secret" }] });
    door.call("save_server", json!({ "draft": server })).await;
    let folder = put(door.scratch("papers/one.txt"), "").with_file_name("");
    let grant = json!({ "path": folder, "writable": true, "indexed": false });
    door.call("grant_folder", json!({ "grant": grant })).await;
    door.call("set_skill_folder", json!({ "path": folder, "on": true })).await;
    door.call("set_permission", json!({ "tools": ["add_task"], "permission": "allow" })).await;
    door.assistant
        .routines()
        .save_routine(None, RoutineDraft::new("Digest", "Sum up", "every day at 8am"))
        .expect("a routine");
    let hook = json!({ "type": "command", "command": "touch ran" });
    put(
        door.home().join("hooks.json"),
        json!({ "hooks": { "Stop": [{ "hooks": [hook] }] } }).to_string(),
    );
    door
}

#[tokio::test]
async fn an_import_brings_records_and_files_and_going_back_brings_back_the_old_ones() {
    let (here, there) = (open().await, open().await);
    here.add("Pay rent").await;
    here.assistant.memories().add_memory("I drink oolong".into()).unwrap();
    put(here.home().join("skills/pack/SKILL.md"), skill("pack"));
    let (wrote, _) =
        here.use_tool("write_file", json!({ "path": "a.md", "content": "Here" })).await;
    there.add("Old").await;
    put(there.home().join("skills/old/SKILL.md"), skill("old"));
    there.use_tool("write_file", json!({ "path": "a.md", "content": "There" })).await;
    let older = back_up(&there);

    let imported = import(&there, &export(&here), false);
    let held = &imported.contents;
    assert_eq!((held.tasks, held.chats, held.memories, held.files), (1, 1, 1, 2));
    assert_eq!((titles(&there).await, memories(&there)), (titles(&here).await, memories(&here)));
    let skills = || ["pack", "old"].map(|name| there.home().join("skills").join(name).exists());
    let file = there.home().join(format!("workspace/{}/a.md", wrote.chat));
    assert_eq!((skills(), fs::read_to_string(&file).unwrap()), ([true, false], "Here".into()));
    assert_eq!(there.say_in(wrote.chat, "Go on").await.state, TurnState::Done);
    there.call("undo", json!({})).await;
    assert!(!file.exists() && here.home().join("workspace/1/a.md").exists());

    let of_the_import = restore(&there, &older);
    assert_eq!(titles(&there).await, ["Old"]);
    assert_eq!((skills(), fs::read_to_string(&file).unwrap()), ([false, true], "There".into()));
    restore(&there, &of_the_import);
    assert_eq!(skills(), [true, false]);
    assert_eq!(there.assistant.upkeep().unregistered_places().unwrap(), [""; 0]);
}

#[tokio::test]
async fn an_export_has_no_secret_no_deleted_text_and_nothing_that_a_link_leads_to() {
    let door = with_powers().await;
    door.assistant.chats().save_draft(None, "deleted-secret".into()).unwrap();
    back_up(&door);
    door.assistant.chats().save_draft(None, String::new()).unwrap();
    put(door.home().join("notes.txt"), "");
    put(door.home().join("factotum.json"), "left by unzipping an export here");
    put(door.home().join("workspace/1/kept.txt"), "");
    #[cfg(unix)]
    std::os::unix::fs::symlink(
        put(door.scratch("id"), "linked-secret"),
        door.home().join("workspace/1/link"),
    )
    .unwrap();

    let exported = door.assistant.backups().export_everything(door.scratch("all.zip")).unwrap();
    let entries = entries(&exported.path);
    let names: Vec<_> = entries.iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["factotum.json", "factotum.db", "workspace/1/kept.txt", "hooks.json"]);
    assert!(entries.iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("-secret")));
    #[cfg(unix)]
    assert_eq!(exported.skipped, ["workspace/1/link", "notes.txt"]);
    let inside = json!({ "path": door.home().join("factotum.db") });
    assert_eq!(door.refusal("export_everything", inside).await, "bad_destination");
    let nowhere =
        door.assistant.backups().export_everything(door.scratch("gone/all.zip")).unwrap_err();
    assert!(nowhere.message.en.contains("gone/all.zip") && !nowhere.message.en.contains("gone/."));
}

#[tokio::test]
async fn nothing_runs_or_reaches_out_unless_the_file_is_trusted() {
    let (here, there) = (with_powers().await, open().await);
    let file = export(&here);
    let powers =
        |door: &Door| door.assistant.backups().preview_everything(export(door)).unwrap().powers;
    let theirs = there.assistant.backups().preview_everything(file.clone()).unwrap().powers;
    use PowerKind::*;
    let kinds: Vec<_> = theirs.iter().map(|power| power.kind).collect();
    assert_eq!(kinds, [Hook, Server, Provider, WritableFolder, SkillFolder, AllowedTool, Routine]);
    assert_eq!(theirs[1].what, "rooms: false --rooms");

    there.call("set_permission", json!({ "tools": ["list_tasks"], "permission": "allow" })).await;
    put(there.home().join("hooks.json"), "{}");
    let own = powers(&there);
    assert_eq!(import(&there, &file, false).contents.powers, theirs);
    assert_eq!(powers(&there), own);
    assert_eq!(fs::read_to_string(there.home().join("hooks.json")).unwrap(), "{}");
    assert_eq!(list(&there, "routines").await[0]["enabled"], false);
    there.say("Hello").await;
    assert!(!there.home().join("ran").exists());

    import(&there, &file, true);
    assert_eq!(powers(&there), theirs);
    there.say("Hello").await;
    assert!(there.home().join("ran").exists());
}

#[tokio::test]
async fn an_imported_undo_history_cannot_write_outside_the_workspaces() {
    let (here, there) = (open().await, open().await);
    let file = put(here.scratch("papers/plan.txt"), "Before").canonicalize().unwrap();
    let grant = json!({ "path": file.parent(), "writable": true, "indexed": false });
    here.call("grant_folder", json!({ "grant": grant })).await;
    here.script([Script::call("write_file", json!({ "path": file, "content": "After" }))]);
    let turn = here.send(None, "Rewrite it");
    let allow = serde_json::from_value::<Answer>(json!({ "kind": "once" })).unwrap();
    here.assistant.chats().answer(here.question().await.id, allow).unwrap();
    here.finish(turn.id).await;

    import(&there, &export(&here), true);
    assert_eq!(there.refusal("undo", json!({})).await, "nothing_to_undo");
    assert_eq!(fs::read_to_string(file).unwrap(), "After");
}

#[tokio::test]
async fn forgetting_after_an_import_goes_by_words_in_the_old_data_and_not_by_ids() {
    let (here, there) = (open().await, open().await);
    let memory = here.assistant.memories().add_memory("My doctor is at Quenzibar".into()).unwrap();
    here.set_time("2027-03-09T09:00[America/New_York]");
    let chat = here.say("Theirs").await.chat;
    assert_eq!(
        there.assistant.memories().add_memory("I drink oolong".into()).unwrap().id,
        memory.id
    );
    there.assistant.memories().add_memory(memory.text.clone()).unwrap();
    assert_eq!(there.say("Ours").await.chat, chat);
    put(there.home().join("skills/own/SKILL.md"), skill("own") + &memory.text);

    let kept = import(&there, &export(&here), false).kept;
    there
        .assistant
        .forgetting()
        .forget_memory(memory.id, false, Some(assistant::Ticked::All))
        .unwrap();
    there.assistant.chats().delete_chat(chat).await.unwrap();
    there.assistant.forgetting().finish_erasing().unwrap();
    assert_eq!(there.files_holding("Quenzibar"), [""; 0]);
    restore(&there, &kept);
    assert_eq!(memories(&there), ["I drink oolong"]);
    assert_eq!(there.assistant.chats().list().unwrap()[0].title, "Ours");
}

#[tokio::test]
async fn a_chat_that_an_import_brought_back_is_deleted_from_the_data_that_it_replaced() {
    let door = open().await;
    let (turn, _) =
        door.use_tool("write_file", json!({ "path": "a.md", "content": "Xanthoria" })).await;
    import(&door, &export(&door), false);
    door.assistant.chats().delete_chat(turn.chat).await.unwrap();
    door.assistant.forgetting().finish_erasing().unwrap();
    assert_eq!(door.files_holding("Xanthoria"), [""; 0]);
}

#[tokio::test]
async fn an_import_that_was_cut_short_is_finished_or_dropped_at_the_next_start() {
    let mut door = open().await;
    for (lineage, expected) in [("one that was never installed", "Old"), ("", "New")] {
        let file = put(door.home().join("agents/which.txt"), "Old");
        put(door.home().join("backups/staging/agents/which.txt"), "New");
        let plan = json!({ "lineage": lineage, "out": "kept.files", "incoming": "staging" });
        put(door.home().join("locks/swap"), plan.to_string());
        door.restart().await;
        assert_eq!(fs::read_to_string(file).unwrap(), expected);
        assert!(!door.home().join("backups/staging").exists());
    }
    assert!(door.home().join("backups/kept.files/agents/which.txt").exists());
}

#[tokio::test]
async fn a_bad_file_is_refused_with_nothing_changed() {
    let (here, there) = (open().await, open().await);
    here.add("Theirs").await;
    there.add("Ours").await;
    let good = entries(&export(&here));
    let with = |name: &str, bytes: &[u8]| {
        let mut entries = good.clone();
        entries.retain(|(other, _)| other != name);
        zipped(&[entries, vec![(name.to_owned(), bytes.to_vec())]].concat())
    };
    let database = |change: &dyn Fn(&Path)| {
        let path = put(here.scratch("changed.db"), &good[1].1);
        change(&path);
        with("factotum.db", &fs::read(path).unwrap())
    };
    let after = |sql: &str| {
        database(&|path| rusqlite::Connection::open(path).unwrap().execute_batch(sql).unwrap())
    };
    // Rewrites the size that the list of entries gives for the last one.
    let claiming = |size: u32, mut zip: Vec<u8>| {
        let header = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[header + 24..][..4].copy_from_slice(&size.to_le_bytes());
        zip
    };
    let whole = zipped(&good);
    let mut flipped = with("skills/a", b"unmistakable");
    let place = flipped.windows(12).position(|bytes| bytes == b"unmistakable").unwrap();
    flipped[place] ^= 1;
    let many: Entries =
        (0..100_001).map(|number| (format!("skills/{number}"), Vec::new())).collect();
    let outside = there.scratch("escaped").display().to_string();

    let mut bad = vec![
        b"not a zip".to_vec(),
        whole[..whole.len() / 2].to_vec(),
        flipped,
        claiming(1, with("skills/a", b"longer than it says")),
        zipped(&good[..1]),
        zipped(&good[1..]),
        with("factotum.db", b""),
        with("link skills/up", b""),
        with(&format!("skills/{}x", "a/".repeat(64)), b""),
        database(&damage_tasks),
        after("CREATE TRIGGER sly AFTER INSERT ON tasks BEGIN DELETE FROM chats; END"),
        after("DROP TABLE drafts"),
        after("REPLACE INTO settings VALUES ('preferences', '7')"),
        after("UPDATE sqlite_sequence SET seq = 1 << 62"),
    ];
    let strays = [
        "../../../escaped",
        "skills/../../../../escaped",
        &outside,
        "skills\\..\\x",
        "skills",
        "locks/swap",
        "factotum.db-wal",
        "hooks.json/x",
    ];
    bad.extend(strays.map(|name| with(name, b"x")));
    let others = [
        (with("factotum.json", br#"{"format":2}"#), "newer_database"),
        (after("PRAGMA user_version = 999"), "newer_database"),
        (zipped(&many), "too_large"),
    ];
    for (index, (bytes, code)) in
        bad.into_iter().map(|bytes| (bytes, "bad_archive")).chain(others).enumerate()
    {
        let import = json!({ "path": put(there.scratch("bad.zip"), bytes), "trusted": true });
        let refusal = there.attempt("import_everything", import).await.map_err(|error| error.code);
        assert_eq!(refusal, Err(code.into()), "file {index}");
    }
    assert_eq!((titles(&there).await, backups(&there)), (vec!["Ours".into()], vec![]));
    assert_eq!(there.home().join("backups").read_dir().unwrap().count(), 0);
    assert!(!Path::new(&outside).exists());
    import(&there, &put(there.scratch("good.zip"), whole), false);
    assert_eq!(titles(&there).await, ["Theirs"]);
}

#[tokio::test]
async fn an_export_that_a_file_manager_unzipped_and_zipped_again_is_taken() {
    let (here, there) = (open().await, open().await);
    here.add("Theirs").await;
    let nested = |(name, bytes)| (format!("my data/{name}"), bytes);
    let mut again: Entries = entries(&export(&here)).into_iter().map(nested).collect();
    let litter = ["my data/.DS_Store", "__MACOSX/my data/._factotum.json"];
    again.extend(litter.map(|name| (name.to_owned(), vec![0])));
    import(&there, &put(there.scratch("again.zip"), zipped(&again)), false);
    assert_eq!(titles(&there).await, ["Theirs"]);
}

#[tokio::test]
async fn a_file_that_would_unpack_past_the_limit_is_refused_before_any_of_it_is() {
    let door = open().await;
    let mut zip = zipped(&["a", "b", "c"].map(|name| (format!("skills/{name}"), Vec::new())));
    let headers: Vec<_> =
        (0..zip.len()).filter(|at| zip[*at..].starts_with(b"PK\x01\x02")).collect();
    for header in headers {
        zip[header + 24..][..4].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    }
    let preview = json!({ "path": put(door.scratch("bomb.zip"), zip) });
    assert_eq!(door.refusal("preview_everything", preview).await, "too_large");
}
