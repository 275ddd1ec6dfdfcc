import type { Failure } from "../ipc/bindings";

/** Before a name, it means the workflow even where a skill has that name too. */
export const QUALIFIER = "workflow:";

/** The name that a message would start as a workflow, if there is such a workflow. */
export function commandIn(message: string): string | undefined {
  return /^\s*\/(\S+)/.exec(message)?.[1]?.replace(QUALIFIER, "").toLowerCase();
}

/** A run's failure without its lists of steps, for where those are drawn beside it. */
export function withoutSteps(failure: Failure): Failure {
  const cut = (text: string): string =>
    text.replace(/\n+.*[:：]\n*(\n- .*)+/g, "").replace(/\n+/g, "\n");
  return { ...failure, message: { en: cut(failure.message.en), zh: cut(failure.message.zh) } };
}

/** A value that is not known yet, with each gap of its template as ‹what fills it›. */
export function withGaps<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value ?? null), (_, item) =>
    typeof item === "string" ? item.replace(/\{\{\s*(.*?)\s*\}\}/g, "‹$1›") : item,
  );
}
