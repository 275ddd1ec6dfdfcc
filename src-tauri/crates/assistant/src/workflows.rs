//! Commands on workflow files and their runs. A workflow is started by sending `/name`.

use std::sync::Arc;

use agent::{Runner, Tool};
use base::{Error, Home, Result, Text, shorten, text};
use extensions::{
    definitions::{DefinitionRow, Definitions},
    workflows::{QUALIFIED, Workflow},
};
use sandbox::Worker;
use store::{Store, Topic, TurnId, WorkflowRun};
use tools::Slash;

use crate::{commands::commands, events::Events};

pub struct Workflows {
    pub(crate) store: Arc<Store>,
    pub(crate) runner: Arc<Runner>,
    pub(crate) slash: Slash,
    pub(crate) source: tools::Workflows,
}

#[commands]
impl Workflows {
    #[command("workflows")]
    #[reads(Workflows)]
    pub fn list(&self) -> Result<Vec<DefinitionRow>> {
        let tools = self.runner.tools();
        Ok(self.slash.workflows.list().into_iter().map(|row| self.reviewed(row, &tools)).collect())
    }

    fn read_workflow(&self, id: String) -> Result<String> {
        self.slash.workflows.read(&id)
    }

    fn save_workflow(
        &self,
        id: Option<String>,
        text: String,
        previous: Option<String>,
    ) -> Result<DefinitionRow> {
        let row = self.slash.workflows.save(id.as_deref(), &text, previous.as_deref())?;
        Ok(self.reviewed(row, &self.runner.tools()))
    }

    fn delete_workflow(&self, id: String) -> Result<()> {
        self.slash.workflows.delete(&id)
    }

    #[reads(Workflows)]
    pub fn workflow_runs(&self, turn: TurnId) -> Result<Vec<WorkflowRun>> {
        self.store.workflow_runs().of_turn(turn)
    }
}

impl Workflows {
    /// Whether a message starts a workflow by itself, with no model.
    pub fn is_direct(&self, message: &str) -> bool {
        self.slash.workflow(message).is_some()
    }

    /// The message that starts a workflow whatever skills there are, and its warnings.
    pub fn invocation(&self, name: &str) -> Result<(String, Vec<Text>)> {
        let rows = self.list()?;
        let found = self.slash.workflows.find(name).map(|workflow| workflow.about.name.clone());
        let usable: Vec<_> = rows.into_iter().filter(|row| row.problem.is_none()).collect();
        if let Some(row) = usable.iter().find(|row| Some(&row.about.name) == found.as_ref()) {
            return Ok((format!("/{QUALIFIED}{}", row.about.name), row.about.warnings.clone()));
        }
        Err(self.slash.workflows.problem_of(name).unwrap_or_else(|| {
            let names = usable.iter().map(|row| &*row.about.name).collect::<Vec<_>>().join(", ");
            let name = shorten(name, 80);
            let next = text!(
                "Choose one of these: {names}. If yours is missing, run “factotum workflow list” \
                 to see why it didn't load.",
                "请从以下工作流中选择：{names}。如果其中没有你要的工作流，可运行“factotum workflow list”查看未能加载的原因。"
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
        if let Some(workflow) =
            self.slash.workflows.find(&row.about.name).filter(|_| row.problem.is_none())
        {
            row.about.warnings.extend(self.source.warnings(&workflow, tools));
        }
        row
    }
}

/// `worker` must not be the one that reads documents, or a template could wait for a slow one.
pub(crate) fn files(home: Home, worker: Worker, events: &Events) -> Arc<Definitions<Workflow>> {
    let parse = move |stem: &str, text: &str| Workflow::parse_in(&worker, stem, text);
    Definitions::with_parser(home, parse, events.announcer(Topic::Workflows))
}
