import { expect, test } from "vitest";
import type { Hours } from "../../ipc/bindings";
import { choicesFor, withAnotherSpan } from "./hours";

const span = (from: string, until: string): Hours => ({ from: `${from}:00`, until: `${until}:00` });
const usual = [span("09:00", "12:00"), span("13:00", "18:00")];

test("an end can move only as far as its neighbours", () => {
  const choices = choicesFor(usual, 0, "until");
  expect([choices[0], choices.at(-1)]).toEqual(["09:15:00", "13:00:00"]);
  expect(choicesFor(usual, 1, "from")[0]).toBe("12:00:00");
  expect(choicesFor(usual, 1, "until").at(-1)).toBe("23:59:00");
});

test("a new span goes where there is room, up to three", () => {
  expect(withAnotherSpan(usual)).toEqual([...usual, span("19:00", "20:00")]);
  expect(withAnotherSpan([span("08:00", "23:59")])?.[0]).toEqual(span("07:00", "08:00"));
  expect(withAnotherSpan([span("00:00", "23:59")])).toBeNull();
  expect(withAnotherSpan([...usual, span("19:00", "20:00")])).toBeNull();
});
