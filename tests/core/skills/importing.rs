use std::io::Write;

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::*;

fn archive(door: &Door, name: &str, files: &[(&str, &[u8])]) -> Value {
    let path = door.scratch(name);
    let mut zip = ZipWriter::new(fs::File::create(&path).expect("a file"));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, contents) in files {
        zip.start_file(name, options).expect("an entry");
        zip.write_all(contents).expect("its contents");
    }
    zip.add_symlink("link", path.display(), options).expect("a link");
    zip.finish().expect("an archive");
    json!({ "path": path })
}

fn leftovers(door: &Door) -> usize {
    fs::read_dir(door.home().join("skills")).expect("the folder").count()
}

#[tokio::test]
async fn a_folder_an_archive_and_a_lone_file_each_import() {
    let door = Door::open().await;
    write(door.scratch("trip/SKILL.md"), manifest("trip", "Use when packing"));
    for file in ["trip/references/list.md", "trip/.git/config", "notes/other.txt"] {
        write(door.scratch(file), "Text");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(door.scratch("notes"), door.scratch("trip/notes")).unwrap();
    let sources = [
        (json!({ "path": door.scratch("trip") }), "trip", json!(["references/list.md"])),
        (
            archive(&door, "菜谱.zip", &[("SKILL.md", b"Cook"), ("a.txt", b"A")]),
            "菜谱",
            json!(["a.txt"]),
        ),
        (json!({ "path": write(door.scratch("notes/SKILL.md"), "Note") }), "notes", json!([])),
    ];

    for (source, name, files) in sources {
        let imported = door.call("import_skills", source.clone()).await["imported"][0].take();
        assert_eq!((&imported["name"], &imported["active"]), (&json!(name), &json!(true)));
        assert_eq!(door.call("read_skill", json!({ "id": imported["id"] })).await["files"], files);
        assert_eq!(door.refusal("import_skills", source).await, "skill_exists");
    }
    assert_eq!(leftovers(&door), 3);
}

#[tokio::test]
async fn a_collection_imports_what_it_can_and_names_the_rest() {
    let door = Door::open().await;
    let mine = put(&door, "mine", "My own words");
    let files: [(&str, &[u8]); 4] = [
        ("main/skills/broken/SKILL.md", b"---\nname: broken"),
        ("main/skills/good/SKILL.md", b"---\nname: ../../good\n---\nGood"),
        ("main/skills/mine/SKILL.md", b"Their words"),
        ("__MACOSX/main/SKILL.md", b"\0"),
    ];

    let outcome = door
        .assistant
        .skills()
        .import_skills(archive(&door, "all.zip", &files)["path"].as_str().unwrap().into())
        .unwrap();
    let skipped: Vec<_> =
        outcome.skipped.iter().map(|one| (&*one.name, &*one.reason.code)).collect();
    assert_eq!(skipped, [("broken", "unclosed_frontmatter"), ("mine", "skill_exists")]);
    assert_eq!(Path::new(&outcome.imported[0].id), door.home().join("skills/good/SKILL.md"));
    assert_eq!(fs::read_to_string(mine).unwrap(), "My own words");
}

#[tokio::test]
async fn a_bad_source_is_refused_and_leaves_nothing() {
    let door = Door::open().await;
    let names: Vec<_> = (0..5_000).map(|number| number.to_string()).collect();
    let crowd: Vec<_> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    write(door.scratch("heavy/SKILL.md"), "Heavy");
    fs::File::create(door.scratch("heavy/film")).unwrap().set_len(101 << 20).unwrap();
    let cases = [
        (archive(&door, "out.zip", &[("SKILL.md", b"A"), ("../../out", b"A")]), "unsafe_archive"),
        (archive(&door, "none.zip", &[("README.md", b"A")]), "no_skill"),
        (archive(&door, "crowd.zip", &crowd), "too_large"),
        (json!({ "path": door.scratch("heavy") }), "too_large"),
        (json!({ "path": write(door.scratch("fake.zip"), "Not an archive") }), "bad_archive"),
        (json!({ "path": door.scratch("absent") }), "file_error"),
    ];

    for (source, code) in cases {
        assert_eq!(door.refusal("import_skills", source).await, code);
        assert_eq!(leftovers(&door), 0);
    }
}
