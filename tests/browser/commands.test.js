// Messages that begin with a slash.

import assert from "node:assert/strict";
import { calling, test } from "./support/app.js";

test("a mistyped command stays in the box, with a hint", async (app, stage) => {
  await app.open();
  await app.submit("Message", "/morning-breif");
  await app.see("Did you mean /morning-brief?");
  await app.seeValue("Message", "/morning-breif");
  assert.deepEqual(await stage.requests(), []);
  await app.screenshot("mistyped-command");

  await app.converse("/etc/hosts is what?", "A list of names.");
  await app.seeNo("Did you mean");
});

test("a workflow typed during a handoff runs once the chat is taken back", async (app, stage) => {
  await app.open();
  await stage.script(calling("handoff", { agent: "writer" }));
  await app.converse("let me talk to the writer", "What shall I draft?");
  await app.submit("Message", "/morning-brief");
  await app.see("The agent writer is handling this chat");
  await app.screenshot("workflow-in-handoff");
  await app.page.getByRole("alert").getByRole("button", { name: "Back to the assistant" }).click();
  await app.findNone("status", "Who you are talking to");
  await app.click("button", "Retry");
  await app.see("Nothing is due today");
});
