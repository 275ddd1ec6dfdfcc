//! The core, through its one door. These are one program, so that the core is linked once.

mod agents;
mod built_in;
mod context;
mod data;
mod door;
mod engine;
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
mod small_model;
mod structure;
mod turns;
mod upkeep;
mod workflows;
