import assert from "node:assert/strict";
import { calling, test } from "./support/app.js";

test("a change is shown once, and its call is under Details", async (app, stage) => {
  await app.open();
  await stage.script(calling("add_task", { title: "Get photos", due: "tomorrow" }));
  await stage.script(calling("update_task", { ids: ["99"], status: "done" }));
  await app.converse("Photos tomorrow, and the form is finished", "I could not find the form.");
  await app.seeIn("region", "Receipt", "Tomorrow");
  await app.see("99");
  await app.seeNo("Added “Get photos”");

  await app.click("button", "Details");
  await app.seeIn("region", "Receipt", "Added “Get photos”, due tomorrow");
});

test("a date in the model's own words is shown as it was written", async (app) => {
  await app.open();
  const reply = "The log begins at Mon 2027-03-08 15:00.";
  await app.converse("When does the log begin?", reply);
  await app.find("button", "Regenerate");
  await app.see(reply);
});

test("a task for another day leaves Today open until its title is clicked", async (app, stage) => {
  await stage.add("Water the plants today");
  await app.open();
  await app.page
    .getByRole("navigation")
    .getByRole("button", { name: /^Today/ })
    .click();
  await stage.script(calling("add_task", { title: "Get photos", due: "in 20 days" }));
  await app.converse("Get photos in 20 days", "That is on your list.");
  await app.see("1 change");
  await app.seeTask("Water the plants");
  await app.seeNoTask("Get photos");

  await app.click("button", "Get photos");
  await app.seeNoTask("Water the plants");
});

test("a plain answer does not say that nothing changed", async (app) => {
  await app.open();
  await app.converse("What is the capital of Peru?", "Lima.");
  await app.find("button", "Regenerate");
  await app.seeNo("Nothing changed");
});

test("a routine is confirmed with Create, and not made after Cancel", async (app, stage) => {
  const routine = { name: "Brief", schedule: "every weekday at 8", prompt: "Sum up my day" };
  await app.open();
  for (const [button, made] of [
    ["Cancel", 0],
    ["Create", 1],
  ]) {
    await stage.script(calling("add_routine", routine));
    await stage.script(`You chose ${button}.`);
    await app.submit("Message", "Brief me every weekday at 8");
    await app.see("wants to create the routine “Brief”");
    await app.findNone("button", "Allow once");
    await app.click("button", button);
    await app.see(`You chose ${button}.`);
    assert.equal((await stage.call("routines")).length, made);
  }
  await app.seeIn("region", "Receipt", "8:00 AM");
});

test("a skill is shown by its name and a sentence, and found by either name", async (app, stage) => {
  const skill =
    "---\ndescription: Use when the user wants to pack for a trip. Not for moving.\n---\nList it.";
  await stage.write("home/skills/pack-a-bag/SKILL.md", skill);
  await app.open();
  await app.openScreen("Skills");
  await app.seeIn("listitem", "Pack a bag", "Pack for a trip.");
  await app.seeIn("listitem", "Plan my day", "Decide what to do today");

  await app.fill("Message", "/sort");
  await app.seeIn("listbox", "Suggestions", "Sort the Inbox /inbox-triage");
  await app.converse("/pack-a-bag Oslo", "Bring a coat.");
  await app.see("Using the skill “Pack a bag”");
  await app.find("button", "Stop using “Pack a bag” in this chat");
});
