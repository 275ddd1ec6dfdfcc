// A workflow's plan, its one confirmation and its steps.

import assert from "node:assert/strict";
import { eventually, test } from "./support/app.js";

const RUN = "Workflow Send parcel";
const CONFIRMATION = "Confirmation needed";

function define(stage, lastStep) {
  return stage.write(
    "home/workflows/send-parcel.yaml",
    `description: Sends a parcel
steps:
  - { id: look, title: Look at today, tool: list_tasks, with: { view: today } }
  - id: send
    title: Call the courier
    tool: run_shell
    with: { command: 'echo {{ look.total }} parcels' }
  - { id: note, title: Make a note, ${lastStep} }
output: The parcel is on its way.
`,
  );
}

/** Waits for the newest run's steps to be in these states, as a screen reader is told them. */
function seeStates(app, states) {
  const marks = app.page.locator(".run-steps").last().locator("[role=img]");
  return eventually(async () => {
    assert.deepEqual(await marks.evaluateAll((all) => all.map((mark) => mark.ariaLabel)), states);
  });
}

test("a workflow is planned, then confirmed once and run", async (app, stage) => {
  await define(stage, "tool: add_task, with: { title: Track the parcel }");
  await app.open();
  await app.openSettings("Advanced", "Workflows");
  await app.click("button", /^Send parcel\s*send-parcel\s*Sends a parcel/);
  await app.click("button", "Dry run");
  await app.seeIn("region", RUN, "Nothing was changed");
  await seeStates(app, ["Done", "Planned", "Planned"]);

  await app.fill("Message", "/send");
  await app.seeIn("listbox", "Suggestions", "/send-parcel");
  await app.submit("Message", "/send-parcel");
  await app.seeIn("region", CONFIRMATION, "Call the courier");
  await app.seeIn("region", CONFIRMATION, "value1='0'");
  await app.seeIn("region", RUN, "Waiting for you");
  assert.deepEqual(await stage.titles(), []);

  await app.click("button", "Cancel");
  await app.see("The workflow's plan was not confirmed");
  assert.equal(await app.page.getByRole("alert").count(), 0);

  await app.submit("Message", "/send-parcel");
  await app.click("button", "Go ahead");
  await app.see("The parcel is on its way.");
  await app.click("button", /^Send parcel\s*Finished/);
  await seeStates(app, ["Done", "Done", "Done"]);
  assert.deepEqual(await stage.titles(), ["Track the parcel"]);
});

test("a failed workflow shows what did and did not happen", async (app, stage) => {
  await define(stage, "tool: edit_file, with: { path: absent.txt, old_text: a, new_text: b }");
  await app.open();
  await app.fill("Message", "/send-parcel");
  await app.click("button", "Send");
  await app.click("button", "Go ahead");

  await app.seeIn("region", RUN, "Did not finish");
  await seeStates(app, ["Done", "Done", "Failed"]);
  await app.seeIn("region", RUN, "absent.txt");
  await app.seeIn("region", "Receipt", "Cannot be undone");
});
