//! Backups, and everything as one file.

use std::{
    env,
    path::{Path, PathBuf},
};

use assistant::{
    Assistant, Backup, BackupKind, BackupPreview, Backups, Contents, Difference, Options, Power,
    PowerKind, Recovery, Restored,
};
use base::{Error, Home, Result, Text, one_line, text};
use clap::Subcommand;
use jiff::tz::TimeZone;
use serde_json::json;

use crate::{
    desktop, forget,
    output::{Output, explained},
};

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// List the backups, newest first
    List,
    /// Back up now
    Create {
        /// Back up only if something has changed, and count it as an automatic backup
        #[arg(long)]
        if_changed: bool,
    },
    /// Restore a backup. Your current data is backed up first
    Restore {
        /// A name from `factotum backup list` [default: the latest usable backup]
        name: Option<String>,
        /// Show what the backup contains and what would change, without restoring it
        #[arg(long)]
        dry_run: bool,
    },
    /// Finish erasing forgotten memories and deleted chats from the backups
    Clean,
    /// Delete a backup, or a saved copy of a damaged database
    Delete {
        /// A name from `factotum backup list`
        name: String,
    },
    /// Export all your data to a zip file, except API keys and passwords
    Export {
        /// The zip file to create
        file: PathBuf,
        /// Replace the file if it already exists
        #[arg(long)]
        force: bool,
    },
    /// Replace all your data with an exported file. Your current data is backed up first
    Import {
        /// A file made by `factotum backup export` or by Export everything in the app
        file: PathBuf,
        /// Also import the file's hooks, servers, providers, folders and permissions, and leave its
        /// routines turned on
        #[arg(long)]
        trust: bool,
        /// Check the file and show what it contains, without importing it
        #[arg(long)]
        dry_run: bool,
    },
    /// Start with an empty database if yours can't be opened. A copy of the old one is kept
    StartAfresh,
}

/// Opens the data itself, since some of these are for when it cannot be opened.
pub(crate) fn run(options: Options, output: &mut Output, verb: Verb) -> Result<()> {
    let (home, now) = (options.home.clone(), options.clock.now().timestamp());
    let by_a_person = !options.automated;
    let opened = Assistant::open(options);
    if let Ok(assistant) = &opened {
        output.language = assistant.settings().language();
    }
    let recovery = opened
        .as_ref()
        .err()
        .filter(|_| by_a_person)
        .and_then(|error| Recovery::after(error, home.clone(), now));
    let result = dispatch(verb, (opened.clone(), recovery), &home, output);
    if let Ok(assistant) = opened {
        assistant.upkeep().empty_log();
    }
    result
}

fn dispatch(
    verb: Verb,
    (opened, recovery): (Result<Assistant>, Option<Recovery>),
    home: &Home,
    output: &mut Output,
) -> Result<()> {
    match (verb, recovery) {
        (Verb::List, _) => list(output, &Backups::of(home)),
        (Verb::Create { if_changed: false }, _) => print(output, &opened?.backups().back_up()?),
        (Verb::Create { if_changed: true }, _) => match opened?.backups().back_up_changes()? {
            Some(made) => print(output, &made),
            None => output.say(&text!(
                "Nothing has changed since the last backup.",
                "自上次备份以来没有任何变化。"
            )),
        },
        (Verb::Clean, _) => {
            let assistant = opened?;
            forget::with_progress(&assistant, output, || assistant.forgetting().finish_erasing())?;
            output.say(&text!("Finished cleaning the backups.", "备份已清理完毕。"));
        }
        (Verb::Restore { name, dry_run: true }, _) => {
            preview(output, &opened?.backups().preview_backup(name)?)
        }
        (Verb::Restore { name, .. }, recovery) => {
            let done = match recovery {
                Some(recovery) => recovery.restore(name.as_deref())?,
                None => opened?.backups().restore_backup(name)?,
            };
            restored(output, &done);
        }
        (Verb::Delete { name }, _) => {
            opened?.backups().delete_backup(name.clone())?;
            output.record(&json!({ "removed": name }), || {
                text!("Deleted {name}.", "已删除 {name}。")
            });
        }
        (Verb::Export { file, force: false }, _) if file.exists() => return Err(taken(&file)),
        (Verb::Export { file, .. }, _) => export(&opened?, output, file)?,
        (Verb::Import { file, dry_run: true, .. }, _) => {
            let contents = opened?.backups().preview_everything(file)?;
            output.record(&contents, || counts(&contents));
            let heading =
                text!("These take effect only with --trust:", "以下内容仅在加上 --trust 时生效：");
            list_powers(output, &heading, &contents.powers);
        }
        (Verb::Import { file, trust, .. }, _) => import(&opened?, output, file, trust)?,
        (Verb::StartAfresh, Some(recovery)) => {
            let kept = recovery.start_afresh()?;
            output.record(&json!({ "kept": kept }), || {
                text!("Created a new, empty database.", "已新建空数据库。")
            });
            kept.iter().for_each(|kept| say_kept(output, kept));
        }
        (Verb::StartAfresh, None) => return opened.and(Err(still_opens())),
    }
    Ok(())
}

