//! The loop that takes a message to a reply, and the one path that every tool call takes.

mod agent;
mod builtin;
mod context;
mod delegation;
mod events;
mod family;
mod hooks;
pub mod mcp;
pub mod memory;
mod model;
mod notes;
mod plan;
mod programs;
mod questions;
mod router;
mod routines;
mod run;
mod slash;
mod tools;
mod turn;
mod web;
mod workflows;
mod workspace;

pub use agent::{Agent, Extensions};
pub use builtin::{BuiltIn, describe_due};
pub use context::Focus;
pub use delegation::Delegation;
pub use events::{Destination, Event, TurnEvent};
pub use family::{Job, Models, Unattended};
pub use model::{
    Account, Chosen, ChosenKind, ContextSettings, Model, Price, Purpose, Shares, Spending, Totals,
};
pub use plan::{Plan, PlanStatus, PlanStep};
pub use questions::{Answer, Ask, Preview, Question};
pub use router::{Candidate, Route, ToolPhrases, ranking};
pub use run::Run;
pub use tools::{
    Calling, Completion, Effect, Origin, Output, Review, Spec, Tool, ToolSource,
    permission::{Permission, Permissions},
};
pub use workflows::{PlannedCall, PlannedTool, Workflows};
pub use workspace::Reach;
