// Pointing at the rows, headings and links of the task lists.

import assert from "node:assert/strict";
import { eventually } from "./app.js";

export function row(app, title) {
  return app.page.locator(".task").filter({ has: app.get("button", title) });
}

export function link(app, name) {
  return app.page.getByRole("navigation").getByRole("button", { name, exact: true });
}

export function heading(app, name) {
  return app.page.getByRole("list", { name: "Tasks" }).getByRole("heading", { name, exact: true });
}

export async function select(app, ...titles) {
  for (const title of titles) await app.click("button", title, { modifiers: ["Control"] });
}

export function unfold(app, title) {
  return row(app, title).getByRole("button", { expanded: false }).click();
}

/** Drags a row onto something, or to its upper or lower edge. Returns the mark that was shown. */
export async function drag(app, title, target, side = "on") {
  const { mouse } = app.page;
  await app.get("button", title).hover();
  await mouse.down();
  const { x, y, width, height } = await target.boundingBox();
  const depth = { before: 0.2, on: 0.5, after: 0.8 }[side];
  await mouse.move(x + width / 2, y + height * depth, { steps: 4 });
  const mark = await app.page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    return document.querySelector("[data-drop]")?.dataset.drop ?? null;
  });
  await mouse.up();
  return mark;
}

/** The list from top to bottom. A heading is in brackets, and each level of nesting is a dash. */
export function seeOutline(app, expected) {
  const lines = app.page.locator(".task-lines :is(h3, .task-title)");
  const read = (elements) =>
    elements.map((element) => {
      if (element.matches("h3")) return `[${element.textContent}]`;
      const levels = [...document.querySelectorAll(".task-children")];
      return (
        "-".repeat(levels.filter((list) => list.contains(element)).length) + element.textContent
      );
    });
  return eventually(async () => assert.equal((await lines.evaluateAll(read)).join(" "), expected));
}
