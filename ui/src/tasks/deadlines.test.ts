import { expect, test } from "vitest";
import type { Task } from "../ipc/bindings";
import { hasDeadline } from "./deadlines";

test.each([
  [{ due: "2027-03-12" }, false],
  [{ due: "2027-03-12T15:00" }, false],
  [{ start: "2027-03-10" }, false],
  [{ due: "2027-03-12", start: "2027-03-12" }, false],
  [{ due: "2027-03-12", work_at: "2027-03-12T10:00" }, false],
  [{ due: "2027-03-12", start: "2027-03-10" }, true],
  [{ due: "2027-03-12", work_at: "2027-03-10T10:00" }, true],
  [{ due: "2027-03-12T17:00", work_at: "2027-03-12T15:00" }, true],
])("whether %o has a deadline is %s", (dates, expected) => {
  expect(hasDeadline({ due: null, start: null, work_at: null, ...dates } as Task)).toBe(expected);
});
