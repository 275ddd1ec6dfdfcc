import { afterEach, expect, test, vi } from "vitest";
import { s as listStrings } from "../tasks/list/strings";
import { s as taskStrings } from "../tasks/strings";
import { s as weekStrings } from "../week/strings";
import { runShortcut } from "./actions";
import { allActions } from "./registry";

function fires(chord: string, html: string, press: KeyboardEventInit): boolean {
  const run = vi.fn();
  document.body.innerHTML = html;
  const target = document.querySelector<HTMLElement>("#target");
  target?.addEventListener("keydown", (event) =>
    runShortcut(event, () => [{ label: "", group: "", chords: [chord], run }]),
  );
  target?.dispatchEvent(new KeyboardEvent("keydown", press));
  return run.mock.calls.length === 1;
}

afterEach(() => document.body.replaceChildren());

test("no two actions of one screen share a key", () => {
  const ownGroups = [[listStrings.list, taskStrings.selectedTasks], [weekStrings.week]];
  for (const elsewhere of ownGroups) {
    const actions = allActions().filter(({ group }) => !elsewhere.includes(group));
    const chords = actions.flatMap((action) => action.chords ?? []);
    expect(chords.length).toBeGreaterThan(0);
    expect(chords.filter((chord, index) => chords.indexOf(chord) !== index)).toEqual([]);
  }
});

test("plain keys act on the list, but never from a field or a dialog", () => {
  const press = { key: "Backspace" };
  expect(fires("Backspace", '<button id="target"></button>', press)).toBe(true);
  expect(fires("Backspace", '<input id="target">', press)).toBe(false);
  expect(fires("Backspace", '<div role="dialog"><button id="target"></button></div>', press)).toBe(
    false,
  );
});

test("undo belongs to a field while it holds text", () => {
  const press = { key: "z", ctrlKey: true };
  expect(fires("Mod+Z", '<input id="target" value="a">', press)).toBe(false);
  expect(fires("Mod+Z", '<input id="target">', press)).toBe(true);
});
