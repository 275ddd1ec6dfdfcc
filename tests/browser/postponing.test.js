// Waiting for someone, snoozing and skipping, and what a receipt says of an edit.

import assert from "node:assert/strict";
import { calling, eventually, test } from "./support/app.js";
import { drag, heading, link, row, seeOutline, select } from "./support/lists.js";

async function show(app, list, tasks) {
  for (const fields of tasks) await app.stage.call("add_task", { fields });
  await app.open();
  await link(app, list).click();
}

test("Waiting appears with its first task, groups by person, and goes with its last", async (app, stage) => {
  await show(app, "Inbox", [{ title: "Quote" }, { title: "Keys" }]);
  await seeOutline(app, "Quote Keys");
  assert.equal(await link(app, "Waiting").count(), 0);

  await select(app, "Quote");
  await app.press("w");
  await app.get("combobox", "Waiting for").fill("Sam");
  await app.click("option", "Wait for “Sam”");
  await app.find("img", "Waiting for Sam");
  await stage.call("edit_tasks", { ids: ["2"], edit: { waiting_for: "Ann" } });
  await link(app, "Waiting").click();
  await seeOutline(app, "[Ann] Keys [Sam] Quote");

  await drag(app, "Keys", heading(app, "Sam"));
  await seeOutline(app, "[Sam] Quote Keys");
  await select(app, "Quote", "Keys");
  await app.press("w");
  await app.click("option", "No longer waiting");
  await app.see("Not waiting for anyone");
  await link(app, "Inbox").click();
  await link(app, "Waiting").waitFor({ state: "hidden" });
});

test("the task menu snoozes any task, and skips only a repeat", async (app, stage) => {
  await show(app, "Today", [
    { title: "Rent", due: "2027-03-08T15:00" },
    { title: "Gym", due: "2027-03-08", repeat: "FREQ=WEEKLY" },
  ]);
  await row(app, "Rent").click({ button: "right" });
  await app.click("menuitem", "Date");
  await app.see("Snooze until…");
  await app.seeNo("Skip this time");
  await app.click("menuitem", "Snooze until…");
  await app.page.getByRole("option", { name: "Tomorrow" }).click();
  await seeOutline(app, "[Today] Gym");

  await row(app, "Gym").click({ button: "right" });
  await app.click("menuitem", "Skip this time");
  await app.see("Nothing due today");
  await eventually(async () => {
    const dues = (await stage.tasks()).map(({ due }) => due);
    assert.deepEqual(dues, ["2027-03-09T15:00", "2027-03-15"]);
  });
});

test("a receipt shows what each field was and became, in both languages", async (app, stage) => {
  await show(app, "Inbox", [{ title: "Dentist", due: "2027-03-12T15:00", notes: "Crown" }]);
  const edit = { ids: ["1"], shift: "1 hour", priority: "high", append_notes: "Bring the X-ray" };
  await stage.script(calling("update_task", edit));
  await app.converse("An hour later, and note the X-ray", "It is at four now.");
  const values = async (name) => {
    const lines = await app.get("region", name).locator("dl > div").allTextContents();
    return lines.map((line) => line.replace(/\s/g, " "));
  };
  assert.deepEqual(await values("Receipt"), [
    "DueFriday 3:00 PM4:00 PM",
    "PriorityMediumHigh",
    "Note addedBring the X-ray",
  ]);
  await app.setPreferences({ language: "zh" });
  await eventually(async () => assert.equal((await values("更改记录"))[1], "优先级中高"));
});
