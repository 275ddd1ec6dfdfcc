// The Week screen, planning a day, and events in Today and Upcoming. It is Monday 8 March, 09:00.

import assert from "node:assert/strict";
import { eventually, test } from "./support/app.js";
import { findingsOn } from "./support/audit.js";
import { drag as dragRow, link } from "./support/lists.js";
import {
  calendarOf,
  carry,
  drag,
  middleOf,
  pointAt,
  seeAt,
  seeFields,
  seeFocus,
  serveFeed,
  slot,
  subscribe,
} from "./support/week.js";

const LINK = "https://zoom.us/j/123456789";

const WORDS = {
  en: {
    meeting: "Design review",
    task: "Write the report",
    long: "Clear the garage",
    settings: ["Settings", "Calendars", "Subscribe…", "Address"],
    today: "Today",
    join: "Join “Design review”",
    plan: "Plan my day",
    left: ["Does not fit", "Needs 8 h of uninterrupted time"],
    accept: "Accept",
  },
  zh: {
    meeting: "设计评审",
    task: "写报告",
    long: "整理车库",
    settings: ["设置", "日历", "订阅…", "地址"],
    today: "今天",
    join: "加入“设计评审”",
    plan: "安排我的一天",
    left: ["排不下", "需要连续 8 小时的空闲"],
    accept: "接受",
  },
};

async function addTask(stage, title, fields = {}) {
  await stage.call("add_task", { fields: { title, ...fields } });
  return (await stage.tasks()).find((task) => task.title === title);
}

async function openWeek(app) {
  await app.open();
  await link(app, "Week").click();
  await app.find("region", "Timeline");
}

for (const [language, words] of Object.entries(WORDS)) {
  test(`subscribe, see the meeting, plan the day, drag and undo (${language})`, async (app, stage) => {
    const events = [[words.meeting, "20270308T0900", "20270308T1000", `LOCATION:${LINK}`]];
    const feed = await serveFeed(stage, calendarOf("Work", events));
    const task = await addTask(stage, words.task, { due: "2027-03-08", minutes: 60 });
    await addTask(stage, words.long, { due: "2027-03-08", minutes: 480 });
    await app.setPreferences({ language });
    await app.open();

    const [settings, section, adding, address] = words.settings;
    for (const name of [settings, section, adding]) await app.click("button", name);
    await app.submit(address, feed.address);
    await app.findNone("textbox", address);
    await link(app, words.today).click();
    await app.see(words.meeting);
    await app.click("button", words.join);
    await eventually(() => assert.deepEqual(app.asked.at(-1), ["open_link", { url: LINK }]));

    await app.click("button", words.plan);
    await seeAt(app, words.task, "2027-03-08T10:00");
    await app.seeIn("list", words.left[0], words.long);
    await app.seeIn("list", words.left[0], words.left[1]);
    await seeFields(stage, task, { work_at: null });
    await app.click("button", words.accept);
    await app.findNone("button", words.accept);
    await seeFields(stage, task, { work_at: "2027-03-08T10:00", pinned: false });

    await drag(app, await pointAt(app, "2027-03-08T10:20"), await pointAt(app, "2027-03-08T14:24"));
    await seeFields(stage, task, { work_at: "2027-03-08T14:00", pinned: true, due: "2027-03-08" });
    await seeAt(app, words.task, "2027-03-08T14:00");
    await app.press("Control+Z");
    await seeAt(app, words.task, "2027-03-08T10:00");
    await app.press("Control+Z");
    await seeFields(stage, task, { work_at: null });
  });
}

test("a task is dragged onto the week, resized, and dragged back", async (app, stage) => {
  const task = await addTask(stage, "Sketch the logo");
  await openWeek(app);
  const tray = app.get("region", "Unscheduled tasks");

  await drag(
    app,
    await middleOf(app.get("button", task.title)),
    await pointAt(app, "2027-03-10T11:20"),
  );
  await seeFields(stage, task, { work_at: "2027-03-10T11:15", minutes: null });
  await app.seeIn("region", "Unscheduled tasks", "You have no unscheduled tasks.");

  await drag(app, await pointAt(app, "2027-03-10T11:43"), await pointAt(app, "2027-03-10T12:32"));
  await seeFields(stage, task, { work_at: "2027-03-10T11:15", minutes: 75 });

  await carry(app, await middleOf(slot(app, task.title)), await middleOf(tray));
  await app.see("Drop here to unschedule");
  await app.page.mouse.up();
  await seeFields(stage, task, { work_at: null, minutes: 75 });
  await app.seeIn("region", "Unscheduled tasks", task.title);
  await app.click("button", "Undo");
  await seeAt(app, task.title, "2027-03-10T11:15");
});

