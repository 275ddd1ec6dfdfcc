//! The window's screens, each with the pages of the manual that explain it.

use base::Text;

pub(super) struct Screen {
    /// As the window knows it.
    pub(super) id: &'static str,
    /// In English and in Chinese.
    name: [&'static str; 2],
    /// What the user can do there.
    purpose: [&'static str; 2],
    pub(super) pages: &'static [&'static str],
}

impl Screen {
    /// A sentence with a link that opens it.
    pub(super) fn directions(&self) -> Text {
        let Self { id, name, purpose, .. } = self;
        Text {
            en: format!("In [{}](screen:{id}), you can {}.", name[0], purpose[0]),
            zh: format!("在[{}](screen:{id})中，你可以{}。", name[1], purpose[1]),
        }
    }

    pub(super) fn purpose(&self) -> String {
        self.purpose.join(". ")
    }
}

macro_rules! page {
    ($name:literal) => {
        include_str!(concat!("../../../../../docs/", $name, ".md"))
    };
}

pub(super) const SCREENS: &[Screen] = &[
    Screen {
        id: "settings/tools",
        name: ["Settings > Tools", "设置 > 工具"],
        purpose: [
            "connect mail, a calendar, web search or another service through an MCP server, and choose which tools may run without asking",
            "连接邮箱、日历、网页搜索等服务（MCP 服务器），并设置工具的权限，决定哪些不必询问就能运行",
        ],
        pages: &[page!("mcp"), page!("programs")],
    },
    Screen {
        id: "settings/tools",
        name: ["Settings > Tools", "设置 > 工具"],
        purpose: [
            "copy the lines that let Claude, Cursor or another app use Factotum",
            "复制配置，让 Claude、Cursor 等其他应用使用 Factotum",
        ],
        pages: &[page!("other-apps")],
    },
    Screen {
        id: "settings/models",
        name: ["Settings > Models", "设置 > 模型"],
        purpose: [
            "download the built-in model to work offline, add a provider and its API key, or switch to another AI model",
            "下载可离线使用的内置模型、添加服务商和 API 密钥，或更换模型",
        ],
        pages: &[
            page!("models"),
            page!("providers"),
            page!("local-servers"),
            page!("anthropic"),
            page!("small-models"),
        ],
    },
    Screen {
        id: "settings/day",
        name: ["Settings > Your day", "设置 > 日程与时间"],
        purpose: [
            "choose the first day of the week, a 12-hour or 24-hour clock, your working hours, the default reminder, and whether workdays follow China's public holidays",
            "设置每周的第一天、12 或 24 小时制、工作时间、默认提醒，以及工作日是否按法定节假日和调休计算",
        ],
        pages: &[page!("time")],
    },
    Screen {
        id: "settings/calendars",
        name: ["Settings > Calendars", "设置 > 日历"],
        purpose: [
            "subscribe to your Google, Outlook or iCloud calendar or add an .ics file, to see its meetings beside your tasks",
            "订阅 Google、Outlook、iCloud 日历或添加 .ics 日历文件，在任务旁边查看会议和日程",
        ],
        pages: &[page!("calendars")],
    },
    Screen {
        id: "settings/sync",
        name: ["Settings > Sync", "设置 > 同步"],
        purpose: [
            "sync your tasks with your phone and other computers through a CalDAV account, resolve conflicts, and send reminders to your phone",
            "通过 CalDAV 账户与手机和其他电脑同步任务、解决冲突，并把提醒推送到手机",
        ],
        pages: &[page!("sync"), page!("phone")],
    },
    Screen {
        id: "settings/general",
        name: ["Settings > General", "设置 > 通用"],
        purpose: [
            "change the language, the light or dark theme and the quick add shortcut, and have Factotum start at login",
            "更改语言、浅色或深色主题、快速添加的快捷键，以及设置登录时启动（开机自动启动）",
        ],
        pages: &[page!("quick-add"), page!("install")],
    },
    Screen {
        id: "settings/assistant",
        name: ["Settings > Assistant", "设置 > 助手"],
        purpose: [
            "give the assistant custom instructions, and choose what private information is masked before it is sent",
            "给助手写自定义指令，并选择发送前要遮盖哪些隐私信息",
        ],
        pages: &[page!("assistant"), page!("privacy"), page!("long-chats")],
    },
    Screen {
        id: "settings/folders",
        name: ["Settings > Folders", "设置 > 文件夹"],
        purpose: [
            "let the assistant read or change the files in a folder, and search your notes and documents",
            "允许助手读取或修改某个文件夹里的文件，并搜索你的笔记和文档",
        ],
        pages: &[page!("files"), page!("notes")],
    },
    Screen {
        id: "settings/data",
        name: ["Settings > Data", "设置 > 数据"],
        purpose: [
            "back up and restore your data, move it to another computer, and import or export tasks",
            "备份和恢复数据、迁移到另一台电脑，以及导入或导出任务",
        ],
        pages: &[page!("data"), page!("import-export")],
    },
    Screen {
        id: "settings/memory",
        name: ["Settings > Memory", "设置 > 记忆"],
        purpose: ["switch memory and its suggestions on or off", "开启或关闭记忆功能及其建议"],
        pages: &[page!("memory")],
    },
    Screen {
        id: "settings/usage",
        name: ["Settings > Usage", "设置 > 用量"],
        purpose: [
            "see what the model has cost, and set a monthly spending limit",
            "查看模型的花费，并设置每月费用上限",
        ],
        pages: &[page!("prices")],
    },
    Screen {
        id: "settings/agents",
        name: ["Settings > Advanced > Agents", "设置 > 高级 > 智能体"],
        purpose: [
            "create and edit the agents that the assistant can hand work to",
            "创建和编辑可以接手工作的智能体",
        ],
        pages: &[page!("agents")],
    },
    Screen {
        id: "settings/workflows",
        name: ["Settings > Advanced > Workflows", "设置 > 高级 > 工作流"],
        purpose: ["write and run workflows of fixed steps", "编写和运行由固定步骤组成的工作流"],
        pages: &[page!("workflows")],
    },
    Screen {
        id: "settings/hooks",
        name: ["Settings > Advanced > Hooks", "设置 > 高级 > 自动命令"],
        purpose: [
            "run scripts of your own as hooks before or after the assistant acts",
            "把自己的脚本设为自动命令，在助手行动前后运行",
        ],
        pages: &[page!("hooks")],
    },
    Screen {
        id: "settings/doctor",
        name: ["Settings > Advanced > Doctor", "设置 > 高级 > 诊断"],
        purpose: [
            "find out why something, such as a notification or a connection, is not working",
            "排查通知、连接等为什么不能正常工作",
        ],
        pages: &[page!("limits")],
    },
    Screen {
        id: "week",
        name: ["Week", "周历"],
        purpose: [
            "see meetings and tasks on a timeline, drag a task to a time, and have Plan my day fit tasks into your free time",
            "在时间轴上查看会议和任务、把任务拖到某个时间，以及用“安排我的一天”把任务排进空闲时间",
        ],
        pages: &[page!("week")],
    },
    Screen {
        id: "memories",
        name: ["Memories", "记忆"],
        purpose: [
            "see, edit, pin and delete what the assistant remembers about you",
            "查看、编辑、置顶或删除助手记住的内容",
        ],
        pages: &[],
    },
    Screen {
        id: "skills",
        name: ["Skills", "技能"],
        purpose: ["write, install and switch off skills", "编写、安装或停用技能"],
        pages: &[page!("skills")],
    },
    Screen {
        id: "routines",
        name: ["Routines", "例行事务"],
        purpose: [
            "schedule work that runs by itself, such as a morning brief",
            "安排定时自动运行的工作，例如晨间简报",
        ],
        pages: &[page!("routines")],
    },
    Screen {
        id: "reports",
        name: ["Reports", "报告"],
        purpose: [
            "see charts of what you have done, and read or export saved reports",
            "查看完成情况的图表，阅读或导出保存的报告",
        ],
        pages: &[],
    },
    Screen {
        id: "activity",
        name: ["Activity", "活动"],
        purpose: [
            "see the history of every change and tool call, and undo an earlier change",
            "查看所有更改和工具调用的记录，并撤销较早的更改",
        ],
        pages: &[],
    },
    Screen {
        id: "tasks",
        name: ["your lists", "任务清单"],
        purpose: [
            "add and arrange tasks, subtasks, projects, tags, repeats, reminders and saved filters, with the mouse or with keyboard shortcuts",
            "用鼠标或快捷键添加和整理任务、子任务、项目、标签、重复、提醒和已保存的筛选",
        ],
        pages: &[page!("tasks"), page!("repeats"), page!("command-line")],
    },
];
