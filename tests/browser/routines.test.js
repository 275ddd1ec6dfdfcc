// Routines that are set to a skill or a workflow.

import assert from "node:assert/strict";
import { calling, test } from "./support/app.js";

function define(stage, steps = "[{ tool: list_tasks }]") {
  const text = `name: weekly-review\nsteps: ${steps}\noutput: From the workflow`;
  return stage.call("save_workflow", { text });
}

function schedule(stage, message) {
  return stage.call("save_routine", { draft: { name: "Review", message, schedule: "every day" } });
}

test("a routine runs the workflow that was chosen, though a skill has its name", async (app, stage) => {
  await define(stage);
  await app.open();
  await app.openScreen("Routines");
  await app.click("button", "New routine");
  await app.fill("Name", "Review");
  await app.fill("When", "every day at 8");
  await app.click("button", "Workflow");
  await app.select("Workflow", "Weekly review");
  await app.click("button", "Create");
  await app.click("button", "Run “Review” now");
  await app.seeIn("listitem", "Review", "Last run");
  await app.click("button", "Show steps");
  await app.see("From the workflow");
  assert.deepEqual(await stage.requests(), []);
});

test("a routine says that its skill is off, until it is turned on", async (app, stage) => {
  await schedule(stage, "/weekly-review");
  const { id } = (await stage.call("list_skills")).find(({ name }) => name === "weekly-review");
  await app.open();
  await app.openScreen("Routines");
  await app.find("listitem", "Review");
  await stage.call("enable_skill", { id, enabled: false });
  await app.seeIn("listitem", "Review", "The skill weekly-review is turned off.");
  await app.click("button", "Run “Review” now");
  await app.seeIn("listitem", "Review", "Did not finish");
  assert.equal(await app.get("listitem", "Review").getByRole("alert").count(), 1);
  await app.screenshot("routine-skill-off");

  await app.click("button", "Edit “Review”");
  assert.equal(await app.get("combobox", "Skill").inputValue(), "weekly-review");
});

test("cancelling a routine's workflow shows no failure", async (app, stage) => {
  await define(stage, "[{ tool: run_shell, with: { command: ls } }]");
  await schedule(stage, "/workflow:weekly-review");
  await app.open();
  await app.openScreen("Routines");
  await app.click("button", "Run “Review” now");
  await app.click("button", "Answer");
  await app.click("button", "Cancel");
  await app.seeIn("listitem", "Review", "Stopped:");
  await app.seeIn("region", "Workflow Weekly review", "Cancelled");
  assert.equal(await app.page.getByRole("alert").count(), 0);
  await app.screenshot("routine-cancelled");
});

test("the assistant pauses a routine after a yes, and links to it", async (app, stage) => {
  await schedule(stage, "Sum up my day");
  await stage.call("add_memory", { text: "I am away in April" });
  await app.open();
  await stage.script(calling("edit_routine", { routine: "Review", paused: true }));
  await stage.script("Paused. See [Routines](screen:routines).");
  await app.submit("Message", "pause my review");
  await app.see("wants to pause the routine “Review”");
  await app.screenshot("routine-pause");
  await app.click("button", "Pause");
  await app.see("Paused. See");
  assert.equal((await stage.call("routines"))[0].enabled, false);
  await app.click("link", "Routines");
  await app.find("listitem", "Review");
  await app.screenshot("routine-paused");
});
