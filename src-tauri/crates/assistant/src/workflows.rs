//! Commands on workflow files and their runs. A workflow is started by sending `/name`.

use std::sync::Arc;

use agent::{Tool, Workflows};
use base::{Error, Language, Result, Text, shorten, text};
use extensions::{
    definitions::{DefinitionRow, Definitions},
    skills::Skills,
    workflows::{QUALIFIED, Workflow},
};
use sandbox::Worker;
use store::{Topic, TurnId, WorkflowRun};

use crate::{Assistant, Ground, Preferences, announcer, commands::commands};

commands! {
    WorkflowCommand, WorkflowReplies;
    blocking {
        fn read_workflow(id: String) -> String;
        fn delete_workflow(id: String) -> ();
        fn workflow_runs(turn: TurnId) -> Vec<WorkflowRun>;
    }
    awaited {
        fn workflows() -> Vec<DefinitionRow>;
        fn save_workflow(id: Option<String>, text: String, previous: Option<String>) -> DefinitionRow;
    }
}

pub(crate) fn source(ground: &Ground, skills: Arc<Skills>) -> Workflows {
    let (announce, store) = (announcer(&ground.events), ground.store.clone());
    // Its own, so that a template never waits for a slow document.
    let worker = Worker::new(ground.options.worker.clone(), ground.options.home.clone());
    let parser = worker.clone();
    let files = Definitions::with_parser(
        ground.options.home.clone(),
        move |stem: &str, text: &str| Workflow::parse_in(&parser, stem, text),
        move || announce(Topic::Workflows),
    );
    Workflows::new(files, skills, worker, move || {
        let chosen = store.setting::<Preferences>().ok().and_then(|chosen| chosen.language);
        chosen.unwrap_or_else(Language::of_system)
    })
}

impl Assistant {
    pub async fn workflows(&self) -> Result<Vec<DefinitionRow>> {
        let tools = self.0.agent.tools().await;
        Ok(self
            .0
            .workflows
            .files
            .list()
            .into_iter()
            .map(|row| self.reviewed(row, &tools))
            .collect())
    }

    fn read_workflow(&self, id: String) -> Result<String> {
        self.0.workflows.files.read(&id)
    }

    async fn save_workflow(
        &self,
        id: Option<String>,
        text: String,
        previous: Option<String>,
    ) -> Result<DefinitionRow> {
        let row = self.0.workflows.files.save(id.as_deref(), &text, previous.as_deref())?;
        Ok(self.reviewed(row, &self.0.agent.tools().await))
    }

    fn delete_workflow(&self, id: String) -> Result<()> {
        self.0.workflows.files.delete(&id)
    }

    pub fn workflow_runs(&self, turn: TurnId) -> Result<Vec<WorkflowRun>> {
        self.store().workflow_runs(turn)
    }

    /// Whether a message starts a workflow by itself, with no model.
    pub fn is_direct(&self, message: &str) -> bool {
        self.0.agent.is_direct(message)
    }

    /// The slash command that starts a workflow whatever skills there are, and its warnings.
    pub async fn workflow_command(&self, name: &str) -> Result<(String, Vec<Text>)> {
        let rows = self.workflows().await?;
        let found = self.0.workflows.files.find(name).map(|workflow| workflow.about.name.clone());
        let usable: Vec<_> = rows.into_iter().filter(|row| row.problem.is_none()).collect();
        if let Some(row) = usable.iter().find(|row| Some(&row.about.name) == found.as_ref()) {
            return Ok((format!("/{QUALIFIED}{}", row.about.name), row.about.warnings.clone()));
        }
        Err(self.0.workflows.files.problem_of(name).unwrap_or_else(|| {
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
        let source = &self.0.workflows;
        if let Some(workflow) = source.files.find(&row.about.name).filter(|_| row.problem.is_none())
        {
            row.about.warnings.extend(source.warnings(&workflow, tools));
        }
        row
    }
}
