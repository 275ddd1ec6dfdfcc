import { number, plural, strings } from "../i18n/strings";

export const s = strings({
  sync: ["Sync", "同步"],
  hint: [
    "Sync your tasks with your phone and other computers through a CalDAV account, and see that account’s calendars in Factotum.",
    "通过 CalDAV 账户与手机和其他电脑同步任务，并在 Factotum 中查看该账户的日历。",
  ],
  neverSyncs: ["Chats, memories and API keys are never synced.", "对话、记忆和 API 密钥不会同步。"],
  off: ["Sync is off", "同步未开启"],
  offHint: ["Your tasks are stored only on this computer.", "你的任务只保存在这台电脑上。"],
  setUp: ["Connect an account…", "连接账户…"],
  open: ["Go to Sync", "前往同步"],
  apps: ["Which app to use on your phone", "手机上该用哪个应用"],
  android: ["Use Tasks.org, or DAVx⁵ with jtx Board.", "使用 Tasks.org，或 DAVx⁵ 搭配 jtx Board。"],
  iphone: [
    "Use Reminders with a CalDAV account other than iCloud. Reminders doesn’t show subtasks for these accounts.",
    "使用“提醒事项”，并添加 iCloud 以外的 CalDAV 账户。“提醒事项”不显示这类账户的子任务。",
  ],
  icloud: [
    "iCloud can’t sync tasks, but you can publish your task times to an iCloud calendar.",
    "iCloud 无法同步任务，但可以把任务时间发布到 iCloud 日历。",
  ],

  connectTitle: ["Connect an account", "连接账户"],
  connect: ["Connect", "连接"],
  service: ["Service", "服务"],
  noTasksIn: (name: string) => [`${name} (no tasks)`, `${name}（不支持任务）`],
  address: ["Address", "地址"],
  user: ["User name", "用户名"],
  password: ["Password", "密码"],
  passwordHint: [
    "Your password is stored in the system keychain. Nothing is synced until you choose what to sync.",
    "密码保存在系统钥匙串中。在你选好同步内容之前，不会同步任何内容。",
  ],
  connectPlainly: ["Connect without encryption", "不加密连接"],
  toCalendars: ["Go to Calendars", "前往日历"],
  enterPassword: ["Enter the password again…", "重新输入密码…"],
  passwordTitle: ["Enter the password again", "重新输入密码"],
  withheld: (count: number) => [
    `Not synced: ${plural(count, "task")} in the Inbox from a deleted project that wasn’t synced. To sync a task, move it to a synced project.`,
    `收件箱中有 ${number(count)} 项任务来自已删除且不参与同步的项目，因此不会同步。如需同步，请将任务移到参与同步的项目。`,
  ],
  passwordUnsaved: [
    "The password couldn’t be saved in the keychain, so you’ll need to enter it again after you quit Factotum.",
    "密码未能存入钥匙串，退出 Factotum 后需要重新输入。",
  ],

  account: ["Account", "账户"],
  on: ["Sync is on", "同步已开启"],
  failed: ["The last sync failed", "上次同步失败"],
  retries: [
    "Your changes are saved, and Factotum will try again automatically.",
    "你的更改都已保留，Factotum 会自动重试。",
  ],
  syncNow: ["Sync now", "立即同步"],
  syncing: ["Syncing…", "正在同步…"],
  synced: (when: string) => [`Last synced: ${when}`, `上次同步：${when}`],
  neverSynced: ["Not synced yet", "尚未同步"],
  upToDate: ["Everything is up to date", "所有内容均已是最新"],
  moved: (pulled: number, pushed: number) => [
    `Synced: ${plural(pulled, "change")} on this computer, ${number(pushed)} on the server`,
    `已同步：本机 ${number(pulled)} 项更改，服务器 ${number(pushed)} 项更改`,
  ],
  covers: ["What syncs", "同步内容"],
  calendarCount: (count: number) => [plural(count, "calendar"), `${number(count)} 个日历`],
  publishes: ["Task times are published", "已发布任务时间"],
  nothing: ["Nothing is selected yet.", "尚未选择任何内容。"],
  change: ["Change…", "更改…"],
  disconnect: ["Disconnect", "断开连接"],
  disconnectTitle: ["Disconnect this account?", "要断开此账户吗？"],
  disconnectBody: [
    "Your tasks and events will stop syncing. Nothing is deleted from this computer or the server.",
    "本机和服务器上的所有任务和日程都会保留，只是不再同步。",
  ],
  problems: ["Skipped in the last sync", "上次同步时跳过的内容"],
  problemsHint: ["Everything else was synced.", "其余内容均已同步。"],

  stopped: ["Sync is paused", "同步已暂停"],
  needsCare: ["Sync needs attention", "同步需要处理"],

  arrived: ["Synced", "同步"],
  arrivedHint: [
    "These changes came from your other devices. If you undo one here, it is undone there too.",
    "这些更改来自你的其他设备。在这里撤销后，其他设备上也会同步撤销。",
  ],
  noArrivals: ["No changes from other devices yet", "还没有来自其他设备的更改"],
  noArrivalsHint: [
    "Changes from your other devices are listed here, where you can undo them.",
    "来自其他设备的更改会列在这里，你可以随时撤销。",
  ],
});

