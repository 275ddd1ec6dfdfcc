// The real core on a scratch folder, with a scripted model. tests/stage is its other half.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const PROGRAM = process.env.FACTOTUM_STAGE ?? join(TARGET, "debug/examples/stage");

export class Stage {
  /** Each ends a server that was started in the scratch folder. */
  peers = [];

  /** Its clock stands at Monday 8 March 2027, 09:00, in New York. */
  static async start({ firstRun, mirror, gallery }) {
    const stage = new Stage();
    const flags = [firstRun && "--first-run", mirror && "--mirror"].filter(Boolean);
    if (gallery) flags.push(`--gallery=${JSON.stringify(gallery)}`);
    stage.process = spawn(PROGRAM, flags, {
      cwd: ROOT,
      // With no address, the keychain of whoever runs the tests would be used. A mirror may have
      // to fetch its models first, with the proxy and certificates of whoever runs the tests.
      env: {
        ...(mirror && process.env),
        PATH: process.env.PATH,
        DBUS_SESSION_BUS_ADDRESS: "unix:path=/nonexistent",
      },
      stdio: ["pipe", "pipe", "inherit"],
    });
    stage.ended = once(stage.process, "exit");
    const failed = stage.ended.then(() => Promise.reject(new Error("The stage did not start.")));
    const printed = once(createInterface(stage.process.stdout), "line");
    [stage.address] = await Promise.race([printed, failed]);
    const { home, scratch, model } = await stage.#post("control/places");
    if (!firstRun) {
      // Or the offer would come up in every test that sets a reminder.
      const { preferences } = await stage.call("settings");
      preferences.start_at_login_offered = true;
      await stage.call("set_preferences", { preferences });
    }
    return Object.assign(stage, { home, scratch, modelAddress: model });
  }

  async stop() {
    await Promise.all(this.peers.map((stop) => stop()));
    this.process.stdin.end();
    await this.ended;
  }

  /** Sends a command as the window does. */
  async call(name, args = {}) {
    const { reply, failure } = await this.#post("call", { name, args });
    if (failure) throw new Error(`${name} failed: ${failure.code}: ${failure.message.en}`);
    return reply;
  }

  /** Adds tasks by quick add, and returns them. */
  async add(...lines) {
    const added = await this.call("quick_add", { lines: lines.map((text) => ({ text })) });
    return added.value;
  }

  async tasks(filter = {}) {
    return (await this.call("list_tasks", { query: { filter } })).tasks;
  }

  async titles(filter = {}) {
    return (await this.tasks(filter)).map((task) => task.title);
  }

  /** Runs the real command on the same data, by the real clock, and returns its records. */
  async factotum(...words) {
    const program = join(dirname(PROGRAM), "../factotum");
    const env = { HOME: this.scratch, FACTOTUM_HOME: this.home, TZ: "America/New_York" };
    const { stdout } = await promisify(execFile)(program, ["--json", ...words], { env });
    return stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  /** Writes a file, and returns its path. The data folder is `home/`. */
  async write(name, contents) {
    const path = join(this.scratch, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, contents);
    return path;
  }

  /** Queues the model's replies. Each is its text, or a `Reply` of tests/stage/control.rs. */
  script(...replies) {
    return this.scriptAgent("", ...replies);
  }

  scriptAgent(agent, ...replies) {
    const whole = (reply) => ({ agent, ...(typeof reply === "string" ? { text: reply } : reply) });
    return this.#post("control/script", replies.map(whole));
  }

  setOllama(ollama) {
    return this.#post("control/ollama", ollama);
  }

  stallNextDownload() {
    return this.#post("control/spoil", true);
  }

  failNextDownload() {
    return this.#post("control/spoil", false);
  }

  /** Lets every held reply go on. */
  release() {
    return this.#post("control/release");
  }

  requests() {
    return this.#post("control/requests");
  }

  /** Why the model refused each request that a real provider would refuse. */
  refusals() {
    return this.#post("control/refusals");
  }

  async lastRequest() {
    return (await this.requests()).at(-1);
  }

  /** Takes a time in New York, such as 2027-03-09T08:00. */
  setTime(time) {
    return this.#post("control/time", `${time}[America/New_York]`);
  }

  tick() {
    return this.#post("control/tick");
  }

  runBackground() {
    return this.#post("control/background");
  }

  restart() {
    return this.#post("control/restart");
  }

  async #post(path, body = null) {
    const response = await fetch(`${this.address}/${path}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }
}

/** A reply in which the model calls one tool. */
export function calling(name, args) {
  return { calls: [[name, args]] };
}
