// Runs in the page before its own scripts, in the place of Tauri. Commands and events go to the
// stage, and what only a desktop can do goes to the test.

const listeners = new Map();
const callbacks = [];

window.emitFromShell = (name, payload) => {
  for (const [id, event] of listeners) {
    if (event === name) callbacks[id]({ event, id, payload });
  }
};

const events = new EventSource("/events");
events.onmessage = ({ data }) => window.emitFromShell("event", JSON.parse(data));
// A command that was sent any sooner could have its events missed.
const listening = new Promise((resume) => events.addEventListener("open", resume));

async function call(command) {
  await listening;
  const response = await fetch("/call", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(command),
  });
  const { reply, failure } = await response.json();
  if (failure) throw failure;
  return reply;
}

window.__TAURI_EVENT_PLUGIN_INTERNALS__ = { unregisterListener: (_, id) => listeners.delete(id) };
window.__TAURI_INTERNALS__ = {
  transformCallback: (callback) => callbacks.push(callback) - 1,
  async invoke(name, args) {
    if (name === "call") return call(args.command);
    if (name === "plugin:event|unlisten") return;
    if (name !== "plugin:event|listen") return window.askShell(name, args);
    listeners.set(args.handler, args.event);
    return args.handler;
  },
};
