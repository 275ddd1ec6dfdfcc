import { strings } from "../i18n/strings";

export const s = strings({
  holidays: ["Public holidays", "法定节假日"],
  workdays: ["Workdays", "工作日"],
  inChina: [
    "“Every workday” skips China’s public holidays and includes its make-up workdays. Changing this doesn’t affect existing repeating tasks.",
    "“每个工作日”会跳过中国法定节假日，并包含调休上班日。已有的重复任务不受此设置影响。",
  ],
  elsewhere: ["“Every workday” means Monday to Friday.", "“每个工作日”指周一至周五。"],
  byZone: ["By time zone", "跟随时区"],
  china: ["China’s holidays", "按中国法定节假日"],
  weekdays: ["Monday to Friday", "周一至周五"],
  dayOff: (name: string) => [`Day off: ${name}`, `休息：${name}`],

  addTable: ["Add a holiday schedule…", "添加节假日安排…"],
  tableHint: [
    "A holiday schedule is a text file with one date or date range on each line, such as “2028-10-01 to 2028-10-07 off National Day” or “2028-10-08 work”.",
    "节假日安排是一个文本文件，每行写一天或一段日期，例如“2028-10-01 至 2028-10-07 休 国庆节”或“2028-10-08 班”。",
  ],
  builtIn: (year: number) => [`${year}, built in`, `${year} 年（内置）`],
  added: (year: number) => [`${year}, added by you`, `${year} 年（自行添加）`],
  counts: (off: number, work: number) => [
    `${off} ${off === 1 ? "day" : "days"} off, ${work} make-up ${work === 1 ? "workday" : "workdays"}`,
    `放假 ${off} 天，调休上班 ${work} 天`,
  ],
  remove: (year: number) => [
    `Remove the holiday schedule for ${year}`,
    `移除 ${year} 年的节假日安排`,
  ],
  missing: (year: number) => [
    `There is no holiday schedule for ${year}, so Monday to Friday count as workdays.`,
    `没有 ${year} 年的节假日安排，暂按周一至周五计算工作日。`,
  ],
});
