import { plural, strings } from "../i18n/strings";

export const s = strings({
  agents: ["Agents", "智能体"],
  hint: [
    "Each has its own prompt and tools. Ask the assistant to give one a job, or to pass it the conversation.",
    "每个智能体都有自己的提示词和工具。可以让助手把工作交给它，或把对话转给它。",
  ],
  create: ["New agent", "新建智能体"],
  editHint: [
    "The settings go between the two --- lines, and the prompt below them.",
    "两行 --- 之间是设置，下面是提示词。",
  ],
  starter: [
    `---
name: proofreader
description: Checks a draft for mistakes. Use before anything is sent.
tools: read_file, list_files
maxTurns: 5
---
You proofread. List each mistake with its correction, and change nothing else.
`,
    `---
name: proofreader
description: 检查草稿中的错误。在发送任何内容之前使用。
tools: read_file, list_files
maxTurns: 5
---
你负责校对。逐条列出错误和改法，其他内容一律不动。
`,
  ],

  agent: (name: string) => [`Agent ${name}`, `智能体 ${name}`],
  task: ["Its task", "交给它的任务"],
  starting: ["Starting…", "正在开始…"],
  writing: ["Writing…", "正在撰写…"],
  finished: (steps: number) =>
    steps > 0
      ? [`Finished in ${plural(steps, "step")}`, `已完成，共 ${steps} 步`]
      : ["Finished", "已完成"],
  unfinished: ["Did not finish", "未能完成"],

  holder: ["Who has the conversation", "对话由谁负责"],
  talkingTo: (name: string) => [`You are talking to ${name}`, `你正在与 ${name} 对话`],
  takeBack: ["Take back", "收回对话"],
  takeBackFrom: (name: string) => [`Take the chat back from ${name}`, `从 ${name} 收回对话`],
  give: ["Give the chat to an agent", "把对话交给智能体"],
  find: ["Find an agent", "查找智能体"],
  manage: ["Manage agents…", "管理智能体…"],
});
