//! Whether a run is new or goes on from an earlier one, and the question about a step in doubt.

use std::collections::HashSet;

use base::{Code, Error, Result, Text, text};
use extensions::workflows::{Invocation, Workflow, as_text};
use serde_json::{Map, Value, json};
use store::{
    StepState, Store, TurnState, WorkflowRun, WorkflowRunId, WorkflowRunState, WorkflowStep,
};

use super::{
    Context, already_running, declined,
    ledger::{Ledger, Slot, UNDO, step_of},
    order::Order,
    report,
};

/// After this long, the same inputs may well mean another occasion.
const SAME_OCCASION_SECONDS: i64 = 12 * 60 * 60;

pub(super) enum Start<'a> {
    Run(Ledger<'a>),
    AlreadyDone(Vec<WorkflowStep>),
}

/// `typed` is present where the user's own message started it.
pub(super) async fn begin<'a>(
    context: Context<'a>,
    order: &Order<'_>,
    inputs: &Map<String, Value>,
    typed: Option<Invocation>,
) -> Result<Start<'a>> {
    let Context { call, workflow, dry_run, .. } = context;
    let (store, root, inputs) = (&*call.store, call.root.1, Value::from(inputs.clone()));
    let only_looks = workflow.steps.iter().all(|step| order.is_lookup(step));
    let mut last = if only_looks {
        None
    } else {
        store.workflow_runs().last(call.turn, context.name(), &inputs)?
    };
    let seen = (!dry_run && !only_looks).then(|| last.as_ref().map(|last| last.id));
    let was_undone = last.as_mut().map_or(Ok(false), |last| mark_undone(store, &mut last.steps))?;
    let restart = typed.as_ref().is_some_and(|typed| typed.restart);

    let mut steps = match last.map(|last| (last.state, last.root == root, last)) {
        Some((WorkflowRunState::Running, ..)) if !dry_run => {
            return Err(already_running(context.name()));
        }
        // The model does not get to ask again for what the user has just refused.
        Some((WorkflowRunState::Cancelled, true, _)) if typed.is_none() && !dry_run => {
            let name = context.name();
            return Err(declined(text!(
                "{name} was cancelled, so it was not run again.",
                "{name} 已被取消，因此没有再次运行。"
            )));
        }
        Some((.., last)) if !last.steps.iter().any(stands) => Vec::new(),
        Some((WorkflowRunState::Done, true, last)) if !was_undone && !dry_run => {
            return Ok(Start::AlreadyDone(last.steps));
        }
        // The user is going on with the same turn, whose receipt already has what stands.
        Some((state @ (WorkflowRunState::Done | WorkflowRunState::Cancelled), true, last))
            if was_undone || state == WorkflowRunState::Cancelled =>
        {
            only_what_stands(workflow, inherit(context, last).await?)
        }
        Some((WorkflowRunState::Unfinished, is_same_turn, last)) if is_same_turn || !restart => {
            let was_stopped = !is_same_turn
                && store.turns().get(last.root).is_ok_and(|turn| turn.state == TurnState::Stopped);
            let rows = inherit(context, last).await?;
            if was_undone || was_stopped { only_what_stands(workflow, rows) } else { rows }
        }
        _ => Vec::new(),
    };
    let inherited = steps.iter().filter(|row| stands(row)).cloned().collect();
    for step in &workflow.steps {
        let fresh = Slot::of(workflow, step, context.empty_scope()).row(&step.action, order);
        let mut own = steps.iter_mut().filter(|row| step_of(&row.id) == step.id).peekable();
        match own.peek() {
            Some(_) => own.for_each(|row| row.place = fresh.place),
            None => steps.push(fresh),
        }
    }
    let run = WorkflowRun {
        call: call.id().to_owned(),
        workflow: context.name().to_owned(),
        dry_run,
        steps,
        id: WorkflowRunId::default(),
        root,
        inputs,
        state: WorkflowRunState::Running,
        started: store.now().timestamp(),
    };
    let run = store
        .workflow_runs()
        .begin(call.turn, &run, seen)?
        .ok_or_else(|| already_running(context.name()))?;
    Ok(Start::Run(Ledger { store, run, inherited }))
}

/// Whether it has, or may have, changed something that is still so.
fn stands(row: &WorkflowStep) -> bool {
    row.changes
        && match row.state {
            StepState::Done => !row.id.ends_with(UNDO),
            state => state == StepState::Unknown,
        }
}

/// Marks the steps whose changes Undo has taken back, and says whether there are any.
fn mark_undone(store: &Store, rows: &mut [WorkflowStep]) -> Result<bool> {
    let mut any = false;
    for row in rows.iter_mut().filter(|row| row.state == StepState::Done) {
        if row
            .writes
            .as_ref()
            .map_or(Ok(false), |writes| store.workflow_runs().are_undone(writes))?
        {
            (row.state, any) = (StepState::Compensated, true);
        }
    }
    Ok(any)
}

/// For a run that the user turned down in part. It keeps the changes that stand and what they were
/// made from, so that every other answer, draft and figure is got afresh.
fn only_what_stands(workflow: &Workflow, mut rows: Vec<WorkflowStep>) -> Vec<WorkflowStep> {
    let standing = rows.iter().filter(|row| stands(row));
    let mut waiting: Vec<_> = standing.map(|row| step_of(&row.id).to_owned()).collect();
    let mut kept = HashSet::new();
    while let Some(id) = waiting.pop() {
        let step = workflow.steps.iter().find(|step| step.id == id);
        if kept.insert(id) {
            waiting.extend(step.into_iter().flat_map(|step| step.needs.iter().cloned()));
        }
    }
    rows.retain(|row| kept.contains(step_of(&row.id)));
    rows
}

