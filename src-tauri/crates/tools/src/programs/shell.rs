use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use agent::{Calling, Effect, Output, Preview, Review, Scene};
use base::{Code, Error, Result, Text, one_line, shorten, text};
use sandbox::{Finished, Folders, Limits};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{FileLink, Outcome};
use walkdir::{DirEntry, WalkDir};

use super::MAX_SHOWN;
use crate::{
    declare::{BuiltIn, Kit},
    reach::Reach,
};

const USUAL_SECONDS: u64 = 60;
const MAX_SECONDS: u64 = 600;
const OUTPUT_MIB: usize = 1;
const MAX_FILES_COMPARED: usize = 10_000;
const MAX_FILES_SHOWN: usize = 20;

#[derive(Deserialize, JsonSchema)]
pub(super) struct RunShell {
    #[schemars(length(min = 1, max = 30_000))]
    command: String,
    /// Only if it needs the network
    network: Option<bool>,
    /// Seconds, 60 if omitted
    #[schemars(range(min = 1, max = MAX_SECONDS))]
    timeout: Option<u64>,
}

impl BuiltIn for RunShell {
    const NAME: &str = "run_shell";
    const TITLE: [&str; 2] = ["Run a command", "运行命令"];
    const DESCRIPTION: &str = if cfg!(windows) {
        "Run a PowerShell command in this chat's workspace folder."
    } else {
        "Run a bash command in this chat's workspace folder. It can use installed programs, \
        granted folders (by absolute path, not ~) and the loaded skill's folder, and nothing else."
    };
    const EFFECT: Effect = Effect::Outside;
    const SAYS_WHEN_IT_ACTS: bool = true;
    const TRIGGERS: &[&str] = &[
        "run this shell command",
        "run the python program",
        "unzip the archive in the terminal",
        "运行这条命令",
        "在终端里执行",
        "运行 Python 程序",
    ];
    const REPEATABLE: bool = true;
    // The command's own limit comes first, and keeps what it printed.
    const LIMIT: Duration = Duration::from_secs(MAX_SECONDS + 30);

    fn doing(&self) -> Option<Text> {
        let command = shorten(self.command.trim().lines().next()?, 60);
        Some(text!("Running {command}…", "正在运行 {command}…"))
    }

    fn review(&self, scene: &Scene, kit: &Kit) -> Result<Review> {
        let (folders, confined) = (folders(scene)?, kit.sandbox.check().is_ok());
        let writable = folders.writable().iter().map(|path| path.display().to_string()).collect();
        let network = self.network == Some(true) || !confined;
        let preview = Preview::Shell { command: self.command.clone(), network, confined, writable };
        Ok(Review { preview: Some(preview), must_ask: network, verb: None })
    }

    async fn run(self, call: &Calling, kit: &Kit) -> Result<Output> {
        let (folders, seconds) = (folders(call)?, self.timeout.unwrap_or(USUAL_SECONDS));
        if let Some(workspace) = &folders.working {
            std::fs::create_dir_all(workspace).map_err(|cause| Error::file(workspace, &cause))?;
        }
        let survey = || {
            let workspace = folders.working.clone();
            base::blocking(move || Ok(workspace.as_deref().map(survey).unwrap_or_default()))
        };
        let before = survey().await?;
        let limits = Limits { time: Duration::from_secs(seconds), output: OUTPUT_MIB << 20 };
        let network = self.network == Some(true);
        call.act_outside()?;
        let finished = match kit.sandbox.run(&self.command, &folders, network, limits).await {
            Ok(finished) => finished,
            Err(could_not_start) => return call.did_not_act().and(Err(could_not_start)),
        };
        let changed =
            survey().await?.into_iter().filter(|(path, now)| before.get(path) != Some(now));
        let files = changed
            .take(MAX_FILES_SHOWN)
            .map(|(path, (bytes, _))| FileLink { path: path.display().to_string(), bytes });
        Ok(report(&self.command, &finished, seconds, files.collect()))
    }
}

fn folders(scene: &Scene) -> Result<Folders> {
    let Reach { workspace, grants, skill, linked: mut hidden, .. } = Reach::of(scene)?;
    // As it was given, so that the links on the way to it are kept in place too.
    hidden.push(scene.store.home().path().to_owned());
    let granted = grants.into_iter().map(|grant| (grant.path, grant.writable)).collect();
    Ok(Folders { working: workspace, granted, reference: skill, hidden })
}

/// The size and time of each file. Links are left out, as are the likes of `.git`.
fn survey(workspace: &Path) -> BTreeMap<PathBuf, (u64, Option<SystemTime>)> {
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(workspace).sort_by_file_name().into_iter().filter_entry(is_shown);
    let measure = |entry: DirEntry| {
        let file = entry.metadata().ok().filter(std::fs::Metadata::is_file)?;
        Some((entry.into_path(), (file.len(), file.modified().ok())))
    };
    entries.flatten().take(MAX_FILES_COMPARED).filter_map(measure).collect()
}

fn report(command: &str, finished: &Finished, seconds: u64, files: Vec<FileLink>) -> Output {
    let Finished { code, stdout, stderr, .. } = finished;
    let command = shorten(&one_line(command), 60);
    let error = cut_short(finished, seconds);
    let line = match (&error, code) {
        (Some(error), _) => error.message.clone(),
        (None, Some(0)) => text!("Ran “{command}”", "已运行“{command}”"),
        (None, Some(code)) => {
            text!("“{command}” ended with code {code}", "“{command}”已结束，退出码为 {code}")
        }
        (None, None) => text!("“{command}” was stopped", "“{command}”已被终止"),
    };
    let mut data = match &error {
        Some(error) => json!({ "error": error.plain(base::Language::En) }),
        None => json!({ "exit_code": code }),
    };
    if !files.is_empty() {
        data["files"] = files.iter().map(|file| file.path.as_str()).collect();
    }
    (data["stderr"], data["stdout"]) = (json!(stderr), json!(stdout));
    let printed = [stdout, stderr].map(|stream| shorten(stream.trim_end(), MAX_SHOWN)).join("\n");
    let text = Some(printed.trim_matches('\n').to_owned()).filter(|text| !text.is_empty());
    Output { data, outcome: Outcome { line, text, files, error, ..Outcome::default() } }
}

fn cut_short(finished: &Finished, seconds: u64) -> Option<Error> {
    if finished.flooded {
        return Some(Error::new(
            "too_much_output",
            text!(
                "The command was stopped because it printed more than {OUTPUT_MIB} MiB.",
                "命令的输出超过 {OUTPUT_MIB} MiB，已被终止。"
            ),
            text!("Print less, or send the output to a file.", "请减少输出，或将其写入文件。"),
        ));
    }
    finished.timed_out.then(|| {
        Error::new(
            Code::Timeout,
            text!(
                "The command was stopped after {seconds} seconds.",
                "命令运行超过 {seconds} 秒，已被终止。"
            ),
            text!(
                "Check what the command has already done. Its timeout can be raised to at most {MAX_SECONDS} seconds.",
                "请先确认它已完成的部分。时限最长可设为 {MAX_SECONDS} 秒。"
            ),
        )
    })
}
