// The sidebar's room, and the colours and order of its projects.

import assert from "node:assert/strict";
import { eventually, test } from "./support/app.js";
import { findingsOn } from "./support/audit.js";
import { drag, link } from "./support/lists.js";

const PROJECTS = ["Boat", "Car", "Garden", "Home", "Work"];

async function openWithProjects(app, stage) {
  await stage.add(...PROJECTS.map((name) => `Tidy up #${name}`));
  await app.open();
}

function seeOrder(app, expected) {
  const links = app.page.locator("nav [data-movable]");
  const names = () => links.evaluateAll((all) => all.map((each) => each.ariaLabel).join(" "));
  return eventually(async () => assert.equal(await names(), expected));
}

function colourOf(app, name) {
  return link(app, name)
    .locator("svg")
    .evaluate((icon) => getComputedStyle(icon).color);
}

test("five projects are in view in the smallest window, folded or not", async (app, stage) => {
  await openWithProjects(app, stage);
  await app.page.setViewportSize({ width: 760, height: 520 });
  async function seeLastProject() {
    const last = await link(app, "Work").boundingBox();
    const foot = await app.page.locator(".sidebar-foot").boundingBox();
    assert(last.y + last.height <= foot.y, `${last.y + last.height} is below ${foot.y}`);
  }
  await seeLastProject();
  await app.click("button", "Hide the assistant");
  await app.seeIn("navigation", "Sidebar", "Work");
  await seeLastProject();
});

test("More opens by keyboard and names the open screen, and a heading stays folded", async (app, stage) => {
  await openWithProjects(app, stage);
  await link(app, "More").press("Enter");
  await app.get("menuitemradio", "Memories").press("Enter");
  await app.find("heading", "Memories");
  assert.equal(await link(app, "More: Memories").getAttribute("aria-current"), "page");

  await link(app, "Projects").click();
  await app.restart();
  await link(app, "Projects").waitFor();
  await seeOrder(app, "");
  await link(app, "Projects").click();
  await seeOrder(app, PROJECTS.join(" "));
});

test("a project is moved by dragging, by keys and by its menu, and Undo takes each back", async (app, stage) => {
  await openWithProjects(app, stage);
  assert.equal(await drag(app, "Work", link(app, "Car"), "before"), "before");
  await seeOrder(app, "Boat Work Car Garden Home");
  await app.see("Moved “Work”");
  await app.find("heading", "Inbox");

  await link(app, "Boat").focus();
  for (let presses = 0; presses < 2; presses++) await app.press("Alt+ArrowDown");
  await seeOrder(app, "Work Car Boat Garden Home");
  await app.press("Alt+ArrowDown");
  await seeOrder(app, "Work Car Garden Boat Home");
  await link(app, "Home").click({ button: "right" });
  await app.click("menuitem", "Move up");
  await seeOrder(app, "Work Car Garden Home Boat");

  for (const order of ["Work Car Garden Boat Home", "Work Car Boat Garden Home"]) {
    await app.press("Control+Z");
    await seeOrder(app, order);
  }
});

test("a project takes a colour from its menu, and Undo takes it away", async (app, stage) => {
  await openWithProjects(app, stage);
  await link(app, "Car").press("Shift+F10");
  await app.click("menuitem", "Colour");
  await app.find("menuitemradio", "No colour");
  assert.deepEqual(await findingsOn(app.page), []);
  const plain = await colourOf(app, "Car");
  await app.click("menuitemradio", "Red");
  await eventually(async () => assert.notEqual(await colourOf(app, "Car"), plain));
  await app.click("button", "Undo");
  await eventually(async () => assert.equal(await colourOf(app, "Car"), plain));
});

test("undoing the first move names the project that was moved", async (app, stage) => {
  await openWithProjects(app, stage);
  await link(app, "Garden").press("Alt+ArrowUp");
  await app.click("button", "Undo");
  await app.find("button", "Redo");
  await app.see("Moved “Garden”");
});

test("an empty archived project says how to add tasks to it", async (app, stage) => {
  await stage.add("Stray");
  await stage.call("edit_project", { name: "Boat", edit: { action: "create" } });
  await app.open();
  await link(app, "Boat").click();
  await app.see("Add a task above");
  await stage.call("edit_project", { name: "Boat", edit: { action: "archive" } });
  await app.see("To add tasks, choose Restore project");
});
