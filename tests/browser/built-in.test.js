// Getting the built-in model, and what a small model's turns show.

import assert from "node:assert/strict";
import { eventually, test } from "./support/app.js";

const NAME = "SmolLM2-135M";
/** It can hold no command, so the model answers without reading its examples. */
const WORDLESS = ";";
const LONG = "Call the letting agent about the deposit for the flat on Harbour Street and its keys";

/** Saves pictures in light English and dark Chinese. `chinese` shows that the page has followed. */
async function pictures(app, name, english, chinese) {
  await app.see(english);
  await app.screenshot(`${name}-en`);
  await app.setPreferences({ language: "zh", theme: "dark" });
  await app.see(chinese);
  await app.screenshot(`${name}-zh`);
  await app.setPreferences({ language: "en", theme: "light" });
  await app.see(english);
}

async function openWithSmallModel(app, stage) {
  await app.setPreferences({ welcomed: true });
  const draft = { preset: "custom", base_url: stage.modelAddress, model: "scripted", small: true };
  await stage.call("save_provider", { draft });
  await app.open();
}

test(
  "the built-in model is offered first, with its sizes, and again after skipping",
  async (app) => {
    await app.open();
    await app.seeIn("region", "Built-in model", "6.4 GB to download, 1.9 GB once installed");
    await pictures(app, "welcome", "Download and continue", "下载并继续");
    await app.click("button", "Skip setup");
    await app.click("button", "Set up the assistant");
    await pictures(app, "no-model", "Download the built-in model", "下载内置模型");

    await app.openSettings("Models");
    await app.seeIn("listitem", "Granite-3.3-2B", "5.3 GB to download");
    await pictures(app, "models", "Choose a GGUF file…", "选择 GGUF 文件…");
  },
  { firstRun: true },
);

test(
  "one button gets the model, which can be paused on the way, answers, and is removed",
  async (app, stage) => {
    await stage.call("download_search_model");
    await stage.stallNextDownload();
    await app.open();
    await app.click("button", "Download and continue");
    await app.see("Bring your tasks");
    await app.see("3 MB of ");
    await app.click("button", "Skip this step");
    await app.see("Add your calendar");
    await app.see("3 MB of ");
    await app.click("button", "Start using Factotum");
    await app.see("Your assistant is getting ready");
    await app.submit("Message", WORDLESS);
    await pictures(app, "downloading", "is not ready yet", "尚未就绪");

    await app.click("button", "Pause");
    await pictures(app, "paused", `${NAME} is paused`, `${NAME} 已暂停`);
    await stage.failNextDownload();
    await app.click("button", "Resume");
    await app.find("button", "Use a mirror…");
    await app.click("button", "Use a mirror…");
    await app.find("textbox", "Mirror or folder");
    await pictures(app, "download-failed", "Could not download", "无法从");

    await app.click("button", "Resume");
    await app.see(`Warming up ${NAME}`);
    await app.screenshot("warming-up");
    // A whole warm-up takes minutes on a busy machine, and tests/core waits for one.
    await stage.call("pause_model_download");
    await app.find("button", `Remove ${NAME}…`);
    await app.seeNo("is not ready yet");
    await app.seeValue("Message", WORDLESS);
    await app.click("button", "Send");
    await app.find("button", "Regenerate");
    await app.screenshot("model-ready");
    const [chat] = await stage.call("chats");
    const [turn] = await stage.call("turns", { chat: chat.id });
    assert.deepEqual([turn.state, turn.model], ["done", NAME]);

    await app.click("button", `Remove ${NAME}…`);
    await app.click("button", "Remove");
    await app.find("button", "Download");
  },
  { firstRun: true, mirror: true },
);

test(
  "a file that is not a model is refused in Settings",
  async (app, stage) => {
    await app.open();
    await app.click("button", "Skip setup");
    await app.openSettings("Models");
    app.choices.push(await stage.write("notes.gguf", "Not a model"));
    await app.click("button", "Choose a GGUF file…");
    await app.get("alert").getByText("notes.gguf").first().waitFor();
    await app.findNone("listitem", "notes");
  },
  { firstRun: true },
);

test(
  "a small model's question is answered with a button, or with none of them",
  async (app, stage) => {
    await stage.add("Call the vet", LONG);
    await openWithSmallModel(app, stage);
    await stage.script("delete the call", "delete the call");
    await app.submit("Message", "delete the call");
    await pictures(app, "choice", "None of these", "都不是");
    await app.click("button", "None of these");
    await app.findNone("button", "Stop");
    assert.equal((await stage.titles()).length, 2);

    await app.submit("Message", "delete the call");
    await app
      .get("region", /^Which task/)
      .getByRole("button", { name: LONG })
      .press("Enter");
    await eventually(async () => assert.deepEqual(await stage.titles(), ["Call the vet"]));
  },
  { firstRun: true },
);

test(
  "a job beyond a small model leads to Settings, where a provider can be said not to be small",
  async (app, stage) => {
    await openWithSmallModel(app, stage);
    await stage.script("large");
    await app.submit("Message", "Write a ten-page business plan");
    await pictures(app, "too-large", "Choose a larger model…", "选择更大的模型…");
    await app.findNone("alert");
    await app.click("button", "Choose a larger model…");

    await app.click("button", /^Options for 127/);
    await app.click("menuitem", "Edit…");
    await app.select("Treat it as a small model", "No");
    await app.screenshot("small-setting");
    await app.click("button", "Save");
    await eventually(async () =>
      assert.equal((await stage.call("providers")).saved[0].small, false),
    );
  },
  { firstRun: true },
);