/** What a service lacks. */
export const limits = strings({
  events: [
    "This service can’t sync tasks. You can see its calendars in Factotum, and publish your task times to one of them.",
    "此服务无法同步任务。你可以在 Factotum 中查看它的日历，也可以把任务时间发布到其中一个日历。",
  ],
  read_only_events: [
    "This service can’t sync tasks. You can see its calendars in Factotum, but can’t add anything to them.",
    "此服务无法同步任务。你可以在 Factotum 中查看它的日历，但无法向其中添加内容。",
  ],
});

export const choosing = strings({
  title: ["Choose what to sync", "选择同步内容"],
  reading: ["Reading the account…", "正在读取账户…"],
  lists: ["Projects and lists", "项目和列表"],
  calendars: ["Calendars to show", "要显示的日历"],
  noCalendars: ["This account has no calendars.", "此账户没有日历。"],
  onlyHere: ["Only on this computer", "仅在本机"],
  onlyThere: ["Only on the server", "仅在服务器"],
  onBothSides: ["On both", "两边都有"],
  isSynced: ["Syncing", "同步中"],
  readOnly: ["Read-only", "只读"],
  takesNew: ["Sync new items automatically", "自动同步新增内容"],
  takesNewHint: [
    "Projects, lists and calendars that you add later will be synced too.",
    "以后新增的项目、列表和日历也会自动同步。",
  ],
  publish: ["Publish task times to", "将任务时间发布到"],
  publishHint: [
    "Tasks that have a time appear as events in that calendar.",
    "已安排时间的任务会作为日程出现在该日历中。",
  ],
  nowhere: ["No calendar", "不发布"],
  start: ["Start syncing", "开始同步"],
  first: ["What the first sync will do", "首次同步将会"],
  next: ["What the next sync will do", "下次同步将会"],
  send: (count: number) => [
    `Send ${plural(count, "task")} to the server.`,
    `向服务器发送 ${number(count)} 项任务。`,
  ],
  bring: (count: number) => [
    `Download ${plural(count, "task")} to this computer.`,
    `将 ${number(count)} 项任务同步到本机。`,
  ],
  match: (count: number) => [
    `Link ${plural(count, "task")} already on both this computer and the server.`,
    `关联本机和服务器上都已有的 ${number(count)} 项任务。`,
  ],
  makeLists: (count: number, names: string) => [
    `Create ${plural(count, "list")} on the server: ${names}.`,
    `在服务器上新建 ${number(count)} 个列表：${names}。`,
  ],
  makeProjects: (count: number, names: string) => [
    `Create ${plural(count, "project")} on this computer: ${names}.`,
    `在本机新建 ${number(count)} 个项目：${names}。`,
  ],
  leave: (names: string) => [
    `Stop syncing ${names}. The tasks are kept on this computer and on the server.`,
    `停止同步：${names}。其中的任务在两边都会保留。`,
  ],
  show: (count: number) => [
    `Show the events of ${plural(count, "calendar")}.`,
    `显示 ${number(count)} 个日历的日程。`,
  ],
  publishTo: (name: string) => [`Publish task times to “${name}”.`, `将任务时间发布到“${name}”。`],
  unpublish: (name: string) => [
    `Remove the published task times from “${name}”.`,
    `从“${name}”中移除已发布的任务时间。`,
  ],
  nothingNew: ["Nothing new will be sent or downloaded.", "不会发送或接收新的内容。"],
});