test("a block that is moved past its deadline says so, and a repeat keeps its time", async (app, stage) => {
  await addTask(stage, "Report", { due: "2027-03-09", work_at: "2027-03-09T10:00" });
  const [run] = await stage.add("Run every day at 11am");
  await openWeek(app);
  await drag(app, await pointAt(app, "2027-03-09T10:10"), await pointAt(app, "2027-03-10T10:10"));
  await app.find("button", /^Report, Wednesday.*Scheduled after the deadline/);

  await app.get("button", /^Run, Monday/).focus();
  await app.press("U");
  await app.see("“Run” repeats at this time, so it cannot be unscheduled.");
  await seeAt(app, "Run", "2027-03-08T11:00");
  await seeFields(stage, run, { due: "2027-03-08T11:00" });
});

test("Escape calls off a drag, and the timeline scrolls at its edge", async (app, stage) => {
  const task = await addTask(stage, "Read", { work_at: "2027-03-09T10:00" });
  await openWeek(app);
  await carry(app, await pointAt(app, "2027-03-09T10:10"), await pointAt(app, "2027-03-11T13:10"));
  await seeAt(app, "Read", "2027-03-11T13:00");
  await app.press("Escape");
  await app.page.mouse.up();
  await seeAt(app, "Read", "2027-03-09T10:00");
  await seeFields(stage, task, { work_at: "2027-03-09T10:00" });
  assert.equal(await app.page.getByRole("dialog").count(), 0);

  const from = await pointAt(app, "2027-03-09T10:10");
  const { y, height } = await app.get("region", "Timeline").boundingBox();
  await carry(app, from, { x: from.x, y: y + height - 2 });
  await seeAt(app, "Read", "2027-03-09T23:45");
  await app.page.mouse.up();
  await seeFields(stage, task, { work_at: "2027-03-09T23:45" });
  await eventually(async () => assert.equal(await slot(app, "Read").count(), 2));
});

test("keys schedule, move and resize, and a run of them is one Undo", async (app, stage) => {
  await subscribe(stage, "Work", [["Stand-up", "20270308T0900", "20270308T0930"]]);
  const task = await addTask(stage, "Write the talk");
  await app.open();
  await app.press("Control+E");
  await app.see("Stand-up");
  await app.get("button", task.title).focus();

  const keys = ["S", "Alt+ArrowDown", "Alt+ArrowDown", "Alt+ArrowRight", "Shift+ArrowDown"];
  for (const key of keys) await app.press(key);
  await seeFields(stage, task, { work_at: "2027-03-09T10:00", minutes: 45 });
  const said = /^Write the talk, Tuesday, March 9, 10:00\s–\s10:45\sAM/;
  assert.match(await app.page.locator(".week [aria-live]").textContent(), said);
  await seeFocus(app, said);
  await app.press("Control+Z");
  await seeFields(stage, task, { work_at: null, minutes: null });
  await app.press("Control+Shift+Z");
  await seeAt(app, task.title, "2027-03-09T10:00");

  await app.press("P");
  await seeFields(stage, task, { pinned: false });
  for (let press = 0; press < 7; press++) await app.press("Alt+ArrowRight");
  await seeAt(app, task.title, "2027-03-16T10:00");
  await app.press("U");
  await seeFields(stage, task, { work_at: null });
  await app.seeIn("region", "Unscheduled tasks", task.title);
  await app.press("X");
  await seeFields(stage, task, { status: "done" });

  await app.press("?");
  await app.seeIn("dialog", "Keyboard shortcuts", "Move 15 minutes later");
});

test("the arrows reach every item, and focus follows a task that is given a time", async (app, stage) => {
  await subscribe(stage, "Work", [
    ["Stand-up", "20270308T0900", "20270308T0930"],
    ["Review", "20270309T0900", "20270309T1000", `LOCATION:${LINK}`],
  ]);
  const task = await addTask(stage, "Read");
  await openWeek(app);
  await app.seeIn("region", "Unscheduled tasks", "Read");
  for (const [key, name] of [
    ["ArrowDown", /^Stand-up/],
    ["ArrowRight", /^Review/],
    ["Enter", /^Join/],
    ["Escape", /^Review/],
    ["ArrowDown", /^Read$/],
  ]) {
    await app.press(key);
    await seeFocus(app, name);
  }
  await app.press("B");
  await app.page.keyboard.type("thu 2-4pm");
  await app.find("option", /^Thu, Mar 11/);
  await app.press("Enter");
  await seeFields(stage, task, { work_at: "2027-03-11T14:00", minutes: 120 });
  await seeFocus(app, /^Read, Thursday/);
  await app.press("Control+Z");
  await seeFocus(app, /^Read$/);
});

