// A drag or a key does what it shows, and nothing else.

import assert from "node:assert/strict";
import { eventually, test } from "./support/app.js";
import { drag, heading, link, row, seeOutline, select, unfold } from "./support/lists.js";

/** Adds tasks, whose ids count from 1, and opens a list. */
async function show(app, list, tasks) {
  for (const fields of tasks) await app.stage.call("add_task", { fields });
  await app.open();
  await link(app, list).click();
}

async function datesOf(stage) {
  const tasks = await stage.tasks();
  return Object.fromEntries(tasks.map(({ title, start, due }) => [title, [start, due]]));
}

const TRIP = [
  { title: "Trip" },
  { title: "Pack", parent: "1" },
  { title: "Socks", parent: "2" },
  { title: "Go", parent: "1" },
  { title: "Rest" },
];

async function unfoldTrip(app) {
  await unfold(app, "Trip");
  await unfold(app, "Pack");
  await seeOutline(app, "Trip -Pack --Socks -Go Rest");
}

test("moves within Today keep dates and list order, and only overdue tasks are rescheduled", async (app, stage) => {
  await show(app, "Today", [
    { title: "Late", due: "2027-03-01" },
    { title: "A", start: "2027-03-02", due: "2027-04-01" },
    { title: "B", start: "2027-03-08" },
    { title: "C", due: "2027-03-08" },
  ]);
  const before = await datesOf(stage);
  await select(app, "B", "A");
  assert.equal(await drag(app, "B", row(app, "C"), "after"), "after");
  await seeOutline(app, "[Overdue] Late [Today] C A B");
  assert.equal(await drag(app, "A", row(app, "Late"), "before"), null);
  assert.deepEqual(await datesOf(stage), before);

  await select(app, "Late");
  await drag(app, "Late", heading(app, "Today"));
  await seeOutline(app, "[Today] Late C A B");
  assert.deepEqual(await datesOf(stage), { ...before, Late: [null, "2027-03-08"] });
});

test("each task dragged to a day of Upcoming moves by its own date", async (app, stage) => {
  await show(app, "Upcoming", [
    { title: "Starts", start: "2027-03-10", due: "2027-04-01" },
    { title: "Due", due: "2027-03-11T15:00" },
  ]);
  await select(app, "Starts", "Due");
  await drag(app, "Starts", heading(app, "Tomorrow"));
  const expected = { Starts: ["2027-03-09", "2027-04-01"], Due: [null, "2027-03-09T15:00"] };
  await eventually(async () => assert.deepEqual(await datesOf(stage), expected));
});

test("a parent dropped on a project keeps its selected subtasks under it", async (app, stage) => {
  await stage.call("edit_project", { name: "Summer", edit: { action: "create" } });
  await show(app, "Inbox", TRIP);
  await unfoldTrip(app);
  await select(app, "Socks", "Trip", "Pack");
  await drag(app, "Trip", link(app, "Summer"));
  await seeOutline(app, "Rest");
  await link(app, "Summer").click();
  await seeOutline(app, "Trip -Pack --Socks -Go");
});

test("a subtask is dragged out, and in, but a task never into itself", async (app) => {
  await show(app, "Inbox", TRIP);
  await unfoldTrip(app);
  assert.equal(await drag(app, "Trip", row(app, "Socks"), "after"), null);
  await select(app, "Socks", "Pack");
  await drag(app, "Pack", row(app, "Rest"), "after");
  await seeOutline(app, "Trip -Go Rest Pack -Socks");
  await drag(app, "Rest", row(app, "Go"), "before");
  await seeOutline(app, "Trip -Rest -Go Pack -Socks");
});

test("a subtask that is dragged out in Someday stays there, unless it has a date to keep", async (app, stage) => {
  await show(app, "Someday", [
    { title: "Boat", someday: true },
    { title: "Hull", parent: "1" },
    { title: "Permit", parent: "1", due: "2027-04-01" },
  ]);
  await unfold(app, "Boat");
  await drag(app, "Hull", row(app, "Boat"), "before");
  await seeOutline(app, "Hull Boat -Permit");
  await drag(app, "Permit", row(app, "Boat"), "before");
  await seeOutline(app, "Hull Boat");
  assert.deepEqual((await datesOf(stage)).Permit, [null, "2027-04-01"]);
});

test("Alt+Left goes up one level, and Alt+Right makes the last subtask", async (app) => {
  await show(app, "Inbox", TRIP);
  await unfoldTrip(app);
  await select(app, "Socks");
  for (const [key, outline] of [
    ["Alt+ArrowLeft", "Trip -Pack -Socks -Go Rest"],
    ["Alt+ArrowLeft", "Trip -Pack -Go Socks Rest"],
    ["Alt+ArrowRight", "Trip -Pack -Go -Socks Rest"],
    ["Alt+ArrowUp", "Trip -Pack -Socks -Go Rest"],
  ]) {
    await app.press(key);
    await seeOutline(app, outline);
  }
});

