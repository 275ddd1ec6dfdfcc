// Filtering a list, and saving the filter under a name.

import assert from "node:assert/strict";
import { test } from "./support/app.js";
import { findingsOn } from "./support/audit.js";
import { link, seeOutline } from "./support/lists.js";

async function openAll(app, stage) {
  await stage.add(
    "Draft tomorrow #Work @desk",
    "Review in 20 days #Work @desk",
    "Phone tomorrow #Work",
    "Sweep tomorrow #Home @desk",
  );
  await app.open();
  await link(app, "All").click();
}

async function choose(app, submenu, choice) {
  await app.click("button", "Filter and sort");
  await app.click("menuitem", submenu);
  await app.click("menuitemradio", choice);
  await app.page.getByRole("menu").first().waitFor({ state: "hidden" });
}

async function openSaved(app, stage) {
  const criteria = { project: "Work", tag: "desk", due_in: "seven_days" };
  await stage.call("save_filter", { name: "Soon", criteria });
  await openAll(app, stage);
  await link(app, "Soon").click();
  await seeOutline(app, "Draft");
}

function seeCount(app, name, count) {
  const row = app.page.locator(".sidebar-link").filter({ has: app.get("button", name) });
  return row.getByText(String(count), { exact: true }).waitFor();
}

test("project, tag and date narrow a list, and are saved as a link with a count", async (app, stage) => {
  await openAll(app, stage);
  await choose(app, "Project", "Work");
  await seeOutline(app, "Draft Review Phone");
  await choose(app, "Tag", "desk");
  await choose(app, "Due date", "Overdue");
  await choose(app, "Due date", "Due in the next 7 days");
  await seeOutline(app, "Draft");

  await app.click("button", "Save filter…");
  await app.submit("Filter name", "Soon");
  await app.find("heading", "Soon");
  await seeCount(app, "Soon", 1);
  assert.deepEqual(await findingsOn(app.page), []);
  await app.restart();
  await app.find("heading", "Soon");
  await seeOutline(app, "Draft");

  await link(app, "Inbox").click();
  await app.press("Control+K");
  await app.page.getByRole("dialog").getByRole("combobox").fill("Soon");
  await app.press("Enter");
  await app.find("heading", "Soon");
});

