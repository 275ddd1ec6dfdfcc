use std::fs;

use factotum_tests::samples::{LOCKED_PDF, docx, paragraph, pdf};
use factotum_tests::{door::Door, wait::eventually};
use serde_json::json;

use super::support::{found, grant, indexed, name, rows, write};

#[tokio::test]
async fn every_format_is_indexed_and_a_bad_file_is_named_and_skipped() {
    let door = Door::open().await;
    let folder = indexed(
        &door,
        &[
            ("a.md", b"walrus"),
            ("deep/b.pdf", &pdf(&["walrus"])),
            ("c.docx", &docx(&[("document", &paragraph("", "walrus"))])),
            ("d.html", b"<p>walrus"),
            ("e.csv", b"animal\nwalrus"),
            ("huge.txt", &vec![b'a'; 21 << 20]),
            ("locked.pdf", LOCKED_PDF),
            ("photo.png", b"walrus"),
            (".trash/f.md", b"walrus"),
        ],
    )
    .await;
    let status = &door.call("note_folders", json!({})).await[0];
    assert_eq!(status["path"], json!(folder));
    assert_eq!(
        json!([status["indexed"], status["total"], status["running"]]),
        json!([5, 7, false])
    );
    let skipped = status["skipped"].as_array().unwrap().iter();
    let skipped: Vec<_> =
        skipped.map(|one| json!([name(&one["path"]), one["reason"]["code"]])).collect();
    assert_eq!(skipped, [json!(["huge.txt", "too_large"]), json!(["locked.pdf", "encrypted"])]);
    let mut names = found(&door, "walruses").await;
    names.sort();
    assert_eq!(names, ["a.md", "b.pdf", "c.docx", "d.html", "e.csv"]);
    assert_eq!(door.assistant.upkeep().unregistered_places().unwrap(), [""; 0]);
}

#[tokio::test]
async fn the_app_follows_grants_and_edits_by_itself() {
    let door = Door::open().await;
    let assistant = door.assistant.clone();
    let background = tokio::spawn(async move { assistant.scheduler().run_background().await });
    let has = async |word: &str, count: u32| {
        let matching = format!("note_terms WHERE note_terms MATCH '{word}'");
        eventually(word, async || (rows(&door, &matching) == count).then_some(())).await;
    };
    let folder = door.scratch("notes");
    write(&folder.join("a.md"), "heron");
    grant(&door, &folder, true).await;
    has("heron", 1).await;

    write(&folder.join("a.md"), "otter");
    write(&folder.join("new/b.md"), "otter");
    has("otter", 2).await;
    assert_eq!(found(&door, "heron").await, [""; 0]);
    fs::remove_file(folder.join("a.md")).unwrap();
    has("otter", 1).await;
    assert_eq!(found(&door, "otter").await, ["b.md"]);

    grant(&door, &folder, false).await;
    has("otter", 0).await;
    assert_eq!(rows(&door, "notes") + rows(&door, "documents WHERE collection = 4"), 0);
    background.abort();
}

#[tokio::test]
async fn a_file_of_the_same_size_and_time_is_not_read_again_after_a_restart() {
    let mut door = Door::open().await;
    let file = indexed(&door, &[("a.md", b"heron")]).await.join("a.md");
    let time = file.metadata().unwrap().modified().unwrap();
    write(&file, "otter");
    fs::File::options().write(true).open(&file).unwrap().set_modified(time).unwrap();
    door.restart().await;
    door.assistant.settle().await.unwrap();
    assert_eq!(found(&door, "heron").await, ["a.md"]);
}

#[cfg(unix)]
#[tokio::test]
async fn links_and_the_data_folder_are_left_out() {
    use std::os::unix::fs::symlink;

    let door = Door::open().await;
    let outside = tempfile::TempDir::new().unwrap();
    write(&outside.path().join("diary.md"), "heron");
    write(&door.home().join("workspace/1/draft.md"), "heron");
    write(&door.scratch("mine.md"), "heron");
    symlink(outside.path(), door.scratch("folder")).unwrap();
    symlink(outside.path().join("diary.md"), door.scratch("link.md")).unwrap();
    grant(&door, door.home().parent().unwrap(), true).await;
    door.assistant.settle().await.unwrap();
    assert_eq!(found(&door, "heron").await, ["mine.md"]);
}

#[tokio::test]
async fn a_missing_folder_says_so_and_a_folder_within_another_gives_each_file_once() {
    let door = Door::open().await;
    let folder = indexed(&door, &[("inner/a.md", b"heron")]).await;
    grant(&door, &folder.join("inner"), true).await;
    door.assistant.settle().await.unwrap();
    assert_eq!(found(&door, "heron").await, ["a.md"]);

    fs::remove_dir_all(&folder).unwrap();
    door.assistant.settle().await.unwrap();
    let status = door.assistant.notes().note_folders().unwrap().remove(0);
    assert_eq!((&*status.error.unwrap().code, status.running), ("not_found", false));
}

#[tokio::test]
async fn the_index_keeps_no_secret_and_no_forgotten_statement() {
    let door = Door::open().await;
    let (statement, key) =
        ("My sister Ottoline lives in Valparaiso", "ghp_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8");
    let text = format!("{statement}. The token is {key}");
    let file = indexed(&door, &[("family.md", text.as_bytes())]).await.join("family.md");
    assert_eq!(door.files_holding(&key[4..]), [""; 0]);
    assert!(!door.files_holding(statement).is_empty());

    let memory = door.assistant.memories().add_memory(statement.to_owned()).unwrap();
    door.assistant.forgetting().forget_memory(memory.id, false, None).unwrap();
    door.assistant.settle().await.unwrap();
    assert_eq!(door.files_holding(statement), [""; 0]);
    assert_eq!(found(&door, "family").await, ["family.md"]);
    assert_eq!(fs::read_to_string(file).unwrap(), text);
}

#[cfg(unix)]
#[tokio::test]
async fn a_file_is_not_blamed_for_a_worker_that_cannot_start() {
    let program = tempfile::TempDir::new().unwrap();
    let worker = program.path().join("factotum");
    let chosen = worker.clone();
    let door = Door::open_with(move |options| options.worker.clone_from(&chosen)).await;
    indexed(&door, &[("a.pdf", &pdf(&["walrus"]))]).await;
    let skipped = door.assistant.notes().note_folders().unwrap().remove(0).skipped;
    assert_eq!(&*skipped[0].reason.code, "worker_failed");

    std::os::unix::fs::symlink(factotum_tests::build_folder().join("factotum"), worker).unwrap();
    door.assistant.settle().await.unwrap();
    assert_eq!(found(&door, "walrus").await, ["a.pdf"]);
}
