import { expect, test } from "vitest";
import type { TaskFields } from "../ipc/bindings";
import { defaultsOf } from "./defaults";
import { type List, type Refinement, viewList } from "./lists";

const TODAY = "2027-03-08";
const ALL = viewList("all");
const SAVED: List = {
  kind: "saved",
  saved: { id: "1", name: "Job", project: "Work", tag: "desk" },
};

test.each<[List, Refinement, TaskFields | null]>([
  [viewList("inbox"), {}, {}],
  [viewList("someday"), { tag: "read" }, { tags: ["read"], someday: true }],
  [viewList("today"), { project: "Work" }, { project: "Work", due: TODAY }],
  [viewList("upcoming"), { due_in: "seven_days" }, { due: "2027-03-09" }],
  [viewList("done"), { project: "Work" }, null],
  [ALL, { project: "", priority: "high", due_in: "no_date" }, { priority: "high" }],
  [ALL, { due_in: "this_month" }, { due: TODAY }],
  [ALL, { due: { from: "2027-04-01", to: null } }, { due: "2027-04-01" }],
  [ALL, { due: { from: "2027-03-01", to: "2027-03-31" } }, { due: TODAY }],
  [ALL, { due: { from: null, to: "2027-03-01" } }, { due: "2027-03-01" }],
  [SAVED, {}, { project: "Work", tags: ["desk"] }],
  [SAVED, { tag: null, due_in: "tomorrow" }, { project: "Work", due: "2027-03-09" }],
])("a task added in %j, filtered by %j, starts with %j", (list, narrowing, expected) => {
  expect(defaultsOf(list, TODAY, narrowing)).toEqual(expected);
});
