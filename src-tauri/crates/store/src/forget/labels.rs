//! What a receipt calls each table and folder.

use base::{Text, text};

pub(super) fn label(place: &str) -> Text {
    match place {
        "memories" => text!("Memories", "记忆"),
        "memory_versions" => text!("Earlier versions", "早先的版本"),
        "replaced_memories" => text!("Older memories that it replaced", "被它取代的旧记忆"),
        "documents" => text!("Search index entries", "搜索索引条目"),
        "messages" => text!("Messages", "消息"),
        "replies" => {
            text!("Replies that may mention it in other words", "可能换了说法提到它的回复")
        }
        "turns" => text!("Attachments and error messages", "附件与错误信息"),
        "titles" => text!("Chat titles", "对话标题"),
        "chats" => text!("Chats", "对话"),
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
            "Tasks written using this memory, which may repeat part of it",
            "参考这条记忆写下的任务，其中可能有相关内容"
        ),
        "projects" => text!("Projects", "项目"),
        "saved_filters" => text!("Saved filters", "已保存的筛选"),
        "routines" => text!("Routines", "例行事务"),
        "calendars" => text!("Calendars", "日历"),
        "calendar_events" => text!("Copies of a calendar's events", "日历中日程的副本"),
        "batches" => text!("Names in the undo history", "撤销历史中的名称"),
        "reports" => text!("Saved reports", "已保存的报告"),
        "changes" => text!("Undo history entries", "撤销历史条目"),
        "instructions" => text!("Custom instructions", "自定义指令"),
        "settings" => text!("Names and addresses in Settings", "设置中的名称与地址"),
        "trials" => text!("Skills on trial", "试用中的技能"),
        "set_aside" => text!("Skill versions that were set aside", "已搁置的技能版本"),
        "skills" => text!("Skill files", "技能文件"),
        "agents" => text!("Agent files", "智能体文件"),
        "workflows" => text!("Workflow files", "工作流文件"),
        "workspace" => text!("Workspace files", "工作区文件"),
        "running_reply" => text!(
            "A reply that is still being written (delete its chat if it repeats this)",
            "仍在生成的回复（如果其中复述了这些内容，请删除该对话）"
        ),
        "free_space" => text!("The database's log and unused space", "数据库的日志与未使用空间"),
        other => text!("Other records ({other})", "其他记录（{other}）"),
    }
}
