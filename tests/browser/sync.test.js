// Settings > Sync, against Radicale. The stage has no keychain, so a password lasts until it restarts.

import assert from "node:assert/strict";
import { eventually, test } from "./support/app.js";
import { findingsOn } from "./support/audit.js";
import { link } from "./support/lists.js";
import { failCalls, PASSWORD, startRadicale, USER } from "./support/peers.js";

const FORECAST = "What the first sync will do";

async function audit(app) {
  assert.deepEqual(await findingsOn(app.page), []);
}

function seeTitles(stage, titles) {
  return eventually(async () => assert.deepEqual((await stage.titles()).sort(), titles));
}

async function fillLogin(app, server, password) {
  await app.open();
  await app.openSettings("Sync");
  await app.click("button", "Connect an account…");
  await app.select("Service", "Radicale, Baïkal or another server");
  await app.fill("Address", server.address);
  await app.fill("User name", USER);
  await app.submit("Password", password);
}

/** An account whose list Shop has these tasks, each with its title as its id, synced once. */
async function syncedShop(stage, ...titles) {
  const server = await startRadicale(stage);
  await server.make("Shop", "VTODO");
  for (const title of titles) await server.putTask("shop", title, `SUMMARY:${title}`);
  const login = { address: server.address, user: USER, password: PASSWORD };
  await stage.call("connect_sync", { login: { ...login, allow_plain_http: false } });
  await stage.call("choose_sync", { choices: (await stage.call("sync_offer")).choices });
  await stage.call("sync_now");
  return server;
}

async function rename(stage, from, title) {
  const { id } = (await stage.tasks()).find((task) => task.title === from);
  await stage.call("edit_tasks", { ids: [id], edit: { title } });
}

function version(app, title, side) {
  return app.get("listitem", title).getByRole("group", { name: side });
}

test("an account is connected, chosen among, changed and disconnected", async (app, stage) => {
  const server = await startRadicale(stage);
  await server.make("Shop", "VTODO");
  await server.make("Meetings", "VEVENT");
  await server.putTask("shop", "milk", "SUMMARY:Buy milk");
  await stage.add("Write the talk tomorrow 10:00 #Work", "Diary #Private");
  await fillLogin(app, server, "wrong");
  await app.get("dialog").getByRole("alert").waitFor();
  await app.seeValue("Address", server.address);
  await audit(app);
  await app.submit("Password", PASSWORD);

  await app.seeIn("region", FORECAST, "Send 2 tasks");
  await app.click("checkbox", "Private");
  await app.select("Publish task times to", "Meetings");
  await app.seeIn("region", FORECAST, "Send 1 task to");
  await app.seeIn("region", FORECAST, "Create 2 lists on the server: Inbox, Work.");
  await app.seeIn("region", FORECAST, "Create 1 project on this computer: Shop.");
  await audit(app);
  await app.click("button", "Start syncing");
  await app.see("Last synced: Today 9:00");
  await app.see("1 calendar · Task times are published");
  await seeTitles(stage, ["Buy milk", "Diary", "Write the talk"]);
  assert.match(await server.ask("GET", "meetings/"), /Write the talk/);
  await audit(app);

  const projects = async () => (await stage.call("sync_status")).account.projects.sort();
  for (const [button, after] of [
    ["Cancel", ["", "Shop", "Work"]],
    ["Save", ["", "Work"]],
  ]) {
    await app.click("button", "Change…");
    await app.click("checkbox", "Shop");
    await app.see("Stop syncing Shop.");
    await app.click("button", button);
    await app.see("Last synced");
    assert.deepEqual(await projects(), after);
  }

  await app.click("button", "Change…");
  await app.select("Publish task times to", "No calendar");
  await app.see("Remove the published task times from “Meetings”.");
  await app.click("button", "Cancel");

  await app.click("button", "Calendars");
  await app.seeIn("listitem", "Meetings", `Synced from ${server.host}`);
  await app.get("listitem", "Meetings").locator("[aria-expanded]").click();
  await app.seeNo("Replace the address");
  await app.click("button", "Go to Sync");
  await app.click("button", "Disconnect…");
  await app.see("Nothing is deleted from this computer or the server");
  await app.click("button", "Disconnect");
  await app.see("Sync is off");
  await seeTitles(stage, ["Buy milk", "Diary", "Write the talk"]);
});

