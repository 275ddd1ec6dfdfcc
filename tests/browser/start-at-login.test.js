import assert from "node:assert/strict";
import { calling, eventually, test } from "./support/app.js";

const OFFER = "Start Factotum when you log in?";

async function openUnasked(app, changes = {}) {
  await app.setPreferences({ start_at_login_offered: false, ...changes });
  await app.open();
}

async function preferences(stage) {
  return (await stage.call("settings")).preferences;
}

/** Sets a reminder, and waits until the window shows its task. */
async function remind(app, stage, title) {
  await stage.add(`${title} tomorrow 9am`);
  await app.click("button", "Upcoming");
  await app.seeTask(title);
}

test("the first reminder brings the offer, which turns Start at login on", async (app, stage) => {
  await stage.add("Buy milk");
  await openUnasked(app);
  await app.seeTask("Buy milk");
  await app.seeNo(OFFER);
  await remind(app, stage, "Call Li");
  await app.see(OFFER);
  await app.click("button", "Start at login");
  await eventually(async () => assert((await preferences(stage)).start_at_login));
});

test("a reminder set by chat brings it too, and it is made only once", async (app, stage) => {
  await openUnasked(app);
  await stage.script(calling("add_task", { title: "Call Li", due: "tomorrow 9am" }));
  await app.converse("Remind me to call Li tomorrow at 9", "I will.");
  await app.click("button", "Not now");
  await eventually(async () => assert((await preferences(stage)).start_at_login_offered));

  await app.restart();
  await remind(app, stage, "Call Ma");
  await app.seeNo(OFFER);
  assert.equal((await preferences(stage)).start_at_login, false);
});

test("a reminder set while the window was closed brings it at the next opening", async (app, stage) => {
  await stage.add("Call Li tomorrow 9am");
  await openUnasked(app);
  await app.see(OFFER);
});

test("it is not offered while it is on, nor to someone who turned it off", async (app, stage) => {
  await openUnasked(app, { start_at_login: true });
  await remind(app, stage, "Call Li");
  await app.seeNo(OFFER);

  await app.openSettings("General");
  await app.page.getByLabel("Start at login").click();
  await eventually(async () => assert.equal((await preferences(stage)).start_at_login, false));
  await remind(app, stage, "Call Ma");
  await app.seeNo(OFFER);
});

test("the switch in Settings answers the offer too", async (app, stage) => {
  await stage.add("Call Li tomorrow 9am");
  await openUnasked(app);
  await app.see(OFFER);
  await app.openSettings("General");
  await app.page.getByLabel("Start at login").click();
  await app.seeNo(OFFER);
});

test("in the smallest window, the offer's buttons go under its words", async (app, stage) => {
  await stage.add("Call Li tomorrow 9am");
  await openUnasked(app);
  await app.page.setViewportSize({ width: 760, height: 520 });
  await eventually(async () => {
    const words = await app.page.getByText("only while Factotum is running").boundingBox();
    const button = await app.get("button", "Not now").boundingBox();
    assert(button.y >= words.y + words.height);
  });
});
