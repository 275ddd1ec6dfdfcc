//! Listing agent and workflow files.

use assistant::DefinitionRow;
use base::{Text, text};
use clap::Subcommand;

use crate::output::{Output, explained};

#[derive(Subcommand)]
pub(crate) enum Agents {
    /// List the agents, with their warnings and the files that did not load
    List,
}

pub(crate) fn list(output: &mut Output, rows: Vec<DefinitionRow>) {
    for row in rows {
        let (name, file) = (&row.about.name, &row.id);
        output.record(&row, || match &row.problem {
            Some(problem) => {
                let Text { en, zh } = explained(problem);
                text!("{file} did not load. {en}", "{file} 未能加载。{zh}")
            }
            None => {
                let Text { en, zh } = &row.about.description;
                text!("{name}  {en}", "{name}  {zh}")
            }
        });
        for Text { en, zh } in &row.about.warnings {
            output.say(&text!("  Warning: {en}", "  警告：{zh}"));
        }
    }
}