test("a service says what it lacks, and one without accounts leads to Calendars", async (app) => {
  await app.open();
  await app.openSettings("Sync");
  await app.see("Chats, memories and API keys are never synced.");
  await app.click("button", "Connect an account…");
  await app.select("Service", "iCloud (no tasks)");
  await app.see("This service can’t sync tasks.");
  await app.select("Service", "Google (no tasks)");
  await app.findNone("textbox", "Password");
  await app.click("button", "Go to Calendars");
  await app.see("No calendars yet");
});

test("no encryption needs a yes, and cancelling a choice that failed disconnects", async (app, stage) => {
  const server = await startRadicale(stage);
  await fillLogin(app, server, "wrong");
  await app.get("dialog").getByRole("alert").waitFor();
  // The core trusts a loopback address, so its refusal is played here.
  await failCalls(app, "connect_sync", "plain_http", ({ login }) => !login.allow_plain_http);
  await failCalls(app, "sync_offer", "offline");
  await app.submit("Password", PASSWORD);
  await app.click("button", "Connect without encryption");
  await app.find("button", "Retry");
  await app.click("button", "Cancel");
  await app.see("Sync is off");
});

test("a password that is gone is asked for again", async (app, stage) => {
  const server = await syncedShop(stage, "Milk");
  await stage.restart();
  await server.putTask("shop", "Tea", "SUMMARY:Tea");
  await app.open();
  await app.openSettings("Sync");
  await app.click("button", "Sync now");
  await link(app, "Sync needs attention").waitFor();
  await app.click("button", "Enter the password again…");
  await audit(app);
  await app.submit("Password", PASSWORD);
  await seeTitles(stage, ["Milk", "Tea"]);
  await app.findNone("button", "Sync needs attention");
});

test("conflicts are compared and settled, even after a disconnect", async (app, stage) => {
  const server = await syncedShop(stage, "Bread", "Eggs", "Milk", "Tea");
  for (const title of ["Bread", "Eggs", "Milk", "Tea"]) await rename(stage, title, `${title} here`);
  for (const uid of ["Bread", "Eggs", "Milk"]) {
    await server.putTask("shop", uid, `SUMMARY:${uid} there`);
  }
  await server.ask("DELETE", "shop/Tea.ics");
  await stage.call("sync_now");
  await stage.call("disconnect_sync");
  const conflicts = await stage.call("sync_conflicts");
  const { title, waiting } = conflicts.find((each) => each.title.startsWith("Milk"));
  const sides = { here: "This computer", there: "Your other devices" };

  await app.open();
  await link(app, "Shop").click();
  await app.click("button", title);
  await app.click("button", "Compare and choose");
  await app.find("listitem", title);
  assert.equal(await app.page.locator(":focus").getAttribute("aria-label"), title);
  for (const [side, name] of Object.entries(sides)) {
    const text = await version(app, title, name).innerText();
    assert(text.includes(`Milk ${side}`));
    assert.equal(text.includes("In use"), side !== waiting);
  }
  await audit(app);

  await version(app, title, sides[waiting]).getByRole("button").click();
  await eventually(async () => assert((await stage.titles()).includes(`Milk ${waiting}`)));
  await app.click("button", "Undo");
  await eventually(async () => assert((await stage.titles()).includes(title)));
  // Undo brings the conflict back, after either choice.
  await version(app, title, sides.there).getByRole("button").click();
  await app.findNone("listitem", title);
  await app.click("button", "Undo");
  await app.find("listitem", title);
  await app.find("button", "Keep the task");
  await app.click("button", "Delete the task");
  await app.findNone("listitem", "Tea here");
  await app.click("button", "This computer’s");
  await app.findNone("button", "Sync conflicts");
  const left = await stage.titles();
  assert.deepEqual(left.filter((each) => !each.startsWith("Milk")).sort(), [
    "Bread here",
    "Eggs here",
  ]);
});

