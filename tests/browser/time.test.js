// A task's length and work time, fixed moments, and the settings for the day.

import assert from "node:assert/strict";
import { calling, eventually, test } from "./support/app.js";
import { findingsOn } from "./support/audit.js";
import { link, row, seeOutline, select } from "./support/lists.js";

async function show(app, list, tasks) {
  for (const fields of tasks) await app.stage.call("add_task", { fields });
  await app.open();
  await link(app, list).click();
}

function seeStored(stage, field, values) {
  return eventually(async () => {
    const tasks = (await stage.tasks()).sort((a, b) => a.id - b.id);
    assert.deepEqual(
      tasks.map((task) => task[field]),
      values,
    );
  });
}

/** Times are written with narrow spaces. */
function seeWords(locator, words) {
  return eventually(async () => {
    const shown = (await locator.innerText()).replace(/\s+/g, " ");
    assert(shown.includes(words), `“${words}” is not in: ${shown}`);
  });
}

async function type(app, picker, words) {
  await app.get("combobox", picker).fill(words);
  await app.press("Enter");
  await app.findNone("combobox", picker);
}

const LANGUAGES = {
  en: {
    inbox: "Inbox",
    upcoming: "Upcoming",
    work: "Work time",
    length: "Length",
    pinned: "Pinned",
    typedWork: "tomorrow 10am",
    typedLength: "1.5 hours",
    block: "10:00 – 11:30 AM",
    newTask: "New task",
    line: "Essay due March 19, work on it Tuesday at 10 for 45 minutes, remind me 30 min before",
    chips: ["Fri, Mar 19", "Work on it Tue, Mar 9, 10:00", "30 minutes before the work time"],
  },
  zh: {
    inbox: "收件箱",
    upcoming: "即将到来",
    work: "安排时间",
    length: "时长",
    pinned: "锁定时间",
    typedWork: "明天上午10点",
    typedLength: "一个半小时",
    block: "11:30",
    newTask: "新任务",
    line: "明天下午2点到4点开会 提前30分钟提醒我",
    chips: ["3月9日", "16:00", "提前 30 分钟"],
  },
};

for (const [language, words] of Object.entries(LANGUAGES)) {
  const theme = language === "en" ? "light" : "dark";

  test(`an open task takes a work time and a length, and keeps its deadline (${language})`, async (app, stage) => {
    await app.setPreferences({ language, theme });
    await show(app, words.inbox, [{ title: "Essay", due: "2027-03-19" }]);
    await app.click("button", "Essay");
    await app.click("button", words.work);
    await app.find("combobox", words.work);
    await app.screenshot(`time-work-picker-${language}`);
    assert.deepEqual(await findingsOn(app.page), []);
    await app.setPreferences({ theme });
    await type(app, words.work, words.typedWork);
    await app.click("button", words.length);
    await type(app, words.length, words.typedLength);
    await seeStored(stage, "work_at", ["2027-03-09T10:00"]);
    await seeStored(stage, "minutes", [90]);
    await app.click("button", words.pinned);
    await seeStored(stage, "pinned", [false]);
    await app.screenshot(`time-editor-${language}`);

    await app.restart();
    await link(app, words.upcoming).click();
    await seeWords(row(app, "Essay"), words.block);
    await seeStored(stage, "due", ["2027-03-19"]);
  });

  test(`quick add shows what it read of times and reminders (${language})`, async (app, stage) => {
    await app.setPreferences({ language, theme });
    await show(app, words.upcoming, [
      { title: "Workshop", due: "2027-03-09T09:30", minutes: 90 },
      { title: "Slides", due: "2027-03-12", work_at: "2027-03-09T13:00", minutes: 45 },
      { title: "Call Tokyo", due: "2027-03-09 3pm PT" },
      { title: "Read", due: "2027-03-10", minutes: 20 },
    ]);
    await app.page.getByLabel(words.newTask, { exact: true }).fill(words.line);
    for (const chip of words.chips) await seeWords(app.page.locator("body"), chip);
    await app.screenshot(`time-chips-${language}`);
    await app.press("Enter");
    await eventually(async () => assert.equal((await stage.tasks()).length, 5));
  });
}

test("a repeat's chip shows the time that was typed with it", async (app) => {
  await show(app, "Inbox", []);
  await app.page.getByLabel("New task", { exact: true }).fill("Gym MWF 7-8am");
  await seeWords(app.page.locator(".quick-add-below"), "Friday · 7:00 – 8:00 AM");
});

test("an overdue task does not also list the block that it missed", async (app) => {
  await show(app, "Today", [
    { title: "Essay", due: "2027-03-05", work_at: "2027-03-04T10:00" },
    { title: "Slides", due: "2027-03-05", work_at: "2027-03-08T10:00" },
  ]);
  await seeWords(row(app, "Slides"), "Today 10:00 AM Deadline Mar 5");
  assert.doesNotMatch(await row(app, "Essay").innerText(), /10:00/);
});

