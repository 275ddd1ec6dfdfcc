import { plural, strings } from "../i18n/strings";

export const s = strings({
  agents: ["Agents", "智能体"],
  hint: [
    "An agent is a specialist with its own instructions and tools. You can ask the assistant to give an agent a job, or to hand the chat over to it.",
    "智能体是有专门指令和工具的帮手。你可以让助手把某项工作交给智能体，或由智能体接手对话。",
  ],
  create: ["New agent", "新建智能体"],
  editHint: [
    "Put the agent’s settings between the two --- lines, and its instructions below them.",
    "在两行 --- 之间填写智能体的设置，在下方填写给它的指令。",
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
  task: ["The agent’s job", "智能体的任务"],
  starting: ["Starting…", "正在开始…"],
  writing: ["Writing…", "正在撰写…"],
  finished: (steps: number) =>
    steps > 0
      ? [`Finished in ${plural(steps, "step")}`, `已完成，共 ${steps} 步`]
      : ["Finished", "已完成"],
  unfinished: ["Did not finish", "未能完成"],

  holder: ["Who you are talking to", "当前对话对象"],
  talkingTo: (name: string) => [`You are talking to ${name}`, `你正在与“${name}”对话`],
  takeBack: ["Back to the assistant", "切回助手"],
  passedTo: (name: string) => [`Passed the conversation to ${name}`, `已将对话转交给“${name}”`],
  give: ["Give the chat to an agent", "把对话交给智能体"],
  find: ["Find an agent", "查找智能体"],
  manage: ["Manage agents…", "管理智能体…"],
});
