// Settings > Calendars. The stage has no keychain, so an address lasts until it restarts.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { eventually, test } from "./support/app.js";
import { findingsOn } from "./support/audit.js";
import { link } from "./support/lists.js";
import { calendarOf, serveFeed } from "./support/week.js";

const REVIEW = ["Design review", "20270308T1000", "20270308T1100"];
const LUNCH = ["Lunch", "20270308T1200", "20270308T1300"];
const TICKING = ["Ticking", "20270308T1200", "20270308T1300", "RRULE:FREQ=SECONDLY"];

async function openCalendars(app) {
  await app.open();
  await app.openSettings("Calendars");
}

function seeEvents(stage, titles) {
  return eventually(async () => {
    const { entries } = await stage.call("agenda", { from: "2027-03-08", to: "2027-03-08" });
    assert.deepEqual(
      entries.map((entry) => entry.title),
      titles,
    );
  });
}

function expand(app, name) {
  return app.get("listitem", name).locator("[aria-expanded]").click();
}

test("a subscription is added, fails, recovers and outlasts a restart", async (app, stage) => {
  const feed = await serveFeed(stage, undefined);
  await openCalendars(app);
  await app.see("No calendars yet");
  await app.click("button", "Subscribe…");
  await app.submit("Address", "my calendar");
  await app.see("That is not a valid calendar address.");
  await app.submit("Address", feed.address);
  await app.see("127.0.0.1 did not send the calendar (HTTP 500).");
  assert.deepEqual(await findingsOn(app.page), []);
  feed.body = calendarOf("Work", [REVIEW]);
  await app.click("button", "Subscribe");
  await app.seeIn("listitem", "Work", "1 event");
  await app.seeIn("listitem", "Work", "address was not saved");

  feed.body = "<html>Sign in</html>";
  await stage.setTime("2027-03-08T09:05");
  await app.click("button", "Refresh “Work”");
  await app.seeIn("listitem", "Work", "This is a web page");
  await app.seeIn("listitem", "Work", "9:00");
  await app.seeIn("listitem", "Work", "You’re seeing the events from the last successful refresh.");
  await seeEvents(stage, ["Design review"]);

  feed.body = calendarOf("Work", [REVIEW, LUNCH]);
  await stage.setTime("2027-03-08T09:30");
  await stage.runBackground();
  await app.seeIn("listitem", "Work", "2 events");
  await app.seeIn("listitem", "Work", "9:30");
  await app.seeNo("This is a web page");

  await app.restart();
  await link(app, "Today").click();
  await app.see("Design review");
  await app.openSettings("Calendars");
  await app.click("button", "Refresh “Work”");
  await app.seeIn("listitem", "Work", "not in this computer's keychain");
  feed.body = calendarOf("Renamed there", [LUNCH]);
  await app.click("button", "Replace the address…");
  await app.submit("Address", feed.address);
  await app.seeIn("listitem", "Work", "1 event");
  await seeEvents(stage, ["Lunch"]);
  assert(!(await app.page.content()).includes("feed.ics"));
});

test("Cancel holds even if the server answers afterwards", async (app, stage) => {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  void stage.ended.then(() => server.close());
  await openCalendars(app);
  await app.click("button", "Subscribe…");
  const asked = once(server, "request");
  await app.submit("Address", `http://127.0.0.1:${server.address().port}/slow.ics`);
  const [, response] = await asked;
  await app.click("button", "Cancel");
  await app.click("button", "Subscribe…");
  await app.fill("Name", "Another");

  const isRemoval = (reply) => reply.request().postData()?.includes("remove_calendar");
  const removed = app.page.waitForResponse(isRemoval);
  response.end(calendarOf("Slow", [REVIEW]));
  await removed;
  assert.deepEqual(await stage.call("calendars"), []);
  await app.seeValue("Name", "Another");
});

