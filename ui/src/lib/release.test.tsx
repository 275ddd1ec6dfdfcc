import { cleanup, fireEvent, render, screen } from "@testing-library/react";
import { afterEach, expect, test, vi } from "vitest";
import { call } from "../ipc/call";
import { releaseWhenAsked } from "./release";

const invoke = vi.hoisted(() => vi.fn(async (_command: string): Promise<unknown> => null));
vi.mock("@tauri-apps/api/core", () => ({ invoke }));

let holding = false;
releaseWhenAsked(() => holding);

async function agrees(): Promise<boolean> {
  await new Promise((resume) => setTimeout(resume));
  invoke.mockClear();
  window.dispatchEvent(new Event("release"));
  return invoke.mock.calls.some(([command]) => command === "release");
}

afterEach(cleanup);

test("typed text keeps the page until it is gone", async () => {
  render(<textarea defaultValue="as it was stored" />);
  expect(await agrees()).toBe(true);
  fireEvent.input(screen.getByRole("textbox"), { target: { value: "half a thought" } });
  expect(await agrees()).toBe(false);
  fireEvent.input(screen.getByRole("textbox"), { target: { value: "" } });
  expect(await agrees()).toBe(true);
});

test("a field that saves itself does not keep the page", async () => {
  render(<textarea data-saved />);
  fireEvent.input(screen.getByRole("textbox"), { target: { value: "a draft" } });
  expect(await agrees()).toBe(true);
});

test("a dialog keeps the page", async () => {
  render(<div role="dialog" />);
  expect(await agrees()).toBe(false);
});

test("a command keeps the page until it has ended, even by failing", async () => {
  let fail = (): void => {};
  invoke.mockReturnValueOnce(
    new Promise((_, reject) => {
      fail = reject;
    }),
  );
  const reply = call("settings", {}).catch(() => null);
  expect(await agrees()).toBe(false);
  fail();
  await reply;
  expect(await agrees()).toBe(true);
});

test("so does work that the page itself knows of", async () => {
  holding = true;
  expect(await agrees()).toBe(false);
  holding = false;
  expect(await agrees()).toBe(true);
});
