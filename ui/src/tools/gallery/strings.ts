import { strings } from "../../i18n/strings";

export const s = strings({
  gallery: ["Servers to choose from", "可选的服务器"],
  untried: [
    "These servers are set up according to their developers’ instructions. We haven’t tested them with the real services.",
    "这些服务器均按各自提供方的说明配置，我们尚未连接真实服务进行测试。",
  ],
  untriedOne: [
    "This server is set up according to its developer’s instructions. We haven’t tested it with the real service.",
    "此服务器按提供方的说明配置，我们尚未连接真实服务进行测试。",
  ],
  added: ["Added", "已添加"],
  needs: (program: string) => [`Needs ${program}`, `需要 ${program}`],
  byHand: ["Enter a command or address…", "填写命令或地址…"],

  connectTo: (title: string) => [`Connect ${title}`, `连接${/^\w/.test(title) ? " " : ""}${title}`],
  maker: ["Made by", "提供方"],
  runs: ["Runs", "运行位置"],
  here: [
    "On this computer, with your permissions. The server is downloaded when you connect.",
    "在这台电脑上，以你的权限运行。连接时会自动下载。",
  ],
  at: (host: string) => [`Online, at ${host}`, `在线服务（${host}）`],
  documents: ["Setup instructions", "查看说明"],
  get: ["Get it here", "前往获取"],
  choose: ["Choose…", "选择…"],
  keychain: ["Stored in the system keychain.", "保存在系统钥匙串中。"],
  signsIn: [
    "You sign in through your browser, and Factotum never sees your password.",
    "你将在浏览器中登录，Factotum 不会看到你的密码。",
  ],
  lacks: (program: string) => [
    `This server needs ${program}, which wasn’t found on this computer.`,
    `此服务器需要 ${program}，但这台电脑上没有找到。`,
  ],
  install: ["Install it, then restart Factotum.", "请先安装，然后重启 Factotum。"],
  download: (program: string) => [`Get ${program}`, `获取 ${program}`],
  connect: ["Connect", "连接"],
  firstStart: ["The first start can take a minute or two.", "首次启动可能需要一两分钟。"],
  addedOne: (title: string) => [`Added ${title}`, `已添加“${title}”`],
});
