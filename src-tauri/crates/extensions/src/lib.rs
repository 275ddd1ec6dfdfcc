//! What users plug in: MCP servers, skills, hooks, agent and workflow files, and their watcher.

pub mod agents;
mod allowance;
pub mod definitions;
mod digest;
mod files;
pub mod frontmatter;
pub mod hooks;
mod labels;
pub mod mcp;
pub mod skills;
mod tool_names;
pub mod watcher;
pub mod workflows;

use sandbox::login;
