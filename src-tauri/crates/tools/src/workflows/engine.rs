//! One run: the early steps side by side, one confirmation, then the rest in turn.

use agent::{Answer, Ask, Output};
use base::{Code, Error, Result, text};
use extensions::workflows::{Scope, Step};
use futures::{StreamExt, stream::FuturesUnordered};
use serde_json::{Map, Value, json};
use store::WorkflowRunState;

use super::{
    actions::Actions,
    declined, report,
    walk::{Walk, is_inconclusive},
};

pub(super) async fn run(actions: &Actions<'_>, inputs: Map<String, Value>) -> Result<Output> {
    let (context, ledger) = (actions.context, &actions.ledger);
    let mut scope = context.empty_scope();
    for (name, value) in inputs {
        scope.insert(&name, value);
    }
    let now = ledger.store.now();
    let part = |format: &str| now.strftime(format).to_string();
    let (date, time, weekday) = (part("%F"), part("%H:%M"), part("%A"));
    let twelve_hour = context.call.dates().twelve_hour;
    let now = json!({ "date": date, "time": time, "weekday": weekday, "twelve_hour": twelve_hour });
    scope.insert("now", now);
    scope.insert("language", json!(context.language));

    if context.dry_run {
        let entries = async {
            run_early(actions, &mut scope).await?;
            let mut left = actions.order.early.clone();
            left.retain(|step| !scope.has(&step.id));
            left.extend(&actions.order.late);
            Walk::preview(actions, &left, &scope).await
        };
        let entries = entries.await;
        ledger.end(WorkflowRunState::Done)?;
        let rows = ledger.rows()?;
        let entries = entries.map_err(|cause| report::failure(context, cause, &rows))?;
        return Ok(report::dry_run(context, &entries, &rows));
    }

    let steps = async {
        run_early(actions, &mut scope).await?;
        run_late(actions, &mut scope).await
    };
    if let Err(cause) = steps.await {
        return Err(give_up(actions, cause).await?);
    }
    ledger.end(WorkflowRunState::Done)?;
    report::success(context, ledger, &scope)
}

/// After a failure no step starts, and those under way are waited for.
async fn run_early(actions: &Actions<'_>, scope: &mut Scope) -> Result<()> {
    // A change that is bound to be refused must not follow one that was made.
    let mut changes = actions.order.early.clone();
    changes.retain(|step| !actions.order.is_lookup(step));
    Walk::preview(actions, &changes, scope).await?;

    let walk = &Walk::real(actions);
    let mut waiting = actions.order.early.clone();
    let mut running = FuturesUnordered::new();
    let mut ending = Ok(());
    loop {
        let is_ready = |step: &Step| ending.is_ok() && step.needs.iter().all(|id| scope.has(id));
        while let Some(place) = waiting.iter().position(|step| is_ready(step)) {
            let (step, scope) = (waiting.remove(place), scope.clone());
            running.push(async move { (step, walk.step(step, scope).await) });
        }
        match running.next().await {
            Some((step, Ok(Some(value)))) => scope.insert(&step.id, value),
            Some((_, Ok(None))) => {}
            Some((_, Err(cause))) => ending = ending.and(Err(cause)),
            None => return ending,
        }
    }
}

async fn run_late(actions: &Actions<'_>, scope: &mut Scope) -> Result<()> {
    let (context, late) = (actions.context, &actions.order.late);
    let mut entries = Walk::preview(actions, late, scope).await?;
    entries.retain(|entry| entry.changes);
    if entries.iter().any(|entry| entry.irreversible) {
        let steps = entries.iter().map(|entry| entry.step.clone()).collect();
        let calls = entries.into_iter().filter_map(|entry| entry.call).collect();
        let ask = Ask::Confirm { workflow: context.name().to_owned(), calls };
        if !matches!(context.call.ask(context.actor(), ask).await, Answer::Once | Answer::Always) {
            return Err(declined(text!(
                "The workflow's plan was not confirmed.",
                "工作流的执行计划未获确认。"
            )));
        }
        actions.confirmed.get_or_init(|| steps);
    }
    Walk::real(actions).in_turn(late, scope).await
}

/// Ends a run that failed, and returns what to tell the user.
async fn give_up(actions: &Actions<'_>, cause: Error) -> Result<Error> {
    if !is_inconclusive(&cause) {
        actions.compensate().await?;
    }
    match cause.code {
        Code::Denied => actions.ledger.cancel()?,
        _ => actions.ledger.end(WorkflowRunState::Unfinished)?,
    }
    Ok(report::failure(actions.context, cause, &actions.ledger.rows()?))
}
