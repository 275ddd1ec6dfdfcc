//! The tools that Factotum comes with.

use std::{collections::BTreeMap, sync::Arc};

use agent::{Ability, Spec, Tool, ToolSource};
use base::Text;
use extensions::{mcp, workflows};
use serde_json::json;
use store::{Step, Turn};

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
    specs: Vec<Spec>,
}

impl BuiltIns {
    pub fn new(kit: Kit) -> Self {
        Self { kit: Arc::new(kit), specs: declarations().map(|tool| (tool.spec)()).collect() }
    }
}

impl ToolSource for BuiltIns {
    fn tools(&self) -> Vec<Arc<dyn Tool>> {
        let declared = declarations().zip(&self.specs);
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
        call.card = json!(card);
        call.doing = doing.filter(|_| call.outcome.is_none());
    }
    turn
}

fn declarations() -> impl Iterator<Item = &'static Declaration> {
    FOLDERS.iter().copied().flatten()
}
