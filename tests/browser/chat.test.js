import assert from "node:assert/strict";
import { calling, test } from "./support/app.js";

test("a request becomes a task with a receipt and Undo", async (app, stage) => {
  await app.open();
  await stage.script(calling("add_task", { title: "Renew my passport", priority: "high" }));
  await app.converse("add a high priority task: renew my passport", "That is on your list.");
  await app.seeTask("Renew my passport");
  await app.see("1 change");
  assert.equal((await stage.tasks())[0].priority, "high");

  await app.click("button", "Undo");
  await app.see("Undone");
  await app.seeNoTask("Renew my passport");
  assert.deepEqual(await stage.titles(), []);
});

test("a claim with no call shows that nothing changed", async (app) => {
  await app.open();
  await app.converse("add: water the ferns", "I added it.");
  await app.see("Nothing changed");
});

test("a question is pointed out only while its chat is out of sight", async (app, stage) => {
  await app.open();
  await stage.script(calling("run_shell", { command: "ls" }));
  await app.submit("Message", "List my files");
  await app.see("wants to run a command");
  await app.findNone("button", "Show");

  await app.click("button", "New chat");
  await app.see("waiting for your answer");
  await app.click("button", "Show");
  await app.see("wants to run a command");
  await app.findNone("button", "Show");
});
