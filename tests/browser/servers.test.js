// Adding a server from the gallery, and approving its calls. The real entries are only looked at.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { calling, eventually, test } from "./support/app.js";
import { ROOT } from "./support/stage.js";

const SERVERS = `${ROOT}/tests/servers`;
const FILESYSTEM = `${SERVERS}/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js`;

const guarded = spawn("node", ["--import", `${SERVERS}/loopback.js`, `${SERVERS}/guarded.js`], {
  env: { PATH: process.env.PATH, PORT: "0" },
});
after(() => guarded.kill());
const [listening] = await once(createInterface(guarded.stdout), "line");
const remote = { kind: "url", url: `http://127.0.0.1:${listening.split(" ")[1]}/mcp` };

const words = (en) => ({ en, zh: en });

function entry(name, rest) {
  const [title, about, maker] = [name, `About ${name}.`, "The tests"].map(words);
  return { name, kind: "test", title, about, maker, documents: "https://maker.invalid/", ...rest };
}

const gallery = [
  entry("Search", {
    endpoint: remote,
    headers: { Authorization: `Bearer \${KEY}` },
    fields: [
      { variable: "KEY", kind: "secret", label: words("Key"), link: "https://maker.invalid/keys" },
    ],
  }),
  entry("Pages", { endpoint: remote, signs_in: true }),
  entry("Papers", {
    endpoint: { kind: "command", command: "node", args: [FILESYSTEM, `\${FOLDER}`] },
    needs: "node",
    fields: [{ variable: "FOLDER", kind: "folder", label: words("Folder") }],
  }),
  entry("Post", { endpoint: { kind: "command", command: "absent", args: [] }, needs: "uv" }),
];

async function openGallery(app) {
  await app.open();
  await app.openSettings("Tools");
  await app.click("button", "Add a server");
}

function opened(app) {
  return eventually(() => app.asked.findLast(([name]) => name === "open_link")[1].url);
}

test("the gallery says that it is untried, and leads to the form and the import", async (app) => {
  await openGallery(app);
  await app.see("We haven’t tested them");
  await app.click("button", "Notion");
  await app.see("Online, at mcp.notion.com");
  await app.click("button", "Back");
  await app.click("button", "Enter a command or address…");
  await app.find("textbox", "Command");
  await app.click("button", "Cancel");
  await app.click("button", "Add a server");
  await app.click("button", "Import…");
  await app.find("dialog", "Import servers");
});

test(
  "a wrong key saves nothing, and a right one connects",
  async (app, stage) => {
    await openGallery(app);
    await app.click("button", "Search");
    await app.click("button", "Get it here");
    assert.equal(await opened(app), "https://maker.invalid/keys");
    await app.submit("Key", "wrong");
    await app.see("Search did not accept this key.");
    await app.screenshot("gallery-wrong-key");
    assert.deepEqual(await stage.call("servers"), []);

    await app.submit("Key", "fixed-key-for-tests");
    await app.click("button", "Keep secrets until I quit");
    await app.seeIn("list", "Servers", "Connected · 1 tool");
    await app.click("button", "Add a server");
    await app.seeIn("listitem", "Search", "Added");
  },
  { gallery },
);

test(
  "signing in opens the browser at once",
  async (app) => {
    await openGallery(app);
    await app.click("button", "Pages");
    await app.click("button", "Sign in");
    await fetch(await opened(app));
    await app.seeIn("list", "Servers", "Connected · 1 tool");
  },
  { gallery },
);

test(
  "a missing program is named beforehand, and a folder is chosen",
  async (app, stage) => {
    await openGallery(app);
    await app.seeIn("listitem", "Post", "Needs uv");
    await app.click("button", "Post");
    await app.see("This server needs uv, which wasn’t found");
    assert(await app.get("button", "Connect").isDisabled());
    await app.click("button", "Back");

    const folder = dirname(await stage.write("Papers/lease.txt", "A lease"));
    app.choices.push(folder);
    await app.click("button", "Papers");
    await app.click("button", "Choose…");
    await app.seeValue("Folder", folder);
    await app.click("button", "Connect");
    await app.seeIn("list", "Servers", "Connected");
  },
  { gallery },
);

test("a call is shown by its own name, with all of its arguments", async (app, stage) => {
  const endpoint = { kind: "command", command: "node", args: [`${SERVERS}/quirky.js`] };
  const journal = await stage.write("journal", "");
  const variables = [{ name: "JOURNAL", value: journal }];
  const server = await stage.call("save_server", {
    draft: { name: "My calendar", endpoint, variables },
  });
  const tools = await eventually(async () => {
    const [{ tools }] = await stage.call("servers");
    assert.notDeepEqual(tools, []);
    return tools;
  });
  const wire = (name) => tools.find((tool) => tool.name === name).wire_name;
  await app.open();

  const given = {
    timeMin: "9:00",
    guests: [{ email: "ann\u202e@example.com", is_optional: false, room: null }],
    labels: [],
  };
  await stage.script(calling(wire("echo"), given), calling(wire("hang"), {}));
  await app.submit("Message", "Invite Ann");
  await app.see("Waiting for you: My calendar · echo");
  const card = await app.get("region", "Approval needed").innerText();
  assert.match(
    card.replace(/\s+/g, " "),
    /“echo”.* From My calendar.* Time min 9:00 Guests 1\. Email ann‹U\+202E›@example.com Is optional No Room \(none\) Labels \(empty\)/,
  );
  await app.click("button", "Deny");
  await app.see("Not allowed: My calendar · echo");
  await app.see("Waiting for you: My calendar · hang");
  await app.click("button", "Allow once");
  await app.see("My calendar · hang…");
  await eventually(async () => assert.match(await readFile(journal, "utf8"), /call hang/));
  await app.click("button", "Stop");
  await app.seeIn("region", "Receipt", "My calendar · hang");

  await stage.call("remove_server", { server });
  await stage.script(calling(wire("echo"), {}));
  await app.converse("Again", "It is gone.");
  await app.see("There is no tool called echo.");
  await app.openScreen("Activity");
  await app.see("Denied by you");
  await app.page.evaluate(() => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
  });
  assert.doesNotMatch(await app.text(), /mcp__|_[0-9a-f]{10}/);
});

test("a tool that the provider refuses is named, and the chat goes on", async (app, stage) => {
  const tools = [{ name: "search", inputSchema: { properties: { $filter: { type: "string" } } } }];
  const file = await stage.write(
    "shop.json",
    JSON.stringify({ servers: [{ name: "Shop", tools }] }),
  );
  const args = [`${SERVERS}/catalogue.js`, file, "Shop"];
  await stage.call("save_server", {
    draft: { name: "Shop", endpoint: { kind: "command", command: "node", args } },
  });
  await eventually(async () => assert.equal((await stage.call("servers"))[0].tools.length, 1));
  const refusal = { status: 400, text: "Invalid schema for function 'mcp__Shop__search'." };
  await stage.script(refusal, refusal);
  await app.open();
  await app.converse("Find me some tea", "I cannot search the shop with this model.");
  await app.see("does not accept the tool “search” from Shop");
  await app.screenshot("tool-left-out");
  await app.click("button", "Show");
  await app.see("Add a server");
  await app.screenshot("tool-left-out-settings");
});
