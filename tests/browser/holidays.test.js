// China's public holidays: the setting, added tables, the marks in a month, and exports.

import assert from "node:assert/strict";
import { join } from "node:path";
import { eventually, test } from "./support/app.js";
import { link, select } from "./support/lists.js";

const TABLE = "2028-01-01 to 2028-01-03 off 元旦\n2028-01-08 work 元旦\n";

test("a year with no table says so until one is added", async (app, stage) => {
  await stage.setTime("2028-01-02T09:00");
  await app.open();
  await app.openSettings("Your day");
  await app.seeIn("region", "Public holidays", "means Monday to Friday");
  await app.findNone("button", "Add a holiday schedule…");
  await app.select("Workdays", "China’s holidays");
  await app.see("There is no holiday schedule for 2028");

  await app.click("button", "Add a holiday schedule…");
  app.choices.push(await stage.write("bad.txt", "2028-01-01 off\n2028-02-30 off\n"));
  await app.click("button", "Add a holiday schedule…");
  await app.see("Line 2 (“2028-02-30 off”) has a date that does not exist.");
  await app.get("region", "Public holidays").scrollIntoViewIfNeeded();
  await app.screenshot("holidays-refused");

  app.choices.push(await stage.write("2028.txt", TABLE));
  await app.click("button", "Add a holiday schedule…");
  await app.see("3 days off, 1 make-up workday");
  await app.seeNo("does not exist");
  await app.seeNo("There is no holiday schedule");
  await app.screenshot("holidays-en");

  await app.restart();
  await app.setPreferences({ language: "zh", theme: "dark" });
  await app.click("button", "设置");
  await app.click("button", "日程与时间");
  await app.see("2028 年（自行添加）");
  await app.get("region", "法定节假日").scrollIntoViewIfNeeded();
  await app.screenshot("holidays-zh");
  await app.click("button", "移除 2028 年的节假日安排");
  await app.see("没有 2028 年的节假日安排");
});

test("a month marks days off and make-up workdays, and a workday repeat follows them", async (app, stage) => {
  await stage.setTime("2027-04-30T08:00");
  await stage.call("follow_holidays", { in_china: true });
  await stage.add("每个工作日打卡");
  await app.open();
  await link(app, "Today").click();
  await app.click("checkbox", "Complete “打卡”");
  await eventually(async () => assert.equal((await stage.tasks())[0].due, "2027-05-06"));

  await link(app, "All").click();
  await select(app, "打卡");
  await app.press("d");
  await app.seeIn("button", "Monday, May 3, 2027", "休");
  await app.seeIn("button", "Saturday, May 8, 2027", "班");
  const title = await app.get("button", "Saturday, May 8, 2027").getAttribute("title");
  assert.equal(title, "Make-up workday for Labour Day");
  await app.screenshot("holidays-month");
  for (let month = 0; month < 8; month++) await app.click("button", "Next month");
  await app.see("No holiday schedule for 2028 yet.");
});

test("an export names the tasks whose repeats its format cannot hold", async (app, stage) => {
  const repeat = "RSCALE=CHINESE;FREQ=YEARLY;BYMONTH=8;BYMONTHDAY=15";
  await stage.call("add_task", { fields: { title: "Mooncakes", repeat } });
  await app.open();
  const exportAs = async (format) => {
    app.choices.push(join(stage.scratch, "tasks.out"));
    await app.press("Control+k");
    await app.page.keyboard.type(`Export ${format}`);
    await app.page.getByRole("option", { name: format }).first().click();
  };
  await exportAs("todo.txt");
  await app.see("“Mooncakes” will repeat only in Factotum.");
  await app.screenshot("export-warning");
  await exportAs("CSV");
  await app.seeNo("will repeat only in Factotum");
});
