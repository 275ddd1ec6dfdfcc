import type { Actor } from "../ipc/bindings";
import { strings } from "./strings";

const names = strings({
  window: ["You", "你"],
  command_line: ["The command line", "命令行"],
  assistant: ["The assistant", "助手"],
  script: ["The assistant’s script", "助手的脚本"],
  hook: ["Your hook", "你的自动命令"],
  sync: ["Sync", "同步"],
  agent: (name: string) => [`The agent “${name}”`, `智能体“${name}”`],
  workflow: (name: string) => [`The workflow “${name}”`, `工作流“${name}”`],
  routine: (name: string) => [`The routine “${name}”`, `例行事务“${name}”`],
  client: (name: string) => [`The app “${name}”`, `应用“${name}”`],
});

/** Who acts, as the start of a sentence. */
export function actorName(actor: Actor): string {
  return "name" in actor ? names[actor.kind](actor.name) : names[actor.kind];
}
