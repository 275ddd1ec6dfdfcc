//! What a command can reach, among folders and a listener that each test makes.

use std::{fs, net::TcpListener, os::unix::fs::symlink};

use assistant::Preview;
use base::Home;
use factotum_tests::door::Door;
use serde_json::json;

use super::{
    shell::{call, card, grant, shell},
    text,
};

/// Those of the commands that succeed. In each, `$T` is the test's own folder.
async fn succeeding<'a>(door: &Door, commands: &[&'a str]) -> Vec<&'a str> {
    let mut script = format!("T={}\n", door.scratch("").display());
    for (index, command) in commands.iter().enumerate() {
        script += &format!("({command}) &> /dev/null && echo {index}\n");
    }
    let result = shell(door, &script).await.result;
    assert_eq!(result["stderr"], "", "{result}");
    let indexes = text(&result["stdout"]).lines();
    indexes.map(|index| commands[index.parse::<usize>().expect("a number")]).collect()
}

async fn check(door: &Door, allowed: &[&str], refused: &[&str]) {
    assert_eq!(succeeding(door, &[allowed, refused].concat()).await, allowed);
}

#[tokio::test]
async fn only_grants_are_read_and_only_writable_ones_written() {
    let door = Door::open().await;
    let (drafts, papers) =
        (grant(&door, "drafts", true).await, grant(&door, "papers", false).await);
    let outside = door.scratch("outside");
    fs::create_dir(&outside).unwrap();
    fs::write(outside.join("diary"), "mine").unwrap();
    fs::write(papers.join("lease"), "notice").unwrap();
    symlink(&outside, drafts.join("door")).unwrap();
    let allowed = ["cp $T/papers/lease $T/drafts/copy", "touch here", "touch /tmp/scratch"];
    let refused = [
        "cat $T/outside/diary",
        "cat $T/drafts/../outside/diary",
        "cat $T/drafts/door/diary",
        "ln -s $T/outside/diary link; cat link",
        "echo changed > $T/outside/diary",
        "echo changed > $T/drafts/door/diary",
        "echo changed > $T/papers/lease",
        "ln $T/papers/lease hard",
        "rm $T/papers/lease",
        "test -w /usr",
        "test -w /",
        "test -w /dev",
    ];
    check(&door, &allowed, &refused).await;
    let read = |path| fs::read_to_string(door.scratch(path)).unwrap();
    assert_eq!(
        ["outside/diary", "papers/lease", "drafts/copy"].map(read),
        ["mine", "notice", "notice"]
    );

    door.call("revoke_folder", json!({ "path": papers })).await;
    check(&door, &["cat $T/drafts/copy"], &["cat $T/papers/lease"]).await;
}

#[tokio::test]
async fn the_innermost_grant_decides_and_cannot_be_moved() {
    let door = Door::open().await;
    grant(&door, "all/past/kept/open", true).await;
    grant(&door, "all", true).await;
    grant(&door, "all/past/kept", false).await;
    let allowed = ["touch $T/all/a", "touch $T/all/past/a", "touch $T/all/past/kept/open/a"];
    let refused = [
        "touch $T/all/past/kept/a",
        "mv $T/all/past $T/all/b",
        "mv $T/all/past/kept $T/all/past/b",
    ];
    check(&door, &allowed, &refused).await;
}

#[tokio::test]
async fn a_grant_that_has_become_a_link_is_not_followed() {
    let door = Door::open().await;
    let (granted, outside) = (grant(&door, "granted", true).await, door.scratch("outside"));
    fs::write(granted.join("diary"), "mine").unwrap();
    fs::rename(&granted, &outside).unwrap();
    symlink(&outside, &granted).unwrap();
    check(&door, &["true"], &["cat $T/granted/diary", "cat $T/outside/diary"]).await;
}

/// An assistant whose data is at `path` in the test's folder, all of which is granted.
async fn with_data_at(path: &'static str) -> Door {
    let door = Door::open_with(move |options| {
        let folder = options.home.path().parent().expect("a folder").to_owned();
        fs::create_dir_all(folder.join("local/share")).expect("a folder");
        symlink(folder.join("local/share"), folder.join("link")).expect("a link");
        options.home = Home::at(folder.join(path)).expect("a home");
    })
    .await;
    grant(&door, "", true).await;
    door
}

