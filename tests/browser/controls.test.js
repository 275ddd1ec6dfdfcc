// What all screens share: buttons, forms, the sidebar and the palette.

import assert from "node:assert/strict";
import { calling, test } from "./support/app.js";

const TWICE = {
  "a double click": (button) => button.dblclick(),
  "two presses at once": (button) =>
    button.evaluate((element) => {
      element.click();
      element.click();
    }),
};

for (const [how, pressTwice] of Object.entries(TWICE)) {
  test(`${how} makes one routine`, async (app, stage) => {
    await app.open();
    await app.openScreen("Routines");
    await app.click("button", "New routine");
    await app.fill("Name", "Plan");
    await app.fill("When", "every day at 8am and 5pm");
    await app.fill("What to ask", "Plan my day");
    await app.see("Next: Mon, Mar 8");
    await pressTwice(app.page.locator("[role=dialog] [type=submit]"));
    await app.find("listitem", "Plan");
    await app.restart();
    assert.equal((await stage.call("routines")).length, 1);
  });

  test(
    `${how} makes one provider`,
    async (app, stage) => {
      await stage.setOllama({ models: ["doer:4b"] });
      await app.open();
      await app.click("button", "Connect a provider");
      await app.seeValue("Model", "doer:4b");
      await pressTwice(app.get("button", "Save"));
      await app.see("Bring your tasks");
      await app.restart();
      assert.equal((await stage.call("providers")).saved.length, 1);
    },
    { firstRun: true },
  );
}

test("a double click on Undo does not press the Redo that takes its place", async (app, stage) => {
  await stage.add("Milk");
  await app.open();
  await app.click("checkbox", "Complete “Milk”");
  await app.get("button", "Undo").hover();
  const { mouse } = app.page;
  const click = (clickCount) => mouse.down({ clickCount }).then(() => mouse.up({ clickCount }));
  await click(1);
  await app.get("button", "Redo").hover();
  await click(2);
  await app.restart();
  assert.deepEqual(await stage.titles(), ["Milk"]);
});

test("Reports in the sidebar closes a saved report, and its arrows take a double click", async (app, stage) => {
  const report = await stage.call("report", { days: { from: null, to: null } });
  await stage.call("save_report", { title: "Winter", report });
  await app.open();
  await app.openScreen("Reports");
  await app.page.getByRole("button", { name: /^Winter/ }).click();
  await app.find("heading", "Winter");
  await app.openScreen("Reports");
  await app.find("heading", "Reports");
  await app.page.getByRole("button", { name: /^(Previous|Earlier)/ }).dblclick();
  await app.see("Feb 22");
});

test("the palette finds a finished task and opens it", async (app, stage) => {
  const [done] = await stage.add("Renew passport", "Passport photos");
  await stage.call("edit_tasks", { ids: [done.id], edit: { status: "done" } });
  await app.open();
  await app.press("Control+k");
  await app.page.keyboard.type("passport");
  await app.find("option", "Passport photos");
  await app.click("option", "Renew passport");
  await app.seeValue("Title", "Renew passport");
});

test("Activity's filter finds the words that a row shows", async (app, stage) => {
  await app.open();
  await stage.script(calling("list_tasks", {}), calling("add_task", { title: "Milk" }));
  await app.converse("Add milk if it is missing", "It is there.");
  await app.openScreen("Activity");
  await app.find("listitem", "Add a task");
  await app.fill("Filter activity", "find tasks allowed");
  await app.findNone("listitem", "Add a task");
  await app.find("listitem", "Find tasks");
});
