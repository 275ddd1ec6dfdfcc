import { plural, strings } from "../i18n/strings";

export const viewNames = strings({
  inbox: ["Inbox", "收件箱"],
  today: ["Today", "今天"],
  upcoming: ["Upcoming", "即将到来"],
  someday: ["Someday", "将来某天"],
  waiting: ["Waiting", "等待中"],
  all: ["All", "全部"],
  done: ["Done", "已完成"],
});

export const sortNames = strings({
  usual: ["Default order", "默认顺序"],
  priority: ["By priority", "按优先级"],
  due: ["By due date", "按截止日期"],
  newest: ["Newest first", "最新的在前"],
});

export const colourNames = strings({
  red: ["Red", "红色"],
  orange: ["Orange", "橙色"],
  yellow: ["Yellow", "黄色"],
  green: ["Green", "绿色"],
  teal: ["Teal", "青色"],
  blue: ["Blue", "蓝色"],
  purple: ["Purple", "紫色"],
  pink: ["Pink", "粉色"],
});

export const s = strings({
  tasks: ["Tasks", "任务"],
  search: ["Search", "搜索"],
  searchLabel: ["Search tasks", "搜索任务"],
  searchPlaceholder: ["Search titles and notes", "搜索标题和备注"],
  newTask: ["New task", "新建任务"],
  back: ["Back", "返回"],
  overdue: ["Overdue", "已逾期"],
  archived: ["Archived", "已归档"],
  projects: ["Projects", "项目"],
  tags: ["Tags", "标签"],
  sort: ["Sort", "排序"],
  clearFilters: ["Clear filters", "清除筛选"],

  selectedTasks: ["Selected tasks", "所选任务"],
  complete: ["Complete", "完成"],
  reopen: ["Reopen", "重新打开"],
  dueToday: ["Due today", "今天截止"],
  setDue: ["Set due date…", "设置截止日期…"],
  setStart: ["Set start date…", "设置开始日期…"],
  setWork: ["Set work time…", "安排时间…"],
  setLength: ["Set length…", "设置时长…"],
  snoozeUntil: ["Snooze until…", "暂缓到…"],
  skip: ["Skip this time", "跳过这一次"],
  setWaiting: ["Wait for someone…", "等待某人…"],
  setRepeat: ["Set repeat…", "设置重复…"],
  setReminders: ["Set reminders…", "设置提醒…"],
  setPriority: ["Set priority…", "设置优先级…"],
  setStatus: ["Set status…", "设置状态…"],
  setTags: ["Set tags…", "设置标签…"],
  move: ["Move to project…", "移到项目…"],
  toSomeday: ["Move to Someday", "移到“将来某天”"],
  clearSelection: ["Close or deselect", "关闭或取消选择"],

  newProject: ["New project", "新建项目"],
  projectName: ["Project name", "项目名称"],
  projectMenu: ["Project options", "项目选项"],
  renameProject: ["Rename project", "重命名项目"],
  colour: ["Colour", "颜色"],
  projectColour: ["Project colour", "项目颜色"],
  noColour: ["No colour", "无颜色"],
  archive: ["Archive project", "归档项目"],
  unarchive: ["Restore project", "恢复项目"],
  archivedHint: [
    "This project is archived. To add tasks, choose Restore project in Project options.",
    "这个项目已归档。如需添加任务，请在“项目选项”中选择“恢复项目”。",
  ],
  deleteProject: ["Delete project, keep its tasks", "删除项目，保留任务"],
  newHeading: ["New heading", "新建分组"],
  headingName: ["Heading name", "分组名称"],
  renameHeading: ["Rename heading", "重命名分组"],
  addHere: ["Add a task here…", "在此添加任务…"],
  moveUp: ["Move up", "上移"],
  moveDown: ["Move down", "下移"],
  removeHeading: ["Remove heading, keep its tasks", "删除分组，保留任务"],

  done: ["Done", "完成"],
  snoozed: (title: string, minutes: number) => [
    `You’ll be reminded about “${title}” again in ${plural(minutes, "minute")}`,
    `${minutes} 分钟后会再次提醒你“${title}”`,
  ],
  snooze: (minutes: number) => [`Snooze ${plural(minutes, "minute")}`, `${minutes} 分钟后提醒`],
});
