//! Workflows, through the door and the command line, against a real MCP server for rooms.

mod booking;
mod brief;
mod cancelling;
mod capped;
mod command_line;
mod files;
mod graph;
mod resuming;
mod support;
mod typing;