test("the keys work after a click, and go on from a task that has gone", async (app, stage) => {
  const task = await addTask(stage, "Write", { work_at: "2027-03-10T10:00" });
  await addTask(stage, "Call", { work_at: "2027-03-10T14:00" });
  await addTask(stage, "Run", { work_at: "2027-03-08T11:00" });
  await openWeek(app);
  await slot(app, "Write").click();
  await seeFocus(app, /^Open task/);
  await app.press("ArrowUp");
  await seeFocus(app, /^Delete/);
  await app.press("Alt+ArrowDown");
  await seeFields(stage, task, { work_at: "2027-03-10T10:15" });
  await seeFocus(app, /^Write/);
  await app.press("Delete");
  await slot(app, "Write").waitFor({ state: "detached" });
  await app.press("ArrowDown");
  await seeFocus(app, /^Call/);
  await app.press("U");
  await app.see("Unscheduled “Call”");
});

test("the row above the hours unfolds and takes focus without scrolling them", async (app, stage) => {
  await stage.add("One today", "Two today", "Three today", "Four today");
  await openWeek(app);
  const scrolled = () => app.get("region", "Timeline").evaluate((grid) => grid.scrollTop);
  const before = await scrolled();
  await app.press("ArrowDown");
  await seeFocus(app, /^One, Due/);
  await app.click("button", "2 more");
  await seeFocus(app, /^Show fewer/);
  await app.press("Enter");
  await seeFocus(app, /^2 more/);
  assert.equal(await scrolled(), before);
});

test("a drag puts the open card away, and writes its times among the hours", async (app, stage) => {
  await addTask(stage, "Write", { work_at: "2027-03-09T10:00" });
  await subscribe(stage, "Work", [["Review", "20270311T0900", "20270311T1000"]]);
  await openWeek(app);
  for (const title of ["Review", "Write"]) {
    await slot(app, title).click();
    await app.find("dialog", title);
  }
  await carry(app, await pointAt(app, "2027-03-09T10:10"), await pointAt(app, "2027-03-10T11:25"));
  const marked = app.page.locator(".week-marked");
  await eventually(async () => assert.deepEqual(await marked.allInnerTexts(), ["11:15", "11:45"]));
  await app.findNone("dialog", "Write");
});

test("the week follows the first day and the clock, also on the day that clocks change", async (app, stage) => {
  const { day } = await stage.call("settings");
  const changes = { week_start: "sunday", clock: "twenty_four_hour" };
  await stage.call("set_day_settings", { day: { ...day, ...changes } });
  // These are 01:30 and 04:00 in New York, where 02:00 is followed by 03:00.
  await subscribe(stage, "Work", [["Night shift", "20270314T0630Z", "20270314T0800Z"]]);
  const task = await addTask(stage, "Read", { work_at: "2027-03-15T10:00" });
  await stage.setTime("2027-03-14T08:00");
  await openWeek(app);
  await app.find("button", "Go to a date: Mar 14 – Mar 20");
  await app.seeIn("region", "Timeline", "13:00");
  await app.find("button", /^Night shift, Sunday, March 14, 01:30\s?–\s?04:00/);
  await drag(app, await pointAt(app, "2027-03-15T10:10"), await pointAt(app, "2027-03-14T13:10"));
  await seeFields(stage, task, { work_at: "2027-03-14T13:00" });
});

