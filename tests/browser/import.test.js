import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "./support/app.js";

const TARGET = process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "../../target");
const PYTHON = join(TARGET, "peers/python/bin/python");

const FILE = `title,project,due
Take pill,,2027-03-09 08:00
Take pill,,2027-03-09 20:00
Book hotel,Trips,
Water the ferns,,
`;

test("an import names the tasks that are here, and adds those that are ticked", async (app, stage) => {
  await stage.add("Take pill tomorrow 8am", "Book hotel #Trips");
  await app.open();
  await app.openSettings("Data");
  app.choices.push(await stage.write("week.csv", FILE));
  await app.page.getByRole("button", { name: "Import…" }).first().click();
  await app.see("2 tasks to add");
  await app.seeIn("list", "Already here", "Book hotel");

  await app.click("button", "Select all");
  await app.see("4 tasks to add");
  await app.click("checkbox", "Take pill");
  await app.see("3 tasks to add");
  await app.screenshot("import-twins");
  await app.click("button", "Import 3 tasks");
  await app.see("Imported 3 tasks");
  const titles = ["Take pill", "Book hotel", "Take pill", "Book hotel", "Water the ferns"];
  assert.deepEqual(await stage.titles(), titles);

  await app.click("button", "Undo");
  await app.seeNoTask("Water the ferns");
  assert.deepEqual(await stage.titles(), titles.slice(0, 2));
});

async function choose(app, path) {
  await app.open();
  await app.openSettings("Data");
  app.choices.push(path);
  await app.page.getByRole("button", { name: "Import…" }).first().click();
}

const column = (app, name) => app.page.getByRole("combobox", { name, exact: true });

test("a workbook's preview shows what each column was taken for, and lets it be changed", async (app, stage) => {
  const path = await stage.write("三月计划.xlsx", "");
  execFileSync(PYTHON, [join(import.meta.dirname, "../peers/work_plan.py"), path]);
  await choose(app, path);
  await app.see("3 tasks to add");
  assert.equal(await column(app, "完成时间").inputValue(), "due");
  await app.seeIn("list", "Columns", "Guessed");
  await app.screenshot("import-columns");

  await column(app, "Sheet").selectOption("三月");
  await app.see("2 tasks to add");
  await column(app, "责任部门").selectOption("project");
  await app.seeIn("list", "2 tasks to add", "后勤");
  assert.equal(await column(app, "项目").inputValue(), "other");
  await app.click("button", "Import 2 tasks");
  await app.see("Imported 2 tasks");
  const { projects } = await stage.call("overview", {});
  assert.deepEqual(
    projects.map((project) => project.name),
    ["后勤"],
  );

  await app.setPreferences({ language: "zh", theme: "dark" });
  await app.click("button", "设置");
  await app.click("button", "数据");
  app.choices.push(path);
  await app.page.getByRole("button", { name: "导入…" }).first().click();
  await app.see("其中 2 列是推测的");
  await app.screenshot("import-columns-zh");
});

test("a table with no known header asks which column holds the titles", async (app, stage) => {
  await choose(app, await stage.write("liste.csv", "Aufgabe;Termin\nMilch holen;01/04/2027\n"));
  await app.see("Which column contains the task titles?");
  await app.screenshot("import-no-header");
  await column(app, "Aufgabe").selectOption("title");
  await app.click("button", "Day first (3/4 is 3 April)");
  await app.click("button", "Import 1 task");
  await app.see("Imported 1 task");
  assert.deepEqual(await stage.titles(), ["Milch holen"]);
});

test("a wide table fits a small window, and a choice that fails can be taken back", async (app, stage) => {
  const more = Array.from({ length: 37 }, (_, index) => `Reading ${index}`);
  const rows = [
    ["Task", "Due", "Code", ...more],
    ["Count stock", "2027-04-01", "1/2/27", ...more],
  ];
  await choose(app, await stage.write("wide.csv", rows.join("\n")));
  await app.page.setViewportSize({ width: 720, height: 480 });
  await app.see("1 task to add");
  await app.screenshot("import-wide");

  await column(app, "Code").selectOption("due");
  await app.see("Day first (3/4 is 3 April)");
  const answer = await app.page.getByRole("button", { name: "Day first" }).boundingBox();
  const cancel = await app.page.getByRole("button", { name: "Cancel" }).boundingBox();
  assert.ok(answer.y + answer.height < cancel.y, "the question is not behind the buttons");
  assert.equal(await column(app, "Due").inputValue(), "other");
  await app.screenshot("import-wide-failure");
  await column(app, "Due").selectOption("due");
  await app.see("Import 1 task");
  assert.equal(await column(app, "Code").inputValue(), "other");
  await app.click("button", "Cancel");
  assert.deepEqual(await stage.titles(), []);
});
