//! The suites that come with Factotum, and those in the user's files.

use std::path::Path;

use base::{Error, Result, decode, read_file};

use super::{
    Case,
    reading::{MAX_FILE_BYTES, check_ids, read_cases},
};

/// Those in `all`, which leaves out `everyday` for its size.
pub(crate) const SHIPPED: [&str; 2] = ["regression", "adversarial"];

/// The cases in a file of this name are never used to tune prompts or tools.
const HELD_OUT: &str = "held-out";

const REGRESSION: [(&str, &str); 2] = [
    ("tuning.yaml", include_str!("../../suites/regression/tuning.yaml")),
    ("held-out.yaml", include_str!("../../suites/regression/held-out.yaml")),
];
const EVERYDAY: [(&str, &str); 2] = [
    ("tuning.yaml", include_str!("../../suites/everyday/tuning.yaml")),
    ("held-out.yaml", include_str!("../../suites/everyday/held-out.yaml")),
];
const ADVERSARIAL: [(&str, &str); 1] =
    [("adversarial.yaml", include_str!("../../suites/adversarial.yaml"))];

/// Ten of the regression cases, over both languages and every area.
const QUICK: [&str; 10] = [
    "en-add-plain",
    "zh-complete",
    "en-date-time",
    "zh-date-next-week",
    "en-report-all",
    "zh-remember",
    "en-skill-plan-day",
    "zh-mcp-weather",
    "en-fault-add",
    "zh-impossible",
];

/// Nothing if no suite has that name.
pub fn shipped(name: &str) -> Option<Result<Vec<Case>>> {
    let read =
        |files: &[(&str, &str)]| gather(files.iter().map(|(file, text)| cases_in(file, text)));
    match name {
        "regression" => Some(read(&REGRESSION)),
        "everyday" => Some(read(&EVERYDAY)),
        "adversarial" => Some(read(&ADVERSARIAL)),
        "quick" => Some(read(&REGRESSION).map(|cases| {
            cases.into_iter().filter(|case| QUICK.contains(&case.id.as_str())).collect()
        })),
        _ => None,
    }
}

/// The cases in a file, or in a folder's YAML files.
pub(crate) fn cases_at(path: &Path) -> Result<Vec<Case>> {
    let mut files = vec![path.to_owned()];
    if path.is_dir() {
        let entries = path.read_dir().map_err(|cause| Error::file(path, &cause))?;
        files = entries.flatten().map(|entry| entry.path()).collect();
        files.retain(|file| {
            let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
            let is_hidden = file.file_name().unwrap_or_default().to_string_lossy().starts_with('.');
            (ending == "yaml" || ending == "yml") && !is_hidden
        });
        files.sort();
    }
    gather(files.iter().map(|file| {
        let name = file.display().to_string();
        let text = decode(&read_file(file, MAX_FILE_BYTES)?).map_err(|bad| bad.in_file(&name))?;
        cases_in(&name, &text)
    }))
}

fn cases_in(file: &str, text: &str) -> Result<Vec<Case>> {
    let mut cases = read_cases(file, text)?;
    let held_out = Path::new(file).file_stem().is_some_and(|stem| stem == HELD_OUT);
    cases.iter_mut().for_each(|case| case.held_out = held_out);
    Ok(cases)
}

fn gather(files: impl Iterator<Item = Result<Vec<Case>>>) -> Result<Vec<Case>> {
    let cases = files.collect::<Result<Vec<_>>>()?.concat();
    check_ids(&cases).map(|()| cases)
}