/// The rows that a new run starts with. Until they are stored, the last run stays the one to go on from.
async fn inherit(context: Context<'_>, last: WorkflowRun) -> Result<Vec<WorkflowStep>> {
    let is_gone =
        |row: &WorkflowStep| context.workflow.steps.iter().all(|step| step.id != step_of(&row.id));
    let age = context.call.store.now().timestamp().as_second() - last.started.as_second();
    let may_differ = age.abs() > SAME_OCCASION_SECONDS
        || last.steps.iter().any(|row| stands(row) && is_gone(row));
    let mut rows = last.steps.clone();
    if !context.dry_run {
        if may_differ && !go_on(context, &last).await? {
            return Ok(Vec::new());
        }
        for row in rows.iter_mut().filter(|row| row.state == StepState::Unknown) {
            let settled = settle(context, row).await;
            settled.map_err(|cause| report::failure(context, cause, &last.steps))?;
        }
    }
    let undone = rows.iter().filter(|row| row.state == StepState::Done);
    let undone: Vec<_> =
        undone.filter_map(|row| row.id.strip_suffix(UNDO).map(str::to_owned)).collect();
    rows.retain(|row| {
        !row.id.ends_with(UNDO) && !undone.contains(&row.id) && row.state != StepState::Compensated
    });
    for row in
        rows.iter_mut().filter(|row| !matches!(row.state, StepState::Done | StepState::Recovered))
    {
        (row.state, row.line) = (StepState::Waiting, None);
    }
    rows.retain(|row| {
        if row.state == StepState::Waiting { !row.id.contains(':') && !is_gone(row) } else { true }
    });
    // With nothing left standing, what was looked up may as well be fresh.
    Ok(if rows.iter().any(stands) { rows } else { Vec::new() })
}

async fn go_on(context: Context<'_>, last: &WorkflowRun) -> Result<bool> {
    let zone = context.call.store.now().time_zone().clone();
    let began = when::When::At(zone.to_datetime(last.started)).words();
    let account = report::account(&last.steps);
    let message = text!(
        "A run with these inputs began at {began} and did not finish.\n{account}",
        "一次使用相同输入的运行于 {began} 开始，但没有完成。\n{account}",
        began,
        account
    );
    let choices = [
        text!("Continue where it stopped", "从中断处继续"),
        text!("Start again and repeat every step", "重新开始，再执行一遍所有步骤"),
    ];
    let next = text!(
        "Run it again, and choose whether to continue or to start again.",
        "请再次运行，并选择继续还是重新开始。"
    );
    let chosen = choose(context, &message, &choices, Map::new()).await;
    Ok(chosen.ok_or_else(|| Error::new("workflow_unfinished", message, next))?.0 == 0)
}

/// Asks whether a step in doubt took effect, and leaves it done or waiting.
pub(super) async fn settle(context: Context<'_>, row: &mut WorkflowStep) -> Result<()> {
    let title = &row.title;
    let message = text!(
        "“{title}” was started, but no result came back, so it may or may not have happened. Please check: did it happen?",
        "“{title}”已经开始，但没有收到结果，因此可能已生效，也可能没有。请核实：它生效了吗？",
        title
    );
    let choices = [
        text!("It happened: continue without repeating it", "已生效：不再重复，继续后面的步骤"),
        text!("It did not happen: run it again", "未生效：再运行一次"),
    ];
    let wanted = context.workflow.fields_used(step_of(&row.id));
    let field = |name: &String| {
        let about = text!(
            "If it happened, enter its {name}, which other steps need",
            "如已生效，请填写其 {name}，其他步骤会用到"
        );
        (
            format!("result_{name}"),
            json!({ "type": "string", "title": name, "description": about.get(context.language) }),
        )
    };
    let fields = wanted.iter().filter(|_| !row.id.ends_with(UNDO)).map(field).collect();
    let Some((choice, values)) = choose(context, &message, &choices, fields).await else {
        return Err(Error::new(
            Code::OutcomeUnknown,
            text!(
                "It is not known whether “{title}” happened, so it was not run again.",
                "无法确定“{title}”是否已生效，因此没有再次运行。",
                title
            ),
            text!(
                "Check whether it happened, then run the workflow again with the same inputs and answer its question.",
                "请先核实，再用相同的输入运行此工作流，并回答它的提问。"
            ),
        ));
    };
    if choice == 1 {
        row.state = StepState::Waiting;
        return Ok(());
    }
    let unknown = text!("(unknown)", "（未知）");
    let told = |name: &String| {
        let typed = as_text(&values[format!("result_{name}")]);
        let typed = Some(typed.trim()).filter(|typed| !typed.is_empty());
        (name.clone(), Value::from(typed.unwrap_or(unknown.get(context.language))))
    };
    row.value = if wanted.is_empty() {
        unknown.get(context.language).into()
    } else {
        wanted.iter().map(told).collect()
    };
    (row.state, row.line) =
        (StepState::Done, Some(text!("You confirmed that it happened", "你已确认它生效了")));
    Ok(())
}

/// The place of the choice that was made, and the form's values. Anything else is no answer.
async fn choose(
    context: Context<'_>,
    message: &Text,
    choices: &[Text],
    fields: Map<String, Value>,
) -> Option<(usize, Value)> {
    let choices: Vec<_> = choices.iter().map(|choice| choice.get(context.language)).collect();
    let title = text!("Answer", "回答");
    let answer = json!({ "type": "string", "title": title.get(context.language), "enum": choices });
    let properties: Map<_, _> = [("answer".to_owned(), answer)].into_iter().chain(fields).collect();
    let schema = json!({ "type": "object", "properties": properties, "required": ["answer"] });
    let values = context.form(message, schema).await?;
    Some((choices.iter().position(|choice| values["answer"] == *choice)?, values))
}
