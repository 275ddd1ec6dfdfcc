import type { Step, Turn } from "../ipc/bindings";

/** The agent that a step passed the conversation to, if it did. */
function passedTo(step: Step): string | null {
  if (step.kind !== "call" || step.card.kind !== "handoff") return null;
  return step.outcome?.error === null ? step.card.agent : null;
}

/** For each step, the agent whose words begin there, if any. */
export function speakers({ steps, agent }: Pick<Turn, "steps" | "agent">): (string | null)[] {
  const lastPass = steps.map((step) => passedTo(step) !== null).lastIndexOf(true);
  // A turn records only its last holder; the others are known from the passes to them.
  let unnamed = lastPass < 0 ? agent : null;
  return steps.map((step, index) => {
    const next = passedTo(step);
    if (next !== null) unnamed = (index === lastPass && agent) || next;
    if (step.kind !== "text") return null;
    const name = unnamed;
    unnamed = null;
    return name;
  });
}
