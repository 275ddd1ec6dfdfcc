//! What rides with the newest message: the clock, the selection, what tools add, and passages.

use std::collections::HashMap;

use base::{
    Result, shorten,
    tokens::{estimate_tokens, head},
};
use jiff::ZonedDateTime;
use llm::ToolDefinition;
use serde_json::json;
use store::{TaskFilter, TaskId, TurnId};

use super::interventions;
use crate::{
    job::Focus,
    model::{Chosen, ChosenKind},
    tool::{Briefing, Reading, Scene},
};

const NAMED_SELECTION: usize = 30;
const PASSAGES: usize = 3;

/// What was found for a turn's message. It holds for all the turn's rounds.
pub(crate) struct Prepared {
    pub(super) reading: Reading,
    now: ZonedDateTime,
    /// What the user's hooks want the model to know.
    from_hooks: String,
    from_tools: Vec<Briefing>,
    /// What goes with each tool's definition, by its name.
    standing: HashMap<String, String>,
}

impl Prepared {
    pub(crate) async fn new(scene: &Scene, reading: Reading, from_hooks: String) -> Result<Self> {
        let scene = scene.clone();
        base::blocking(move || {
            let mut from_tools = Vec::new();
            for tool in scene.tools.all() {
                from_tools.extend(tool.briefing(&scene, &reading)?);
            }
            let mut standing = HashMap::new();
            for tool in scene.tools.all() {
                standing.insert(tool.spec().name().to_owned(), tool.standing(&scene)?);
            }
            Ok(Self { reading, now: scene.store.now(), from_hooks, from_tools, standing })
        })
        .await
    }

    /// The end of the system text, for a request with these tools.
    pub(super) fn standing(&self, tools: &[ToolDefinition]) -> String {
        let texts = tools.iter().filter_map(|tool| self.standing.get(&tool.name));
        texts.filter(|text| !text.is_empty()).map(|text| format!("\n\n{text}")).collect()
    }

    /// The briefing, in parts that each end with a new line.
    pub(super) fn write(&self, scene: &Scene, chosen: &mut Vec<Chosen>) -> Result<Vec<String>> {
        let mut parts = vec![
            self.now.strftime("Now: %A %Y-%m-%d %H:%M, %Q").to_string(),
            focus(scene),
            interventions::write(scene)?,
            head(&self.from_hooks, scene.budget.sample).to_owned(),
        ];
        for briefing in &self.from_tools {
            parts.push((briefing.write)(scene)?);
            chosen.extend(briefing.chosen.iter().cloned());
        }
        parts.retain(|part| !part.is_empty());
        Ok(parts.iter().map(|part| format!("{}\n", part.trim_end())).collect())
    }
}

fn focus(scene: &Scene) -> String {
    if scene.depth > 0 {
        return String::new();
    }
    let Focus { view, filter, selected } = &scene.job().focus;
    let mut lines: Vec<_> =
        view.iter().map(|view| format!("Open view: {}", shorten(view, 200))).collect();
    if let Some(TaskFilter { project: Some(project), .. }) = filter
        && !project.is_empty()
    {
        lines.push(format!("Open project: {}", json!(project)));
    }
    if let Some(selected) = selected.as_ref().filter(|selected| !selected.is_empty()) {
        let ids: Vec<_> = selected.iter().map(TaskId::to_string).collect();
        lines.push(format!("Selected tasks ({} in all), by id: {}", ids.len(), ids.join(" ")));
        let named = selected
            .iter()
            .take(NAMED_SELECTION)
            .filter_map(|&id| scene.store.tasks().get(id).ok());
        lines.extend(named.map(|row| {
            json!({ "id": row.task.id, "title": shorten(&row.task.title, 120), "due": row.task.due }).to_string()
        }));
    }
    let whole = lines.join("\n");
    let kept = head(&whole, scene.budget.selection);
    // Half an id would name another task.
    let cut = kept.rsplit_once([' ', '\n']).filter(|_| kept.len() < whole.len());
    cut.map_or(kept.to_owned(), |(kept, _)| format!("{kept} … (cut short)"))
}

/// From this chat's summarised turns, and never from another chat.
pub(super) async fn recall_passages(
    scene: &Scene,
    query: &str,
    summarised: TurnId,
    chosen: &mut Vec<Chosen>,
) -> Result<String> {
    let (within, query) = (Some((scene.chat, summarised)), query.to_owned());
    let store = scene.store.clone();
    let passages =
        base::blocking(move || store.chats().find_passages(within, &query, PASSAGES)).await?;
    scene.learn_secrets_in(&passages)?;
    let (mut recalled, mut left) = (String::new(), scene.budget.passages);
    for passage in passages {
        let text = head(&passage.text, left);
        if text.len() < passage.text.len() && !recalled.is_empty() {
            break;
        }
        left = left.saturating_sub(estimate_tokens(text) + 1);
        recalled += &format!("{text}\n");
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
