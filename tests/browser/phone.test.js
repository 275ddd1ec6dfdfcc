// Phone reminders, against ntfy. The address that the form starts from is never sent to.

import assert from "node:assert/strict";
import { eventually, test } from "./support/app.js";
import { findingsOn } from "./support/audit.js";
import { link } from "./support/lists.js";
import { failCalls, startNtfy } from "./support/peers.js";

const LEAVES = "What will be sent";
const OPTIONS = { reminders: true, routines: false, words: true };

/** ntfy goes by the real clock, and holds only what is near. */
async function addReminder(stage) {
  const now = new Date().toLocaleString("sv", { timeZone: "America/New_York" });
  await stage.setTime(now.replace(" ", "T"));
  const [{ id }] = await stage.add("Pay rent tomorrow 12:00");
  await stage.call("edit_tasks", { ids: [id], edit: { reminders: ["10 minutes before"] } });
}

async function startSetUp(app) {
  await app.open();
  await app.openSettings("Sync");
  await app.click("button", "Set up…");
}

function drawnCode(app) {
  return app.get("img", "QR code of the address").locator("path").getAttribute("d");
}

test("ntfy is previewed, tested, turned on and turned off", async (app, stage) => {
  const ntfy = await startNtfy(stage);
  await addReminder(stage);
  await stage.runBackground();
  await startSetUp(app);
  assert.match(await app.get("textbox", "Address").inputValue(), /\/factotum-\w{32}$/);
  await app.fill("Address", ntfy.topic);
  await app.seeIn(
    "region",
    LEAVES,
    `go to ${ntfy.host}. 1 upcoming reminder will be sent to the service now`,
  );
  await app.seeIn("region", LEAVES, "Pay rent");
  const code = await drawnCode(app);
  await app.click("button", "Android app");
  assert.notEqual(await drawnCode(app), code);
  await app.page.getByText("The exact request").click();
  await app.seeIn("region", "The exact request", '"topic": "factotum-test"');
  assert.deepEqual(await findingsOn(app.page), []);
  await app.click("checkbox", "Include titles and text");
  await app.seeIn("region", LEAVES, "A task needs your attention.");
  await app.click("checkbox", "Include titles and text");
  assert.deepEqual(await ntfy.titles(), []);

  await app.click("button", "Send a test");
  await app.see("Test message sent.");
  assert.deepEqual(await ntfy.titles(), ["Test"]);
  await app.click("button", "Turn on");
  await app.see("1 reminder scheduled");
  await eventually(async () => assert.deepEqual(await ntfy.titles(), ["Test", "Pay rent"]));
  await app.seeNo("factotum-test");
  assert.deepEqual(await findingsOn(app.page), []);
  await app.click("checkbox", "Send the results of routines");
  await eventually(async () => {
    const { connection } = await stage.call("phone_status");
    assert.deepEqual(connection.options, { ...OPTIONS, routines: true });
  });

  await app.click("button", "Turn off…");
  await app.click("button", "Turn off");
  await app.see("Nothing is sent to your phone");
  assert.deepEqual(await ntfy.titles(), ["Test"]);
});

test("a service that is down shows in the sidebar, and keeps what it held", async (app, stage) => {
  const ntfy = await startNtfy(stage);
  await addReminder(stage);
  await stage.runBackground();
  const address = { service: "ntfy", address: ntfy.topic, secret: "", allow_plain_http: false };
  await stage.call("connect_phone", { address, options: OPTIONS });
  await eventually(async () => assert.deepEqual(await ntfy.titles(), ["Pay rent"]));
  await app.open();
  await ntfy.stop();
  await assert.rejects(stage.call("test_phone"));
  await link(app, "Can’t reach your phone").click();
  await app.get("region", "Phone reminders").getByRole("alert").waitFor();
  assert.deepEqual(await findingsOn(app.page), []);
  await app.click("button", "Turn off…");
  await app.click("button", "Turn off");
  await app.see("1 reminder couldn’t be cancelled");
  await app.findNone("button", "Can’t reach your phone");
});

test("an address must be whole, and needs a yes if it is not encrypted", async (app, stage) => {
  const ntfy = await startNtfy(stage);
  await startSetUp(app);
  await app.fill("Address", ntfy.address);
  await app.get("dialog").getByRole("alert").waitFor();
  assert(await app.get("button", "Turn on").isDisabled());

  // The core trusts a loopback address, so its refusal is played here.
  await failCalls(app, "preview_phone", "plain_http", ({ address }) => !address.allow_plain_http);
  await app.fill("Address", ntfy.topic);
  await app.click("button", "Send without encryption");
  await app.seeIn("region", LEAVES, ntfy.host);

  await app.select("Service", "Bark");
  await app.see("only while Factotum is running");
  await app.seeValue("Address", "");
  await app.findNone("img", "QR code of the address");
  await app.select("Service", "ntfy");
  await app.seeValue("Address", ntfy.topic);
});
