//! The loop that takes a message to a reply, and the one path that every tool call takes.
//! It knows no tool by name.

mod asking;
mod budget;
mod commands;
mod context;
mod events;
mod expectation;
mod history;
mod hooks;
mod job;
mod model;
mod pipeline;
pub mod ranking;
mod refused_tools;
pub mod role;
pub mod routing;
mod tool;
mod turn;
mod wording;

pub use asking::ask_model;
pub use budget::Budget;
pub use commands::{Ability, Command, Order, SURE, Slot, Subject, Values};
pub use events::{
    Answer, Ask, Destination, DiffKind, DiffLine, Event, ExpectedCall, ExpectedTool, Preview,
    Question, RoutineAction, TurnEvent, Uncounted,
};
pub use expectation::{expect_only_words, expects_a_change};
pub use history::Rows;
pub use job::{Focus, Job, Models, Unattended};
pub use model::{
    Account, Chosen, ChosenKind, Connection, ContextSettings, Cost, Offer, OwnPrice, Purpose,
    Shares, Spending, Totals,
};
pub use ranking::{Candidate, Route};
pub use routing::{DraftedPhrases, ToolPhrases};
pub use tool::{
    Briefing, Calling, Duty, Effect, HookField, Offered, Origin, Output, Permission, Permissions,
    Reading, Review, Scene, Spec, Tool, ToolSource, Toolbox, USUAL_LIMIT, Want, mend,
};
pub use turn::{Client, ClientReply, Extensions, Runner};
pub use wording::{Persona, SmallPersona};
