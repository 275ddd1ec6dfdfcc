//! The core, through its one door. These are one program, so that the core is linked once.
//!
//! The release workflow runs them on Windows and macOS too. Those that need a session bus, bubblewrap
//! or the programs that `scripts/test` installs are compiled only for Linux.

mod agenda;
mod agents;
mod built_in;
mod calendars;
mod clients;
mod context;
mod data;
mod door;
mod engine;
mod evaluation;
mod files;
mod hooks;
mod links;
mod local_models;
mod mcp;
mod memory;
mod money;
mod notes;
mod phone;
mod programs;
mod providers;
mod random_use;
mod routines;
mod search;
mod series;
mod skills;
mod small_model;
mod structure;
mod sync;
mod systems;
mod time;
mod turns;
mod upkeep;
mod workflows;
