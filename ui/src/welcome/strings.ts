import { number, plural, strings } from "../i18n/strings";

export const stepNames = strings({
  model: ["Assistant", "助手"],
  tasks: ["Tasks", "任务"],
  calendar: ["Calendar", "日历"],
});

export const s = strings({
  welcome: ["Welcome to Factotum", "欢迎使用 Factotum"],
  switchLanguage: ["中文", "English"],
  steps: ["Setup steps", "设置步骤"],
  back: ["Back", "返回"],
  skipAll: ["Skip setup", "跳过设置"],
  skipStep: ["Skip this step", "跳过这一步"],
  next: ["Continue", "继续"],
  finish: ["Start using Factotum", "开始使用 Factotum"],

  modelTitle: ["Choose how the assistant thinks", "选择助手使用的模型"],
  modelAbout: [
    "With an AI model, you can manage tasks just by chatting. Lists and reminders work without one.",
    "有了 AI 模型，说句话就能管理任务。即使没有模型，列表和提醒也能正常使用。",
  ],
  download: ["Download and continue", "下载并继续"],
  needs: (space: string, source: string) => [
    `Downloads from ${source} in the background, with a small search model. Setup needs ${space} of free space.`,
    `将在后台从 ${source} 下载，并附带一个小型搜索模型。安装期间需要 ${space} 可用空间。`,
  ],
  isReady: (model: string) => [`${model} is ready`, `${model} 已就绪`],
  isChosen: (model: string) => [`You chose ${model}`, `已选择 ${model}`],
  providerTitle: ["Your own provider", "你自己的模型服务商"],
  providerAbout: [
    "Use a more capable model from a company such as OpenAI, Anthropic or DeepSeek. You’ll need an API key, a kind of password that you create on the provider’s website.",
    "使用 DeepSeek、OpenAI、Anthropic 等服务商提供的更强大的模型。你需要一个 API 密钥，它相当于一个密码，可在服务商的网站上创建。",
  ],
  providerCost: [
    "The provider receives your messages and charges for what you use. A chat subscription usually doesn’t cover this.",
    "服务商会收到你的消息，并按用量收费。聊天产品的会员通常不包含这笔费用。",
  ],
  ownServer: ["Your own server, such as Ollama, works too.", "也可以连接 Ollama 等自建服务。"],
  connect: ["Connect a provider", "连接服务商"],
  isAdded: (name: string) => [`You added ${name}`, `已添加 ${name}`],

  tasksTitle: ["Bring your tasks", "导入你的任务"],
  tasksAbout: [
    "Already keep a list somewhere else? Export it from that app as a file, then choose the file here.",
    "已经在用其他应用记任务？先从那个应用导出文件，再在这里选择该文件。",
  ],
  chooseFile: ["Choose a file…", "选择文件…"],
  hasTasks: (count: number) => [
    `You have ${plural(count, "open task")} in Factotum`,
    `Factotum 中已有 ${number(count)} 项待办任务`,
  ],

  calendarTitle: ["Add your calendar", "添加你的日历"],
  calendarAbout: [
    "See your meetings beside your tasks and plan around them. Your events are never changed.",
    "把会议和任务放在一起查看，安排任务时自动避开会议。Factotum 不会修改你的日程。",
  ],
  calendarHint: [
    "Subscribe with a link from Google Calendar, Outlook or iCloud, or add an .ics file. The next screen shows where to find the link.",
    "可以用 Google 日历、Outlook 或 iCloud 的链接订阅，也可以添加 .ics 文件。订阅时会说明如何找到链接。",
  ],

  firstTitle: ["Add your first task", "添加第一项任务"],
  firstHint: [
    "Type it above the way you would say it. Factotum picks out dates, repeats and projects. Or try one of these:",
    "像平时说话那样在上方输入，Factotum 会识别其中的日期、重复规则和项目。也可以点一个例子试试：",
  ],
  exampleTime: ["Call the dentist tomorrow 9am", "明天上午9点给牙医打电话"],
  exampleRepeat: ["Water the plants every Saturday", "每周六给花浇水"],
  exampleProject: ["Send the report Friday #Work p1", "周五交报告 #工作 p1"],
  addExample: (example: string) => [`Add “${example}”`, `添加“${example}”`],
  setUpAssistant: ["Set up the assistant", "设置助手"],
  importTasks: ["Import tasks", "导入任务"],
  addCalendar: ["Add a calendar", "添加日历"],
});
