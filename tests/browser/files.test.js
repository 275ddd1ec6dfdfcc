import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { calling, eventually, test } from "./support/app.js";

test("attached meeting notes outlast a restart and become tasks", async (app, stage) => {
  const notes = await stage.write("周会 notes.md", "- I will send the budget.\n");
  const broken = await stage.write("scan.pdf", "%PDF-1.7 and no more");
  await app.open();
  await app.page.locator("input[type=file]").setInputFiles([notes, broken]);
  await app.see("scan.pdf is damaged");
  await app.findNone("button", "Remove scan.pdf");
  await app.get("textbox", "Message").fill("make tasks from these notes");
  assert.deepEqual(await stage.requests(), []);

  await eventually(async () => {
    assert.notEqual(await stage.call("draft"), "");
    const names = (await stage.call("draft_files")).map(({ name }) => name);
    assert.deepEqual(names, ["周会 notes.md"]);
  });
  await app.restart();
  await stage.script(calling("add_task", { title: "Send the budget" }), "One task came of it.");
  await app.seeIn("list", "Attachments", "周会 notes.md");
  await app.click("button", "Send");
  await app.see("One task came of it.");
  await app.seeTask("Send the budget");
  await app.find("button", "Open 周会 notes.md");
  await app.findNone("list", "Attachments");
  assert.match(JSON.stringify((await stage.requests())[0]), /I will send the budget/);
});

const sample = (name) => readFile(new URL(`../core/notes/files/${name}`, import.meta.url));

test("what cannot be read is said on attaching, and by a search", async (app, stage) => {
  const paths = [];
  for (const name of ["locked.pdf", "part-scanned.pdf", "plan.ods"])
    paths.push(await stage.write(`Fair/${name}`, await sample(name)));
  await stage.call("grant_folder", {
    grant: { path: dirname(paths[0]), writable: false, indexed: false },
  });
  await stage.script(calling("search_files", { query: "场地" }), "It is in plan.ods.");
  await app.open();
  await app.submit("Message", "which file mentions the venue?");
  await app.see("It is in plan.ods.");
  await app.see("Not everything could be searched");
  await app.see("locked.pdf is protected by a password.");

  await app.page.locator("input[type=file]").setInputFiles(paths);
  await app.see("Save a copy without the password.");
  await app.see("The rest of the file can be read.");
  await app.findNone("button", "Remove locked.pdf");
  await app.screenshot("unread-files");
  await app.setPreferences({ language: "zh", theme: "dark" });
  await app.see("其余内容可以读取。");
  await app.screenshot("unread-files-zh");
  await app.click("button", "移除 part-scanned.pdf");
  await eventually(async () => assert(!(await app.text()).includes("其余内容可以读取。")));
});

test("files that are still being read can be removed or sent, and nothing goes unsaid", async (app, stage) => {
  const paths = [];
  for (const name of ["locked.pdf", "part-scanned.pdf", "marked-locked.pdf"])
    paths.push(await stage.write(name, await sample(name)));
  await stage.script("It is a cover letter.");
  await app.open();
  const hold = () => {
    const held = {};
    held.promise = new Promise((resolve) => Object.assign(held, { resolve }));
    return held;
  };
  let checked = hold();
  await app.page.route("**/*", async (route) => {
    if (route.request().postData()?.includes("check_upload")) await checked.promise;
    await route.continue();
  });
  const choose = (files) => app.page.locator("input[type=file]").setInputFiles(files);

  await choose(paths);
  await app.click("button", "Remove marked-locked.pdf");
  await app.screenshot("files-being-read");
  await app.submit("Message", "what is this?");
  await app.see("locked.pdf is protected by a password.");
  checked.resolve();
  await app.findNone("button", "Remove locked.pdf");
  await app.seeValue("Message", "what is this?");
  assert(!(await app.text()).includes("marked-locked.pdf"));
  assert.deepEqual(await stage.requests(), []);
  await app.click("button", "Remove part-scanned.pdf");

  checked = hold();
  await choose([paths[1]]);
  await app.seeIn("list", "Attachments", "part-scanned.pdf");
  await app.click("button", "Send");
  await app.see("It is a cover letter.");
  checked.resolve();
  await app.see("Pages 2–3 of part-scanned.pdf are scans");
  await app.screenshot("sent-before-read");

  checked = hold();
  await choose([paths[0]]);
  await app.seeIn("list", "Attachments", "locked.pdf");
  const [{ id: chat }] = await stage.call("chats");
  const drafted = async () => (await stage.call("draft_files", { chat })).length;
  await eventually(async () => assert.equal(await drafted(), 1));
  await app.click("button", "New chat");
  checked.resolve();
  await eventually(async () => assert.equal(await drafted(), 0));
  await app.seeNo("locked.pdf");
});

test("an edit in a granted folder shows its diff first, and can be undone", async (app, stage) => {
  const before = "# Budget\nRent: 900\nFood: 300\n";
  const path = await stage.write("Household/budget.md", before);
  const edit = { path, old_text: "Rent: 900", new_text: "Rent: 950" };
  await stage.script(calling("edit_file", edit), "The rent is up to date.");
  await stage.call("grant_folder", {
    grant: { path: dirname(path), writable: false, indexed: false },
  });
  await app.open();
  await app.openSettings("Folders");
  await app.select("Access", "Read and write");
  await app.see("The assistant shows you each edit before making it.");

  await app.submit("Message", "edit the file budget.md: the rent is now 950");
  await app.see("wants to change “budget.md”");
  const diff = app.page.getByLabel("Changes to the file");
  assert.deepEqual(await diff.locator("del").allTextContents(), ["Rent: 900"]);
  assert.deepEqual(await diff.locator("ins").allTextContents(), ["Rent: 950"]);
  assert.equal(await readFile(path, "utf8"), before);

  await app.click("button", "Allow once");
  await app.seeIn("list", "Files from this reply", "budget.md");
  assert.equal(await readFile(path, "utf8"), before.replace("900", "950"));

  await app.click("button", "Undo");
  await app.findNone("list", "Files from this reply");
  assert.equal(await readFile(path, "utf8"), before);

  await app.click("button", "Stop sharing Household");
  await app.see("No folders yet.");
});
