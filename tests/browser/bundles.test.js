// Installing a server from a bundle, and the settings for a sign-in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { eventually, test } from "./support/app.js";
import { ROOT } from "./support/stage.js";

const variable = (name) => `\${${name}}`;

async function pack(stage, fields) {
  const option = (type, title, description, rest) => ({ type, title, description, ...rest });
  const manifest = {
    manifest_version: "0.3",
    name: "notes",
    display_name: "Field Notes",
    version: "1.0.0",
    description: "Searches the notes in your folders.",
    author: { name: "The tests" },
    server: {
      type: "node",
      entry_point: "index.mjs",
      mcp_config: {
        command: "node",
        args: [`${variable("__dirname")}/index.mjs`, variable("user_config.folders")],
        env: { JOURNAL: "journal", NOTES_KEY: variable("user_config.key") },
      },
    },
    user_config: {
      folders: option("directory", "Folders", "Where your notes are.", { multiple: true }),
      key: option("string", "Key", "From your account.", { sensitive: true, required: true }),
      read_only: option("boolean", "Read only", "It changes no note.", { default: true }),
    },
    ...fields,
  };
  await stage.write("bundle/index.mjs", await readFile(`${ROOT}/tests/servers/quirky.js`));
  const cwd = dirname(await stage.write("bundle/manifest.json", JSON.stringify(manifest)));
  const zip = ["-m", "zipfile", "-c", "notes.mcpb", "manifest.json", "index.mjs"];
  execFileSync("python3", zip, { cwd });
  return join(cwd, "notes.mcpb");
}

test("a bundle is shown, asks for its settings, and is updated with them", async (app, stage) => {
  await app.open();
  await app.openSettings("Tools");
  app.choices.push(await pack(stage, { compatibility: { platforms: ["darwin"] } }));
  await app.click("button", "Import…");
  await app.click("button", "Choose a file or bundle…");
  await app.see("This bundle runs only on: macOS.");
  assert(await app.get("button", "Install").isDisabled());
  await app.click("button", "Back");

  const folders = [];
  for (const name of ["Work", "Home"]) folders.push(dirname(await stage.write(`${name}/a`, "")));
  app.choices.push(await pack(stage), ...folders);
  await app.click("button", "Choose a file or bundle…");
  await app.seeIn("dialog", "Install Field Notes", `/index.mjs ${variable("CONFIG_FOLDERS")}`);
  assert(await app.get("button", "Install").isDisabled());
  await app.click("button", "Add…");
  await app.seeValue("Folders (optional)", folders[0]);
  await app.click("button", "Add…");
  await app.seeValue("Folders (optional)", folders.join("\n"));
  await app.fill("Key", "hidden-key-for-tests");
  await app.screenshot("bundle-install");
  await app.click("button", "Install");
  await app.seeIn("list", "Servers", "Connected");

  await app.setPreferences({ language: "zh", theme: "dark" });
  app.choices.push(await pack(stage, { version: "1.1.0" }));
  await app.click("button", "导入…");
  await app.click("button", "选择文件或扩展包…");
  await app.see("1.1.0（替换 1.0.0）");
  await app.seeValue("Folders（可选）", folders.join("\n"));
  await app.screenshot("bundle-update-zh");
  await app.click("button", "更新");
  await app.findNone("dialog", "更新 Field Notes");
  const servers = await stage.call("servers");
  assert.deepEqual(
    servers.map(({ bundle }) => bundle.version),
    ["1.1.0"],
  );
  assert(servers[0].variables.every(({ missing }) => !missing));

  await rm(join(stage.home, "bundles"), { recursive: true });
  await stage.call("restart_server", { server: "notes" });
  await app.see("这台电脑上没有扩展包 notes 1.1.0 的文件。");
  await app.screenshot("bundle-missing-zh");
  app.choices.push(await pack(stage, { version: "1.1.0" }));
  await app.click("button", "重新导入…");
  await app.click("button", "选择文件或扩展包…");
  await app.click("button", "更新");
  await app.see("已连接");
});

test("a server that wants an editor's folder asks for one", async (app, stage) => {
  const server = (...args) => ({ command: "node", args, disabled: true });
  const files = server("files.js", variable("workspaceFolder"));
  await app.open();
  await app.openSettings("Tools");
  await app.click("button", "Import…");
  await app.fill("Paste JSON", JSON.stringify({ files, clock: server("clock.js") }));
  await app.click("button", "Review");
  await app.click("checkbox", "clock");
  await app.screenshot("import-workspace");
  // The first dialog is cancelled.
  await app.click("button", "Choose a folder…");
  await eventually(() => assert(app.asked.some(([name]) => name === "choose_folder")));
  assert(await app.get("button", "Import 0 servers").isDisabled());

  const folders = [];
  for (const name of ["Work", "Home"]) folders.push(dirname(await stage.write(`${name}/a`, "")));
  app.choices.push(...folders);
  await app.click("button", "Choose a folder…");
  await app.seeIn("listitem", "files", folders[0]);
  await app.click("button", "Choose another folder…");
  await app.seeIn("listitem", "files", folders[1]);
  await app.screenshot("import-workspace-chosen");
  await app.click("button", "Import 1 server");
  await app.see("Imported 1 server");
  const servers = await stage.call("servers");
  assert.deepEqual(
    servers.map(({ endpoint }) => endpoint.args),
    [["files.js", folders[1]]],
  );

  await app.setPreferences({ language: "zh", theme: "dark" });
  await app.click("button", "导入…");
  await app.fill("粘贴 JSON", JSON.stringify({ files }));
  await app.click("button", "查看内容");
  await app.find("button", "选择文件夹…");
  await app.screenshot("import-workspace-zh");
});

test("the form gives the redirect address and the document to publish", async (app, stage) => {
  const endpoint = { kind: "url", url: "https://server.invalid/mcp" };
  await stage.call("save_server", { draft: { name: "Pages", endpoint, enabled: false } });
  await app.open();
  await app.openSettings("Tools");
  await app.click("button", "Options for Pages");
  await app.click("menuitem", "Edit…");
  await app.page.getByText("More options").click();
  await app.fill("Redirect port", "3118");
  await app.click("checkbox", "Use localhost in the redirect address");
  await app.see("The redirect address is http://localhost:3118/callback.");
  await app.fill("Address of a client document", "https://client.invalid");
  await app.see("must start with https:// and include a path");
  const document = "https://client.invalid/factotum.json";
  await app.fill("Address of a client document", document);
  await app.seeIn("region", "Publish this at that address", `"client_id": "${document}"`);
  await app.get("region", "Publish this at that address").scrollIntoViewIfNeeded();
  await app.screenshot("client-document");
  await app.click("button", "Save");
  await app.findNone("textbox", "Address of a client document");

  await app.setPreferences({ language: "zh", theme: "dark" });
  await app.click("button", "“Pages”的选项");
  await app.click("menuitem", "编辑…");
  await app.page.getByText("更多选项").click();
  await app.get("region", "请将以下内容发布到该地址").scrollIntoViewIfNeeded();
  await app.screenshot("client-document-zh");
  const [saved] = await stage.call("servers");
  assert.deepEqual(saved.endpoint.oauth, {
    client_id: null,
    port: 3118,
    localhost: true,
    document,
  });
});
