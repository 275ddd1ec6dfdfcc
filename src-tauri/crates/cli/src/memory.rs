//! `factotum memory`.

use std::{sync::mpsc, thread};

use assistant::{
    Assistant, ForgetReceipt, Memory, MemorySearch, MemorySettings, MemoryState, Trace,
};
use base::{Language, Result, Text, text};
use clap::{Subcommand, builder::BoolishValueParser};
use serde_json::json;

use crate::{input, output::Output};

/// The most lines that share one commit.
const BATCH: usize = 1_000;

#[derive(Subcommand)]
pub(crate) enum Command {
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
    /// Save a proposal, in place of any memory that it offers to replace
    Approve {
        id: String,
        /// Save these words instead
        #[arg(long)]
        text: Option<String>,
        /// Keep the memory that it offers to replace as well
        #[arg(long)]
        keep_both: bool,
    },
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
    /// Erase a memory from everywhere, and print the receipt. It cannot be undone
    Forget {
        #[arg(required_unless_present = "all")]
        id: Option<String>,
        /// Forget every memory and proposal
        #[arg(long, conflicts_with = "id")]
        all: bool,
        /// Keep the turns that it came from, all but its exact words
        #[arg(long)]
        keep_conversation: bool,
        /// Print the receipt, and erase nothing
        #[arg(long)]
        dry_run: bool,
    },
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

pub(crate) async fn run(
    assistant: &Assistant,
    output: &mut Output,
    command: Command,
) -> Result<()> {
    match command {
        Command::Add { text } => add(assistant, output, text.join(" "))?,
        Command::List { pending } => {
            let memories =
                if pending { assistant.memory_proposals()? } else { assistant.memories(None)? };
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
        Command::Search { query, limit } => {
            assistant.settle().await?;
            for query in input::inputs(&query.join(" ")) {
                let Some(query) = input::readable(query, output)? else { continue };
                match assistant.search_memories(&query, limit).await {
                    Ok(found) => output.record(&found, || hits(&found)),
                    Err(error) => output.fail(&error),
                }
                output.show();
            }
        }
        Command::Approve { id, text, keep_both } => {
            show(output, &assistant.approve_memory(id.parse()?, text, !keep_both)?);
        }
        Command::Decline { id } => {
            assistant.decline_memory(id.parse()?)?;
            output.record(&json!({ "declined": id }), || text!("Declined.", "已拒绝。"));
        }
        Command::Edit { id, text } => {
            show(output, &assistant.edit_memory(id.parse()?, text.join(" "))?)
        }
        Command::Pin { id } => show(output, &assistant.pin_memory(id.parse()?, true)?),
        Command::Unpin { id } => show(output, &assistant.pin_memory(id.parse()?, false)?),
        Command::Forget { id, keep_conversation: keep, dry_run, .. } => {
            let receipt = match (id, dry_run) {
                (Some(id), true) => assistant.preview_forget_memory(id.parse()?, keep),
                (Some(id), false) => assistant.forget_memory(id.parse()?, keep),
                (None, true) => assistant.preview_forget_all_memories(keep),
                (None, false) => assistant.forget_all_memories(keep),
            }?;
            let written = |language| account(&receipt, dry_run, language);
            output
                .record(&receipt, || Text { en: written(Language::En), zh: written(Language::Zh) });
        }
        Command::Export { file } => {
            let count = assistant.export_memories(file)?;
            output.record(&json!({ "exported": count }), || {
                text!("Memories exported: {count}", "已导出 {count} 条记忆。")
            });
        }
        Command::Settings { enabled, suggestions, count, tokens } => {
            let before = assistant.memory_settings()?;
            let settings = MemorySettings {
                enabled: enabled.unwrap_or(before.enabled),
                suggestions: suggestions.unwrap_or(before.suggestions),
                count: count.unwrap_or(before.count),
                tokens: tokens.unwrap_or(before.tokens),
            };
            if settings != before {
                assistant.set_memory_settings(settings.clone())?;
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
        let mut added = assistant.add_memories(&texts)?.into_iter();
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
    output.record(memory, || match (&memory.replaces, memory.state) {
        (Some(old), _) => {
            let old = &old.text;
            text!("{id:>4}  {text}  (would replace “{old}”)", "{id:>4}  {text}（将替换“{old}”）")
        }
        (None, MemoryState::Saved) if memory.pinned => {
            text!("{id:>4}  {text}  (pinned)", "{id:>4}  {text}（已置顶）")
        }
        (None, _) => Text::verbatim(format!("{id:>4}  {text}")),
    });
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

fn account(receipt: &ForgetReceipt, dry_run: bool, language: Language) -> String {
    let traces = |traces: &[Trace]| {
        let line = |Trace { label, count, names, .. }: &Trace| {
            let names: String = names.iter().map(|name| format!("\n    {name}")).collect();
            format!("{} × {count}{names}", label.get(language))
        };
        traces.iter().map(line).collect::<Vec<_>>()
    };
    let erased = if dry_run {
        text!("Would be erased:", "将被清除：")
    } else {
        text!("Erased:", "已清除：")
    };
    let sections = [
        (erased, traces(&receipt.erased)),
        (text!("Still has these words:", "仍含有这些文字："), traces(&receipt.left)),
        (
            text!(
                "Used in these chats, where a reply may say it in other words:",
                "曾用于以下对话，其中的回复可能换了说法提到它："
            ),
            receipt.chats.iter().map(|chat| format!("#{} {}", chat.id, chat.title)).collect(),
        ),
        (
            text!("Out of reach:", "无法清除："),
            receipt.out_of_reach.iter().map(|place| place.get(language).to_owned()).collect(),
        ),
    ];
    let sections = sections.iter().filter(|(_, lines)| !lines.is_empty());
    let sections = sections
        .map(|(heading, lines)| format!("{}\n  {}", heading.get(language), lines.join("\n  ")));
    sections.collect::<Vec<_>>().join("\n")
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
