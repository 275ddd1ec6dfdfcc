import { number, plural, strings } from "../i18n/strings";

export const s = strings({
  settled: (count: number) => [
    `Resolved ${plural(count, "conflict")}`,
    `已解决 ${number(count)} 项冲突`,
  ],
  group: ["Changes", "更改"],
  undone: (what: string) => [`Undone: ${what}`, `已撤销：${what}`],
  redone: (what: string) => [`Redone: ${what}`, `已重做：${what}`],
  undoing: ["Undoing…", "正在撤销…"],
  redoing: ["Redoing…", "正在重做…"],
  saving: ["Saving…", "正在保存…"],
  created: ["Created", "已创建"],
  renamedVerb: ["Renamed", "已重命名"],
  was: (name: string) => [`was ${name}`, `原名 ${name}`],
  moved: ["Moved", "已移动"],
  rescheduled: ["Rescheduled", "已改期"],
  nowDue: (what: string, when: string) => [`${what} · due ${when}`, `${what} · ${when}到期`],
  scheduled: ["Scheduled", "已安排"],
  unscheduled: ["Unscheduled", "已取消安排"],
  nowAt: (what: string, when: string) => [`${what} · ${when}`, `${what} · ${when}`],
  nothingChanged: ["Nothing changed", "没有任何更改"],
  changes: (count: number) => [plural(count, "change"), `${number(count)} 项更改`],
  one: (verb: string, title: string) => [`${verb} “${title}”`, `${verb}“${title}”`],
  renamed: (from: string, to: string) => [
    `Renamed “${from}” to “${to}”`,
    `已将“${from}”重命名为“${to}”`,
  ],
  many: (verb: string, count: number) => [
    `${verb} ${plural(count, "task")}`,
    `${verb} ${number(count)} 项任务`,
  ],
  kept: (titles: string) => [
    `These were not changed, because they have been edited since: ${titles}`,
    `以下内容之后又被修改过，因此保持不变：${titles}`,
  ],
});

export const verbs = strings({
  added: ["Added", "已添加"],
  edited: ["Edited", "已修改"],
  completed: ["Completed", "已完成"],
  reopened: ["Reopened", "已重新打开"],
  deleted: ["Deleted", "已删除"],
  settled: ["Resolved", "已解决"],
});
