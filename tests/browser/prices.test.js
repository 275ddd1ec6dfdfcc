import assert from "node:assert/strict";
import { test } from "./support/app.js";
import { startGateway } from "./support/gateway.js";

const FIRST_RUN = { firstRun: true };
const USAGE = {
  prompt_tokens: 1_000_000,
  prompt_tokens_details: { cached_tokens: 500_000, cache_write_tokens: 400_000 },
  completion_tokens: 100_000,
  completion_tokens_details: { reasoning_tokens: 70_000 },
};

/** Saves each preset's model at one gateway. The first becomes the default. */
async function connect(app, stage, ...providers) {
  const gateway = await startGateway(stage);
  gateway.usage = USAGE;
  await app.setPreferences({ welcomed: true });
  for (const [preset, model, name] of providers)
    await stage.call("save_provider", {
      draft: { preset, model, name, base_url: gateway.address },
    });
  return gateway;
}

async function say(app, reply) {
  await app.submit("Message", "Hello");
  await app.see(reply);
  await app.findNone("button", "Stop");
}

function editPrice(app, row) {
  return app.get("listitem", row).getByRole("button").click();
}

test(
  "a list price counts with nothing typed, and can be edited and reset",
  async (app, stage) => {
    const row = "kimi-k3 · Moonshot";
    const gateway = await connect(
      app,
      stage,
      ["moonshot", "kimi-k3"],
      ["anthropic", "claude-haiku-5-5", "Work"],
      ["deepseek", "deepseek-flash"],
      ["openrouter", "openrouter/auto"],
    );
    await app.open();
    await say(app, "Reply 1.");
    await app.page.getByRole("button", { name: /Inspect/ }).click();
    await app.page.getByRole("columnheader", { name: "Cache writes" }).waitFor();
    assert.match(await app.page.getByRole("dialog").innerText(), /50%\s+40%\s+100,000\s+70%/);
    await app.screenshot("inspector-usage");
    await app.press("Escape");
    await app.openSettings("Usage");
    await app.seeIn("table", "By model", "$3.15");
    await app.see("400,000 were written to it, and 70,000 were spent on thinking");
    await app.seeIn("listitem", row, "List price as of Jan 2, 2027");
    await app.screenshot("usage-month");
    for (const width of [1900, 1560, 1340, 1200]) {
      await app.page.setViewportSize({ width, height: 780 });
      const fits = (table) => table.offsetWidth <= table.parentElement.offsetWidth;
      assert(await app.get("table", "By model").evaluate(fits), `at ${width} pixels`);
    }

    await editPrice(app, row);
    await app.seeValue("Output and thinking", "15");
    await app.click("button", "Save");
    await app.seeIn("listitem", row, "List price");
    await editPrice(app, row);
    await app.fill("Input", "free");
    await app.see("Enter a number.");
    await app.click("button", "Cancel");
    await editPrice(app, row);
    await app.fill("Cache write", "5");
    await app.screenshot("price-dialog");
    await app.click("button", "Save");
    await app.seeIn("table", "By model", "$3.95");

    await app.restart();
    await app.openSettings("Usage");
    await app.seeIn("listitem", row, "Your price, entered on Mar 8, 2027");
    await app.get("listitem", "openrouter/auto · OpenRouter").scrollIntoViewIfNeeded();
    await app.screenshot("prices");
    await editPrice(app, row);
    await app.click("button", "Reset");
    await app.seeIn("table", "By model", "$3.15");

    await app.submit("Monthly limit", "3");
    await app.seeValue("Monthly limit", "3");
    await app.submit("Message", "Hello");
    await app.see("You have spent $3.15 this month, and your limit is $3.00.");
    assert.equal(gateway.replies, 1);
  },
  FIRST_RUN,
);

test(
  "under a limit, a model with no price waits until it is given one",
  async (app, stage) => {
    const gateway = await connect(app, stage, ["custom", "house-model", "Office"]);
    await stage.call("set_spending", { spending: { monthly_limit: 10 } });
    await app.open();
    await app.submit("Message", "Hello");
    await app.see("house-model has no price");
    await app.click("button", "Enter its price");
    await app.see("Spending on house-model won’t count towards the limit");
    await app.screenshot("limit-uncounted");
    assert.equal(gateway.replies, 0);

    await editPrice(app, "house-model · Office");
    await app.fill("Input", "1");
    await app.fill("Output and thinking", "2");
    await app.click("button", "Save");
    await app.seeNo("Spending on house-model won’t count towards the limit");
    await app.click("button", "Continue this time");
    await app.see("Reply 1.");
    await app.findNone("button", "Stop");
    await say(app, "Reply 2.");
    await app.seeIn("table", "By model", "$2.40");
  },
  FIRST_RUN,
);

test(
  "in yuan, dollars are shown apart until they have a rate",
  async (app, stage) => {
    await connect(app, stage, ["moonshot", "kimi-k3"], ["deepseek", "deepseek-flash"]);
    await app.open();
    await say(app, "Reply 1.");
    await app.setPreferences({ language: "zh", theme: "dark" });
    await app.click("button", "设置");
    await app.click("button", "用量");
    await app.fill("货币符号", "¥");
    await app.submit("每月上限", "100");
    await app.seeIn("table", "按模型", "US$3.15");
    await app.seeIn("listitem", "deepseek-flash · DeepSeek", "¥0.04");
    await app.see("kimi-k3 缺少价格或汇率");
    await app.get("listitem", "kimi-k3 · Moonshot").scrollIntoViewIfNeeded();
    await app.screenshot("prices-zh");

    await app.submit("1 美元兑 ¥ 的汇率", "7");
    await app.seeIn("table", "按模型", "¥22.05");
    await app.seeNo("缺少价格或汇率");
    await app.fill("货币符号", "€");
    await app.press("Tab");
    await app.seeIn("table", "按模型", "US$3.15");
    await app.seeValue("1 美元兑 € 的汇率", "");
  },
  FIRST_RUN,
);

test(
  "in the smallest window, a model that was never used can be given the price it is asked for",
  async (app, stage) => {
    await connect(app, stage, ["anthropic", "claude-haiku-5-5"], ["glm", "glm-5.3"]);
    const { saved } = await stage.call("providers");
    await stage.call("set_default_model", { model: { provider: saved[1].id, model: "glm-next" } });
    await stage.call("set_spending", { spending: { monthly_limit: 10 } });
    await app.open();
    await app.submit("Message", "Hello");
    await app.click("button", "Enter its price");
    await app.page.setViewportSize({ width: 760, height: 520 });
    await app.get("listitem", "glm-next · GLM").scrollIntoViewIfNeeded();
    await app.screenshot("prices-small");
    await editPrice(app, "glm-next · GLM");
    await app.fill("Input", "1");
    await app.fill("Output and thinking", "2");
    await app.screenshot("price-dialog-small");
    await app.click("button", "Save");
    await app.seeIn("listitem", "glm-next · GLM", "Your price");
  },
  FIRST_RUN,
);