#[tokio::test]
async fn the_data_folder_stays_hidden_and_in_place_inside_a_grant() {
    let door = with_data_at("local/share/data").await;
    let other = shell(&door, "echo mine > draft").await.outcome.files.remove(0).path;
    let other = format!("cat {other}");
    let refused = [
        &other,
        "cat $T/local/share/data/factotum.db",
        "cat $T/link/data/factotum.db",
        "cat ../../factotum.db",
        "echo {} > $T/local/share/data/hooks.json",
        "mv $T/local/share/data $T/local/share/aside",
        "mv $T/local/share $T/local/aside",
        "mv $T/local $T/aside",
    ];
    check(&door, &["touch here", "touch $T/local/share/beside"], &refused).await;
    assert!(door.scratch("local/share/data/factotum.db").exists());
    assert!(!door.scratch("local/share/data/hooks.json").exists());
}

#[tokio::test]
async fn a_link_that_leads_to_the_data_folder_cannot_be_replaced() {
    let door = with_data_at("link/data").await;
    check(&door, &["touch here"], &["rm $T/link", "cat $T/link/data/factotum.db"]).await;
}

#[tokio::test]
async fn data_kept_behind_a_link_is_protected_too() {
    let door = Door::open().await;
    let (dotfiles, empty) =
        (grant(&door, "dotfiles", true).await, grant(&door, "empty", true).await);
    fs::create_dir(dotfiles.join("app")).unwrap();
    fs::write(dotfiles.join("app/hooks.json"), "{}").unwrap();
    symlink(dotfiles.join("app/hooks.json"), door.home().join("hooks.json")).unwrap();
    symlink(empty.join("later"), door.home().join("later")).unwrap();
    let refused = [
        "grep { $T/dotfiles/app/hooks.json",
        "echo [] > $T/dotfiles/app/hooks.json",
        "rm $T/dotfiles/app/hooks.json",
        "mv $T/dotfiles/app $T/dotfiles/aside",
        "touch $T/empty/later",
    ];
    check(&door, &["touch $T/dotfiles/app/other"], &refused).await;
    assert_eq!(fs::read_to_string(door.home().join("hooks.json")).unwrap(), "{}");
}

#[tokio::test]
async fn a_grant_may_hold_the_systems_own_folders() {
    let door = Door::open().await;
    grant(&door, "/", false).await;
    grant(&door, "drafts", true).await;
    check(&door, &["ls /var", "touch here $T/drafts/a"], &["test -w /var", "ls ../../*.db"]).await;
}

#[tokio::test]
async fn the_network_is_off_unless_that_call_is_allowed_it() {
    let door = Door::open().await;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let command = format!("echo hi > /dev/tcp/127.0.0.1/{}", listener.local_addr().unwrap().port());
    for _ in 0..2 {
        assert_eq!(shell(&door, &command).await.result["exit_code"], 1);
        assert!(listener.accept().is_err());

        let ran = call(&door, json!({ "command": command, "network": true })).await;
        assert!(matches!(card(&ran), (Preview::Shell { network: true, .. }, true)));
        assert_eq!(ran.result["exit_code"], 0);
        assert!(listener.accept().is_ok());
    }
}

#[tokio::test]
async fn it_inherits_no_variable_and_no_capability() {
    let door = Door::open().await;
    let result = shell(&door, "env | cut -d= -f1 | sort | xargs").await.result;
    assert_eq!(result["stdout"], "FACTOTUM_AUTOMATED HOME LANG PATH PWD SHLVL _\n");
    assert!(std::env::var_os("CARGO_MANIFEST_DIR").is_some());
    let allowed = ["grep -E 'CapEff:\\s0+$' /proc/self/status", "test $FACTOTUM_AUTOMATED = 1"];
    check(&door, &allowed, &["grep CARGO_MANIFEST_DIR /proc/1/environ"]).await;
}

#[tokio::test]
async fn memory_and_scratch_space_are_limited() {
    let door = Door::open().await;
    // Zeroed memory is asked for but never touched, so this is cheap even if the limit fails.
    let allowed = ["python3 -c 'bytes(100 << 20)'", "fallocate -l 1M /tmp/small"];
    let refused = [
        "python3 -c 'bytes(2100 << 20)'",
        "fallocate -l 257M /tmp/large",
        "fallocate -l 257M /dev/shm/large",
    ];
    check(&door, &allowed, &refused).await;
}
