//! What users plug in: MCP servers and skills, and the watcher that keeps files fresh.

pub mod agents;
pub mod definitions;
mod files;
pub mod frontmatter;
pub mod hooks;
pub mod mcp;
pub mod skills;
pub mod tool_names;
pub mod watcher;
pub mod workflows;
