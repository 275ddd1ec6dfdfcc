import { expect, test } from "vitest";
import type { Step } from "../ipc/bindings";
import { speakers } from "./speakers";

const words: Step = { kind: "text", text: "…" };

function pass(agent: string, error: object | null = null): Step {
  return {
    kind: "call",
    card: { kind: "handoff", agent },
    outcome: { error },
  } as unknown as Step;
}

test("an agent is named once, at its first words", () => {
  expect(speakers({ steps: [words, words], agent: "writer" })).toEqual(["writer", null]);
  expect(speakers({ steps: [words], agent: null })).toEqual([null]);
});

test("words before a handoff are not put in the last holder's mouth", () => {
  const steps = [words, pass("planner"), words, pass("nobody", {}), words, pass("Writer"), words];
  const names = speakers({ steps, agent: "writer" });
  expect(names).toEqual([null, null, "planner", null, null, null, "writer"]);
});
