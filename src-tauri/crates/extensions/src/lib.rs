//! What users plug in: MCP servers, skills, hooks, agent and workflow files, and their watcher.

pub mod agents;
pub mod definitions;
mod digest;
mod files;
pub mod frontmatter;
pub mod hooks;
mod login;
pub mod mcp;
pub mod skills;
mod tool_names;
pub mod watcher;
pub mod workflows;
