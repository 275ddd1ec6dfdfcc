/**
 * Every setting, for Ctrl+K. It loads only the pages' words, never the pages. A browser test walks
 * the pages, and fails on a setting that is missing here.
 */

import { s as backups } from "../../backups/strings";
import { s as clients } from "../../clients/strings";
import { s as doctor } from "../../doctor/strings";
import { s as evaluation } from "../../evaluation/strings";
import { s as exchange } from "../../exchange/strings";
import { s as files } from "../../files/strings";
import { s as holidays } from "../../holidays/strings";
import { inBothLanguages } from "../../i18n/strings";
import type { Text } from "../../ipc/bindings";
import { s as memories } from "../../memories/strings";
import { s as builtIn } from "../../models/built-in/strings";
import { s as models } from "../../models/strings";
import { s as phone } from "../../phone/strings";
import { s as search } from "../../search/strings";
import { choosing, s as sync } from "../../sync/strings";
import { s as tools } from "../../tools/strings";
import { s as usage } from "../../usage/strings";
import { s as day } from "../day/strings";
import type { SectionId } from "../sections";
import { s } from "../strings";

export interface Listed {
  label: Text;
  /** Other words that people use for it, in both languages. */
  synonyms: string;
  /** For a setting that is not always shown, the group to point out in its place. */
  within?: Text;
}

function setting<Key extends string>(
  table: Record<NoInfer<Key>, string>,
  key: Key,
  synonyms = "",
): Listed {
  return { label: inBothLanguages(table, key), synonyms };
}

