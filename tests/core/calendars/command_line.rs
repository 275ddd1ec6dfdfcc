//! `factotum calendar`, in Shanghai and with no keychain.

use std::fs;

use factotum_tests::{
    feed::{Feed, TOKEN, calendar},
    terminal::Terminal,
};
use serde_json::Value;

use super::{LUNCH, REVIEW};

async fn starts(terminal: &Terminal) -> Vec<Value> {
    let agenda = ["agenda", "--from", "2027-03-08", "--to", "2027-03-14", "--json"];
    terminal.run(&agenda).await.records().iter().map(|entry| entry["start"].clone()).collect()
}

#[tokio::test]
async fn a_file_is_offered_added_followed_and_removed() {
    let terminal = Terminal::open().await;
    let path = terminal.folder.path().join("work.ics");
    fs::write(&path, calendar(&[REVIEW, "SUMMARY:Odd|DTSTART:soon"])).unwrap();
    let file = path.to_str().unwrap();
    let imported = terminal.run(&["import", file]).await;
    assert!(imported.stderr.contains("factotum calendar add"), "{imported:?}");

    let added = terminal.run(&["calendar", "add", file, "--name", "Office", "--json"]).await;
    assert_eq!((added.code, &added.last()["name"]), (0, &"Office".into()));
    assert!(added.stderr.contains("Line 10: “Odd” was left out"), "{added:?}");
    assert_eq!(starts(&terminal).await, ["2027-03-08T23:00"]);
    fs::write(&path, calendar(&[LUNCH])).unwrap();
    assert_eq!(starts(&terminal).await, ["2027-03-10T01:00"]);

    assert_eq!(
        terminal.run(&["calendar", "remove", "Home", "--json"]).await.last()["code"],
        "not_found"
    );
    assert_eq!(terminal.run(&["calendar", "remove", "office"]).await.code, 0);
    assert_eq!(terminal.run(&["calendar", "list", "--json"]).await.stdout, "");
}

#[tokio::test]
async fn an_address_is_read_at_once_and_never_printed() {
    let (terminal, feed) = (Terminal::open().await, Feed::start(&calendar(&[REVIEW])).await);
    let added = terminal.pipe(&feed.address, &["calendar", "add", "-", "--json"]).await;
    assert!(added.code == 0 && added.stderr.contains("address was not saved"), "{added:?}");
    assert_eq!(starts(&terminal).await, ["2027-03-08T23:00"]);

    let refreshed = terminal.run(&["calendar", "refresh", "--json"]).await;
    assert_eq!((refreshed.code, &refreshed.last()["code"]), (1, &"refresh_failed".into()));
    assert!(!format!("{added:?}{refreshed:?}").contains(TOKEN));
}

#[tokio::test]
async fn an_address_that_lacks_its_beginning_is_not_printed_either() {
    let (terminal, feed) = (Terminal::open().await, Feed::start(&calendar(&[REVIEW])).await);
    let (_, rest) = feed.address.split_once("://").unwrap();
    let added = terminal.run(&["calendar", "add", rest, "--json"]).await;
    assert_eq!(added.last()["code"], "bad_address");
    assert!(!format!("{added:?}").contains(TOKEN));
}
