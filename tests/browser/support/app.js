// The built page in Chromium, used as a person or a screen reader would: by role, name and text.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test as nodeTest } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";
import which from "which";
import { Stage, TARGET } from "./stage.js";

export { calling } from "./stage.js";

/** Long enough for a machine that is busy with other work. A passing test never waits it out. */
const PATIENCE = Number(process.env.PATIENCE_MS ?? 60_000);

let browser;
after(() => browser?.close());

/**
 * A test on data of its own. `body` is given the page, not yet opened, and the stage. An uncaught
 * error fails it, and so does one that a boundary caught, since React reports that to the console.
 */
export function test(name, body, { firstRun = false, mirror = false, gallery } = {}) {
  nodeTest(name, async () => {
    browser ??= await chromium.launch({ executablePath: await which("chromium") });
    const stage = await Stage.start({ firstRun, mirror, gallery });
    const app = await App.create(stage);
    try {
      await body(app, stage);
      assert.deepEqual(app.errors, []);
      assert.deepEqual(await stage.refusals(), []);
    } catch (failure) {
      const picture = await app.screenshot(name.replace(/\W+/g, "-")).catch(() => "none");
      console.error(`Picture of the page: ${picture}`, ...app.errors);
      throw failure;
    } finally {
      await app.context.close();
      await stage.stop();
    }
  });
}

/** Tries an assertion until it holds. */
export async function eventually(assertion) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await assertion();
    } catch (failure) {
      if (Date.now() > deadline) throw failure;
      await pause(30);
    }
  }
}

class App {
  errors = [];
  /** What the page has asked of the desktop, each as its name and arguments. */
  asked = [];
  /** What the next file dialogs answer. With none left, a dialog is cancelled. */
  choices = [];

  static async create(stage) {
    const context = await browser.newContext({
      viewport: { width: 1200, height: 780 },
      timezoneId: "America/New_York",
      locale: "en-US",
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
    });
    context.setDefaultTimeout(PATIENCE);
    const app = Object.assign(new App(), { stage, context });
    await context.exposeFunction("askShell", (name, args) => app.#answer(name, args));
    context.on("weberror", (thrown) => app.errors.push(thrown.error().stack));
    context.on("console", (message) => {
      const isIcon = message.location().url.endsWith("/favicon.ico");
      if (message.type() === "error" && !isIcon) app.errors.push(message.text());
    });
    return app;
  }

  #answer(name, args) {
    this.asked.push([name, args]);
    return name.startsWith("choose_") ? (this.choices.shift() ?? null) : null;
  }

  /** Loads the main window, and waits until it says that it is ready. */
  async open() {
    this.asked = [];
    await this.#load("index.html");
    await eventually(() => assert(this.asked.some(([name]) => name === "ready")));
  }

  openQuickAdd() {
    return this.#load("quick-add.html");
  }

  async #load(file) {
    await this.page?.close();
    this.page = await this.context.newPage();
    await this.page.addInitScript({ path: join(import.meta.dirname, "shell.js") });
    await this.page.goto(`${this.stage.address}/${file}`);
  }

  /** Starts the core and the page anew. The page is given no time to save, as in a crash. */
  async restart() {
    await this.page.close();
    await this.stage.restart();
    await this.open();
  }

  async setPreferences(changes) {
    const { preferences } = await this.stage.call("settings");
    await this.stage.call("set_preferences", { preferences: { ...preferences, ...changes } });
  }

  /** The last match, since dialogs and newer messages come later in the page. */
  get(role, name) {
    return this.page.getByRole(role, { name, exact: true }).last();
  }

  find(role, name) {
    return this.get(role, name).waitFor();
  }

  findNone(role, name) {
    return this.get(role, name).waitFor({ state: "hidden" });
  }

  click(role, name, options) {
    return this.get(role, name).click(options);
  }

  press(keys) {
    return this.page.keyboard.press(keys);
  }

  fill(name, text) {
    return this.get("textbox", name).fill(text);
  }

  async submit(name, text) {
    await this.fill(name, text);
    await this.get("textbox", name).press("Enter");
  }

  select(name, label) {
    return this.get("combobox", name).selectOption({ label });
  }

  text() {
    return this.page.locator("body").innerText();
  }

  see(text) {
    return eventually(async () => assertHolds(await this.text(), text));
  }

  seeNo(text) {
    return eventually(async () => assert(!(await this.text()).includes(text), `“${text}” stays`));
  }

  seeIn(role, name, text) {
    return eventually(async () => assertHolds(await this.get(role, name).innerText(), text));
  }

  seeValue(name, text) {
    return eventually(async () => assert.equal(await this.get("textbox", name).inputValue(), text));
  }

  /** A row of the list, unlike a mention in the chat, has a checkbox. */
  seeTask(title) {
    return this.find("checkbox", `Complete “${title}”`);
  }

  seeNoTask(title) {
    return this.findNone("checkbox", `Complete “${title}”`);
  }

  /** Opens a screen from the sidebar's More menu. */
  async openScreen(name) {
    await this.page
      .getByRole("navigation")
      .getByRole("button", { name: /^(More|更多)/ })
      .click();
    await this.click("menuitemradio", name);
    await this.page.getByRole("menu").waitFor({ state: "hidden" });
  }

  /** Takes a page's name, or "Advanced" and a tab's. */
  async openSettings(...path) {
    for (const name of ["Settings", ...path]) await this.click("button", name);
  }

  /** Sends a message, waits for the model's answer, and returns the request that it answered. */
  async converse(message, answer) {
    await this.stage.script(answer);
    await this.submit("Message", message);
    await this.see(answer);
    await this.findNone("button", "Stop");
    return this.stage.lastRequest();
  }

  /** Saves a picture of the page, and returns its path. */
  async screenshot(name) {
    const path = join(TARGET, "screenshots", `${name}.png`);
    await this.page.screenshot({ path });
    return path;
  }
}

function assertHolds(shown, text) {
  assert(shown.includes(text), `“${text}” is not in: ${shown}`);
}
