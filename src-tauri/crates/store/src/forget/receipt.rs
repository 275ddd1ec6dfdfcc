//! The account that forgetting gives of itself.

use std::collections::BTreeSet;

use base::{Text, text};
use serde::Serialize;
use ts_rs::TS;

use crate::{Chat, ChatId, MemoryId};

pub(super) const UNWIPED: &str = "unwiped";
const NAMED: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ForgetReceipt {
    pub forgotten: Vec<MemoryId>,
    pub erased: Vec<Trace>,
    /// Places on this computer that still have the words.
    pub left: Vec<Trace>,
    /// Where it was said or used. A reply there may have put it in other words, so offer to delete them.
    pub chats: Vec<Chat>,
    pub out_of_reach: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Trace {
    /// A table's or a folder's name, for programs.
    pub place: &'static str,
    /// The same for people, such as "Messages".
    pub label: Text,
    pub count: u32,
    /// For the user's own records and files: the first few, by name.
    pub names: Vec<String>,
}

impl ForgetReceipt {
    /// Says that a reply which was given the memory had not ended in time to be erased.
    pub fn note_unfinished_reply(&mut self) {
        add(&mut self.left, "running_reply", None);
    }
}

#[derive(Default)]
pub(super) struct Tally {
    erased: Vec<Trace>,
    left: Vec<Trace>,
    pub(super) chats: BTreeSet<ChatId>,
}

impl Tally {
    pub(super) fn erase(&mut self, place: &'static str, count: usize) {
        (0..count).for_each(|_| add(&mut self.erased, place, None));
    }

    pub(super) fn erase_own(&mut self, place: &'static str, name: Option<String>) {
        add(&mut self.erased, place, name);
    }

    pub(super) fn leave(&mut self, place: &'static str, name: Option<String>) {
        add(&mut self.left, place, name);
    }

    pub(super) fn erased_any(&self) -> bool {
        !self.erased.is_empty()
    }

    pub(super) fn left_names(&self) -> Vec<String> {
        self.left.iter().flat_map(|trace| trace.names.clone()).collect()
    }

    pub(super) fn into_receipt(
        mut self,
        forgotten: Vec<MemoryId>,
        chats: Vec<Chat>,
    ) -> ForgetReceipt {
        self.erased.sort_by_key(|trace| trace.place != "memories");
        if self.left.iter().all(|trace| trace.place != UNWIPED) {
            self.erase("free_space", 1);
        }
        let out_of_reach = vec![
            text!(
                "Whatever was already sent to a model's provider or to a tool",
                "已经发送给模型服务商或工具的内容"
            ),
            text!(
                "Files that you exported, and your own backups of this computer",
                "你导出的文件，以及你自己为这台电脑做的备份"
            ),
        ];
        ForgetReceipt { forgotten, erased: self.erased, left: self.left, chats, out_of_reach }
    }
}

fn add(traces: &mut Vec<Trace>, place: &'static str, name: Option<String>) {
    let index = traces.iter().position(|trace| trace.place == place).unwrap_or_else(|| {
        traces.push(Trace { place, label: label(place), count: 0, names: Vec::new() });
        traces.len() - 1
    });
    let trace = &mut traces[index];
    trace.count += 1;
    if trace.names.len() < NAMED {
        trace.names.extend(name);
    }
}

fn label(place: &str) -> Text {
    match place {
        "memories" => text!("Memories", "记忆"),
        "memory_versions" => text!("Earlier wordings", "早先的版本"),
        "documents" => text!("Search index entries", "搜索索引条目"),
        "messages" => text!("Messages", "消息"),
        "turns" => text!("Attachments and error notes", "附件与错误说明"),
        "chats" => text!("Chat titles", "对话标题"),
        "workflow_runs" => text!("Workflow runs", "工作流运行记录"),
        "workflow_steps" => text!("Workflow steps", "工作流步骤"),
        "drafts" => text!("Drafts", "草稿"),
        "activity" => text!("Activity entries", "活动记录"),
        "chat_notes" => text!("Summaries and other notes on chats", "对话摘要及其他对话记录"),
        "requests" => text!("Recorded requests", "已记录的请求"),
        "results" => text!("Stored tool results", "保存的工具结果"),
        "evaluations" | "evaluation_results" => text!("Evaluation results", "评测结果"),
        "case_candidates" => text!("Drafts of test cases", "测试用例草稿"),
        "own_cases" => text!("Your test cases", "你的测试用例"),
        "backups" => text!("Backups", "备份"),
        "logs" => text!("Log files", "日志文件"),
        "tasks" => text!("Tasks", "任务"),
        "tasks_written" => text!(
            "Tasks written with its help, which may repeat some of it",
            "参考它写下的任务，其中可能有相关内容"
        ),
        "task_tags" => text!("Tags", "标签"),
        "projects" => text!("Projects", "项目"),
        "routines" => text!("Routines", "例行事务"),
        "batches" => text!("Names in the undo history", "撤销历史中的名称"),
        "reports" => text!("Saved reports", "已保存的报告"),
        "changes" => text!("Undo history entries", "撤销历史条目"),
        "settings" => text!("Settings and instructions", "设置与指令"),
        "skill_uses" => text!("Records of a skill's uses", "技能的使用记录"),
        "trials" => text!("Skills on trial", "试用中的技能"),
        "set_aside" => text!("Skill versions that were set aside", "已搁置的技能版本"),
        "skills" => text!("Skill files", "技能文件"),
        "agents" => text!("Agent files", "智能体文件"),
        "workflows" => text!("Workflow files", "工作流文件"),
        "workspace" => text!("Workspace files", "工作区文件"),
        "running_reply" => text!(
            "A reply that is still being written; delete its chat if it repeats the words",
            "仍在生成的回复；如果其中复述了这些内容，请删除该对话"
        ),
        "free_space" => text!("The database's log and unused space", "数据库的日志与未使用空间"),
        UNWIPED => text!(
            "The database's unused space, which is wiped when Factotum next starts",
            "数据库中未使用的空间，将在 Factotum 下次启动时清除"
        ),
        other => text!("Other records ({other})", "其他记录（{other}）"),
    }
}