test("planning again keeps what is done or pinned", async (app, stage) => {
  const tasks = [];
  for (const title of ["Write", "Call", "Read"])
    tasks.push(await addTask(stage, title, { due: "2027-03-08" }));
  const [write, call, read] = tasks;
  await openWeek(app);
  await app.click("button", "Plan my day");
  await app.click("button", "Accept");
  await app.findNone("button", "Accept");
  await app.see("Scheduled 3 tasks");
  await seeAt(app, "Call", "2027-03-08T09:30");
  await app.click("checkbox", "Complete “Write”");
  await drag(app, await pointAt(app, "2027-03-08T09:40"), await pointAt(app, "2027-03-08T11:10"));
  await seeFields(stage, call, { work_at: "2027-03-08T11:00" });

  await stage.setTime("2027-03-08T10:45");
  await app.click("button", "Plan my day");
  await seeAt(app, "Read", "2027-03-08T11:30");
  await app.click("button", "Accept");
  await seeFields(stage, read, { work_at: "2027-03-08T11:30" });
  await seeFields(stage, write, { work_at: "2027-03-08T09:00", status: "done" });
  await seeFields(stage, call, { work_at: "2027-03-08T11:00" });
  await link(app, "Week").click();
  await app.find("button", "Next week");
});

test("a cancelled plan changes nothing, and a stale one is made again", async (app, stage) => {
  const task = await addTask(stage, "Write", { due: "2027-03-08" });
  await addTask(stage, "Call", { work_at: "2027-03-08T09:00" });
  await openWeek(app);
  await app.click("button", "Plan my day");
  await seeAt(app, "Write", "2027-03-08T09:30");
  await app.click("button", "Cancel");
  await app.find("button", "Next week");
  await seeFields(stage, task, { work_at: null });

  await app.press("Shift+P");
  await app.find("button", "Accept");
  await stage.setTime("2027-03-08T14:00");
  await app.click("button", "Accept");
  await app.see("Your schedule has changed since this plan was made.");
  await seeFields(stage, task, { work_at: null });
  await app.click("button", "Plan again");
  await app.find("button", "Accept");
  await app.press("Enter");
  await seeFields(stage, task, { work_at: "2027-03-08T14:00" });
  await seeAt(app, "Call", "2027-03-08T09:00");
});

test("after working hours, planning offers tomorrow", async (app, stage) => {
  const task = await addTask(stage, "Write", { due: "2027-03-08" });
  await stage.setTime("2027-03-08T19:00");
  await app.open();
  await app.press("Control+K");
  await app.click("option", "Plan my day");
  await app.see("Your working hours are over for today.");
  await app.click("button", "Plan tomorrow");
  await seeAt(app, "Write", "2027-03-09T09:00");
  await app.click("button", "Accept");
  await seeFields(stage, task, { work_at: "2027-03-09T09:00" });
});

test("a reply's link opens that day's plan, and a made-up one opens today's", async (app, stage) => {
  await addTask(stage, "Write", { due: "2027-03-08" });
  await app.open();
  await stage.script("[Wednesday](screen:plan/2027-03-10) or [never](screen:plan/2027-13-45)");
  await app.submit("Message", "Where?");
  await app.click("link", "Wednesday");
  await seeAt(app, "Write", "2027-03-10T09:00");
  await app.click("link", "never");
  await seeAt(app, "Write", "2027-03-08T09:00");
});

test("a task is added at a time, opened and ticked, and a future repeat stays put", async (app, stage) => {
  const [run] = await stage.add("Run every day at 11am");
  await openWeek(app);
  const { x, y } = await pointAt(app, "2027-03-10T14:20");
  await app.page.mouse.dblclick(x, y);
  await app.page.keyboard.type("Call Li\n");
  await seeAt(app, "Call Li", "2027-03-10T14:15");
  const call = (await stage.tasks()).find(({ title }) => title === "Call Li");

  await slot(app, "Call Li").dblclick();
  await app.fill("Notes", "About the lease");
  await app.press("Escape");
  await seeFields(stage, call, { notes: "About the lease", due: null, pinned: true });
  await slot(app, "Call Li").click();
  await app.click("button", "Unpin");
  await seeFields(stage, call, { pinned: false });
  await app.click("checkbox", "Complete “Call Li”");
  await app.find("button", /^Call Li, .*, Done$/);

  await drag(app, await pointAt(app, "2027-03-09T11:15"), await pointAt(app, "2027-03-09T15:00"));
  await app.click("button", /^Run, Tuesday, March 9, .*, Future repeat$/);
  await app.see("The next task is created when you complete the current one.");
  await seeFields(stage, run, { due: "2027-03-08T11:00", work_at: null });
});

