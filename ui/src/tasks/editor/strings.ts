import { strings } from "../../i18n/strings";

export const s = strings({
  editor: ["Task details", "任务详情"],
  title: ["Title", "标题"],
  notes: ["Notes", "备注"],
  subtasks: ["Subtasks", "子任务"],
  addSubtask: ["Add a subtask", "添加子任务"],
  subtaskOf: ["Subtask of", "父任务："],
  detach: ["Move out of the parent task", "移出父任务"],
  pinned: ["Pinned", "锁定时间"],
  pinHint: [
    "When the work time is pinned, Plan my day won’t move it.",
    "锁定后，“安排我的一天”不会改动这个时间。",
  ],
  deleteTask: ["Delete task", "删除任务"],
  close: ["Close task", "收起任务"],
});
