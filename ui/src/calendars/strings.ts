import { number, plural, strings } from "../i18n/strings";

export const s = strings({
  calendars: ["Calendars", "日历"],
  hint: [
    "Calendar events appear beside your tasks, and the assistant plans around them. Factotum never changes your events.",
    "日程会显示在任务旁边，安排计划时也会避开它们。Factotum 不会修改这些日程。",
  ],
  none: [
    "No calendars yet. Subscribe to your calendar from Google, Outlook, iCloud or another service to see your meetings here.",
    "还没有日历。订阅 Google、Outlook、iCloud 等服务的日历后，就能在这里看到你的会议和日程。",
  ],
  subscribe: ["Subscribe…", "订阅…"],
  subscribeTitle: ["Subscribe to a calendar", "订阅日历"],
  subscribeNow: ["Subscribe", "订阅"],
  addFile: ["Add a file…", "添加文件…"],
  addFileAction: ["Add a calendar file…", "添加日历文件…"],
  reading: ["Reading the calendar…", "正在读取日历…"],
  added: (name: string) => [`Added the calendar “${name}”`, `已添加日历“${name}”`],
  address: ["Address", "地址"],
  addressHint: [
    "Anyone with this address can read the calendar, so Factotum stores it in the system keychain and won’t show it again.",
    "任何人拿到此地址都能查看日历，因此它只保存在系统钥匙串中，之后不再显示。",
  ],
  name: ["Name", "名称"],
  ownName: ["Leave empty to use the calendar’s name", "默认使用日历自带的名称"],
  service: ["Where to find the address", "在哪里找到地址"],
  events: (count: number) => [plural(count, "event"), `${number(count)} 项日程`],
  refreshed: (when: string) => [`Refreshed: ${when}`, `刷新于${when}`],
  refresh: (name: string) => [`Refresh “${name}”`, `刷新“${name}”`],
  upToDate: (name: string) => [`“${name}” is up to date`, `“${name}”已是最新`],
  eventsStay: [
    "You’re seeing the events from the last successful refresh.",
    "当前显示的是上次成功刷新时的日程。",
  ],
  show: (name: string) => [`Show “${name}”`, `显示“${name}”`],
  hidden: ["Hidden", "已隐藏"],
  colour: ["Colour", "颜色"],
  colours: [
    "Blue,Violet,Amber,Green,Rose,Cyan,Orange,Slate",
    "蓝色,紫色,琥珀色,绿色,玫红色,青色,橙色,灰色",
  ],
  renameTitle: ["Rename the calendar", "重命名日历"],
  replaceAddress: ["Replace the address…", "更换地址…"],
  replaceTitle: (name: string) => [`New address for “${name}”`, `更换“${name}”的地址`],
  replaceFile: ["Choose another file…", "选择其他文件…"],
  removeBody: [
    "This calendar’s events will no longer appear in Factotum. The original calendar isn’t affected.",
    "此日历的日程将不再显示在 Factotum 中，原日历不受影响。",
  ],
  leaveBody: [
    "This calendar’s events will no longer appear in Factotum. The calendar stays in your account, and you can add it again in Settings > Sync.",
    "此日历的日程将不再显示在 Factotum 中。日历仍保留在你的账户里，可以在“设置 > 同步”中重新添加。",
  ],
  syncedFrom: (host: string) => [`Synced from ${host}`, `同步自 ${host}`],
  skipped: (count: number) => [
    `${plural(count, "event")} could not be read`,
    `${number(count)} 项日程未能读取`,
  ],
  offer: (count: number) => [
    `This file has ${plural(count, "event")}. Add it as a calendar to see ${count === 1 ? "it" : "them"} beside your tasks.`,
    `此文件含有 ${number(count)} 项日程。将它添加为日历，即可在任务旁边查看。`,
  ],
  addAsCalendar: ["Add as a calendar", "添加为日历"],
});

export const serviceNames = strings({
  google: ["Google", "Google"],
  outlook: ["Outlook", "Outlook"],
  icloud: ["iCloud", "iCloud"],
  feishu: ["Feishu", "飞书"],
});

/** One step a line. */
export const serviceSteps = strings({
  google: [
    `Open Google Calendar in a browser, and go to Settings.
Choose your calendar on the left, and then Integrate calendar.
Copy “Secret address in iCal format”.`,
    `在浏览器中打开 Google 日历，进入“设置”。
在左侧选择你的日历，再选择“集成日历”。
复制“iCal 格式的私密地址”。`,
  ],
  outlook: [
    `Open Outlook in a browser, and go to Settings > Calendar > Shared calendars.
Under “Publish a calendar”, choose the calendar and “Can view all details”, and publish it.
Copy the ICS link, not the HTML one.`,
    `在浏览器中打开 Outlook，进入“设置 > 日历 > 共享日历”。
在“发布日历”下选择日历和“可查看所有详细信息”，然后发布。
复制 ICS 链接，而不是 HTML 链接。`,
  ],
  icloud: [
    `Open Calendar on your iPhone, your Mac or icloud.com.
Open the calendar’s sharing options, and turn on Public Calendar.
Copy its link, which starts with webcal://.`,
    `在 iPhone、Mac 或 icloud.com 上打开“日历”。
打开该日历的共享选项，开启“公开日历”。
复制以 webcal:// 开头的链接。`,
  ],
  feishu: [
    `Feishu offers a CalDAV account instead of an address. Make one in Feishu’s Settings > Calendar > CalDAV Sync.
Connect that account in Factotum’s Settings > Sync, and choose its calendars.`,
    `飞书提供的是 CalDAV 账号，而不是订阅地址。请在飞书的“设置 > 日历 > CalDAV 同步”中生成账号。
在 Factotum 的“设置 > 同步”中连接该账号，并选择要显示的日历。`,
  ],
});
