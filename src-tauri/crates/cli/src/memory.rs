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
    /// Save a memory. Use - to read one memory per line from standard input
    Add {
        /// What to remember
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// List the saved memories
    List {
        /// List the suggested memories that are waiting for your answer instead
        #[arg(long)]
        pending: bool,
    },
    /// Search memories, and mark those that would be sent to the model. Use - to read one search
    /// per line from standard input
    Search {
        /// What to search for
        #[arg(required = true)]
        query: Vec<String>,
        /// The maximum number of results
        #[arg(long, default_value_t = 10)]
        limit: usize,
    },
    /// Save a suggested memory
    Approve {
        /// The suggestion's ID, as shown by `factotum memory list --pending`
        id: String,
        /// Save this text instead of the suggested text
        #[arg(long)]
        text: Option<String>,
        /// Replace the similar memory you already have
        #[arg(long)]
        replace: bool,
        /// Keep the similar memory too (the default)
        #[arg(long, conflicts_with = "replace")]
        keep_both: bool,
    },
    /// Restore a memory that was replaced by a newer one, and keep both
    Restore {
        /// The ID of the memory that was replaced
        id: String,
    },
    /// Decline a suggested memory
    Decline {
        /// The suggestion's ID, as shown by `factotum memory list --pending`
        id: String,
    },
    /// Edit a memory's text
    Edit {
        /// The memory's ID, as shown by `factotum memory list`
        id: String,
        /// The new text
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Pin a memory, so that it is sent with every message
    Pin {
        /// The memory's ID, as shown by `factotum memory list`
        id: String,
    },
    /// Unpin a memory, so that it is sent only when it is relevant
    Unpin {
        /// The memory's ID, as shown by `factotum memory list`
        id: String,
    },
    /// Erase a memory and Factotum's copies of it, and list what was erased. This can't be undone
    Forget(forget::Forget),
    /// Delete a file that `factotum memory forget` reported it couldn't edit
    DeleteFile {
        /// The file to delete
        path: PathBuf,
    },
    /// Export the saved memories to a JSON file
    Export {
        /// The file to create
        file: String,
    },
    /// Show or change the memory settings
    Settings {
        /// Turn memory on or off
        #[arg(long, value_name = "on|off", hide_possible_values = true, value_parser = BoolishValueParser::new())]
        enabled: Option<bool>,
        /// Turn suggested memories on or off
        #[arg(long, value_name = "on|off", hide_possible_values = true, value_parser = BoolishValueParser::new())]
        suggestions: Option<bool>,
        /// The maximum number of memories per request
        #[arg(long)]
        count: Option<u16>,
        /// The maximum number of tokens for memories per request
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
                    text!("No suggested memories are waiting.", "没有待确认的记忆建议。")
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
                    Ok(found) => output.record(&found, || search_results(&found)),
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
        true => text!("{id:>4}  {text}  (pinned)", "{id:>4}  {text}（已固定）"),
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
            "      Suggested after reading a result from the tool {tool}, so it may not be \
             something you said.",
            "      这条建议是模型读取工具 {tool} 的结果后提出的，内容未必出自你本人。"
        ));
    }
    if let Some(old) = memory.replaces.as_ref().map(|old| &old.text) {
        output.say(&text!(
            "      You also have “{old}”, which will be kept. To replace it instead: factotum \
             memory approve {id} --replace",
            "      你还有一条“{old}”，它会保留。要替换它请运行：factotum memory approve {id} --replace"
        ));
    }
    for old in &memory.replaced {
        let (id, old) = (old.id, &old.text);
        output.say(&text!(
            "      This replaced “{old}”. To restore the old memory: factotum memory restore {id}",
            "      这条记忆替换了“{old}”。要恢复请运行：factotum memory restore {id}"
        ));
    }
}

/// A message is also sent with pinned memories, and with the best ones even if none is close.
fn search_results(found: &MemorySearch) -> Text {
    let others = found.injected.iter().filter(|&&id| found.hits.iter().all(|hit| hit.id != id));
    let others = others.map(ToString::to_string).collect::<Vec<_>>().join(", ");
    let hits = hits(found);
    if others.is_empty() {
        return hits;
    }
    text!(
        "{hits}\nMemories that would be sent although they aren't listed here: {others}",
        "{hits}\n以下编号的记忆虽未列出，也会发送给模型：{others}",
        hits
    )
}

fn hits(found: &MemorySearch) -> Text {
    if found.hits.is_empty() {
        return text!("No memories match.", "没有匹配的记忆。");
    }
    let lines = found.hits.iter().map(|hit| {
        let mark = if found.injected.contains(&hit.id) { '*' } else { ' ' };
        format!("{:>4} {mark} {:.2}  {}", hit.id, hit.score, hit.text)
    });
    let lines = lines.collect::<Vec<_>>().join("\n");
    text!(
        "{lines}\nMemories marked * would be sent to the model with this message.",
        "{lines}\n带 * 的记忆会随这条消息发送给模型。"
    )
}

fn describe(&MemorySettings { enabled, suggestions, count, tokens }: &MemorySettings) -> Text {
    match (enabled, suggestions) {
        (false, _) => text!("Memory is off.", "记忆已关闭。"),
        (true, true) => text!(
            "Memory and suggestions are on. Limits per request: memories {count}, tokens \
             {tokens}.",
            "记忆和记忆建议均已开启。每次请求最多附带 {count} 条记忆，不超过 {tokens} 个 token。"
        ),
        (true, false) => text!(
            "Memory is on, and suggestions are off. Limits per request: memories {count}, tokens \
             {tokens}.",
            "记忆已开启，记忆建议已关闭。每次请求最多附带 {count} 条记忆，不超过 {tokens} 个 token。"
        ),
    }
}
