import assert from "node:assert/strict";
import { test } from "./support/app.js";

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

  await app.click("button", "Tick all");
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
