import { number, plural, strings } from "../i18n/strings";

export const kindNames = strings({
  automatic: ["Automatic", "自动备份"],
  manual: ["Made by you", "手动备份"],
  before_restore: ["Before a restore", "恢复之前"],
  before_import: ["Before an import", "导入之前"],
  before_upgrade: ["Before an upgrade", "升级之前"],
  damaged: ["Copy of a damaged database", "已损坏数据库的副本"],
});

export const recordNames = strings({
  tasks: ["Tasks", "任务"],
  chats: ["Chats", "对话"],
  memories: ["Memories", "记忆"],
});

export const changeNames = strings({
  lost: ["Will be removed:", "将移除："],
  regained: ["Will come back:", "将找回："],
  changed: ["Will be reverted:", "将还原："],
});

export const powerNames = strings({
  hook: ["Hook", "自动命令"],
  server: ["MCP server", "MCP 服务器"],
  provider: ["Model provider", "模型服务商"],
  folder: ["Read-only folder", "只读文件夹"],
  writable_folder: ["Read and write folder", "可读写文件夹"],
  skill_folder: ["Skills folder", "技能文件夹"],
  calendar_file: ["Calendar file", "日历文件"],
  sync_account: ["Sync account", "同步账户"],
  allowed_tool: ["Tool that runs without asking", "无需确认的工具"],
  routine: ["Routine", "例行事务"],
});

export const s = strings({
  backups: ["Backups", "备份"],
  backupsHint: [
    "Your tasks, chats, memories and settings are backed up every few hours if they have changed. Factotum keeps automatic backups from recent days and weeks. Backups you make yourself are kept until you delete them.",
    "任务、对话、记忆和设置有变化时，每隔几小时自动备份一次，并保留最近几天和几周的备份。手动备份会一直保留，直到你将其删除。",
  ],
  backUp: ["Back up now", "立即备份"],
  none: [
    "No backups yet. The first one will be made in a few minutes.",
    "还没有备份。几分钟后会自动进行第一次备份。",
  ],
  withFiles: ["with your files", "含你的文件"],
  unerased: [
    "can’t be restored because it may contain something you erased",
    "可能含有你已清除的内容，因此无法恢复",
  ],
  restore: ["Restore", "恢复"],
  restoreFrom: (when: string) => [`Restore the backup from ${when}`, `恢复 ${when} 的备份`],
  askRestore: (when: string) => [`Restore the backup from ${when}?`, `要恢复 ${when} 的备份吗？`],
  restoreBody: [
    "Your tasks, chats, memories and settings will go back to how they were at that time. Your current data is backed up first, and that backup is kept until you delete it.",
    "任务、对话、记忆和设置都会回到当时的状态。现有数据会先备份，该备份会一直保留，直到你将其删除。",
  ],
  preview: ["What would change", "将发生的变化"],
  thenAndNow: (then: string, now: string) => [
    `${then} in the backup, ${now} now`,
    `备份中 ${then}，现有 ${now}`,
  ],
  restoring: ["Restoring…", "正在恢复…"],
  restored: (when: string) => [`Restored the backup from ${when}`, `已恢复 ${when} 的备份`],
  deleteFrom: (when: string) => [`Delete the backup from ${when}`, `删除 ${when} 的备份`],
  askDelete: (when: string) => [`Delete the backup from ${when}?`, `要删除 ${when} 的备份吗？`],
  deleteBody: ["This can’t be undone.", "删除后无法找回。"],
  deleteFilesBody: [
    "The skills, workspaces and other files in this backup will be deleted too. This can’t be undone.",
    "此备份中的技能、工作区等文件也会一并删除，且无法找回。",
  ],

  everything: ["Everything in one file", "全部数据"],
  exportTitle: ["Export everything", "导出全部数据"],
  exportHint: [
    "Save all your data and files as one file, to keep somewhere safe or move to another computer. API keys and sign-ins aren’t included.",
    "把全部数据和文件存成一个文件，便于另行保存或迁移到其他电脑。不含 API 密钥和登录信息。",
  ],
  exportButton: ["Save a file…", "保存文件…"],
  exporting: ["Exporting…", "正在导出…"],
  exported: ["Exported everything", "已导出全部数据"],
  leftOut: (names: string) => [`Not included: ${names}`, `未包含：${names}`],
  importTitle: ["Import everything", "导入全部数据"],
  importHint: [
    "Replace your current data with a file you exported earlier. You’ll see what the file contains first.",
    "用导出的文件替换现有数据，导入前可先查看其内容。",
  ],
  importButton: ["Choose a file…", "选择文件…"],
  checking: ["Checking the file…", "正在检查文件…"],
  holds: (tasks: number, chats: number, memories: number, files: number) => [
    `${plural(tasks, "task")}, ${plural(chats, "chat")}, ${number(memories)} ${memories === 1 ? "memory" : "memories"} and ${plural(files, "file")}`,
    `${number(tasks)} 项任务、${number(chats)} 个对话、${number(memories)} 条记忆和 ${number(files)} 个文件`,
  ],
  replaces: [
    "These will replace all your current data, which is backed up first.",
    "这些内容将替换现有的全部数据。替换前会先自动备份。",
  ],
  powers: [
    "The file also contains these, which work without asking you",
    "文件中还有以下内容，启用后无需你确认即可生效",
  ],
  trust: ["I trust this file: turn these on", "我信任此文件，启用这些内容"],
  trustHint: [
    "If you leave this unticked, the file’s routines are imported but turned off, and your current hooks, servers, models, folders and permissions are kept.",
    "如不勾选，文件中的例行事务导入后会保持关闭，你现有的自动命令、服务器、模型、文件夹和权限保持不变。",
  ],
  replace: ["Replace my data", "替换我的数据"],
  imported: ["Imported everything", "已导入全部数据"],
});
