import { strings } from "../../i18n/strings";

export const s = strings({
  weekStart: ["First day of the week", "每周的第一天"],
  weekStartHint: [
    "Sets where weeks begin in the Week view, date pickers and reports.",
    "决定周历、日期选择器和报告中的一周从哪天开始。",
  ],
  monday: ["Monday", "星期一"],
  saturday: ["Saturday", "星期六"],
  sunday: ["Sunday", "星期日"],
  clock: ["Clock", "时间格式"],
  twelveHour: ["12-hour (3:00 PM)", "12 小时制（下午3:00）"],
  twentyFourHour: ["24-hour (15:00)", "24 小时制（15:00）"],
  reminder: ["Default reminder", "默认提醒"],
  reminderHint: [
    "Added automatically when you give a task a time. Existing reminders don’t change.",
    "为任务设置时间时，会自动添加这个提醒。已有的提醒不受影响。",
  ],
  noReminder: ["None", "不提醒"],
  onTime: ["On time", "准时"],
  before: (span: string) => [`${span} before`, `提前 ${span}`],
  hours: ["Working hours", "工作时间"],
  hoursHint: [
    "“Plan my day” schedules tasks only within these hours.",
    "自动安排任务时，只会使用这些时段。",
  ],
  from: (span: number) => [`Start of span ${span}`, `第 ${span} 段的开始时间`],
  until: (span: number) => [`End of span ${span}`, `第 ${span} 段的结束时间`],
  to: ["to", "至"],
  addSpan: ["Add hours", "添加时段"],
  removeSpan: (span: number) => [`Remove span ${span}`, `移除第 ${span} 段`],
});
