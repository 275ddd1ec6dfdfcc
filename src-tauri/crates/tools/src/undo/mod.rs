//! Takes back what the assistant last changed in a chat.

use agent::{Ability, Calling, Command, Effect, Order, Output, Review, Scene, Subject};
use base::{Error, Result, Text, escape_markdown, shorten, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::{BatchId, Change, Reversal};

use crate::{
    card::Card,
    declare::{BuiltIn, Declaration, Kit, declare},
    memory::CHANGING_TOOLS,
};

pub(crate) const TOOLS: &[Declaration] = &[declare::<Undo>()];

pub(crate) const ABILITY: Ability = Ability::new(
    &[Command {
        verb: "undo",
        meaning: "take back the last change",
        changes: true,
        subject: |_, _| Ok(Some(Subject::None)),
        slots: &[],
        run: |order| Box::pin(by_command(order)),
    }],
    include_str!("examples.txt"),
);

#[derive(Deserialize, JsonSchema)]
struct Undo {
    /// Reverse the last undo instead
    redo: Option<bool>,
}

impl BuiltIn for Undo {
    const NAME: &str = "undo";
    const TITLE: [&str; 2] = ["Undo", "撤销"];
    const DESCRIPTION: &str = "Take back the latest changes to tasks and files that an earlier turn of this chat made. It cannot reach servers or routines.";
    const EFFECT: Effect = Effect::Writes;
    const SENT_IF_THERE_IS_ROOM: bool = true;
    const TRIGGERS: &[&str] =
        &["undo that", "that was a mistake, put it back", "撤销", "删错了，恢复"];

    fn card(&self) -> Card {
        Card::Undo
    }

    fn review(&self, scene: &Scene, _: &Kit) -> Result<Review> {
        Ok(Review { must_ask: scene.has_small_model, ..Review::default() })
    }

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let (journal, is_redo) = (call.store.journal(), self.redo == Some(true));
        let Reversal { count, changes, kept, .. } = if is_redo {
            let batch = journal.last_undone_in(call.root.0)?.ok_or_else(nothing_to_redo)?;
            journal.redo(Some(batch))?
        } else {
            journal.undo(Some(batch_to_undo(call)?))?
        };
        let verb = if is_redo { text!("Redid", "已重做") } else { text!("Undid", "已撤销") };
        let line = match (&changes[..], kept.len()) {
            ([], _) => text!(
                "Nothing was changed, because the same item has been edited again since then",
                "相关内容之后又被修改过，因此保持不变"
            ),
            ([change], 0) => {
                let title = shorten(&change.title, 80);
                text!("{verb} the change to “{title}”", "{verb}对“{title}”的更改", verb)
            }
            (_, 0) => text!("{verb} {count} changes", "{verb} {count} 项更改", verb),
            (_, kept) => text!(
                "{verb} {count} of the changes, and kept {kept} that had been edited again since then",
                "{verb} {count} 项更改，另有 {kept} 项之后又被修改过，保持不变",
                verb
            ),
        };
        let key = if is_redo { "redone" } else { "undone" };
        let data = json!({ key: for_model(&changes), "left_as_changed_since": for_model(&kept) });
        Ok(Output::new(data, line))
    }
}

/// The chat's latest changes, unless it has since done something else that "undo that" would mean.
fn batch_to_undo(scene: &Scene) -> Result<BatchId> {
    let (chat, turn) = scene.root;
    let batch = scene.store.journal().last_standing_in(chat, turn)?;
    let turns = scene.store.turns().of_chat(chat)?;
    let since = turns.iter().rev().take_while(|it| batch.is_none() || it.receipt.batch != batch);
    for later in since {
        if later.id == turn && later.receipt.count > 0 {
            return Err(made_just_now());
        }
        let lasting = later.calls().filter_map(|call| {
            let outcome = call.outcome.as_ref().filter(|outcome| outcome.error.is_none())?;
            let is_about_memory = CHANGING_TOOLS.contains(&&*call.tool);
            (outcome.irreversible || is_about_memory).then_some(&outcome.line)
        });
        if let Some(line) = lasting.last() {
            return Err(out_of_reach(line));
        }
    }
    batch.ok_or_else(nothing_to_undo)
}

fn for_model(changes: &[Change]) -> Vec<String> {
    let named = changes.iter().filter(|change| !change.is_old_name(changes));
    named.map(Change::for_model).collect()
}

async fn by_command(order: Order) -> Result<Text> {
    let (chat, turn) = order.scene.root;
    let batch = match batch_to_undo(&order.scene) {
        Ok(batch) => batch,
        Err(refusal) => return Ok(refusal.message.map(escape_markdown)),
    };
    // After a turn that changed nothing, "undo that" may not mean an older change.
    let turns = order.scene.store.turns().of_chat(chat)?;
    let is_plain = turns.iter().rfind(|earlier| earlier.id < turn).is_some_and(|last| {
        last.receipt.batch == Some(batch) || last.calls().any(|call| call.tool == Undo::NAME)
    });
    let question = text!(
        "Do you want to undo the last change to your tasks in this chat?",
        "要撤销这个对话中对任务的上一次更改吗？"
    );
    if !(order.is_sure && is_plain)
        && order.choose(question, vec![text!("Yes", "是的")]).await.is_none()
    {
        return Ok(text!("Nothing was changed.", "没有做任何更改。"));
    }
    let line = order.call(Undo::NAME, json!({})).await?.outcome.line.map(escape_markdown);
    Ok(text!("{line}.", "{line}。", line))
}

fn nothing_to_undo() -> Error {
    Error::new(
        "nothing_to_undo",
        text!("This chat has no changes to undo.", "这个对话里没有可撤销的更改。"),
        text!("Other changes can be undone in Activity.", "其他更改可以在“活动”中撤销。"),
    )
}

fn nothing_to_redo() -> Error {
    Error::new(
        "nothing_to_redo",
        text!("This chat has nothing to redo.", "这个对话里没有可重做的更改。"),
        text!("Other changes can be redone in Activity.", "其他更改可以在“活动”中重做。"),
    )
}

fn made_just_now() -> Error {
    Error::new(
        "changed_in_this_turn",
        text!(
            "Undo cannot be used in a reply that has already made changes of its own.",
            "本次回复已经做了更改，不能在同一次回复中撤销。"
        ),
        text!(
            "Correct them with another change, or ask again in a new message.",
            "请用另一项更改来纠正，或在下一条消息里再说一次。"
        ),
    )
}

fn out_of_reach(action: &Text) -> Error {
    Error::new(
        "cannot_be_undone",
        text!(
            "The last action in this chat cannot be undone: {action}.",
            "这个对话中的上一个操作无法撤销：{action}。",
            action
        ),
        text!(
            "If possible, reverse it with the tool that did it. To undo an earlier change, use the Undo button next to that change.",
            "如果可以，请用当时的工具把它改回去。更早的更改可以用各自旁边的“撤销”按钮撤销。"
        ),
    )
}
