//! `factotum skills`.

use assistant::{Assistant, SkillRow, SkillSource};
use base::{Error, Language, Result, Text, shorten, text};
use clap::Subcommand;
use serde_json::{Value, json};

use crate::output::{Output, explained};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List every skill, with the reason for any that failed to load
    List,
    /// Copy the skills in a folder, a zip archive or a SKILL.md to your skills folder
    Import { path: String },
}

pub(crate) async fn run(
    assistant: &Assistant,
    output: &mut Output,
    command: Command,
) -> Result<()> {
    let is_import = matches!(command, Command::Import { .. });
    let (skills, notes): (_, Vec<_>) = match command {
        Command::List => {
            let folders = assistant.skills().skill_folders()?.into_iter();
            let problems = folders.filter_map(|folder| folder.problem);
            (
                assistant.skills().list_skills()?,
                problems.map(|problem| explained(&problem)).collect(),
            )
        }
        Command::Import { path } => {
            let import = assistant.skills().import_skills(path)?;
            let skipped = import.skipped.iter().map(|skipped| {
                let (name, Text { en, zh }) = (&skipped.name, explained(&skipped.reason));
                text!("Skipped {name}: {en}", "已跳过 {name}：{zh}")
            });
            (import.imported, skipped.collect())
        }
    };
    skills.iter().for_each(|skill| output.record(&record(skill), || lines(skill)));
    notes.iter().for_each(|note| output.warn(note));
    if is_import && skills.is_empty() {
        return Err(Error::new(
            "nothing_imported",
            text!("No skill was imported.", "没有导入任何技能。"),
            text!("Mend what was skipped, and import it again.", "请修正被跳过的技能后重新导入。"),
        ));
    }
    Ok(())
}

fn record(skill: &SkillRow) -> Value {
    json!({
        "name": skill.name,
        "description": skill.description,
        "path": skill.id,
        "problems": skill.problems.iter().map(explained).collect::<Vec<_>>(),
        "warnings": skill.warnings.iter().map(|warning| &warning.message).collect::<Vec<_>>(),
        "built_in": skill.source == SkillSource::BuiltIn,
        "source": skill.source,
        "command": skill.command,
        "alias": skill.alias,
        "triggers": skill.triggers,
        "enabled": skill.enabled,
        "active": skill.active,
    })
}

fn lines(skill: &SkillRow) -> Text {
    let SkillRow { command, id, summary, .. } = skill;
    let state = match skill.source {
        _ if !skill.problems.is_empty() => text!(" (not loaded: {id})", "（未能加载：{id}）"),
        _ if !skill.enabled => text!(" (off)", "（已停用）"),
        SkillSource::BuiltIn => text!(" (built in)", "（内置）"),
        SkillSource::Own | SkillSource::Folder => Text::default(),
    };
    let warnings = skill.warnings.iter().map(|warning| warning.message.clone());
    let notes: Vec<_> = skill.problems.iter().map(explained).chain(warnings).collect();
    let written = |language| {
        let mut lines = vec![format!("/{command}{}", state.get(language))];
        lines.extend(summary.get(language).lines().next().map(|line| shorten(line, 160)));
        lines.extend(notes.iter().map(|note| format!("! {}", note.get(language))));
        lines.join("\n    ")
    };
    Text { en: written(Language::En), zh: written(Language::Zh) }
}