test("Cancel keeps the old address when the new one answers afterwards", async (app, stage) => {
  const feed = await serveFeed(stage, calendarOf("Work", [REVIEW]));
  await stage.call("add_calendar", { source: { address: feed.address } });
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  void stage.ended.then(() => server.close());
  const replyTo = (name) =>
    app.page.waitForResponse((reply) => reply.request().postData()?.includes(name));
  await openCalendars(app);
  await expand(app, "Work");
  await app.click("button", "Replace the address…");
  const asked = once(server, "request");
  await app.submit("Address", `http://127.0.0.1:${server.address().port}/slow.ics`);
  const [, response] = await asked;
  await Promise.all([replyTo("keep_calendar_source"), app.click("button", "Cancel")]);

  const replaced = replyTo("replace_calendar_source");
  response.end(calendarOf("Slow", [LUNCH]));
  await replaced;
  await seeEvents(stage, ["Design review"]);
});

test("a file is added, renamed, coloured, hidden and removed", async (app, stage) => {
  await openCalendars(app);
  await app.click("button", "Add a file…");
  app.choices.push(await stage.write("notes.ics", "Milk and eggs"));
  await app.click("button", "Add a file…");
  await app.see("This is not a calendar");
  app.choices.push(await stage.write("school.ics", calendarOf("School", [REVIEW, TICKING])));
  await app.click("button", "Add a file…");
  await app.seeIn("listitem", "School", "1 event could not be read");
  await app.seeNo("This is not a calendar");

  await expand(app, "School");
  await app.click("button", "Rename…");
  await app.submit("Name", "Classes");
  await app.click("button", "Green");
  await eventually(async () => assert.equal((await stage.call("calendars"))[0].colour, 3));
  assert.deepEqual(await findingsOn(app.page), []);
  await app.click("checkbox", "Show “Classes”");
  await seeEvents(stage, []);

  await app.restart();
  await app.openSettings("Calendars");
  await app.seeIn("listitem", "Classes", "Hidden");
  await app.click("checkbox", "Show “Classes”");
  await expand(app, "Classes");
  await app.click("button", "Remove…");
  await app.click("button", "Cancel");
  await seeEvents(stage, ["Design review"]);
  await app.click("button", "Remove…");
  await app.click("button", "Remove");
  await app.see("No calendars yet");
  await seeEvents(stage, []);
});

test("importing a file of events offers it as a calendar", async (app, stage) => {
  await app.open();
  await app.openSettings("Data");
  app.choices.push(await stage.write("team.ics", calendarOf("Team", [REVIEW, LUNCH])));
  await app.page.getByRole("button", { name: "Import…" }).first().click();
  await app.see("This file has 2 events.");
  await app.screenshot("calendars-offer");
  await app.click("button", "Add as a calendar");
  await app.seeIn("listitem", "Team", "2 events");
  assert.deepEqual(await stage.titles(), []);
});

for (const [language, theme, names] of [
  ["en", "light", ["Settings", "Calendars", "Subscribe…", "Feishu", "Go to Sync", "Add a file…"]],
  ["zh", "dark", ["设置", "日历", "订阅…", "飞书", "前往同步", "添加文件…"]],
]) {
  test(`Feishu's steps lead to Sync, and calendars show their problems (${language})`, async (app, stage) => {
    const [settings, section, subscribe, feishu, toSync, addFile] = names;
    const feed = await serveFeed(stage, calendarOf("Work", [REVIEW, LUNCH]));
    const { id } = await stage.call("add_calendar", { source: { address: feed.address } });
    feed.body = undefined;
    await stage.call("refresh_calendar", { id });
    await app.setPreferences({ language, theme });
    await app.open();
    for (const name of [settings, section, subscribe]) await app.click("button", name);
    await app.get("dialog").getByText(feishu, { exact: true }).click();
    await app.screenshot(`calendars-subscribe-${language}`);
    await app.click("button", toSync);
    await app.see("Tasks.org");
    await app.click("button", section);

    app.choices.push(await stage.write("feishu.ics", calendarOf("产品组", [LUNCH, TICKING])));
    await app.click("button", addFile);
    await expand(app, "产品组");
    await app.get("listitem", "产品组").locator("summary").click();
    await app.seeIn("listitem", "产品组", "“Ticking”");
    await app.seeIn("listitem", "Work", "HTTP 500");
    await app.screenshot(`calendars-${language}`);
  });
}
