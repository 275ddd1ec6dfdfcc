use factotum_tests::models::real_models;
use factotum_tests::{door::Door, provider::Script, tools::offered};
use serde_json::json;

use super::support::{found, grant, indexed, rows, write};

fn lease() -> String {
    let filler = "The tenant shall keep the premises in good order at all times. ".repeat(20);
    let clauses: String =
        (1..=60).map(|number| format!("## Clause {number}\n{filler}\n\n")).collect();
    format!(
        "# Tenancy agreement\nFlat 4.\n\n{clauses}## Leaving\nGive two months of notice. 须提前两个月通知。\n"
    )
}

async fn with_model() -> Door {
    let models = real_models().await;
    Door::open_with(move |options| options.models.clone_from(&models)).await
}

#[tokio::test]
async fn a_note_is_found_by_a_word_deep_inside_and_read_by_outline_then_section() {
    let door = Door::open().await;
    let files = [("my [flat] (2).md", lease()), ("soup.md", "# Soup\nLeeks.".to_owned())];
    let folder =
        indexed(&door, &files.each_ref().map(|(name, text)| (*name, text.as_bytes()))).await;
    for query in ["what about notice?", "提前通知", "\"notice\" OR NEAR(*"] {
        assert_eq!(found(&door, query).await, [files[0].0], "{query}");
    }
    let path = folder.join(files[0].0);
    let (_, outline) = door.use_tool("read_note", json!({ "path": path, "query": "notice" })).await;
    let outline = outline.as_str().unwrap();
    assert!(
        outline.contains("Best for the query: [62]") && outline.contains("62. ## Leaving"),
        "{outline}"
    );
    assert!(!outline.contains("two months"));

    let (_, section) = door.use_tool("read_note", json!({ "path": path, "sections": [62] })).await;
    let link =
        format!(r"[my \[flat\] (2).md](file://{}/my%20[flat]%20%282%29.md)", folder.display());
    assert_eq!(
        section,
        format!(
            "Cite this file as {link}\n\n[Section 62 of 62]\n## Leaving\nGive two months of notice. 须提前两个月通知。"
        )
    );
    let (_, none) = door.use_tool("read_note", json!({ "path": path, "sections": [0] })).await;
    assert_eq!(none["error"]["code"], "not_found");
    let (_, short) = door.use_tool("read_note", json!({ "path": folder.join("soup.md") })).await;
    assert!(short.as_str().unwrap().ends_with("# Soup\nLeeks."));
}

#[tokio::test]
async fn a_note_is_found_by_meaning_with_no_word_in_common() {
    let door = with_model().await;
    let files: [(&str, &[u8]); 4] = [
        ("1.md", b"# Leek soup\nSweat the leeks in butter, add stock and simmer."),
        ("2.md", b"# Tenancy agreement\nThe landlord lets the flat to the tenant."),
        ("3.md", b"# Bicycle\nOil the chain and check the brakes."),
        ("4.md", b"# Sprint review\nThe release slipped by a week."),
    ];
    indexed(&door, &files).await;
    assert_eq!(found(&door, "apartment rental contract").await[0], "2.md");
    assert_eq!(found(&door, "cooking recipe").await[0], "1.md");
}

#[tokio::test]
async fn a_turn_does_not_wait_for_the_notes_vectors() {
    let door = with_model().await;
    for number in 0..60 {
        write(&door.scratch(&format!("notes/{number}.md")), format!("Receipt {number}"));
    }
    indexed(&door, &[]).await;
    door.assistant.memories().add_memory("I am allergic to peanuts".to_owned()).unwrap();
    assert_eq!(found(&door, "receipt 59").await[0], "59.md");
    assert!(rows(&door, "documents WHERE collection = 4 AND model = ''") > 40);
    door.assistant.settle().await.unwrap();
    assert_eq!(rows(&door, "documents WHERE collection != 4 AND model = ''"), 0);
}

#[tokio::test]
async fn the_tools_are_offered_for_a_question_about_a_document_while_a_folder_is_indexed() {
    for door in [Door::open().await, with_model().await] {
        let offers = async |message: &str| {
            door.script([Script::text("Well.")]);
            door.say(message).await;
            let request = door.last_request();
            ["search_notes", "read_note"].map(|tool| offered(&request).contains(&tool))
        };
        assert_eq!(offers("What does my lease say about pets?").await, [false; 2]);
        indexed(&door, &[("a.md", b"Lease")]).await;
        for message in ["What does my lease say about pets?", "我的笔记里有没有提到押金？"]
        {
            assert_eq!(offers(message).await, [true; 2], "{message}");
        }
        assert_eq!(offers("Add a task to buy milk").await, [false; 2]);
    }
}

#[tokio::test]
async fn a_revoked_folder_is_closed_before_its_index_is_dropped() {
    let door = Door::open().await;
    let folder = indexed(&door, &[("a.md", b"heron")]).await;
    write(&door.scratch("other/b.md"), "otter");
    grant(&door, &door.scratch("other"), true).await;
    door.call("revoke_folder", json!({ "path": folder })).await;
    assert_eq!(rows(&door, "notes"), 1);
    assert_eq!(found(&door, "heron").await, [""; 0]);
    for path in [folder.join("a.md"), door.scratch("other/../notes/a.md")] {
        let (_, result) = door.use_tool("read_note", json!({ "path": path })).await;
        assert!(result["error"].is_object() && !result.to_string().contains("heron"), "{result}");
    }
}

#[tokio::test]
async fn a_key_that_spans_sections_is_masked_in_each() {
    // Ollama passes a model with such a name on to its cloud, so it counts as remote.
    let door = Door::open_with(|options| {
        options.provider.iter_mut().for_each(|fixed| fixed.model = "big:cloud".into());
    })
    .await;
    door.model.set_models(&["big:cloud"]);
    let lines: String =
        (0..60).map(|line| format!("MIIEvQIBADANBgkqhkiG9w0BAQEFAASC{line}\n")).collect();
    let key = format!("-----BEGIN PRIVATE KEY-----\n{lines}-----END PRIVATE KEY-----");
    let path = indexed(&door, &[("server.md", key.as_bytes())]).await.join("server.md");
    assert_eq!(found(&door, "server").await, ["server.md"]);
    let (_, part) = door.use_tool("read_note", json!({ "path": path, "sections": [2] })).await;
    assert!(part.as_str().unwrap().contains("[Section 2 of"));
    assert!(!json!(door.model.requests()).to_string().contains("MIIEvQ"));
}
