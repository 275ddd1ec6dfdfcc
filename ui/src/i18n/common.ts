import { number, plural, strings } from "./strings";

export const common = strings({
  cancel: ["Cancel", "取消"],
  close: ["Close", "关闭"],
  save: ["Save", "保存"],
  delete: ["Delete", "删除"],
  add: ["Add", "添加"],
  edit: ["Edit", "编辑"],
  remove: ["Remove", "移除"],
  done: ["Done", "完成"],
  copy: ["Copy", "复制"],
  copied: ["Copied", "已复制"],
  optionsFor: (name: string) => [`Options for ${name}`, `“${name}”的选项`],
  enable: (name: string) => [`Enable ${name}`, `启用“${name}”`],
  moreOptions: ["More options", "更多选项"],
  noMatch: ["Nothing matches", "没有匹配的结果"],
  noMatchHint: ["Try fewer or different words.", "请减少或更换关键词。"],
  rename: ["Rename…", "重命名…"],
  retry: ["Retry", "重试"],
  undo: ["Undo", "撤销"],
  redo: ["Redo", "重做"],
  show: ["Show", "查看"],
  loading: ["Loading…", "加载中…"],
  dismiss: ["Dismiss", "关闭提示"],
  notifications: ["Notifications", "通知"],
  today: ["Today", "今天"],
  previousMonth: ["Previous month", "上个月"],
  nextMonth: ["Next month", "下个月"],
  tomorrow: ["Tomorrow", "明天"],
  yesterday: ["Yesterday", "昨天"],
  tasks: (count: number) => [plural(count, "task"), `${number(count)} 项任务`],
  more: (count: number) => [`and ${number(count)} more`, `另有 ${number(count)} 项`],
  list: (items: string[]) => [items.join(", "), items.join("、")],
});

export const priorityNames = strings({
  high: ["High", "高"],
  medium: ["Medium", "中"],
  low: ["Low", "低"],
});

export const statusNames = strings({
  open: ["To do", "待办"],
  doing: ["In progress", "进行中"],
  done: ["Done", "已完成"],
  cancelled: ["Cancelled", "已取消"],
});
