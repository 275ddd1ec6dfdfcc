import { say } from "../i18n/strings";
import type { Call, Outcome } from "../ipc/bindings";
import { callName } from "../tools/names";
import { endedLine } from "./doing";

/** The innermost calls that did what cannot be undone. */
function actionsIn({ inner }: Outcome): Outcome[] {
  return inner
    .filter(({ irreversible }) => irreversible)
    .flatMap((outcome) => {
      const deeper = actionsIn(outcome);
      return deeper.length > 0 ? deeper : [outcome];
    });
}

/** What a call, or those that it made, may have changed beyond the journal's reach. */
export function outsideLines(call: Call): string[] {
  const { outcome } = call;
  if (!outcome?.irreversible) return [];
  const inner = actionsIn(outcome);
  if (inner.length > 0) return inner.map(({ line }) => say(line));
  if (!outcome.error) return [endedLine(call, outcome)];
  // A call that failed may still have acted, so it is named instead of its error.
  return [callName(call)];
}