/// Runs after an ordinary command. A backup or a cleaning that is due is left to another process,
/// so that the user does not wait.
pub(crate) fn keep_up(assistant: &Assistant, output: &mut Output) {
    if let Some(warning) = assistant.backups().backup_warning() {
        output.warn(&text!(
            "{warning}\nTo back up again: factotum backup create",
            "{warning}\n要重新备份请运行：factotum backup create",
            warning
        ));
    }
    if let Some(failure) = assistant.backups().cleaning_failure().as_ref().map(explained) {
        output.warn(&text!(
            "Something you erased couldn't be removed from a backup. Restoring that backup won't \
             bring it back. {failure}\nTo try again: factotum backup clean",
            "你清除的内容未能从某个备份中删除。即使恢复该备份，这些内容也不会重新出现。{failure}\n要重试请运行：factotum backup clean", failure
        ));
    }
    let due: &[&str] = if assistant.backups().claim_backup() {
        &["backup", "create", "--if-changed"]
    } else if assistant.forgetting().is_erasing_due() {
        &["backup", "clean"]
    } else {
        return;
    };
    if let Ok(program) = env::current_exe() {
        desktop::detach(program, due).ok();
    }
}

fn list(output: &mut Output, backups: &Backups) {
    if backups.list.is_empty() {
        output.say(&text!(
            "There are no backups yet. To make one: factotum backup create",
            "还没有备份。要立即备份请运行：factotum backup create"
        ));
    }
    backups.list.iter().for_each(|backup| print(output, backup));
}

fn print(output: &mut Output, backup: &Backup) {
    let (name, time) = (&backup.name, backup.time_in(&TimeZone::system()));
    let megabytes = backup.bytes as f64 / 1e6;
    let line = format!("{time}  {megabytes:>6.1} MB  {name}");
    output.record(backup, || match backup.restorable {
        true => Text::verbatim(line),
        false => text!("{line} (cannot be restored)", "{line}（无法恢复）"),
    });
}

fn preview(output: &mut Output, preview: &BackupPreview) {
    let (time, name) = (preview.backup.time_in(&TimeZone::system()), &preview.backup.name);
    output.record(preview, || text!("Backup from {time} ({name}):", "{time} 的备份（{name}）："));
    for (kind, Difference { in_backup, here, lost, regained, changed }) in [
        (text!("Tasks", "任务"), &preview.tasks),
        (text!("Chats", "对话"), &preview.chats),
        (text!("Memories", "记忆"), &preview.memories),
    ] {
        output.say(&text!(
            "{kind}: {in_backup} in the backup, {here} now",
            "{kind}：备份中 {in_backup}，现有 {here}",
            kind
        ));
        for (fate, sample) in [
            (text!("Would be removed", "将移除"), lost),
            (text!("Would come back", "将找回"), regained),
            (text!("Would be reverted", "将还原"), changed),
        ] {
            let (count, names) = (sample.count, sample.names.join("; "));
            let more = if count > sample.names.len() { "; …" } else { "" };
            if count > 0 {
                output.say(&text!(
                    "  {fate} ({count}): {names}{more}",
                    "  {fate}（{count}）：{names}{more}",
                    fate
                ));
            }
        }
    }
}

