//! What sync has left for the user, in words.

use assistant::{ConflictSubject, Side, SyncConflict, SyncQuestion, SyncStatus};
use base::{Error, Text, text};

use crate::{
    output::{Output, explained},
    tasks::spell_value,
};

pub(super) fn name_problems(output: &mut Output, status: &SyncStatus) {
    for problem in &status.problems {
        let why = explained(&problem.error);
        output.warn(&match &problem.task {
            Some(task) => {
                let (id, title) = (task.id, &task.title);
                text!("Task {id} “{title}”: {why}", "任务 {id}“{title}”：{why}", why)
            }
            None => why,
        });
    }
}

pub(super) fn show_conflicts(output: &mut Output, conflicts: &[SyncConflict]) {
    for SyncConflict { id, task, title, subject, waiting, values, .. } in conflicts {
        output.say(&text!(
            "Conflict {id}, in task {task} “{title}”:",
            "冲突 {id}，任务 {task}“{title}”："
        ));
        match (subject, waiting) {
            (ConflictSubject::Field { .. }, _) => {}
            (ConflictSubject::Deletion, Side::Here) => output.say(&text!(
                "  Deleted on this computer (here), and changed on another device (there).",
                "  此任务在本机（here）被删除，在其他设备（there）上被修改。"
            )),
            (ConflictSubject::Deletion, Side::There) => output.say(&text!(
                "  Changed on this computer (here), and deleted on another device (there).",
                "  此任务在本机（here）被修改，在其他设备（there）上被删除。"
            )),
        }
        for value in values {
            let (label, here, there) =
                (&value.label, spell_value(&value.here), spell_value(&value.there));
            output.say(&text!(
                "  {label} here: {here}\n  {label} there: {there}",
                "  本机（here）的{label}：{here}\n  其他设备（there）的{label}：{there}",
                label,
                here,
                there
            ));
        }
    }
    if !conflicts.is_empty() {
        output.say(&text!(
            "Choose with `factotum sync resolve here CONFLICT` or `factotum sync resolve there CONFLICT`.",
            "请用 `factotum sync resolve here 冲突编号` 或 `factotum sync resolve there 冲突编号` 作出选择。"
        ));
    }
}

pub(super) fn names(projects: &[String]) -> Text {
    let name = |name: &String| {
        if name.is_empty() { text!("Inbox", "收件箱") } else { Text::verbatim(name) }
    };
    if projects.is_empty() {
        text!("none", "无")
    } else {
        Text::join(projects.iter().map(name), ", ", "、")
    }
}

pub(super) fn as_error(question: &SyncQuestion) -> Error {
    let (message, next) = match question {
        SyncQuestion::ListsGone { projects } => {
            let names = names(projects);
            (
                text!(
                    "Sync is paused, because these lists are no longer on the server: {names}. \
                     No tasks were deleted.",
                    "同步已暂停，因为服务器上已没有这些列表：{names}。没有删除任何任务。",
                    names
                ),
                text!(
                    "Run `factotum sync --keep` to restore them to the server, or `factotum sync \
                     --accept` to keep them only on this computer.",
                    "运行 `factotum sync --keep` 可将它们恢复到服务器，运行 `factotum sync --accept` 则只保留在本机。"
                ),
            )
        }
        SyncQuestion::Deletions { here, there, projects, .. } => {
            let names = names(projects);
            (
                text!(
                    "Sync is paused, because it would delete tasks in {names}: {here} on this \
                     computer, and {there} on the server.",
                    "同步已暂停，因为它将删除{names}中的任务：本机 {here} 个，服务器上 {there} 个。",
                    names
                ),
                text!(
                    "Run `factotum sync --keep` to keep them on both sides, or `factotum sync --accept` to delete them.",
                    "运行 `factotum sync --keep` 可在两边都保留，运行 `factotum sync --accept` 则删除它们。"
                ),
            )
        }
    };
    Error::new("sync_needs_answer", message, next)
}