export const catalogue: Record<SectionId, { synonyms: string; settings: Listed[] }> = {
  general: {
    synonyms: "preferences options 偏好 选项",
    settings: [
      setting(s, "language", "english chinese 中文 英文 简体"),
      setting(
        s,
        "theme",
        "dark mode light mode night appearance colours colors 深色模式 浅色模式 暗黑模式 夜间模式 主题",
      ),
      setting(s, "dateOrder", "date format 日期格式"),
      setting(s, "shortcut", "hotkey global keyboard 热键 全局快捷键"),
      setting(
        s,
        "startAtLogin",
        "autostart startup launch boot open 开机启动 开机自启动 开机自动启动",
      ),
    ],
  },
  day: {
    synonyms: "time schedule",
    settings: [
      setting(day, "weekStart", "start monday sunday saturday 周一 周日 每周开始"),
      setting(day, "clock", "time format 12-hour 24-hour am pm 12小时制 24小时制"),
      setting(day, "reminder", "notifications alerts alarm 通知 闹钟"),
      setting(day, "hours", "office lunch break 上班时间 下班 午休"),
      setting(holidays, "holidays", "public bank 假期 法定节假日"),
      setting(holidays, "workdays", "weekend china 调休 周末"),
    ],
  },
  calendars: {
    synonyms: "subscribe ics ical google outlook icloud events meetings 订阅日历 会议 日程",
    settings: [],
  },
  sync: {
    synonyms: "caldav nextcloud icloud devices 多设备",
    settings: [
      {
        ...setting(sync, "account", "disconnect sign out password 账户 密码 断开"),
        within: inBothLanguages(sync, "sync"),
      },
      { ...setting(sync, "covers", "projects lists"), within: inBothLanguages(sync, "sync") },
      { ...setting(choosing, "publish"), within: inBothLanguages(sync, "sync") },
      setting(phone, "phone", "mobile push notifications ntfy bark iphone android 手机推送通知"),
      { ...setting(phone, "reminders", "phone 手机"), within: inBothLanguages(phone, "phone") },
      { ...setting(phone, "routines", "phone 手机"), within: inBothLanguages(phone, "phone") },
      { ...setting(phone, "words", "phone 手机"), within: inBothLanguages(phone, "phone") },
    ],
  },
  data: {
    synonyms: "storage 存储",
    settings: [
      setting(backups, "backups", "back up restore 恢复 还原"),
      setting(backups, "everything"),
      setting(backups, "exportTitle", "move migrate new computer 迁移 换电脑"),
      setting(backups, "importTitle", "move migrate new computer 迁移 换电脑"),
      setting(s, "otherApps"),
      setting(exchange, "importTitle", "todoist ticktick excel csv 滴答清单"),
      setting(exchange, "exportTitle", "csv markdown"),
      setting(s, "folder", "database location path directory 数据库 位置 路径 目录"),
    ],
  },
  models: {
    synonyms: "ai llm 大模型",
    settings: [
      setting(builtIn, "title", "local offline download 本地模型 离线"),
      setting(builtIn, "ownModel", "gguf file"),
      setting(
        models,
        "providers",
        `api key default model context window api密钥 默认模型 上下文窗口 openai chatgpt anthropic claude
        deepseek gemini openrouter qwen glm minimax moonshot kimi ollama lm studio 通义千问 智谱`,
      ),
      setting(search, "model", "embedding semantic 向量 语义搜索"),
      setting(models, "downloads"),
      setting(models, "source", "hugging face download source 下载源"),
    ],
  },
  assistant: {
    synonyms: "chat 对话 聊天",
    settings: [
      setting(s, "instructions", "system prompt personality tone 系统提示词 人设"),
      setting(s, "longChats"),
      setting(s, "cap", "context window maximum length 上下文长度"),
      setting(s, "summariser", "summarise summarize compact 总结 压缩"),
      setting(s, "privacy", "redact hide sensitive 脱敏 敏感信息"),
      setting(s, "maskEmails", "privacy hide redact 隐私 脱敏"),
      setting(s, "maskPhones", "privacy hide redact 隐私 脱敏 手机号"),
    ],
  },
  memory: {
    synonyms: "remember forget 记住 忘记",
    settings: [
      setting(memories, "memories"),
      setting(memories, "enabled"),
      setting(memories, "suggestions"),
      setting(memories, "count"),
      setting(memories, "tokens"),
    ],
  },
  tools: {
    synonyms: "plugins extensions integrations 插件 扩展",
    settings: [
      setting(tools, "servers", "mcp connectors 连接器"),
      setting(clients, "title", "mcp claude cursor"),
      setting(clients, "readOnly", "mcp"),
      setting(tools, "permissions", "allow ask deny approval 授权 允许 批准"),
    ],
  },
  folders: {
    synonyms: "files documents directory 文件 文档 目录",
    settings: [
      setting(files, "folders"),
      {
        ...setting(files, "access", "read write permission 读写 权限"),
        within: inBothLanguages(files, "folders"),
      },
      {
        ...setting(files, "asNotes", "obsidian index 索引"),
        within: inBothLanguages(files, "folders"),
      },
    ],
  },
  usage: {
    synonyms: "cost spending bill tokens 费用 花费 账单",
    settings: [
      setting(usage, "limit", "budget spending cap 预算 限额"),
      setting(usage, "currency", "exchange rate dollar yuan 汇率 美元 人民币"),
      setting(usage, "prices", "cost pricing 单价 费用"),
    ],
  },
  agents: {
    synonyms: "subagents 代理",
    settings: [],
  },
  workflows: {
    synonyms: "automation 自动化",
    settings: [],
  },
  hooks: {
    synonyms: "scripts automation 钩子 脚本",
    settings: [],
  },
  evaluation: {
    synonyms: "benchmark evals 评估",
    settings: [
      setting(evaluation, "test"),
      setting(evaluation, "model"),
      setting(evaluation, "cases"),
      { ...setting(evaluation, "latest"), within: inBothLanguages(evaluation, "test") },
      { ...setting(evaluation, "earlier"), within: inBothLanguages(evaluation, "test") },
      setting(evaluation, "suggested"),
      setting(evaluation, "own"),
    ],
  },
  doctor: {
    synonyms: "troubleshoot diagnostics problems health 故障排查 问题",
    settings: [setting(doctor, "checks"), setting(doctor, "logs", "debug errors 调试")],
  },
};
