// The pages of Settings, and finding a setting with Ctrl+K.

import assert from "node:assert/strict";
import { dirname } from "node:path";
import { eventually, test } from "./support/app.js";
import { findingsOn } from "./support/audit.js";

const FOUND = "[data-found]";

async function search(app, words) {
  await app.press("Control+k");
  await app.get("dialog").getByRole("combobox").fill(words);
}

function seeFound(app, label) {
  return eventually(async () => {
    const found = app.page.locator(FOUND);
    assert.equal(await found.getAttribute("data-setting"), label);
    assert(await found.evaluate((setting) => setting.contains(document.activeElement)), label);
    const { y } = await found.boundingBox();
    assert(y > 0 && y < app.page.viewportSize().height - 40, `${label} is out of view`);
  });
}

/** Runs in the page: the labels of its settings, and the controls that belong to none. */
function readPage(page) {
  const strays = [...page.querySelectorAll("input, select, textarea")].filter(
    (control) => !control.closest("[data-setting], .setting"),
  );
  const labels = [...page.querySelectorAll("[data-setting]")].map(({ dataset }) => dataset.setting);
  return { labels, strays: strays.map((control) => control.outerHTML) };
}

/** Opens every page that the window's own navigation has, and returns each one's settings. */
async function walk(app) {
  const pages = new Map();
  async function visit(button) {
    await button.click();
    const name = await button.innerText();
    const body = app.page.locator(".settings-page .screen-body");
    await body.locator("[data-setting]").first().waitFor();
    await body.getByLabel("Loading…").first().waitFor({ state: "detached" });
    const { labels, strays } = await body.evaluate(readPage);
    assert.deepEqual(strays, [], `${name} has a control that is in no Setting or Group`);
    pages.set(name, labels);
  }
  await app.click("button", "Settings");
  for (const name of ["Sections", "Advanced"]) {
    await app.find("navigation", name);
    for (const button of await app.get("navigation", name).getByRole("button").all())
      await visit(button);
  }
  pages.delete("Advanced");
  return pages;
}

test("Ctrl+K finds every setting on every page, and goes to it", async (app, stage) => {
  const path = dirname(await stage.write("Notes/ideas.md", "Ideas"));
  await stage.call("grant_folder", { grant: { path, writable: true, indexed: false } });
  await app.open();
  const pages = await walk(app);
  assert(pages.get("General").includes("Theme") && pages.has("Hooks"));

  for (const [page, labels] of pages) {
    for (const label of labels.filter((label) => label !== page)) {
      await search(app, label);
      const option = app.page.getByRole("option", { name: `${label} ${page}`, exact: true });
      await eventually(async () =>
        assert(await option.count(), `Add “${label}” to ui/src/settings/search/catalogue.ts`),
      );
      await option.first().click();
      await seeFound(app, label);
    }
  }
});

test("a setting is found by another word for it, or by its name in the other language", async (app) => {
  await app.open();
  const wanted = [
    ["dark mode", "Theme"],
    ["开机启动", "Start at login"],
    ["自定义指令", "Custom instructions"],
    ["API key", "Providers"],
    ["change the clock", "Clock"],
    ["ChatGPT", "Providers"],
    ["修改快捷键", "Quick add shortcut"],
    ["hugging", "Mirror or folder"],
  ];
  for (const [words, label] of wanted) {
    await search(app, words);
    await app.get("dialog").getByRole("option", { name: label, selected: true }).waitFor();
    await app.press("Enter");
    await seeFound(app, label);
  }
  assert.deepEqual(await findingsOn(app.page), []);
  await app.page.keyboard.type("x");
  await app.page.locator(FOUND).waitFor({ state: "detached" });

  await app.setPreferences({ language: "zh" });
  await app.see("镜像或文件夹");
  await search(app, "working hours");
  await app.click("option", /^工作时间/);
  await seeFound(app, "工作时间");
});

test("a setting that needs a folder first leads to where one is added", async (app) => {
  await app.open();
  await search(app, "obsidian");
  await app.click("option", /Folders$/);
  await seeFound(app, "Folders the assistant can use");
});

test("the expert pages are tabs under Advanced, and links still lead to them", async (app, stage) => {
  await app.open();
  await app.click("button", "Settings");
  await app.seeIn("navigation", "Sections", "Advanced");
  await app.findNone("button", "Hooks");

  await stage.script("They are [on this page](screen:settings/hooks).");
  await app.submit("Message", "Hello");
  await app.find("button", "Regenerate");
  await app.page.getByText("on this page").click();
  const current = app.page.locator(".settings [aria-current=page]");
  await eventually(async () =>
    assert.deepEqual(await current.allInnerTexts(), ["Advanced", "Hooks"]),
  );
});

test("a page comes before the settings that match as well", async (app) => {
  await app.open();
  await search(app, "advanced");
  await app.find("option", "Doctor Advanced");
  await app.get("dialog").getByRole("combobox").fill("model");
  await app.page.getByRole("option", { name: "Models", exact: true, selected: true }).waitFor();
});

test("a task comes before a setting that is only related to the words", async (app, stage) => {
  await stage.add("Draft the budget for the currency report");
  await app.open();
  await search(app, "currency");
  await app.find("option", /^Draft the budget/);
  await app.page.getByRole("option", { name: /Usage$/, selected: true }).waitFor();
  await app.press("Escape");

  await search(app, "budget");
  await app.find("option", /Usage$/);
  await app.page.getByRole("option", { name: /^Draft the budget/, selected: true }).waitFor();
});

test("an open task follows a change of language", async (app, stage) => {
  await stage.add("Buy milk");
  await app.open();
  await search(app, "Buy milk");
  await app.click("option", "Buy milk");
  await app.find("textbox", "Title");
  await app.setPreferences({ language: "zh" });
  await app.seeValue("标题", "Buy milk");
});
