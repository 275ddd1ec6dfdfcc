use tempfile::TempDir;

use super::*;

#[tokio::test]
async fn other_apps_folders_are_offered_and_read_only_once_turned_on() {
    let user = TempDir::new().unwrap();
    let (home, folder) = (user.path().to_owned(), user.path().join(".claude/skills"));
    write(folder.join("theirs/SKILL.md"), manifest("theirs", "Use when visiting"));
    let mut door = Door::open_with(move |options| options.user_home = Some(home.clone())).await;

    let wanted = json!([
        { "path": door.home().join("skills"), "own": true, "on": true, "problem": null },
        { "path": folder, "own": false, "on": false, "problem": null },
    ]);
    assert_eq!(door.call("skill_folders", json!({})).await, wanted);
    assert_eq!(names(&door).await, [""; 0]);

    door.call("set_skill_folder", json!({ "path": "~/.claude/skills", "on": true })).await;
    door.restart().await;
    assert_eq!(row(&door, "theirs").await["source"], "folder");

    fs::rename(&folder, user.path().join("moved")).unwrap();
    door.restart().await;
    assert_eq!(door.call("skill_folders", json!({})).await[1]["problem"]["code"], "file_error");
    door.call("set_skill_folder", json!({ "path": folder, "on": false })).await;
    assert_eq!(door.call("skill_folders", json!({})).await, json!([wanted[0]]));
    assert_eq!(
        door.refusal("set_skill_folder", json!({ "path": folder, "on": true })).await,
        "no_folder"
    );
}

#[tokio::test]
async fn the_users_own_beats_further_folders_which_beat_built_in() {
    let door = Door::open().await;
    let own = put(&door, "plan-my-day", manifest("plan-my-day", "Own"));
    put(&door, "status-update", "---\nbroken");
    for folder in ["second", "first"] {
        for name in ["plan-my-day", "weekly-review"] {
            write(door.scratch(folder).join(name).join("SKILL.md"), manifest(name, folder));
        }
    }
    for folder in ["first", "second"] {
        door.call("set_skill_folder", json!({ "path": door.scratch(folder), "on": true })).await;
    }

    let skills = library(&door);
    assert_eq!(skills.find("plan-my-day").unwrap().description, "Own");
    assert_eq!(skills.find("weekly-review").unwrap().description, "first");
    assert!(skills.find("status-update").unwrap().built_in);
    let rows = rows(&door).await;
    let shadowed: Vec<_> = rows.iter().filter(|row| row["shadowed_by"] == json!(own)).collect();
    assert_eq!(shadowed.len(), 3);
    assert!(
        shadowed.iter().all(|row| warnings(row).contains(&"shadowed") && row["active"] == false)
    );
}

#[tokio::test]
async fn the_scan_finds_grouped_skills_and_stays_within_bounds() {
    let door = Door::open().await;
    for folder in
        ["a", "a/examples/inner", ".curated/b", "node_modules/c", "1/2/3/4/5/d", "1/2/3/4/5/6/e"]
    {
        put(&door, folder, "Text");
    }
    write(door.home().join("skills/lower/skill.md"), "Text");
    #[cfg(unix)]
    for (target, link) in [("skills", "skills/loop"), ("skills/a", "skills/twin")] {
        std::os::unix::fs::symlink(door.home().join(target), door.home().join(link)).unwrap();
    }
    assert_eq!(names(&door).await, ["a", "lower", "b", "d"]);

    let wide = door.scratch("wide");
    (0..2_001).for_each(|number| fs::create_dir_all(wide.join(number.to_string())).unwrap());
    door.call("set_skill_folder", json!({ "path": wide, "on": true })).await;
    assert_eq!(
        door.call("skill_folders", json!({})).await[1]["problem"]["code"],
        "too_many_folders"
    );
}
