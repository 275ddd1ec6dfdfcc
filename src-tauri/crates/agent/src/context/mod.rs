//! The one piece of code that decides what goes to the model.
//!
//! The stable part comes first, so that providers can cache it: tools, system text, summary,
//! history. What changes from turn to turn rides with the newest message, and is never stored.

mod briefing;
mod budget;
mod compaction;
mod interventions;
pub(crate) mod rows;
mod summary;
mod view;

use base::{
    Result,
    tokens::{estimate_tokens, head},
};
use llm::{Message, Request};
use store::Compaction;

pub use self::briefing::Focus;
pub(crate) use self::{budget::Budget, compaction::shrink_old_results};
use crate::{
    Run,
    model::{Account, ChosenKind, Shares, definition_tokens, message_tokens},
    plan,
    router::{self, READ_RESULT, Routed},
};

const SYSTEM: &str = include_str!("system_prompt.md");
const LEAN_SYSTEM: &str = include_str!("lean_system_prompt.md");
const AGENT_RULES: &str = include_str!("agent_rules.md");
const WORKING_APART: &str = "You work for another agent and cannot ask the user anything. Only your \
    last reply goes back, so put the whole result in it.";
const SUMMARY_HEADING: &str =
    "Earlier in this chat, in summary. It is background: do not redo anything in it.";
/// Headings and tags around the parts.
const WRAPPING: usize = 80;

pub(crate) async fn assemble(run: &Run, routed: &Routed) -> Result<(Request, Account)> {
    let budget = run.budget();
    let mut system = system_text(run, &budget);
    let (mut tools, mut chosen) = router::offered(run, routed)?;
    let reader = run.tool(READ_RESULT).map(|tool| tool.spec().definition.clone());
    let mut briefing = briefing::write(run, routed, &mut chosen)?;

    let mut tokens = Shares { system: estimate_tokens(&system), ..Shares::default() };
    let definitions: usize = tools.iter().chain(&reader).map(definition_tokens).sum();
    let plan = plan::unfinished(run)?.unwrap_or_default();
    let fixed = tokens.system
        + definitions
        + estimate_tokens(&briefing)
        + estimate_tokens(&plan)
        + WRAPPING;
    let room = budget.request.saturating_sub(fixed + budget.summary + budget.passages);
    let (items, Compaction { summary, summarised, .. }) = compaction::fit(run, room).await?;

    if !summary.is_empty() {
        let summary = head(&summary, budget.summary);
        tokens.summary = estimate_tokens(summary);
        system = format!("{system}\n\n{SUMMARY_HEADING}\n{summary}");
        briefing += &briefing::recall_passages(run, routed, summarised, &mut chosen).await?;
    }
    // The plan is in its tool's last result, until compaction takes that.
    let states_plan = |item: &view::Item| matches!(&item.message, Message::Tool { content, .. } if content.starts_with(&plan));
    if !items.iter().any(states_plan) {
        briefing += &plan;
    }
    let narrows = budget.lean && run.role().holder().is_none() && is_opening(run, &items);
    if narrows {
        routed.narrow(&mut tools);
        chosen.retain(|one| {
            one.kind != ChosenKind::Tool || tools.iter().any(|tool| tool.name == one.name)
        });
    }
    // Beside the first tools, it would draw words where a call is wanted.
    if budget.lean && (!narrows || tools.is_empty()) {
        briefing += briefing::language_note(run, &routed.query);
    }
    let offloaded: Vec<_> = items.iter().filter(|item| item.partial).map(|item| item.id).collect();
    tools.extend(reader.filter(|_| !offloaded.is_empty()));
    tokens.definitions = tools.iter().map(definition_tokens).sum();
    tokens.briefing = estimate_tokens(&briefing);

    let mut messages: Vec<_> = items.into_iter().map(|item| item.message).collect();
    for message in &messages {
        let is_result = matches!(message, Message::Tool { .. });
        *(if is_result { &mut tokens.results } else { &mut tokens.history }) +=
            message_tokens(message);
    }
    if let Some(Message::User { text, .. }) =
        messages.iter_mut().rfind(|message| matches!(message, Message::User { .. }))
    {
        *text = format!("<context>\n{briefing}</context>\n\n{text}");
    }
    messages.extend(interventions::request_to_go_on(&messages));
    let summarised = !summary.is_empty();
    let account = Account {
        window: budget.window,
        tokens,
        chosen,
        summarised,
        offloaded,
        ..Account::default()
    };
    Ok((Request { system, messages, tools }, account))
}

/// Whether the turn has yet to call anything. Changing the tools empties the provider's cache, so
/// this also needs a history that is quick to read again.
fn is_opening(run: &Run, items: &[view::Item]) -> bool {
    let has_begun = items.iter().filter(|item| item.turn == run.turn).count() > 1;
    !has_begun && view::total(items) <= run.budget().window / 4
}

fn system_text(run: &Run, budget: &Budget) -> String {
    let mut parts = match run.role().prompt() {
        Some(own) => {
            vec![head(&own, budget.request / 3).to_owned(), AGENT_RULES.trim_end().to_owned()]
        }
        None => vec![if budget.lean { LEAN_SYSTEM } else { SYSTEM }.trim_end().to_owned()],
    };
    let instructions = head(run.job().instructions.trim(), budget.instructions);
    if run.depth > 0 {
        parts.push(WORKING_APART.to_owned());
    } else if !instructions.is_empty() {
        parts.push(format!("The user's standing instructions:\n{instructions}"));
    }
    parts.join("\n\n")
}
