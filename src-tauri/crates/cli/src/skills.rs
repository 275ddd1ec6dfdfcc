//! `factotum skills`.

use assistant::{Assistant, SkillRow, SkillSource};
use base::{Error, Result, Text, shorten, text};
use clap::Subcommand;
use serde_json::{Value, json};

use crate::output::{Output, explained};

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// List all skills, and explain why any couldn't be loaded
    List,
    /// Copy the skills in a folder, a zip archive or a SKILL.md to your skills folder
    Import {
        /// A folder, a zip archive or a SKILL.md file
        path: String,
    },
}

pub(crate) fn run(assistant: &Assistant, output: &mut Output, verb: Verb) -> Result<()> {
    match verb {
        Verb::List => list(assistant, output),
        Verb::Import { path } => import(assistant, output, path),
    }
}

fn list(assistant: &Assistant, output: &mut Output) -> Result<()> {
    let folders = assistant.skills().skill_folders()?;
    print(output, &assistant.skills().list_skills()?);
    for problem in folders.into_iter().filter_map(|folder| folder.problem) {
        output.warn(&explained(&problem));
    }
    Ok(())
}

fn import(assistant: &Assistant, output: &mut Output, path: String) -> Result<()> {
    let import = assistant.skills().import_skills(path)?;
    print(output, &import.imported);
    for skipped in &import.skipped {
        let (name, reason) = (&skipped.name, explained(&skipped.reason));
        output.warn(&text!("Skipped {name}: {reason}", "已跳过 {name}：{reason}", reason));
    }
    if import.imported.is_empty() {
        return Err(Error::new(
            "nothing_imported",
            text!("No skills were imported.", "没有导入任何技能。"),
            text!(
                "Fix the problems listed above, and import again.",
                "请修正被跳过的技能后重新导入。"
            ),
        ));
    }
    Ok(())
}

fn print(output: &mut Output, skills: &[SkillRow]) {
    for skill in skills {
        output.record(&record(skill), || lines(skill));
    }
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
    let mut lines = vec![state.map(|state| format!("/{command}{state}"))];
    if *summary != Text::default() {
        lines.push(summary.map(|summary| shorten(summary.lines().next().unwrap_or_default(), 160)));
    }
    let warnings = skill.warnings.iter().map(|warning| warning.message.clone());
    for remark in skill.problems.iter().map(explained).chain(warnings) {
        lines.push(text!("! {remark}", "! {remark}", remark));
    }
    Text::join(lines, "\n    ", "\n    ")
}
