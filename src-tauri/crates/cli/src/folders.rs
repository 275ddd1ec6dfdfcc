//! The folders that the assistant may use.

use std::path::PathBuf;

use assistant::{Assistant, Grant};
use base::{Result, text};
use clap::Subcommand;
use serde_json::json;

use crate::output::Output;

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// List the folders the assistant can use
    List,
    /// Let the assistant read a folder, or change its access to a folder you already added
    Add {
        /// The folder's path
        folder: PathBuf,
        /// Also let the assistant change files in the folder. It asks before each edit. Commands
        /// that you allow can change files there too
        #[arg(long)]
        writable: bool,
        /// Index the folder's documents, so that the assistant can search them as notes
        #[arg(long)]
        index: bool,
    },
    /// Stop the assistant from using a folder. The files in it aren't affected
    Remove {
        /// The folder's path
        folder: PathBuf,
    },
}

pub(crate) async fn run(assistant: &Assistant, output: &mut Output, verb: Verb) -> Result<()> {
    match verb {
        Verb::List => {
            let grants = assistant.files().folders()?;
            if grants.is_empty() {
                output.say(&text!(
                    "The assistant can't use any folders yet. To add one: factotum folders add \
                     FOLDER",
                    "助手还不能使用任何文件夹。要添加请运行：factotum folders add 文件夹"
                ));
            }
            grants.iter().for_each(|grant| print(output, grant));
        }
        Verb::Add { folder, writable, index } => {
            let grant =
                assistant.files().grant_folder(Grant { path: folder, writable, indexed: index })?;
            print(output, &grant);
            if index {
                wait_for_index(assistant, output, &grant).await?;
            }
        }
        Verb::Remove { folder } => {
            let path = folder.display().to_string();
            assistant.files().revoke_folder(folder)?;
            let line =
                || text!("The assistant can no longer use {path}.", "助手已无法再使用 {path}。");
            output.record(&json!({ "removed": path }), line);
        }
    }
    Ok(())
}

async fn wait_for_index(assistant: &Assistant, output: &mut Output, grant: &Grant) -> Result<()> {
    assistant.settle().await?;
    let mut folders = assistant.notes().note_folders()?.into_iter();
    let Some(folder) = folders.find(|folder| folder.path == grant.path) else { return Ok(()) };
    for skipped in &folder.skipped {
        let reason = &skipped.reason.message;
        output.warn(&text!("Skipped: {reason}", "已跳过：{reason}", reason));
    }
    folder.error.map_or(Ok(()), Err)
}

fn print(output: &mut Output, grant: &Grant) {
    let path = grant.path.display();
    let access = match (grant.writable, grant.indexed) {
        (false, false) => text!("read-only", "只读"),
        (false, true) => text!("read-only, indexed", "只读，建立索引"),
        (true, false) => text!("writable", "可写"),
        (true, true) => text!("writable, indexed", "可写，建立索引"),
    };
    output.record(grant, || text!("{path} ({access})", "{path}（{access}）", access));
}
