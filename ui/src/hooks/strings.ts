import { strings } from "../i18n/strings";

export const s = strings({
  hooks: ["Hooks", "自动命令"],
  hint: [
    "Hooks run your own commands automatically at certain points in a chat. They run with your permissions, outside the sandbox, and every run is recorded in Activity.",
    "在对话进行到特定环节时，自动运行你设置的命令。这些命令以你的权限在沙箱之外运行，每次运行都会记录在“活动”中。",
  ],
  savedIn: (path: string) => [`Hooks are saved in ${path}`, `自动命令保存在 ${path}`],
  none: ["No hooks yet", "还没有自动命令"],
  noneHint: [
    "Write your own, or paste in Claude Code’s settings.json. The example below stops any message containing the word “confidential” from being sent to the model.",
    "可以自己编写，也可以粘贴 Claude Code 的 settings.json。下面的示例会拦下含有“机密”的消息，不发给模型。",
  ],
  command: ["Command", "命令"],
  example: ["Example", "示例"],
  exampleCommand: [
    "if grep -qi confidential; then echo 'It is marked confidential.' >&2; exit 2; fi",
    "if grep -q 机密; then echo '消息含有机密内容。' >&2; exit 2; fi",
  ],
  useExample: ["Start from this example…", "从这个示例开始…"],
  editTitle: ["Edit hooks", "编辑自动命令"],
  editHint: [
    "A hook receives JSON on standard input. To block the action, exit with code 2.",
    "命令会从标准输入收到 JSON。如需阻止当前操作，请以退出码 2 退出。",
  ],
  limit: (seconds: number) => [`up to ${seconds} s`, `最长 ${seconds} 秒`],
});

export const eventNames = strings({
  SessionStart: ["When a chat starts or resumes", "对话开始或恢复时"],
  UserPromptSubmit: ["Before a message is sent", "发送消息前"],
  PreToolUse: ["Before a tool runs", "工具运行前"],
  PostToolUse: ["After a tool succeeds", "工具运行成功后"],
  SubagentStop: ["When a sub-agent finishes", "子智能体完成时"],
  Stop: ["When the reply is finished", "回复完成时"],
  SessionEnd: ["When you quit or delete a chat", "退出应用或删除对话时"],
});
