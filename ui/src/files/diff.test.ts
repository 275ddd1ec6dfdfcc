import { expect, test } from "vitest";
import { readDiff } from "./diff";

test("lines are numbered across hunks, and none is taken for a header", () => {
  const diff = [
    "@@ -1,3 +1,3 @@",
    " Rent",
    "--- old rule",
    "+++ new rule",
    " @@ -7 +7 @@",
    "@@ -40 +40,2 @@",
    "-end",
    "\\ No newline at end of file",
    "+end\r",
    "+",
    "",
  ].join("\n");
  expect(readDiff(diff).map((line) => Object.values(line))).toEqual([
    ["same", 1, "Rent", false],
    ["removed", 2, "-- old rule", false],
    ["added", 2, "++ new rule", false],
    ["same", 3, "@@ -7 +7 @@", false],
    ["removed", 40, "end", true],
    ["added", 40, "end", false],
    ["added", 41, "", false],
  ]);
});
