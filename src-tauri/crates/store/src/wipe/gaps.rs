//! A b-tree page that was rebalanced keeps stale copies of rows in its unused middle. No statement
//! reaches those bytes, so they are zeroed in the file. SQLite never reads them, so a crash or a
//! reader at the same moment comes to no harm. See <https://sqlite.org/fileformat2.html>.

use std::{ops::Range, path::Path};

use rusqlite::{Connection, Transaction, TransactionBehavior, ffi};

use super::{Patience, file::RawFile, log};
use crate::{
    connection::open_existing,
    sql::{Db, Fault, Queries},
};

/// How many pages are zeroed while writers wait.
const BATCH: usize = 128;
/// Other pages begin with a page number, whose first byte is no b-tree's type below this.
const MAX_PAGES: i64 = 1 << 25;
/// The page at this offset is for locks, and on Windows cannot be read.
const LOCK_BYTE: i64 = 1 << 30;

pub(super) fn zero(db: &Connection, path: &Path, patience: &Patience) -> Db<()> {
    let (pages, checkpointer) = (Pages::of(db)?, open_existing(path)?);
    loop {
        let count = page_count(db)?;
        log::empty(path, patience)?;
        for (number, batch) in pages.with_stale_bytes(count)?.chunks(BATCH).enumerate() {
            if number > 0 {
                patience.pause()?;
            }
            while !zero_if_current(db, &checkpointer, &pages, batch)? {
                patience.pause()?;
            }
            pages.file.sync()?;
        }
        // Shrinking moves pages from the end of the file to places that may have been passed.
        if page_count(db)? >= count {
            return Ok(());
        }
    }
}

/// Does nothing while the log has a newer version of any page than the file has.
fn zero_if_current(
    db: &Connection,
    checkpointer: &Connection,
    pages: &Pages<'_>,
    batch: &[i64],
) -> Db<bool> {
    // Copied first, so that little is left to copy while writers wait.
    log::copy(checkpointer)?;
    let lock = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
    if !log::copy(checkpointer)? {
        return Ok(false);
    }
    let mut page = vec![0; pages.size as usize];
    for &offset in batch {
        pages.file.read(&mut page, offset)?;
        if let Some(gap) = stale_gap(&page) {
            page[gap].fill(0);
            pages.file.write(&page, offset)?;
        }
    }
    // Any commit makes the other connections drop their cached pages, which they would write back.
    lock.pragma_update(None, "user_version", lock.value::<i64>("PRAGMA user_version", [])?)?;
    lock.commit()?;
    Ok(true)
}

fn page_count(db: &Connection) -> Db<i64> {
    let count = db.value("PRAGMA page_count", [])?;
    if count < MAX_PAGES { Ok(count) } else { Err(Fault::of_code(ffi::SQLITE_TOOBIG, None)) }
}

struct Pages<'db> {
    file: RawFile<'db>,
    size: i64,
    /// In a database that can shrink, one page in this many is a map, which can look like a b-tree's.
    map_interval: Option<i64>,
}

impl<'db> Pages<'db> {
    fn of(db: &'db Connection) -> Db<Self> {
        const RESERVED_BYTES_AT: usize = 20;
        let size: i64 = db.value("PRAGMA page_size", [])?;
        let has_maps: bool = db.value("PRAGMA auto_vacuum", [])?;
        let (file, mut header) = (RawFile::of(db)?, [0; 100]);
        file.read(&mut header, 0)?;
        let usable = size - i64::from(header[RESERVED_BYTES_AT]);
        Ok(Self { file, size, map_interval: has_maps.then_some(usable / 5 + 1) })
    }

    /// Their offsets. It needs no lock, since a page without an erased row cannot regain it.
    fn with_stale_bytes(&self, count: i64) -> Db<Vec<i64>> {
        let (mut page, mut found) = (vec![0; self.size as usize], Vec::new());
        // The first page holds the schema.
        for number in (2..=count).filter(|&number| !self.is_special(number)) {
            let offset = (number - 1) * self.size;
            self.file.read(&mut page, offset)?;
            found.extend(stale_gap(&page).map(|_| offset));
        }
        Ok(found)
    }

    fn is_special(&self, number: i64) -> bool {
        let lock_page = LOCK_BYTE / self.size + 1;
        let is_map = |number: i64| self.map_interval.is_some_and(|every| (number - 2) % every == 0);
        // A map that would fall on the lock page comes after it.
        number == lock_page || is_map(number) || (number == lock_page + 1 && is_map(lock_page))
    }
}

/// What lies between a b-tree page's cell pointers and its cells, unless that is all zeros.
fn stale_gap(page: &[u8]) -> Option<Range<usize>> {
    static ZEROS: [u8; 1 << 16] = [0; 1 << 16];
    let header = match page[0] {
        2 | 5 => 12,
        10 | 13 => 8,
        _ => return None,
    };
    let number = |at: usize| usize::from(u16::from_be_bytes([page[at], page[at + 1]]));
    let (cells, content) = (number(3), number(5));
    let gap = header + 2 * cells..if content == 0 { ZEROS.len() } else { content };
    (*page.get(gap.clone())? != ZEROS[..gap.len()]).then_some(gap)
}
