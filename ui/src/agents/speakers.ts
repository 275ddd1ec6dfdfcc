import type { Step, Turn } from "../ipc/bindings";

function isHandoff(step: Step): boolean {
  return step.kind === "call" && step.tool === "handoff" && step.outcome?.error === null;
}

/** For each step, the agent whose words begin there, if any. */
export function speakers({ steps, agent }: Pick<Turn, "steps" | "agent">): (string | null)[] {
  const lastPass = steps.map(isHandoff).lastIndexOf(true);
  // A turn records only its last holder; the others are known from the passes to them.
  let unnamed = lastPass < 0 ? agent : null;
  return steps.map((step, index) => {
    if (step.kind === "call" && isHandoff(step))
      unnamed = (index === lastPass && agent) || String(Object(step.arguments).agent);
    if (step.kind !== "text") return null;
    const name = unnamed;
    unnamed = null;
    return name;
  });
}
