//! What refers to what. The names in a step's templates are the graph's edges.

use std::collections::BTreeSet;

use base::{Error, Result, shorten, text};

use super::{Action, Repeat, Step, Template, Workflow, fault};

/// What every template can read.
pub(super) const GIVEN: [&str; 2] = ["now", "language"];
pub(super) const ITEM: &str = "item";

pub(super) fn link(workflow: &mut Workflow) -> Result<()> {
    let ids: Vec<_> = workflow.steps.iter().map(|step| step.id.clone()).collect();
    let inputs = workflow.inputs.iter().map(|input| input.name.clone());
    let known: Vec<_> = inputs.chain(ids.clone()).chain(GIVEN.map(str::to_owned)).collect();
    for step in &mut workflow.steps {
        if let Some(other) = step.after.iter().find(|other| !ids.contains(other)) {
            return Err(unknown(step.action.line, other, &ids));
        }
        let mut needs = BTreeSet::from_iter(step.after.clone());
        for (template, local) in readers(step) {
            for name in template.names().filter(|name| !local.contains(name)) {
                check(template, name, &known)?;
                needs.extend(ids.iter().find(|id| *id == name).cloned());
            }
        }
        step.needs = needs;
    }
    if let Some(output) = &workflow.output {
        output.names().try_for_each(|name| check(output, name, &known))?;
    }
    refuse_cycles(&workflow.steps)
}

/// Each template, with the names that only it and its like can read.
fn readers(step: &Step) -> Vec<(&Template, Vec<&str>)> {
    let mut found: Vec<_> = step.when.iter().map(|when| (when, Vec::new())).collect();
    let local = match &step.repeat {
        Repeat::Once => Vec::new(),
        Repeat::ForEach { list, .. } => {
            found.push((list, Vec::new()));
            vec![ITEM]
        }
        Repeat::Until { condition, .. } => {
            found.push((condition, vec![&*step.id]));
            vec![&*step.id]
        }
    };
    let with_result = [local.clone(), vec![&*step.id]].concat();
    for action in step.actions() {
        found.extend(action.templates().into_iter().map(|it| (it, local.clone())));
        let undoing = action.compensate.as_deref().into_iter().flat_map(Action::templates);
        found.extend(undoing.map(|it| (it, with_result.clone())));
    }
    found
}

fn check(template: &Template, name: &str, known: &[String]) -> Result<()> {
    match known.iter().any(|one| one == name) {
        true => Ok(()),
        false => Err(unknown(template.line, name, known)),
    }
}

fn unknown(line: usize, name: &str, known: &[String]) -> Error {
    let (name, known) = (shorten(name, 80), known.join(", "));
    fault(
        line,
        text!("there is no step or input called {name}", "没有名为 {name} 的步骤或输入"),
        text!("Use one of these: {known}", "请使用以下名称之一：{known}"),
    )
}

fn refuse_cycles(steps: &[Step]) -> Result<()> {
    let mut stuck: Vec<_> = steps.iter().collect();
    let waits_on =
        |step: &Step, among: &[&Step]| among.iter().position(|it| step.needs.contains(&it.id));
    while let Some(free) = stuck.iter().position(|step| waits_on(step, &stuck).is_none()) {
        stuck.remove(free);
    }
    let (mut walked, mut next) = (Vec::new(), (!stuck.is_empty()).then_some(0));
    while let Some(place) = next {
        if let Some(start) = walked.iter().position(|earlier| *earlier == place) {
            let circle = walked[start..].iter().chain([&place]).map(|place| &*stuck[*place].id);
            let circle = circle.collect::<Vec<_>>().join(" → ");
            return Err(fault(
                stuck[place].action.line,
                text!("these steps wait for each other: {circle}", "这些步骤互相等待：{circle}"),
                text!(
                    "Remove one of the references. To repeat a step, use “until” and “max”.",
                    "请去掉其中一处引用。如需重复某个步骤，请使用 until 和 max。"
                ),
            ));
        }
        walked.push(place);
        next = waits_on(stuck[place], &stuck);
    }
    Ok(())
}
