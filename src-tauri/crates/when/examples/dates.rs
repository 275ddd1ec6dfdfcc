//! Scores quick add on `dates-en.jsonl`, `dates-zh.jsonl` and `dates-none.jsonl` in a folder.
//!
//! A row is `{"text", "now", "accept"}`. It is right when the due date read from the whole text is
//! one of `accept`, or, in a row without `accept`, when there is no due date.

use std::{env, error::Error, fs, path::Path};

use factotum_when::{Context, DateOrder, When, quick_add};
use jiff::civil::DateTime;
use serde::Deserialize;

#[derive(Deserialize)]
struct Row {
    text: String,
    now: DateTime,
    #[serde(default)]
    accept: Vec<When>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args().nth(1).ok_or("usage: dates FOLDER")?;
    for name in ["dates-en", "dates-zh", "dates-none"] {
        let path = Path::new(&folder).join(format!("{name}.jsonl"));
        let rows =
            fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        let (mut right, mut total) = (0, 0);
        for line in rows.lines().filter(|line| !line.trim().is_empty()) {
            let Row { text, now, accept } = serde_json::from_str(line)?;
            let due = quick_add(&text, &Context::in_utc(now, DateOrder::MonthFirst), &[], &[]).due;
            total += 1;
            if due.map_or(accept.is_empty(), |due| accept.contains(&due)) {
                right += 1;
            } else {
                println!("  miss: {text:?} at {now}: read {due:?}, wanted {accept:?}");
            }
        }
        println!("{name}: {right}/{total} ({:.1}%)", 100.0 * f64::from(right) / f64::from(total));
    }
    Ok(())
}
