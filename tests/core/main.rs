//! The core, through its one door. These are one program, so that the core is linked once.

mod agents;
mod context;
mod data;
mod door;
mod evaluation;
mod files;
mod hooks;
mod mcp;
mod memory;
mod notes;
mod programs;
mod providers;
mod random_use;
mod routines;
mod search;
mod skills;
mod structure;
mod turns;
mod upkeep;
mod workflows;
