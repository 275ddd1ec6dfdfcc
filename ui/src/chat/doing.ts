import { nameOf } from "../files/paths";
import { strings } from "../i18n/strings";
import type { Call } from "../ipc/bindings";
import { toolName } from "../tools/names";
import { splitAddress } from "./cards/shown";

const LONGEST = 60;

const s = strings({
  read: (what: string) => [`Reading ${what}…`, `正在读取 ${what}…`],
  write: (name: string) => [`Writing ${name}…`, `正在写入 ${name}…`],
  edit: (name: string) => [`Editing ${name}…`, `正在修改 ${name}…`],
  list: ["Listing files…", "正在列出文件…"],
  files: ["Searching files…", "正在搜索文件…"],
  notes: ["Searching your notes…", "正在搜索笔记…"],
  shell: (command: string) => [`Running ${command}…`, `正在运行 ${command}…`],
  script: ["Running a script…", "正在运行脚本…"],
  delegate: (name: string) => [`Waiting for ${name}…`, `正在等待 ${name}…`],
  handoff: (name: string) => [`Passing the conversation to ${name}…`, `正在把对话转交给 ${name}…`],
  plan: ["Updating the plan…", "正在更新计划…"],
});

/** One line for a call that has not ended. */
export function doing({ tool, arguments: given }: Call): string {
  const { path, url, command, agent } = Object(given) as Record<string, unknown>;
  const about = (value: unknown, line: (text: string) => string): string | undefined =>
    typeof value === "string" ? line(value) : undefined;
  const reading = about(path, (path) => s.read(nameOf(path)));
  const lines = new Map([
    ["read_file", reading],
    ["read_note", reading],
    ["write_file", about(path, (path) => s.write(nameOf(path)))],
    ["edit_file", about(path, (path) => s.edit(nameOf(path)))],
    ["list_files", s.list],
    ["search_files", s.files],
    ["search_notes", s.notes],
    ["fetch_url", about(url, (url) => s.read(splitAddress(url)[1]))],
    [
      "run_shell",
      about(command, (text) => s.shell(text.trim().replace(/\n.*/s, "").slice(0, LONGEST))),
    ],
    ["run_script", s.script],
    ["delegate", about(agent, s.delegate)],
    ["handoff", about(agent, s.handoff)],
    ["update_plan", s.plan],
  ]);
  return lines.get(tool) ?? `${toolName(tool)}…`;
}
