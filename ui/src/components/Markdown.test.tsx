import { cleanup, fireEvent, render, screen } from "@testing-library/react";
import { afterEach, expect, test, vi } from "vitest";
import { openTask } from "../tasks/reveal";
import Markdown from "./Markdown";

const invoke = vi.hoisted(() => vi.fn(async () => null));
vi.mock("@tauri-apps/api/core", () => ({ invoke }));
vi.mock("../tasks/reveal", () => ({ openTask: vi.fn() }));

afterEach(() => {
  cleanup();
  vi.clearAllMocks();
});

test.each([
  "![chart](https://example.invalid/a.png)",
  "![chart][r]\n\n[r]: https://example.invalid/a.png",
  '<img src="https://example.invalid/a.png">',
  '<iframe src="https://example.invalid"></iframe><script>alert(1)</script>',
  "[site](https://example.invalid) and https://example.invalid/bare",
])("nothing in %j can be loaded by the page", (text) => {
  const { container } = render(<Markdown text={text} />);
  expect(container.textContent).not.toBe("");
  expect(container.querySelector("img, iframe, script, link, [src], [href]")).toBeNull();
  expect(invoke).not.toHaveBeenCalled();
});

test("a link opens in the browser, on a click", () => {
  render(<Markdown text="See [the site](https://example.invalid/a)." />);
  fireEvent.click(screen.getByRole("link", { name: "the site" }));
  expect(invoke.mock.calls).toEqual([["open_link", { url: "https://example.invalid/a" }]]);
});

test("a link to a file on this computer is handed to the shell, on a click", () => {
  render(<Markdown text="From [the lease](file:///notes/my%20lease.md)." />);
  fireEvent.click(screen.getByRole("link", { name: "the lease" }));
  expect(invoke.mock.calls).toEqual([["open_link", { url: "file:///notes/my%20lease.md" }]]);
});

test("links of other kinds are plain text", () => {
  render(<Markdown text="[a](javascript:alert(1)) [b](file://server/b) [c](/quick-add.html)" />);
  expect(screen.queryByRole("link")).toBeNull();
});

test("task links and the titles of the turn's tasks open the task", () => {
  const tasks = [
    { id: "1", title: "Tax" },
    { id: "2", title: "交房租" },
    { id: "3", title: "Tax (2026)" },
  ];
  render(
    <Markdown
      text="Syntax aside: tax, 已添加交房租, Tax (2026) and [the Tax one](task:9)."
      tasks={tasks}
    />,
  );
  for (const link of screen.getAllByRole("link")) fireEvent.click(link);
  expect(vi.mocked(openTask).mock.calls).toEqual([["1"], ["2"], ["3"], ["9"]]);
});

test.each([
  ["**注意：**请先备份", "strong", "注意："],
  ["这是**“重点”**内容", "strong", "“重点”"],
  ["*（可选）*填写", "em", "（可选）"],
  ["~~已取消。~~改天", "del", "已取消。"],
])("emphasis in %j ends at Chinese punctuation", (text, tag, inside) => {
  const { container } = render(<Markdown text={text} />);
  expect(container.querySelector(tag)?.textContent).toBe(inside);
});