test("keys move a selection through empty headings, and never nest it across one", async (app, stage) => {
  await stage.call("edit_project", { name: "Shed", edit: { action: "create" } });
  for (const heading of ["Plan", "Build", "Paint"])
    await stage.call("edit_project", { name: "Shed", edit: { action: "add_heading", heading } });
  await show(app, "Shed", [
    { title: "A", project: "Shed", heading: "Plan" },
    { title: "B", project: "Shed", heading: "Plan" },
    { title: "C", project: "Shed", heading: "Paint" },
  ]);
  await select(app, "B", "A");
  for (const [key, outline] of [
    ["Alt+ArrowUp", "A B [Plan] [Build] [Paint] C"],
    ["Alt+ArrowDown", "[Plan] A B [Build] [Paint] C"],
    ["Alt+ArrowDown", "[Plan] [Build] A B [Paint] C"],
    ["Alt+ArrowDown", "[Plan] [Build] [Paint] A B C"],
    ["Alt+ArrowDown", "[Plan] [Build] [Paint] C A B"],
  ]) {
    await app.press(key);
    await seeOutline(app, outline);
  }
  await app.press("Escape");
  await drag(app, "C", heading(app, "Build"));
  await seeOutline(app, "[Plan] [Build] C [Paint] A B");
  await select(app, "A");
  await app.press("Alt+ArrowRight");
  await app.press("Alt+ArrowDown");
  await seeOutline(app, "[Plan] [Build] C [Paint] B A");
});

test("every press of a move key counts, however fast they come", async (app) => {
  await show(
    app,
    "Inbox",
    [..."ABCDEF"].map((title) => ({ title })),
  );
  await select(app, "A");
  // All in one task of the page, so that no reply can arrive between two of them.
  const pressAtOnce = (keys) =>
    app.page.evaluate((keys) => {
      for (const key of keys) {
        const press = { key, code: key, altKey: true, bubbles: true, cancelable: true };
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", press));
      }
    }, keys);
  await pressAtOnce(Array(4).fill("ArrowDown"));
  await seeOutline(app, "B C D E A F");
  await pressAtOnce(["ArrowUp", "ArrowUp", "ArrowDown", "ArrowUp", "ArrowRight"]);
  await seeOutline(app, "B C -A D E F");
});

test("Undo right after a move key takes back that move, and nothing earlier", async (app) => {
  await show(app, "Inbox", [{ title: "A" }, { title: "B" }, { title: "C" }]);
  await select(app, "A");
  await app.page.evaluate(() => {
    const down = { key: "ArrowDown", code: "ArrowDown", altKey: true };
    for (const press of [down, down, { key: "z", code: "KeyZ", ctrlKey: true }]) {
      const event = new KeyboardEvent("keydown", { ...press, bubbles: true, cancelable: true });
      document.activeElement.dispatchEvent(event);
    }
  });
  await app.page.getByText("Undone").waitFor();
  await seeOutline(app, "B A C");
});

test("a drop that keeps the order changes nothing", async (app, stage) => {
  await show(app, "Inbox", [{ title: "A" }, { title: "B" }, { title: "C" }]);
  await seeOutline(app, "A B C");
  assert.equal(await drag(app, "B", row(app, "A"), "after"), "after");
  assert.equal(await drag(app, "B", row(app, "C"), "before"), "before");
  await drag(app, "A", row(app, "B"), "after");
  await seeOutline(app, "B A C");

  await stage.call("undo", { batch: null });
  await seeOutline(app, "A B C");
  // The change before the one real move is the adding of C.
  await stage.call("undo", { batch: null });
  await seeOutline(app, "A B");
});

test("T brings the start date along, and the editor's Someday clears the dates", async (app, stage) => {
  await show(app, "Inbox", [{ title: "Essay", start: "2027-03-20", due: "2027-04-01" }]);
  const seeDates = (Essay) =>
    eventually(async () => assert.deepEqual(await datesOf(stage), { Essay }));
  await select(app, "Essay");
  await app.press("t");
  await seeDates(["2027-03-08", "2027-03-08"]);
  await app.press("Enter");
  await app.get("region", "Task details").getByRole("button", { name: "Someday" }).click();
  await seeDates([null, null]);
});

test("a task whose time has passed today cannot be dragged out of Overdue", async (app) => {
  await show(app, "Today", [
    { title: "Missed", due: "2027-03-08T08:00" },
    { title: "Lunch", due: "2027-03-08T12:00" },
  ]);
  assert.equal(await drag(app, "Missed", row(app, "Lunch"), "after"), null);
});

test("subtasks go to Someday with their parent, and stay there when dragged out", async (app) => {
  await show(app, "Inbox", TRIP);
  await drag(app, "Trip", link(app, "Someday"));
  await seeOutline(app, "Rest");
  await eventually(async () => assert.match(await app.text(), /Inbox\s+1\s[\s\S]*Someday\s+4\s/));
  await link(app, "Someday").click();
  await unfold(app, "Trip");
  await drag(app, "Go", row(app, "Trip"), "before");
  await seeOutline(app, "Go Trip -Pack");
});
