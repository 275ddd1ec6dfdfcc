import { strings } from "../../i18n/strings";

export const s = strings({
  weekStart: ["First day of the week", "每周的第一天"],
  weekStartHint: [
    "For the week, calendars, reports and “this week”.",
    "用于周历、日历、报告，以及“本周”的含义。",
  ],
  monday: ["Monday", "星期一"],
  saturday: ["Saturday", "星期六"],
  sunday: ["Sunday", "星期日"],
  clock: ["Clock", "时间格式"],
  twelveHour: ["12-hour (3:00 PM)", "12 小时制（下午3:00）"],
  twentyFourHour: ["24-hour (15:00)", "24 小时制（15:00）"],
  reminder: ["Default reminder", "默认提醒"],
  reminderHint: [
    "A task gets it when you give it a time. Existing tasks keep theirs.",
    "为任务设置时间时会自动加上，已有任务的提醒不变。",
  ],
  noReminder: ["None", "不提醒"],
  onTime: ["On time", "准时"],
  before: (span: string) => [`${span} before`, `提前 ${span}`],
  hours: ["Working hours", "工作时间"],
  hoursHint: [
    "Plan my day puts tasks only inside these hours.",
    "自动安排只会把任务放在这些时段内。",
  ],
  from: (span: number) => [`Start of span ${span}`, `第 ${span} 段的开始时间`],
  until: (span: number) => [`End of span ${span}`, `第 ${span} 段的结束时间`],
  to: ["to", "至"],
  addSpan: ["Add hours", "添加时段"],
  removeSpan: (span: number) => [`Remove span ${span}`, `移除第 ${span} 段`],
});
