import { number, plural, strings } from "../i18n/strings";

export const formatNames = strings({
  csv: ["CSV", "CSV"],
  todoist: ["Todoist CSV", "Todoist CSV"],
  todotxt: ["todo.txt", "todo.txt"],
  ical: ["iCalendar", "iCalendar"],
  markdown: ["Markdown checklist", "Markdown 清单"],
  taskwarrior: ["Taskwarrior JSON", "Taskwarrior JSON"],
});

export const s = strings({
  group: ["Import and export", "导入和导出"],
  importTitle: ["Import tasks", "导入任务"],
  importHint: [
    "From Todoist, todo.txt, iCalendar, Taskwarrior, CSV or a Markdown checklist. You see a preview first.",
    "支持 Todoist、todo.txt、iCalendar、Taskwarrior、CSV 和 Markdown 清单，导入前可先预览。",
  ],
  importButton: ["Import…", "导入…"],
  exportTitle: ["Export tasks", "导出任务"],
  exportHint: [
    "Every task, finished ones too, in one file.",
    "将所有任务（包括已完成的）导出为一个文件。",
  ],
  exportButton: ["Export…", "导出…"],
  exportAs: (format: string) => [`Export as ${format}…`, `导出为 ${format}…`],
  notAllFits: ["Some tasks will differ in other apps", "部分任务在其他应用中会有所不同"],
  exported: (count: number) => [
    `Exported ${plural(count, "task")}`,
    `已导出 ${number(count)} 项任务`,
  ],

  reading: ["Reading the file…", "正在读取文件…"],
  importing: ["Importing…", "正在导入…"],
  readAs: ["Read as", "文件格式"],
  detect: ["Detect the format", "自动识别"],
  monthFirst: ["Month first (3/4 is March 4)", "月在前（3/4 是 3月4日）"],
  dayFirst: ["Day first (3/4 is 3 April)", "日在前（3/4 是 4月3日）"],
  toAdd: (count: number) => [`${plural(count, "task")} to add`, `将添加 ${number(count)} 项任务`],
  twins: ["Already here", "已存在的任务"],
  twinsHint: [
    "These look like tasks that you already have. Tick any that you want to add anyway.",
    "这些任务看起来已经存在。如果仍要添加，请勾选。",
  ],
  tickAll: ["Tick all", "全选"],
  tickNone: ["Tick none", "全不选"],
  skipped: (count: number) => [
    `${plural(count, "row")} cannot be read`,
    `${number(count)} 行无法读取`,
  ],
  showMore: (count: number) => [
    `Show more (${number(count)} left)`,
    `显示更多（还有 ${number(count)} 条）`,
  ],
  confirm: (count: number) => [`Import ${plural(count, "task")}`, `导入 ${number(count)} 项任务`],
  imported: (count: number) => [
    `Imported ${plural(count, "task")}`,
    `已导入 ${number(count)} 项任务`,
  ],
});
