import assert from "node:assert/strict";
import { eventually, test } from "./support/app.js";

test("lists can be changed and searched after a restart", async (app, stage) => {
  await stage.add("Pay rent today", "Read a book");
  await app.open();
  await app.click("button", "Today");
  await app.restart();
  await app.seeTask("Pay rent");

  await app.click("button", "Inbox");
  await app.seeTask("Read a book");
  await app.click("button", "Search");
  await app.get("searchbox", "Search tasks").fill("rent");
  await app.seeNoTask("Read a book");
  await app.seeTask("Pay rent");
});

test("a task from the tray opens while Search is empty", async (app, stage) => {
  const [{ id }] = await stage.add("Pay rent today");
  await app.open();
  await app.click("button", "Search");
  await app.find("searchbox", "Search tasks");
  await app.page.evaluate((task) => window.emitFromShell("event", { type: "reveal", task }), id);
  await app.seeValue("Title", "Pay rent");
});

test("an uncaught error and one that a boundary caught are both noticed", async (app) => {
  await app.open();
  await app.page.evaluate(() => void Promise.reject(new Error("nobody waits for this")));
  await eventually(() => assert.match(app.errors.join(), /nobody waits for this/));

  await app.page.route("**/call", (route) => {
    const isBroken = route.request().postDataJSON().name === "routines";
    return isBroken ? route.fulfill({ json: { reply: [null] } }) : route.continue();
  });
  await app.openScreen("Routines");
  await app.see("Something went wrong in the window");
  assert.match(app.errors.join(), /TypeError/);
  app.errors = [];
});
