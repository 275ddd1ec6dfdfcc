// Meeting rooms, over standard input and output. It writes each call to the file that it is given.
// Monday has free rooms, Sunday's calendar is broken, and other days are full. Nobody called Ghost
// can be notified. While FILE.hold names a tool, that tool does its work and never answers; while
// FILE.crash does, it does its work and the server exits; while FILE.fail does, it refuses.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const journal = process.argv[2];
const is = (fault, tool) =>
  existsSync(`${journal}.${fault}`) && readFileSync(`${journal}.${fault}`, "utf8") === tool;

const tools = {
  find_rooms: {
    takes: { day: "string", size: "integer" },
    run({ day }) {
      if (day === "Sunday") throw new Error("The calendar is down.");
      return { day, rooms: day === "Monday" ? ["Oak", "Elm"] : [] };
    },
  },
  book_room: { takes: { room: "string", day: "string" }, run: () => ({ id: "B7" }) },
  cancel_booking: { takes: { id: "string" }, run: () => ({ cancelled: true }) },
  notify: {
    takes: { person: "string", text: "string" },
    run({ person }) {
      if (person === "Ghost") throw new Error("Ghost has no address.");
      return { sent: true };
    },
  },
};

const define = ([name, { takes }]) => ({
  name,
  annotations: { readOnlyHint: name === "find_rooms" },
  inputSchema: {
    type: "object",
    properties: Object.fromEntries(Object.entries(takes).map(([key, type]) => [key, { type }])),
    required: Object.keys(takes),
  },
});

function call({ name, arguments: given }) {
  try {
    if (is("fail", name)) throw new Error(`${name} is out of order.`);
    const result = tools[name].run(given);
    appendFileSync(journal, `${name} ${Object.values(given).join(" ")}\n`);
    if (is("crash", name)) process.exit(3);
    if (is("hold", name)) return new Promise(() => {});
    return { content: [{ type: "text", text: JSON.stringify(result) }] };
  } catch (error) {
    return { content: [{ type: "text", text: error.message }], isError: true };
  }
}

const methods = {
  initialize: () => ({
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "rooms", version: "1" },
  }),
  "tools/list": () => ({ tools: Object.entries(tools).map(define) }),
  "tools/call": call,
};

createInterface({ input: process.stdin })
  .on("line", async (line) => {
    const { id, method, params } = JSON.parse(line);
    if (id === undefined) return;
    const reply = methods[method]
      ? { result: await methods[method](params) }
      : { error: { code: -32601, message: "Method not found" } };
    console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
  })
  .on("close", () => process.exit(0));
