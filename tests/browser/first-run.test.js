import assert from "node:assert/strict";
import { test } from "./support/app.js";
import { findingsOn } from "./support/audit.js";

const FIRST_RUN = { firstRun: true };
const CALENDAR = [
  "BEGIN:VCALENDAR",
  "VERSION:2.0",
  "X-WR-CALNAME:Team",
  "BEGIN:VEVENT",
  "UID:review",
  "DTSTART:20270308T150000",
  "SUMMARY:Review",
  "END:VEVENT",
  "END:VCALENDAR",
].join("\r\n");

function seeStep(app, name) {
  const current = app.get("list", "Setup steps").locator("[aria-current=step]");
  return current.filter({ hasText: name }).waitFor();
}

function saveProvider(stage) {
  const draft = { preset: "custom", base_url: stage.modelAddress, model: "scripted" };
  return stage.call("save_provider", { draft });
}

async function openAfterSkipping(app) {
  await app.open();
  await app.click("button", "Skip setup");
  await app.see("Add your first task");
}

test(
  "a running Ollama is offered with the models that can use tools",
  async (app, stage) => {
    await stage.setOllama({ models: ["chatter:1b", "doer:4b"], without_tools: ["chatter:1b"] });
    await app.open();
    await app.see("Ollama is running");
    await app.click("button", "Connect a provider");
    await app.seeValue("Address", stage.modelAddress);
    await app.seeValue("Model", "doer:4b");
    await app.seeNo("chatter:1b");
    await app.click("button", "Save");
    await app.click("button", "Skip setup");

    assert.equal((await app.converse("hello", "Good morning.")).model, "doer:4b");
  },
  FIRST_RUN,
);

test(
  "an empty Ollama is offered a download with progress",
  async (app, stage) => {
    const quarter = { status: "pulling", digest: "aa", total: 80e6, completed: 20e6 };
    await stage.setOllama({ pull: [quarter, { status: "success" }] });
    await app.open();
    await app.click("button", "Connect a provider");
    await app.see("None of its models can use tools");
    const download = app.get("button", /^Download /);
    const model = (await download.innerText()).replace("Download ", "");
    await download.click();
    await app.see("20 of 80 MB");

    await stage.setOllama({ models: [model] });
    await stage.release();
    await app.seeValue("Model", model);
  },
  FIRST_RUN,
);

test(
  "the choices appear together, so that none moves under the pointer",
  async (app) => {
    let answer;
    const held = new Promise((resume) => {
      answer = resume;
    });
    await app.context.route("**/call", async (route) => {
      if (route.request().postDataJSON().name === "built_in_models") await held;
      await route.continue();
    });
    await app.open();
    await app.see("Welcome to Factotum");
    await app.seeNo("Skip setup");
    answer();
    await app.find("button", "Download and continue");
    await app.find("button", "Skip setup");
  },
  FIRST_RUN,
);

test(
  "after skipping, the chat box adds a task",
  async (app, stage) => {
    await app.open();
    await app.click("button", "Skip setup");
    await app.click("button", "Set up the assistant");
    await app.fill("Message", "Water the ferns p1");
    await app.click("button", "Add as a task");

    await app.seeTask("Water the ferns");
    assert.equal((await stage.tasks())[0].priority, "high");
  },
  FIRST_RUN,
);

test(
  "three steps connect a provider, bring tasks and add a calendar, and are never seen again",
  async (app, stage) => {
    await stage.setOllama({ models: ["doer:4b"] });
    await app.open();
    await app.seeIn("region", "Your own provider", "API key, a kind of password");
    await app.seeIn("region", "Your own provider", "charges for what you use");
    await app.click("button", "Connect a provider");
    await app.seeValue("Model", "doer:4b");
    await app.click("button", "Save");

    await seeStep(app, "Tasks");
    app.choices.push(await stage.write("todo.txt", "Pay rent\nCall Li\n"));
    await app.click("button", "Choose a file…");
    await app.click("button", /^Import 2/);
    await app.see("You have 2 open tasks");
    await app.click("button", "Continue");

    await seeStep(app, "Calendar");
    app.choices.push(await stage.write("team.ics", CALENDAR));
    await app.click("button", "Add a file…");
    await app.see("Team · 1 event");
    await app.click("button", "Start using Factotum");

    await app.seeTask("Pay rent");
    await app.get("textbox", "Message").and(app.page.locator(":focus")).waitFor();
    await app.restart();
    await app.seeTask("Call Li");
  },
  FIRST_RUN,
);

