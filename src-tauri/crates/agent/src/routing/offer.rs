//! The list of tools that a chat sends. It changes seldom, since that empties the provider's cache.

use base::Result;
use llm::ToolDefinition;

use super::carried::Carried;
use crate::{
    history,
    model::definition_tokens,
    ranking::MOST_SENT,
    tool::{Duty, Scene, Spec},
};

/// An agent with no more tools than this was given them for a reason, and is sent them all.
const SHORT_LIST: usize = 16;

/// Makes sure that the next request has these tools, as far as there is room.
pub fn offer(scene: &Scene, needed: &[String]) -> Result<()> {
    offer_with(scene, needed, &[], MOST_SENT)
}

/// Makes these the chat's whole list, as far as there is room.
pub(super) fn offer_only(scene: &Scene, wanted: &[String], most: usize) -> Result<()> {
    let mut tools = Vec::new();
    for spec in wanted.iter().filter_map(|name| scene.tools.find(name)).map(|tool| tool.spec()) {
        for name in [spec.name()].iter().chain(spec.companions).map(|name| name.to_string()) {
            if tools.len() < most && !tools.contains(&name) {
                tools.push(name);
            }
        }
    }
    scene.store.chat_state().update(scene.chat, |carried: &mut Carried| carried.tools = tools)
}

/// Changes the chat's list if it lacks a `needed` tool. Only then do `fillers` take the spare slots.
pub(super) fn offer_with(
    scene: &Scene,
    needed: &[String],
    fillers: &[String],
    slots: usize,
) -> Result<()> {
    let usable = scene.usable_tools()?;
    let add = |list: &mut Vec<String>, name: &str, most: usize| {
        let is_routed =
            usable.iter().any(|spec| spec.name() == name && spec.is_routed(scene.has_small_model));
        if is_routed && list.len() < most && !list.iter().any(|listed| listed == name) {
            list.push(name.to_owned());
        }
    };

    let mut wanted: Vec<&str> = needed.iter().map(String::as_str).collect();
    for tool in needed.iter().filter_map(|name| scene.tools.find(name)) {
        wanted.extend(tool.spec().companions);
    }
    // A handful of the user's own tools is cheaper to send always than to swap.
    let installed: Vec<_> = usable.iter().filter(|spec| !spec.built_in).collect();
    if installed.len() <= MOST_SENT / 2 {
        wanted.extend(installed.iter().map(|spec| spec.name()));
    }
    let mut tools = Vec::new();
    for name in wanted {
        add(&mut tools, name, MOST_SENT);
    }
    let sent = definitions(scene, &usable)?;
    if tools.iter().all(|name| sent.iter().any(|tool| tool.name == *name)) {
        return Ok(());
    }

    for name in scene.store.turns().tools_last_used(scene.chat)?.iter().chain(fillers) {
        add(&mut tools, name, slots);
    }
    let swap =
        |carried: &mut Carried| std::mem::replace(&mut carried.tools, tools) != carried.tools;
    if scene.store.chat_state().update(scene.chat, swap)? {
        history::shrink_old_results(scene)?;
    }
    Ok(())
}

/// The tools that are always sent, and the routed ones that the budget has room for.
pub(crate) fn definitions(scene: &Scene, usable: &[&Spec]) -> Result<Vec<ToolDefinition>> {
    let budget = &scene.budget;
    let always = usable.iter().filter(|spec| spec.always_sent && !scene.has_small_model);
    let mut tools: Vec<_> =
        always.map(|spec| spec.definition_for(budget, scene.has_small_model)).collect();
    let mut spent: usize = tools.iter().map(definition_tokens).sum();
    for (place, spec) in routed(scene, usable)?.into_iter().enumerate() {
        let tool = spec.definition_for(budget, scene.has_small_model);
        // The best tool is sent even if it is wordy, as long as the window can take it.
        let limit = if place == 0 { budget.request * 3 / 5 } else { budget.definitions };
        if spent + definition_tokens(&tool) <= limit {
            spent += definition_tokens(&tool);
            tools.push(tool);
        }
    }
    Ok(tools)
}

fn routed<'a>(scene: &Scene, usable: &[&'a Spec]) -> Result<Vec<&'a Spec>> {
    let is_agent = scene.role.holder().is_some();
    if is_agent && usable.len() <= SHORT_LIST {
        return Ok(usable
            .iter()
            .copied()
            .filter(|spec| spec.is_routed(scene.has_small_model))
            .collect());
    }
    let mut names = scene.store.chat_state().get::<Carried>(scene.chat)?.tools;
    if is_agent && let Some(handoff) = scene.tools.on_duty(Duty::HandsOver) {
        names.retain(|name| name != handoff.name());
        names.insert(0, handoff.name().to_owned());
    }
    let find = |name: &String| usable.iter().copied().find(|spec| spec.name() == name);
    Ok(names.iter().filter_map(find).filter(|spec| spec.is_routed(scene.has_small_model)).collect())
}
