import { readable } from "../chat/names";
import { say } from "../i18n/strings";
import { TOOL_TITLES } from "../ipc/bindings";

const SERVER_PREFIX = /^mcp__(.+?__)?/;

/** Whether a name on the wire is that of a server's tool. */
export function isOutside(wireName: string): boolean {
  return SERVER_PREFIX.test(wireName);
}

export function toolName(wireName: string): string {
  const title = TOOL_TITLES.get(wireName);
  if (title) return say(title);
  const installed = /^(?:workflow__|mcp__(?:.+?__)?)(.+)/.exec(wireName);
  return installed?.[1] ?? readable(wireName);
}
