//! A full-text index finds each of its pages by a key, the start of the page's first term, and keeps
//! that key when the term is deleted. See "FTS5 Data Structures" in <https://sqlite.org/fts5.html>.

use rusqlite::{Connection, Params, Transaction, TransactionBehavior, params};

use crate::sql::{Db, Queries};

/// How many keys are renewed while writers wait.
const BATCH: usize = 50;

struct StaleKey {
    segment: i64,
    key: Vec<u8>,
    /// Absent if the page has been merged into another segment.
    first_term: Option<Vec<u8>>,
}

/// Gives each such page the term that is now its first as its key.
pub(super) fn renew(db: &Connection) -> Db<()> {
    let sql =
        "SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts5 (%'";
    for index in db.values::<String>(sql, [])? {
        for batch in stale_keys(db, &index, "true", [])?.chunks(BATCH) {
            let lock = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
            batch.iter().try_for_each(|seen| renew_one(&lock, &index, seen))?;
            lock.commit()?;
            std::thread::sleep(super::PAUSE);
        }
    }
    Ok(())
}

fn renew_one(db: &Connection, index: &str, seen: &StaleKey) -> Db<()> {
    const ROW: &str = "segid = ?1 AND term = ?2";
    // It is read again, since it was seen without the lock.
    for StaleKey { segment, key, first_term } in
        stale_keys(db, index, ROW, params![seen.segment, seen.key])?
    {
        match first_term {
            Some(term) => {
                let sql = format!("UPDATE {index}_idx SET term = ?3 WHERE {ROW}");
                db.run(&sql, params![segment, key, term])?
            }
            None => {
                db.run(&format!("DELETE FROM {index}_idx WHERE {ROW}"), params![segment, key])?
            }
        };
    }
    Ok(())
}

fn stale_keys(
    db: &Connection,
    index: &str,
    condition: &str,
    values: impl Params,
) -> Db<Vec<StaleKey>> {
    let sql = format!(
        "SELECT segid, term, block FROM {index}_idx
         LEFT JOIN {index}_data ON id = (segid << 37) + (pgno >> 1)
         WHERE length(term) > 0 AND {condition}"
    );
    let keys = db.rows(&sql, values, |row| {
        let (key, leaf): (Vec<u8>, Option<Vec<u8>>) = (row.get(1)?, row.get(2)?);
        let term = leaf.as_deref().and_then(first_term);
        let is_stale =
            term.map_or(leaf.is_none(), |term| term > &key[..] && !term.starts_with(&key));
        let (segment, first_term) = (row.get(0)?, term.map(<[u8]>::to_vec));
        Ok(is_stale.then_some(StaleKey { segment, key, first_term }))
    })?;
    Ok(keys.into_iter().flatten().collect())
}

/// A leaf's header says where its footer is, and that begins with where its first term is.
fn first_term(leaf: &[u8]) -> Option<&[u8]> {
    let footer = usize::from(u16::from_be_bytes([*leaf.get(2)?, *leaf.get(3)?]));
    let (start, _) = varint(leaf.get(footer..)?)?;
    let (length, rest) = varint(leaf.get(start..)?)?;
    rest.get(..length)
}

/// A number of up to four bytes, and what follows it.
fn varint(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let last = bytes.iter().take(4).position(|byte| byte & 0x80 == 0)?;
    let (digits, rest) = bytes.split_at(last + 1);
    Some((digits.iter().fold(0, |number, byte| number << 7 | usize::from(byte & 0x7f)), rest))
}
