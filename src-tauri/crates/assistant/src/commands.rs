//! How a window's `{"name", "args"}` reaches a method. Each area declares its commands once, beside
//! the methods; the dispatcher and the TypeScript types both come from those tables.

use base::{Error, Result};
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::Assistant;

/// `blocking` methods run on a thread of their own, since they may wait for the disk.
macro_rules! commands {
    (
        $command:ident, $replies:ident;
        blocking { $(fn $blocking:ident($($b:ident: $b_type:ty),*) -> $b_reply:ty;)* }
        awaited { $(fn $awaited:ident($($a:ident: $a_type:ty),*) -> $a_reply:ty;)* }
    ) => {
        #[allow(non_camel_case_types, clippy::large_enum_variant, reason = "each mirrors a method")]
        #[derive(serde::Deserialize, ts_rs::TS)]
        #[serde(tag = "name", content = "args")]
        pub(crate) enum $command {
            $($blocking { $($b: $b_type),* },)*
            $($awaited { $($a: $a_type),* },)*
        }

        #[allow(dead_code, reason = "it exists for its TypeScript declaration")]
        #[derive(ts_rs::TS)]
        pub(crate) struct $replies {
            $($blocking: $b_reply,)*
            $($awaited: $a_reply,)*
        }

        impl $command {
            pub(crate) const NAMES: &[&str] = &[$(stringify!($blocking),)* $(stringify!($awaited),)*];

            pub(crate) async fn run(self, assistant: Assistant) -> base::Result<serde_json::Value> {
                match self {
                    $(Self::$blocking { $($b),* } => {
                        let work = base::blocking(move || assistant.$blocking($($b),*));
                        let reply: $b_reply = work.await?;
                        serde_json::to_value(reply).map_err(base::Error::internal)
                    })*
                    $(Self::$awaited { $($a),* } => {
                        let reply: $a_reply = assistant.$awaited($($a),*).await?;
                        serde_json::to_value(reply).map_err(base::Error::internal)
                    })*
                }
            }
        }
    };
}
pub(crate) use commands;

macro_rules! areas {
    ($($area:ident::{$command:ident, $replies:ident},)*) => {
        #[allow(dead_code, clippy::enum_variant_names, clippy::large_enum_variant, reason = "it exists for its TypeScript declaration")]
        #[derive(TS)]
        #[ts(untagged)]
        pub(crate) enum Command {
            $($command(crate::$area::$command),)*
        }

        #[allow(dead_code, reason = "it exists for its TypeScript declaration")]
        #[derive(TS)]
        pub(crate) struct Replies {
            $(#[ts(flatten)] $area: crate::$area::$replies,)*
        }

        impl Assistant {
            /// Runs a command as a window sends it.
            pub async fn call(&self, command: Value) -> Result<Value> {
                let name = command["name"].as_str().unwrap_or_default();
                $(if crate::$area::$command::NAMES.contains(&name) {
                    let command = crate::$area::$command::deserialize(&command).map_err(Error::internal)?;
                    return Box::pin(command.run(self.clone())).await;
                })*
                Err(Error::internal(format!("there is no command called {name}")))
            }
        }
    };
}

areas! {
    agents::{AgentCommand, AgentReplies},
    backups::{BackupCommand, BackupReplies},
    chats::{ChatCommand, ChatReplies},
    doctor::{DoctorCommand, DoctorReplies},
    embedding::{EmbeddingCommand, EmbeddingReplies},
    evaluation::{EvaluationCommand, EvaluationReplies},
    files::{FileCommand, FileReplies},
    forgetting::{ForgetCommand, ForgetReplies},
    hooks::{HookCommand, HookReplies},
    inspector::{InspectorCommand, InspectorReplies},
    memories::{MemoryCommand, MemoryReplies},
    notes::{NoteCommand, NoteReplies},
    providers::{ProviderCommand, ProviderReplies},
    quick_add::{QuickAddCommand, QuickAddReplies},
    reports::{ReportCommand, ReportReplies},
    routines::{RoutineCommand, RoutineReplies},
    routing::{RoutingCommand, RoutingReplies},
    servers::{ServerCommand, ServerReplies},
    settings::{SettingsCommand, SettingsReplies},
    skills::{SkillCommand, SkillReplies},
    tasks::{TaskCommand, TaskReplies},
    tools::{ToolCommand, ToolReplies},
    trials::{TrialCommand, TrialReplies},
    workflows::{WorkflowCommand, WorkflowReplies},
}
