//! Which steps come before the confirmation, and which after. That depends on what their tools can do.

use std::{collections::HashSet, sync::Arc};

use agent::{Effect, Spec, Tool};
use base::{Error, Result, Text, text};
use extensions::workflows::{Action, Step, TOOL_PREFIX, Work, Workflow};

use crate::delegation::DELEGATE;

pub(super) struct Order<'a> {
    workflow: &'a Workflow,
    tools: Vec<Arc<dyn Tool>>,
    /// These need nothing irreversible, and run side by side.
    pub(super) early: Vec<&'a Step>,
    /// These run one at a time, in this order.
    pub(super) late: Vec<&'a Step>,
}

impl<'a> Order<'a> {
    pub(super) fn new(workflow: &'a Workflow, tools: &[Arc<dyn Tool>]) -> Self {
        let mut order =
            Self { workflow, tools: tools.to_vec(), early: Vec::new(), late: Vec::new() };
        // A change that is written after an irreversible step is meant to follow it.
        let from_first =
            workflow.steps.iter().skip_while(|step| order.effect_of(step) != Effect::Outside);
        let mut late: HashSet<_> =
            from_first.filter(|step| !order.is_lookup(step)).map(|step| &step.id).collect();
        let follows = |step: &Step, late: &HashSet<&String>| {
            !late.contains(&step.id) && step.needs.iter().any(|id| late.contains(id))
        };
        while let Some(step) = workflow.steps.iter().find(|step| follows(step, &late)) {
            late.insert(&step.id);
        }
        let mut waiting: Vec<_>;
        (waiting, order.early) = workflow.steps.iter().partition(|step| late.contains(&step.id));
        loop {
            let is_ready = |place: &usize| {
                waiting.iter().all(|other| !waiting[*place].needs.contains(&other.id))
            };
            let ready = (0..waiting.len()).filter(is_ready);
            let Some(next) = ready.min_by_key(|place| !order.is_lookup(waiting[*place])) else {
                return order;
            };
            order.late.push(waiting.remove(next));
        }
    }

    /// The tool that carries an action out. A file names one as the model does, as `server/tool`,
    /// or by the name that its server gave it if no other has that name.
    pub(super) fn tool(&self, action: &Action) -> Result<Option<&Spec>> {
        let name = match &action.work {
            Work::Tool { name, .. } => name,
            Work::Agent { .. } => DELEGATE,
            Work::Prompt(_) | Work::Ask { .. } | Work::Value(_) => return Ok(None),
        };
        let specs = self.tools.iter().map(|tool| tool.spec());
        let specs = specs.filter(|spec| !spec.name().starts_with(TOOL_PREFIX));
        let (exact, others): (Vec<_>, Vec<_>) =
            specs.partition(|spec| spec.name() == name || full_name(spec) == name);
        let titled: Vec<_> = others.into_iter().filter(|spec| spec.title() == name).collect();
        let line = action.line;
        match (exact.first(), &titled[..]) {
            (Some(spec), _) | (None, [spec]) => Ok(Some(spec)),
            (None, []) => Err(Error::new(
                "unknown_tool",
                text!(
                    "Line {line}: no tool called {name} is available.",
                    "第 {line} 行：没有名为 {name} 的可用工具。"
                ),
                text!(
                    "Nothing was run. In Settings > Tools, check the tool's name and that its server is turned on.",
                    "未运行任何步骤。请在“设置 > 工具”中核对名称，并确认其服务器已启用。"
                ),
            )),
            (None, several) => {
                let names =
                    several.iter().map(|spec| full_name(spec)).collect::<Vec<_>>().join(", ");
                Err(Error::new(
                    "unknown_tool",
                    text!(
                        "Line {line}: several servers have a tool called {name}.",
                        "第 {line} 行：多个服务器都有名为 {name} 的工具。"
                    ),
                    text!("Write one of these: {names}", "请写成以下之一：{names}"),
                ))
            }
        }
    }

    pub(super) fn check_tools(&self) -> Result<()> {
        self.missing_tools().next().map_or(Ok(()), Err)
    }

    pub(super) fn effect(&self, action: &Action) -> Effect {
        match (&action.work, self.tool(action)) {
            (Work::Tool { lookup: true, .. }, _) | (_, Ok(None) | Err(_)) => Effect::Reads,
            (_, Ok(Some(spec))) => spec.effect,
        }
    }

    /// Whether it costs nothing and is known, not just said, to change nothing.
    pub(super) fn is_harmless(&self, action: &Action) -> bool {
        matches!(action.work, Work::Value(_))
            || self
                .tool(action)
                .is_ok_and(|spec| spec.is_some_and(|spec| spec.effect == Effect::Reads))
    }

    pub(super) fn is_lookup(&self, step: &Step) -> bool {
        self.effect_of(step) == Effect::Reads
    }

    pub(super) fn warnings(&self) -> Vec<Text> {
        let mut warnings: Vec<_> = self.missing_tools().map(|error| error.message).collect();
        let is_irreversible = |step: &&Step| self.effect_of(step) == Effect::Outside;
        let Some(first) = self.workflow.steps.iter().find(is_irreversible) else { return warnings };
        let after_first = self.workflow.steps.iter().skip_while(|step| step.id != first.id);
        let is_late = |step: &Step| self.late.iter().any(|late| late.id == step.id);
        let first = &first.id;
        for step in self.late.iter().filter(|step| self.is_lookup(step)) {
            let (line, id) = (step.action.line, &step.id);
            warnings.push(text!(
                "Line {line}: {id} runs after a step that cannot be undone, so if it fails, it will be too late to stop. Put lookups and questions before {first}.",
                "第 {line} 行：{id} 要等一个无法撤销的步骤完成后才能运行，届时再失败就晚了。请把查询和提问放在 {first} 之前。"
            ));
        }
        for step in after_first.filter(|step| !is_late(step)) {
            let (line, id) = (step.action.line, &step.id);
            warnings.push(text!(
                "Line {line}: {id} will run before {first}, which cannot be undone, even though it is listed after it. Move it up.",
                "第 {line} 行：{id} 写在无法撤销的 {first} 之后，但会先于它运行。请把它移到前面。"
            ));
        }
        warnings
    }

    fn missing_tools(&self) -> impl Iterator<Item = Error> {
        let actions =
            self.workflow.steps.iter().flat_map(Step::actions).flat_map(Action::and_compensation);
        actions.filter_map(|action| self.tool(action).err())
    }

    fn effect_of(&self, step: &Step) -> Effect {
        let has = |effect: &Effect| step.actions().any(|action| self.effect(action) == *effect);
        [Effect::Outside, Effect::Writes].into_iter().find(has).unwrap_or(Effect::Reads)
    }
}

pub(super) fn full_name(spec: &Spec) -> String {
    spec.source()
        .map_or_else(|| spec.title().to_owned(), |server| format!("{server}/{}", spec.title()))
}
