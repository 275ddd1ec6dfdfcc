// The date picker's time field, overdue tasks, and deadlines.

import assert from "node:assert/strict";
import { eventually, test } from "./support/app.js";
import { findingsOn } from "./support/audit.js";
import { drag, link, row, seeOutline, select } from "./support/lists.js";

async function show(app, list, tasks) {
  for (const fields of tasks) await app.stage.call("add_task", { fields });
  await app.open();
  await link(app, list).click();
}

function seeDues(stage, expected) {
  return eventually(async () => {
    const dues = (await stage.tasks()).map(({ due }) => due);
    assert.deepEqual(dues, expected);
  });
}

function seeTime(app, pattern) {
  return eventually(async () =>
    assert.match(await app.get("textbox", "Time").inputValue(), pattern),
  );
}

async function openPicker(app) {
  await app.findNone("dialog", "Due date");
  await app.press("d");
  await app.find("textbox", "Time");
}

function chooseOption(app, name) {
  return app.page.getByRole("option", { name }).click();
}

test("the time field sets, keeps and clears a time, on the user's clock", async (app, stage) => {
  await show(app, "Inbox", [{ title: "Call", due: "2027-03-10" }]);
  await select(app, "Call");
  await openPicker(app);
  await app.submit("Time", "soon");
  await app.see("Type one time of day");
  assert.deepEqual(await findingsOn(app.page), []);
  await app.submit("Time", "1530");
  await seeDues(stage, ["2027-03-10T15:30"]);

  await openPicker(app);
  await seeTime(app, /^3:30\sPM$/);
  await app.click("button", "Friday, March 12, 2027");
  await seeDues(stage, ["2027-03-12T15:30"]);

  const { day } = await stage.call("settings");
  await stage.call("set_day_settings", { day: { ...day, clock: "twenty_four_hour" } });
  await app.see("15:30");
  await openPicker(app);
  await seeTime(app, /^15:30$/);
  await app.fill("Time", "下午4点");
  await chooseOption(app, "Tomorrow");
  await seeDues(stage, ["2027-03-09T16:00"]);

  await openPicker(app);
  await seeTime(app, /^16:00$/);
  await app.fill("Time", "");
  await chooseOption(app, "Next week");
  await seeDues(stage, ["2027-03-15"]);
});

test("Enter in the time field also saves a day that was typed above it", async (app, stage) => {
  await show(app, "Inbox", [{ title: "Call", due: "2027-03-10" }]);
  await select(app, "Call");
  await openPicker(app);
  await app.get("combobox", "Due date").fill("fri");
  await app.submit("Time", "3pm");
  await seeDues(stage, ["2027-03-12T15:00"]);
});

test("several tasks keep their own days, and their own times", async (app, stage) => {
  await show(app, "Inbox", [
    { title: "A", due: "2027-03-10T09:00" },
    { title: "B", due: "2027-03-11 2pm PST" },
  ]);
  await select(app, "A", "B");
  await openPicker(app);
  await chooseOption(app, "Tomorrow");
  await seeDues(stage, ["2027-03-09T09:00", "2027-03-09T17:00"]);
  assert((await stage.tasks())[1].fixed);
  await app.findNone("dialog", "Due date");
  await stage.call("undo", {});

  await openPicker(app);
  await app.submit("Time", "3pm");
  await seeDues(stage, ["2027-03-10T15:00", "2027-03-11T15:00"]);
  await openPicker(app);
  await app.click("button", "Remove the time");
  await seeDues(stage, ["2027-03-10", "2027-03-11"]);
});

test("Overdue is in date order, which no drag changes", async (app) => {
  await show(app, "Today", [
    { title: "Friday", due: "2027-03-05" },
    { title: "Monday", due: "2027-03-01" },
    { title: "Now", due: "2027-03-08" },
  ]);
  await seeOutline(app, "[Overdue] Monday Friday [Today] Now");
  assert.equal(await drag(app, "Friday", row(app, "Monday"), "before"), null);
  assert.equal(await drag(app, "Monday", row(app, "Now"), "after"), "after");
  await seeOutline(app, "[Overdue] Friday [Today] Now Monday");
});

test("Reschedule all moves more tasks than are loaded, in one Undo", async (app, stage) => {
  const lines = Array.from({ length: 300 }, (_, index) => ({
    text: `Old ${"abc"[index % 3]}`,
    defaults: { due: "2027-03-01T15:00" },
  }));
  await stage.call("quick_add", { lines });
  await show(app, "Today", []);
  await app.click("button", "Reschedule all");
  await app.see("300 tasks will move");
  await chooseOption(app, "Tomorrow");
  await seeDues(stage, Array(300).fill("2027-03-09T15:00"));
  await app.click("button", "Undo");
  await seeDues(stage, Array(300).fill("2027-03-01T15:00"));
});

test("Reschedule all keeps to the filter, and moves a deadline only when told to", async (app, stage) => {
  await show(app, "Today", [
    { title: "Call", due: "2027-03-04", priority: "high" },
    { title: "Tax", start: "2027-03-01", due: "2027-03-05", priority: "high" },
    { title: "Tidy", due: "2027-03-06" },
  ]);
  await app.click("button", "Filter and sort");
  await app.click("menuitem", "Priority");
  await app.click("menuitemradio", "High priority");
  await seeOutline(app, "[Overdue] Call Tax");
  await app.click("button", "Reschedule all");
  await app.see("1 task will move");
  assert.deepEqual(await findingsOn(app.page), []);
  await app.click("button", "Wednesday, March 3, 2027");
  await app.see("That day has already passed");
  await chooseOption(app, "Today");
  await seeDues(stage, ["2027-03-08", "2027-03-05", "2027-03-06"]);

  await stage.call("undo", {});
  await seeOutline(app, "[Overdue] Call Tax");
  await app.click("button", "Reschedule all");
  await app.click("checkbox", "Move 1 missed deadline too");
  await chooseOption(app, "Tomorrow");
  await seeDues(stage, ["2027-03-09", "2027-03-09", "2027-03-06"]);
});

test("a due date is called a deadline when the task is to be done at another time", async (app) => {
  await show(app, "All", [
    { title: "Tax", start: "2027-03-01", due: "2027-04-15" },
    { title: "Call", due: "2027-04-15" },
  ]);
  await app.see("Deadline Apr 15");
  assert.doesNotMatch(await row(app, "Call").innerText(), /Deadline/);
  await app.click("button", "Tax");
  await app.seeIn("region", "Task details", "Deadline Apr 15");
});
