// Gives a script `tools` and `console`. Returns the function that turns its value into JSON.
(call) => {
  const { parse, stringify } = JSON;
  const tool =
    (name) =>
    (given = {}) => {
      const { value, error } = parse(call(name, stringify(given) ?? "null"));
      if (error) throw Object.assign(new Error(error.message), error);
      return value;
    };
  const isName = (key) => typeof key === "string" && key !== "then" && key !== "toJSON";
  globalThis.tools = new Proxy({}, { get: (_, key) => (isName(key) ? tool(key) : undefined) });

  const listed = (_, part) => (part instanceof Set || part instanceof Map ? [...part] : part);
  const shown = (part) => (typeof part === "string" ? part : stringify(part, listed));
  const printed = [];
  const log = (...parts) => void printed.push(parts.map(shown).join(" "));
  globalThis.console = { log, info: log, warn: log, error: log };

  return (value) => stringify(value === undefined ? printed.join("\n") || null : value, listed);
};
