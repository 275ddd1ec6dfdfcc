import { number, plural, strings } from "../i18n/strings";

export const s = strings({
  memories: ["Memories", "记忆"],
  emptyTitle: ["No memories yet", "还没有记忆"],
  emptyHint: [
    "Add a memory above, or say “remember that…” in the chat. Nothing is saved unless you agree.",
    "可以在上方输入，也可以在对话中说“记住……”。未经你同意，不会保存任何内容。",
  ],
  add: ["New memory", "新记忆"],
  addPlaceholder: ["Add something to remember", "添加要记住的事"],
  search: ["Search memories", "搜索记忆"],
  saved: ["Saved memories", "已保存的记忆"],
  waiting: ["Waiting for your answer", "等你确认"],
  showMore: (count: number) => [`Show ${number(count)} more`, `再显示 ${number(count)} 条`],
  options: ["Memory options", "记忆选项"],
  export: ["Export…", "导出…"],
  exported: (count: number) => [
    `Exported ${count === 1 ? "1 memory" : `${number(count)} memories`}`,
    `已导出 ${number(count)} 条记忆`,
  ],
  settings: ["Memory settings…", "记忆设置…"],
  off: [
    "Memory is turned off. The assistant won’t use these memories or suggest new ones.",
    "记忆已关闭。助手不会使用这些记忆，也不会建议新的记忆。",
  ],
  turnOn: ["Turn on", "开启"],

  text: ["Memory text", "记忆内容"],
  pin: (text: string) => [`Pin “${text}”`, `固定“${text}”`],
  pinHint: [
    "Pinned memories are sent with every message, ahead of other memories, up to the limit in Settings",
    "固定的记忆会优先随每条消息发送，数量以设置中的上限为准",
  ],
  lastUsed: (day: string) => [`Last used: ${day}`, `上次使用：${day}`],
  neverUsed: ["Not used yet", "尚未使用"],
  confidence: (percent: number) => [`Confidence ${percent}%`, `可信度 ${percent}%`],
  openSource: ["Open the chat", "打开对话"],

  given: ["Memories used", "用到的记忆"],
  remembered: ["Remembered", "已记住"],
  givenCount: (count: number) => [
    count === 1 ? "1 memory included" : `${count} memories included`,
    `参考了 ${count} 条记忆`,
  ],
  usedThenEdited: ["Used (edited since)", "用到（之后已修改）"],
  used: ["Used", "用到"],
  proposal: ["Remember this?", "要记住这条吗？"],
  suggestion: ["You’ve mentioned this several times. Remember it?", "你多次提到这件事，要记住吗？"],
  proposedBy: (who: string) => [`${who} suggested this.`, `由${who}建议。`],
  expires: (day: string) => [
    `This suggestion expires on ${day} unless you save it.`,
    `如不保存，这条建议将于${day}过期。`,
  ],
  evidence: (count: number) => [
    `You mentioned this in ${plural(count, "message")}`,
    `你在 ${count} 条消息中提到过`,
  ],
  similar: (text: string) => [`You also have “${text}”`, `你还有一条记忆：“${text}”`],
  replace: ["Replace", "替换"],
  replaced: ["Replaced", "已替换"],
  bringBack: ["Restore", "恢复"],
  bringBackNamed: (text: string) => [`Restore “${text}”`, `恢复“${text}”`],
  afterTool: (tool: string) => [
    `The model suggested this after reading a result from the tool ${tool}, so it may not be something you said.`,
    `这条建议是模型读取工具 ${tool} 的结果后提出的，内容未必出自你本人。`,
  ],
  keepBoth: ["Keep both", "两条都保留"],
  saveAndPin: ["Save and pin", "保存并固定"],
  keepBothAndPin: ["Keep both and pin this", "都保留并固定这条"],
  no: ["No", "不用"],

  forgetTitle: ["Forget this?", "要忘掉这条吗？"],
  forgetAllTitle: ["Forget all memories?", "要忘掉全部记忆吗？"],
  forget: ["Forget", "忘掉"],
  forgetAll: ["Forget all", "全部忘掉"],
  keep: ["Keep it", "保留"],
  forGood: ["This cannot be undone.", "此操作无法撤销。"],
  elsewhere: ["The same or similar text also appears here", "以下位置也有相同或相近的文字"],
  elsewhereHint: [
    "Tick any that you want the text erased from too. The rest won’t be changed.",
    "勾选后会一并清除其中的相关文字，未勾选的保持不变。",
  ],
  everywhere: ["Select all", "全选"],
  unerasable: ["Cannot be erased", "无法清除的文件"],
  unerasableHint: [
    "These files may contain the text, but Factotum can’t edit them. You can delete them in the next step.",
    "这些文件可能含有该内容，但无法修改。你可以在下一步删除它们。",
  ],
  unerasableOffer: [
    "These files may contain the text, but Factotum can’t edit them. Deleting a file can’t be undone.",
    "这些文件可能含有该内容，但无法修改。删除后无法找回。",
  ],
  deleteFile: (name: string) => [`Delete the file “${name}”`, `删除文件“${name}”`],
  ownFile: (path: string) => [
    `Factotum never deletes your own files. You can find this one at ${path}`,
    `Factotum 不会删除你自己的文件。此文件位于 ${path}`,
  ],
  willErase: ["Will be erased", "将被清除"],
  willStay: ["Will stay on this computer", "仍会留在这台电脑上"],
  forgotten: ["Forgotten", "已忘掉"],
  erased: ["Erased", "已清除"],
  erasedLater: ["Being erased in the background", "正在后台清除"],
  left: ["Still on this computer", "仍留在这台电脑上"],
  usedIn: ["Chats that mentioned or used this memory", "提到或用到这条记忆的对话"],
  usedInHint: [
    "Replies in these chats may repeat it in different words.",
    "这些对话中的回复可能用其他说法提到过它。",
  ],
  deleteChat: (title: string) => [`Delete the chat “${title}”`, `删除对话“${title}”`],
  deleteChats: (count: number) => [
    `Delete these ${number(count)} chats`,
    `删除这 ${number(count)} 段对话`,
  ],
  deleted: ["Deleted", "已删除"],
  outOfReach: ["What Factotum can’t erase", "Factotum 无法清除的内容"],

  enabled: ["Use memory", "使用记忆"],
  enabledHint: [
    "When this is off, the assistant doesn’t use or suggest memories. Your saved memories are kept.",
    "关闭后，助手不会使用或建议记忆，已保存的记忆仍会保留。",
  ],
  suggestions: ["Suggest memories", "建议记忆"],
  suggestionsHint: [
    "If you mention something several times, the assistant asks once whether to remember it.",
    "你多次提到某件事时，助手会询问一次是否要记住。",
  ],
  count: ["Maximum memories per request", "每次请求的记忆条数上限"],
  tokens: ["Maximum tokens for memories", "记忆的 token 上限"],
  manage: ["View, edit and delete what the assistant remembers.", "查看、编辑和删除已记住的内容。"],
  open: ["Open Memories", "打开记忆"],
});

export const sourceNames = strings({
  typed: ["Typed by you", "由你输入"],
  chat: ["From a chat", "来自对话"],
  suggestion: ["From a suggestion", "来自建议"],
});
