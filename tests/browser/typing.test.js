// What is typed or pasted into a task is kept.

import assert from "node:assert/strict";
import { eventually, test } from "./support/app.js";
import { link, seeOutline } from "./support/lists.js";

async function openEssay(app) {
  await app.stage.add("Essay");
  await app.open();
  await app.click("button", "Essay");
}

function seeStored(stage, field, text) {
  return eventually(async () => assert.equal((await stage.tasks())[0][field], text));
}

test("notes survive a crash while they are typed, and are one Undo", async (app, stage) => {
  await openEssay(app);
  await app.click("textbox", "Notes");
  await app.page.keyboard.type("First ");
  await seeStored(stage, "notes", "First ");
  await app.page.keyboard.type("draft");
  await seeStored(stage, "notes", "First draft");

  await app.restart();
  await app.click("button", "Essay");
  await app.seeValue("Notes", "First draft");
  await stage.call("undo");
  await app.seeValue("Notes", "");
});

test("notes are kept when a key changes the list", async (app, stage) => {
  await openEssay(app);
  await app.fill("Notes", "Ask Li");
  await app.press("Control+2");
  await seeStored(stage, "notes", "Ask Li");
  await link(app, "Inbox").click();
  await app.see("Edited “Essay”");
});

test("a title keeps its spaces while it is saved, and goes back if it is left blank", async (app, stage) => {
  await openEssay(app);
  await app.get("textbox", "Title").pressSequentially(" on ");
  await seeStored(stage, "title", "Essay on");
  await app.seeTask("Essay on");
  await app.page.keyboard.type("bees");
  await seeStored(stage, "title", "Essay on bees");
  await app.submit("Title", "");
  await app.seeTask("Essay");
});

test("a pasted line that is only a date does not hold up the rest", async (app) => {
  await app.open();
  await app.page.evaluate(() => navigator.clipboard.writeText("Friday\n- Pack\n- Go"));
  await app.get("textbox", "New task").press("Control+v");
  await app.click("button", "Add 3 tasks");
  await seeOutline(app, "Friday Pack Go");
});
