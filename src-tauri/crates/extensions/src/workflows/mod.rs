//! Workflow files: a graph of steps in YAML. This reads and checks them; `tools` runs them.

mod bounds;
mod capped;
mod causes;
mod clock;
mod code;
mod file;
mod input;
mod invocation;
mod references;
mod template;

use std::collections::BTreeSet;

use base::{Error, Result, Text, text};
use serde::{Deserialize, Serialize};

pub use self::{
    capped::{HANDLERS, Scope},
    input::{Input, Kind},
    invocation::{Invocation, QUALIFIED},
    template::{Template, Way, as_text},
};
use crate::{
    definitions::{About, Definition},
    digest::digest,
};

/// How every workflow's name on the wire begins.
pub const TOOL_PREFIX: &str = "workflow__";
/// The argument that asks what a workflow would do, without doing it.
pub const DRY_RUN: &str = "dry_run";

#[derive(Debug, Serialize, Deserialize)]
pub struct Workflow {
    pub about: About,
    pub triggers: Vec<String>,
    pub inputs: Vec<Input>,
    /// In the file's order.
    pub steps: Vec<Step>,
    pub output: Option<Template>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Step {
    pub id: String,
    pub title: Text,
    pub action: Action,
    pub when: Option<Template>,
    pub repeat: Repeat,
    pub if_empty: Option<Action>,
    pub if_failed: Option<Action>,
    /// The steps that it is said to follow.
    pub after: Vec<String>,
    /// The steps that it is told to wait for, and those whose results it uses.
    pub needs: BTreeSet<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Repeat {
    Once,
    ForEach { list: Template, max: usize },
    Until { condition: Template, max: usize },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Action {
    pub line: usize,
    pub work: Work,
    pub compensate: Option<Box<Action>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Work {
    /// `lookup` is the author's word that the tool changes nothing.
    Tool {
        name: String,
        with: Vec<(String, Template)>,
        lookup: bool,
    },
    Prompt(Template),
    Agent {
        name: String,
        task: Template,
    },
    Ask {
        question: Template,
        choices: Option<Template>,
        kind: Kind,
    },
    Value(Template),
}

impl Definition for Workflow {
    const FOLDER: &str = "workflows";
    const EXTENSIONS: &[&str] = &["yaml", "yml"];
    const BUILT_IN: &[(&str, &str)] =
        &[("morning-brief.yaml", include_str!("../../../../../workflows/morning-brief.yaml"))];

    fn parse(stem: &str, text: &str) -> Result<Self> {
        let mut workflow = file::read(stem, text)?;
        references::link(&mut workflow)?;
        Ok(workflow)
    }

    fn about(&self) -> &About {
        &self.about
    }
}

impl Workflow {
    /// Legal for every provider, whatever script the name is in.
    pub fn wire_name(&self) -> String {
        let name = &self.about.name;
        let is_legal = |c: &char| c.is_ascii_alphanumeric() || *c == '-';
        let kept: String = name.chars().filter(is_legal).take(40).collect();
        if kept == *name {
            return format!("{TOOL_PREFIX}{name}");
        }
        format!("{TOOL_PREFIX}{kept}_{}", &digest(name)[..10])
    }

    /// The fields of a step's result that anything reads, such as `id` for `booking.id`.
    pub fn fields_used(&self, step: &str) -> BTreeSet<String> {
        let templates = self.steps.iter().flat_map(Step::templates).chain(&self.output);
        let field = |path: &String| {
            Some(path.strip_prefix(step)?.strip_prefix('.')?.split('.').next()?.to_owned())
        };
        templates.flat_map(|template| &template.paths).filter_map(field).collect()
    }
}

impl Step {
    /// The step's own action, and then its fallbacks.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        [&self.action].into_iter().chain(&self.if_empty).chain(&self.if_failed)
    }

    fn templates(&self) -> impl Iterator<Item = &Template> {
        let repeat = match &self.repeat {
            Repeat::Once => None,
            Repeat::ForEach { list: it, .. } | Repeat::Until { condition: it, .. } => Some(it),
        };
        let actions = self.actions().flat_map(Action::and_compensation);
        self.when.iter().chain(repeat).chain(actions.flat_map(Action::templates))
    }
}

impl Action {
    pub fn and_compensation(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.compensate.as_deref())
    }

    fn templates(&self) -> Vec<&Template> {
        match &self.work {
            Work::Tool { with, .. } => with.iter().map(|(_, value)| value).collect(),
            Work::Prompt(it) | Work::Value(it) | Work::Agent { task: it, .. } => vec![it],
            Work::Ask { question, choices, .. } => [question].into_iter().chain(choices).collect(),
        }
    }
}

fn fault(line: usize, problem: Text, next: Text) -> Error {
    Error::new(
        "bad_workflow",
        text!("Line {line}: {problem}.", "第 {line} 行：{problem}。", problem),
        next,
    )
}
