//! The zip files that apps give as backups: Todoist's, with a CSV for each project, and Takeout.

use std::io::{Cursor, Read};

use base::{Error, Result, shorten, text};
use zip::ZipArchive;

use crate::{
    detect,
    file::{self, MAX_BYTES, Options},
    format::Format,
    intake::{too_large, within_limit},
    reading::{Problem, Reading},
};

const MAX_FILES: usize = 10_000;
/// What apps put in a zip. Another table or list in one is as likely to be something else.
const BACKUPS: [Format; 3] = [Format::Todoist, Format::TickTick, Format::Google];

pub(crate) fn is_zip(file_name: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || file_name.to_lowercase().ends_with(".zip")
}

pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Reading> {
    let mut whole: Option<Reading> = None;
    let mut left_out = Vec::new();
    for (name, bytes) in files(bytes)? {
        let text = file::text(&bytes).ok();
        let found = text.as_deref().and_then(|text| detect::format(&name, text).ok());
        let is_wanted = |found: &Format| BACKUPS.contains(found) || options.format.is_some();
        let Some((text, found)) = text.zip(found.filter(is_wanted)) else {
            left_out.push(name);
            continue;
        };
        let format = options.format.unwrap_or(found);
        let reading = file::read_text(&name, &text, format, options);
        let reading = reading.map_err(|error| file::in_part(&name, error))?;
        let whole = whole.get_or_insert_with(|| Reading::empty(format));
        whole.append(&name, reading);
        within_limit(whole.items.len())?;
    }
    let mut whole = whole.ok_or_else(no_backup)?;
    if !left_out.is_empty() {
        let names = shorten(&left_out.join(", "), 200);
        let reason = text!(
            "These files in the zip file are not task backups, so they were not imported: {names}",
            "压缩包中的这些文件不是任务备份，未导入：{names}"
        );
        whole.warnings.push(Problem { line: 0, reason });
    }
    Ok(whole)
}

/// The name and content of each CSV and JSON file.
fn files(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable())?;
    if zip.len() > MAX_FILES {
        return Err(too_large(text!(
            "The zip file contains more than {MAX_FILES} files.",
            "压缩包中的文件超过了 {MAX_FILES} 个。"
        )));
    }
    let (mut files, mut room) = (Vec::new(), MAX_BYTES);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|_| unreadable())?;
        let path = base::decode(entry.name_raw()).map_err(|_| unreadable())?;
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        let is_data = [".csv", ".json"].iter().any(|end| name.to_lowercase().ends_with(end));
        // macOS adds a hidden file of the same name to each.
        if !is_data || name.starts_with("._") {
            continue;
        }
        let size = entry.size();
        room = room.checked_sub(size).ok_or_else(file::past_the_size_limit)?;
        let mut content = Vec::new();
        // One byte more than it claims shows a false size, and lets the checksum be checked.
        let read = entry.take(size + 1).read_to_end(&mut content);
        read.ok().filter(|read| *read as u64 == size).ok_or_else(unreadable)?;
        files.push((name, content));
    }
    Ok(files)
}

fn unreadable() -> Error {
    Error::new(
        "unreadable_archive",
        text!("The zip file is damaged or protected by a password.", "压缩包已损坏或设有密码。"),
        text!(
            "Download it again, or unzip it and import the files in it.",
            "请重新下载，或先解压再导入其中的文件。"
        ),
    )
}

fn no_backup() -> Error {
    Error::new(
        "unknown_format",
        text!(
            "This zip file does not contain a backup from Todoist, TickTick or Google Tasks.",
            "这个压缩包中没有 Todoist、滴答清单或 Google Tasks 的备份。"
        ),
        text!(
            "Unzip it and import the files inside. If it is a full export from Factotum, use Settings > Data or `factotum backup import`.",
            "请先解压，再导入其中的文件。如果是 Factotum 导出的全部数据，请使用“设置 > 数据”或 `factotum backup import`。"
        ),
    )
}
