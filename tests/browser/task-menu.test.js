// The context menu of tasks, in lists and on the Week screen.

import assert from "node:assert/strict";
import { eventually, test } from "./support/app.js";
import { findingsOn } from "./support/audit.js";
import { link, row, seeOutline, select } from "./support/lists.js";

async function show(app, list, tasks) {
  for (const fields of tasks) await app.stage.call("add_task", { fields });
  await app.open();
  await link(app, list).click();
}

function seeStored(stage, field, expected) {
  return eventually(async () => {
    const values = (await stage.tasks()).map((task) => task[field]);
    assert.deepEqual(values, expected);
  });
}

function seeFocusOn(app, text) {
  const focused = () => app.page.evaluate(() => document.activeElement.textContent);
  return eventually(async () => assert.equal(await focused(), text));
}

const THREE = [{ title: "A" }, { title: "B" }, { title: "C", project: "Home" }];

test("the menu acts on the selection that holds its row, and otherwise on that row", async (app, stage) => {
  await show(app, "All", THREE);
  await select(app, "A", "B");
  await row(app, "A").click({ button: "right" });
  await app.seeIn("menu", "Task options", "2 selected");
  await app.findNone("menuitem", "Open task");
  await app.click("menuitem", "Priority");
  await app.find("menuitemradio", "High priority");
  assert.deepEqual(await findingsOn(app.page), []);
  await app.click("menuitemradio", "High priority");
  await seeStored(stage, "priority", ["high", "high", "medium"]);

  await row(app, "C").click({ button: "right" });
  await app.click("menuitem", "Date");
  await app.click("menuitem", "Due tomorrow");
  await seeStored(stage, "due", [null, null, "2027-03-09"]);

  await row(app, "B").getByRole("checkbox").click({ button: "right" });
  await app.click("menuitem", "Project");
  await app.click("menuitemradio", "Home");
  await seeStored(stage, "project", [null, "Home", "Home"]);
});

test("the keyboard opens the menu, its shortcuts work in it, and focus comes back", async (app, stage) => {
  await show(app, "All", THREE);
  await seeOutline(app, "A B C");
  await select(app, "B");
  for (const key of ["Shift+F10", "ContextMenu"]) {
    await app.press(key);
    await app.find("menu", "Task options");
    await app.press("Escape");
    await seeFocusOn(app, "B");
  }
  await app.press("Shift+F10");
  await app.find("menu", "Task options");
  await app.press("3");
  await seeStored(stage, "priority", ["medium", "low", "medium"]);
  await seeFocusOn(app, "B");

  await app.press("Shift+F10");
  await app.find("menu", "Task options");
  await app.press("d");
  await app.get("combobox", "Due date").waitFor();
  await app.page.keyboard.type("fri");
  await app.press("Enter");
  await seeStored(stage, "due", [null, "2027-03-12", null]);
  await seeFocusOn(app, "B");
});

test("a submenu's shortcuts work in it, and Space completes until an item is highlighted", async (app, stage) => {
  await show(app, "All", THREE);
  await row(app, "A").click({ button: "right" });
  await app.click("menuitem", "Priority");
  await app.get("menuitemradio", "Low priority").hover();
  await app.press("1");
  await seeStored(stage, "priority", ["high", "medium", "medium"]);
  await app.findNone("menu", "Task options");

  await row(app, "B").click({ button: "right" });
  await app.get("menuitem", "Delete").hover();
  await app.press("Space");
  await seeOutline(app, "A C");

  await row(app, "C").click({ button: "right" });
  await app.find("menu", "Task options");
  await app.press("Space");
  await eventually(async () => assert.deepEqual(await stage.titles({ view: "done" }), ["C"]));
});

test("the menu and its submenus stay inside the smallest window", async (app) => {
  const tasks = Array.from({ length: 11 }, (_, index) => ({ title: `Task ${index}` }));
  await show(app, "Inbox", tasks);
  await app.page.setViewportSize({ width: 760, height: 520 });
  const last = row(app, "Task 10");
  const { width } = await last.boundingBox();
  await last.click({ button: "right", position: { x: width - 4, y: 10 } });
  await app.click("menuitem", "Date");
  await app.find("menuitem", "Due tomorrow");
  const menus = await app.page.getByRole("menu").all();
  assert.equal(menus.length, 2);
  for (const menu of menus) {
    const { x, y, width, height } = await menu.boundingBox();
    assert(x >= 0 && y >= 0 && x + width <= 760 && y + height <= 520);
  }
});

test("a finished subtask has no priority mark", async (app, stage) => {
  await show(app, "All", [{ title: "A" }, { title: "B", parent: "1", priority: "high" }]);
  await app.click("button", "A");
  await app.find("img", "High priority");
  await stage.call("edit_tasks", { ids: ["2"], edit: { status: "done" } });
  await app.findNone("img", "High priority");
  await app.find("button", "B");
});

test("only text has the web view's own menu", async (app) => {
  await show(app, "Inbox", [{ title: "A" }]);
  await app.click("button", "A");
  await app.page.evaluate(() =>
    addEventListener("contextmenu", (event) => {
      window.isNative = !event.defaultPrevented;
    }),
  );
  async function isNativeOn(target) {
    await target.click({ button: "right" });
    return app.page.evaluate("window.isNative");
  }
  assert.equal(await isNativeOn(app.get("textbox", "Notes")), true);
  await app.get("textbox", "Title").selectText();
  assert.equal(await isNativeOn(app.get("checkbox", "Complete “A”")), false);
  assert.equal(await isNativeOn(app.get("heading", "Inbox")), false);
});

test("the Week screen's blocks and unscheduled tasks have the menu too", async (app, stage) => {
  await show(app, "Week", [{ title: "Essay", work_at: "2027-03-09T10:00" }, { title: "Read" }]);
  await app.page.locator(".slot", { hasText: "Essay" }).click({ button: "right" });
  await app.click("menuitem", "Unschedule");
  await seeStored(stage, "work_at", [null, null]);

  await app.page.locator(".tray-task .task-title", { hasText: "Read" }).focus();
  await app.press("Shift+F10");
  await app.click("menuitem", "Priority");
  await app.click("menuitemradio", "High priority");
  await seeStored(stage, "priority", ["medium", "high"]);
  await app.find("img", "High priority");
});