test("a month is jumped by, and an event's text stays text", async (app, stage) => {
  const notes = "<img src=x onerror=alert(1)> **Bring** the deck";
  await subscribe(stage, "Work", [
    ["Offsite", "20270324T1000", "20270324T1100", "LOCATION:Room 4", `DESCRIPTION:${notes}`],
  ]);
  await openWeek(app);
  await app.press("G");
  await app.click("button", "Wednesday, March 24, 2027");
  await slot(app, "Offsite").click();
  for (const text of ["Wednesday, March 24", "Work", "Room 4", notes])
    await app.seeIn("dialog", "Offsite", text);
  await app.press("Escape");
  await app.findNone("dialog", "Offsite");
  await app.press("D");
  await app.find("button", "Go to a date: Wed, Mar 24");
  await app.press("T");
  await app.find("button", "Go to a date: Mon, Mar 8");
});

test("Upcoming has events and repeats on their days, and tasks still move there", async (app, stage) => {
  await subscribe(stage, "Home", [["Concert", "20270326T2000", "20270326T2200"]]);
  const [, rent] = await stage.add("Bins every wednesday", "Pay rent March 20", "Renew May 5");
  await app.open();
  await link(app, "Upcoming").click();
  await app.page.setViewportSize({ width: 1200, height: 1100 });
  const titles = app.page.locator(
    ".task-lines :is(.task-title, .day-row-title > .clip:not(.muted))",
  );
  const order = ["Bins", "Bins", "Pay rent", "Bins", "Concert", "Bins", "Renew"];
  await eventually(async () => assert.deepEqual(await titles.allInnerTexts(), order));

  await app.press("ArrowDown");
  await app.press("ArrowDown");
  await eventually(async () =>
    assert.equal(await app.page.locator(":focus").innerText(), "Pay rent"),
  );
  assert.equal(await dragRow(app, "Pay rent", app.get("button", /Concert$/)), "on");
  await seeFields(stage, rent, { due: "2027-03-26" });
});

test("Today keeps its events when it has no tasks, and when a refresh fails", async (app, stage) => {
  await openWeek(app);
  await app.click("button", "Add a calendar");
  await app.find("heading", "Calendars");

  const feed = await subscribe(stage, "Work", [["Lunch", "20270308T1200", "20270308T1300"]]);
  feed.body = undefined;
  const [{ id }] = await stage.call("calendars");
  await stage.call("refresh_calendar", { id }).catch(() => {});
  await link(app, "Today").click();
  for (const text of ["Lunch", "Nothing due today", "“Work” could not be refreshed"])
    await app.see(text);
});

test("China's days off are marked, and a year with no table says so", async (app, stage) => {
  await stage.call("follow_holidays", { in_china: true });
  await stage.setTime("2027-05-04T09:00");
  await openWeek(app);
  await app.seeIn("button", /^Wed 5 Day off/, "休");
  await app.seeIn("button", /^Sat 8 Make-up workday/, "班");
  await app.press("D");
  await app.seeIn("button", "Tuesday 4 Day off: Labour Day", "Labour Day");
  await stage.setTime("2040-05-04T09:00");
  await openWeek(app);
  await app.see("doesn’t have China’s public holidays for 2040 yet");
});

test("a busy week has no serious finding, and fits the smallest window", async (app, stage) => {
  await subscribe(stage, "Work", [
    ["Early call", "20270308T0800", "20270308T0845"],
    ["Review", "20270308T1000", "20270308T1100", `LOCATION:${LINK}`, "DESCRIPTION:The deck"],
    ["Interview", "20270308T1030", "20270308T1130"],
    ["Fair", "20270309", "20270312"],
  ]);
  await stage.add("Run every day at 1pm", "Write today", "Read");
  await addTask(stage, "Move house", { due: "2027-03-08", minutes: 600 });
  const findings = [];
  const check = async () => findings.push(...(await findingsOn(app.page)));

  await openWeek(app);
  await app.seeIn("region", "Unscheduled tasks", "Read");
  await check();
  for (const title of ["Review", "Run"]) {
    await slot(app, title)
      .first()
      .click({ position: { x: 40, y: 8 } });
    await app.find("dialog", title);
    await check();
    await app.press("Escape");
  }
  await app.click("button", "Plan my day");
  await app.find("button", "Accept");
  await check();
  await link(app, "Today").click();
  await app.see("Early call");
  await check();
  assert.deepEqual(findings, []);

  await app.page.setViewportSize({ width: 760, height: 520 });
  await link(app, "Week").click();
  await app.find("region", "Timeline");
  const spills = (main) =>
    main.scrollWidth > main.clientWidth || main.scrollHeight > main.clientHeight;
  assert.equal(await app.page.locator("main").evaluate(spills), false);
});