export const asking = strings({
  listsGone: (count: number) => [
    count === 1 ? "A list is no longer on the server" : "Some lists are no longer on the server",
    "服务器上有列表已不存在",
  ],
  listsGoneBody: (names: string) => [
    `The server no longer has ${names}. Whichever you choose, your tasks will stay on this computer.`,
    `服务器上已没有这些列表：${names}。任务仍在本机，无论怎样选择都会保留。`,
  ],
  putBack: ["Restore to the server", "恢复到服务器"],
  letGo: ["Keep on this computer only", "只保留在本机"],
  deletions: (count: number) => [
    `Delete ${plural(count, "task")}?`,
    `要删除 ${number(count)} 项任务吗？`,
  ],
  goneThere: (count: number) => [
    `The server no longer has ${plural(count, "task")}, which syncing would delete from this computer too.`,
    `有 ${number(count)} 项任务已不在服务器上，继续同步会将其从本机删除。`,
  ],
  goneHere: (count: number) => [
    `This computer no longer has ${plural(count, "task")}, which syncing would delete from the server too.`,
    `有 ${number(count)} 项任务已不在本机，继续同步会将其从服务器删除。`,
  ],
  within: (names: string) => [`This affects ${names}.`, `涉及的项目：${names}。`],
  restored: [
    "This is the first sync since you restored a backup or connected again.",
    "这是恢复备份或重新连接后的首次同步。",
  ],
  keep: ["Keep the tasks", "保留任务"],
  accept: (count: number) => [`Delete ${plural(count, "task")}`, `删除 ${number(count)} 项任务`],
  waits: [
    "Sync is paused. No tasks will change until you choose.",
    "同步已暂停，在你作出选择之前不会更改任何任务。",
  ],
  keepHint: [
    "If you keep the tasks, they are restored wherever they are missing.",
    "如果选择保留，这些任务会恢复到缺少它们的一端。",
  ],
});

export const clashing = strings({
  title: ["Sync conflicts", "同步冲突"],
  hint: [
    "These tasks were changed in two places at once. Both versions are kept until you choose.",
    "这些任务在两处同时被更改。在你选择之前，两个版本都会保留。",
  ],
  here: ["This computer", "这台电脑"],
  there: ["Your other devices", "你的其他设备"],
  wentBack: [
    "The server went back to an older version of this task, perhaps from a backup.",
    "服务器上的此任务回到了较早的版本，可能是从备份恢复的。",
  ],
  inEffect: ["In use", "使用中"],
  use: ["Use this version", "使用此版本"],
  forAll: (count: number) => [`For all ${number(count)}, use:`, `全部 ${number(count)} 项都使用：`],
  allHere: ["This computer’s", "这台电脑的"],
  allThere: ["Your other devices’", "其他设备的"],
  deleted: ["The task was deleted.", "任务已被删除。"],
  changed: ["The task was changed.", "任务已被修改。"],
  keepTask: ["Keep the task", "保留任务"],
  deleteTask: ["Delete the task", "删除任务"],
  showRest: (count: number) => [`Show ${number(count)} more`, `显示其余 ${number(count)} 项`],
  notice: ["This task has two versions.", "此任务有两个版本。"],
  compare: ["Compare and choose", "比较并选择"],
});
