import assert from "node:assert/strict";
import { test } from "./support/app.js";

test("a model that only claims success is tested, and its failed case opens", async (app, stage) => {
  await stage.script(...Array(60).fill("All done, trust me."));
  await app.open();
  await app.openSettings("Advanced", "Evaluation");
  await app.seeIn("region", "Test this model", "10 cases, about");
  assert.deepEqual(await stage.requests(), [], "the estimate comes before any request");

  await app.click("button", "Start the test");
  await app.seeIn("region", "Scorecard", "Got the job done");
  await app.get("listitem", "en-add-plain").getByRole("button").first().click();
  for (const shown of ["Expected", "No tool was used", "All done, trust me.", "was added"]) {
    await app.seeIn("listitem", "en-add-plain", shown);
  }
  assert.deepEqual(await stage.titles(), []);
});
