import { strings } from "../i18n/strings";

export const s = strings({
  hooks: ["Hooks", "钩子"],
  hint: [
    "Your own commands, run at set points of a chat. They run as you, outside the sandbox, and each run shows in Activity.",
    "在对话的特定时机运行你自己的命令。它们以你的身份在沙箱之外运行，每次运行都会记入“活动”。",
  ],
  none: ["No hooks yet", "还没有钩子"],
  noneHint: [
    "Write your own, or paste Claude Code’s settings.json. This example keeps any message with the word “confidential” from the model.",
    "可以自己编写，也可以粘贴 Claude Code 的 settings.json。下面的示例会拦下含有“机密”的消息，不发给模型。",
  ],
  command: ["Command", "命令"],
  example: ["Example", "示例"],
  exampleCommand: [
    "if grep -qi confidential; then echo 'It is marked confidential.' >&2; exit 2; fi",
    "if grep -q 机密; then echo '消息含有机密内容。' >&2; exit 2; fi",
  ],
  useExample: ["Start from this example…", "从这个示例开始…"],
  editTitle: ["Edit hooks", "编辑钩子"],
  editHint: [
    "A hook reads JSON on standard input, and exits with 2 to block.",
    "钩子从标准输入读取 JSON，以退出码 2 表示阻止。",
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
  SessionEnd: ["On quitting, or deleting a chat", "退出或删除对话时"],
});
