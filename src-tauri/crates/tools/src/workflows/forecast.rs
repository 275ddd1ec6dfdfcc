//! What an action would do, worked out without doing it. A call that cannot work fails here.

use agent::{Effect, ExpectedCall, ExpectedTool, Preview, Review};
use base::{Code, Error, Result, Text, text};
use extensions::workflows::{Action, Scope, Step, Template, Work, as_text};

use super::{actions::Actions, ledger::Slot, tool_denied};

pub(super) struct Entry {
    /// The step's id.
    pub(super) step: String,
    pub(super) title: Text,
    /// Absent for a prompt or a question.
    pub(super) call: Option<ExpectedCall>,
    /// What a question asks.
    pub(super) question: Option<String>,
    pub(super) conditional: bool,
    pub(super) changes: bool,
    pub(super) irreversible: bool,
}

impl Entry {
    /// An action that only fills in a value has none.
    pub(super) fn of(
        actions: &Actions<'_>,
        step: &Step,
        action: &Action,
        slot: &Slot,
    ) -> Result<Option<Self>> {
        let conditional = slot.conditional;
        let question = match &action.work {
            Work::Value(_) => return Ok(None),
            Work::Ask { question, .. } => {
                Some(as_text(&actions.weight.add(question.sketch(&slot.scope)?)?))
            }
            _ => None,
        };
        let at_step = |cause: Error| {
            let (title, why) = (&slot.title, &cause.message);
            Error {
                message: text!(
                    "“{title}” cannot run. {why}",
                    "“{title}”无法运行。{why}",
                    title,
                    why
                ),
                ..cause
            }
        };
        let mut before = slot.scope.clone();
        before.remove(&step.id);
        let undo = action.compensate.as_deref().map(|undo| expected(actions, undo, &before, false));
        let compensation = undo.transpose().map_err(at_step)?.flatten();
        let call = expected(actions, action, &slot.scope, !conditional).map_err(at_step)?;
        let effect = actions.order.effect(action);
        Ok(Some(Self {
            step: step.id.clone(),
            title: slot.title.clone(),
            call: call.map(|call| {
                let Review { preview, must_ask: every_time, .. } =
                    review(actions, action, &call).unwrap_or_default();
                let step = slot.title.clone();
                ExpectedCall { step, call, conditional, compensation, preview, every_time }
            }),
            question,
            conditional,
            changes: effect != Effect::Reads,
            irreversible: effect == Effect::Outside,
        }))
    }
}

/// A failure is left for the call itself to meet: an earlier step may yet make what it lacks.
fn review(actions: &Actions<'_>, action: &Action, call: &ExpectedTool) -> Option<Review> {
    let spec = actions.order.tool(action).ok()?.filter(|_| !actions.context.dry_run)?;
    let scene = actions.context.call;
    let (tool, arguments) = scene.tools.check(spec.name(), &call.arguments.to_string()).ok()?;
    let mut review = tool.review(&arguments, scene).ok()?;
    // What a command can reach does not depend on its gaps. A diff or an address does.
    review.preview.take_if(|it| !call.unknown.is_empty() && !matches!(it, Preview::Shell { .. }));
    Some(review)
}

/// A call that is not `certain` to be made may have values that make sense only if it is.
fn expected(
    actions: &Actions<'_>,
    action: &Action,
    scope: &Scope,
    certain: bool,
) -> Result<Option<ExpectedTool>> {
    let Some(spec) = actions.order.tool(action)? else { return Ok(None) };
    if certain && actions.is_denied(spec)? {
        return Err(tool_denied(spec));
    }
    let misfits = |it: &Template| it.fill(scope).is_err_and(|why| why.code == Code::BadTemplate);
    let is_open = |it: &Template| !it.is_known(scope) || (!certain && misfits(it));
    let fill = |it: &Template| if is_open(it) { it.sketch(scope) } else { it.fill(scope) };
    let mut arguments = actions.arguments(action, fill)?;
    let unknown: Vec<_> = match &action.work {
        Work::Tool { with, .. } => {
            with.iter().filter(|(_, it)| is_open(it)).map(|(name, _)| name.clone()).collect()
        }
        Work::Agent { task, .. } if is_open(task) => vec!["task".to_owned()],
        _ => Vec::new(),
    };
    if unknown.is_empty() {
        match actions.context.call.tools.check(spec.name(), &arguments.to_string()) {
            Ok((_, checked)) => arguments = checked,
            Err(cause) if certain => return Err(cause),
            Err(_) => {}
        }
    }
    Ok(Some(ExpectedTool {
        tool: spec.title().to_owned(),
        source: spec.source(),
        arguments,
        unknown,
    }))
}
