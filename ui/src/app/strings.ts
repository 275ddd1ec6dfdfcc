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
  hookTrouble: ["A hook failed to run", "有一条自动命令运行失败"],
  toolTrouble: ["A tool couldn’t be loaded", "有一个工具无法加载"],
  backupTrouble: ["Your data is not being backed up", "你的数据目前没有在备份"],
  window: ["Window", "窗口"],
  commands: ["Commands", "命令"],
  palettePlaceholder: ["Type a command or find a task", "输入命令或查找任务"],
  noCommand: [
    "Nothing matches your search. Try fewer or different words.",
    "没有找到匹配的结果，请减少或更换关键词。",
  ],
  finishedTasks: ["Finished tasks", "已结束的任务"],
  matchingTasks: ["Matching tasks", "匹配的任务"],
  shortcuts: ["Keyboard shortcuts", "键盘快捷键"],
  toggleSidebar: ["Collapse or expand the sidebar", "收起或展开侧边栏"],
  quit: ["Quit Factotum", "退出 Factotum"],
  showAssistant: ["Show the assistant", "显示助手"],
});