fn restored(output: &mut Output, done: &Restored) {
    let (time, name) = (done.restored.time_in(&TimeZone::system()), &done.restored.name);
    for Backup { name, .. } in &done.passed_over {
        output.warn(&text!(
            "Skipped a newer backup that can't be used: {name}",
            "有一个较新的备份无法使用，已跳过：{name}"
        ));
    }
    output.record(done, || {
        text!("Restored the backup from {time} ({name}).", "已恢复 {time} 的备份（{name}）。")
    });
    done.kept.iter().for_each(|kept| say_kept(output, kept));
}

fn say_kept(output: &mut Output, Backup { name, kind, .. }: &Backup) {
    output.say(&if *kind == BackupKind::Damaged {
        text!(
            "The damaged database is kept in the backups folder, as {name}.",
            "损坏的数据库已保留在 backups 文件夹中，名为 {name}。"
        )
    } else {
        text!(
            "To go back to your previous data: factotum backup restore {name}",
            "要回到之前的数据，请运行：factotum backup restore {name}"
        )
    });
}

fn taken(file: &Path) -> Error {
    let file = file.display();
    Error::new(
        "already_exists",
        text!("{file} already exists, so nothing was exported.", "{file} 已存在，因此没有导出。"),
        text!(
            "Choose another file name, or add --force to replace the file.",
            "请指定一个新文件，或加上 --force 将其替换。"
        ),
    )
}

fn export(assistant: &Assistant, output: &mut Output, file: PathBuf) -> Result<()> {
    let exported = assistant.backups().export_everything(file)?;
    let path = exported.path.display();
    output.record(&exported, || {
        text!("Exported everything to {path}.", "已将全部数据导出到 {path}。")
    });
    for name in &exported.skipped {
        output.warn(&text!("Not included: {name}", "未包含：{name}"));
    }
    Ok(())
}

fn import(assistant: &Assistant, output: &mut Output, file: PathBuf, trust: bool) -> Result<()> {
    let imported = assistant.backups().import_everything(file, trust)?;
    let counts = counts(&imported.contents);
    output.record(&imported, || text!("Imported. {counts}", "导入完成。{counts}", counts));
    let heading = if trust {
        text!("These are now in effect:", "以下内容现已生效：")
    } else {
        text!(
            "These were not turned on. If you trust the file, import it again with --trust:",
            "以下内容未生效。如果信任该文件，请加上 --trust 重新导入："
        )
    };
    list_powers(output, &heading, &imported.contents.powers);
    say_kept(output, &imported.kept);
    Ok(())
}

fn counts(Contents { tasks, chats, memories, files, .. }: &Contents) -> Text {
    text!(
        "Tasks: {tasks}. Chats: {chats}. Memories: {memories}. Files: {files}.",
        "{tasks} 项任务，{chats} 个对话，{memories} 条记忆，{files} 个文件。"
    )
}

fn list_powers(output: &mut Output, heading: &Text, powers: &[Power]) {
    if !powers.is_empty() {
        output.say(heading);
    }
    for Power { kind, what } in powers {
        let kind = match kind {
            PowerKind::Hook => text!("Hook", "自动命令"),
            PowerKind::Server => text!("MCP server", "MCP 服务器"),
            PowerKind::Provider => text!("Model provider", "模型服务商"),
            PowerKind::Folder => text!("Read-only folder", "只读文件夹"),
            PowerKind::WritableFolder => text!("Read and write folder", "可读写文件夹"),
            PowerKind::SkillFolder => text!("Skills folder", "技能文件夹"),
            PowerKind::CalendarFile => text!("Calendar file", "日历文件"),
            PowerKind::SyncAccount => text!("Sync server", "同步服务器"),
            PowerKind::AllowedTool => text!("Tool that runs without asking", "无需确认的工具"),
            PowerKind::Routine => text!("Routine", "例行事务"),
        };
        let what = one_line(what);
        output.say(&text!("  {kind}: {what}", "  {kind}：{what}", kind));
    }
}

fn still_opens() -> Error {
    Error::new(
        "database_opens",
        text!(
            "The database is working, so it wasn't replaced.",
            "数据库可以正常打开，因此未作改动。"
        ),
        text!(
            "To start again with no data, quit Factotum and move its data folder somewhere else.",
            "如果仍想从空白开始，请退出 Factotum 并移走其数据文件夹。"
        ),
    )
}
