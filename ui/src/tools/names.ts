import { readable } from "../chat/names";
import { strings } from "../i18n/strings";

export const builtIn = strings({
  add_task: ["Add a task", "添加任务"],
  update_task: ["Change tasks", "修改任务"],
  list_tasks: ["Find tasks", "查找任务"],
  edit_project: ["Change a project", "修改项目"],
  get_task_report: ["Make a report", "生成报告"],
  save_report: ["Save a report", "保存报告"],
  import_tasks: ["Import tasks", "导入任务"],
  export_tasks: ["Export tasks", "导出任务"],
  find_tools: ["Look for tools", "查找工具"],
  use_skill: ["Use a skill", "使用技能"],
  read_result: ["Read a long result", "读取较长的结果"],
  search_chats: ["Search past chats", "搜索历史对话"],
  remember: ["Propose a memory", "提议保存记忆"],
  search_memories: ["Search memories", "搜索记忆"],
  forget: ["Ask to forget a memory", "请求删除记忆"],
  read_file: ["Read a file", "读取文件"],
  write_file: ["Write a file", "写入文件"],
  edit_file: ["Edit a file", "修改文件"],
  list_files: ["List files", "列出文件"],
  search_files: ["Search in files", "在文件中搜索"],
  search_notes: ["Search notes", "搜索笔记"],
  read_note: ["Read a note", "阅读笔记"],
  add_routine: ["Set up a routine", "创建例行事务"],
  fetch_url: ["Read a web page", "读取网页"],
  run_shell: ["Run a command", "运行命令"],
  run_script: ["Run a script", "运行脚本"],
  update_plan: ["Keep a plan", "记录计划"],
  delegate: ["Give an agent a job", "把工作交给智能体"],
  handoff: ["Pass the conversation on", "转交对话"],
});

const SERVER_PREFIX = /^mcp__(.+?__)?/;

/** Whether a name on the wire is that of a server's tool. */
export function isOutside(wireName: string): boolean {
  return SERVER_PREFIX.test(wireName);
}

/** The workflow that a name on the wire runs, if it runs one. */
export function workflowOf(wireName: string): string | undefined {
  return /^workflow__(.+)/.exec(wireName)?.[1];
}

export function toolName(wireName: string): string {
  const workflow = workflowOf(wireName);
  if (workflow) return workflow;
  if (isOutside(wireName)) return wireName.replace(SERVER_PREFIX, "");
  return Object.hasOwn(builtIn, wireName)
    ? builtIn[wireName as keyof typeof builtIn]
    : readable(wireName);
}
