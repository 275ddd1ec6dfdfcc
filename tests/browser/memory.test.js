import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { calling, eventually, test } from "./support/app.js";

async function filesHolding(stage, marker) {
  const entries = await readdir(stage.home, { recursive: true, withFileTypes: true });
  const holding = [];
  for (const entry of entries.filter((entry) => entry.isFile())) {
    const bytes = await readFile(join(entry.parentPath, entry.name)).catch(() => "");
    if (bytes.includes(marker)) holding.push(entry.name);
  }
  return holding;
}

async function texts(stage) {
  return (await stage.call("memories")).map(({ text }) => text);
}

test("a memory is proposed, saved, recalled, edited and then in no file", async (app, stage) => {
  const first = "My dentist is in Zorblatt Street";
  const edited = "My dentist is in Quillwick Street";
  // Without their capitals, which an index drops.
  const markers = ["orblatt", "uillwick"];
  await app.open();
  await stage.script(calling("remember", { text: first }));
  await app.converse("Remember that I have my teeth done in Zorblatt Street", "Shall I?");
  await app.seeIn("region", "Remember this?", first);
  assert.deepEqual(await texts(stage), []);
  await app.click("button", "Save");
  await app.seeIn("list", "Remembered", first);

  await app.restart();
  await app.see("Shall I?");
  await app.click("button", "New chat");
  await app.seeNo("Shall I?");
  const recalled = await app.converse("where is my dentist?", `“${first}”, you said.`);
  assert(JSON.stringify(recalled).includes(first));
  await app.page.getByText("1 memory included").click();
  await app.seeIn("list", "Memories used", first);

  await app.openScreen("Memories");
  await app.click("button", `Edit “${first}”`);
  await app.submit("Memory text", edited);
  await app.find("listitem", edited);
  const again = await app.converse("where is my dentist now?", "They moved.");
  assert(JSON.stringify(again).includes(edited));
  await stage.call("back_up");
  for (const marker of markers) assert.notDeepEqual(await filesHolding(stage, marker), []);

  await app.click("button", `Delete “${edited}”`);
  await app.seeIn("dialog", "Forget this?", edited);
  await app.click("button", "Forget");
  await app.seeIn("dialog", "Forgotten", "where is my dentist?");
  await app.click("button", "Done");
  await app.see("No memories yet");

  const last = await app.converse("and where is my dentist?", "I do not know.");
  for (const marker of markers) {
    await app.seeNo(marker);
    assert(!JSON.stringify(last).includes(marker));
    await eventually(async () => assert.deepEqual(await filesHolding(stage, marker), []));
  }
});

test("other places lose the words only if ticked, and a file can be deleted", async (app, stage) => {
  const form = "Submit the work from home allowance form";
  const chair = "Buy a chair to work from home";
  await stage.add(form, chair);
  await stage.call("add_memory", { text: "Work from home" });
  await app.open();
  await app.converse("Can I claim tax back if I work from home three days a week?", "Perhaps.");
  const policy = await stage.write("home/workspace/1/policy.pdf", "%PDF-1.4 (Work from home)");
  await app.openScreen("Memories");
  await app.click("button", "Delete “Work from home”");
  await app.seeIn("region", "Cannot be erased", "policy.pdf");
  assert.equal(
    await app.page.getByRole("dialog").getByRole("checkbox", { checked: true }).count(),
    0,
  );

  await app.click("checkbox", chair);
  await app.screenshot("forget-ask");
  await app.click("button", "Forget");
  await app.seeIn("region", "Still on this computer", form);
  assert.deepEqual((await stage.titles()).sort(), ["Buy a chair to […]", form]);
  assert(existsSync(policy));
  await app.screenshot("forget-receipt");
  await app.click("button", "Delete the file “policy.pdf”");
  await app.seeIn("region", "Cannot be erased", "Deleted");
  assert(!existsSync(policy));
});

test("keeping both is the main choice, and a replacement is taken back", async (app, stage) => {
  const allergy = "My daughter is allergic to peanuts";
  await stage.call("add_memory", { text: allergy });
  await app.open();
  await stage.script(
    calling("list_tasks", {}),
    calling("remember", { text: "My daughter is seven" }),
  );
  await app.converse("She turned seven", "Shall I?");
  await app.seeIn("region", "Remember this?", "after reading a result from the tool list_tasks");
  assert.match(await app.get("button", "Keep both").getAttribute("class"), /primary/);
  await app.screenshot("memory-proposal");

  await app.click("button", "Replace");
  await app.seeIn("list", "Remembered", `Replaced ${allergy}`);
  assert.deepEqual(await texts(stage), ["My daughter is seven"]);
  await app.openScreen("Memories");
  await app.screenshot("memory-replaced");
  await app.click("button", `Restore “${allergy}”`);
  await app.find("listitem", allergy);
  assert.deepEqual(await texts(stage), ["My daughter is seven", allergy]);
});

test("“forget that” shows the same choices in the chat, in Chinese too", async (app, stage) => {
  await stage.add("订去上海的车票", "收拾桌上海鲜");
  const { id } = await stage.call("add_memory", { text: "上海" });
  await app.open();
  await stage.script(calling("forget", { memory: id }));
  await app.converse("忘掉上海", "请确认。");
  await app.setPreferences({ language: "zh" });
  await app.click("checkbox", "订去上海的车票");
  await app.screenshot("forget-card");
  await app.click("button", "忘掉");
  await app.find("dialog", "已忘掉");
  assert.deepEqual((await stage.titles()).sort(), ["收拾桌上海鲜", "订去[…]的车票"]);
});

test("ticking all places shows one that was added while the card waited", async (app, stage) => {
  await stage.add("Buy oolong", "Brew oolong");
  const { id } = await stage.call("add_memory", { text: "oolong" });
  await app.open();
  await stage.script(calling("forget", { memory: id }));
  await app.converse("Forget that", "Please confirm.");
  await app.find("checkbox", "Buy oolong");
  await stage.add("Send oolong to Mira");
  await app.click("checkbox", "Select all");
  await app.find("checkbox", "Send oolong to Mira");
});

test("a proposal is saved and pinned with one press", async (app, stage) => {
  await app.open();
  await stage.script(calling("remember", { text: "Mia is allergic to peanuts" }));
  await app.converse("Remember that Mia is allergic to peanuts", "Shall I?");
  await app.click("button", "Save and pin");
  await app.seeIn("list", "Remembered", "Mia is allergic to peanuts");
  await eventually(async () => assert.equal((await stage.call("memories"))[0].pinned, true));
});
