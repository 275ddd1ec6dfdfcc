//! A skill of the user's own, and the inspector that shows it being sent.

use std::fs;

use factotum_tests::desktop::Desktop;
use serde_json::Value;

use crate::steps::{converse, open_screen, scripted_model};

const SKILL: &str = "---
name: pack-a-bag
description: Use when the user is about to travel and wants a packing list.
---

List what to pack for $ARGUMENTS, and put the toothbrush first.
";

#[tokio::test]
async fn a_skill_dropped_into_the_folder_is_used_inspected_and_dismissed() {
    let mut desktop = Desktop::start().await;
    let model = scripted_model(&mut desktop).await;
    let page = desktop.launch().await;
    open_screen(&page, "Skills").await;
    page.find("listitem", "Plan my day").await;

    let folder = desktop.data_folder().join("skills/pack-a-bag");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("SKILL.md"), SKILL).unwrap();
    page.see_in("listitem", "Pack a bag", "wants a packing list").await;

    page.fill("Message", "/pack").await;
    page.see_in("listbox", "Suggestions", "/pack-a-bag").await;
    let received = converse(&page, &model, "/pack-a-bag Oslo", "Bring a coat.").await;
    assert!(received.to_string().contains("pack for Oslo, and put the toothbrush first"));

    page.click("button", "Inspect").await;
    let shown = page.find("region", "The request, exactly as sent").await;
    let shown = shown.prop("textContent").await.unwrap().unwrap();
    assert_eq!(serde_json::from_str::<Value>(&shown).unwrap(), received);
    page.see_in("dialog", "What was sent", "pack-a-bag").await;
    page.click("button", "Close").await;

    let follow_up = converse(&page, &model, "and for two weeks?", "Bring two coats.").await;
    assert!(follow_up.to_string().contains("toothbrush"));

    page.click("button", "Stop using “Pack a bag” in this chat").await;
    page.find_none("button", "Stop using “Pack a bag” in this chat").await;
    let afterwards = converse(&page, &model, "and for three?", "Bring three.").await;
    assert!(!afterwards.to_string().contains("toothbrush"), "{afterwards}");

    fs::remove_dir_all(&folder).unwrap();
    page.find_none("listitem", "Pack a bag").await;
    assert_eq!(model.refusals(), [""; 0]);
}
