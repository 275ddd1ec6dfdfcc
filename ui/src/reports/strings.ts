import { number, strings } from "../i18n/strings";

export const spanNames = strings({
  day: ["Day", "日"],
  week: ["Week", "周"],
  month: ["Month", "月"],
  all: ["All time", "全部"],
  custom: ["Custom", "自定义"],
});

export const s = strings({
  reports: ["Reports", "报告"],
  span: ["Period", "时间范围"],
  previous: ["Previous period", "上一时段"],
  next: ["Next period", "下一时段"],
  from: (day: string) => [`From ${day}`, `从 ${day}`],
  to: (day: string) => [`To ${day}`, `到 ${day}`],
  added: ["Added", "新增"],
  completed: ["Completed", "完成"],
  overdue: ["Overdue", "已逾期"],
  total: ["Added or finished", "新增或结束"],
  count: (what: string, count: number) => [
    `${what}: ${number(count)}`,
    `${what}：${number(count)}`,
  ],
  overTime: ["Added and completed", "新增与完成"],
  byProject: ["By project", "按项目"],
  byPriority: ["By priority", "按优先级"],
  byStatus: ["By status", "按状态"],
  noProject: ["No project", "无项目"],
  doneCount: (count: number) => [`${number(count)} done`, `完成 ${number(count)}`],
  oldestOpen: ["Oldest open tasks", "最早的未完成任务"],
  timeline: ["Timeline", "时间线"],
  nothing: [
    "No tasks were added or finished in this period. Try a longer period.",
    "这段时间没有新增或完成的任务，可以换个更长的时间范围。",
  ],

  summary: ["Summary", "总结"],
  summarise: ["Write a summary", "撰写总结"],
  save: ["Save report", "保存报告"],
  export: ["Export as Markdown", "导出为 Markdown"],
  exported: ["Report exported", "报告已导出"],
  name: ["Report name", "报告名称"],
  saved: ["Saved reports", "已保存的报告"],
  fromRoutines: ["From routines", "来自例行事务"],
  earlier: (count: number) => [`Show ${number(count)} earlier`, `显示更早的 ${number(count)} 份`],
  fewer: ["Show fewer", "收起"],
  continue: ["Continue in chat", "在对话中继续"],
  savedOn: (day: string) => [`Saved ${day}`, `保存于 ${day}`],
  savedNote: [
    "These numbers are from when the report was saved. Click a number to see the tasks as they are now.",
    "这些是保存报告时的数据。点击数字可查看任务的当前状态。",
  ],
  back: ["Back to reports", "返回报告"],
});
