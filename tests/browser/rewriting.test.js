import assert from "node:assert/strict";
import { calling, eventually, test } from "./support/app.js";

const first = (app, name) => app.page.getByRole("button", { name, exact: true }).first();

test("Regenerate asks before later messages go, and keeps them if it fails", async (app, stage) => {
  await app.open();
  await app.converse("Where shall we go?", "To Oslo.");
  await app.converse("And then?", "To Bergen.");

  await first(app, "Regenerate").click();
  await app.seeIn("dialog", "Replace the chat from here?", "your later message");
  await app.screenshot("regenerate-asks");
  await app.click("button", "Cancel");
  assert.equal((await stage.requests()).length, 2);

  await stage.script({ status: 500, text: "Overloaded" }, "To Lisbon.");
  await first(app, "Regenerate").click();
  await app.click("button", "Replace");
  await app.see("The earlier replies are kept");
  await app.see("To Bergen.");
  await app.screenshot("regenerate-failed");

  await app.click("button", "Retry");
  await app.see("To Lisbon.");
  await app.seeNo("To Oslo.");
  await app.seeNo("And then?");
});

test("Continue goes on from the words that were stopped", async (app, stage) => {
  await app.open();
  await stage.script({ text: "Oslo first, and the rest is unsaid", held: true }, "then Bergen.");
  await app.submit("Message", "Plan the trip");
  await app.see("Oslo first,");
  await app.click("button", "Stop");
  await app.click("button", "Continue");
  await app.see("Oslo first, then Bergen.");
});

test("an edit outlasts hiding the pane and a restart", async (app, stage) => {
  await app.open();
  await app.converse("Where shall we go?", "To Oslo.");
  await app.click("button", "Edit and resend");
  await app.fill("Edited message", "Where shall we go in June?");

  await app.click("button", "Hide the assistant");
  await app.press("Control+j");
  await app.seeValue("Edited message", "Where shall we go in June?");
  await eventually(async () => assert.match((await stage.call("turn", { id: "1" })).edit, /June/));
  await app.restart();
  await app.seeValue("Edited message", "Where shall we go in June?");

  await stage.script("To Lisbon.");
  await app.click("button", "Resend");
  await app.see("To Lisbon.");
  await app.findNone("textbox", "Edited message");
});

test("eleven attachments outlast a restart", async (app, stage) => {
  await app.open();
  const files = Array.from({ length: 11 }, (_, index) => ({
    name: `page-${index + 1}.txt`,
    mimeType: "text/plain",
    buffer: Buffer.from(`Page ${index + 1}`),
  }));
  await app.page.locator(".composer input[type=file]").setInputFiles(files);
  await eventually(async () => assert.equal((await stage.call("draft_files")).length, 11));
  await app.restart();
  await app.find("button", "Remove page-11.txt");
});

test("deleting a chat names its files, and offers to save them", async (app, stage) => {
  await app.open();
  await stage.script(calling("write_file", { path: "packing.md", content: "Socks" }));
  await app.converse("Pack", "I wrote a summary.");
  await app.click("button", "Saved chats");
  await app.page.getByRole("list", { name: "Saved chats" }).getByRole("button").last().click();
  await app.click("menuitem", "Delete…");

  await app.seeIn("dialog", "Delete chat", "This file will also be deleted");
  await app.find("button", "Save a copy of packing.md");
  await app.screenshot("delete-chat");
  await app.click("button", "Delete");
  await app.see("No chats yet");
});

test("chat search finds the start of a word, and a word in a receipt", async (app, stage) => {
  await app.open();
  await stage.script(calling("add_task", { title: "Renew passport" }));
  await app.converse("Note that", "Here is a summary.");
  await app.click("button", "Saved chats");
  for (const [query, found] of [
    ["summ", "Here is a summary."],
    ["passp", "Renew passport"],
  ]) {
    await app.page.getByLabel("Search chats").fill(query);
    await app.seeIn("list", "Matching messages", found);
  }
});
