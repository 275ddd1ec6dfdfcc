import { number, plural, strings } from "../i18n/strings";

export const formatNames = strings({
  csv: ["CSV", "CSV"],
  todoist: ["Todoist CSV", "Todoist CSV"],
  todotxt: ["todo.txt", "todo.txt"],
  ical: ["iCalendar", "iCalendar"],
  markdown: ["Markdown checklist", "Markdown 清单"],
  taskwarrior: ["Taskwarrior JSON", "Taskwarrior JSON"],
  xlsx: ["Excel workbook", "Excel 工作簿"],
  ticktick: ["TickTick backup", "滴答清单备份"],
  google: ["Google Tasks", "Google Tasks"],
});

export const fieldNames = strings({
  title: ["Title", "标题"],
  notes: ["Notes", "备注"],
  due: ["Due date", "截止日期"],
  time: ["Time of day", "截止时间"],
  start: ["Start date", "开始日期"],
  priority: ["Priority", "优先级"],
  status: ["Status", "状态"],
  done: ["Done or not", "是否完成"],
  completed: ["Date completed", "实际完成日期"],
  project: ["Project", "项目"],
  heading: ["Heading", "分组"],
  project_archived: ["Project is archived", "项目已归档"],
  tags: ["Tags", "标签"],
  parent: ["Parent task", "父任务"],
  id: ["Row number", "序号"],
  uid: ["Unique ID", "唯一标识"],
  repeat: ["Repeat", "重复"],
  original_due: ["Date before it was moved", "移动前的日期"],
  reminders: ["Reminders", "提醒"],
  length: ["Length", "时长"],
  minutes: ["Length in minutes", "时长（分钟）"],
  work_at: ["Work time", "安排时间"],
  pinned: ["Work time is pinned", "安排时间已固定"],
  someday: ["Someday", "将来某天"],
  waiting_for: ["Waiting for", "等待对象"],
  time_zone: ["Time zone", "时区"],
  fixed_in: ["Time zone of the repeat", "重复所用时区"],
  created: ["Date created", "创建日期"],
  other: ["Keep in the notes", "保留在备注中"],
  ignore: ["Leave out", "不导入"],
});

export const s = strings({
  group: ["Import and export", "导入和导出"],
  importTitle: ["Import tasks", "导入任务"],
  importHint: [
    "Import from Excel, CSV, Todoist, TickTick, Google Tasks, Obsidian, todo.txt, iCalendar or Taskwarrior. You’ll see a preview first.",
    "支持 Excel、CSV、Todoist、滴答清单、Google Tasks、Obsidian、todo.txt、iCalendar 和 Taskwarrior，导入前可先预览。",
  ],
  importButton: ["Import…", "导入…"],
  exportTitle: ["Export tasks", "导出任务"],
  exportHint: [
    "Save all your tasks, including completed ones, to a file.",
    "将所有任务（包括已完成的）导出为一个文件。",
  ],
  exportButton: ["Export…", "导出…"],
  exportAs: (format: string) => [`Export as ${format}…`, `导出为 ${format}…`],
  notAllFits: ["Some details can’t be saved in this format", "部分信息无法以这种格式保存"],
  exported: (count: number) => [
    `Exported ${plural(count, "task")}`,
    `已导出 ${number(count)} 项任务`,
  ],

  reading: ["Reading the file…", "正在读取文件…"],
  importing: ["Importing…", "正在导入…"],
  readAs: ["Read as", "文件格式"],
  detect: ["Detect the format", "自动识别"],
  sheet: ["Sheet", "工作表"],
  allSheets: ["Every sheet with tasks", "所有含任务的工作表"],
  columns: ["Columns", "各列的含义"],
  guessed: ["Guessed", "推测"],
  check: (count: number) => [
    count === 1
      ? "1 column was guessed. Please check it."
      : `${count} columns were guessed. Please check them.`,
    `其中 ${count} 列是推测的，请核对。`,
  ],
  noTitles: ["Which column contains the task titles?", "哪一列是任务标题？"],
  noTitlesHint: [
    "Choose Title next to that column. If the file’s first row is a task rather than column names, add a header row to the file first.",
    "请在那一列旁边选择“标题”。如果第一行是任务而不是列名，请先在文件中加上一行列名。",
  ],
  emptyPlaces: (count: number) => [
    count === 1
      ? "1 empty project or heading will also be added."
      : `${number(count)} empty projects and headings will also be added.`,
    `还会添加 ${number(count)} 个没有任务的项目或分组。`,
  ],
  confirmPlain: ["Import", "导入"],
  importedPlaces: ["Imported the projects", "已导入项目"],
  monthFirst: ["Month first (3/4 is March 4)", "月在前（3/4 是 3月4日）"],
  dayFirst: ["Day first (3/4 is 3 April)", "日在前（3/4 是 4月3日）"],
  toAdd: (count: number) => [`${plural(count, "task")} to add`, `将添加 ${number(count)} 项任务`],
  twins: ["Already here", "已存在的任务"],
  twinsHint: [
    "These look like tasks you already have, so they will be skipped. Tick any you want to add anyway.",
    "这些任务似乎已经存在，默认不会导入。如果仍要添加，请勾选。",
  ],
  tickAll: ["Select all", "全选"],
  tickNone: ["Deselect all", "取消全选"],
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
