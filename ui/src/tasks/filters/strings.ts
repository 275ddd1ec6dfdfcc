import { strings } from "../../i18n/strings";

export const dueNames = strings({
  today: ["Due today", "今天截止"],
  tomorrow: ["Due tomorrow", "明天截止"],
  seven_days: ["Due in the next 7 days", "未来 7 天内截止"],
  thirty_days: ["Due in the next 30 days", "未来 30 天内截止"],
  this_month: ["Due this month", "本月截止"],
  no_date: ["No due date", "没有截止日期"],
});

export const s = strings({
  filterAndSort: ["Filter and sort", "筛选和排序"],
  removeFilter: (name: string) => [`Remove filter: ${name}`, `移除筛选：${name}`],
  list: ["List", "列表"],
  project: ["Project", "项目"],
  noProject: ["No project", "无项目"],
  deleted: (name: string) => [`${name} (deleted)`, `${name}（已删除）`],
  archived: (name: string) => [`${name} (archived)`, `${name}（已归档）`],
  tag: ["Tag", "标签"],
  priority: ["Priority", "优先级"],
  status: ["Status", "状态"],
  anyStatus: ["Any status", "所有状态"],
  containsWords: ["Contains words", "包含文字"],
  words: ["Words in the title or notes", "标题或备注中的文字"],
  contains: (words: string) => [`Contains “${words}”`, `包含“${words}”`],

  dueDate: ["Due date", "截止日期"],
  chooseDates: ["Choose dates", "选择日期"],
  from: ["From", "从"],
  to: ["To", "到"],
  anyDate: ["Any date", "不限"],
  apply: ["Apply", "应用"],
  dueBetween: (from: string, to: string) => [`Due ${from} – ${to}`, `${from}至${to}截止`],
  dueFrom: (day: string) => [`Due on or after ${day}`, `${day}或之后截止`],
  dueBy: (day: string) => [`Due on or before ${day}`, `${day}或之前截止`],

  savedFilters: ["Saved filters", "已保存的筛选"],
  savedMenu: ["Saved filter options", "筛选选项"],
  saveFilter: ["Save filter", "保存筛选"],
  filterName: ["Filter name", "筛选名称"],
  saveChanges: ["Save changes", "保存更改"],
  saveAsNew: ["Save as new", "另存为"],
  reset: ["Reset", "还原"],
  renameFilter: ["Rename filter", "重命名筛选"],
  deleteFilter: ["Delete filter", "删除筛选"],
});
