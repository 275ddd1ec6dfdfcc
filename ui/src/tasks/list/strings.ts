import { strings } from "../../i18n/strings";

export const s = strings({
  list: ["List", "列表"],
  complete: (title: string) => [`Complete “${title}”`, `完成“${title}”`],
  subtasks: (closed: number, all: number) => [
    `Subtasks: ${closed}/${all} finished`,
    `子任务：已完成 ${closed}/${all}`,
  ],
  allSubtasks: (count: number) => [`Show all ${count} subtasks`, `查看全部 ${count} 项子任务`],
  hasNotes: ["Has notes", "有备注"],
  hasReminder: ["Has a reminder", "有提醒"],
  waitingFor: (person: string) => [`Waiting for ${person}`, `等待 ${person}`],

  menu: ["Task options", "任务选项"],
  showMenu: ["Show the task’s menu", "显示任务菜单"],
  more: ["More", "更多"],
  dueTomorrow: ["Due tomorrow", "明天截止"],
  dueNextWeek: ["Due next Monday", "下周一截止"],
  removeDue: ["Remove due date", "清除截止日期"],

  next: ["Next task", "下一项任务"],
  previous: ["Previous task", "上一项任务"],
  first: ["First task", "第一项任务"],
  last: ["Last task", "最后一项任务"],
  extendDown: ["Extend the selection down", "向下扩展选择"],
  extendUp: ["Extend the selection up", "向上扩展选择"],
  selectAll: ["Select all", "全选"],
  open: ["Open task", "打开任务"],
  unfold: ["Show subtasks", "展开子任务"],
  fold: ["Hide subtasks", "收起子任务"],
  indent: ["Make a subtask of the task above", "设为上一项的子任务"],
  outdent: ["Move out of the parent task", "移出父任务"],
});

export const emptyTitles = strings({
  inbox: ["Your inbox is clear", "收件箱已清空"],
  today: ["Nothing due today", "今天没有到期的任务"],
  upcoming: ["Nothing planned", "还没有安排"],
  someday: ["No tasks for someday", "还没有留到将来的任务"],
  waiting: ["Not waiting for anyone", "没有等待中的任务"],
  all: ["No open tasks", "没有待办任务"],
  done: ["No completed tasks yet", "还没有完成的任务"],
  project: ["No open tasks here", "这个项目没有待办任务"],
  tag: ["No open tasks with this tag", "这个标签下没有待办任务"],
  search: ["Find any task", "查找任务"],
  filter: ["No tasks match", "没有符合条件的任务"],
});

export const emptyHints = strings({
  inbox: [
    "Add a task above, such as “Call Li fri 3pm #Work”, or tell the assistant what is on your mind.",
    "在上方添加任务，例如“周五下午3点给小李打电话 #工作”，或把想到的事告诉助手。",
  ],
  today: [
    "Add a task above, or drag one onto Today from another list.",
    "在上方添加任务，或把其他列表里的任务拖到“今天”。",
  ],
  upcoming: [
    "Tasks with a later date appear here, day by day.",
    "日期在今天之后的任务会按天显示在这里。",
  ],
  someday: [
    "Use this list for ideas that don’t need a date yet. Drag a task onto Someday, or select it and press O.",
    "暂时不用定日期的想法可以放在这里。把任务拖到“将来某天”，或选中后按 O。",
  ],
  waiting: [
    "If a task depends on someone else, select it and press W, or tell the assistant who you are waiting for.",
    "如果下一步要等别人，选中任务后按 W，或告诉助手你在等谁。",
  ],
  all: [
    "Add a task above, or import your tasks from another app in Settings > Data.",
    "在上方添加任务，或在“设置 > 数据”中从其他应用导入。",
  ],
  done: ["Tasks that you complete appear here.", "勾选完成的任务会保存在这里。"],
  project: [
    "Add a task above, or drag one onto this project in the sidebar.",
    "在上方添加任务，或把任务拖到侧边栏的这个项目上。",
  ],
  tag: ["Any task that you add above gets this tag.", "在上方添加的任务会自动带上这个标签。"],
  search: [
    "Type a word from a task’s title or notes. The results include completed tasks.",
    "输入标题或备注中的关键词。搜索结果包含已完成的任务。",
  ],
  filter: [
    "Try different words, remove a filter or choose other dates.",
    "请换个关键词、减少筛选条件或更换时间范围。",
  ],
});
