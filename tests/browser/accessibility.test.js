// axe-core on every screen, in both themes. Screens and sections are found in the page's own
// navigation, so a new one is checked without being named here.

import assert from "node:assert/strict";
import { dirname } from "node:path";
import { calling, eventually, test } from "./support/app.js";
import { findingsOn } from "./support/audit.js";

/** The buttons that open a dialog, by the screen or section that has them. */
const DIALOGS = {
  Reports: ["Save report"],
  Memories: ["Delete “I live by the river”"],
  Skills: ["New skill"],
  Routines: ["New routine"],
  Sync: ["Connect an account…", "Set up…"],
  Models: ["Add a provider"],
  Tools: ["Add a server", "Import…"],
  Agents: ["New agent"],
  Hooks: ["Edit…"],
  Usage: ["Set price…"],
};

class Tour {
  visited = [];
  findings = [];

  constructor(app) {
    this.app = app;
  }

  get page() {
    return this.app.page;
  }

  loaded() {
    const spinners = this.page.getByLabel("Loading…");
    return eventually(async () => assert.equal(await spinners.count(), 0));
  }

  async check(place) {
    await this.loaded();
    const found = await findingsOn(this.page);
    this.findings.push(...found.map((finding) => `${place}: ${finding}`));
    this.visited.push(place);
  }

  /** Some buttons show only under the pointer. */
  press(within, name) {
    const buttons = this.page.locator(within).getByRole("button", { name, exact: true });
    return buttons.first().dispatchEvent("click");
  }

  async dialog(within, opener) {
    const dialog = this.page.getByRole("dialog");
    await this.press(within, opener);
    await dialog.waitFor();
    await this.check(opener);
    await eventually(async () => {
      await this.app.press("Escape");
      assert.equal(await dialog.count(), 0);
    });
  }

  async everyPlaceIn(navigation) {
    const within = `nav[aria-label=${navigation}] .sidebar-link:not(.sidebar-more)`;
    const links = this.page.locator(`${within} button`);
    for (const place of await links.evaluateAll((all) => all.map((link) => link.ariaLabel))) {
      await this.press(within, place);
      await this.screen(place);
    }
  }

  async everyPlaceAtTheFoot() {
    await this.dialog("nav", "Commands");
    await this.app.click("button", "More");
    await this.app.find("menuitemradio", "Reports");
    await this.check("More");
    const places = await this.page.getByRole("menuitemradio").allInnerTexts();
    await this.app.press("Escape");
    for (const place of places) {
      await this.app.openScreen(place);
      await this.app.find("button", `More: ${place}`);
      await this.screen(place);
    }
    await this.press("nav", "Settings");
    await this.screen("Settings");
  }

  async everyAdvancedPage() {
    const within = "nav[aria-label=Advanced]";
    for (const place of await this.page.locator(`${within} button`).allInnerTexts()) {
      await this.press(within, place);
      await this.screen(place);
    }
  }

  async screen(place) {
    await this.loaded();
    await this.page.evaluate(() => {
      document.querySelector("main .entry-opener")?.click();
      for (const fold of document.querySelectorAll("main details")) fold.open = true;
    });
    await this.check(place);
    for (const opener of DIALOGS[place] ?? []) await this.dialog("main", opener);
  }
}

async function addRecords(stage) {
  const lines = ["Return the books 2020-01-01 p1", "Write the talk today #Work @desk", "Pay rent"];
  const [, talk, rent] = await stage.add(...lines);
  await stage.call("add_task", { fields: { title: "Outline", parent: talk.id } });
  await stage.call("add_task", { fields: { title: "Bake", someday: true } });
  await stage.call("edit_tasks", { ids: [rent.id], edit: { status: "done" } });
  await stage.call("add_memory", { text: "I live by the river" });
  const routine = { name: "Brief", message: "/morning-brief", schedule: "every year" };
  await stage.call("save_routine", { draft: routine });
  const endpoint = { kind: "command", command: "absent", args: [] };
  await stage.call("save_server", { draft: { name: "rooms", endpoint } });
  const path = dirname(await stage.write("Notes/ideas.md", "Ideas"));
  await stage.call("grant_folder", { grant: { path, writable: true, indexed: false } });
}

/** Leaves a reply with a receipt, a proposed memory, and a call that waits for approval. */
async function fillTheChat(app, stage) {
  await stage.script(
    calling("add_task", { title: "Buy milk", due: "tomorrow" }),
    calling("remember", { text: "I take oat milk" }),
    "Noted.\n\n- [x] Milk\n\n| Task | Due |\n|---|---|\n| Buy milk | `tomorrow` |",
  );
  await app.submit("Message", "Remember that I take oat milk, and add it");
  await app.see("Noted.");
  await app.findNone("button", "Stop");
  await app.converse("Thanks", "You are welcome.");
  await stage.script(calling("run_shell", { command: "ls" }));
  await app.submit("Message", "List my files");
  await app.see("wants to run a command");
}

test(
  "no screen has a serious finding",
  async (app, stage) => {
    const tour = new Tour(app);
    await app.open();
    await app.see("Welcome to Factotum");
    await app.find("region", "Built-in model");
    await tour.check("Welcome");
    await app.click("button", "Connect a provider");
    await app.find("textbox", "Address");
    await tour.check("Connect a provider");
    await app.click("button", "Back");

    const draft = { preset: "custom", base_url: stage.modelAddress, model: "scripted" };
    await stage.call("save_provider", { draft });
    await app.click("button", "Continue");
    await app.see("Bring your tasks");
    await tour.check("Bring your tasks");
    await app.click("button", "Skip this step");
    await tour.check("Add your calendar");
    await app.click("button", "Start using Factotum");
    await app.see("Add your first task");
    await tour.check("Add your first task");
    await addRecords(stage);
    await fillTheChat(app, stage);
    await app.fill("Message", "/");
    await app.seeIn("listbox", "Suggestions", "/plan-my-day");
    await tour.check("Chat");
    await tour.dialog("aside", "Inspect");
    await tour.press("aside", "Saved chats");
    await tour.check("Saved chats");
    await tour.press("aside", "Hide the assistant");

    await tour.press("nav", "Today");
    await tour.press("main", "Write the talk");
    await tour.dialog("main", "Due date: Today");
    await tour.check("Task details");
    await tour.press("nav", "Search");
    await tour.screen("Search");
    await tour.everyPlaceIn("Sidebar");
    await tour.everyPlaceAtTheFoot();
    await tour.everyPlaceIn("Sections");
    await tour.everyAdvancedPage();

    await app.openQuickAdd();
    await app.page.locator("input").fill("Call Li tomorrow p1");
    await app.see("High priority");
    await tour.check("Quick add");

    assert.deepEqual(tour.findings, []);
    for (const place of [...Object.values(DIALOGS).flat(), "Work", "Done", "Evaluation"]) {
      assert(tour.visited.includes(place), `${place} was not visited`);
    }
  },
  { firstRun: true },
);

test("the audit finds a nameless button, and text that vanishes only in the dark", async (app) => {
  await app.open();
  const faults = "<button></button><p style='color: #333'>Faint</p>";
  await app.page.locator("main").evaluate((main, html) => {
    main.insertAdjacentHTML("afterbegin", html);
  }, faults);
  const rules = (await findingsOn(app.page)).map((finding) => finding.split(":")[0]);
  assert.deepEqual(rules, ["button-name (light)", "color-contrast (dark)"]);
});
