import { QueryClientProvider } from "@tanstack/react-query";
import { fireEvent, render, screen, within } from "@testing-library/react";
import type { ReactNode } from "react";
import { expect, test, vi } from "vitest";
import type { Question } from "../ipc/bindings";
import { queryClient } from "../ipc/queries";
import { QuestionCard } from "./questions";

const invoke = vi.hoisted(() => vi.fn(async () => null));
vi.mock("@tauri-apps/api/core", () => ({ invoke }));

function wrapper({ children }: { children: ReactNode }): ReactNode {
  return <QueryClientProvider client={queryClient}>{children}</QueryClientProvider>;
}

test("an approval shows its arguments as words, and sends the answer", () => {
  const given = { file_path: "notes.txt", options: { overwrite: true }, absent: null };
  render(
    <QuestionCard
      question={{
        id: 4,
        chat: "1",
        turn: "2",
        asker: { kind: "assistant" },
        kind: "approval",
        tool: "write",
        source: "Files",
        arguments: given,
        private: [],
      }}
    />,
    { wrapper },
  );
  const facts = screen.getByRole("region", { name: "Approval needed" }).querySelector("dl");
  expect(facts?.textContent).toBe("File pathnotes.txtOptionsOverwriteYesAbsent(none)");

  fireEvent.click(screen.getByRole("button", { name: "Deny" }));
  const command = { name: "answer", args: { question: 4, answer: { kind: "deny" } } };
  expect(invoke.mock.calls).toEqual([["call", { command }]]);
});

const ASKED = {
  id: 5,
  chat: "1",
  turn: "2",
  asker: { kind: "assistant" },
  source: "Mail",
} as const;

function buttonsFor(question: Question): (string | null)[] {
  const { container } = render(<QuestionCard question={question} />, { wrapper });
  return within(container)
    .getAllByRole("button")
    .map((button) => button.textContent);
}

test("a masked value can be handed over only once", () => {
  const buttons = buttonsFor({
    ...ASKED,
    kind: "approval",
    tool: "send",
    arguments: {},
    private: ["card"],
  });
  expect(buttons).toEqual(["Allow once", "Deny"]);
  expect(screen.getByRole("note").textContent).toContain("a card number");
});

test("a server's link names its real site, and can be opened only if it is a web page", () => {
  const link = { ...ASKED, kind: "link", message: "" } as const;
  expect(buttonsFor({ ...link, url: "file:///notes.txt" })).toEqual(["Decline"]);
  expect(buttonsFor({ ...link, url: "https://bank.example@other.example/" })).toHaveLength(2);
  expect(screen.getByText(/^This opens/).textContent).toBe(
    "This opens other.example in your browser.",
  );
});
