//! What rides with the newest message: the clock, the selection, memories and passages.

use std::{fmt::Write, ops::RangeInclusive};

use base::{
    Result, shorten,
    tokens::{estimate_tokens, head},
};
use serde::Deserialize;
use serde_json::json;
use store::{TaskFilter, TaskId, TurnId};
use ts_rs::TS;

use super::interventions;
use crate::{
    Run, memory,
    model::{Chosen, ChosenKind},
    router::Routed,
    workspace,
};

const NAMED_SELECTION: usize = 30;
const PASSAGES: usize = 3;

/// What the user is looking at, so that "these" and "here" mean something.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Focus {
    /// In words, such as "Today".
    pub view: Option<String>,
    pub filter: Option<TaskFilter>,
    pub selected: Option<Vec<TaskId>>,
}

pub(super) fn write(run: &Run, routed: &Routed, chosen: &mut Vec<Chosen>) -> Result<String> {
    chosen.extend(routed.memories.iter().map(|memory| Chosen {
        kind: ChosenKind::Memory,
        name: memory.id.to_string(),
        score: Some(memory.score),
    }));
    let parts = [
        routed.now.strftime("Now: %A %Y-%m-%d %H:%M, %Q").to_string(),
        focus(run),
        interventions::write(run)?,
        routed.groundwork(run.budget().lean),
        workspace::briefing(run)?,
        head(&routed.from_hooks, run.budget().sample).to_owned(),
        memory::briefing(run.store(), &routed.memories)?,
    ];
    Ok(parts
        .iter()
        .filter(|part| !part.is_empty())
        .map(|part| format!("{}\n", part.trim_end()))
        .collect())
}

/// A small model answers in its system prompt's language unless it is asked in the other.
pub(super) fn language_note(run: &Run, message: &str) -> &'static str {
    let count = |letters: RangeInclusive<char>| message.matches(|c| letters.contains(&c)).count();
    let (han, kana) = (count('\u{4e00}'..='\u{9fff}'), count('\u{3040}'..='\u{30ff}'));
    let is_chinese = kana == 0 && han > message.split_whitespace().count();
    // Standing instructions may name another language.
    let applies = is_chinese && run.job().instructions.trim().is_empty();
    if applies { "请用中文回答，标题照原文写。\n" } else { "" }
}

fn focus(run: &Run) -> String {
    if run.depth > 0 {
        return String::new();
    }
    let Focus { view, filter, selected } = &run.job().focus;
    let mut lines: Vec<_> =
        view.iter().map(|view| format!("Open view: {}", shorten(view, 200))).collect();
    if let Some(TaskFilter { project: Some(project), .. }) = filter {
        lines.push(format!("Open project: {}", json!(project)));
    }
    if let Some(selected) = selected.as_ref().filter(|selected| !selected.is_empty()) {
        let ids: Vec<_> = selected.iter().map(TaskId::to_string).collect();
        lines.push(format!("Selected tasks ({} in all), by id: {}", ids.len(), ids.join(" ")));
        let named = selected
            .iter()
            .take(NAMED_SELECTION)
            .filter_map(|&id| run.store().tasks().get(id).ok());
        lines.extend(named.map(|row| {
            json!({ "id": row.task.id, "title": shorten(&row.task.title, 120), "due": row.task.due }).to_string()
        }));
    }
    let whole = lines.join("\n");
    let kept = head(&whole, run.budget().selection);
    // Half an id would name another task.
    let cut = kept.rsplit_once([' ', '\n']).filter(|_| kept.len() < whole.len());
    cut.map_or(kept.to_owned(), |(kept, _)| format!("{kept} … (cut short)"))
}

/// From this chat's summarised turns, and never from another chat.
pub(super) async fn recall_passages(
    run: &Run,
    routed: &Routed,
    summarised: TurnId,
    chosen: &mut Vec<Chosen>,
) -> Result<String> {
    let (within, query) = (Some((run.chat, summarised)), routed.query.clone());
    let passages = run
        .agent
        .blocking(move |store| store.chats().find_passages(within, &query, PASSAGES))
        .await?;
    run.note_secrets_in(&passages)?;
    let (mut recalled, mut left) = (String::new(), run.budget().passages);
    for passage in passages {
        let text = head(&passage.text, left);
        if text.len() < passage.text.len() && !recalled.is_empty() {
            break;
        }
        left = left.saturating_sub(estimate_tokens(text) + 1);
        writeln!(recalled, "{text}").ok();
        chosen.push(Chosen {
            kind: ChosenKind::Passage,
            name: passage.turn.to_string(),
            score: Some(passage.score),
        });
    }
    if recalled.is_empty() {
        return Ok(recalled);
    }
    Ok(format!("From earlier in this chat (» the user, « you):\n{recalled}"))
}
