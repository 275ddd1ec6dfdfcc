//! `factotum memory forget`.

use std::{sync::mpsc, thread, time::Duration};

use assistant::{Assistant, Cleaning, ForgetReceipt, Leftover, Mention, Ticked, Trace};
use base::{Language, Result, Text, text};
use clap::Args;

use crate::output::Output;

const PROGRESS_EVERY: Duration = Duration::from_millis(500);
/// How many of the other places that have the words are listed. `--json` gives them all.
const LISTED: usize = 30;

#[derive(Args)]
pub(crate) struct Forget {
    /// The memory's ID, as shown by `factotum memory list`
    #[arg(required_unless_present = "all")]
    id: Option<String>,
    /// Forget all memories, including suggested ones
    #[arg(long, conflicts_with = "id")]
    all: bool,
    /// Also erase the memory's text from any tasks, chats and files that contain it
    #[arg(long)]
    everywhere: bool,
    /// In the message and reply that the memory came from, erase only the memory's exact text
    #[arg(long)]
    keep_conversation: bool,
    /// Show what would be erased, without erasing it
    #[arg(long)]
    dry_run: bool,
}

pub(crate) fn run(assistant: &Assistant, output: &mut Output, arguments: Forget) -> Result<()> {
    let Forget { id, everywhere, keep_conversation: keep, dry_run, .. } = arguments;
    let ticked = everywhere.then_some(Ticked::All);
    let receipt = with_progress(assistant, output, || match (id, dry_run) {
        (Some(id), true) => assistant.forgetting().preview_forget_memory(id.parse()?, keep, ticked),
        (Some(id), false) => assistant.forgetting().forget_memory(id.parse()?, keep, ticked),
        (None, true) => assistant.forgetting().preview_forget_all_memories(keep, ticked),
        (None, false) => assistant.forgetting().forget_all_memories(keep, ticked),
    })?;
    let language = output.language;
    output.record(&receipt, || Text::verbatim(account(&receipt, dry_run, language)));
    Ok(())
}

/// Says how far the backups have been cleaned, if `work` takes long.
pub(crate) fn with_progress<T: Send>(
    assistant: &Assistant,
    output: &mut Output,
    work: impl FnOnce() -> T + Send,
) -> T {
    thread::scope(|threads| {
        let (working, ended) = mpsc::channel::<()>();
        threads.spawn(move || {
            let mut told = None;
            while ended.recv_timeout(PROGRESS_EVERY) == Err(mpsc::RecvTimeoutError::Timeout) {
                let progress = assistant.backups().list().ok().and_then(|backups| backups.cleaning);
                if let Some(Cleaning { done, total }) = progress.filter(|_| progress != told) {
                    output.warn(&text!(
                        "Erasing from the backups: {done} of {total} done",
                        "正在清理备份：已完成 {done}/{total}"
                    ));
                }
                told = progress;
            }
        });
        let value = work();
        drop(working);
        value
    })
}

fn account(receipt: &ForgetReceipt, dry_run: bool, language: Language) -> String {
    let trace = |Trace { label, count, names, .. }: &Trace| {
        let names: String = names.iter().map(|name| format!("\n    {name}")).collect();
        format!("{} × {count}{names}", label.get(language))
    };
    let is_listed = |trace: &&Trace| receipt.elsewhere.iter().any(|one| one.place == trace.place);
    let is_done =
        |trace: &&Trace| !(receipt.cleaning && ["backups", "free_space"].contains(&trace.place));
    let (erased, untouched) = if dry_run {
        (
            text!("Would be erased:", "将被清除："),
            text!(
                "The same or similar text also appears here. These places are changed only if \
                 you add --everywhere:",
                "以下内容含有相同或相近的文字，只有加上 --everywhere 才会改动："
            ),
        )
    } else {
        (
            text!("Erased:", "已清除："),
            text!(
                "The same or similar text also appears here, and wasn't changed. To erase the \
                 same text here too, add the memory again and forget it with --everywhere:",
                "以下内容含有相同或相近的文字，已保持原样。如需一并清除相同的文字，请重新添加这条记忆，再加上 --everywhere 将其忘掉："
            ),
        )
    };
    let owed = text!(
        "The backups, or the database's unused space. To try again: factotum backup clean",
        "备份或数据库中未使用的空间。要重试请运行：factotum backup clean"
    );
    let sections: [(Text, Vec<String>); 7] = [
        (erased, receipt.erased.iter().filter(is_done).map(trace).collect()),
        (untouched, mentions(&receipt.elsewhere, language)),
        (
            text!("Still contains this text:", "仍含有这些文字："),
            receipt.left.iter().filter(|trace| !is_listed(trace)).map(trace).collect(),
        ),
        (
            text!(
                "These files may contain the text, but Factotum can't edit them:",
                "以下文件可能含有该内容，但无法修改："
            ),
            receipt.unerasable.iter().map(|file| leftover(file).get(language).to_owned()).collect(),
        ),
        (
            text!("Not erased yet:", "尚未清除："),
            receipt.cleaning.then(|| owed.get(language).to_owned()).into_iter().collect(),
        ),
        (
            text!(
                "Used in these chats, where replies may repeat it in different words:",
                "曾用于以下对话，其中的回复可能用其他说法提到过它："
            ),
            receipt.chats.iter().map(|chat| format!("#{} {}", chat.id, chat.title)).collect(),
        ),
        (
            text!("What Factotum can't erase:", "Factotum 无法清除的内容："),
            receipt.out_of_reach.iter().map(|place| place.get(language).to_owned()).collect(),
        ),
    ];
    let sections = sections.iter().filter(|(_, lines)| !lines.is_empty());
    let sections = sections
        .map(|(heading, lines)| format!("{}\n  {}", heading.get(language), lines.join("\n  ")));
    sections.collect::<Vec<_>>().join("\n")
}

fn mentions(elsewhere: &[Mention], language: Language) -> Vec<String> {
    let line = |Mention { label, name, excerpt, .. }: &Mention| match name.as_str() {
        "" => format!("{}: {excerpt}", label.get(language)),
        name if name == excerpt => format!("{}: {name}", label.get(language)),
        name => format!("{}: {name}\n    {excerpt}", label.get(language)),
    };
    let mut lines: Vec<_> = elsewhere.iter().filter(|one| !one.erased).map(line).collect();
    if let more @ 1.. = lines.len().saturating_sub(LISTED) {
        lines.truncate(LISTED);
        lines.push(text!("and {more} more", "另有 {more} 处").get(language).to_owned());
    }
    lines
}

fn leftover(file: &Leftover) -> Text {
    let path = file.path.display();
    if !file.can_delete {
        return text!(
            "{path} (your own file, which Factotum never deletes)",
            "{path}（你自己的文件，Factotum 不会删除）"
        );
    }
    let quoted = path.to_string().replace('\'', r"'\''");
    text!(
        "{path}\n    To delete it: factotum memory delete-file '{quoted}'",
        "{path}\n    要删除请运行：factotum memory delete-file '{quoted}'"
    )
}
