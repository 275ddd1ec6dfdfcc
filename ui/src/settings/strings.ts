import { strings } from "../i18n/strings";

export const s = strings({
  settings: ["Settings", "设置"],
  sections: ["Sections", "设置分类"],
  assistantGroup: ["AI", "AI"],
  advanced: ["Advanced", "高级"],

  system: ["Follow the system", "跟随系统"],
  language: ["Language", "语言"],
  theme: ["Theme", "外观"],
  light: ["Light", "浅色"],
  dark: ["Dark", "深色"],
  dateOrder: ["Date order", "日期顺序"],
  dateOrderHint: [
    "Choose what a date such as 3/4 means when you type it.",
    "选择输入 3/4 这类日期时，哪个数字表示月份。",
  ],
  monthFirst: ["Month first (March 4)", "月在前（3月4日）"],
  dayFirst: ["Day first (3 April)", "日在前（4月3日）"],
  shortcut: ["Quick add shortcut", "快速添加快捷键"],
  shortcutHint: ["Opens quick add from any app.", "在任何应用中都能打开快速添加。"],
  pressKeys: ["Press the keys…", "请按下按键…"],
  recordingHint: [
    "Press a shortcut that includes Ctrl or Alt. Press Backspace to turn the shortcut off, or Esc to cancel.",
    "请按下包含 Ctrl 或 Alt 的组合键。按 Backspace 关闭快捷键，按 Esc 取消。",
  ],
  noShortcut: ["None", "无"],
  shortcutRefused: [
    "Factotum couldn’t register this shortcut. Another app may be using it, so try different keys.",
    "无法注册这个快捷键，它可能已被其他应用占用。请换一组按键试试。",
  ],
  shortcutAsking: [
    "Waiting for your desktop. If it shows a dialog, confirm the shortcut there.",
    "正在等待桌面确认。如果弹出对话框，请在其中确认快捷键。",
  ],
  shortcutBoundHint: [
    "Opens quick add from any app. Your desktop asks you to confirm new keys.",
    "在任何应用中都能打开快速添加。更换按键时，桌面会请你确认。",
  ],
  shortcutInactive: ["This shortcut is not active.", "此快捷键目前未生效。"],
  shortcutUnsupported: [
    "This desktop does not let apps set global shortcuts.",
    "当前桌面不支持由应用设置全局快捷键。",
  ],
  shortcutDeclined: ["The request for the shortcut was declined.", "快捷键请求已被拒绝。"],
  shortcutHasNoKeys: [
    "Your desktop hasn’t assigned any keys to the shortcut.",
    "桌面没有为快捷键分配按键。",
  ],
  askAgain: ["Ask again", "重新请求"],
  quickAddCommand: ["Quick add command", "快速添加命令"],
  noTray: [
    "This desktop has no tray. After you close the window, open Factotum from your app launcher to bring it back.",
    "当前桌面没有系统托盘。关闭窗口后，可以从应用启动器重新打开 Factotum。",
  ],
  bindInstead: [
    "To open quick add from any app, assign a shortcut to this command in your desktop’s keyboard settings:",
    "如需在任何应用中打开快速添加，请在桌面的键盘设置中为这条命令指定快捷键：",
  ],
  startAtLogin: ["Start at login", "登录时启动"],
  startAtLoginHint: [
    "You get reminders on this computer only while Factotum is running.",
    "只有 Factotum 在运行，你才能在这台电脑上收到提醒。",
  ],
  offerLogin: ["Start Factotum when you log in?", "要在登录时启动 Factotum 吗？"],
  notNow: ["Not now", "暂不开启"],

  instructions: ["Custom instructions", "自定义指令"],
  instructionsHint: [
    "The assistant follows these instructions in every chat. Your changes are saved automatically.",
    "助手在每次对话中都会遵循这些指令。修改会自动保存。",
  ],
  instructionsPlaceholder: [
    "For example: Keep replies short. Put anything about the flat in the Home project.",
    "例如：回复尽量简短。和房子有关的事都放进“家务”项目。",
  ],

  longChats: ["Long chats", "长对话"],
  cap: ["Token limit per request", "单次请求的 token 上限"],
  capHint: [
    "A lower limit keeps costs down, even if the model has a large context window.",
    "即使模型的上下文窗口很大，每次请求也不会超过这个上限，有助于控制费用。",
  ],
  summariser: ["Summary model", "摘要模型"],
  summariserHint: [
    "This model summarises the older messages in a long chat. An inexpensive model is enough.",
    "对话变长后，由这个模型概括较早的消息。选择便宜的模型即可。",
  ],
  chatsModel: ["Same as the chat", "与对话相同"],
  addProvider: ["Add a provider first…", "先添加服务商…"],
  otherModel: ["Another model…", "其他模型…"],
  privacy: ["Privacy", "隐私"],
  privacyHint: [
    "Before Factotum sends text to an online model, it hides the API keys, card numbers and ID numbers that it recognises.",
    "向在线模型发送文字前，Factotum 会先遮盖能识别出的 API 密钥、银行卡号和身份证号。",
  ],
  maskEmails: ["Mask email addresses too", "同时遮盖邮箱地址"],
  maskPhones: ["Mask phone numbers too", "同时遮盖电话号码"],

  otherApps: ["Tasks and other apps", "任务与其他应用"],
  folder: ["Data folder", "数据文件夹"],
  folderHint: [
    "Your tasks, chats and settings are stored in this folder.",
    "你的任务、对话和设置都保存在这个文件夹中。",
  ],
});

export const sectionNames = strings({
  general: ["General", "通用"],
  day: ["Your day", "日程与时间"],
  models: ["Models", "模型"],
  assistant: ["Assistant", "助手"],
  tools: ["Tools", "工具"],
  calendars: ["Calendars", "日历"],
  sync: ["Sync", "同步"],
  folders: ["Folders", "文件夹"],
  agents: ["Agents", "智能体"],
  workflows: ["Workflows", "工作流"],
  hooks: ["Hooks", "自动命令"],
  memory: ["Memory", "记忆"],
  evaluation: ["Evaluation", "评测"],
  usage: ["Usage", "用量"],
  data: ["Data", "数据"],
  doctor: ["Doctor", "诊断"],
});
