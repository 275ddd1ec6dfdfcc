use factotum_tests::terminal::Terminal;

use super::*;

#[tokio::test]
async fn skills_list_gives_one_line_to_each_skill_loaded_or_not() {
    let terminal = Terminal::open().await;
    let broken = write(terminal.home().join("skills/broken/SKILL.md"), "---\nname: broken\n");
    let source = write(terminal.folder.path().join("crop.md"), manifest("crop", "Crops images."));
    let imported = terminal.run(&["skills", "import", source.to_str().unwrap(), "--json"]).await;

    let listed = terminal.run(&["skills", "list", "--json"]).await;
    let records = listed.records();
    let (first, second) = (&records[0], &records[1]);
    assert_eq!((listed.code, records.len()), (0, 8));
    assert_eq!((&first["name"], &first["path"]), (&json!("broken"), &json!(broken)));
    assert!(first["problems"][0].as_str().unwrap().contains("line 1 is never closed"));
    assert_eq!(*second, imported.last());
    assert_eq!(
        (&second["description"], &second["problems"]),
        (&json!("Crops images."), &json!([]))
    );
    assert!(second["warnings"][0].as_str().unwrap().contains("Use when"));
    assert_eq!(records.iter().filter(|record| record["built_in"] == true).count(), 6);

    let for_people = terminal.run(&["skills", "list"]).await.stdout;
    assert!(for_people.contains("/broken (not loaded: "), "{for_people}");
    assert!(for_people.contains("/crop\n    Crops images.\n"), "{for_people}");
}

#[tokio::test]
async fn an_import_that_skips_every_skill_fails() {
    let terminal = Terminal::open().await;
    let folder = terminal.folder.path().join("theirs");
    for name in ["one", "two"] {
        write(folder.join(name).join("SKILL.md"), "---\nname: broken\n");
    }
    let imported = terminal.run(&["skills", "import", folder.to_str().unwrap(), "--json"]).await;
    assert_eq!((imported.code, &imported.last()["code"]), (1, &json!("nothing_imported")));
}
