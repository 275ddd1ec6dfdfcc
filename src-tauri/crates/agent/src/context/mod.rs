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
mod wording;

use base::{
    Result, escape_tags,
    tokens::{estimate_tokens, head},
};
use llm::{Message, Request};
use store::Compaction;

pub use self::briefing::Focus;
use self::wording::{
    AGENT_RULES, INSTRUCTIONS_HEADING, LEAN_SYSTEM, SUMMARY_HEADING, SYSTEM, WORKING_APART,
};
pub(crate) use self::{budget::Budget, compaction::shrink_old_results, wording::own_words};
use crate::{
    Run,
    model::{Account, Shares, definition_tokens, message_tokens},
    plan,
    router::{self, READ_RESULT, Routed},
};

/// Headings and tags around the parts.
const WRAPPING: usize = 80;

pub(crate) async fn assemble(run: &Run, routed: &Routed) -> Result<(Request, Account)> {
    let budget = run.budget();
    let mut system = system_text(run, &budget);
    let (mut tools, mut chosen) = router::offered(run, routed)?;
    let reader = run.tool(READ_RESULT).map(|tool| tool.spec().definition.clone());
    let mut briefing = escape_tags(&briefing::write(run, routed, &mut chosen)?);
    briefing += &router::skill_briefing(run, routed, &mut chosen)?;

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
        let summary = escape_tags(head(&summary, budget.summary));
        tokens.summary = estimate_tokens(&summary);
        system = format!("{system}\n\n{SUMMARY_HEADING}\n{summary}");
        briefing +=
            &escape_tags(&briefing::recall_passages(run, routed, summarised, &mut chosen).await?);
    }
    // The plan is in its tool's last result, until compaction takes that.
    let states_plan = |item: &view::Item| matches!(&item.message, Message::Tool { content, .. } if content.starts_with(&plan));
    if !items.iter().any(states_plan) {
        briefing += &escape_tags(&plan);
    }
    // Before a call that is likely to be wanted, it would draw words instead.
    let has_begun = items.iter().filter(|item| item.turn == run.turn).count() > 1;
    if budget.lean && (has_begun || !routed.expects_a_call()) {
        briefing += briefing::language_note(run, &routed.query);
    }
    let offloaded: Vec<_> = items.iter().filter(|item| item.partial).map(|item| item.id).collect();
    tools.extend(reader.filter(|_| !offloaded.is_empty()));
    for tool in &mut tools {
        tool.description = escape_tags(&tool.description);
    }
    tokens.definitions = tools.iter().map(definition_tokens).sum();
    tokens.briefing = estimate_tokens(&briefing);

    let mut messages: Vec<_> = items.into_iter().map(|item| item.message).collect();
    for message in &mut messages {
        escape_tags_in(message);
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

/// The store has done so for a user's message, around whose attachments it puts real tags.
fn escape_tags_in(message: &mut Message) {
    match message {
        Message::User { .. } => {}
        Message::Tool { content, .. } => *content = escape_tags(content),
        Message::Assistant(reply) => {
            let arguments = reply.calls.iter_mut().map(|call| &mut call.arguments);
            arguments.chain([&mut reply.text]).for_each(|text| *text = escape_tags(text));
        }
    }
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
        parts.push(format!("{INSTRUCTIONS_HEADING}\n{instructions}"));
    }
    parts.join("\n\n")
}