test("a conflict says when the server went back to an older version", async (app, stage) => {
  const server = await syncedShop(stage, "Bread");
  await rename(stage, "Bread", "Rye bread");
  await stage.call("sync_now");
  const older = await server.ask("GET", "shop/Bread.ics");
  await rename(stage, "Rye bread", "Two loaves");
  await stage.call("sync_now");
  await server.ask("PUT", "shop/Bread.ics", older);
  await stage.call("sync_now");

  await app.open();
  await app.openSettings("Sync");
  await app.see("The server went back to an older version");
  assert((await version(app, "Two loaves", "This computer").innerText()).includes("In use"));
  await app.screenshot("sync-went-back");
});

test("sync stops to ask before many deletions, and when a list is gone", async (app, stage) => {
  const titles = [..."ABCDEFGHIJKL"];
  const server = await syncedShop(stage, ...titles);
  for (const uid of titles) await server.ask("DELETE", `shop/${uid}.ics`);
  await app.open();
  await app.openSettings("Sync");
  await app.click("button", "Sync now");
  await app.seeIn("region", "Delete 12 tasks?", "and 2 more");
  await link(app, "Sync is paused").waitFor();
  await audit(app);
  await app.click("button", "Keep the tasks");
  await app.findNone("region", "Delete 12 tasks?");
  assert.equal((await server.ask("GET", "shop/")).match(/BEGIN:VTODO/g).length, 12);

  await server.ask("DELETE", "shop/");
  await app.see("Sync is on");
  await app.click("button", "Sync now");
  await app.click("button", "Keep on this computer only");
  await app.findNone("button", "Sync is paused");
  assert.deepEqual((await stage.call("sync_status")).account.projects, [""]);
  await seeTitles(stage, titles);
});

test("what the palette syncs is listed in Activity, and can be taken back", async (app, stage) => {
  const server = await syncedShop(stage, "Milk");
  await server.putTask("shop", "Milk", "SUMMARY:Oat milk");
  await app.open();
  await app.openScreen("Activity");
  await app.click("button", "Synced");
  await app.click("button", "Commands");
  await app.click("option", "Sync now");
  await app.see("Synced: 1 change on this computer, 0 on the server");
  await app.see("Oat milk");
  await audit(app);
  await app.page.getByRole("button", { name: "Undo" }).first().click();
  await seeTitles(stage, ["Milk"]);
  await app.click("button", "Redo");
  await seeTitles(stage, ["Oat milk"]);
});

test("a server that is out of reach says that changes wait", async (app, stage) => {
  const server = await syncedShop(stage, "Milk");
  await server.stop();
  await app.open();
  await app.openSettings("Sync");
  await app.click("button", "Sync now");
  await app.see("The last sync failed");
  await app.see("Your changes are saved, and Factotum will try again automatically.");
  await app.findNone("button", "Sync needs attention");
});

test("it says how many tasks of a deleted project stay off the server", async (app, stage) => {
  await syncedShop(stage, "Milk");
  await stage.add("Dream #Diary", "Wish #Diary");
  const { choices } = await stage.call("sync_offer");
  await stage.call("choose_sync", { choices: { ...choices, projects: ["", "Shop"] } });
  await stage.call("edit_project", { name: "Diary", edit: { action: "delete" } });
  await app.open();
  await app.openSettings("Sync");
  await app.see("Not synced: 2 tasks in the Inbox");
  await audit(app);
  await app.screenshot("sync-withheld-en");
  await app.setPreferences({ language: "zh" });
  await app.see("收件箱中有 2 项任务");
  await app.screenshot("sync-withheld-zh");
  await app.click("button", "Dream");
  await app.findNone("button", "立即同步");
});
