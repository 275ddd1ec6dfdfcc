import assert from "node:assert/strict";
import { test } from "./support/app.js";
import { startGateway } from "./support/gateway.js";

const FIRST_RUN = { firstRun: true };
const SECRET = "sesame-4711-token";

async function openModels(app) {
  await app.setPreferences({ welcomed: true });
  await app.open();
  await app.openSettings("Models");
}

async function edit(app, name) {
  await app.click("button", `Options for ${name}`);
  await app.click("menuitem", "Edit…");
}

const headerValue = (app, row) => app.page.getByLabel(`Header ${row} value`);

test(
  "a header is typed once, kept through an edit, and asked for again when it is gone",
  async (app, stage) => {
    const [gateway, elsewhere] = [await startGateway(stage), await startGateway(stage)];
    await openModels(app);
    await app.click("button", "Add a provider");
    await app.select("Provider", "Custom address");
    await app.fill("Name", "Office");
    await app.fill("Address", gateway.address);
    await app.page.getByLabel("Model", { exact: true }).fill("house-model");
    await app.page.getByText("More options").click();
    await app.click("button", "Add a header");
    await app.fill("Header 1 name", "Host");
    await headerValue(app, 1).fill(SECRET);
    await app.click("button", "Save");
    await app.see("The Host header cannot be set");
    await app.screenshot("headers-refused");

    await app.fill("Header 1 name", "X-Gate");
    gateway.refusal = (headers) => `The token ${headers["x-gate"]} has expired.`;
    await app.click("button", "Test");
    await app.see("The token *** has expired.");
    gateway.refusal = () => null;
    await app.click("button", "Add a header");
    await app.click("button", "Save");
    await app.click("button", "Use these values until I quit");
    await app.seeIn("listitem", "Office", "Headers kept until you quit");

    await edit(app, "Office");
    await headerValue(app, 1).fill("a slip");
    await app.click("button", "Cancel");
    await edit(app, "Office");
    assert.equal(await headerValue(app, 1).inputValue(), "");
    await app.fill("Address", elsewhere.address);
    await app.click("button", "List models");
    await app.see("No value is saved for this provider's X-Gate header at this address.");
    assert.deepEqual(elsewhere.headers, []);
    await app.fill("Address", gateway.address);
    await app.fill("Name", "Gateway");
    await app.click("button", "Save");
    await app.find("listitem", "Gateway");
    await app.submit("Message", "Hello");
    await app.see("Reply 1.");
    assert(gateway.headers.every((headers) => headers["x-gate"] === SECRET));
    assert(!(await app.page.content()).includes(SECRET));

    await app.restart();
    await app.openSettings("Models");
    await app.see("Header values are missing");
    await app.screenshot("headers-missing");
    await app.click("button", "Enter values…");
    await headerValue(app, 1).fill("another-token");
    await app.click("button", "Test");
    await app.see("It works");
    assert.equal(gateway.headers.at(-1)["x-gate"], "another-token");
  },
  FIRST_RUN,
);

test(
  "two accounts at Anthropic are told apart, and one has a workspace",
  async (app, stage) => {
    const gateway = await startGateway(stage);
    const draft = { preset: "anthropic", base_url: gateway.address, model: "claude-sonnet-5" };
    await stage.call("save_provider", { draft: { ...draft, name: "Home" } });
    await openModels(app);
    await app.click("button", "Add a provider");
    await app.select("Provider", "Anthropic");
    await app.fill("Address", gateway.address);
    await app.fill("Name", "home");
    await app.page.getByLabel("API key").fill("sk-ant-work");
    await app.fill("Workspace ID", "wrkspc_01");
    await app.click("button", "List models");
    await app.find("radio", "house-model");
    assert.equal(gateway.headers.at(-1)["anthropic-workspace-id"], "wrkspc_01");
    await app.click("button", "Save");
    await app.see("Another provider is already called “home”.");
    await app.fill("Name", "Work");
    await app.screenshot("provider-anthropic");
    await app.click("button", "Save");
    await app.click("button", "Use the key until I quit");
    await app.find("listitem", "Work");

    await app.restart();
    await app.page.getByRole("button", { name: /claude-sonnet-5/ }).click();
    await app.see("Default (Home · claude-sonnet-5)");
    await app.see("Work · claude-sonnet-5");
    await app.screenshot("provider-picker");
    await app.press("Escape");
    await app.openSettings("Models");
    await edit(app, "Work");
    await app.seeValue("Workspace ID", "wrkspc_01");
  },
  FIRST_RUN,
);

test(
  "in Chinese, choosing another provider drops the headers that were typed",
  async (app) => {
    await app.setPreferences({ welcomed: true, language: "zh", theme: "dark" });
    await app.open();
    await app.click("button", "设置");
    await app.click("button", "模型");
    await app.click("button", "添加服务商");
    await app.select("服务商", "自定义地址（Anthropic Messages API）");
    await app.page.getByText("更多选项").click();
    await app.click("button", "添加请求头");
    await app.fill("请求头 1 的名称", "X-Gate");
    await app.screenshot("headers-zh");
    await app.select("服务商", "LM Studio");
    await app.findNone("textbox", "请求头 1 的名称");
    await app.screenshot("provider-lm-studio-zh");
  },
  FIRST_RUN,
);
