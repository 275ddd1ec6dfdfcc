//! The tools that Factotum comes with.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use agent::{Ability, Effect, Spec, Tool, ToolSource};
use base::Text;
use extensions::{mcp, workflows};
use serde_json::json;
use store::{Action, Call, Change, Outcome, Receipt, RecordKind, Step, Turn};

use crate::{
    calendar,
    card::Card,
    chats,
    declare::{Declaration, Kit},
    delegation, discovery, files, manual, memory, notes, plan, programs, routines, tasks, undo,
    web,
};

/// In the order that they are listed and sent.
const FOLDERS: &[&[Declaration]] = &[
    tasks::TOOLS,
    undo::TOOLS,
    calendar::TOOLS,
    routines::TOOLS,
    memory::TOOLS,
    discovery::TOOLS,
    manual::TOOLS,
    chats::TOOLS,
    files::TOOLS,
    notes::TOOLS,
    web::TOOLS,
    programs::TOOLS,
    plan::TOOLS,
    delegation::TOOLS,
];

/// What a small model can do by command.
pub const ABILITIES: &[Ability] = &[
    tasks::ABILITY,
    calendar::ABILITY,
    memory::ABILITY,
    undo::ABILITY,
    manual::ABILITY,
    routines::ABILITY,
];

pub struct BuiltIns {
    kit: Arc<Kit>,
    /// Made at the first use, since most commands need no tool.
    specs: LazyLock<Vec<Spec>>,
}

impl BuiltIns {
    pub fn new(kit: Kit) -> Self {
        Self {
            kit: Arc::new(kit),
            specs: LazyLock::new(|| declarations().map(|tool| (tool.spec)()).collect()),
        }
    }
}

impl ToolSource for BuiltIns {
    fn tools(&self) -> Vec<Arc<dyn Tool>> {
        let declared = declarations().zip(self.specs.iter());
        declared.map(|(tool, spec)| (tool.make)(spec.clone(), self.kit.clone())).collect()
    }
}

/// What people call each tool, by its name on the wire.
pub fn titles() -> BTreeMap<&'static str, Text> {
    let title = |[en, zh]: [&str; 2]| Text { en: en.to_owned(), zh: zh.to_owned() };
    declarations().map(|tool| (tool.name, title(tool.title))).collect()
}

/// Says how each of a turn's calls is shown. That needs little but its name and arguments, so it
/// also works for a server or a workflow that is gone.
pub fn add_cards(mut turn: Turn, servers: &mcp::Servers) -> Turn {
    for step in &mut turn.steps {
        let Step::Call(call) = step else { continue };
        let (card, doing) = if call.tool.starts_with(workflows::TOOL_PREFIX) {
            (Card::Workflow, None)
        } else if call.tool.starts_with(mcp::TOOL_PREFIX) {
            let source = call.outcome.as_ref().and_then(|outcome| outcome.source.as_deref());
            let mcp::OwnName { server, tool } = servers.own_name(&call.tool, source);
            (Card::Server { server, tool }, None)
        } else {
            let declared = declarations().find(|tool| tool.name == call.tool);
            declared.and_then(|tool| (tool.show)(&call.arguments)).unwrap_or((Card::Line, None))
        };
        call.in_receipt =
            call.outcome.as_ref().is_some_and(|outcome| is_listed(&card, outcome, &turn.receipt));
        call.card = json!(card);
        call.doing = doing.filter(|_| call.outcome.is_none());
    }
    turn
}

fn is_listed(card: &Card, outcome: &Outcome, receipt: &Receipt) -> bool {
    match card {
        _ if outcome.error.is_some() => false,
        Card::Change => are_all_among(outcome, &receipt.changes),
        Card::Routine => outcome.irreversible,
        _ => false,
    }
}

/// A task is not if it needed no change, was deleted again, or comes after the last that is listed.
fn are_all_among(Outcome { tasks, files, .. }: &Outcome, changes: &[Change]) -> bool {
    if tasks.is_empty() && files.is_empty() {
        // A call links to nothing that it deleted, and to no project.
        return changes
            .iter()
            .any(|it| it.action == Action::Deleted || it.kind == RecordKind::Project);
    }
    let has = |kind, id: &str| changes.iter().any(|change| change.kind == kind && change.id == id);
    tasks.iter().all(|task| has(RecordKind::Task, &task.id.to_string()))
        && files.iter().all(|file| has(RecordKind::File, &file.path))
}

/// Whether a call that has its card set out to change something. A tool that only sometimes does
/// so, such as a script or a server's tool, counts if it failed or was denied.
pub fn tried_a_change(call: &Call) -> bool {
    let has_failed = call.outcome.as_ref().is_some_and(|outcome| outcome.error.is_some());
    let only_reads =
        || declarations().any(|tool| tool.name == call.tool && tool.effect == Effect::Reads);
    [json!(Card::Change), json!(Card::Routine)].contains(&call.card) || has_failed && !only_reads()
}

/// Whether a turn that has its cards changed anything, even by an Undo or out of the journal's reach.
pub fn made_a_change(turn: &Turn) -> bool {
    let acted = |call: &Call| {
        call.outcome.as_ref().is_some_and(|outcome| {
            outcome.left_something() || call.card == json!(Card::Undo) && outcome.error.is_none()
        })
    };
    turn.receipt.count > 0 || turn.receipt.expired || turn.calls().any(acted)
}

fn declarations() -> impl Iterator<Item = &'static Declaration> {
    FOLDERS.iter().copied().flatten()
}