test(
  "quitting half way resumes at that step, and Back edits the provider rather than adding another",
  async (app, stage) => {
    await saveProvider(stage);
    await app.open();
    await app.click("button", "Continue");
    await seeStep(app, "Tasks");
    await app.restart();
    await seeStep(app, "Tasks");

    await app.click("button", "Back");
    await app.click("button", "Edit…");
    await app.fill("Name", "Studio");
    await app.click("button", "Save");
    await seeStep(app, "Tasks");
    const { saved } = await stage.call("providers");
    assert.deepEqual(
      saved.map(({ name }) => name),
      ["Studio"],
    );
  },
  FIRST_RUN,
);

test(
  "the steps can be taken by keyboard, and the language changed at any of them",
  async (app) => {
    await app.open();
    await app.get("button", "Skip this step").press("Enter");
    await app.get("heading", "Bring your tasks").and(app.page.locator(":focus")).waitFor();
    await app.press("Shift+Tab");
    await app.press("Enter");
    await app.see("导入你的任务");
    await app.get("button", "跳过这一步").press("Enter");
    await app.get("button", "开始使用 Factotum").press("Enter");
    await app.see("添加第一项任务");
    await app.page.keyboard.type("Milk\n");
    await app.find("checkbox", /Milk/);
  },
  FIRST_RUN,
);

test(
  "a bad file or address is explained, and the step stays",
  async (app, stage) => {
    await app.open();
    await app.click("button", "Skip this step");
    app.choices.push(await stage.write("tasks.json", '[{"description": '));
    await app.click("button", "Choose a file…");
    await app.see("not a task in valid JSON");
    await app.click("button", "Cancel");
    await app.click("button", "Skip this step");

    app.choices.push(await stage.write("notes.ics", "Not a calendar"));
    await app.click("button", "Add a file…");
    await app.see("This is not a calendar");
    await app.click("button", "Subscribe…");
    await app.submit("Address", "not an address");
    await app.see("valid calendar address");
    await app.click("button", "Cancel");
    await seeStep(app, "Calendar");
    assert.deepEqual([await stage.titles(), await stage.call("calendars")], [[], []]);
  },
  FIRST_RUN,
);

test(
  "a calendar service that needs Sync leads there",
  async (app) => {
    await app.open();
    await app.click("button", "Skip this step");
    await app.click("button", "Skip this step");
    await app.click("button", "Subscribe…");
    await app.click("button", /Feishu/);
    await app.get("dialog").getByRole("button", { name: /Sync/ }).click();
    await app.find("button", "Connect an account…");
  },
  FIRST_RUN,
);

test(
  "a download that fails offers a mirror at the next step, and is still there after a restart",
  async (app, stage) => {
    await stage.call("download_search_model");
    await stage.failNextDownload();
    await app.open();
    await app.click("button", "Download and continue");
    await seeStep(app, "Tasks");
    await app.find("alert");
    await app.find("textbox", "Mirror or folder");
    assert.deepEqual(await findingsOn(app.page), []);

    await app.restart();
    await seeStep(app, "Tasks");
    await app.find("region", "The built-in model’s progress");
  },
  { firstRun: true, mirror: true },
);

test(
  "the first screen has examples that add a task, and then makes way for the list",
  async (app, stage) => {
    await openAfterSkipping(app);
    await app.click("button", "Add “Send the report Friday #Work p1”");
    await app.seeTask("Send the report");
    const [{ id, due, project, priority }] = await stage.tasks();
    assert.deepEqual([due, project, priority], ["2027-03-12", "Work", "high"]);

    await stage.call("delete_tasks", { ids: [id] });
    await app.seeNoTask("Send the report");
    await app.click("button", "Inbox");
    await app.see("Your inbox is clear");
  },
  FIRST_RUN,
);

test(
  "with no model the pane is closed but a key away, and it opens when there is one",
  async (app, stage) => {
    await openAfterSkipping(app);
    await app.findNone("complementary", "Assistant");
    await app.press("Control+j");
    await app.see("Set up your assistant");
    await app.restart();
    await app.click("button", "Saved chats");
    await app.click("button", "Hide the assistant");

    await saveProvider(stage);
    await app.find("complementary", "Assistant");
    await app.click("button", "Hide the assistant");
    await app.restart();
    await app.find("button", "Show the assistant");
    await app.findNone("complementary", "Assistant");
  },
  FIRST_RUN,
);

test(
  "past chats can be read after the last model is removed",
  async (app, stage) => {
    const id = await saveProvider(stage);
    await openAfterSkipping(app);
    await app.converse("Hello", "Good morning.");
    await stage.call("remove_provider", { id });
    await app.findNone("complementary", "Assistant");
    await app.click("button", "Show the assistant");
    await app.see("Good morning.");
  },
  FIRST_RUN,
);
