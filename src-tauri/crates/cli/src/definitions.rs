//! Listing agent and workflow files.

use assistant::DefinitionRow;
use base::text;
use clap::Subcommand;

use crate::output::{Output, explained};

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// List the agents, with any warnings and any files that couldn't be loaded
    List,
}

pub(crate) fn list(output: &mut Output, rows: Vec<DefinitionRow>) {
    for row in rows {
        let (name, file) = (&row.about.name, &row.id);
        output.record(&row, || match &row.problem {
            Some(problem) => {
                let problem = explained(problem);
                text!(
                    "{file} could not be loaded. {problem}",
                    "{file} 未能加载。{problem}",
                    problem
                )
            }
            None => {
                let description = &row.about.description;
                text!("{name}  {description}", "{name}  {description}", description)
            }
        });
        for warning in &row.about.warnings {
            output.say(&text!("  Warning: {warning}", "  警告：{warning}", warning));
        }
    }
}
