use std::{
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use assistant::{Event, Topic};
use extensions::watcher::Watcher;
use factotum_tests::wait::eventually;
use tempfile::TempDir;

use super::*;

fn described(description: &str) -> String {
    manifest("live", description)
}

/// Returns once the watcher has started, which is the first thing that the app does.
async fn run_as_the_app(door: &Door) {
    let assistant = door.assistant.clone();
    let mut background = Box::pin(async move { assistant.scheduler().run_background().await });
    assert!(futures::poll!(&mut background).is_pending());
    tokio::spawn(background);
}

/// Makes a change, and waits for a window that rereads only when told to see it.
async fn shows(door: &Door, wanted: Option<&str>, change: impl FnOnce() -> std::io::Result<()>) {
    let current = || {
        let rows = door.assistant.skills().list_skills().expect("the skills");
        rows.into_iter().find(|row| row.name == "live").map(|row| row.description)
    };
    assert_ne!(current().as_deref(), wanted);
    let mut events = door.assistant.subscribe();
    change().expect("the change");
    let seen = async || {
        let told = matches!(events.try_recv(), Ok(Event::Changed { topic: Topic::Skills }));
        (told && current().as_deref() == wanted).then_some(())
    };
    eventually(wanted.unwrap_or("the skill to go"), seen).await;
}

#[tokio::test]
async fn what_was_dropped_in_before_the_watchers_started_is_announced() {
    let door = Door::open().await;
    let lists = [
        ("list_skills", Topic::Skills, "skills/live/SKILL.md", described("early bird")),
        ("agents", Topic::Agents, "agents/live.md", described("early bird")),
        (
            "workflows",
            Topic::Workflows,
            "workflows/live.yaml",
            "description: early bird\nsteps: [{ tool: list_tasks }]".to_owned(),
        ),
        (
            "hooks",
            Topic::Hooks,
            "hooks.json",
            json!({ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "echo early bird" }] }] } })
                .to_string(),
        ),
    ];
    for (list, _, path, text) in &lists {
        door.call(list, json!({})).await;
        write(door.home().join(path), text);
    }
    let mut events = door.assistant.subscribe();
    run_as_the_app(&door).await;

    let changed = |event| if let Event::Changed { topic } = event { Some(topic) } else { None };
    let told: Vec<_> = std::iter::from_fn(|| events.try_recv().ok()).filter_map(changed).collect();
    for (list, topic, ..) in lists {
        assert!(told.contains(&topic), "{list}");
        assert!(door.call(list, json!({})).await.to_string().contains("early bird"), "{list}");
    }
}

#[tokio::test]
async fn every_way_of_saving_is_noticed() {
    let door = Door::open().await;
    run_as_the_app(&door).await;
    let (root, spare) = (door.home().join("skills"), door.scratch("spare"));
    let (folder, file) = (root.join("live"), root.join("live/SKILL.md"));

    shows(&door, Some("new root"), || {
        fs::create_dir_all(&folder)?;
        fs::write(&file, described("new root"))
    })
    .await;
    shows(&door, Some("in place"), || fs::write(&file, described("in place"))).await;
    shows(&door, Some("renamed over"), || {
        fs::rename(write(folder.join(".swap"), described("renamed over")), &file)
    })
    .await;
    shows(&door, Some("recreated"), || {
        fs::remove_file(&file)?;
        fs::write(&file, described("recreated"))
    })
    .await;
    shows(&door, None, || fs::rename(&folder, &spare)).await;
    shows(&door, Some("recreated"), || fs::rename(&spare, &folder)).await;
    shows(&door, Some("after a move"), || fs::write(&file, described("after a move"))).await;
    shows(&door, Some("root replaced"), || {
        write(spare.join("live/SKILL.md"), described("root replaced"));
        fs::remove_dir_all(&root)?;
        fs::rename(&spare, &root)
    })
    .await;
    shows(&door, None, || fs::remove_file(&file)).await;
}

#[cfg(unix)]
#[tokio::test]
async fn changes_behind_links_are_noticed() {
    use std::os::unix::fs::symlink;
    let door = Door::open().await;
    let (root, real) = (door.home().join("skills"), door.scratch("real"));
    let file = write(real.join("SKILL.md"), described("linked"));
    let note = write(door.scratch("notes/note.md"), described("linked file"));
    fs::create_dir(&root).unwrap();
    run_as_the_app(&door).await;

    shows(&door, Some("linked"), || symlink(&real, root.join("live"))).await;
    shows(&door, Some("edited"), || fs::write(&file, described("edited"))).await;
    shows(&door, None, || fs::remove_dir_all(&real)).await;
    shows(&door, Some("linked file"), || fs::create_dir(&real).and(symlink(&note, &file))).await;
    shows(&door, Some("renamed over"), || {
        fs::rename(write(door.scratch("notes/.swap"), described("renamed over")), &note)
    })
    .await;
}

#[tokio::test]
async fn a_folder_turned_on_later_is_watched() {
    let door = Door::open().await;
    run_as_the_app(&door).await;
    let file = write(door.scratch("more/live/SKILL.md"), described("before"));
    door.call("set_skill_folder", json!({ "path": door.scratch("more"), "on": true })).await;

    shows(&door, Some("after"), || fs::write(&file, described("after"))).await;
}

#[tokio::test]
async fn reads_and_neighbours_do_not_wake_the_watcher_and_dropping_it_ends_it() {
    let folder = TempDir::new().unwrap();
    let file = write(folder.path().join("root/a.md"), "A");
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = calls.clone();
    let count = move || _ = counted.fetch_add(1, Ordering::SeqCst);
    let watcher = Watcher::start(vec![folder.path().join("root")], count).unwrap();

    fs::read(&file).unwrap();
    write(folder.path().join("neighbour.db"), "B");
    tokio::time::sleep(Duration::from_millis(600)).await;
    assert_eq!(calls.load(Ordering::SeqCst), 0);

    write(&file, "B");
    eventually("a call", async || (calls.load(Ordering::SeqCst) > 0).then_some(())).await;
    drop(watcher);
    eventually("its thread to end", async || (Arc::strong_count(&calls) == 1).then_some(())).await;
}
