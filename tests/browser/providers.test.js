import assert from "node:assert/strict";
import { test } from "./support/app.js";

const CARD = "5555 5555 5555 4444";

/** Saves a provider at the scripted model's address, and returns its id. */
async function save(app, stage, fields) {
  await app.setPreferences({ welcomed: true });
  const draft = { preset: "custom", base_url: stage.modelAddress, model: "scripted", ...fields };
  return stage.call("save_provider", { draft });
}

test(
  "a custom provider is given a name, and can be said to be local",
  async (app, stage) => {
    await app.open();
    await app.click("button", "Connect a provider");
    await app.select("Provider", "Custom address");
    await app.fill("Address", stage.modelAddress);
    await app.fill("Name", "Studio");
    await app.page.getByLabel("Model", { exact: true }).fill("scripted");
    await app.page.getByText("More options").click();
    await app.click("checkbox", "The model runs on this computer");
    await app.screenshot("provider-form");
    await app.click("button", "Save");
    await app.click("button", "Skip setup");

    const request = await app.converse(`My card is ${CARD}`, "Noted.");
    assert(request.messages.at(-1).content.endsWith(CARD));
    await app.openSettings("Models");
    await app.find("listitem", "Studio");
  },
  { firstRun: true },
);

test(
  "a chat whose provider was removed asks for another model",
  async (app, stage) => {
    const id = await save(app, stage, { name: "Laptop" });
    await save(app, stage, { name: "Office" });
    await app.open();
    await app.converse("Hello", "Hi.");
    await stage.call("remove_provider", { id });

    await app.submit("Message", "Still there?");
    await app.see("whose provider has been removed");
    await app.screenshot("provider-removed");
    await app.page.getByRole("button", { name: /Choose a model/ }).click();
    await app.page.getByText("Office · scripted").click();
    await app.seeNo("Choose a model");
    await app.converse("Still there?", "Yes, here.");
  },
  { firstRun: true },
);

test(
  "a key that is gone is shown as missing, with a way to enter it",
  async (app, stage) => {
    await save(app, stage, { key: "sesame", this_run_only: true });
    await app.open();
    await app.restart();
    await app.openSettings("Models");
    await app.see("Key is missing");
    await app.screenshot("provider-missing");
    await app.click("button", "Enter key…");
    await app.page.getByLabel("API key").waitFor();
  },
  { firstRun: true },
);
