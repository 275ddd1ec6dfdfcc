import { number, plural, strings } from "../../i18n/strings";

export const s = strings({
  noneOfThese: ["None of these", "都不是"],
  approval: ["Approval needed", "需要你的许可"],
  wantsTo: (asker: string, tool: string) => [
    `${asker} wants to use “${tool}”.`,
    `${asker}想要使用“${tool}”。`,
  ],
  wantsToCreate: (asker: string, name: string) => [
    `${asker} wants to create “${name}”.`,
    `${asker}想要创建“${name}”。`,
  ],
  wantsToChange: (asker: string, name: string) => [
    `${asker} wants to change “${name}”.`,
    `${asker}想要修改“${name}”。`,
  ],
  wantsToSchedule: (who: string, verb: string, name: string) => [
    `${who} wants to ${verb} the routine “${name}”.`,
    `${who}想要${verb}例行事务“${name}”。`,
  ],
  wantsToRun: (asker: string) => [`${asker} wants to run a command.`, `${asker}想要运行一条命令。`],
  wantsToRead: (asker: string) => [
    `${asker} wants to read a web page.`,
    `${asker}想要读取一个网页。`,
  ],
  changes: ["Changes to the file", "文件的改动"],
  losesFormatting: [
    "The whole file is replaced. Its formatting, formulas and pictures are not kept.",
    "整个文件将被替换，原有的格式、公式和图片不会保留。",
  ],
  noLines: ["No lines to show.", "没有可显示的行。"],
  moreLines: (count: number) => [
    `Show ${plural(count, "more line")}`,
    `显示其余 ${number(count)} 行`,
  ],
  command: ["Command", "命令"],
  network: [
    "The command can use the network, so it could send out anything that it can read.",
    "这条命令可以联网，因此可能把读取到的任何内容发送出去。",
  ],
  noNetwork: ["The command can’t use the network.", "这条命令不能联网。"],
  writesHere: [
    "The command can read your shared folders, but it can only change this chat’s files.",
    "可以读取你共享的文件夹，但只能修改本对话的文件。",
  ],
  writesAlso: [
    "The command can read your shared folders. You can’t undo its changes, and it can change or delete files in this chat and in:",
    "可以读取你共享的文件夹，还能修改或删除本对话及以下位置的文件，且无法撤销：",
  ],
  noSandbox: ["There is no sandbox on this computer.", "这台电脑上没有沙箱。"],
  noSandboxBody: [
    "The command can read, change or delete any file that you can, and use the network. Allow it only if you understand it.",
    "这条命令可以读取、修改或删除你能访问的任何文件，也可以联网。请看懂后再允许。",
  ],
  redirected: (from: string) => [`Redirected from ${from}`, `由 ${from} 跳转而来`],
  siteSees: ["The site will see this whole address.", "该网站会看到完整的网址。"],
  from: (source: string) => [
    `From ${source}. You can’t undo what this tool does.`,
    `来自 ${source}。此工具的操作无法撤销。`,
  ],
  revealed: (kinds: string) => [
    `This tool will receive ${kinds}, which Factotum hid from the model. Check the details above.`,
    `此工具将收到${kinds}，这些内容此前已对模型隐藏。请核对上面的内容。`,
  ],
  repeated: [
    "This exact step has already run for this message. Allowing it will do it again.",
    "处理这条消息时已经执行过完全相同的操作。如果允许，会再执行一次。",
  ],
  once: ["Allow once", "允许一次"],
  always: ["Always allow", "始终允许"],
  deny: ["Deny", "拒绝"],

  form: ["Details needed", "需要你填写"],
  asks: (source: string) => [`${source} asks`, `${source} 请你填写`],
  goesTo: (source: string) => [
    `Your answers go to ${source}. Never enter a password here.`,
    `填写的内容会发送给 ${source}。请勿在此输入密码。`,
  ],
  submit: ["Submit", "提交"],
  decline: ["Decline", "拒绝"],
  choose: ["Choose…", "请选择…"],
  requiredMark: ["Required", "必填"],
  required: ["Fill in this field.", "此项必填。"],
  tooShort: (count: number) => [
    `Use at least ${plural(count, "character")}.`,
    `至少 ${count} 个字符。`,
  ],
  tooLong: (count: number) => [
    `Use at most ${plural(count, "character")}.`,
    `最多 ${count} 个字符。`,
  ],
  tooFew: (count: number) => [`Choose at least ${count}.`, `至少选择 ${count} 项。`],
  tooMany: (count: number) => [`Choose at most ${count}.`, `最多选择 ${count} 项。`],
  writeLike: (example: string) => [`Write it like ${example}.`, `请按 ${example} 的格式填写。`],

  link: ["Page to open", "需要打开网页"],
  wantsToOpen: (source: string) => [
    `${source} wants you to open a page`,
    `${source} 请你打开一个网页`,
  ],
  address: ["Address", "网址"],
  site: (host: string) => [`This opens ${host} in your browser.`, `将在浏览器中打开 ${host}。`],
  notWeb: ["This is not a web address, so it cannot be opened.", "这不是网页地址，无法打开。"],
  open: ["Open in the browser", "在浏览器中打开"],

  spend: ["Monthly limit reached", "已达到每月上限"],
  spent: (spent: string, limit: string) => [
    `You have spent ${spent} this month, and your limit is ${limit}.`,
    `本月已花费 ${spent}，你设置的上限是 ${limit}。`,
  ],
  uncounted: ["This model won’t count towards your limit", "此模型无法计入每月上限"],
  noPrice: (model: string, limit: string) => [
    `${model} has no price, so what it costs will not count towards your monthly limit of ${limit}.`,
    `${model} 没有价格，它的费用不会计入 ${limit} 的每月上限。`,
  ],
  noRate: (model: string, limit: string) => [
    `${model} is priced in another currency, so what it costs will not count towards your monthly limit of ${limit}.`,
    `${model} 以另一种货币计价，它的费用不会计入 ${limit} 的每月上限。`,
  ],
  enterPrice: ["Enter its price", "填写价格"],
  enterRate: ["Enter an exchange rate", "填写汇率"],
  thisReply: ["Continue this time", "仅本次继续"],
  thisMonth: ["Don’t ask this month", "本月不再询问"],
  stopHere: ["Stop here", "停止"],
});

export const sensitiveNames = strings({
  secret: ["a key or password", "密钥或密码"],
  card: ["a card number", "银行卡号"],
  national_id: ["an ID number", "身份证号"],
  email: ["an email address", "邮箱地址"],
  phone: ["a phone number", "电话号码"],
});

export const routineVerbs = strings({
  add: ["create", "创建"],
  change: ["change", "修改"],
  pause: ["pause", "暂停"],
  resume: ["resume", "恢复"],
  delete: ["delete", "删除"],
});
