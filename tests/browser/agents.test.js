// Sub-agents and handoff, as the chat shows them.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { calling, test } from "./support/app.js";

const HOLDER = "Who you are talking to";

function isFor(request, agent) {
  return request.messages[0].content.includes(`the agent “${agent}”`);
}

test("sub-agents work side by side, and the one that asks is named", async (app, stage) => {
  for (const name of ["counter", "poet"]) {
    await stage.write(`home/agents/${name}.md`, `---\ndescription: Is the ${name}.\n---\nDo well.`);
  }
  const count = ["delegate", { agent: "counter", task: "Count the plums" }];
  const praise = ["delegate", { agent: "poet", task: "Praise the plums" }];
  await stage.script({ calls: [count, praise] }, "Both are back.");
  await stage.scriptAgent("poet", { text: "The plums are gone.", held: true });
  await stage.scriptAgent("counter", calling("run_shell", { command: "ls" }), "I counted them.");
  await app.open();

  await app.submit("Message", "use sub-agents for the plums");
  await app.seeIn("region", "Approval needed", "The agent “Counter” wants to run a command");
  await app.seeIn("region", "Agent Counter", "Waiting for you");
  await app.seeIn("region", "Agent Poet", "Praise the plums");
  await app.click("button", "Allow once");

  await app.seeIn("region", "Agent Counter", "Finished in 1 step");
  await app.seeIn("region", "Agent Poet", "Writing");
  await app.seeNo("I counted them.");
  await app.click("button", /^Counter.*Finished in 1 step/);
  await app.seeIn("region", "Agent Counter", "I counted them.");

  await stage.release();
  await app.see("Both are back.");
  await app.seeIn("region", "Agent Poet", "Finished");
  await app.openScreen("Activity");
  await app.seeIn("listitem", "Run a command", "The agent “counter”");
});

test("a conversation is handed over, taken back and given away", async (app, stage) => {
  await app.open();
  await stage.script(calling("handoff", { agent: "writer" }));
  assert(isFor(await app.converse("let me talk to the writer", "What shall I draft?"), "writer"));
  await app.seeIn("status", HOLDER, "You are talking to Writer");
  await app.see("Passed the conversation to Writer");
  await app.find("button", "Regenerate");
  await app.seeNo("Nothing changed");

  await app.click("button", "Back to the assistant");
  await app.findNone("status", HOLDER);
  assert(!isFor(await app.converse("who is this?", "The assistant again."), "writer"));

  await app.press("Control+k");
  await app.click("option", "Give the chat to an agent…");
  await app.find("dialog", "Give the chat to an agent");
  await app.click("option", /^Planner/);
  await app.seeIn("status", HOLDER, "Planner");
  assert(isFor(await app.converse("and now?", "Let us plan."), "planner"));
});

test("an agent is written in Settings, and a chat outlives its deletion", async (app, stage) => {
  await app.open();
  await app.openSettings("Advanced", "Agents");
  await app.click("button", "New agent");
  await app.fill("File", "---\nname: critic\ndescription: Judges.\nmaxTurns: many\n---\nJudge.");
  await app.click("button", "Save");
  await app.find("button", "Go to line 4");
  await app.fill("File", "---\nname: critic\ndescription: Judges.\n---\nJudge.");
  await app.click("button", "Save");
  await app.click("button", /^Critic\s*critic\s*Judges/);
  assert(existsSync(`${stage.home}/agents/critic.md`));

  await stage.script(calling("handoff", { agent: "critic" }));
  await app.converse("let me talk to the critic", "Two stars.");
  await app.click("button", "Delete…");
  await app.click("button", "Delete");
  await app.findNone("listitem", "critic");

  await app.submit("Message", "only two?");
  await app.see("the agent's file is missing");
  await app.click("button", "Back to the assistant");
  await app.findNone("status", HOLDER);
  await stage.script("The critic has left.");
  await app.click("button", "Retry");
  await app.see("The critic has left.");
});
