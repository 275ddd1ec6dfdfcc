//! `factotum memory`.

use std::{path::PathBuf, sync::mpsc, thread};

use assistant::{Assistant, Memory, MemorySearch, MemorySettings, MemoryState};
use base::{Result, Text, text};
use clap::{Subcommand, builder::BoolishValueParser};
use serde_json::json;

use crate::{forget, input, output::Output};

/// The most lines that share one commit.
const BATCH: usize = 1_000;

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// Save a memory; with -, one for each line of standard input
    Add {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// List the saved memories
    List {
        /// List the proposals that wait for an answer instead
        #[arg(long)]
        pending: bool,
    },
    /// Find memories, and mark those that a turn would be given; with -, for each line
    Search {
        #[arg(required = true)]
        query: Vec<String>,
        #[arg(long, default_value_t = 10)]
        limit: usize,
    },
    /// Save a proposal
    Approve {
        id: String,
        /// Save these words instead
        #[arg(long)]
        text: Option<String>,
        /// Set aside the similar memory that it names
        #[arg(long)]
        replace: bool,
        /// Keep that memory as well, which is the default
        #[arg(long, conflicts_with = "replace")]
        keep_both: bool,
    },
    /// Bring back a memory that another replaced, and keep both
    Restore { id: String },
    /// Say no to a proposal
    Decline { id: String },
    /// Reword a memory
    Edit {
        id: String,
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Give a memory to every turn
    Pin { id: String },
    /// Give a memory only to the turns that it is relevant to
    Unpin { id: String },
    /// Erase a memory and Factotum's copies of it, and print the receipt. It cannot be undone
    Forget(forget::Forget),
    /// Delete a file that the receipt of `forget` names as one that cannot be changed
    DeleteFile { path: PathBuf },
    /// Write the saved memories to a JSON file
    Export { file: String },
    /// Show the memory settings, after changing any that are given
    Settings {
        #[arg(long, value_name = "on|off", hide_possible_values = true, value_parser = BoolishValueParser::new())]
        enabled: Option<bool>,
        #[arg(long, value_name = "on|off", hide_possible_values = true, value_parser = BoolishValueParser::new())]
        suggestions: Option<bool>,
        /// The most memories that a turn is given
        #[arg(long)]
        count: Option<u16>,
        /// The most tokens that they may take
        #[arg(long)]
        tokens: Option<u16>,
    },
}

pub(crate) async fn run(assistant: &Assistant, output: &mut Output, verb: Verb) -> Result<()> {
    match verb {
        Verb::Add { text } => add(assistant, output, text.join(" "))?,
        Verb::List { pending } => {
            let memories = if pending {
                assistant.memories().memory_proposals()?
            } else {
                assistant.memories().list(None)?
            };
            if memories.is_empty() {
                output.say(&if pending {
                    text!("No proposals are waiting.", "没有待确认的提议。")
                } else {
                    text!(
                        "No memories. Save one with: factotum memory add TEXT",
                        "还没有记忆。添加方法：factotum memory add 内容"
                    )
                });
            }
            memories.iter().for_each(|memory| show(output, memory));
        }
        Verb::Search { query, limit } => {
            assistant.settle().await?;
            for query in input::inputs(&query.join(" ")) {
                let Some(query) = input::readable(query, output)? else { continue };
                match assistant.memories().search_memories(&query, limit) {
                    Ok(found) => output.record(&found, || hits(&found)),
                    Err(error) => output.fail(&error),
                }
                output.show();
            }
        }
        Verb::Approve { id, text, replace, .. } => {
            show(output, &assistant.memories().approve_memory(id.parse()?, text, replace)?);
        }
        Verb::Restore { id } => show(output, &assistant.memories().restore_memory(id.parse()?)?),
        Verb::Decline { id } => {
            assistant.memories().decline_memory(id.parse()?)?;
            output.record(&json!({ "declined": id }), || text!("Declined.", "已拒绝。"));
        }
        Verb::Edit { id, text } => {
            show(output, &assistant.memories().edit_memory(id.parse()?, text.join(" "))?)
        }
        Verb::Pin { id } => show(output, &assistant.memories().pin_memory(id.parse()?, true)?),
        Verb::Unpin { id } => show(output, &assistant.memories().pin_memory(id.parse()?, false)?),
        Verb::Forget(arguments) => forget::run(assistant, output, arguments)?,
        Verb::DeleteFile { path } => {
            assistant.forgetting().delete_leftover(path.clone())?;
            let path = path.display().to_string();
            output.record(&json!({ "removed": path }), || {
                text!("Deleted {path}.", "已删除 {path}。")
            });
        }
        Verb::Export { file } => {
            let count = assistant.memories().export_memories(file)?;
            output.record(&json!({ "exported": count }), || {
                text!("Memories exported: {count}", "已导出 {count} 条记忆。")
            });
        }
        Verb::Settings { enabled, suggestions, count, tokens } => {
            let before = assistant.memories().memory_settings()?;
            let settings = MemorySettings {
                enabled: enabled.unwrap_or(before.enabled),
                suggestions: suggestions.unwrap_or(before.suggestions),
                count: count.unwrap_or(before.count),
                tokens: tokens.unwrap_or(before.tokens),
            };
            if settings != before {
                assistant.memories().set_memory_settings(settings.clone())?;
            }
            output.record(&settings, || describe(&settings));
        }
    }
    Ok(())
}

/// The lines that have arrived share a commit, so a file is quick and a typed line is answered at once.
fn add(assistant: &Assistant, output: &mut Output, argument: String) -> Result<()> {
    let (sender, lines) = mpsc::sync_channel(BATCH);
    thread::spawn(move || input::inputs(&argument).try_for_each(|line| sender.send(line).ok()));
    while let Ok(first) = lines.recv() {
        let batch: Vec<_> = [first].into_iter().chain(lines.try_iter().take(BATCH)).collect();
        let texts: Vec<_> = batch.iter().flatten().cloned().collect();
        let mut added = assistant.memories().add_memories(&texts)?.into_iter();
        for line in batch {
            match input::readable(line, output)?.and_then(|_| added.next()) {
                Some(Ok(memory)) => show(output, &memory),
                Some(Err(error)) => output.fail(&error),
                None => {}
            }
        }
        output.show();
    }
    Ok(())
}

fn show(output: &mut Output, memory: &Memory) {
    let Memory { id, text, .. } = memory;
    output.record(memory, || match memory.pinned {
        true => text!("{id:>4}  {text}  (pinned)", "{id:>4}  {text}（已置顶）"),
        false => Text::verbatim(format!("{id:>4}  {text}")),
    });
    explain(output, memory);
}

/// What the user should know of a memory, on lines under it.
pub(crate) fn explain(output: &mut Output, memory: &Memory) {
    let id = memory.id;
    if let Some(tool) = memory.after_tool.as_ref().filter(|_| memory.state == MemoryState::Pending)
    {
        output.say(&text!(
            "      Proposed after reading a result of the tool {tool}, so it may not have come from you.",
            "      这是在读取工具 {tool} 的结果之后提议的，内容未必出自你本人。"
        ));
    }
    if let Some(old) = memory.replaces.as_ref().map(|old| &old.text) {
        output.say(&text!(
            "      You also have “{old}”, which stays. To replace it: factotum memory approve {id} --replace",
            "      你还有一条“{old}”，它会保留。要替换它请运行：factotum memory approve {id} --replace"
        ));
    }
    for old in &memory.replaced {
        let (id, old) = (old.id, &old.text);
        output.say(&text!(
            "      It replaced “{old}”. To bring that back: factotum memory restore {id}",
            "      它替换了“{old}”。要找回请运行：factotum memory restore {id}"
        ));
    }
}

fn hits(found: &MemorySearch) -> Text {
    if found.hits.is_empty() {
        return text!("No memory matches.", "没有匹配的记忆。");
    }
    let lines = found.hits.iter().map(|hit| {
        let mark = if found.injected.contains(&hit.id) { '*' } else { ' ' };
        format!("{:>4} {mark} {:.2}  {}", hit.id, hit.score, hit.text)
    });
    let lines = lines.collect::<Vec<_>>().join("\n");
    text!("{lines}\nA turn would be given those marked *.", "{lines}\n带 * 的记忆会提供给对话。")
}

fn describe(&MemorySettings { enabled, suggestions, count, tokens }: &MemorySettings) -> Text {
    match (enabled, suggestions) {
        (false, _) => text!("Memory is off.", "记忆已关闭。"),
        (true, true) => text!(
            "Memory and suggestions are on. A turn gets at most {count}, within {tokens} tokens.",
            "记忆和记忆建议均已开启。每轮对话最多 {count} 条，不超过 {tokens} 个 token。"
        ),
        (true, false) => text!(
            "Memory is on, without suggestions. A turn gets at most {count}, within {tokens} tokens.",
            "记忆已开启，记忆建议已关闭。每轮对话最多 {count} 条，不超过 {tokens} 个 token。"
        ),
    }
}
