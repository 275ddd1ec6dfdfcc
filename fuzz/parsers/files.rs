use std::{
    io::{Cursor, Write},
    sync::LazyLock,
};

use documents::Outline;
use exchange::{Format, Options};
use jiff::ZonedDateTime;
use when::DateOrder;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

static NOW: LazyLock<ZonedDateTime> =
    LazyLock::new(|| "2027-03-08T09:00[America/New_York]".parse().expect("a time"));

/// Whatever is imported can be exported, and no task is lost on the way back in.
pub(crate) fn tasks(format: Format, text: &str) {
    let read = |format, text: &str| {
        let order = DateOrder::MonthFirst;
        let options = Options { now: NOW.clone(), order, format, stated_order: Some(order) };
        exchange::read("tasks", text.as_bytes(), &options).map(|reading| reading.items)
    };
    read(None, text).ok();
    let Some(items) = read(Some(format), text).ok().filter(|items| !items.is_empty()) else {
        return;
    };
    assert!(items.iter().enumerate().all(|(index, item)| item.parent < Some(index)));
    let outputs = [Format::Todoist, Format::TodoTxt, Format::Ical, Format::Csv, Format::Markdown];
    let output = outputs[text.len() % outputs.len()];
    let written = exchange::write(output, &items, &NOW).expect("an export");
    let again = read(Some(output), &written).expect("its own export");
    assert_eq!(again.len(), items.len(), "{items:?} as {output}: {written:?}");
}

/// The parts are split at `~`, and packed here: no mutation would get past a zip's checksums.
pub(crate) fn docx(text: &str) {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, xml) in ["document", "styles", "numbering", "footnotes"].iter().zip(text.split('~'))
    {
        archive.start_file(format!("word/{name}.xml"), stored).expect("a part");
        archive.write_all(xml.as_bytes()).expect("room");
    }
    outline(documents::read("a.docx", archive.finish().expect("an archive").get_ref()));
}

pub(crate) fn html(text: &str) {
    outline(documents::read("a.html", text.as_bytes()));
    outline(documents::read_page("https://example.invalid/a", "text/html", None, text.as_bytes()));
}

fn outline(read: base::Result<String>) {
    let Ok(text) = read else { return };
    let outline = Outline::of(&text);
    outline.summary();
    let sections = outline.sections(20);
    let joined: String = sections.iter().flat_map(|one| one.text.split_whitespace()).collect();
    assert_eq!(joined, text.split_whitespace().collect::<String>());
}
