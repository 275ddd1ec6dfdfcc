//! Factotum as an MCP server.
#![cfg(target_os = "linux")]

mod changes;
mod command_line;
mod lasting;
mod limits;
mod official_client;
mod private_events;
mod support;
