import { strings } from "../i18n/strings";

export const s = strings({
  checks: ["Check the set-up", "检查运行环境"],
  checksHint: [
    "Checks that each part of Factotum works, and explains how to fix any problems. This sends one short message to your model and starts your MCP servers.",
    "检查 Factotum 的各项功能是否正常，并给出修复建议。检查时会向模型发送一条简短消息，并启动已启用的 MCP 服务器。",
  ],
  run: ["Run the checks", "开始检查"],
  again: ["Check again", "重新检查"],
  running: ["Checking…", "正在检查…"],
  healthy: ["No problems found.", "没有发现问题。"],
  unhealthy: (count: number) => [
    count === 1 ? "1 check failed." : `${count} checks failed.`,
    `有 ${count} 项检查未通过。`,
  ],
  logs: ["Logs", "日志"],
  logsHint: [
    "Logs contain only times and error codes, never your keys or anything you wrote, so they are safe to attach to a bug report.",
    "日志只记录时间和错误代码，不含密钥或你写下的任何内容，反馈问题时可以放心附上。",
  ],
  openLogs: ["Open the logs folder", "打开日志文件夹"],
});

export const stateNames = strings({
  ok: ["OK", "正常"],
  notice: ["Notice", "提示"],
  broken: ["Problem", "异常"],
});
