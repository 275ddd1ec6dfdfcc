//! Makes a history fit. Each step empties the provider's cache, so steps are rare and large, and
//! the cheapest loss comes first: old results, then old turns, then the running turn's own bulk.

use base::Result;
use llm::Message;
use store::{Compaction, Stored, TurnId};

use super::{
    summary,
    view::{self, Item, total},
};
use crate::tool::Scene;

/// Messages are not clipped below this; whole rounds are left out instead.
const FLOOR: usize = 120;
const WORTH_SHRINKING: usize = 200;

pub(crate) async fn fit(scene: &Scene, room: usize) -> Result<(Vec<Item>, Compaction)> {
    let store = &scene.store;
    let mut state: Compaction = store.chat_state().get(scene.chat)?;
    let mut history = store.turns().history(scene.chat, state.summarised)?;
    let mut items = view::render(&history, state.shrunk, scene);
    if total(&items) <= room {
        learn_secrets(scene, &history, &items)?;
        return Ok((items, state));
    }

    let this_turn = history.partition_point(|stored| stored.turn < scene.turn);
    state.shrunk =
        history[..this_turn].last().map_or(state.shrunk, |last| last.id.max(state.shrunk));
    items = view::render(&history, state.shrunk, scene);
    if total(&items) > room * 2 / 3
        && let Some(last) = last_turn_to_cut(&items, scene.turn, room / 3)
    {
        let cut = history.partition_point(|stored| stored.turn <= last);
        let summary = summary::write(scene, &state.summary, &history[..cut]).await;
        if !same(&history, &store.turns().history(scene.chat, state.summarised)?) {
            // Something was forgotten meanwhile, and the summary may have it.
            return Box::pin(fit(scene, room)).await;
        }
        (state.summary, state.summarised) = (summary, last);
        history.drain(..cut);
        items = view::render(&history, state.shrunk, scene);
    }
    if total(&items) > room
        && let Some(last_round) =
            history.iter().rfind(|stored| matches!(stored.message, Message::Assistant(_)))
    {
        state.shrunk = last_round.id.max(state.shrunk);
        items = view::render(&history, state.shrunk, scene);
    }
    store.chat_state().update(scene.chat, |stored| *stored = state.clone())?;
    squeeze(&mut items, room);
    learn_secrets(scene, &history, &items)?;
    Ok((items, state))
}

/// For when the provider's cache is being emptied anyway, so that this step is free: results from
/// before the previous turn become handles, if there are enough of them to matter.
pub(crate) fn shrink_old_results(scene: &Scene) -> Result<()> {
    let state: Compaction = scene.store.chat_state().get(scene.chat)?;
    let history = scene.store.turns().history(scene.chat, state.summarised)?;
    let previous =
        history.iter().rfind(|stored| stored.turn < scene.turn).map(|stored| stored.turn);
    let old = &history[..history.partition_point(|stored| Some(stored.turn) < previous)];
    let Some(last) = old.last().map(|last| last.id) else { return Ok(()) };
    let cost = |shrunk| total(&view::render(old, shrunk, scene));
    if cost(last) + WORTH_SHRINKING > cost(state.shrunk) {
        return Ok(());
    }
    scene.store.chat_state().update(scene.chat, |state: &mut Compaction| state.shrunk = last)
}

fn learn_secrets(scene: &Scene, history: &[Stored], items: &[Item]) -> Result<()> {
    fn text(message: &Message) -> &str {
        match message {
            Message::User { text, .. } | Message::Tool { content: text, .. } => text,
            Message::Assistant(reply) => &reply.text,
        }
    }
    items.iter().filter(|item| item.partial).try_for_each(|item| {
        let whole = history.iter().find(|stored| stored.id == item.id);
        whole.map_or(Ok(()), |whole| scene.learn_secrets(text(&whole.message), text(&item.message)))
    })
}

fn same(a: &[Stored], b: &[Stored]) -> bool {
    a.iter().map(|stored| &stored.message).eq(b.iter().map(|stored| &stored.message))
}

/// Cuts fall between turns, so never between a call and its result.
fn last_turn_to_cut(items: &[Item], running: TurnId, keep: usize) -> Option<TurnId> {
    let mut kept = 0;
    let too_far_back = |item: &&Item| {
        kept += item.tokens();
        kept > keep && item.turn < running
    };
    items.iter().rev().find(too_far_back).map(|item| item.turn)
}

/// The last resort, for one turn that is larger than the room. The store keeps it all.
fn squeeze(items: &mut Vec<Item>, room: usize) {
    let mut limit = room;
    while total(items) > room && limit > FLOOR {
        limit = (limit * 2 / 3).max(FLOOR);
        for item in items.iter_mut().filter(|item| item.tokens() > limit) {
            item.clip(limit - FLOOR / 2);
        }
    }
    let is_reply = |item: &Item| matches!(item.message, Message::Assistant(_));
    while total(items) > room
        && let Some(first) = items.iter().position(is_reply)
    {
        if let Some(length) = items[first + 1..].iter().position(is_reply) {
            items.drain(first..=first + length);
        } else if !drop_first_call(items, first) {
            break;
        }
    }
}

/// Leaves out one of a round's calls with its result, unless it is the only one.
fn drop_first_call(items: &mut Vec<Item>, round: usize) -> bool {
    let Message::Assistant(reply) = &mut items[round].message else { return false };
    if reply.calls.len() < 2 {
        return false;
    }
    let dropped = reply.calls.remove(0).id;
    items.retain(
        |item| !matches!(&item.message, Message::Tool { call_id, .. } if *call_id == dropped),
    );
    true
}
