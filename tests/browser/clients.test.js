// Another app uses Factotum as its MCP server, from the lines that Settings shows.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { eventually, test } from "./support/app.js";
import { ROOT, TARGET } from "./support/stage.js";

/** Starts the official client, and returns a function that makes one call with it. */
async function connect(stage, settings, name) {
  // The server goes by the real clock, and a receipt from months ago would have expired.
  const now = new Date().toLocaleString("sv", { timeZone: "America/New_York" });
  await stage.setTime(now.replace(" ", "T"));
  const words = [`${ROOT}/tests/peers/mcp_client.py`, settings, name, "auto"];
  const client = spawn(`${TARGET}/peers/python/bin/python`, words, {
    env: {
      HOME: stage.scratch,
      TZ: "America/New_York",
      DBUS_SESSION_BUS_ADDRESS: "unix:path=/nonexistent",
    },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ended = once(client, "exit");
  stage.peers.push(() => client.stdin.end() && ended);
  const lines = createInterface(client.stdout)[Symbol.asyncIterator]();
  await lines.next();
  return async (tool, args, { noticed = true } = {}) => {
    client.stdin.write(`${JSON.stringify([tool, args])}\n`);
    const result = JSON.parse((await lines.next()).value);
    if (noticed) await stage.tick();
    return result.structuredContent;
  };
}

async function copied(app) {
  const shown = await app.get("region", "Configuration to paste").innerText();
  await app.get("button", /^Cop(y|ied)$/).click();
  const clipboard = () => app.page.evaluate(() => navigator.clipboard.readText());
  await eventually(async () => assert.equal(await clipboard(), shown));
  return shown;
}

test("an app that is set up from Settings changes tasks live, with Undo", async (app, stage) => {
  await app.open();
  await app.openSettings("Tools");
  await app.click("checkbox", "Read-only");
  await app.seeIn("region", "Configuration to paste", "mcp serve --read-only");
  assert.match(await copied(app), /^claude mcp add --env /);
  await app.screenshot("clients-setup");
  await app.click("checkbox", "Read-only");
  await app.seeNo("--read-only");
  await app.click("button", "Cursor");
  const call = await connect(stage, await copied(app), "<b>Cursor</b>");

  await app.page.getByRole("button", { name: /^Inbox/ }).click();
  await call("add_task", { title: "Renew the passport" });
  await app.seeTask("Renew the passport");
  await app.see("<b>Cursor</b>: Added “Renew the passport”");
  await app.click("button", "Undo");
  await app.seeNoTask("Renew the passport");

  const { added } = await call("add_task", { title: "Book the flights" });
  await call("update_task", { ids: [added.id], priority: "high" });
  await app.see("Edited “Book the flights”");
  await app.screenshot("clients-live");
  await app.click("button", "Show");
  const receipt = app.page.getByRole("region").filter({ hasText: "High" }).last();
  await receipt.getByRole("button", { name: "Undo" }).click();
  await eventually(async () => assert.equal((await stage.tasks())[0].priority, "medium"));
  await app.screenshot("clients-receipts");
  await app.click("button", "Log");
  await app.see("The app “<b>Cursor</b>”");
});

test("a burst from one app and an edit from another leave the user's typing alone", async (app, stage) => {
  const { settings_file } = await stage.call("client_setup", { read_only: false });
  const claude = await connect(stage, settings_file, "claude-ai");
  const cursor = await connect(stage, settings_file, "cursor-vscode");
  const { added } = await claude("add_task", { title: "Plan the trip" });
  await app.open();
  await app.click("button", "Plan the trip");
  const notes = app.get("textbox", "Notes");

  for (let day = 1; day <= 25; day++) {
    await claude("add_task", { title: `Pack for day ${day}` }, { noticed: false });
  }
  // Any sooner, and saving the notes would show the window a part of the burst.
  await notes.fill("Ask about the ferry");
  await cursor("update_task", { ids: [added.id], priority: "high" });
  await app.see("Claude: Added “Pack for day 25”");
  await app.see("The app made many other changes just before this.");
  await app.see("Cursor: Edited “Plan the trip”");
  await app.screenshot("clients-burst");
  await notes.blur();
  await eventually(async () => {
    const task = (await stage.tasks()).find(({ id }) => id === added.id);
    assert.deepEqual([task.notes, task.priority], ["Ask about the ferry", "high"]);
  });
});

test("changes made while the window was closed wait in Activity", async (app, stage) => {
  const { settings_file } = await stage.call("client_setup", { read_only: false });
  const call = await connect(stage, settings_file, "Claude Code");
  await call("add_task", { title: "交房租" });
  await app.setPreferences({ language: "zh", theme: "dark" });
  await app.open();
  await app.openScreen("活动");
  await app.click("button", "其他应用");
  await app.see("交房租");
  await app.seeNo("Claude Code：");

  await call("add_task", { title: "订机票" });
  await app.see("Claude Code：已添加“订机票”");
  await app.screenshot("clients-receipts-zh");
  await app.click("button", "设置");
  await app.click("button", "工具");
  await app.click("button", "Claude Desktop");
  await app.seeIn("region", "需要粘贴的配置", "mcpServers");
  await app.screenshot("clients-setup-zh");
});
