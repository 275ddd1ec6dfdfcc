use std::io::{Cursor, Write};

use factotum_exchange::{Format, MAX_BYTES, read};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::*;

const HEADER: &str = "TYPE,CONTENT,INDENT,DATE\n";

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).expect("an entry");
        zip.write_all(text.as_bytes()).expect("its text");
    }
    zip.finish().expect("a zip").into_inner()
}

#[test]
fn each_file_of_a_todoist_backup_is_a_project() {
    let zip = zipped(&[
        ("Inbox [1].csv", &format!("{HEADER}task,Call,1,\n")),
        ("backup/装修 [6Xa].csv", &format!("{HEADER}task,Paint,1,someday soon\ntask,Sand,2,\n")),
        ("__MACOSX/backup/._装修 [6Xa].csv", "\0\u{5}"),
        ("Empty [3].csv", HEADER),
        ("contacts.csv", "name,phone\nA,1\n"),
    ]);
    let reading = read("Todoist backup", &zip, &options()).unwrap();
    let places = reading.items.iter().map(|it| (&*it.title, it.project.as_deref(), it.parent));
    let expected =
        [("Call", None, None), ("Paint", Some("装修"), None), ("Sand", Some("装修"), Some(1))];
    assert_eq!((reading.format, places.collect::<Vec<_>>()), (Format::Todoist, expected.into()));
    assert_eq!(reading.projects[0].name, "Empty");
    let warnings: Vec<_> = reading.warnings.iter().map(|it| it.located().en).collect();
    assert!(warnings[0].starts_with("Line 2: 装修 [6Xa].csv: DATE"), "{warnings:?}");
    assert!(warnings[1].ends_with("not imported: contacts.csv"), "{warnings:?}");
}

#[test]
fn takeout_is_read_without_unzipping_it() {
    let tasks =
        r#"{"kind":"tasks#taskLists","items":[{"title":"Home","items":[{"title":"Call"}]}]}"#;
    let zip =
        zipped(&[("Takeout/archive_browser.html", "<p>"), ("Takeout/任务/Tasks.json", tasks)]);
    let reading = read("takeout.zip", &zip, &options()).unwrap();
    assert_eq!((reading.format, titles(&reading.items)), (Format::Google, vec!["Call"]));
    assert!(reading.warnings.is_empty());
}

#[test]
fn a_zip_that_is_cut_short_too_large_or_of_something_else_is_refused() {
    let mut zip = zipped(&[("Home.csv", &format!("{HEADER}task,Call,1,\n"))]);
    assert_eq!(&*refusal("a.zip", &zip[..zip.len() / 2]).code, "unreadable_archive");
    assert_eq!(&*refusal("a.zip", zipped(&[("a.csv", "title\nA\n")])).code, "unknown_format");

    let size = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    for (claimed, code) in [(MAX_BYTES as u32 + 1, "file_too_large"), (5, "unreadable_archive")] {
        zip[size..size + 4].copy_from_slice(&claimed.to_le_bytes());
        assert_eq!(&*refusal("a.zip", &zip).code, code);
    }
}
