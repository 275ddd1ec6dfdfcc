import assert from "node:assert/strict";
import { calling, eventually, test } from "./support/app.js";

const receipt = (app, index) => app.page.getByRole("region", { name: "Receipt" }).nth(index);
const button = (within, name) => within.getByRole("button", { name, exact: true });

test("an Undo that reverses nothing does not read as undone", async (app, stage) => {
  await app.open();
  for (const content of ["One", "Two"]) {
    await stage.script(calling("write_file", { path: "plan.md", content }));
    await app.converse("Write the plan", `It says ${content}.`);
  }
  await button(receipt(app, 0), "Undo").click();
  await app.see("These were not changed");

  await app.restart();
  await app.see("These were not changed, because they have been edited since: plan.md");
  await app.seeNo("Undone");
  await app.findNone("button", "Redo");

  await button(receipt(app, 1), "Undo").click();
  await button(receipt(app, 0), "Undo").click();
  await button(receipt(app, 0), "Redo").waitFor();
  await app.seeNo("These were not changed");
});

test("a turn that is partly undone offers both Undo and Redo", async (app, stage) => {
  await app.open();
  await stage.script(...["Buy milk", "Pay rent"].map((title) => calling("add_task", { title })));
  await app.converse("Add both", "Both are on your list.");
  await stage.call("edit_tasks", { ids: ["2"], edit: { priority: "high" } });

  await button(receipt(app, 0), "Undo").click();
  await app.see("1 of 2 undone");
  await button(receipt(app, 0), "Undo").waitFor();
  await app.screenshot("receipt-partly-undone");

  await button(receipt(app, 0), "Redo").click();
  await app.see("2 changes");
  assert.deepEqual(await stage.titles(), ["Buy milk", "Pay rent"]);
});

test("a project's rename is called one, in the receipt and when undone", async (app, stage) => {
  await stage.add("Send the invoice #Work");
  await app.open();
  await stage.script(calling("edit_project", { action: "rename", project: "Work", to: "Job" }));
  await app.converse("Rename Work", "It is called Job.");
  await app.seeIn("region", "Receipt", "was Work");

  await app.press("Escape");
  await app.click("button", "Hide the assistant");
  await app.press("Control+z");
  await app.see("Undone: Renamed “Work” to “Job”");
});

test("a stopped agent's outside action is in the receipt", async (app, stage) => {
  await stage.write("home/agents/clerk.md", "---\nname: clerk\ndescription: Files.\n---\nFile it.");
  await stage.call("set_permission", { tools: ["export_tasks"], permission: "allow" });
  await app.open();
  await stage.script(calling("delegate", { agent: "clerk", task: "Export" }));
  const exporting = calling("export_tasks", { format: "csv", path: "tasks.csv" });
  await stage.scriptAgent("clerk", exporting, { text: "Still working on it", held: true });
  await app.submit("Message", "Have the clerk export my tasks");
  await eventually(async () => assert.equal((await stage.requests()).length, 3));
  await app.click("button", "Stop");

  await app.seeIn("region", "Receipt", "Exported 0 tasks");
  await app.see("1 outside action");
});
