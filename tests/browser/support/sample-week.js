// A made-up week for the manual's pictures. Each pair is English, then Chinese.

import { subscribe } from "./week.js";

/** The pictures are taken on Wednesday. The tasks are typed on Monday, so that some are overdue. */
const NOW = "2027-03-10T09:10";

const PROJECTS = [
  [["Work", "工作"], "blue"],
  [["Website", "官网改版"], "purple"],
  [["Home", "家庭"], "green"],
  [["Japan trip", "云南旅行"], "orange"],
];

const TASKS = [
  ["Return the library books today @errands", "今天还图书馆的书 @外出"],
  ["Send the signed lease tomorrow #Home p1", "明天寄出签好的租房合同 #家庭 p1"],
  ["Review the hiring budget wed 4-5pm #Work p1", "周三下午4点到5点审核招聘预算 #工作 p1"],
  [
    "Write the planning talk due Friday, work on it Wednesday at 1pm for 90 min #Work",
    "季度规划报告周五截止，周三下午1点写，预计90分钟 #工作",
  ],
  ["Choose homepage photos wed #Website", "周三挑选首页配图 #官网改版"],
  ["Pick up the dry cleaning wed 6:30pm @errands", "周三晚上6点半取干洗的衣服 @外出"],
  ["Water the plants every Wednesday #Home", "每周三给花浇水 #家庭"],
  ['Compare rail passes wed #"Japan trip" p3', "周三比较租车价格 #云南旅行 p3"],
  ["Proofread the pricing page thu 9-10:30am #Website", "周四上午9点到10点半校对价格页 #官网改版"],
  ["Submit expenses thu 4-5pm #Work", "周四下午4点到5点提交报销单 #工作"],
  ["Test the signup form fri 1-2:30pm #Website", "周五下午1点到2点半测试注册表单 #官网改版"],
  ['Book the hotel in Kyoto sat #"Japan trip"', "周六预订大理的民宿 #云南旅行"],
  ["Clear out the garage sat 2-4pm #Home", "周六下午2点到4点整理储物间 #家庭"],
  ["Draft the launch email next Tuesday #Website", "下周二起草上线通知 #官网改版"],
  ["Find a birthday present", "挑一份生日礼物"],
  ["Get the bike serviced @errands", "送自行车去保养 @外出"],
  ["Learn to bake sourdough someday", "有空学做面包"],
];

/** Each event is its title, its day in March, and its start and end. */
const WORK_EVENTS = [
  [["Team planning", "团队周会"], "08", "1000", "1100"],
  [["Interview", "面试"], "08", "1400", "1500"],
  [["Design workshop", "设计研讨会"], "09", "0930", "1130"],
  [["Customer call", "客户电话会"], "09", "1500", "1600"],
  [["Design review", "设计评审"], "10", "1000", "1100"],
  [["Product demo", "产品演示"], "11", "1300", "1430"],
  [["Quarterly planning", "季度规划会"], "12", "1000", "1200"],
];

const HOME_EVENTS = [
  [["Yoga", "瑜伽课"], "09", "1700", "1800"],
  [["Lunch with the team", "团队午餐"], "10", "1200", "1300"],
  [["Farmers’ market", "逛菜市场"], "13", "1000", "1130"],
];

/** `say` chooses one language from a pair. */
export async function fillWeek(stage, say) {
  await stage.add(...TASKS.map(say));
  for (const [names, colour] of PROJECTS) {
    const name = say(names);
    await stage.call("edit_project", { name, edit: { action: "set_colour", colour } });
    await stage.call("edit_project", { name, edit: { action: "move", before: null } });
  }
  const criteria = { priority: "high" };
  await stage.call("save_filter", { name: say(["Urgent", "紧急"]), criteria });

  await stage.setTime(NOW);
  const event = ([titles, day, ...times]) => [
    say(titles),
    ...times.map((time) => `202703${day}T${time}`),
  ];
  await subscribe(stage, say(["Office", "公司"]), WORK_EVENTS.map(event));
  await subscribe(stage, say(["Personal", "个人"]), HOME_EVENTS.map(event));
}
