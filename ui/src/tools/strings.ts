import { number, plural, strings } from "../i18n/strings";

export const s = strings({
  servers: ["Servers", "服务器"],
  serversHint: [
    "An MCP server gives the assistant more tools.",
    "MCP 服务器可以为助手提供更多工具。",
  ],
  noServers: [
    "No servers yet. Add one for web search, your mail or your files, or import servers from another app.",
    "还没有服务器。可以添加一个来搜索网页、处理邮件或文件，也可以从其他应用导入。",
  ],
  add: ["Add a server", "添加服务器"],
  removeBody: [
    "The server will be stopped, and its passwords and keys will be deleted from the keychain.",
    "服务器将停止运行，其密码和密钥也会从钥匙串中删除。",
  ],
  restart: ["Reconnect", "重新连接"],
  signIn: ["Sign in", "登录"],
  signOut: ["Sign out", "退出登录"],
  signInHint: [
    "You’ll sign in through your browser. If this server uses an API key instead, edit the server and add the key as a header.",
    "登录将在浏览器中进行。如果该服务器使用 API 密钥，请编辑服务器，将密钥添加到请求头中。",
  ],
  signingIn: ["Go to your browser to finish signing in.", "请在浏览器中完成登录。"],
  toolCount: (count: number) => [plural(count, "tool"), `${number(count)} 个工具`],
  promptCount: (count: number) => [
    `${plural(count, "prompt")} (type / in the chat)`,
    `${number(count)} 个提示词（在对话中输入 /）`,
  ],
  resourceCount: (count: number) => [
    `${plural(count, "resource")} (type @ in the chat)`,
    `${number(count)} 个资源（在对话中输入 @）`,
  ],
  tools: ["Tools", "工具"],
  also: ["Also offers", "还提供"],
  log: ["Recent log", "最近日志"],
  seconds: (count: number) => [plural(count, "second"), `${number(count)} 秒`],
  allowLonger: (seconds: number) => [
    `Raise the time limit to ${seconds} seconds`,
    `将时限延长到 ${seconds} 秒`,
  ],
  allowedLonger: (server: string, seconds: number) => [
    `The time limit for ${server} is now ${seconds} seconds. Send your request again to retry.`,
    `${server} 的时限已改为 ${seconds} 秒。如需重试，请重新发送请求。`,
  ],
  limit: ["Time limit", "时限"],

  name: ["Name", "名称"],
  namePlaceholder: ["For example, files", "例如 files"],
  kind: ["Server type", "服务器类型"],
  byCommand: ["On this computer", "本机运行"],
  byAddress: ["Remote", "远程"],
  command: ["Command", "命令"],
  commandHint: [
    "The command runs with your permissions, without a shell. Put quotation marks around anything that contains spaces.",
    "命令以你的权限运行，不经过 shell。含空格的参数请加引号。",
  ],
  openQuote: ["A closing quotation mark is missing.", "缺少右引号。"],
  address: ["Address", "地址"],
  folder: ["Working folder", "工作目录"],
  folderPlaceholder: ["Your home folder", "默认为主目录"],
  variables: ["Variables", "变量"],
  addVariable: ["Add a variable", "添加变量"],
  variable: (index: number) => [`Variable ${index}`, `变量 ${index}`],
  headers: ["Headers", "请求头"],
  addHeader: ["Add a header", "添加请求头"],
  header: (index: number) => [`Header ${index}`, `请求头 ${index}`],
  nameOf: (row: string) => [`${row} name`, `${row} 的名称`],
  valueIn: (row: string) => [`${row} value`, `${row} 的值`],
  secretOf: (row: string) => [`${row} is secret`, `${row} 保密`],
  removeRow: (row: string) => [`Remove ${row}`, `移除${row}`],
  value: ["Value", "值"],
  valueUnreadable: ["(keychain is locked or unavailable)", "（钥匙串已锁定或不可用）"],
  valueKept: ["Saved; type to replace", "已保存，输入可替换"],
  secretsHint: [
    "Headers and secret values are stored in the system keychain.",
    "请求头和保密的值保存在系统钥匙串中。",
  ],
  clientId: ["OAuth client ID", "OAuth 客户端 ID"],
  clientIdHint: [
    "Fill this in only if the server’s owner gave you a client ID. Put the client secret in a variable named OAUTH_CLIENT_SECRET.",
    "仅在服务器所有者提供时填写。对应的密钥请填入变量 OAUTH_CLIENT_SECRET。",
  ],
  port: ["Redirect port", "回调端口"],
  anyPort: ["Any", "任意"],
  portWord: ["PORT", "端口"],
  redirectIs: (address: string) => [
    `The redirect address is ${address}.`,
    `回调地址为 ${address}。`,
  ],
  localhost: ["Use localhost in the redirect address", "在回调地址中使用 localhost"],
  localhostHint: [
    "Turn this on if the client ID was registered for Claude Code or Cursor.",
    "如果客户端 ID 是为 Claude Code 或 Cursor 注册的，请勾选此项。",
  ],
  document: ["Address of a client document", "客户端文档的地址"],
  documentHint: [
    "Some servers identify an app by a small file published on the web. Enter an https address where you can publish that file.",
    "有些服务器通过网上的一个小文件来识别应用。请填写一个你可以发布该文件的 https 地址。",
  ],
  publish: ["Publish this at that address", "请将以下内容发布到该地址"],
  timeout: ["Time limit in seconds", "时限（秒）"],
  trusted: ["Trusted", "信任此服务器"],
  trustedHint: [
    "Tools that this server marks as read-only will run without asking you first.",
    "此服务器标记为只读的工具将直接运行，不再询问你。",
  ],
  test: ["Test", "测试"],
  works: (count: number) => [
    `Connected. The server has ${plural(count, "tool")}.`,
    `连接成功，共有 ${number(count)} 个工具。`,
  ],
  thisRunOnly: ["Keep secrets until I quit", "仅在退出前保留密钥"],

  import: ["Import…", "导入…"],
  importTitle: ["Import servers", "导入服务器"],
  found: ["Found on this computer", "在这台电脑上找到"],
  serverCount: (count: number) => [plural(count, "server"), `${number(count)} 个服务器`],
  paste: ["Paste JSON", "粘贴 JSON"],
  chooseFile: ["Choose a file or bundle…", "选择文件或扩展包…"],
  chooseFolder: ["Choose a folder…", "选择文件夹…"],
  otherFolder: ["Choose another folder…", "另选文件夹…"],
  review: ["Review", "查看内容"],
  reviewHint: [
    "These commands will run on this computer with your permissions. Import only servers that you trust.",
    "这些命令会以你的权限在这台电脑上运行。请只导入你信任的服务器。",
  ],
  replaces: ["This replaces your existing server with the same name.", "将替换同名的服务器。"],
  back: ["Back", "返回"],
  importSome: (count: number) => [
    `Import ${plural(count, "server")}`,
    `导入 ${number(count)} 个服务器`,
  ],
  imported: (count: number) => [
    `Imported ${plural(count, "server")}`,
    `已导入 ${number(count)} 个服务器`,
  ],
  noValue: ["(to be filled in)", "（待填写）"],

  permissions: ["Permissions", "权限"],
  permissionsHint: [
    "By default, the assistant asks before using a server’s tools. If you allow a tool, you’ll be asked again when the tool or the server’s command changes.",
    "默认情况下，助手使用服务器的工具前会先询问你。设为“允许”后，如果工具或服务器命令发生变化，会再次询问。",
  ],
  find: ["Find a tool", "查找工具"],
  wireName: ["Name to use in skills and hooks", "在技能和自动命令中使用的名称"],
  builtIn: ["Built in", "内置"],
  permissionOf: (tool: string) => [`Permission for ${tool}`, `“${tool}”的权限`],
  setAll: (group: string) => [`Set all tools in ${group}`, `设置“${group}”的全部工具`],
  setThese: (count: number) => [
    `Set ${plural(count, "tool")} to`,
    `将 ${number(count)} 个工具设为`,
  ],
});

export const stateNames = strings({
  disabled: ["Off", "已停用"],
  idle: ["Starts when needed", "需要时启动"],
  connecting: ["Connecting…", "连接中…"],
  connected: ["Connected", "已连接"],
  needs_sign_in: ["Needs sign-in", "需要登录"],
  failed: ["Failed", "连接失败"],
});

export const permissionNames = strings({
  allow: ["Allow", "允许"],
  ask: ["Ask", "询问"],
  deny: ["Deny", "禁止"],
});

export const effectNames = strings({
  reads: ["Read-only", "只读"],
  writes: ["Makes changes in Factotum", "会在 Factotum 内做更改"],
  outside: [
    "May make changes outside Factotum that can’t be undone",
    "可能在 Factotum 之外执行操作，无法撤销",
  ],
});