test("a task added in a saved filter is in it, and the assistant is told what is open", async (app, stage) => {
  await openSaved(app, stage);
  await app.press("N");
  await app.page.locator("main .quick-add input:focus").fill("Print");
  await app.press("Enter");
  await seeOutline(app, "Draft Print");
  await seeCount(app, "Soon", 2);

  const request = JSON.stringify(await app.converse("What is here?", "Two tasks."));
  assert.match(request, /saved filter Soon, showing only: #Work; @desk; Due in the next 7 days/);
});

test("a saved filter is changed, renamed and deleted, and each can be undone", async (app, stage) => {
  await openSaved(app, stage);
  await app.click("button", "Remove filter: @desk");
  await seeOutline(app, "Draft Phone");
  await app.click("button", "Reset");
  await seeOutline(app, "Draft");
  await app.click("button", "Remove filter: #Work");
  await app.click("button", "Save changes");
  await seeCount(app, "Soon", 2);
  await app.findNone("button", "Save changes");
  await app.click("button", "Undo");
  await seeOutline(app, "Draft");

  await link(app, "Soon").click({ button: "right" });
  await app.click("menuitem", "Rename filter…");
  await app.submit("Filter name", "本周");
  await app.find("heading", "本周");
  await app.click("button", "Saved filter options");
  await app.click("menuitem", "Delete filter");
  await app.find("heading", "Inbox");
  await app.see("Deleted “本周”");
  await app.click("button", "Undo");
  await seeCount(app, "本周", 1);
});

test("an open filter follows its project's new name, and says when the project is gone", async (app, stage) => {
  await openSaved(app, stage);
  await stage.call("edit_project", { name: "Work", edit: { action: "rename", to: "Office" } });
  await app.find("button", "Remove filter: #Office");
  await seeOutline(app, "Draft");
  await stage.call("edit_project", { name: "Office", edit: { action: "delete" } });
  await app.find("button", "Remove filter: #Office (deleted)");
  await app.see("No tasks match");
  assert.equal(await app.page.locator("main .quick-add").count(), 0);
});

test("dates are chosen on a calendar, and one end may stay open", async (app, stage) => {
  await openAll(app, stage);
  await choose(app, "Due date", "Choose dates…");
  const from = app.page.getByRole("group", { name: /^From/ });
  await from.locator("[aria-current=date]").focus();
  for (const key of ["ArrowDown", "Enter"]) await app.press(key);
  assert.deepEqual(await findingsOn(app.page), []);
  await app.click("button", "Apply");
  await seeOutline(app, "Review");
  await app.see("Due on or after");
});

test("a filter that is not saved follows its project through a rename and its Undo", async (app, stage) => {
  await openAll(app, stage);
  await choose(app, "Project", "Work");
  await stage.call("edit_project", { name: "Work", edit: { action: "rename", to: "Office" } });
  await app.find("button", "Remove filter: #Office");
  await seeOutline(app, "Draft Review Phone");
  await stage.call("undo", {});
  await app.find("button", "Remove filter: #Work");
  await stage.call("edit_project", { name: "Work", edit: { action: "delete" } });
  await app.get("button", "Remove filter: #Work (deleted)").press("Enter");
  await seeOutline(app, "Draft Review Phone Sweep");
  await app.page.locator("main h1:focus").waitFor();
});

test("renaming a project leaves the open list and its filters as they are", async (app, stage) => {
  async function rename(name, to) {
    await link(app, name).click({ button: "right" });
    await app.click("menuitem", "Rename project…");
    await app.submit("Project name", to);
    await link(app, to).waitFor();
  }
  await openAll(app, stage);
  await link(app, "Work").click();
  await choose(app, "Tag", "desk");
  await rename("Home", "House");
  await rename("Work", "Office");
  await app.find("heading", "Office");
  await seeOutline(app, "Draft Review");
  await stage.call("undo", {});
  await app.find("heading", "Work");
  await seeOutline(app, "Draft Review");
  await stage.call("edit_project", { name: "Work", edit: { action: "delete" } });
  await app.find("heading", "Inbox");
});

test("a report's list of a project's tasks follows a rename and its Undo", async (app, stage) => {
  await openAll(app, stage);
  await app.openScreen("Reports");
  await app.get("region", "By project").getByRole("button", { name: /^Work/ }).first().click();
  await app.find("heading", /^Work · /);
  await stage.call("edit_project", { name: "Work", edit: { action: "rename", to: "Office" } });
  await app.find("heading", /^Office · /);
  await app.seeTask("Phone");
  await app.seeNoTask("Sweep");
  await stage.call("undo", {});
  await app.find("heading", /^Work · /);
  await app.seeTask("Phone");
});

test("renaming a filter keeps a change that was made meanwhile", async (app, stage) => {
  await openSaved(app, stage);
  await app.click("button", "Saved filter options");
  await app.click("menuitem", "Rename filter…");
  await stage.call("edit_project", { name: "Work", edit: { action: "rename", to: "Office" } });
  await app.submit("Filter name", "Next");
  await app.find("heading", "Next");
  await app.find("button", "Remove filter: #Office");
});

test("Ctrl+K takes a saved filter's sort away", async (app, stage) => {
  await stage.call("save_filter", { name: "Job", criteria: { project: "Work", sort: "due" } });
  await openAll(app, stage);
  await link(app, "Job").click();
  await seeOutline(app, "Draft Phone Review");
  await app.press("Control+K");
  await app.page.getByRole("dialog").getByRole("combobox").fill("Default order");
  await app.press("Enter");
  await seeOutline(app, "Draft Review Phone");
});
