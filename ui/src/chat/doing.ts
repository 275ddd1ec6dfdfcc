import { say, saySchedule } from "../i18n/strings";
import type { Call, Outcome } from "../ipc/bindings";
import { callName, lineOf } from "../tools/names";

/** One line for a call that has not ended. */
export function doing(call: Call): string {
  return call.doing ? say(call.doing) : `${callName(call)}…`;
}

/** One line for how a call ended. */
export function endedLine({ tool, card }: Call, { line, error }: Outcome): string {
  return card.kind === "routine" && !error ? saySchedule(line) : lineOf(tool, line);
}
