import { number, strings } from "../i18n/strings";

export const s = strings({
  inspect: ["Inspect", "检查"],
  title: ["What was sent", "发送的内容"],
  thisReply: ["This reply", "本次回复"],
  wholeChat: ["Whole chat", "整段对话"],
  requests: ["Requests", "请求"],
  request: (index: number) => [`Request ${index}`, `请求 ${index}`],
  summaryRequest: (index: number) => [`Request ${index} (summary)`, `请求 ${index}（摘要）`],
  gone: [
    "No requests are stored for this reply. Requests are deleted after a while, and when you forget a memory that the chat used.",
    "这条回复没有保留的请求记录。请求记录会定期清除；忘掉此对话用到的记忆时，也会一并清除。",
  ],
  tokens: ["How the tokens were used", "token 用量分布"],
  ofWindow: (used: number, window: number) => [
    `About ${number(used)} of ${number(window)}`,
    `约 ${number(used)} / ${number(window)}`,
  ],
  chosen: ["What was included", "包含的内容"],
  withheld: ["What was hidden or shortened", "隐藏或缩短的内容"],
  nothingWithheld: ["Nothing was hidden, summarised or shortened.", "没有内容被隐藏、摘要或缩短。"],
  masked: ["Hidden", "已隐藏"],
  summarised: ["Summarised", "已摘要"],
  summarisedHint: ["Older messages were sent as a summary.", "较早的消息以摘要形式发送。"],
  offloaded: ["Shortened", "已缩短"],
  handle: (id: string) => [`Open #${id}`, `打开 #${id}`],
  editedSince: (text: string) => [`Edited since: ${text}`, `之后已修改：${text}`],
  erased: ["A deleted memory", "已删除的记忆"],
  exact: ["The request, exactly as sent", "实际发送的完整请求"],

  whole: ["Full result", "完整结果"],
  openWhole: ["Open the full result", "打开完整结果"],
  cut: [
    "Only the beginning is shown. Save the result as a file to see all of it.",
    "这里只显示开头部分，保存后可查看全部内容。",
  ],
  saveWhole: ["Save as a file…", "保存为文件…"],
  saved: ["Saved", "已保存"],
});

export const shareNames = strings({
  system: ["Instructions", "系统指令"],
  definitions: ["Tools and skills", "工具与技能"],
  summary: ["Summary", "摘要"],
  history: ["Conversation", "对话"],
  results: ["Tool results", "工具结果"],
  briefing: ["Context for this message", "本条消息的附加信息"],
});

export const chosenNames = strings({
  memory: ["Memories", "记忆"],
  loaded_skill: ["Skill in use", "使用的技能"],
  skill: ["Skills offered", "可选的技能"],
  tool: ["Tools", "工具"],
  passage: ["Related passages", "相关片段"],
});
