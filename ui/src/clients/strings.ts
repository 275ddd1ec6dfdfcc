import { number, plural, strings } from "../i18n/strings";

export const s = strings({
  title: ["Use Factotum from other apps", "在其他应用中使用 Factotum"],
  hint: [
    "Claude, Cursor and other apps that support MCP can work with your tasks, reports and agenda. They can’t access your files, chats or memories through Factotum, and you can undo any change they make.",
    "Claude、Cursor 等支持 MCP 的应用可以使用你的任务、报告和日程。它们无法通过 Factotum 访问你的文件、对话和记忆，每项更改都可以撤销。",
  ],
  app: ["App", "应用"],
  readOnly: ["Read-only", "只读"],
  readOnlyHint: [
    "The app can see your tasks but can’t change anything. If the app is already connected, replace its configuration with the one shown here.",
    "该应用只能查看，不能做任何更改。如果已经连接过，请用这里的新配置替换原来的配置。",
  ],
  lines: ["Configuration to paste", "需要粘贴的配置"],
  notInstalled: [
    "The factotum command was not found on this computer. Install it, and then open this page again.",
    "在这台电脑上没有找到 factotum 命令。请先安装，再重新打开此页面。",
  ],
  fromApps: ["Other apps", "其他应用"],
  changesHint: [
    "These are the changes that other apps have made in the last 30 days.",
    "以下是其他应用在最近 30 天内所做的更改。",
  ],
  noChanges: ["No changes from other apps", "没有来自其他应用的更改"],
  noChangesHint: [
    "You can connect an app in Settings > Tools.",
    "可以在“设置 > 工具”中连接其他应用。",
  ],
  did: (client: string, what: string) => [`${client}: ${what}`, `${client}：${what}`],
  manyEarlier: ["The app made many other changes just before this.", "此前该应用还做了多项更改。"],
  earlier: (count: number) => [
    `The app made ${plural(count, "other change")} just before this.`,
    `此前该应用还做了 ${number(count)} 项更改。`,
  ],
});

export const steps = strings({
  "Claude Code": ["Run this command in a terminal.", "在终端中运行这条命令。"],
  "Claude Desktop": [
    "In Claude, open Settings > Developer > Edit Config. Add this to the file, keeping any servers already listed, then restart Claude.",
    "在 Claude 中打开 Settings > Developer > Edit Config，把以下内容添加到文件中（保留已有的服务器），然后重启 Claude。",
  ],
  Cursor: [
    "Add this to the file ~/.cursor/mcp.json, keeping any servers already listed. Most other apps use the same format.",
    "把以下内容添加到 ~/.cursor/mcp.json 文件中（保留已有的服务器）。大多数其他应用也使用同样的格式。",
  ],
});
