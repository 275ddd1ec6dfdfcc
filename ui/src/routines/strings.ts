import { strings } from "../i18n/strings";

export const kindNames = strings({
  prompt: ["Prompt", "提示词"],
  skill: ["Skill", "技能"],
  workflow: ["Workflow", "工作流"],
});

export const s = strings({
  routines: ["Routines", "例行事务"],
  create: ["New routine", "新建例行事务"],
  edit: ["Edit routine", "编辑例行事务"],
  none: ["No routines yet", "还没有例行事务"],
  noneHint: [
    "A routine is a job that the assistant does on a schedule. Turn on a suggestion, create your own, or tell the assistant: “every weekday at 8, brief me”.",
    "例行事务是助手按时自动完成的工作。可以开启下面的推荐、自己新建，或对助手说：“每个工作日早上八点给我一份简报”。",
  ],
  suggested: ["Suggested", "推荐"],
  note: [
    "Routines run as long as Factotum is running, even if the window is closed. If a routine misses its time, it runs once as soon as possible.",
    "只要 Factotum 在运行，即使窗口已关闭，例行事务也会执行。如果错过了时间，会尽快补运行一次。",
  ],

  next: (when: string) => [`Next: ${when}`, `下次：${when}`],
  off: ["Off", "已关闭"],
  ended: ["The schedule has ended", "已结束，不再运行"],
  ran: (when: string) => [`Last run: ${when}`, `上次：${when}`],
  stopped: (when: string) => [`Stopped: ${when}`, `已停止：${when}`],
  failed: (when: string) => [`Did not finish: ${when}`, `未能完成：${when}`],
  running: ["Running…", "正在运行…"],
  waiting: ["This routine is waiting for your answer.", "此例行事务正在等你回复。"],
  answer: ["Answer", "去回复"],
  stop: ["Stop", "停止"],
  runNow: (name: string) => [`Run “${name}” now`, `立即运行“${name}”`],
  showReport: ["Show report", "查看报告"],
  showRun: ["Show steps", "查看过程"],
  deleteBody: [
    "The routine won’t run again. Its past reports will be kept.",
    "此例行事务将不再运行，已有的报告会保留。",
  ],

  name: ["Name", "名称"],
  namePlaceholder: ["Evening wrap-up", "晚间小结"],
  when: ["When", "时间"],
  whenPlaceholder: ["every weekday at 8", "每个工作日早上八点"],
  whenHint: [
    "Use everyday words. A routine can run up to once an hour.",
    "用日常说法填写即可。每小时最多运行一次。",
  ],
  runs: ["What it runs", "运行内容"],
  prompt: ["What to ask", "要让助手做什么"],
  promptPlaceholder: [
    "Sum up what I finished today and what is due tomorrow",
    "总结我今天完成了什么、明天有什么到期",
  ],
  choose: ["Choose…", "请选择…"],
  input: ["Extra details", "补充内容"],
  optional: ["Optional", "可不填"],
  needsModel: [
    "This routine needs a model. Set one up in Settings before the first run.",
    "此例行事务需要模型，请在首次运行前到设置中添加。",
  ],
  limit: ["Spending limit for each run", "单次运行的支出上限"],
  maxCost: (currency: string) => [`Cost (${currency})`, `费用（${currency}）`],
  noLimit: ["No limit", "不限"],
  maxTokens: ["Tokens", "token 数"],
  limitHint: [
    "A run stops when it reaches either limit. The cost limit only works if Settings > Usage has the model’s price, and an exchange rate for a price in another currency.",
    "达到任一上限即停止运行。只有“设置 > 用量”中有该模型的价格和所需的汇率时，才会计算费用。",
  ],

  safeguards: [
    "The routine will ask you before doing anything that needs approval. Each run has a spending limit.",
    "需要许可的操作会先征求你的同意。每次运行都有支出上限。",
  ],
});
