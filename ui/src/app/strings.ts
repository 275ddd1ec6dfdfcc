import { strings } from "../i18n/strings";

export const s = strings({
  sidebar: ["Sidebar", "侧边栏"],
  more: ["More", "更多"],
  moreShowing: (screen: string) => [`More: ${screen}`, `更多：${screen}`],
  reports: ["Reports", "报告"],
  memories: ["Memories", "记忆"],
  skills: ["Skills", "技能"],
  routines: ["Routines", "例行事务"],
  activity: ["Activity", "活动"],
  settings: ["Settings", "设置"],
  hookTrouble: ["A hook did not work", "有钩子未能生效"],
  toolTrouble: ["A tool was left out", "有一个工具未能使用"],
  backupTrouble: ["Your data is not being backed up", "数据未能备份"],
  window: ["Window", "窗口"],
  commands: ["Commands", "命令"],
  palettePlaceholder: ["Type a command or find a task", "输入命令或查找任务"],
  noCommand: [
    "No command or task matches. Try fewer words.",
    "没有匹配的命令或任务，请减少关键词。",
  ],
  finishedTasks: ["Finished tasks", "已结束的任务"],
  matchingTasks: ["Matching tasks", "匹配的任务"],
  shortcuts: ["Keyboard shortcuts", "键盘快捷键"],
  toggleSidebar: ["Fold or unfold the sidebar", "收起或展开侧边栏"],
  quit: ["Quit Factotum", "退出 Factotum"],
  showAssistant: ["Show the assistant", "显示助手"],
});
