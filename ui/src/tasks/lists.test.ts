import { expect, test } from "vitest";
import type { Overview } from "../ipc/bindings";
import { isOrderedByHand, viewList } from "./lists";
import { projectNamed } from "./overview";

test("a list that a filter puts in another order cannot be ordered by hand", () => {
  const all = viewList("all");
  expect(isOrderedByHand(all, { tag: "desk", text: " " })).toBe(true);
  expect(isOrderedByHand(all, { text: "rent" })).toBe(false);
  expect(isOrderedByHand(all, { overdue: true })).toBe(false);
});

test("projects that the core keeps apart are not taken for each other", () => {
  const overview = { projects: [{ name: "Été" }, { name: "été" }, { name: "Work" }] } as Overview;
  expect(projectNamed("été", overview)?.name).toBe("été");
  expect(projectNamed("WORK", overview)?.name).toBe("Work");
});
