//! Commands on workflow files and their runs. A workflow is started by sending `/name`.

use std::sync::Arc;

use agent::{Agent, Tool};
use base::{Error, Home, Result, Text, shorten, text};
use extensions::{
    definitions::{DefinitionRow, Definitions},
    skills::Skills,
    workflows::{QUALIFIED, Workflow},
};
use sandbox::Worker;
use store::{Store, Topic, TurnId, WorkflowRun};

use crate::{commands::commands, events::Events, settings::Settings};

pub struct Workflows {
    pub(crate) store: Arc<Store>,
    pub(crate) runner: Arc<Agent>,
    pub(crate) source: agent::Workflows,
}

#[commands]
impl Workflows {
    #[command("workflows")]
    #[reads(Workflows)]
    pub async fn list(&self) -> Result<Vec<DefinitionRow>> {
        let tools = self.runner.tools().await;
        Ok(self.source.files.list().into_iter().map(|row| self.reviewed(row, &tools)).collect())
    }

    fn read_workflow(&self, id: String) -> Result<String> {
        self.source.files.read(&id)
    }

    async fn save_workflow(
        &self,
        id: Option<String>,
        text: String,
        previous: Option<String>,
    ) -> Result<DefinitionRow> {
        let row = self.source.files.save(id.as_deref(), &text, previous.as_deref())?;
        Ok(self.reviewed(row, &self.runner.tools().await))
    }

    fn delete_workflow(&self, id: String) -> Result<()> {
        self.source.files.delete(&id)
    }

    #[reads(Workflows)]
    pub fn workflow_runs(&self, turn: TurnId) -> Result<Vec<WorkflowRun>> {
        self.store.workflow_runs().of_turn(turn)
    }
}

impl Workflows {
    /// Whether a message starts a workflow by itself, with no model.
    pub fn is_direct(&self, message: &str) -> bool {
        self.runner.is_direct(message)
    }

    /// The message that starts a workflow whatever skills there are, and its warnings.
    pub async fn invocation(&self, name: &str) -> Result<(String, Vec<Text>)> {
        let rows = self.list().await?;
        let found = self.source.files.find(name).map(|workflow| workflow.about.name.clone());
        let usable: Vec<_> = rows.into_iter().filter(|row| row.problem.is_none()).collect();
        if let Some(row) = usable.iter().find(|row| Some(&row.about.name) == found.as_ref()) {
            return Ok((format!("/{QUALIFIED}{}", row.about.name), row.about.warnings.clone()));
        }
        Err(self.source.files.problem_of(name).unwrap_or_else(|| {
            let names = usable.iter().map(|row| &*row.about.name).collect::<Vec<_>>().join(", ");
            let name = shorten(name, 80);
            let next = text!(
                "Choose one of these: {names}. Listing the workflows shows any file that did not load.",
                "请从以下工作流中选择：{names}。列出工作流可查看未能加载的文件。"
            );
            Error::new(
                "not_found",
                text!("There is no workflow called {name}.", "没有名为 {name} 的工作流。"),
                next,
            )
        }))
    }

    /// What a step can do depends on the tools that there are now, so a file alone cannot say.
    fn reviewed(&self, mut row: DefinitionRow, tools: &[Arc<dyn Tool>]) -> DefinitionRow {
        let source = &self.source;
        if let Some(workflow) = source.files.find(&row.about.name).filter(|_| row.problem.is_none())
        {
            row.about.warnings.extend(source.warnings(&workflow, tools));
        }
        row
    }
}

/// `worker` must not be the one that reads documents, or a template could wait for a slow one.
pub(crate) fn source(
    home: Home,
    worker: Worker,
    skills: Arc<Skills>,
    settings: Arc<Settings>,
    events: &Events,
) -> agent::Workflows {
    let parser = worker.clone();
    let files = Definitions::with_parser(
        home,
        move |stem: &str, text: &str| Workflow::parse_in(&parser, stem, text),
        events.announcer(Topic::Workflows),
    );
    agent::Workflows::new(files, skills, worker, move || settings.language())
}
