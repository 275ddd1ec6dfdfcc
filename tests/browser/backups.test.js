import assert from "node:assert/strict";
import { mkdir, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { eventually, test } from "./support/app.js";

test("a backup is previewed and restored, and the restore is undone", async (app, stage) => {
  await stage.add("Early");
  await app.open();
  await app.openSettings("Data");
  await app.see("No backups yet");
  await app.click("button", "Back up now");
  await app.seeIn("region", "Backups", "Made by you");
  await stage.add("Late");

  const restores = app.page.getByRole("button", { name: /^Restore the backup from/ });
  await restores.click();
  await app.seeIn("list", "What would change", "Will be removed: Late");
  await app.screenshot("backup-preview");
  await app.click("button", "Restore");
  await app.seeIn("region", "Backups", "Before a restore");
  await eventually(async () => assert.deepEqual(await stage.titles(), ["Early"]));
  await eventually(async () => {
    const names = await restores.evaluateAll((all) => all.map((button) => button.ariaLabel));
    assert.equal(new Set(names).size, 3);
  });
  await app.screenshot("backup-list");
  await app.click("button", "Undo");
  await app.click("button", "Inbox");
  await app.seeTask("Late");

  const first = (await stage.factotum("backup", "list")).at(-1);
  await stage.factotum("backup", "restore", first.name);
  await stage.tick();
  await app.seeNoTask("Late");
  await app.seeTask("Early");
});

test("a cleaning of the backups that failed is told of and tried again", async (app, stage) => {
  const { id } = await stage.call("add_memory", { text: "My doctor is at Quenzibar" });
  const { name } = await stage.call("back_up");
  // SQLite cannot change a database whose journal it cannot make.
  const obstacle = join(stage.home, "backups", `${name}.db-journal`);
  await mkdir(obstacle);
  await app.open();
  await app.openSettings("Data");
  await stage.call("forget_memory", { id, keep_conversation: false });
  await app.seeIn("region", "Backups", "couldn’t be removed from one of your backups");
  await app.seeIn("region", "Notifications", "couldn’t be removed from one of your backups");
  await app.screenshot("backup-uncleaned");

  await rmdir(obstacle);
  await app.click("button", "Try again");
  await app.seeNo("couldn’t be removed from one of your backups");
  assert((await stage.call("backups")).list[0].restorable);
});