test("a day picked for work waits for its time, and a bad length changes nothing", async (app, stage) => {
  await show(app, "Inbox", [{ title: "Essay" }]);
  await select(app, "Essay");
  await app.press("b");
  await app.click("button", "Friday, March 12, 2027");
  await app.page.getByRole("option", { name: /Friday 1:00/ }).waitFor();
  await app.page.keyboard.type("15:00-16:00");
  await app.press("Enter");
  await seeStored(stage, "work_at", ["2027-03-12T15:00"]);
  await app.see("Scheduled “Essay”");

  await app.press("Shift+B");
  await app.get("combobox", "Length").fill("3 days");
  await app.press("Enter");
  await app.see("is not a length of time between 1 minute and 24 hours");
  await app.press("Escape");
  await seeStored(stage, "minutes", [60]);
});

test("several tasks take a length and a work time together, each as one Undo", async (app, stage) => {
  await show(app, "Inbox", [{ title: "Essay" }, { title: "Slides" }]);
  await select(app, "Essay", "Slides");
  await app.press("Shift+B");
  await app.click("option", "45 min");
  await seeWords(row(app, "Slides"), "45 min");
  await app.press("b");
  await app.page.getByRole("option", { name: /Today 1:00/ }).click();
  await link(app, "Today").click();
  await seeWords(row(app, "Essay"), "1:00 – 1:45 PM");
  await app.press("Control+z");
  await seeStored(stage, "work_at", [null, null]);
  await seeStored(stage, "minutes", [45, 45]);
});

test("a fixed moment shows its zone, and can be unfixed", async (app, stage) => {
  await show(app, "Today", [{ title: "Call", due: "today 2pm PT" }]);
  await app.find("img", "Fixed in Los Angeles time");
  await select(app, "Call");
  await app.press("d");
  await app.find("option", "Stop following Los Angeles time");
  await app.screenshot("time-unfix");
  await app.click("option", "Stop following Los Angeles time");
  await app.findNone("img", "Fixed in Los Angeles time");
  await seeStored(stage, "due", ["2027-03-08T17:00"]);
});

test("a work time has reminders of its own, which the others leave alone", async (app, stage) => {
  await show(app, "Inbox", [{ title: "Essay", due: "2027-03-19", work_at: "2027-03-09T10:00" }]);
  await select(app, "Essay");
  await app.press("Shift+R");
  await app.click("option", "1 day before");
  const reminders = [
    { kind: "before_work", minutes: 0 },
    { kind: "before", minutes: 1440 },
  ];
  await seeStored(stage, "reminders", [reminders]);
});

test("a receipt gives a new task's work time and length", async (app, stage) => {
  await show(app, "Upcoming", []);
  const task = { title: "Essay", due: "2027-03-19", work_at: "tue 10am", minutes: 45 };
  await stage.script(calling("add_task", task));
  await app.converse("Essay due the 19th, work on it Tuesday at 10 for 45 minutes", "It is in.");
  await seeWords(app.get("region", "Receipt"), "45 min");
  await seeWords(app.get("region", "Receipt"), "Work time Tomorrow 10:00 AM");
  await app.screenshot("time-receipt");
});

test("the day's settings take effect at once, and outlast a restart", async (app, stage) => {
  await show(app, "Today", [{ title: "Call", due: "2027-03-08T15:00" }]);
  await seeWords(row(app, "Call"), "3:00 PM");
  await app.openSettings("Your day");
  await app.select("Clock", "24-hour (15:00)");
  await app.select("First day of the week", "Sunday");
  await app.select("Default reminder", "10 min before");
  await app.select("Start of span 2", "14:00");
  await app.click("button", "Add hours");
  await app.find("combobox", "Start of span 3");
  await app.screenshot("time-settings-en");
  assert.deepEqual(await findingsOn(app.page), []);

  await app.restart();
  await link(app, "Today").click();
  await seeOutline(app, "[Today] Call");
  await seeWords(row(app, "Call"), "15:00");
  await select(app, "Call");
  await app.press("d");
  await seeWords(app.page.locator(".picker .calendar-days"), "S M T W T F S");
  await app.page.getByRole("option", { name: /Next week.*Mon, Mar 15/ }).waitFor();
  await app.press("Escape");
  await app.press("b");
  await app.click("option", "Today 14:00");
  const reminders = [
    { kind: "before", minutes: 0 },
    { kind: "before_work", minutes: 10 },
  ];
  await seeStored(stage, "reminders", [reminders]);

  await app.openSettings("Your day");
  await app.select("Clock", "12-hour (3:00 PM)");
  await app.setPreferences({ language: "zh", theme: "dark" });
  await seeWords(app.get("region", "工作时间"), "下午2:00");
  await app.screenshot("time-settings-zh");
});
