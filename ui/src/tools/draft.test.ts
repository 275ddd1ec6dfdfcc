import { expect, test } from "vitest";
import type { ServerView } from "../ipc/bindings";
import { joinWords, splitWords } from "./commandLine";
import { draftOf, fieldsOf } from "./draft";

test("a command line splits at spaces outside quotes, and keeps backslashes", () => {
  const line = String.raw`node "C:\My Files\a.js"  --name='我 的' C:\b`;
  expect(splitWords(line)).toEqual([
    "node",
    String.raw`C:\My Files\a.js`,
    "--name=我 的",
    String.raw`C:\b`,
  ]);
  expect(splitWords('node "a b')).toBeNull();
});

test("any words survive being shown and read back", () => {
  const letters = ["", "a", " ", '"', "'", "\\", "\n"];
  const words = letters.flatMap((a) => letters.flatMap((b) => letters.map((c) => a + b + c)));
  expect(splitWords(joinWords(words))).toEqual(words);
});

test("editing a server keeps the secrets that were not typed again", () => {
  const endpoint = { kind: "command", command: "npx", args: ["-y", "my notes"], cwd: null };
  const variables = [
    { name: "TOKEN", value: null, secret: true, missing: false, unreadable: false },
    { name: "EMPTY", value: "", secret: false, missing: false, unreadable: false },
  ];
  const server = { name: "notes", endpoint, variables, trusted: true, timeout_seconds: 45 };
  expect(draftOf(fieldsOf(server as ServerView), "7")).toEqual({
    ...server,
    id: "7",
    variables: [
      { name: "TOKEN", secret: true },
      { name: "EMPTY", value: "" },
    ],
    headers: [],
  });
});

test("there is no draft until the fields are complete", () => {
  const fields = { ...fieldsOf(), name: "notes", line: "notes-server" };
  expect(draftOf(fields)).not.toBeNull();
  for (const wrong of [{ name: " " }, { line: "" }, { line: "a 'b" }, { timeout: "0" }])
    expect(draftOf({ ...fields, ...wrong })).toBeNull();
});
