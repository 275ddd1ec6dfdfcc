import { plural, strings } from "../i18n/strings";

export const s = strings({
  activity: ["Activity", "活动"],
  filter: ["Filter activity", "筛选活动"],
  show: ["Show", "显示"],
  all: ["All calls", "全部调用"],
  failed: ["Failed", "失败"],
  emptyTitle: ["No activity yet", "还没有活动"],
  emptyHint: [
    "Each time the assistant uses a tool, it is recorded here, with secrets masked.",
    "助手每次使用工具都会记录在这里，其中的密钥会被遮盖。",
  ],
  older: ["Show older", "显示更早的记录"],
  options: ["Activity options", "活动选项"],
  keepFor: ["Keep for", "保留时长"],
  days: (count: number) => [plural(count, "day"), `${count} 天`],
  kept: (count: number) => [`Kept for ${plural(count, "day")}`, `保留 ${count} 天`],
  shortenTitle: (count: number) => [`Keep only ${plural(count, "day")}?`, `只保留 ${count} 天？`],
  shortenBody: ["Older entries are deleted for good.", "更早的记录将被永久删除。"],
  shorten: ["Delete older entries", "删除更早的记录"],
  clear: ["Clear activity", "清空活动"],
  clearBody: [
    "Every entry is deleted for good. Your chats and tasks stay.",
    "所有记录将被永久删除，对话和任务不受影响。",
  ],
  unfinished: ["Still running, or interrupted", "仍在运行，或已中断"],
  who: ["Who", "发起者"],
  tool: ["Tool", "工具"],
  event: ["Event", "事件"],
  hook: (event: string) => [`Hook: ${event}`, `钩子：${event}`],
  inScript: ["In a script", "由脚本调用"],
  error: ["Error code", "错误代码"],
  arguments: ["Arguments", "参数"],
  openChat: ["Open the chat", "打开对话"],
});

export const decisionNames = strings({
  allowed: ["Allowed", "自动允许"],
  approved: ["Approved by you", "经你许可"],
  denied: ["Denied by you", "被你拒绝"],
  blocked: ["Blocked", "已禁止"],
  invalid: ["Invalid", "无效调用"],
});
